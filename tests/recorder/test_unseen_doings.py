"""What a page does around a gesture, which a recording could miss and a replay then get wrong."""

import contextlib
from pathlib import Path

import pytest
from attrs import evolve

from cdp_replay import ReplayFailed, replay
from cdp_replay.browser import real_input
from cdp_replay.page import notices
from cdp_replay.page.scripts import REPLAY
from tests.support.site import Response

HEAD = '<!doctype html><meta charset="utf-8"><script src="/site.js"></script>'
PDF = b"%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF"


@pytest.fixture
def demonstrate(site, record):
    async def run(html, act, stores=1):
        site.page("page", HEAD + html)
        recorder = await record("page", act, stores=stores)
        assert recorder.warnings == ()
        site.effects.clear()
        site.replaying = True
        return recorder.recipe

    return run


@pytest.fixture
def play(browser):
    async def run(recipe, *values, **options):
        params = dict(zip((param.name for param in recipe.params), values, strict=False))
        return await replay(recipe, params, browser=browser, yes=True, evidence=False, **options)

    return run


def actions(recipe):
    return [step.action for step in recipe.steps[1:]]


def without_hovers(recipe):
    return evolve(recipe, steps=tuple(step for step in recipe.steps if step.action != "hover"))


ROWS = """<style>{}</style><table><tbody id="rows"></table><script>
  for (const name of REPLAY ? ["Elm", "Ash", "Oak"] : ["Oak", "Elm", "Ash"])
    rows.insertAdjacentHTML("beforeend", `<tr><td><p>${{name}}</p><div><button>Fell</button></div><td>Tree`);
  rows.onclick = ({{target}}) => target.matches("button") &&
    effect({{felled: target.closest("tr").querySelector("p").innerText}});
</script>"""


@pytest.mark.parametrize(
    "style",
    [
        "td div { position: relative; left: -9999em } tr:hover div { position: static }",
        "td div { visibility: hidden } tr:hover div { visibility: visible }",
    ],
)
async def test_a_rows_hidden_controls_are_reached_with_or_without_the_hover_step(demonstrate, play, site, style):
    async def act(hands):
        await hands.hover("p = Elm")
        await hands.click("tr:nth-child(2) button")

    recipe = await demonstrate(ROWS.format(style), act)
    assert actions(recipe) == ["hover", "click"]
    await play(without_hovers(recipe))
    assert site.effects == [{"felled": "Elm"}]


async def test_a_name_that_differs_under_the_pointer(demonstrate, play, site):
    async def act(hands):
        await hands.click("li:nth-child(2) button")

    html = """<style>button { width: 99px }
    button b, button:hover i { display: none } button:hover b { display: inline }</style>
    <ul><li>Ann <button onclick="effect({left: 'Ann'})"><i>Following</i><b>Leave</b></button>
    <li>Bob <button onclick="effect({left: 'Bob'})"><i>Following</i><b>Leave</b></button></ul>"""
    result = await play(await demonstrate(html, act))
    assert site.effects == [{"left": "Bob"}]
    assert result.steps[-1].found_by == "recorded"


async def test_an_unnamed_frame_is_known_by_its_heading_when_another_comes_first(demonstrate, play, site):
    for number, form in ((1, "Claim"), (2, "Newsletter")):
        site.page(
            f"to/x{number}00", HEAD + f"<h2>{form}</h2><button onclick=\"effect({{form: '{form}'}})\">Send</button>"
        )

    async def act(hands):
        await hands.until("frames.length === 2 && frames[0].document.querySelector('button') !== null")
        x, y = await hands.point("iframe", (0, 0))
        box = await hands.until("frames[0].document.querySelector('button').getBoundingClientRect().toJSON()")
        await hands.click_at((x + box["x"] + 12, y + box["y"] + 12))

    html = (
        "<script>for (const n of REPLAY ? [2, 1] : [1, 2]) document.write(`<iframe src=/to/x${n}00></iframe>`)</script>"
    )
    await play(await demonstrate(html, act))
    assert site.effects == [{"form": "Claim"}]


