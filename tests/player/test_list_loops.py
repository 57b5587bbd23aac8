"""A repeated group is recorded once, and replayed for other items."""

import pytest

from cdp_replay import Recorder, ReplayFailed
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from tests.support.gestures import Hands

FORM = """<script src="/site.js"></script><h1>Order</h1><label>Item <input id="title"></label>
<div id="rows"></div><button id="add">Add</button> <button id="save">Save</button><p role="status"></p>
<script>
const draw = (n, values = []) => `{row}`.replace(/@(\\d)/g, (_, at) => values[at] ?? "");
const read = () => [...rows.querySelectorAll("input")].map((input) => input.value)
  .flatMap((value, at, all) => at % 2 ? [] : [[value, all[at + 1]]]);
const more = (where = "beforeend", values) => rows.insertAdjacentHTML(where, draw(read().length, values));
const redraw = () => rows.innerHTML = [...read(), []].map((values, n) => draw(n, values)).join("");
add.onclick = () => {{ {add} }};
{start};
save.onclick = async () => {{
  const lines = read().filter(([item]) => item).map(([item, quantity]) => ({{item, quantity}}));
  {tamper};
  await effect({{lines}});
  document.querySelector("[role=status]").textContent = "Order saved";
}};
</script>"""
NAMED = '<input name="l[${n}][item]" aria-label="Item" value="@0"><input name="l[${n}][quantity]" value="@1">'
BARE = '<div><span><input value="@0"></span><span><input value="@1"></span></div>'
NUMBERED = """<fieldset><legend>Line ${n + 1}</legend><label>Item <input value="@0"></label>
<label>Quantity <input value="@1"></label></fieldset>"""
SHOWN = [["Blue ink", "20"], ["Paper", "50"]]
ITEMS = [["Glue", "30"], ["Staples", ""], ["Glue", "30"], ["Tape", "7"]]


@pytest.fixture
def recorded(browser, site):
    async def record(html, act):
        async with Recorder(browser, site.page("/order", html)) as recorder:
            hands = Hands(recorder.page)
            await hands.until("document.readyState === 'complete'")
            await act(hands)
            await hands.click("#save")
            await hands.see("saved")
            await recorder.settle()
        for page in recorder.tabs.open_pages:
            await page.close()
        site.effects.clear()
        site.replaying = True
        return parse_recipe(dump_recipe(recorder.recipe))

    return record


def filling_in(adds):
    async def act(hands):
        for number, (item, quantity) in enumerate(SHOWN):
            if adds == "before" or (adds == "between" and number):
                await hands.click("#add")
            for text in (item, quantity):
                await hands.fill("js:[...rows.querySelectorAll('input')].find((input) => !input.value)", text)
            if adds == "after":
                await hands.click("#add")

    return act


def given(recipe, items):
    (listed,) = recipe.params
    return {listed.name: [dict(zip([field.name for field in listed.fields], item, strict=True)) for item in items]}


def lines(items):
    return {"lines": [{"item": item, "quantity": quantity} for item, quantity in items]}


@pytest.mark.parametrize(
    ("row", "add", "start", "adds", "stored"),
    [
        (f"<p>{NAMED}</p>", "setTimeout(more, 30)", "", "before", ITEMS),
        (NAMED, "more()", "more()", "between", ITEMS),
        (BARE, "redraw()", "more()", "after", ITEMS),
        (NUMBERED, "redraw()", "if (REPLAY) more('beforeend', ['Old', '']); more()", "between", [["Old", ""], *ITEMS]),
        (BARE, "more('afterbegin')", "", "before", ITEMS[::-1]),
    ],
    ids=["added late", "no row element", "redrawn and unnamed", "below a stored row", "added on top"],
)
async def test_each_item_gets_a_row_of_its_own(recorded, play, site, row, add, start, adds, stored):
    recipe = await recorded(FORM.format(row=row, add=add, start=start, tamper=""), filling_in(adds))
    result = await play(recipe, given(recipe, ITEMS))
    assert (site.effects, result.warnings) == ([lines(stored)], [])


async def test_a_loop_runs_for_none_and_one_and_its_write_must_carry_every_item(recorded, play, site):
    tamper = """if (lines[2]?.item === "Glue") lines.splice(2, 1);
    if (lines[0]?.item === "Tape") [lines[0].quantity, lines[1].quantity] = [lines[1].quantity, lines[0].quantity]"""
    recipe = await recorded(FORM.format(row=NAMED, add="more()", start="more()", tamper=tamper), filling_in("between"))
    for items in ([], ITEMS[:1]):
        await play(recipe, given(recipe, items))
    for items, fault in ((ITEMS, "of item 3"), ([ITEMS[3], ITEMS[0]], "of item 1")):
        with pytest.raises(ReplayFailed, match=fault):
            await play(recipe, given(recipe, items), evidence=False)
    assert site.effects == [lines([]), lines(ITEMS[:1])]


