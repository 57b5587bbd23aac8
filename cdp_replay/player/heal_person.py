"""A person takes over at a broken step, in the run's own tabs, and the run goes on from what they did."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from cdp_replay import matching
from cdp_replay.browser import events
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.compiler.compile import compile_events
from cdp_replay.compiler.events import Sent
from cdp_replay.errors import BrowserError
from cdp_replay.healing import adopting
from cdp_replay.healing.repairs import Repair
from cdp_replay.player import checks, heal, writes
from cdp_replay.player.heal import NotHealed
from cdp_replay.player.places import WrongPlace
from cdp_replay.player.stop import CheckFailed, NotFound, NotReady, Stop
from cdp_replay.player.traffic import operation_of
from cdp_replay.recipe import addresses, templates, traffic
from cdp_replay.recipe.model import Recipe, Request
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_ONLY_LED_UP_TO = ("extract", "download")
"""These give an output, which a person's gesture would not: a person can only bring their target into view."""


async def hand_over(turn: Turn, stop: Stop) -> Repair:
    run, step = turn.run, turn.step
    if not run.handover.has_person or not run.options.takeover_timeout or run.job.archive is not None:
        raise NotHealed("nobody is there to take over (`cdp-replay heal` replays in a window)")
    if step.may_commit and turn.result.input_reached.holds:
        raise NotHealed("it was not handed to a person, as its first press may yet write")
    if run.healing.gate:
        await run.healing.gate.open()
    origin = addresses.origin_of(run.page.url)
    shown = await _watch(turn, stop)
    repair = adopting.adopted(
        shown, step, run.recipe, run.values, "" if origin == addresses.origin_of(run.home) else origin
    )
    if step.action in _ONLY_LED_UP_TO or not await _did_the_step(turn, repair):
        return await _take_it_again(turn, repair)
    lost = ", ".join(map(templates.placeholder, adopting.lost_parameters(repair)))
    if lost and not heal.has_written(turn):
        raise NotHealed(f"what the person did does not use this run's value of {lost}")
    turn.result.found_by, turn.result.input_reached = "person", Fact(True, "a person did it")
    demonstrated = writes.demonstrated(turn)
    keeps_checks = any(run.traffic.like(request, turn.activity.exchanges) for request in demonstrated)
    if not keeps_checks:
        turn.verify = adopting.written_checks(step)
    if not keeps_checks and not step.may_commit and writes.sent(turn) and not step.signs_in:
        run.warn(f"Step {turn.result.number} wrote nothing before, and what the person did does.")
    heal.allow_time(turn)
    await checks.verify(turn)
    if lost:
        run.warn(f"Step {turn.result.number} was not healed for later runs: what the person did ignores {lost}.")
        return Repair(step, (step,), "relocated")
    return adopting.in_place_of(repair, keeps_checks=keeps_checks)


async def _watch(turn: Turn, stop: Stop) -> Recipe:
    """Record until the person says that they have finished."""
    run = turn.run
    request = (
        f"Step {turn.result.number} stopped: {stop}.\nDo this step only, then press Continue:\n{turn.result.intent}"
    )
    run.note(turn, "paused for you: do this step in the browser, then press Continue there")
    later = _LaterCommits(turn)
    run.commits.intend(turn)
    run.begin_input(turn)
    with turn.paused(), _hands_off(turn):
        async with run.tabs.intercept(later), Recorder(run.browser, tabs=run.tabs, evidence=False) as recorder:
            answer = await _wait_for_answer(turn, run.redactor.text(request))
    if later.held:
        raise NotHealed(f"the person went on to a later step, whose write ({later.held}) was held back")
    if answer != "continue":
        raise NotHealed(answer)
    # A few seconds of recording are too short to tell a poll from a gesture's request, and the run already knows.
    polls = {
        _endpoint(each.method, each.url, operation_of(each.method, each.body))
        for each in turn.activity.exchanges
        if run.traffic.is_background(each)
    }
    told = [
        event
        for event in recorder.events
        if not (isinstance(event, Sent) and _endpoint(event.method, event.url, event.operation) in polls)
    ]
    shown = compile_events(told).recipe
    if unrepeatable := next((step for step in shown.steps if step.action == "manual"), None):
        run.warn(f"{unrepeatable.value} cannot be replayed, so the healed recipe leaves it to a person.")
    return shown


