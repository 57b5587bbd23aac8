"""Network idle and a step's deadlines, on Trio's fake clock."""

import pytest
import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.group import TabGroup
from cdp_replay.browser.settings import Settings
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.options import Options
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.clock import StepClock
from cdp_replay.player.traffic import Traffic
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, Click, Navigate

HOME = "https://shop.example"
CLICK = Click(selector="button")


class Page:
    """Makes requests on a schedule."""

    def __init__(self, nursery):
        self._nursery, self._group = nursery, TabGroup(None, nursery, context_id=None, settings=Settings(), scripts=())
        self.traffic = Traffic(self._group.until)
        self._group.subscribe(self.traffic.note)
        self.traffic.learn(Scope(Recipe(steps=(Navigate(url=HOME),), background=("POST /beat",)), {}))
        self.traffic.note_input()

    def requests(self, line, *, at=0, lasting=float("inf"), kind="Fetch"):
        method, path = line.split()
        blank = {"page": None, "session": None, "frame_id": "", "headers": {}, "body": None, "clock_offset": 0}
        exchange = Exchange(id=f"{line} {at}", method=method, url=HOME + path, type=kind, started=0, **blank)

        async def run():
            await trio.sleep(at)
            self._group.emit(events.RequestStarted(exchange))
            await trio.sleep(lasting)
            self._group.emit(events.RequestEnded(exchange))

        self._nursery.start_soon(run)

    async def idles(self, **how):
        is_idle = await self.traffic.idle(10, **{"grace": 0.1, **how})
        return is_idle, round(trio.current_time(), 2)


@pytest.fixture
async def page(nursery):
    return Page(nursery)


async def test_a_quiet_page_costs_only_the_grace(autojump_clock, page):
    assert await page.idles() == (True, 0.1)


async def test_a_request_that_follows_another_at_once_is_waited_for(autojump_clock, page):
    page.requests("GET /list", at=0.05, lasting=0.95)
    page.requests("GET /details", at=1.03, lasting=0.47)
    assert await page.idles() == (True, 1.55)


async def test_a_request_that_has_come_and_gone_since_the_input_spares_the_grace(autojump_clock, page):
    page.requests("GET /list", lasting=0.1)
    await trio.sleep(0.2)
    assert await page.idles(grace=5, since_input=True) == (True, 0.25)


@pytest.mark.parametrize(("line", "kind"), [("POST /beat", "Fetch"), ("GET /feed", "EventSource"), ("GET /a", "Image")])
async def test_background_streams_and_pictures_are_not_waited_for(autojump_clock, page, line, kind):
    page.requests(line, kind=kind)
    assert await page.idles() == (True, 0.1)


async def test_a_read_that_stays_open_becomes_a_poll(autojump_clock, page):
    page.requests("GET /updates")
    assert await page.idles() == (True, 6.05)


async def test_a_write_never_does(autojump_clock, page):
    page.requests("POST /order")
    assert await page.idles() == (False, 10)


async def test_an_endpoint_that_is_called_over_and_over_becomes_background(autojump_clock, page):
    for number in range(50):
        page.requests("GET /status", at=number * 0.2, lasting=0.19)
    assert await page.idles() == (True, 0.44)


async def stuck(clock, meanwhile=None):
    with pytest.raises(StepFailure) as stopped, clock.hard_deadline():
        if meanwhile:
            await meanwhile()
        await trio.sleep_forever()
    assert clock.ran_out and stopped.value.code == "browser_error"
    return trio.current_time()


@pytest.mark.parametrize(("options", "seconds"), [({}, 80), ({"step_timeout": 1}, 60), ({"answer_timeout": 100}, 200)])
async def test_a_step_ends_although_the_browser_answers_nothing(autojump_clock, options, seconds):
    assert await stuck(StepClock(CLICK, Options(**options))) == seconds


async def test_no_clock_runs_while_a_person_thinks(autojump_clock):
    clock = StepClock(CLICK, Options())

    async def ask():
        await trio.sleep(5)
        with clock.paused():
            await trio.sleep(1000)
        assert clock.left == 10

    assert await stuck(clock, ask) == 1080


async def test_a_step_that_healing_adds_extends_the_broken_ones_deadline(autojump_clock):
    clock = StepClock(CLICK, Options())

    async def heal():
        await trio.sleep(70)
        StepClock(CLICK, Options(), within=clock).allow_another_try()

    assert await stuck(clock, heal) == 130


async def test_a_call_has_no_deadline_but_those_of_its_steps(autojump_clock):
    clock = StepClock(Call(recipe="other.yaml"), Options())
    with clock.hard_deadline():
        await trio.sleep(10**6)
    assert not clock.ran_out
