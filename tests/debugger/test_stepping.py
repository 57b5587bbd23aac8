"""Going through a recipe with the debugger's toolbar."""

import sys

import pytest

import cdp_replay
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.debugging.lead_up import leading_up
from cdp_replay.player.replay import rehearse
from cdp_replay.recipe.files import parse_recipe
from tests.support.debugging import debugging
from tests.support.hands import eventually

# The button lies under the toolbar wherever that goes, and the page tries to work that.
DESK = """<script src=/site.js></script><body style="margin: 0">
<button style="position: fixed; inset: 0; width: 100%; z-index: -1" onclick="effect({note: note.value}).then(() => out.append('Sent'))">Send</button>
<p style="margin-top: 300px"><label>Note <input id=note></label> <a href=/other>Other</a> <output id=out></output>
<script>setInterval(() => {
  for (const key of ["F8", "F10"]) dispatchEvent(new KeyboardEvent("keydown", {key}));
  for (let x = 0; x < innerWidth; x += 40)
    document.documentElement.lastElementChild.dispatchEvent(new MouseEvent("click", {bubbles: true, clientX: x, clientY: 28}));
}, 50)</script>"""  # noqa: E501
STEPS = """steps:
  - {{action: navigate, url: "{url}"}}
  - {{action: type, hint: Note, value: first}}
  - {{action: reload}}
  - {{action: type, hint: Note, value: second}}
  - {{action: click, label: Send, commit: true, click_x: 0.97, click_y: 0.04, verify: {{text: Sent}}}}
"""


@pytest.fixture
def desk(site, tmp_path):
    (path := tmp_path / "desk.yaml").write_text(STEPS.format(url=site.page("/desk", DESK)))
    return path


async def test_stepping_and_running_ask_before_the_commit(browser, site, desk):
    async with debugging(browser, desk) as person:
        await person.see("Paused · step 2 of 5")
        await person.click("Step")
        await person.see("Paused · step 3 of 5")
        assert await person.evaluate("note.value") == "first"
        await person.click("Run to…")
        await person.click("5. Click")
        await person.see("Paused · step 5 of 5")
        await person.click("Continue")
        await person.click("Not now")
        await person.see_no_more("Not now")
        await eventually(lambda: person.is_enabled("Continue"))
        await person.fill("Note", "changed while paused")
        await person.press("F8")
        await person.see("Step 5 stores something")
        assert site.effects == []
        await person.commit()
    assert (person.result.status, site.effects) == ("done", [{"note": "second"}])
    assert person.result.steps[-1].point[1] < 45 and "failed" not in [step.status for step in person.result.steps]


async def test_the_keyboard_works_the_toolbar_and_the_page_gets_its_focus_back(browser, site, tmp_path):
    url = site.page("/keys", "<form method=post action=/effect><label>Note <input name=note></label></form>")
    steps = f"[{{action: navigate, url: '{url}'}}, {{action: type, hint: Note, value: hi}}, {{action: press, value: Enter}}]"  # noqa: E501
    (path := tmp_path / "keys.yaml").write_text(f"steps: {steps}")

    async def focus_is_on(name):
        async def has_it():
            nodes = [each for each in await person.nodes() if each["name"]["value"] == name]
            return any(each["name"] == "focused" for node in nodes for each in node["properties"])

        await eventually(has_it, f"the focus on {name}")

    async with debugging(browser, path) as person:
        await person.see("Paused · step 2 of 3")
        await person.press("F10")
        await person.see("Paused · step 3 of 3")
        await person.press("F9")
        await focus_is_on("Step")
        await person.press("Enter")
        await person.see("Step 3 may store something")
        await person.press("F9")
        await focus_is_on("Not now")
        await person.press("Tab")
        await person.press("Enter")
        await person.see("Finished")
        await person.page.close()
    assert (person.result.status, site.effects) == ("done", [{"note": "hi"}])


async def test_a_failing_step_pauses_and_is_tried_again_with_all_of_its_time(browser, site, tmp_path):
    url = site.page("/later", "<h1>Nothing yet</h1>")
    wait = "{action: wait, selector: '#there', timeout_ms: 300}"
    (path := tmp_path / "later.yaml").write_text(f"steps: [{{action: navigate, url: '{url}'}}, {wait}]")
    async with debugging(browser, path) as person:
        await person.click("Continue")
        await person.see("Step 2 failed")
        await person.evaluate("document.querySelector('h1').id = 'there'")
        await person.click("Continue")
    assert person.result.status == "done"
    assert person.result.warnings == ["Step 2 failed at first: the element did not appear."]


async def test_a_running_replay_can_be_paused_and_closing_the_window_stops_it(browser, site, tmp_path):
    url = site.page("/wait", "<h1>Waiting</h1>")
    steps = (
        f"[{{action: navigate, url: '{url}'}}, {{action: wait, js: window.go, timeout_ms: 60000}}, {{action: reload}}]"
    )
    (path := tmp_path / "wait.yaml").write_text(f"steps: {steps}")
    async with debugging(browser, path, slow=True) as person:
        await person.see("Running · step 2 of 3")

        async def is_waiting():
            return len(person.session.report.result.steps) == 2

        await eventually(is_waiting)
        await person.click("Pause")
        await person.evaluate("window.go = true")
        await person.see("Paused · step 3 of 3")
        await person.page.close()
    assert (person.result.status, person.result.failure.code, person.result.failure.step) == ("failed", "stopped", 3)


async def test_a_replay_that_fails_on_its_way_to_a_step_hands_over_its_tab_and_says_why(browser, site):
    url, arrivals = site.page("/gone", "<h1>Nothing</h1>"), []
    steps = "{action: wait, selector: '#there', timeout_ms: 100}, {action: reload, id: goal}"

    async def arrival(session, why_not):
        arrivals.append((session.tab.page.url, why_not))

    job = prepare(parse_recipe(f"steps: [{{action: navigate, url: '{url}'}}, {steps}]"), {}, Options())
    await rehearse(leading_up(job, "goal", arrival), browser)
    assert arrivals == [(url, "Step 2 failed: the element did not appear.")]


ROWS = """<script src=/site.js></script><table style="margin-top: 300px">
<tr><td>Ada<td><button onclick="effect('Ada')">Edit</button>
<tr><td>O'Neil {{x}}<td><button onclick="effect('Neil')">Edit</button></table>"""


async def test_a_picked_selector_aims_a_step_at_that_element_alone(browser, site, tmp_path):
    opening = f"steps:\n  - {{action: navigate, url: '{site.page('/rows', ROWS)}'}}\n"
    (path := tmp_path / "rows.yaml").write_text(opening)
    async with debugging(browser, path) as person:
        await person.see("Finished")
        await person.click("Pick")
        await person.see("Point at an element")
        await person.click("Edit")
        await person.see("It finds this element and no other")
        await person.click("Done")
        await person.see_no_more("Selector")
        await person.click("Finish")
    [line] = [note for note in person.notes if note.startswith("selector: ")]
    assert site.effects == [] and "nth" not in line
    await cdp_replay.replay(parse_recipe(f"{opening}  - action: click\n    {line}\n"), browser=browser)
    assert site.effects == ["Neil"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_or_no_such_step_it_says_so(cli, desk, monkeypatch):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("DISPLAY", ":0")
    wrong = cli("debug", desk, "--run-to", "9")
    assert wrong.returncode == 2 and "numbered 1 to 5" in wrong.stderr
    monkeypatch.delenv("DISPLAY")
    blind = cli("debug", desk)
    assert blind.returncode == 2 and "there is no display" in blind.stderr
