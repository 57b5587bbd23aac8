import io
import json
import re
from pathlib import Path

import openpyxl
import pytest

from cdp_replay.panel import control_names
from cdp_replay.panel.activities import Browsers
from cdp_replay.panel.recording import Recording
from cdp_replay.panel.server import open_panel
from cdp_replay.recipe.files import load_recipe
from cdp_replay.remedies import worded
from cdp_replay.store.recipes import stored_names, stored_path
from tests.support.hands import eventually
from tests.support.workbooks import HIDDEN, MISNAMED, UNCALCULATED


async def test_an_upload_reaches_the_site_and_a_download_comes_back(client, site, home):
    steps = [
        {"action": "navigate", "url": site.url("expense_claim.html")},
        {"action": "upload", "selector": "#receipt", "value": "{{receipt}}", "commit": False},
        {"action": "click", "selector": "#save", "verify": {"text": "Expense saved"}},
        {"action": "download", "selector": "#copy", "bind": "copies"},
        {"action": "extract", "js": json.dumps(str(stored_path("files"))), "bind": "other"},
    ]
    outputs = [{"name": "copies", "type": "file[]"}, {"name": "other", "type": "file"}]
    recipe = {"params": [{"name": "receipt", "type": "file"}], "outputs": outputs, "steps": steps}
    source = await client.api("/uploads?filename=files.yaml", json.dumps(recipe).encode())
    assert (await client.api("/imports", source))["names"] == ["files"]

    receipt = await client.api("/uploads?filename=taxi%20fare.txt", b"14.20")
    activity = await client.api("/recipes/files/replays", {"files": {"receipt": receipt["upload"]}})
    view = await client.until(activity, "over")
    assert (view["result"]["status"], view["files"]) == ("done", ["copy.txt"])
    assert site.effects[0]["taxi fare.txt"] == "14.20"
    _, content, headers = await client.send("GET", f"/api/activities/{view['id']}/files/0?token={client.token}")
    assert (content, headers["Content-Disposition"]) == (b"A copy", 'attachment; filename="copy.txt"')


async def test_an_answer_counts_only_for_the_question_that_was_shown(client, site, expense):
    expense(destructive=True)
    activity = await client.api("/recipes/expense/replays", {})
    asked = (await client.until(activity, "waiting"))["asked"]
    await client.api(f"/activities/{activity['id']}/answer", {"yes": True, "asked": asked - 1}, expect=400)
    await client.api(f"/activities/{activity['id']}/answer", {"yes": False, "asked": asked})
    await client.api(f"/activities/{activity['id']}/answer", {"yes": True, "asked": asked}, expect=400)
    result = (await client.until(activity, "over"))["result"]
    assert result["status"] == "needs_person" and not re.search("--|terminal", result["failure"]["advice"])
    assert site.effects == []


async def test_no_change_is_made_to_a_file_that_has_changed_meanwhile(client, expense):
    path = expense()
    shown = await client.api("/recipes/expense")
    path.write_text(theirs := shown["text"].replace("Travel", "Books"))
    stale = {"revision": shown["revision"], "edit": "delete_step", "step": "2", "text": shown["text"], "version": 1}
    for change in ("edits", "text", "rollback", "recordings"):
        await client.api(f"/recipes/expense/{change}", stale, expect=409)
    assert path.read_text() == theirs


async def test_a_file_that_can_be_read_two_ways_is_settled_in_the_form(client, expense):
    expense()

    async def offer(expect, **said):
        rows = await client.api("/uploads?filename=rows.csv", b"merchant,amount\nOne,1.250\n")
        return await client.api("/recipes/expense/batches", {"rows": rows["upload"], **said}, expect=expect)

    assert "“Decimal mark”" in " ".join((await offer(400))["error"]["problems"])
    view = await client.api(f"/activities/{(await offer(200, decimal=','))['id']}")
    assert float(view["preview"][0]["amount"]) == 1250


