import contextlib
import functools
import threading

import pytest
import trio

from cdp_replay import OutcomeUnknown, replay
from cdp_replay.browser import events
from cdp_replay.cdp.messages import loads
from cdp_replay.errors import TargetGone
from cdp_replay.recipe.files import parse_recipe


def actions(steps):
    return [step.action for step in steps]


def answer_dialogs(hands, *answers):
    pending = list(answers)

    def answer(event):
        if isinstance(event, events.DialogOpened):
            event.page.answer_dialog(*pending.pop(0))

    hands.page.tabs.subscribe(answer)


async def test_the_browsers_own_buttons_and_address_bar_are_steps(round_trip, site):
    async def act(hands):
        await hands.click("#on")
        await hands.see("At second")
        await hands.page.go(-1)
        await hands.see("At first")
        await hands.page.go(1)
        await hands.see("At second")
        await hands.page.navigate(site.url("gestures/history.html?typed"))
        await hands.see("At typed")
        await hands.until("window.old = true")
        await hands.page.cdp.call("Page.reload")
        await hands.until("!window.old")
        await hands.click("#here")

    steps = await round_trip("history", act, [{"at": "At typed"}])
    assert actions(steps) == ["click", "back", "forward", "navigate", "reload", "click"]


async def test_a_page_that_goes_back_by_itself_adds_no_step(round_trip):
    async def act(hands):
        for forward, there in (("#on", "At second"), ("#route", "At routed")):
            await hands.click(forward)
            await hands.see(there)
            await hands.click("#back")
            await hands.see("At first")
        await hands.click("#here")

    assert actions(await round_trip("history", act, [{"at": "At first"}])) == ["click"] * 5


async def test_going_back_within_one_document(round_trip):
    async def act(hands):
        await hands.click("#route")
        await hands.see("At routed")
        await hands.page.go(-1)
        await hands.see("At first")
        await hands.click("#here")

    assert actions(await round_trip("history", act, [{"at": "At first"}])) == ["click", "back", "click"]


async def test_tabs_are_followed_and_closed(round_trip):
    async def act(hands):
        await hands.click("#tab")
        other = await hands.in_tab(2)
        await other.see("At other")
        await other.click("#here")
        await other.see("Stored")
        await other.page.close()
        await (await hands.in_tab(1)).click("#here")

    steps = await round_trip("history", act, [{"at": "At other"}, {"at": "At first"}])
    assert [(step.action, step.tab) for step in steps] == [("click", 1), ("click", 2), ("close_tab", 2), ("click", 1)]


async def test_dialogs_keep_their_answers(round_trip, site):
    async def act(hands):
        answer_dialogs(hands, (True, "Puffin"), (True,), (True,))
        await hands.click("#ask")
        await hands.see("Stored")
        await hands.click("#guard")
        await hands.page.navigate(site.url("gestures/history.html?away"))

    steps = await round_trip(
        "history", act, [{"name": "Puffin"}], params={"boat_name": "Auk"}, replayed=[{"name": "Auk"}]
    )
    assert [[dialog.type for dialog in step.dialogs] for step in steps] == [["prompt", "confirm"], [], ["beforeunload"]]


async def test_a_popup_may_close_as_soon_as_its_form_is_answered(round_trip, site):
    site.page("gestures/opener.html", """<button onclick="open('/form', 'form', 'width=300')">Open</button>""")
    site.page("form", "<form method=post action=/taken><input name=title value=Tern><button>Keep</button></form>")
    site.route("taken", lambda request: site.effects.append(request.data) or "<script>close()</script>")

    async def act(hands):
        await hands.click("button")
        popup = await hands.in_tab(2)
        with contextlib.suppress(TargetGone):
            await popup.click("button")
        await hands.page.tabs.until(lambda: popup.page.gone, 20)

    steps = await round_trip("opener", act, [{"title": "Tern"}])
    assert steps[-1].verify.closes_tab


async def test_a_form_that_is_answered_with_a_page_is_checked_by_that_page(record, site):
    site.page("form", "<form method=post action=/effect><button>Keep</button></form>")

    async def act(hands):
        await hands.click("button")
        await hands.see("Saved")
        await hands.until("document.readyState === 'complete'")

    assert (await record("form", act)).recipe.steps[-1].verify.shows == "Saved"


async def test_the_origins_of_every_frame_on_the_way_in_are_expected(round_trip, site):
    frame = '<body style="margin: 0"><iframe style="border: 0; display: block" src="{}"></iframe>'
    site.page("gestures/framed.html", frame.format(site.other_url("middle")))
    site.page("middle", frame.format(site.url("inner")))
    button = '<button style="position: fixed; inset: 0; width: 100%; height: 100%" onclick="effect({})">In</button>'
    site.page("inner", "<script src=/site.js></script>" + button)

    async def act(hands):
        inner = next(frame for frame in hands.page.frames.values() if frame.url.endswith("inner"))
        await inner.evaluate("onpointermove = () => (window.reached = true)")
        # A new frame gets input only once the browser has drawn it.
        while not await inner.evaluate("window.reached"):
            await hands.hover("iframe")
        await hands.click("iframe")

    (step,) = await round_trip("framed", act, [{}])
    assert step.frame.count(" >>> ") == 1


async def test_a_popup_is_watched_though_it_began_blank_and_is_closed_by_hand(record, site):
    site.page("opener", """<button onclick="open('/note', 'note', 'width=300')">Open</button>""")
    site.page("note", """<button onclick="said.textContent = 'Noted'">Note</button><p role=status id=said></p>""")

    async def act(hands):
        await hands.click("button")
        popup = await hands.in_tab(2)
        await popup.click("button = Note")
        await hands.recorder.settle()
        await popup.page.close()
        await hands.click("button")

    steps = (await record("opener", act)).recipe.steps
    assert actions(steps) == ["navigate", "click", "click", "close_tab", "click"]
    assert steps[2].verify.shows == "Noted"


