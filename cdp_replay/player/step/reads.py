"""Waits for the reads that a step was shown to cause, and for no others."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.calls import may_store
from cdp_replay.page import wait
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step import guarded_writes
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request

_OPTIONAL_START_SECONDS = 1.5
_START_SHARE_OF_STEP = 0.6
_BODY_SECONDS = 1.0
"""A body that the page never reads does not finish, so after its last bytes it is given only this long."""


async def await_demonstrated(context: StepContext) -> float | None:
    """Returns when the last of the step's answers came, by the browser's clock."""
    requests, writes, main = context.verify.requests, context.demonstrated, context.tab.main
    expected = [shown for shown in requests if shown not in writes and shown.method != "WS"]
    if expected and context.activity.has_loaded():
        await context.until(lambda: main.loaded or main.page.gone, context.clock.seconds)
    waiting_since = trio.current_time()
    for at, shown in enumerate(expected):
        patience = _OPTIONAL_START_SECONDS if shown.optional else context.clock.seconds * _START_SHARE_OF_STEP
        if await _await_one(context, shown, expected[:at].count(shown), waiting_since + patience):
            waiting_since = trio.current_time()
        elif not shown.optional:
            await _miss(context, shown)
    ours = [exchange for shown in requests for exchange in context.like(shown)]
    if any(exchange.type == "Script" for exchange in ours):
        with contextlib.suppress(DocumentGone):
            await wait.next_frame(main)  # A script runs in a task after the one that ends its request.
    return max((exchange.answered_at or 0 for exchange in ours), default=None)


async def _await_one(context: StepContext, shown: Request, earlier: int, start_by: float) -> bool:
    if not await context.until(lambda: len(context.like(shown)) > earlier, start_by - trio.current_time()):
        return earlier > 0
    seconds = context.clock.seconds if shown.optional else context.options.navigation_timeout
    if await context.until(lambda: all(each.status or each.ended for each in context.like(shown)), seconds):
        await _await_bodies(context, context.like(shown))
    if not shown.optional:
        _check_answer(shown, context.like(shown)[-1])
    elif may_store(shown) and (last := context.like(shown)[-1:]) and (last[0].status or last[0].ended):
        await guarded_writes.judge(context, shown, last[0])
    return True


async def _await_bodies(context: StepContext, exchanges: list[Exchange]) -> None:
    for exchange in exchanges:
        received = -1
        while not exchange.ended and not exchange.is_stream and received != exchange.received:
            received = exchange.received
            is_sized = exchange.type == "Script" or exchange.response_header("content-length")
            seconds = context.clock.seconds if is_sized else _BODY_SECONDS
            await context.until(lambda: exchange.ended, seconds)  # noqa: B023


def _check_answer(shown: Request, exchange: Exchange) -> None:
    if shown.status is None or shown.status >= 400 or exchange.was_given_up:
        return
    if exchange.status is None or exchange.status >= 400:
        raise StepFailure(
            "server_error",
            f"{exchange.method} {exchange.url} was not answered as demonstrated",
            expected=str(shown.status),
            seen=[str(exchange.status or exchange.error or "no answer")],
            advice="Wait, then replay again.",
        )


async def _miss(context: StepContext, shown: Request) -> None:
    """A page may have learnt to do without a read. But if nothing else happened either, the input did nothing."""
    said = f"the demonstrated request, {shown.method} {shown.url}, was never sent"
    has_changed = context.activity.navigations or context.activity.opened or context.result.effect_persisted.holds
    with contextlib.suppress(DocumentGone):
        if not has_changed and await wait.changes(context.frame) == context.input_mark["changes"]:
            advice = "If the page was only slow, replay again."
            raise CheckFailed("check_failed", f"{said}, and the page did not change", advice=advice)
    context.report.warn(f"In step {context.result.number}, {said}.")