@pytest.mark.parametrize(
    "opening",
    ["event.preventDefault(); editor.value = event.key", "/* The browser puts the key into the editor. */"],
)
async def test_the_key_that_opens_a_cells_editor_is_part_of_the_value(demonstrate, play, site, opening):
    async def act(hands):
        await hands.click("#cell")
        await hands.type("175\n")

    html = """<table><tr><td>Toner<td id="cell" tabindex="-1">8</table><script>
      cell.onkeydown = (event) => {
        if (event.key === "Enter") return effect({count: editor.value});
        if (event.target !== cell) return;
        cell.innerHTML = '<input id="editor" aria-label="Editor">';
        editor.focus();
        OPENING
      };</script>""".replace("OPENING", opening)
    recipe = await demonstrate(html, act)
    assert [param.default for param in recipe.params] == ["175"]
    await play(recipe, "240")
    assert site.effects == [{"count": "240"}]


async def test_keys_that_a_slow_editor_collects_are_one_value(demonstrate):
    async def act(hands):
        await hands.click("#cell")
        await hands.type("175\n")

    html = """<p id="cell" tabindex="-1">8</p><input id="editor" aria-label="Editor" hidden><script>
      editor.onkeydown = (event) => void (event.key === "Enter" && effect({count: editor.value}));
      cell.onkeydown = (event) => {
        event.preventDefault();
        editor.value += event.key;
        editor.hidden = editor.value.length < 2;
        editor.focus();
      };</script>"""
    recipe = await demonstrate(html, act)
    assert actions(recipe) == ["click", "type", "press"]
    assert [param.default for param in recipe.params] == ["175"]


OUTCOMES = """<p id="deal" style="width: 200px; user-select: none">Dairy</p><script>
  const bar = Object.assign(document.createElement("div"), {style: "position: fixed; top: 200px; display: flex"});
  for (const name of REPLAY ? LATER : ["Won", "Lost"]) bar.innerHTML += `<p style="padding: 40px">${name}</p>`;
  deal.onpointerdown = () => {
    onpointermove = () => bar.isConnected || document.body.append(bar);
    onpointerup = ({target}) => {
      if (bar.contains(target)) effect({outcome: target.textContent});
      bar.remove();
      onpointermove = null;
    };
  };</script>"""


async def test_a_drop_zone_that_exists_only_during_the_drag(demonstrate, play, site):
    async def act(hands):
        start = await hands.point("#deal")
        await real_input.move(hands.page, start)
        with contextlib.closing(real_input.DragGesture(hands.page)) as dragging:
            await dragging.press(start)
            await dragging.glide((start[0], 120), 4)
            await dragging.glide(await hands.point("p = Won"), 4)
            await dragging.release()

    recipe = await demonstrate(OUTCOMES.replace("LATER", '["Lost", "Won"]'), act)
    await play(recipe)
    assert site.effects == [{"outcome": "Won"}]

    site.page("page", HEAD + OUTCOMES.replace("LATER", '["Lost"]'))
    with pytest.raises(ReplayFailed) as failed:
        await play(evolve(recipe, steps=(recipe.steps[0], evolve(recipe.steps[1], timeout_ms=1500))), again=True)
    assert failed.value.result.failure.code == "no_drop_target"
    assert site.effects == [{"outcome": "Won"}]


@pytest.mark.parametrize("seat", ['<p tabindex="0" id="first">Seat</p>', '<p id="first">Seat</p>'])
async def test_a_paste_that_a_listener_of_the_document_spreads(demonstrate, play, site, seat):
    async def act(hands):
        await hands.click("#list")
        await hands.press("Control+a", "Control+c")
        await hands.click("#first")
        await hands.page.cdp.call(
            "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "v", "modifiers": 2, "commands": ["paste"]}
        )
        await hands.until("seated.textContent")
        await hands.click("button")

    html = f"""<textarea id="list" readonly>Ines\nKofi</textarea>{seat}<p id="seated"></p>
    <button onclick="effect({{seated: seated.textContent}})">Save</button>
    <script>document.onpaste = (event) =>
      seated.textContent = event.clipboardData.getData("text").split("\\n")</script>"""
    await play(await demonstrate(html, act), "Lena\nOmar\nPia")
    assert site.effects == [{"seated": "Lena,Omar,Pia"}]


