"""What a page does by itself is no step, and can neither fill a recording nor keep it from ending."""

import pytest
import trio

from cdp_replay import Recorder, connect, limits
from cdp_replay.browser import real_input
from cdp_replay.browser import tabs as tabs_module
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recorder import recorder as recorder_module
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.recorder.quota import EventQuota

CONTROLS = """<button id=go>Go</button><input id=town aria-label=Town><div id=note contenteditable>Hi</div>
<input id=tick type=checkbox><input id=day type=date><input id=scan type=file>
<select id=size><option>S<option>L</select><form id=form onsubmit="return false"><button>Send</button></form>"""

PRETENDING = """{
  for (const type of ["pointerdown", "mousedown", "pointerup", "click"])
    go.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true}));
  town.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}));
  go.click(); tick.click(); form.requestSubmit();
  for (const field of [town, note]) field.focus(), document.execCommand("insertText", false, "Forged");
  const files = new DataTransfer();
  files.items.add(new File(["x"], "/etc/hostname"));
  size.value = "L"; day.value = "2030-01-02"; scan.files = files.files;
  for (const control of [size, day, scan])
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
  go.dispatchEvent(new DragEvent("drop", {bubbles: true, dataTransfer: files}));
}"""


def gestures_in(recorder):
    return [type(event) for event in recorder.events if isinstance(event, ev.Gesture)]


async def test_events_that_a_page_makes_up_are_no_gestures(record, site):
    site.page("controls", CONTROLS)
    recorder = await record("controls", lambda hands: hands.page.main.evaluate(PRETENDING))
    assert gestures_in(recorder) == [ev.Visit]
    assert recorder.warnings == ("A script set a list or a picker with no gesture behind it. That is not recorded.",)


async def test_a_drivers_script_is_a_gesture_but_only_so_often(record, site):
    site.page("controls", CONTROLS)
    script = """for (let n = 0; n < 300; n++) {
        size.selectedIndex = n % 2;
        for (const type of ["input", "change"]) size.dispatchEvent(new Event(type, {bubbles: true}));
    }"""

    async def act(hands):
        await hands.page.cdp.call("Runtime.evaluate", {"expression": script, "userGesture": True})

    assert gestures_in(await record("controls", act, evidence=False)).count(ev.Choose) == 200


async def test_a_page_that_has_a_binding_of_our_name_is_not_heard(record, site):
    site.page("controls", CONTROLS)

    async def act(hands):
        await hands.page.cdp.call("Runtime.addBinding", {"name": "cdpReplaySend"})
        await hands.page.main.evaluate("""
            cdpReplaySend(JSON.stringify({capture: {kind: "visit", id: "x", to: location.href + "?forged"}}));
            cdpReplaySend(JSON.stringify({toolbar: "pause"}));
            cdpReplaySend("not JSON")""")
        await hands.recorder.settle()
        assert not hands.recorder.paused

    assert gestures_in(await record("controls", act, toolbar=True)) == [ev.Visit]


@pytest.mark.parametrize(
    ("actor", "script", "moved"),
    [(0, "popup.location = '{}'", 1), (0, "open('{}', 'side')", 1), (1, "opener.location = '{}'", 0)],
)
async def test_a_page_that_sends_another_tab_somewhere_is_not_the_address_bar(record, site, actor, script, moved):
    site.page("plain", "Plain")
    goal = site.page("goal", "Goal")

    async def act(hands):
        tabs = hands.page.tabs
        await hands.page.main.evaluate(f"void (popup = open('{site.other_url('plain')}', 'side'))")
        await (await hands.in_tab(2)).see("Plain")
        await tabs.pages[actor].main.evaluate(f"void ({script.format(goal)})")
        await tabs.until(lambda: tabs.pages[moved].url == goal)

    assert [step.action for step in (await record("plain", act)).recipe.steps] == ["navigate"]


async def test_a_flood_leaves_room_for_the_gestures_and_their_writes(record, site, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_BETWEEN_GESTURES", 10)
    flood = "for (let n = 0; n < 40; n++) fetch('/slow?' + n), history.pushState(0, '', '#' + n)"
    site.page("noisy", f'<script src=/site.js></script><button onclick="{flood}; effect({{}})">Save</button>')
    recorder = await record("noisy", lambda hands: hands.click("button"), stores=1)
    assert len(recorder.events) < 40
    assert [(step.action, step.commit) for step in recorder.recipe.steps[1:]] == [("click", True)]
    assert {warning.split()[3] for warning in recorder.warnings} == {"requests", "navigations"}


@pytest.mark.parametrize("url", ["ws://shop.example/", "ws://shop.example/" + "x" * 20_000])
def test_no_flood_makes_a_file_that_compile_refuses(url):
    quota, kept = EventQuota(), 0
    message, click = ev.Sent(id="s", method="WS", type="socket", url=url), ev.Clicked(id="c")
    for _ in range(60):
        assert quota.admits(click)
        kept += sum(quota.admits(message) for _ in range(limits.EVENTS_BETWEEN_GESTURES + 1))
    assert 0 < kept <= limits.EVENTS_COUNT / 2
    assert kept * (len(url) + 250) < limits.EVENTS_BYTES


async def test_tabs_past_the_limit_are_closed_and_are_no_steps(record, site, monkeypatch):
    monkeypatch.setattr(tabs_module, "MAX_OPEN_TABS", 2)
    site.page("many", "<button onclick='for (let n = 0; n < 4; n++) window.open()'>Open</button><a href=#>On</a>")

    async def act(hands):
        await hands.click("button")
        tabs = hands.page.tabs
        assert await tabs.until(lambda: (len(tabs.pages), len(tabs.open_pages)) == (5, 2), 30)
        await (await hands.in_tab(1)).click("a")

    recorder = await record("many", act)
    assert [step.action for step in recorder.recipe.steps] == ["navigate", "click", "click"]
    assert "were closed" in recorder.warnings[0]


@pytest.mark.parametrize("forever", ["for (;;);", "for (;;) alert()"])
async def test_a_stuck_page_does_not_keep_a_recording_from_being_saved(browser, site, tmp_path, monkeypatch, forever):
    monkeypatch.setattr(recorder_module, "_LAST_WORDS_SECONDS", 0.3)
    url = site.page("stuck", f"<button style='position: fixed; inset: 0' onclick='{forever}'>Go</button>")
    async with browser.tabs(isolated=True) as tabs:
        page = await tabs.open(url)
        await tabs.until(lambda: page.main.loaded)
        with trio.CancelScope() as interrupt:
            async with Recorder(browser, tabs=tabs, events=tmp_path / "stuck.events.json") as recorder:
                tabs.start_soon(real_input.click, page, (10, 10))
                await tabs.until(lambda: recorder.recipe.steps)
                interrupt.cancel()
                await recorder.wait()
    assert [step.action for step in recorder.recipe.steps] == ["click"]
    assert load_events(tmp_path / "stuck.events.json") == recorder.events


async def test_a_message_past_the_limit_ends_the_recording_and_says_so(browser_address, site, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MESSAGE_BYTES", limits.MIB)
    url = site.page("loud", "Loud")
    async with connect(browser_address) as browser, Recorder(browser, url, isolated=True) as recorder:
        recorder.tabs.start_soon(recorder.page.main.evaluate, "console.log('x'.repeat(2 ** 21))")
        await recorder.wait()
    assert [step.action for step in recorder.recipe.steps] == ["navigate"]
    assert recorder.warnings == ("The recording was cut short: the browser sent a message of more than 1 MiB.",)
