"""Holds writes back inside the browser: all of a dry run's, which goes as far as the first commit.

A request is failed the moment that it pauses, because Chromium sends a paused one on if we disconnect.
"""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.interception import Handler, PausedRequest
from cdp_replay.browser.workers import intercept_workers
from cdp_replay.cdp.domains import emulation
from cdp_replay.errors import BrowserError
from cdp_replay.player import get_writes, marks, signing_in, writes
from cdp_replay.player.stop import CheckFailed, Finished
from cdp_replay.player.traffic import operation_of
from cdp_replay.recipe import traffic
from cdp_replay.recipe.model import Step
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

_BROWSER_SECONDS = 2.0
_MOST_HELD = 50
_LONGEST_BODY = 20_000
_UNOBSERVED_GRACE_SECONDS = 0.6
_PAGE_PARTS = ("Script", "Stylesheet", "Font")
"""A page may need these in order to send its write at all."""


def is_write(run: Run, request: PausedRequest) -> bool:
    operation = operation_of(request.method, request.body)
    if not traffic.can_write(request.method, operation):
        return False
    return not traffic.is_background(request.method, request.url, operation, run.traffic.background, run.home)


def stops_short_of(step: Step) -> bool:
    return marks.is_marked(step) and not marks.can_be_held(step)


async def intercept_until_the_end(run: Run, handler: Handler) -> None:
    """As far as a browser that may be failing allows."""
    with trio.move_on_after(_BROWSER_SECONDS), contextlib.suppress(BrowserError):
        await run.cleanup.enter_async_context(run.tabs.intercept(handler))


async def close_pages(run: Run) -> None:
    """With their scripts stopped first, or they would send on their way out, when nothing is watching."""
    sessions = [session for page in run.tabs.open_pages for session in page.sessions]
    with trio.move_on_after(_BROWSER_SECONDS, shield=True):
        for pending in [session.send(emulation.set_script_execution_disabled(value=True)) for session in sessions]:
            with contextlib.suppress(BrowserError):
                await pending
    with trio.move_on_after(_BROWSER_SECONDS, shield=True):
        for page in run.tabs.open_pages:
            await page.close()


class DryRun:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._turn: Turn | None = None
        """The last step to send input."""
        self._held: list[PausedRequest] = []
        """Since then."""

    async def start(self) -> None:
        """Before the first page loads: the browser does not intercept for workers that are already running."""
        run = self._run
        await run.cleanup.enter_async_context(run.tabs.intercept(self._hold))
        await run.cleanup.enter_async_context(intercept_workers(run.browser, run.page, self._hold))

    def before_input(self, turn: Turn) -> None:
        """End the run short of a step whose write could not be held back."""
        step, shown = turn.step, writes.demonstrated(turn)
        socket = next((request for request in shown if request.method == "WS"), None)
        if socket and not self._is_let_through(turn):
            self._run.result.held_requests.append({"method": "WS", "url": socket.url, "body": ""})
            self._stop_short(turn, "it writes over a WebSocket")
        elif stops_short_of(step):
            self._stop_short(turn, f"it is a `{step.action}` that commits")
        elif step.may_commit and not shown and self._run.tabs.network.has_sockets:
            self._stop_short(turn, "it may write over the page's WebSocket")
        elif marks.is_marked(step) and step.observed and not shown:
            self._stop_short(turn, "it is not known how it writes")
        self._turn, self._held = turn, []

    async def after_input(self, turn: Turn) -> bool:
        """End the run if this was the commit. Says whether a lesser write was held, whose answer will not come."""
        run, step, shown = self._run, turn.step, writes.demonstrated(turn)
        if self._turn is not turn or self._is_let_through(turn):
            return False

        def has_held() -> bool:
            fits = (run.traffic.fits(each, held.method, held.url, held.body) for each in shown for held in self._held)
            return any(fits) if shown else bool(self._held)

        if not step.may_commit:
            return bool(shown)
        await turn.until(has_held, turn.seconds if shown or step.commit else _UNOBSERVED_GRACE_SECONDS)
        if self._held:  # A GET that was held may only have come ahead of the write.
            await turn.until(lambda: any(is_write(run, held) for held in self._held), _UNOBSERVED_GRACE_SECONDS)
        elif shown or step.commit:
            raise CheckFailed("its write was never sent", advice="The page may be waiting for something.")
        elif step.destructive:  # Later steps need their GETs, and one of those could be this step's write.
            run.warn(f"The dry run stopped after step {turn.result.number}: it is destructive, and sent nothing yet.")
        else:
            return False
        turn.result.status, turn.result.effect_persisted = "done", Fact(False, "held back by the dry run")
        raise Finished("dry_run")

    def _stop_short(self, turn: Turn, why: str) -> None:
        self._run.warn(f"The dry run stopped before step {turn.result.number}: {why}, which cannot be held back.")
        turn.result.status, turn.result.effect_persisted = "skipped", Fact(False, "not sent in a dry run")
        raise Finished("dry_run")

    def _is_let_through(self, turn: Turn, *urls: str) -> bool:
        step = turn.step
        return not marks.is_marked(step) and (step.commit is False or signing_in.is_step(self._run.recipe, step, urls))

    def _hold(self, request: PausedRequest) -> bool:
        run, turn = self._run, self._turn
        # What a page sends before any input is its own affair.
        if turn is None or self._is_let_through(turn, request.url):
            return False
        writes_plainly = is_write(run, request)
        if not (writes_plainly or _may_write_by_get(turn, request)):
            return False
        run.traffic.blocked.add(request.network_id)
        request.fail()
        if writes_plainly or request.type in get_writes.ASKING_TYPES:
            self._list(request)
        return True

    def _list(self, request: PausedRequest) -> None:
        run = self._run
        self._held.append(request)
        if len(run.result.held_requests) < _MOST_HELD:
            body = run.redactor.request_body(request.body or "")
            shown = {"method": request.method, "url": run.redactor.url(request.url), "body": body[:_LONGEST_BODY]}
            run.result.held_requests.append(shown)
        run.tabs.wake()


def _may_write_by_get(turn: Turn, request: PausedRequest) -> bool:
    """Nothing says how a marked step with no demonstration writes, so any of its GETs may be the one."""
    if request.method != "GET" or request.type in _PAGE_PARTS:
        return False
    return marks.is_marked(turn.step) and not writes.demonstrated(turn)
