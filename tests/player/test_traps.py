"""The ways in which real sites defeat record and replay, each on a page of its own."""

import attrs
import pytest

from cdp_replay import RecipeError, ReplayFailed
from cdp_replay.browser import real_input
from cdp_replay.cdp.domains import dom, page
from cdp_replay.demo.person import Person
from cdp_replay.recipe.steps import Wait
from tests.support.site import Response


def clicks(*selectors, until):
    async def act(person):
        for selector in selectors:
            await person.click(selector)
        await person.see(until)

    return act


def actions(recipe):
    return [step.action for step in recipe.steps]


async def test_a_noopener_tab_is_recorded_once_and_followed(demonstrate, play, site):
    async def act(person):
        tabs = person.page.tabs
        await person.click("#reserve")
        await tabs.until(lambda: len(tabs.pages) == 2)
        # A second session on the tab hears every binding call too.
        await tabs.root.call("Target.attachToTarget", {"targetId": tabs.pages[1].id, "flatten": True})
        desk = Person(tabs.pages[1])
        await desk.type("#book", "Middlemarch")
        await clicks("#hold", until="Held for you")(desk)

    recipe = await demonstrate("/traps/new_tab.html", act)
    assert actions(recipe) == ["navigate", "click", "type", "click"]
    await play(recipe, {"book": "Persuasion"})
    assert site.effects == [{"hold": "Persuasion"}]


async def test_a_click_by_the_page_is_no_step_and_a_bad_path_never_reaches_the_browser(
    demonstrate, play, site, tmp_path, monkeypatch
):
    for name in ("first", "second"):
        (tmp_path / name).write_text(name)

    async def act(person):
        session = person.page.cdp
        await session.send(page.set_intercept_file_chooser_dialog(enabled=True))
        async with session.listen(page.FILE_CHOOSER_OPENED) as choosers:
            await person.click("#tray")
            node = (await choosers.receive())["backendNodeId"]
        await session.send(dom.set_file_input_files(files=[str(tmp_path / "first")], backend_node_id=node))
        await person.see("Scan filed")

    recipe = await demonstrate("/traps/self_click.html", act)
    assert actions(recipe) == ["navigate", "upload"]
    name = recipe.params[0].name
    for bad in ("~/missing", str(tmp_path)):
        with pytest.raises(RecipeError):
            await play(recipe, {name: bad})
    assert site.requests == []
    monkeypatch.setenv("HOME", str(tmp_path))
    await play(recipe, {name: "~/second"})
    assert site.effects == [{"scan": "second"}]


async def test_an_address_that_the_page_announces_is_not_loaded(demonstrate, play, site):
    recipe = await demonstrate("/traps/address_echo.html", clicks("#week", "#pin", until="View pinned"))
    assert actions(recipe) == ["navigate", "click", "click"]
    await play(recipe)
    assert site.effects == [{"pinned": "week"}]


async def test_an_icon_stands_for_its_button_and_counter_ids_decide_nothing(demonstrate, play, site):
    recipe = await demonstrate("/traps/counter_ids.html", clicks("circle", until="Photo edited"))
    assert (recipe.steps[1].target.role, recipe.steps[1].target.name) == ("button", "Mirror")
    await play(recipe)
    assert site.effects == [{"edit": "Mirror"}]


async def test_a_closed_host_is_awaited_and_pressed_where_the_person_pressed(demonstrate, play, site):
    async def act(person):
        await person.page.main.evaluate("customElements.whenDefined('ballot-box').then(() => true)")
        box = await person.page.main.evaluate("document.querySelector('ballot-box').getBoundingClientRect().toJSON()")
        point = box["x"] + 40, box["y"] + 25
        await real_input.move(person.page, point)
        await real_input.click(person.page, point)
        await person.see("Ballot counted")

    await play(await demonstrate("/traps/closed_host.html", act))
    assert site.effects == [{"cast": True}]


@pytest.mark.parametrize("state", ["masked", "loading", "disabled", "moving"])
async def test_a_control_is_not_pressed_before_it_is_awake(demonstrate, play, site, state):
    await play(await demonstrate(f"/traps/asleep.html?{state}", clicks("#fire", until="Kiln fired")))
    assert site.effects == [{"early": False}]


async def test_a_control_that_arms_on_entry_gets_its_frame(demonstrate, play, site):
    recipe = await demonstrate("/traps/pointer_entry.html", clicks("#lift", until="Gate lifted"))
    await play(recipe)
    assert site.effects == [{"primed": True}]


@pytest.fixture
def slow_berth(site):
    def answer(request):
        site.stopping.wait(0.5 if site.replaying else 0)
        return {"berth": "north"}

    site.route("/berth", answer)


async def test_a_request_that_starts_late_is_awaited_among_heartbeats(demonstrate, play, site, slow_berth):
    async def act(person):
        await clicks("#assign", until="Berth north")(person)
        await clicks("#board", until="Boarding started")(person)

    await play(await demonstrate("/traps/late_request.html", act))
    assert site.effects == [{"berth": "north"}]


async def test_network_idle_gives_activity_time_to_begin_and_ignores_heartbeats(play, site, slow_berth):
    site.replaying = True
    result = await play(f"""
steps:
  - {{action: navigate, url: "{site.url("/traps/late_request.html")}"}}
  - {{action: click, selector: "#assign"}}
  - {{action: wait, network: true}}
  - {{action: click, selector: "#board", verify: {{text: Boarding started}}}}
""")
    assert site.effects == [{"berth": "north"}]
    assert result.warnings == []