@pytest.mark.parametrize(
    ("content", "control", "said", "total"),
    [
        (HIDDEN, "“Hidden rows”", {"hidden_rows": "skip"}, 2),
        (UNCALCULATED, "“Take the stored results", {"trust_formulas": True}, 1),
        (MISNAMED, "“Column for amount”", {"columns": {"amount": "Importe"}}, 1),
        (MISNAMED, "“Use the default where", {"use_defaults": True}, 1),
    ],
    ids=["hidden", "uncalculated", "column", "default"],
)
async def test_what_stops_a_batch_is_settled_in_the_form(client, expense, content, control, said, total):
    expense()

    async def offer(expect, **said):
        rows = await client.api("/uploads?filename=rows", content)
        said["columns"] = {"merchant": "memo"} | said.get("columns", {})
        return await client.api("/recipes/expense/batches", {"rows": rows["upload"], **said}, expect=expect)

    assert control in str((await offer(400))["error"])
    view = await client.api(f"/activities/{(await offer(200, **said))['id']}")
    assert (view["total"], view["unused_columns"]) == (total, ["Importe"] * ("use_defaults" in said))


@pytest.mark.parametrize(("remedy", "label"), control_names.LABELS.items())
def test_advice_names_a_control_that_the_panel_has(remedy, label):
    scripts = "".join(path.read_text("utf-8") for path in Path(control_names.__file__).with_name("static").glob("*.js"))
    with worded(control_names.CONTROL_NAMES):
        assert f"Give {remedy}." == f"Give “{label}”." and f'"{label}"' in scripts


async def test_a_list_is_filled_in_on_the_blank_sheet_and_tried_in_a_dry_run(client, site, expense):
    path = expense()
    listed = "params:\n  - {name: lines, type: list, fields: [{name: what}]}\n"
    path.write_text(path.read_text().replace("params:\n", listed))
    _, blank, _ = await client.send("GET", f"/api/recipes/expense/sheet?token={client.token}")
    book = openpyxl.load_workbook(io.BytesIO(blank))
    group, *headings = (cell.value for cell in book.active[1])
    assert headings == ["lines.what", "merchant", "amount"]
    book.active.append([1, "Soup", "Inn", 9])
    book.active.append([None, "Tea"])
    book.save(filled := io.BytesIO())
    rows = await client.api("/uploads?filename=rows.xlsx", filled.getvalue())
    batch = await client.api("/recipes/expense/batches", {"rows": rows["upload"], "group_by": group, "dry_run": True})
    await client.api(f"/activities/{batch['id']}/start", {})
    view = await client.until(batch, "over")
    assert view["preview"][0]["lines"] == [{"what": "Soup"}, {"what": "Tea"}]
    assert (view["counts"]["dry_run"], view["files"], site.effects) == (1, ["rows results.dry-run.xlsx"], [])


async def test_a_row_that_does_not_fit_is_named_and_no_copy_of_the_rows_is_kept(client, site, expense, home):
    expense()
    rows = await client.api("/uploads?filename=rows.csv", b"merchant,amount\nOne,1\nTwo,plenty\n")
    error = (await client.api("/recipes/expense/batches", {"rows": rows["upload"]}, expect=400))["error"]
    assert "plenty" in json.dumps(error)
    assert str(home) not in json.dumps(error)
    assert (site.requests, list(home.rglob("rows.csv"))) == ([], [])


async def test_an_import_never_replaces_a_stored_recipe(client, site, expense):
    before = expense().read_text()
    flow = {"title": "Flow", "steps": [{"type": "navigate", "url": site.url()}]}
    source = await client.api("/uploads?filename=expense.json", json.dumps(flow).encode())
    assert (await client.api("/imports", source))["names"] == ["expense 2"]
    source = await client.api("/uploads?filename=bad.yaml", b"version: 1\nsteps: [{action: clik}]")
    assert "line 2" in (await client.api("/imports", source, expect=400))["error"]["problems"][0]
    assert (stored_names(), stored_path("expense").read_text()) == (["expense", "expense 2"], before)


async def test_closing_the_panel_saves_a_recording_under_a_name_that_is_free(browser_address, site, expense):
    recording = Recording(stored_path("unfinished"), site.url("expense_claim.html"), "")

    async def has_begun():
        return recording.recorder

    async with open_panel(browsers=Browsers(connect=browser_address)) as panel:
        panel.workshop.begin(recording)
        page = (await eventually(has_begun)).page
        assert await page.main.evaluate("document.querySelector('[data-cdp-replay-ui]') === null")
        theirs = expense("unfinished").read_text()
    assert [step.url for step in load_recipe(stored_path("unfinished 2")).steps] == [site.url("expense_claim.html")]
    assert stored_path("unfinished").read_text() == theirs
