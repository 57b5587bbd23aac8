import contextlib
import json
import zipfile

import pytest
import trio

from cdp_replay import NeedsPerson, Recorder, replay
from cdp_replay.browser import real_input
from cdp_replay.recipe.files import dump_recipe
from tests.support.hands import Hands
from tests.support.site import Response

HOST = "document.querySelector('[data-cdp-replay-ui]')"


@contextlib.asynccontextmanager
async def recording(browser, url, **options):
    async with Recorder(browser, url, name="task", toolbar=True, viewport="1100x720", **options) as recorder:
        hands = Hands(recorder.page)
        await hands.see("Recording · 1 step")
        yield recorder, hands
    await recorder.page.close()


async def point(hands, meaning, name, role="StaticText"):
    await hands.click("Point at…")
    await hands.click(meaning)
    await hands.see("The page will not react")
    await hands.click(name, role)


async def save(hands, verb, note):
    await hands.click(verb)
    await hands.see(note)


async def test_one_click_on_one_item_extracts_its_whole_list(browser, site):
    async with recording(browser, site.url("toolbar.html")) as (recorder, hands):
        await point(hands, "Extract a list", "$31.00")
        await hands.see("Extract 4 items")
        await hands.fill("Name", "Prices")
        await save(hands, "Extract", "Read the list prices")

        await point(hands, "Extract a list", "Teapot", "link")
        await hands.click("4 rows, 3 columns")
        await hands.see("/goods/Scale")
        await save(hands, "Extract", "Read the table items")

        await point(hands, "Extract a list", "Lima")
        await hands.click("2 rows, 2 columns")
        await hands.see("Extract 2 rows")
        await hands.fill("Name", "cities")
        await hands.press("Enter")
        await hands.see("Read the table cities")

        await point(hands, "Extract a value", "$108.00")
        await save(hands, "Extract", "Read stock_value")

    assert [step.action for step in recorder.recipe.steps] == ["navigate", *["extract"] * 4]
    assert not [request for request in site.requests if request.path.startswith("/goods")]
    site.replaying = True
    outputs = (await replay(recorder.recipe, browser=browser)).outputs
    assert outputs["prices"] == ["$20.00", "$31.00", "$45.00", "$12.00", "$6.00"]
    assert outputs["items"][-1] == {"title": "Mug", "price": "$6.00", "link": site.url("goods/Mug")}
    assert outputs["cities"] == [{"city": "Oslo", "units": "4"}, {"city": "Lima", "units": "7"}]
    assert outputs["stock_value"] == "$114.00"


PAGERS = {
    "Onward": lambda page: "<a href='?p=1'>Back</a> " * (page > 1) + f"<a href='?p={page + 1}'>Onward</a>" * (page < 3),
    "2": lambda page: "".join(
        f"<span class=here>{n}</span> " if n == page else f"<a href='?p={n}'>{n}</a> " for n in (1, 2, 3)
    ),
}


@pytest.mark.parametrize("control", PAGERS)
async def test_a_list_is_previewed_with_every_column_and_followed_over_its_pages(browser, site, control):
    headings = ["Order", "Client", "City", "Due", "Units", "Carrier"]

    def orders(request):
        page = int(request.query.get("p", 1))
        rows = "".join("<tr>" + "".join(f"<td>{each} {page}{row}" for each in headings) for row in "abc")
        head = f"<thead><tr><th>{'<th>'.join(headings)}"
        return f"<!doctype html><table>{head}<tbody>{rows}</table><p>{PAGERS[control](page)}"

    site.route("/orders", orders)
    async with recording(browser, site.url("/orders")) as (recorder, hands):
        await point(hands, "Extract a list", "Client 1b")
        await save(hands, "3 rows, 6 columns", "carrier")
        await save(hands, "Follow pages…", "Click the control for the next page")
        await hands.click(control, "link")
        await hands.see("each next page")
        await save(hands, "Extract", "on every page")
    table = (await replay(recorder.recipe, browser=browser)).outputs["items"]
    assert [row["carrier"] for row in table] == [f"Carrier {page}{row}" for page in "123" for row in "abc"]


