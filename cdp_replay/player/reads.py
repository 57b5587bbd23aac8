"""Waits for the reads that a step was shown to cause, and for no others."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.player import writes
from cdp_replay.player.stop import CheckFailed, Stop
from cdp_replay.recipe.model import Request

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_OPTIONAL_START_SECONDS = 1.5
_START_SHARE_OF_STEP = 0.6
_BODY_SECONDS = 1.0
"""A body that the page never reads does not finish, so after its last bytes it is given only this long."""


async def await_demonstrated(turn: Turn) -> float | None:
    """Returns when the last of the step's answers came, by the browser's clock."""
    required_writes = writes.demonstrated(turn)
    expected = [shown for shown in turn.verify.requests if shown not in required_writes and shown.method != "WS"]
    run, main = turn.run, turn.run.page.main
    if expected and turn.activity.has_loaded():
        await turn.until(lambda: main.loaded or main.page.gone, turn.seconds)
    waiting_since = trio.current_time()
    for at, shown in enumerate(expected):
        patience = _OPTIONAL_START_SECONDS if shown.optional else turn.seconds * _START_SHARE_OF_STEP
        if await _await_one(turn, shown, expected[:at].count(shown), waiting_since + patience):
            waiting_since = trio.current_time()
        elif not shown.optional:
            await _miss(turn, shown)
    ours = [exchange for shown in turn.verify.requests for exchange in run.traffic.like(shown, turn.activity.exchanges)]
    if any(exchange.type == "Script" for exchange in ours):
        with contextlib.suppress(DocumentGone):
            await main.call("wait.frame")  # A script runs in a task after the one that ends its request.
    return max((exchange.answered_at or 0 for exchange in ours), default=None)


async def _await_one(turn: Turn, shown: Request, earlier: int, start_by: float) -> bool:
    def seen() -> list[Exchange]:
        return turn.run.traffic.like(shown, turn.activity.exchanges)

    if not await turn.until(lambda: len(seen()) > earlier, start_by - trio.current_time()):
        return earlier > 0
    seconds = turn.seconds if shown.optional else turn.run.options.navigation_timeout
    if await turn.until(lambda: all(exchange.status or exchange.ended for exchange in seen()), seconds):
        await _await_bodies(turn, seen())
    if not shown.optional:
        _check_answer(shown, seen()[-1])
    return True


async def _await_bodies(turn: Turn, exchanges: list[Exchange]) -> None:
    for exchange in exchanges:
        received = -1
        while not exchange.ended and not exchange.is_stream and received != exchange.received:
            received = exchange.received
            is_sized = exchange.type == "Script" or exchange.response_header("content-length")
            await turn.until(lambda: exchange.ended, turn.seconds if is_sized else _BODY_SECONDS)  # noqa: B023


def _check_answer(shown: Request, exchange: Exchange) -> None:
    if shown.status is None or shown.status >= 400 or exchange.error in ("net::ERR_ABORTED", "the page was left"):
        return
    if exchange.status is None or exchange.status >= 400:
        raise Stop(
            f"{exchange.method} {exchange.url} was not answered as demonstrated",
            expected=str(shown.status),
            seen=[str(exchange.status or exchange.error or "no answer")],
            suspect="server",
            advice="Wait, then replay again.",
        )


async def _miss(turn: Turn, shown: Request) -> None:
    """A page may have learnt to do without a read. But if nothing else happened either, the input did nothing."""
    said = f"the demonstrated request, {shown.method} {shown.url}, was never sent"
    has_changed = turn.activity.navigations or turn.activity.opened or turn.result.effect_persisted.holds
    with contextlib.suppress(DocumentGone):
        if not has_changed and await turn.frame.call("wait.changes") == turn.changes_before:
            raise CheckFailed(f"{said}, and the page did not change", advice="If the page was only slow, replay again.")
    turn.run.warn(f"In step {turn.result.number}, {said}.")
