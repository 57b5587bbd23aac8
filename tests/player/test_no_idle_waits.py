"""A run that passes does not wait for what never comes. Its time-outs here are longer than a test may take."""

import pytest
import trio
from attrs import evolve

from cdp_replay import ReplayFailed
from cdp_replay.browser import real_input
from cdp_replay.page import scripts, wait
from cdp_replay.player.step import find
from cdp_replay.recipe.parts import Request, Verify
from cdp_replay.recipe.steps import Click, Type
from tests.support.site import Response

SCRIPT = {"Content-Type": "text/javascript"}
SAVE = "<script src=/site.js></script><button id=save onclick=\"effect('saved')\">Save</button>"


@pytest.fixture
def promptly(play):
    async def run(recipe, params=None):
        with trio.fail_after(40):
            return await play(recipe, params, step_timeout=300, navigation_timeout=300)

    return run


@pytest.fixture
def save(site):
    async def act(person):
        await person.click("#save")
        await site.wait_for_effects(1)

    return act


async def test_a_shared_workers_script_is_not_waited_for(site, demonstrate, save, promptly):
    for name in ("app.a9e3e9a4", "events.b7d1c2e5"):
        site.route(f"/js/{name}.js", lambda request: Response("", headers=SCRIPT))
    site.page("/", f"{SAVE}<script>new SharedWorker('/js/events.b7d1c2e5.js'); import('/js/app.a9e3e9a4.js')</script>")
    recipe = await demonstrate("/", save)
    opening = evolve(recipe.steps[0], verify=Verify(requests=(Request(url="/js/{id}", optional=True),)))
    await promptly(evolve(recipe, steps=(opening, *recipe.steps[1:])))
    assert site.effects == ["saved"]


async def test_signs_that_the_demonstration_showed_are_not_waited_out(site, demonstrate, save, promptly):
    site.page("/", f"<div class=is-loading aria-busy=true><x-panel>{SAVE}</x-panel></div>")
    recipe = await demonstrate("/", save)
    assert recipe.steps[1].target.despite == ("not_defined x-panel", "marked_busy div", "busy_container is-loading")
    assert (await promptly(recipe)).warnings == []
    assert site.effects == ["saved"]


async def test_a_wrapper_that_only_carries_styles_needs_no_definition(site, promptly):
    url = site.page("/", f"<x-styles style='display: contents'>{SAVE}</x-styles>")
    await promptly(f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, selector: '#save', commit: true}}]")
    assert site.effects == ["saved"]


async def test_icons_are_no_checks_and_a_read_that_is_not_needed_is_not_waited_out(site, demonstrate, save, promptly):
    site.route("/icons/open", lambda request: Response("<svg/>", headers={"Content-Type": "image/svg+xml"}))
    for path in ("/rows", "/lib/types.d.ts"):
        site.page(path, "rows")
    reads = "REPLAY || ['/icons/open', '/lib/types.d.ts', '/rows'].map((url) => fetch(url))"
    site.page("/", f"""{SAVE}<button id=open onclick="{reads}; this.after('Open now')">Open</button>""")

    async def act(person):
        await person.click("#open")
        await site.wait_for_request("/rows")
        await save(person)

    recipe = await demonstrate("/", act)
    assert {request.url for request in recipe.steps[1].verify.requests} == {"/rows"}
    await promptly(recipe)
    assert site.effects == ["saved"]


async def test_the_click_that_opens_a_field_is_part_of_its_typing(site, demonstrate, save, promptly):
    site.page(
        "/",
        """<script src=/site.js></script>
        <label>Town <input id=town readonly onclick="this.readOnly = false"></label>
        <button id=save onclick="effect(town.value)">Save</button>""",
    )

    async def act(person):
        await person.type("#town", "Leeds")
        await save(person)

    recipe = await demonstrate("/", act)
    assert [type(step) for step in recipe.steps[1:]] == [Type, Click]
    await promptly(recipe, {"town": "York"})
    assert site.effects == ["York"]


async def test_an_answer_page_whose_picture_never_comes_is_judged(site, promptly):
    site.route("/pixel", lambda request: site.stopping.wait() and "")
    site.route("/book", lambda request: site.effects.append("booked") or "<h1>Booked</h1><img src=/pixel>")
    url = site.page("/", "<form method=post action=/book><button>Book</button></form>")
    await promptly(f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, label: Book, commit: true}}]")
    assert site.effects == ["booked"]