async def test_pointing_marks_values_checks_and_destructive_steps(browser, site, tmp_path):
    events = tmp_path / "task.events.json"
    async with recording(browser, site.url("toolbar.html"), events=events) as (recorder, hands):
        await point(hands, "Secret", "Door word", "textbox")
        await save(hands, "Make secret", "Secret: door_word")
        for field, text in {"Customer": "Ada", "Branch": "North", "Door word": "quince-7731"}.items():
            await hands.fill(field, text)
        await point(hands, "Parameter", "Customer", "textbox")
        await hands.fill("Name", "branch")
        await save(hands, "Make parameter", "The name branch is taken")
        await hands.fill("Name", "buyer")
        await save(hands, "Make parameter", "Parameter: buyer")
        await point(hands, "Fixed value", "Door word", "textbox")
        await hands.see("That field holds a secret")
        await hands.click("Branch", "textbox")
        await save(hands, "Keep fixed", "Fixed value: Branch")
        await point(hands, "Destructive step", "Send", "button")
        await save(hands, "Mark it", "Destructive: Send")
        assert site.effects == []
        await hands.click("Send")
        await point(hands, "Check", "Sent for Ada")
        await save(hands, "Add check", "Sent for {{buyer}}")

    recipe = recorder.recipe
    assert [(param.name, param.is_secret) for param in recipe.params] == [("buyer", False), ("door_word", True)]
    assert "quince" not in events.read_text() + dump_recipe(recipe)
    with pytest.raises(NeedsPerson):
        await replay(recipe, {"buyer": "Grace", "door_word": "medlar-9920"}, browser=browser)
    await replay(recipe, {"buyer": "Grace", "door_word": "medlar-9920"}, browser=browser, yes=True)
    assert site.effects[1:] == [{"customer": "Grace", "branch": "North", "word": "medlar-9920"}]


CHOICES = """<!doctype html><label>Code <input></label> <label><input type=checkbox> Paid</label>
<label><input type=checkbox> Agreed</label>
<fieldset><legend>Speed</legend><label><input type=radio name=s> Post</label>
<label><input type=radio name=s> Air</label></fieldset>"""


async def test_pointing_gives_a_value_its_type_and_names_or_fixes_a_choice(browser, site):
    async with recording(browser, site.page("choices", CHOICES)) as (recorder, hands):
        await hands.fill("Code", "12.50")
        await point(hands, "Parameter", "Code", "textbox")
        await hands.fill("Name", "section")
        await hands.click("Text")
        await hands.see("a text parameter")
        await save(hands, "Make parameter", "Parameter: section")
        await point(hands, "Parameter", "Paid", "checkbox")
        await hands.fill("Name", "settled")
        await save(hands, "Make parameter", "Parameter: settled")
        for name, role in [("Paid", "checkbox"), ("Agreed", "checkbox"), ("Air", "radio")]:
            await hands.click(name, role)
        await point(hands, "Fixed value", "Agreed", "checkbox")
        await save(hands, "Keep fixed", "Fixed value: Agreed")
        await point(hands, "Parameter", "Air", "radio")
        await hands.fill("Name", "shipping")
        await save(hands, "Make parameter", "Parameter: shipping")
    params = [(param.name, param.type, param.default) for param in recorder.recipe.params]
    assert params == [("section", "text", "12.50"), ("settled", "boolean", "true"), ("shipping", "choice", "Air")]


async def test_pause_undo_and_stop_work_over_a_modal_dialog_and_leave_no_trace(browser, site, home, tmp_path):
    events = tmp_path / "task.events.json"
    async with recording(browser, site.url("toolbar.html"), events=events) as (recorder, hands):
        await hands.fill("Customer", "Ada")
        await hands.see("Recording · 2 steps")  # Until then Undo is disabled.
        await save(hands, "Undo", "Undone: Type")
        await hands.click("Notes")
        await hands.see('Click the "Notes" button')
        await hands.click("Close")
        await save(hands, "Pause", "Paused · ")
        await hands.fill("Branch", "North")
        await save(hands, "Resume", "Recording · ")
        await hands.click("Notes")
        await hands.see("Nothing to note")
        await hands.click("Stop")
        with trio.fail_after(10):
            await recorder.wait()

    assert [step.target.name for step in recorder.recipe.steps[1:]][-3:] == ["Notes", "Close", "Notes"]
    assert recorder.recipe.params == ()
    [snapshots] = (home / "evidence" / "recordings").glob("*.zip")
    with zipfile.ZipFile(snapshots) as archive:
        pages = b"".join(map(archive.read, archive.namelist())).decode()
    assert "Nothing to note" in pages
    for kept in (pages, dump_recipe(recorder.recipe), json.dumps(json.loads(events.read_text()))):
        assert not any(word in kept for word in ("cdp-replay-ui", "<cdp-replay", "Resume", "Point at"))