def _endpoint(method: str, url: str, operation: str) -> tuple[str, ...]:
    return method, url.partition("?")[0], operation


async def _wait_for_answer(turn: Turn, request: str) -> str:
    tabs, seconds = turn.run.tabs, turn.run.options.takeover_timeout
    answers: list[str] = []

    def hear(event: events.TabEvent) -> None:
        if isinstance(event, events.Message) and "takeover" in event.payload:
            answers.append("continue" if event.payload["takeover"] == "continue" else "the person gave up")
        elif isinstance(event, events.DocumentReady) and event.frame.parent is None:
            event.frame.post("takeover.show", request)

    await tabs.add_scripts(["takeover"])
    unsubscribe = tabs.subscribe(hear)
    try:
        for page in tabs.open_pages:
            page.main.post("takeover.show", request)
        turn.run.page.bring_to_front()
        await tabs.until(lambda: answers or not tabs.open_pages, seconds)
    finally:
        unsubscribe()
        for page in tabs.open_pages:
            page.main.post("takeover.hide")
    if answers:
        return answers[0]
    return f"nobody took over within {seconds:g} s" if tabs.open_pages else "the person closed the window"


@contextlib.contextmanager
def _hands_off(turn: Turn) -> Iterator[None]:
    """Dialogs and file choosers are the person's to answer."""
    run = turn.run

    def drive(driven: bool) -> None:
        run.dialogs.left_to_a_person = not driven
        for session in (session for page in run.tabs.open_pages for session in page.sessions):
            session.send(page_domain.set_intercept_file_chooser_dialog(enabled=driven))

    drive(False)
    try:
        yield
    finally:
        drive(True)
        run.dialogs.expected = []


class _LaterCommits:
    """Fails the writes of later steps. The run would send them again, or else have to guess where to go on."""

    def __init__(self, turn: Turn) -> None:
        self._run, self._own = turn.run, writes.demonstrated(turn)
        steps = list(turn.run.recipe.all_steps())
        after = steps[next((n for n, step in enumerate(steps) if step.id == turn.step.id), len(steps)) + 1 :]
        requests = [shown for step in after if step.commit and step.verify for shown in step.verify.requests]
        self._later = [shown for shown in requests if traffic.can_write(shown.method, shown.operation)]
        self.held = ""

    def __call__(self, request: PausedRequest) -> bool:
        def fits(shown: Request) -> bool:
            return self._run.traffic.fits(shown, request.method, request.url, request.body)

        if own := next(filter(fits, self._own), None):
            self._own.remove(own)
            return False
        if not any(map(fits, self._later)):
            return False
        self.held = f"{request.method} {request.url}"
        self._run.traffic.blocked.add(request.network_id)
        request.fail()
        return True


async def _did_the_step(turn: Turn, repair: Repair) -> bool:
    """Otherwise they only cleared the way to it."""
    step, run = turn.step, turn.run
    if heal.has_written(turn) and repair.steps:
        return True
    if not repair.steps or step.commit:
        return False
    with contextlib.suppress(BrowserError):
        candidates = await turn.frame.call("describe.candidates", matching.query_for(step, run.values, True))
        found = matching.match(step, candidates, run.values, "plain", run.demonstrated)
        used = [
            matching.match(done, candidates, run.values) for done in repair.steps if done.has_target and not done.bind
        ]
        if isinstance(found, matching.Match):
            return any(isinstance(other, matching.Match) and other.ref == found.ref for other in used)
    return True


async def _take_it_again(turn: Turn, repair: Repair) -> Repair:
    if heal.has_written(turn):
        raise NotHealed("the page wrote something while it was the person's, so the step is not repeated")
    try:
        await heal.retry(turn)
    except (NotFound, NotReady, CheckFailed, WrongPlace) as stop:
        raise NotHealed(f"after the person's turn the step still fails ({stop})") from None
    turn.result.found_by = "person"
    return attrs.evolve(repair, steps=(*repair.steps, attrs.evolve(turn.step, drifted="")))
