"""Events for `async for`, with the browser's side played by the test."""

import pytest
import trio
import trio.testing

from cdp_replay.cdp import Connection, ProtocolEvent
from cdp_replay.cdp.domains import page
from cdp_replay.errors import BrowserError, TargetGone, UsageError

LOADED = "Page.loadEventFired"


@pytest.fixture
async def tab():
    return Connection(None).session("tab")


def fire(tab, *numbers):
    for number in numbers:
        tab._deliver(LOADED, {"timestamp": number})


async def test_each_stream_keeps_every_event_from_the_call_of_listen(tab):
    fire(tab, 0)
    by_type, by_name = tab.listen(page.LOAD_EVENT_FIRED), tab.listen(LOADED)
    fire(tab, 1, 2)
    tab.close()
    for events in (by_type, by_name):
        assert [event["timestamp"] async for event in events] == [1, 2]


async def test_a_closing_tab_ends_the_wait_and_says_so(tab, nursery):
    async def close_it():
        await trio.testing.wait_all_tasks_blocked()
        tab.close("the tab crashed")

    nursery.start_soon(close_it)
    for _before_and_after in range(2):
        with pytest.raises(TargetGone, match=r"Page\.loadEventFired: the tab crashed"):
            await tab.listen(LOADED).receive()


async def test_an_overflow_is_told_after_what_was_kept_and_no_event_comes_after_the_gap(tab):
    events, seen = tab.listen(LOADED, buffer=2), []
    fire(tab, 1, 2, 3)
    with pytest.raises(BrowserError, match=r"more than 2 events .* lost"):
        async for event in events:
            seen.append(event["timestamp"])
            fire(tab, 4)
    assert seen == [1, 2]


async def test_a_wait_that_is_given_up_loses_nothing(tab, autojump_clock):
    events = tab.listen(LOADED)
    with pytest.raises(TimeoutError, match=r"Page\.loadEventFired.* 5 s.*Page\.enable"):
        await events.receive(timeout=5)
    fire(tab, 1)
    with trio.CancelScope() as scope:
        scope.cancel()
        await events.receive()
    assert await events.receive(timeout=0) == {"timestamp": 1}


async def test_a_stream_that_is_left_or_dropped_stops_listening(tab):
    async with tab.listen(LOADED) as events:
        fire(tab, 1)
    tab.listen(LOADED)
    fire(tab, 2)
    assert not tab._handlers[LOADED]
    assert [event["timestamp"] async for event in events] == [1]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("Network.responseRecieved", r"Did you mean Network\.responseReceived\?"),
        ("Page.navigate", "is a command"),
        ("loadEventFired", "is not an event"),
        (page.navigate, "is not an event"),
    ],
)
async def test_a_name_that_would_be_waited_for_in_vain_is_refused(tab, name, advice):
    with pytest.raises(UsageError, match=advice):
        tab.listen(name)


@pytest.mark.parametrize("name", ["Host.captchaFound", "Page.somethingNew", ProtocolEvent("Page.loadEventFired2")])
async def test_an_event_that_the_bindings_lack_is_heard(tab, name):
    events = tab.listen(name)
    tab._deliver(getattr(name, "method", name), {"n": 1})
    assert await events.receive() == {"n": 1}