async def test_the_page_can_neither_restyle_nor_press_nor_remove_it_under_a_strict_policy(browser, site):
    policy = "default-src 'none'; style-src 'nonce-a'; require-trusted-types-for 'script'"
    style = "html > :not(body), html > :not(body)::before, button { display: none !important; opacity: 0 !important }"
    page = f"<!doctype html><title>Strict</title><style nonce=a>{style} html {{ transform: scale(.5) }}</style><p>Hi"
    url = site.route("strict", lambda request: Response(page, headers={"Content-Security-Policy": policy}))
    async with recording(browser, url) as (recorder, hands):
        x, y = await hands.point_of("button", "Pause")
        assert y > 650
        assert await hands.evaluate(f"""{{
            window.heard = [];
            for (const type of ["pointerdown", "click"]) {{
                addEventListener(type, (event) => event.isTrusted && heard.push(type), true);
            }}
            const host = {HOST};
            host.dispatchEvent(new MouseEvent("click", {{clientX: {x}, clientY: {y}, detail: 1, bubbles: true}}));
            host.style.setProperty("display", "none", "important");
            host.inert = true;
            host.remove();
            host.shadowRoot === null;
        }}""")
        assert await hands.point_of("button", "Pause") == (x, y)
        assert not recorder.paused
        await save(hands, "Pause", "Paused · 1 step")
        assert await hands.evaluate("heard") == []


async def test_it_can_be_moved_and_stays_there_on_the_next_page(browser, site):
    url = site.page("first", "<!doctype html><a href=/toolbar.html>Onward</a>")
    async with recording(browser, url) as (recorder, hands):
        drag = real_input.DragGesture(recorder.page)
        await drag.press(await hands.point_of("button", "Move the toolbar"))
        await drag.glide((100, 200), moves=3)
        await drag.release()
        await hands.click("Onward", "link")
        await hands.see("Stock value")
        assert await hands.point_of("button", "Move the toolbar") == pytest.approx((100, 200), abs=3)
    assert [step.action for step in recorder.recipe.steps] == ["navigate", "click"]


async def test_a_list_can_be_picked_in_another_sites_frame(browser, site):
    site.page("inner", "<!doctype html><ul style='margin:0'><li style='height:80px'>One<li>Two<li>Three</ul>")
    url = site.page("outer", f"<!doctype html><iframe id=inner src='{site.other_url('inner')}'></iframe>")
    async with recording(browser, url) as (recorder, hands):
        await hands.click("Point at…")
        await save(hands, "Extract a list", "The page will not react")
        [inner] = [frame for frame in recorder.page.frames.values() if frame.parent]
        await inner.evaluate("new Promise(requestAnimationFrame)")
        await real_input.click(recorder.page, (120, 50))
        await hands.see("Extract 3 items")
        await save(hands, "Extract", "Read the list items")
    assert (await replay(recorder.recipe, browser=browser)).outputs == {"items": ["One", "Two", "Three"]}


async def test_the_words_of_a_link_become_a_parameter(browser, site):
    for name in ("Teapot", "Scale"):
        site.page(f"goods/{name}", "<!doctype html><h1>Details</h1>")
    async with recording(browser, site.url("toolbar.html")) as (recorder, hands):
        await point(hands, "Parameter", "Teapot", "link")
        await save(hands, "Make parameter", "Parameter: choice")
        await hands.click("Teapot", "link")
        await hands.see("Details")
    await replay(recorder.recipe, {"choice": "Scale"}, browser=browser)
    visited = [request.path for request in site.requests if request.path.startswith("/goods")]
    assert visited == ["/goods/Teapot", "/goods/Scale"]