async def test_a_field_that_is_drawn_anew_at_each_edit_keeps_every_key(demonstrate, play, site):
    async def act(hands):
        await hands.fill("input", "Oslo")
        await hands.click("button")

    html = """<p id="box"><input id="city" aria-label="City"></p>
    <button onclick="effect({city: city.value})">Save</button><script>
      let kept = "";
      box.oninput = () => {
        // At replay it draws the field from a model that is one key behind.
        const value = REPLAY && isKey ? kept : (kept = city.value);
        box.innerHTML = '<input id="city" aria-label="City">';
        city.focus();
        city.value = value;
      };
      let isKey = false;
      onkeydown = () => void (isKey = kept.length > 4);
      onkeyup = () => void (isKey = false);
    </script>"""
    recipe = await demonstrate(html, act)
    assert [param.default for param in recipe.params] == ["Oslo"]
    await play(recipe, "Bergen")
    assert site.effects == [{"city": "Bergen"}]


@pytest.mark.parametrize(
    "opener",
    [
        '<a href="/slip.pdf" target="_blank">Slip</a>',
        '<a href="/slip.pdf">Slip</a>',
        '<a id="made" target="_blank" rel="opener">Slip</a>'
        '<script>fetch("/slip.pdf").then((r) => r.blob()).then((b) => made.href = URL.createObjectURL(b))</script>',
    ],
)
async def test_a_pdf_that_opens_in_the_viewer_is_a_download(demonstrate, play, site, tmp_path, opener):
    site.route("slip.pdf", lambda request: Response(PDF, headers={"Content-Type": "application/pdf"}))

    async def act(hands):
        tabs = hands.page.tabs
        await hands.click("a[href]")
        assert await tabs.until(lambda: tabs.pages[-1].main.shows_pdf and tabs.pages[-1].main.loaded, 60)
        await (hands.page.go(-1) if len(tabs.pages) == 1 else tabs.pages[-1].close())
        await hands.click("button")

    recipe = await demonstrate(opener + '<button onclick="effect({read: 1})">Done</button>', act)
    assert actions(recipe) == ["download", "click"]
    result = await play(recipe, downloads=tmp_path)
    assert [Path(path).read_bytes() for path in result.outputs["downloads"]] == [PDF]
    assert site.effects == [{"read": 1}]


LIST = """<h1>Suppliers</h1><input id="firm" aria-label="Firm"><button id="add">Add</button><ul id="list"></ul><script>
  const draw = (name) => list.insertAdjacentHTML("beforeend", `<li><span>${name}</span><span>Sandwiches</span></li>`);
  add.onclick = () => effect({firm: firm.value}).then(() => draw(firm.value));
  fetch("/firms").then((answer) => answer.json()).then((firms) => firms.forEach(draw));
</script>"""


@pytest.mark.parametrize("is_stored", [True, False])
async def test_a_list_that_a_script_draws_gets_a_record_check_if_it_shows_the_record_again(
    demonstrate, play, site, is_stored
):
    site.route("firms", lambda request: [effect["firm"] for effect in site.effects if is_stored])

    async def act(hands):
        await hands.fill("#firm", "Deli Nord")
        await hands.click("#add")
        await hands.see("Sandwiches")

    recipe = await demonstrate(LIST, act)
    assert (recipe.steps[-1].verify.record is not None) == is_stored
    if is_stored:
        result = await play(recipe, "Cafe Sud")
        assert "the record is at" in result.steps[-1].effect_persisted.evidence


async def test_a_value_may_end_where_two_inline_elements_touch(browser, site):
    rows = "<li><span>Deli Nord</span><span>Bread</span><li><mark>Ann</mark>abel"
    rows += "<li>5<small>.50</small><li><b>Oak</b><i>Elm</i>"
    async with browser.tabs(scripts=REPLAY) as tabs:
        page = await tabs.open(site.page("rows", f"<ul>{rows}</ul>"))
        await tabs.until(lambda: page.main.loaded)
        wanted = {"Deli Nord": 1, "Annabel": 1, "Ann": 0, "5.50": 1, "5": 0, "50": 0, "Oak": 1}
        assert {text: (await notices.find_record(page.main, [text]))["count"] for text in wanted} == wanted


async def test_a_value_that_only_picked_the_record_gets_no_record_check(demonstrate):
    async def act(hands):
        await hands.fill("input", "Deli Nord")
        await hands.click("button")
        await hands.see("Approved")

    html = """<input aria-label="Find"><ul><li><span>Deli Nord</span>
    <button onclick="effect({firm: 'Deli Nord'}).then(() => note.append('Approved'))">Approve</button>
    </ul><p id="note">"""
    assert (await demonstrate(html, act)).steps[-1].verify.record is None
