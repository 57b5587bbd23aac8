"""One invoice is shown in the Django admin with a real mouse and keyboard. A workbook then enters ten that differ."""

import datetime
import json

import openpyxl
import pytest
import trio

from cdp_replay import Recorder, launch
from cdp_replay.cdp.domains import dom
from cdp_replay.demo.person import until
from tests.support.django_admin import DjangoAdmin

_PLACE = """(css, text) => {
  const fits = (each) => each.checkVisibility() && (!text || each.textContent.trim() === text);
  const element = document.readyState === "complete" && [...document.querySelectorAll(css)].find(fits);
  if (!element) return null;
  element.scrollIntoViewIfNeeded();
  const box = element.getBoundingClientRect();
  const border = (outerWidth - innerWidth) / 2;
  const x = screenX + border + box.x + box.width / 2;
  const y = screenY + outerHeight - innerHeight - border + box.y + box.height / 2;
  return { x: Math.round(x), y: Math.round(y), isUnderPointer: element.matches(":hover") };
}"""


class Clerk:
    """Looks at the page through the protocol, and works it only through the X server."""

    def __init__(self, page, desktop):
        self.page, self._desktop = page, desktop

    async def see(self, expression):
        return await until(self.page, expression, expression[-100:])

    async def xdotool(self, *words):
        await trio.run_process(["xdotool", *map(str, words)], env=self._desktop)

    async def click(self, css, text=""):
        last = None
        with trio.fail_after(60):
            while True:
                place = await self.see(f"({_PLACE})({json.dumps(css)}, {json.dumps(text)})")
                if place["isUnderPointer"] and place == last:
                    return await self.xdotool("click", 1)
                await self.xdotool("mousemove", place["x"] + 1, place["y"], "mousemove", place["x"], place["y"])
                last = place

    async def type(self, css, text):
        field = f"document.querySelector({json.dumps(css)})"
        await self.see(f"{field}?.matches(':focus')")
        await self.xdotool("type", text)
        await self.see(f"({field}.selectedOptions?.[0].label ?? {field}.value) === {json.dumps(text)}")

    async def fill(self, css, text):
        await self.click(css)
        await self.type(css, text)

    async def attach(self, css, path):
        """The desktop's file dialog is no part of the browser, so the file is handed over as that dialog does it."""
        found = await self.page.cdp.call("Runtime.evaluate", {"expression": f"document.querySelector('{css}')"})
        await self.page.cdp.send(dom.set_file_input_files(files=[str(path)], object_id=found["result"]["objectId"]))


async def show_one_invoice(clerk, admin, scan):
    await clerk.fill("#id_username", admin.username)
    await clerk.fill("#id_password", admin.password)
    await clerk.click("[type=submit]")
    await clerk.fill("#id_number", "INV-001")
    await clerk.click(".select2-selection")
    await clerk.type(".select2-search__field", "Oak Supplies")
    await clerk.see("document.querySelectorAll('.select2-results__option').length === 1")
    await clerk.click(".select2-results__option", "Oak Supplies")
    await clerk.see("document.querySelector('#id_supplier').value")
    await clerk.click("[for=id_category]")
    await clerk.type("#id_category", "Travel")
    for css, text in ((".date-icon", ""), (".calendarnav-next", ""), (".calendar td a", "15"), ("#id_paid", "")):
        await clerk.click(css, text)
    await clerk.see("document.querySelector('#id_paid').checked")
    await clerk.attach("#id_attachment", scan)
    for row, line in enumerate([("Train fare", "2", "64.50"), ("Hotel night", "3", "120.00")]):
        if row:
            await clerk.click(".add-row a")
        for name, text in zip(("description", "quantity", "price"), line, strict=True):
            await clerk.fill(f"#id_line_set-{row}-{name}", text)
    await clerk.click("[name=_save]")
    await clerk.see("document.querySelector('.messagelist .success') && document.readyState === 'complete'")


def invoices(scan):
    suppliers = ["Alder Print", "Birch Supplies", "Fern Print", "Oak Print", "Oak Supplies"]
    for at in range(10):
        due = datetime.date.today() + datetime.timedelta(days=(at - 3) * 47)
        head = [f"INV-1{at:02}", suppliers[at % 5], ["Office", "Travel", "Repairs"][at % 3], due]
        head += [[True, "", "x", "no"][at % 4], scan.name if at % 3 == 1 else ""]
        yield head, [[f"Part {at}.{line}", line + 1, 10.25 * (at + line + 1)] for line in range((at + 1) % 4)]


@pytest.mark.timeout(600)
async def test_ten_invoices_that_differ_in_everything_follow_from_one(desktop, tmp_path, monkeypatch, cli):
    monkeypatch.setenv("DISPLAY", desktop["DISPLAY"])
    recipe, rows, scan = tmp_path / "invoice.yaml", tmp_path / "rows.xlsx", tmp_path / "scan.txt"
    scan.write_text("A receipt")
    with DjangoAdmin(tmp_path, with_invoices=True) as admin:
        start = admin.url("/admin/auth/invoice/add/")
        async with launch(headless=False) as browser, Recorder(browser, start) as recorder:
            await show_one_invoice(Clerk(recorder.page, desktop), admin, scan)
            await recorder.settle()
        assert recorder.warnings == ()
        recorder.save(recipe)

        assert cli("template", recipe, "-o", rows).returncode == 0
        book = openpyxl.load_workbook(rows)
        sheet = book.worksheets[0]
        headings = [cell.value for cell in sheet[1]][1:]
        assert headings[:7] == ["username", "number", "supplier", "category", "due_date", "paid", "attachment"]
        assert [heading.partition(".")[2] for heading in headings[7:]] == ["description", "quantity", "price"]
        sheet.delete_rows(2, sheet.max_row)
        wanted = list(invoices(scan))  # Once, since midnight may pass.
        for head, lines in wanted:
            for line in lines or [[]]:
                sheet.append([head[0], admin.username, *head, *line])
        book.save(rows)

        monkeypatch.setenv("CDP_REPLAY_SECRET_PASSWORD", admin.password)
        done = cli("batch", recipe, rows, "--group-by", sheet["A1"].value, timeout=500, cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr

        codes = {"Office": "off", "Travel": "trv", "Repairs": "rep"}
        stored = "SELECT invoice.id, name, category, due_date, paid, attachment != '' FROM invoice, supplier"
        for (number, supplier, category, due, paid, attached), lines in wanted:
            [(key, *found)] = admin.query(f"{stored} WHERE supplier.id = supplier_id AND number = ?", number)
            assert found == [supplier, codes[category], str(due), paid in (True, "x"), bool(attached)]
            found = admin.query("SELECT description, quantity, price FROM line WHERE invoice_id = ? ORDER BY id", key)
            assert found == list(map(tuple, lines))
        assert admin.query("SELECT count(*) FROM invoice") == [(11,)]