async def test_a_link_opened_with_control_has_no_opener_and_is_followed(round_trip):
    async def act(hands):
        await hands.click("#on", modifiers=["Control"])
        other = await hands.in_tab(2)
        await other.see("At second")
        await other.click("#here")

    steps = await round_trip("history", act, [{"at": "At second"}])
    assert steps[0].verify.opens_tab


async def test_a_tab_that_loads_before_its_set_up_is_known_to_have_loaded(record, browser, site, monkeypatch):
    site.page("start", '<a href="/second">Second</a>')
    site.page("second", "<script>onload = () => setTimeout(() => fetch('/loaded'))</script><h1>Second</h1>")
    transport = type(browser.connection._transport)
    send = transport.send

    async def send_late(self, batch):
        if any("Runtime.addBinding" in command for command in batch):
            await site.wait_for_request("/loaded")
        await send(self, batch)

    async def act(hands):
        monkeypatch.setattr(transport, "send", send_late)
        await hands.click("a", modifiers=["Control"])
        other = await hands.in_tab(2)
        assert await other.page.tabs.until(lambda: other.page.main.loaded, 20)
        await other.page.main.evaluate("fetch('/ping', {method: 'POST'}).then(() => true)")

    recipe = (await record("start", act)).recipe
    assert recipe.end_url == site.url("start") and recipe.background == ("POST /ping",)
    assert not recipe.steps[1].commit


def hold_messages(monkeypatch, session, *, starting_with):
    """Keep back a session's messages from the first that has these words. Gives what lets them through."""
    connection, held = session.connection, []
    route = connection._route

    def hold(text):
        if loads(text).get("sessionId") == session.id and (held or starting_with in text):
            held.append(text)
        else:
            route(text)

    def release():
        connection._route = route
        for text in held:
            route(text)

    monkeypatch.setattr(connection, "_route", hold)
    return held, release


async def test_tabs_are_recorded_however_late_their_page_says_that_it_asked_for_them(record, site, monkeypatch):
    site.page("start", '<a href="/second">Second</a>')
    site.page("second", "<h1>Second</h1>")

    async def act(hands):
        point = await hands.point("a")
        _, release = hold_messages(monkeypatch, hands.page.cdp, starting_with="Page.frameRequestedNavigation")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(functools.partial(hands.click_at, point, button="middle", count=2))
            while len(hands.page.tabs._targets._strays) < 2:
                await trio.sleep(0.005)
            release()
        await (await hands.in_tab(3)).see("Second")

    assert len((await record("start", act)).tabs.pages) == 3


async def test_a_recording_that_ends_before_word_of_its_write_waits_for_the_answer(record, site, monkeypatch):
    may_answer = threading.Event()
    site.page("start", "<button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>")

    def save(request):
        may_answer.wait()
        site.stopping.wait(0.1)
        return {"ok": True}

    site.route("save", save)

    async def act(hands):
        recorder, point = hands.recorder, await hands.point("button")
        held, release = hold_messages(monkeypatch, hands.page.cdp, starting_with='/save"')
        async with trio.open_nursery() as nursery:
            nursery.start_soon(hands.click_at, point)
            await site.wait_for_request("/save")
            nursery.start_soon(recorder.settle)
            while not any('"result"' in text and "undefined" in text for text in held):
                await trio.sleep(0.005)
            release()
            may_answer.set()
        assert [request.status for request in recorder.recipe.steps[-1].verify.requests] == [200]

    await record("start", act)


FORM = '<form method="post" action="/effect"><input type="hidden" name="a" value="1"><button>Send</button></form>'


async def test_a_form_that_is_sent_into_a_new_tab_unseen_is_left_to_a_person(record, site):
    site.page("form", FORM)

    async def act(hands):
        await hands.click("button", modifiers=["Control"])
        await (await hands.in_tab(2)).see("Saved")

    recorder = await record("form", act, stores=1)
    assert (recorder.recipe.steps[1].action, recorder.recipe.steps[1].commit) == ("manual", True)
    assert "sending a form into a new tab" in recorder.warnings[0]


@pytest.mark.parametrize("mark", [", commit: true", ""])
async def test_a_written_step_that_sends_a_form_unseen_is_not_repeated(browser, site, mark):
    click = f"{{action: click, selector: button, modifiers: [Control]{mark}}}"
    recipe = parse_recipe(f"version: 2\nsteps: [{{action: navigate, url: '{site.page('form', FORM)}'}}, {click}]")
    for _ in range(2):
        with pytest.raises(OutcomeUnknown):
            await replay(recipe, browser=browser, evidence=False)
    assert await site.wait_for_effects(1) == [{"a": "1"}]


@pytest.mark.parametrize(
    "relay",
    [
        '<body onload="document.forms[0].submit()"><form method="post" action="/landed"><input name="s" value="1">',
        '<body onload="document.forms[0].requestSubmit()"><form action="/landed"><input name="s" value="1">',
        '<form method="post" action="/landed"></form><script>document.forms[0].submit()</script>',
    ],
)
async def test_a_form_that_submits_itself_is_part_of_the_step_that_led_to_it(record, site, relay):
    site.page("start", '<a href="/relay">Go on</a>')
    site.page("relay", relay)
    site.page("landed", "<h1>Landed</h1>")

    async def act(hands):
        await hands.click("a")
        await hands.see("Landed")

    steps = (await record("start", act)).recipe.steps
    assert actions(steps) == ["navigate", "click"]
    assert steps[1].verify.url == "/landed"