PEOPLE = """<script src="/site.js"></script><h1>People</h1><table><tbody id="rows"></tbody></table>
<input type="file" id="scans" aria-label="Scans" multiple> <button id="save">Invite</button><p role="status"></p>
<script>
const people = [...(REPLAY ? [["Grace", "Legal"]] : []), ["Ada", "Sales"], ["Grace", "Support"], ["Linus", "Sales"]];
rows.innerHTML = people.map(([name, team]) =>
  `<tr><td><input type="checkbox" aria-label="Select" value="${name} ${team}"><td>${name}<td>${team}`).join("");
save.onclick = async () => {
  const invited = [...rows.querySelectorAll(":checked")].map((box) => box.value);
  await effect({invited, scans: [...scans.files].map((file) => file.name)});
  document.querySelector("[role=status]").textContent = `${invited.length} invitations saved`;
};
</script>"""


async def test_ticked_rows_and_several_files_are_lists(recorded, play, site, tmp_path):
    paths = [str(tmp_path / name) for name in ("a.txt", "b.txt", "c.txt")]
    for name in ("a.txt", "b.txt", "c.txt"):
        (tmp_path / name).write_text(name)

    async def act(hands):
        await hands.click("[value^=Ada]")
        await hands.click("[value^=Grace]")
        field = await hands.page.cdp.call("Runtime.evaluate", {"expression": "scans"})
        await hands.page.cdp.call(
            "DOM.setFileInputFiles", {"files": paths[:2], "objectId": field["result"]["objectId"]}
        )

    recipe = await recorded(PEOPLE, act)
    await play(recipe, {"rows": ["Linus", "Grace", "Ada"], "scans": paths})
    await play(recipe, {"rows": ["Linus"], "scans": []})
    assert site.effects == [
        {"invited": ["Ada Sales", "Grace Support", "Linus Sales"], "scans": ["a.txt", "b.txt", "c.txt"]},
        {"invited": ["Linus Sales"], "scans": []},
    ]


IN_A_DIALOG = """<script src="/site.js"></script><h1>Order</h1><table><tbody id="rows"></tbody></table>
<button id="add">Add line</button> <button id="save">Save</button><p role="status"></p>
<dialog id="box" aria-label="New line"><form method="dialog"><label>Item <input name="item"></label>
<label>Quantity <input name="quantity"></label> <button>OK</button></form></dialog>
<script>
const lines = [], form = document.forms[0];
add.onclick = () => { form.reset(); box.showModal(); };
form.onsubmit = () => {
  lines.push(Object.fromEntries(new FormData(form)));
  rows.innerHTML = lines.map((line) => `<tr><td>${line.item}<td>${line.quantity}<td><button>Remove</button>`).join("");
  save.textContent = `Save ${lines.length} line${lines.length == 1 ? "" : "s"}`;
};
save.onclick = async () => {
  await effect({lines});
  document.querySelector("[role=status]").textContent = "Order saved";
};
</script>"""


async def test_a_dialog_is_filled_in_for_each_item_and_a_button_counts_them(recorded, play, site):
    async def act(hands):
        for item, quantity in SHOWN:
            await hands.click("#add")
            await hands.fill("[name=item]", item)
            await hands.fill("[name=quantity]", quantity)
            await hands.click("dialog button")

    recipe = await recorded(IN_A_DIALOG, act)
    for items in (ITEMS, ITEMS[:1]):
        await play(recipe, given(recipe, items))
    assert site.effects == [lines(ITEMS), lines(ITEMS[:1])]


async def test_a_key_in_the_last_row_adds_the_next(recorded, play, site):
    async def act(hands):
        for number, (item, quantity) in enumerate(SHOWN):
            await hands.press(*["Enter"] * number)
            await hands.fill(f"[name='l[{number}][item]']", item)
            await hands.fill(f"[name='l[{number}][quantity]']", quantity)

    start = "more(); rows.onkeydown = (event) => void (event.key === 'Enter' && more())"
    recipe = await recorded(FORM.format(row=f"<p>{NAMED}</p>", add="", start=start, tamper=""), act)
    await play(recipe, given(recipe, ITEMS))
    assert site.effects == [lines(ITEMS)]
