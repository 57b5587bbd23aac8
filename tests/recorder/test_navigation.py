import contextlib

import pytest

from cdp_replay.browser import events
from cdp_replay.errors import TargetGone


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
