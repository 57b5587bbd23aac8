"""Carries out one page's calls: each under its deadline, and each failure with its account and its evidence."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from typing import Any, TypeVar

import attrs
import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.browser.workers import shared_worker_behind
from cdp_replay.effects.write import Write
from cdp_replay.errors import BrowserError, CdpReplayError, PageError, PageTimeout, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page_api import lingering_gate, user_scripts
from cdp_replay.page_api.attempts import Attempt, Overdue, Refused, seconds_in
from cdp_replay.page_api.lending import LentPage
from cdp_replay.page_api.page_run import Gesture, PageRun
from cdp_replay.page_api.standing import StandingTracker
from cdp_replay.page_api.values import Timeout
from cdp_replay.player.failure import NotFound, NotReady, StepFailure, browser_failed
from cdp_replay.player.job import Job
from cdp_replay.player.options import Options
from cdp_replay.recipe import templates
from cdp_replay.recipe.steps import Manual, Step

T = TypeVar("T")
OwnPage = Any
"""A `cdp_replay.Page`. That is built on locators, so they cannot import it."""

_DEFAULT_SECONDS = 30.0
_SURELY_MEANT_AS_SECONDS = 0.1
_HELD_WRITE_SECONDS = 0.25
_RULING_SECONDS = 5.0
_ADVICE = {
    "not_found": "Check the locator. If the page is only slow, give a longer `timeout`.",
    "not_ready": "No input was sent. Wait for what is in the way, or deal with it first.",
    "no_option": "Give an option's value, or its text as `label=`.",
}


@attrs.define
class Timeouts:
    """In seconds. None leaves it to the next in line."""

    any: float | None = None
    navigation: float | None = None


@attrs.define
class SharedParts:
    """What the pages of one context share."""

    browser: Browser
    options: Options
    redactor: Redactor
    base_url: str
    timeouts: Timeouts = attrs.Factory(Timeouts)
    replaying: trio.Lock = attrs.Factory(trio.Lock)
    """A replay numbers the tabs that open while it runs, so there is one at a time."""
    notes: list[Callable[[Page], list[str]]] = attrs.Factory(list)
    """What else a failure in this tab should mention."""


class Driver:
    def __init__(self, tab: Page, shared: SharedParts) -> None:
        self.tab, self.shared, self.timeouts = tab, shared, Timeouts()
        self.page: OwnPage = None
        self._lent: LentPage | None = None
        self._gates, self._tracker = lingering_gate.LingeringGates(), StandingTracker(tab, shared.redactor)
        self._run: PageRun | None = None
        self._turn = trio.Lock()
        """A tab has one pointer and one focus, so its gestures go one at a time. Reading and waiting need no turn."""
        self._calls: dict[trio.CancelScope, Exception | None] = {}
        self._fault: Exception | None = None

    @property
    def is_acting(self) -> bool:
        return self._turn.locked()

    @property
    def holds_writes(self) -> bool:
        return self._gates.holds_all

    def seconds(self, timeout: Timeout = None, *, navigates: bool = False) -> float:
        own, shared = self.timeouts, self.shared.timeouts
        defaults = (own.navigation, own.any, shared.navigation, shared.any) if navigates else (own.any, shared.any)
        return seconds_in(timeout, next((each for each in defaults if each), _DEFAULT_SECONDS))

    def attempt(self, call: str, timeout: Timeout, *, navigates: bool = False) -> Attempt:
        return Attempt(self.tab, call, self.seconds(timeout, navigates=navigates))

    async def ask(self, attempt: Attempt, work: Callable[[Attempt], Awaitable[T]], *, outlives_tab: bool = False) -> T:
        """A call that reads or waits."""
        try:
            with self._calling(attempt, outlives_tab=outlives_tab), attempt.hard_deadline():
                return await work(attempt)
        except StepFailure as stop:
            failure = stop
        except BrowserError as error:
            failure = browser_failed(error)
        raise await self._error_outside_a_gesture(attempt, failure)

    async def act(self, attempt: Attempt, step: Step, work: Callable[[Gesture], Awaitable[None]]) -> None:
        """A call that sends input or loads a page. `step` is what a bundle's recipe has for it."""
        try:
            with self._calling(attempt):
                attempt.note("not_ready", "another call was still at work in the page")
                with attempt.deadline() if self._turn.locked() else contextlib.nullcontext():
                    await self._turn.acquire()
                try:
                    attempt.note("browser_error", "the page did not answer")
                    await self._perform(attempt, step, work)
                finally:
                    self._turn.release()
        except Overdue as stop:
            raise self._error(attempt, stop, None) from None

    async def run_script(
        self, attempt: Attempt, frame: Frame, source: str, argument: object, elements: int | Sequence[int] | None = None
    ) -> Any:
        self._tracker.note_script(attempt.call, source, argument)
        return (await user_scripts.run(attempt, frame, source, argument, elements)).value

    def report(self, fault: Exception) -> None:
        """A handler has failed in a task of its own. The calls under way raise that, or else the next one does."""
        for scope in self._calls:
            self._calls[scope] = self._calls[scope] or fault
            scope.cancel()
        if not self._calls:
            self._fault = self._fault or fault

    def raise_fault(self) -> None:
        fault, self._fault = self._fault, None
        if fault:
            raise fault

    @contextlib.asynccontextmanager
    async def lend(self, job: Job) -> AsyncIterator[Job]:
        """Around a replay in this tab."""
        self.raise_fault()
        redactor = self.shared.redactor
        async with self.shared.replaying, self._turn:
            if job.options.dry_run and (worker := await shared_worker_behind(self.tab)):
                raise UsageError(
                    f"The page uses a shared worker, {worker[:100].partition('?')[0]}, whose writes a dry run cannot "
                    "hold back once it is running. Make the dry run without `page`, or in a page that is still blank."
                )
            if self._run:  # Or the run could cut off the program's last write, or take what follows it for its own.
                await self._run.let_writes_land()
            await self._end_run()
            job.redactor.learn_from(redactor)
            lent = self._lent = LentPage(self.tab, self._gates, self._tracker.begin_replay(job))
            try:
                yield attrs.evolve(job, lent=lent, plugins=(lent, *job.plugins))
            except CdpReplayError as error:
                if fault := self._fault:  # Most likely the cause.
                    self._fault = None
                    raise error from fault
                raise
            finally:
                self._lent = None
                self._tracker.end_replay()
                redactor.learn_from(job.redactor)

    def has_lent(self, tab: Page) -> bool:
        """Whether a replay in this page has `tab` among its own just now."""
        return self._lent is not None and self._lent.has(tab)

    async def wind_up(self) -> None:
        """Before the tab closes, or once it has."""
        run, self._run = self._run, None
        if run:
            await run.let_writes_land()
            await run.end()
        await self._gates.close_tab()

    async def wind_up_when_free(self) -> None:
        """The tab has closed by itself, maybe under a call that is still at work."""
        async with self._turn:
            await self.wind_up()

    async def _perform(self, attempt: Attempt, step: Step, work: Callable[[Gesture], Awaitable[None]]) -> None:
        async def unless_held(gesture: Gesture) -> None:
            documents = self.tab.main.documents
            with contextlib.nullcontext(list[Write]()) if step.loads_page else self._gates.prompted() as held:
                await work(gesture)
                self._tracker.note(documents, attempt.call, gesture.context.step)
                if (step.is_gesture or isinstance(step, Manual)) and self._gates.holds_all:
                    await self.tab.tabs.until(lambda: held, _HELD_WRITE_SECONDS)
                    # The page tells of a request before the browser pauses it.
                    begun = [write for write in gesture.context.writes if write.type != "Document"]
                    await self.tab.tabs.until(
                        lambda: held or all(write.status or write.ended for write in begun),
                        min(_RULING_SECONDS, attempt.left / 2),
                    )
            if held:
                reason = f"its {held[0].method} {held[0].url} was held back, as a replay left this document unfinished"
                raise StepFailure("write_unsent", reason)

        try:
            if self._run is None or self._run.is_full:
                await self._end_run()
                run = PageRun(self.tab, self.shared.options, self.shared.redactor, self._gates.note_press)
                with attempt.hard_deadline():
                    await run.open(self.shared.browser)
                self._run = run
            await self._run.perform(step, attempt, unless_held)
            return
        except StepFailure as stop:
            failure = stop
        except BrowserError as error:
            failure = browser_failed(error)
        if self.tab.gone == "closed":
            raise attempt.closed()
        self._complete(failure)
        raise self._error(attempt, failure, await self._end_run(failure))

    async def _error_outside_a_gesture(self, attempt: Attempt, failure: StepFailure) -> CdpReplayError:
        async def fail(gesture: Gesture) -> None:
            raise failure

        if self.tab.gone:
            return attempt.closed()
        # The run is another call's while that has the turn, and a page with a dialog open tells nothing.
        if not (self._turn.locked() or self.tab.dialog):
            async with self._turn:
                attempt.allow_for_evidence()
                try:
                    await self._perform(attempt, Manual(value=templates.literal(attempt.call)), fail)
                except PageError as error:
                    return error
        self._complete(failure)
        return self._error(attempt, failure, None)

    async def _end_run(self, failure: StepFailure | None = None) -> str | None:
        run, self._run = self._run, None
        return await run.end(failure) if run else None

    @contextlib.contextmanager
    def _calling(self, attempt: Attempt, *, outlives_tab: bool = False) -> Iterator[None]:
        self.raise_fault()
        if (self.tab.gone or self.tab.cdp.closed) and not outlives_tab:
            raise attempt.closed()
        scope = trio.CancelScope()
        self._calls[scope] = None
        try:
            with scope:
                yield
        finally:
            if fault := self._calls.pop(scope):
                raise fault

    def _complete(self, stop: StepFailure) -> None:
        failure, dialog = stop.failure, self.tab.dialog
        failure.seen += [note for notes in self.shared.notes for note in notes(self.tab)]
        if dialog:
            failure.seen.append(f'the page waits for an answer to its {dialog.type} dialog, "{dialog.message[:200]}"')
        if write := self._gates.latest:
            failure.seen.append(f"a replay has left this document's writes held, such as {write.method} {write.url}")
            failure.advice = lingering_gate.ADVICE
        elif not isinstance(stop, Refused):
            failure.advice = _ADVICE.get(stop.code, "")

    def _error(self, attempt: Attempt, stop: StepFailure, bundle: str | None) -> PageError:
        failure, is_late = stop.failure, isinstance(stop, Overdue | NotFound | NotReady)
        verb = f"timed out after {attempt.seconds * 1000:g} ms" if is_late else "failed"
        is_brief = is_late and attempt.seconds < _SURELY_MEANT_AS_SECONDS
        details = [
            *([("Expected", failure.expected)] if not is_late else []),
            *(("Seen", seen) for seen in dict.fromkeys(failure.seen)),
            *(("Match", candidate) for candidate in failure.candidates),
            ("Page", self.tab.url[:300]),
            ("Next", "`timeout` is in milliseconds here: for 5 seconds, give 5000." if is_brief else failure.advice),
        ]
        scrub = self.shared.redactor.scrub
        lines = [scrub(f"{attempt.call} {verb}: {failure.reason}")]
        lines += [f"  {label + ':':10}{scrub(text)}" for label, text in details if text]
        lines += [f"  Evidence: {bundle}"] if bundle else []
        return (PageTimeout if is_late else PageError)("\n".join(lines), failure.code, bundle)
