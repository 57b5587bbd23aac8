"""The one click that may be tried again: the last, when the demonstration showed it to change the address."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Collection
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.player import get_writes, socket_writes, writes
from cdp_replay.player.outcome import Outcome
from cdp_replay.player.places import WrongPlace
from cdp_replay.player.stop import NotFound, NotReady
from cdp_replay.player.traffic import operation_of
from cdp_replay.recipe import traffic
from cdp_replay.recipe.model import GESTURES, Recipe, Request, Step

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

TRIES = 3


def decisive_step(recipe: Recipe) -> Step | None:
    last = next((step for step in reversed(recipe.steps) if step.action in (*GESTURES, "type")), None)
    if last is None or last.action != "click" or not last.observed or last.destructive or last.signs_in:
        return None
    if last.verify is None or not last.verify.url or last.verify.opens_tab or last.dialogs:
        return None
    # No interception sees a WebSocket, so a second message could not be held back.
    return None if any(shown.method == "WS" for shown in last.verify.requests) else last


async def remember_entries(frame: Frame) -> None:
    """Have the page note what its fields hold at the first click. Input can overtake a call, so this is awaited."""
    await frame.call("entries.remember")


async def _keeps_entries(turn: Turn) -> bool:
    """A document that has been replaced has no note of them."""
    with contextlib.suppress(DocumentGone):
        return bool(await turn.frame.call("entries.areKept"))
    return False


class OneWriteGate:
    """Lets out one of each demonstrated write. An earlier click may yet send its own, however late."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._shown = turn, writes.demonstrated(turn)
        self._allowed = list(self._shown)
        self._passed: set[str] = set()
        self._carried: set[str] = set()
        self._refused: list[Exchange] = []

    def reopen(self, refused: Collection[Exchange]) -> None:
        """After a refusal, which stored nothing. A page may have reset its form, and that must not be sent."""
        self._allowed = list(self._shown)
        self._refused += refused
        bodies = [exchange.body for exchange in refused if exchange.body]
        values = self._turn.run.job.values.values()
        self._carried |= {value for value in values if bodies and all(traffic.carries(body, value) for body in bodies)}

    def close_behind(self) -> None:
        """Count the writes that left while the gate was being put up."""
        for shown in self._shown:
            early = self._turn.run.traffic.like(shown, self._turn.activity.exchanges)
            if shown in self._allowed and any(exchange.id not in self._passed for exchange in early):
                self._allowed.remove(shown)
                self._passed.update(exchange.id for exchange in early)

    def __call__(self, request: PausedRequest) -> bool:
        view = self._turn.run.traffic
        if not traffic.can_write(request.method, operation_of(request.method, request.body)):
            return False
        fitting = [shown for shown in self._shown if view.fits(shown, request.method, request.url, request.body)]
        if not fitting or request.network_id in self._passed:
            return False
        allowed = next((shown for shown in fitting if shown in self._allowed), None)
        if allowed and self._is_unchanged(request, allowed):
            self._allowed.remove(allowed)
            self._passed.add(request.network_id)
            return False
        view.blocked.add(request.network_id)
        request.fail()
        return True

    def _is_unchanged(self, request: PausedRequest, shown: Request) -> bool:
        from cdp_replay.player.same_write import asks_the_same

        if request.body is None:
            return True
        if not all(traffic.carries(request.body, value) for value in self._carried):
            return False
        earlier = [each for each in self._turn.run.traffic.like(shown, self._refused) if each.body is not None]
        return not earlier or any(asks_the_same(each.url, each.body, request.url, request.body) for each in earlier)