@pytest.mark.parametrize("checks", ["", ", verify: {url: /orders}"])
async def test_an_error_page_that_cannot_change_is_not_waited_on(site, promptly, checks):
    site.route("/denied", lambda request: Response("<h1>No entry</h1>", 403))
    url = site.page("/", "<a href=/denied>Orders</a>")
    steps = f"{{action: click, label: Orders{checks}}}, {{action: click, label: Save}}"
    with pytest.raises(ReplayFailed, match="403 Forbidden"):
        await promptly(f"steps: [{{action: navigate, url: '{url}'}}, {steps}]")


@pytest.mark.parametrize(
    ("drawn", "is_at_rest"),
    [("Three rows", True), ("Done.<p>Three rows", True), ("Saving", False), ("Räknar…", False), ("<progress>", False)],
)
async def test_a_page_is_at_rest_once_it_has_answered_and_shows_no_work(browser, site, drawn, is_at_rest):
    async with browser.tabs(scripts=scripts.REPLAY) as tabs:
        page = await tabs.open()
        await page.navigate(site.page("/", f"<p>{drawn}"))
        await tabs.until(lambda: page.main.loaded, 30)
        assert await wait.is_at_rest(page.main, 0, 0) is is_at_rest
        assert not await wait.is_at_rest(page.main, 2**53, 0)


CLIENTS = """<!doctype html><script src=/site.js></script><h1>Clients</h1><input type=search id=q aria-label=Search>
<table><tbody id=rows></tbody></table><script>
  const row = (name) => `<tr><td>${name}<td>Active<td><button onclick="picked.value = '${name}'">Pick</button>`;
  q.onkeyup = async ({key}) => {
    if (key !== "Enter") return;
    const {names, isLate} = await (await fetch(`/clients?q=${ASKS}`)).json();
    document.querySelector("h1").append(" ");
    if (isLate) await new Promise((resolve) => addEventListener("draw", resolve));
    rows.innerHTML = names.map(row).join("");
  };
</script><output id=picked></output><button id=save onclick="effect(picked.value)">Save</button>"""


@pytest.fixture
def picking(site, demonstrate, save, monkeypatch):
    """Demonstrates a search. At replay a near match then waits for longer than any step lasts."""

    async def act(person):
        await person.type("#q", "alder")
        await real_input.press(person.page, "Enter")
        await person.see("Alder Works")
        await person.click("#rows button")
        await save(person)

    async def record(asks):
        site.route(
            "/clients", lambda request: Response({"names": ["Birch Mills" if site.replaying else "Alder Works"]})
        )
        site.page("/", CLIENTS.replace("ASKS", asks))
        recipe = await demonstrate("/", act)
        monkeypatch.setitem(find._EXACT_ONLY_SECONDS, "plain", 3600)
        return recipe

    return record


async def test_the_result_of_a_search_that_the_server_has_answered_is_not_waited_for(site, picking, promptly):
    await promptly(await picking("q.value"), {"search": "birch"})
    assert site.effects == ["Birch Mills"]


async def test_an_answer_to_another_question_does_not_show_that_the_search_has_run(site, picking, play, monkeypatch):
    recipe, early = await picking("'all'"), []
    is_answered = find.Finder._search_answered_at

    def noting(finder):
        early.append(is_answered(finder))
        monkeypatch.setitem(find._EXACT_ONLY_SECONDS, "plain", 0)
        return early[-1]

    monkeypatch.setattr(find.Finder, "_search_answered_at", noting)
    await play(recipe, {"search": "birch"})
    assert (set(early), site.effects) == ({None}, ["Birch Mills"])


async def test_a_list_that_has_yet_to_draw_the_answer_is_not_taken_for_it(site, picking, promptly, monkeypatch):
    recipe, is_list_newer = await picking("q.value"), wait.is_list_newer
    site.route("/clients", lambda request: Response({"names": ["Birch Mills"], "isLate": True}))
    site.page("/", CLIENTS.replace("ASKS", "q.value") + "<script>rows.innerHTML = row('Birch Yard')</script>")

    async def draw_once_asked(frame, *arguments):
        is_newer = await is_list_newer(frame, *arguments)
        await frame.evaluate("dispatchEvent(new Event('draw'))")
        return is_newer

    monkeypatch.setattr(wait, "is_list_newer", draw_once_asked)
    await promptly(recipe, {"search": "birch"})
    assert site.effects == ["Birch Mills"]