@pytest.fixture
def gazette(site):
    """Stores each issue, after refusing as many as the returned list has reasons."""
    refusals = []

    def issue(request):
        if refusals:
            return {"ok": False, "error": refusals.pop()}
        site.effects.append("issued")
        return {"ok": True}

    site.route("/issue", issue)
    return refusals


async def test_the_decisive_click_is_tried_again_after_a_refusal(demonstrate, play, site, gazette):
    recipe = await demonstrate("/traps/decisive.html", clicks("#issue", until="Gazette issued"))
    gazette.append("The masthead is still uploading")
    await play(recipe, step_timeout=3)
    assert site.effects == ["issued"]
    assert sum(request.path == "/issue" for request in site.requests) == 2


async def test_the_decisive_click_gets_three_tries_and_the_failure_quotes_the_page(demonstrate, play, site, gazette):
    recipe = await demonstrate("/traps/decisive.html", clicks("#issue", until="Gazette issued"))
    gazette.extend(["The presses are jammed"] * 5)
    with pytest.raises(ReplayFailed, match="The presses are jammed"):
        await play(recipe, step_timeout=3)
    assert sum(request.path == "/issue" for request in site.requests) == 3


async def test_a_second_click_cannot_add_to_a_late_first_write(demonstrate, play, site, gazette):
    recipe = await demonstrate("/traps/decisive.html?late", clicks("#issue", until="Gazette issued"))
    linger = Wait(timeout_ms=2000)
    await play(attrs.evolve(recipe, steps=(*recipe.steps, linger)), step_timeout=3)
    assert site.effects == ["issued"]


async def test_a_click_that_does_nothing_is_no_success(demonstrate, play, site, gazette):
    recipe = await demonstrate("/traps/decisive.html?deaf", clicks("#issue", until="Gazette issued"))
    with pytest.raises(ReplayFailed, match="never sent") as failed:
        await play(recipe, step_timeout=2)
    result = failed.value.result
    assert result.demonstrated_end_url.endswith("/traps/issued")
    assert result.replay_end_url.endswith("decisive.html?deaf")
    assert site.effects == []


@pytest.mark.parametrize("moment", ["pointerover", "pointerdown"])
async def test_a_press_on_a_row_that_was_reused_is_swallowed(demonstrate, play, site, moment):
    await play(await demonstrate(f"/traps/reused_rows.html?{moment}", clicks("button", until="Pump stopped")), yes=True)
    assert site.effects == [{"stopped": "Cellar pump"}]


async def test_steps_reach_their_own_frames_across_sites_and_below_the_fold(play, site):
    await play(f"""
origins: ["{site.other_url()}"]
steps:
  - {{action: navigate, url: "{site.url("/traps/two_frames.html")}"}}
  - {{action: type, frame: "#receiver", selector: "#town", value: Hull}}
  - {{action: click, frame: "#receiver", selector: "#keep", verify: {{text: Town kept}}}}
  - {{action: type, frame: "[title=Sender]", selector: "#town", value: Rye}}
  - {{action: click, frame: "[title=Sender]", selector: "#keep", verify: {{text: Town kept}}}}
""")
    assert site.effects == [{"receiver": "Hull"}, {"sender": "Rye"}]


async def test_a_page_that_never_answers_meets_the_hard_deadline(play, site, brief_inquiry):
    url = site.page("/", "<button onclick='for (;;);'>Hang</button>")
    recipe = f"steps: [{{action: navigate, url: '{url}'}}, {{action: click, selector: button, commit: false}}]"
    with pytest.raises(ReplayFailed, match="did not finish it in 6 s"):
        await play(recipe, step_timeout=0.75, navigation_timeout=3, isolated=True)


async def test_nothing_is_typed_on_an_origin_that_the_recipe_does_not_expect(play, site):
    site.page("/form", "<script src=/site.js></script><input oninput='effect({typed: value})'>")
    url = site.route("/", lambda request: Response(status=302, headers={"Location": site.other_url("/form")}))
    with pytest.raises(ReplayFailed, match="does not expect"):
        await play(
            f"steps: [{{action: navigate, url: '{url}'}}, {{action: type, selector: input, value: x, timeout_ms: 500}}]"
        )
    assert site.effects == []


async def test_a_click_that_no_longer_changes_the_page_stops_the_run_before_its_commit(demonstrate, play, site):
    recipe = await demonstrate("/traps/dead_tab.html", clicks("#express", "#frank", until="Letter franked"))
    with pytest.raises(ReplayFailed, match="changed nothing"):
        await play(recipe, step_timeout=2)
    assert site.effects == []


async def test_a_page_that_says_it_is_loading_is_waited_for(demonstrate, play, site):
    await play(await demonstrate("/traps/dead_tab.html?loading", clicks("#express", "#frank", until="Letter franked")))
    assert site.effects == [{"express": "true"}]


async def test_a_year_in_an_option_is_no_count(play, site):
    site.page("years", "<select id=book><option>None<option>Ledger (2024)</select>")
    recipe = f"""steps:
  - {{action: navigate, url: '{site.url("years")}'}}
  - {{action: select, selector: '#book', value: Ledger (2023), timeout_ms: 1500}}"""
    with pytest.raises(ReplayFailed, match="no option is") as raised:
        await play(recipe)
    assert "drifted" not in str(raised.value), "The list was found, so the page has not changed."