async def click_until_accepted(turn: Turn, click: Callable[[], Awaitable[object]]) -> Outcome:
    """After the first click: wait for its write, and click again while that is provably safe."""
    run, share, gate = turn.run, turn.seconds / TRIES, None
    ends = trio.current_time() + turn.seconds
    for attempt in range(2, TRIES + 2):
        due = trio.current_time() + share
        outcome = await writes.await_demonstrated(turn, share)
        judged = set(writes.sent(turn))
        if attempt > TRIES or outcome.kind == "accepted" or outcome.form_came_back:
            break
        outcome = await _by_the_record(turn, outcome)
        if outcome.kind == "unknown":
            break
        if outcome.kind == "refused":
            run.commits.settle(turn, outcome)
            # The page may retry by itself in the meantime, so the entry stays open and the gate watches.
            run.commits.intend(turn)
            turn.activity.exchanges = [each for each in turn.activity.exchanges if each not in judged]
        if gate is None:
            gate, run.commits.has_gate = OneWriteGate(turn), True
            gate.reopen(judged)
            await run.cleanup.enter_async_context(run.tabs.intercept(gate))
        elif outcome.kind == "refused":
            gate.reopen(judged)
        gate.close_behind()
        await turn.until(lambda: writes.sent(turn), due - trio.current_time())
        await run.traffic.idle(since=run.traffic.generation, grace=0, seconds=share)
        if not writes.sent(turn):
            if await _is_challenged(turn):
                return outcome if not writes.sent(turn) else await writes.await_demonstrated(turn, 0)
            if not await _click_again(turn, click, f"{outcome.reason}; clicking again ({attempt} of {TRIES})"):
                # A page that has taken the click often clears its form or its button, and sends later.
                await turn.until(
                    lambda: writes.sent(turn), ends - trio.current_time() if outcome.kind == "unsent" else 0
                )
                return outcome if not writes.sent(turn) else await writes.await_demonstrated(turn, 0)
    return outcome


async def _by_the_record(turn: Turn, outcome: Outcome) -> Outcome:
    """Before a retry the record has the last word, either way."""
    happened = await turn.run.commits.read_record(turn, wait=outcome.kind == "unknown")
    if happened:
        return Outcome("unknown", outcome.reason)
    if happened is False:
        return Outcome("refused", f"{outcome.reason}, and the record is not there")
    return outcome


async def click_until_moved(turn: Turn, click: Callable[[], Awaitable[object]]) -> None:
    """The same for a click that only navigates. It is judged by the address, which no heartbeat can fake."""
    run, share, main = turn.run, turn.seconds / TRIES, turn.run.page.main

    def has_acted() -> bool:
        moved = turn.activity.navigations or main.navigation or main.page.gone
        has_sent = writes.sent(turn) or socket_writes.sent(turn) or get_writes.may_have_left(turn)
        return bool(moved or has_sent or _has_asked_as_shown(turn))

    for attempt in range(2, TRIES + 1):
        await turn.until(has_acted, share)
        if not has_acted():
            await run.traffic.idle(since=run.traffic.generation, grace=0, seconds=share)
        if has_acted():
            return
        if not await _click_again(turn, click, f"the address has not changed; clicking again ({attempt} of {TRIES})"):
            return


def _has_asked_as_shown(turn: Turn) -> bool:
    """The click was taken if its demonstrated read has left and not failed. That read may be one that stores."""
    required = (shown for shown in turn.verify.requests if not shown.optional)
    asked = (each for shown in required for each in turn.run.traffic.like(shown, turn.activity.exchanges))
    return any((each.status or 0) < 400 for each in asked)


async def _is_challenged(turn: Turn) -> bool:
    """A bot check that the first click raised is never pressed at again."""
    with contextlib.suppress(DocumentGone):
        return bool(await turn.run.page.main.call("notices.challenge", None))
    return False


async def _click_again(turn: Turn, click: Callable[[], Awaitable[object]], note: str) -> bool:
    if not await _keeps_entries(turn):
        turn.run.note(turn, "the page no longer holds what was entered, so the click is not tried again")
        return False
    turn.run.note(turn, note)
    turn.deadline = trio.current_time() + turn.seconds / TRIES
    try:
        await click()
    except (NotFound, NotReady, WrongPlace):
        return False
    return True
