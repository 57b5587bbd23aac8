"""Waits for the reads that a step was shown to cause, and for no others."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Sequence

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.calls import is_asset, may_store
from cdp_replay.errors import TargetGone
from cdp_replay.page import wait
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step import guarded_writes, settling
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request

_START_SHARE_OF_STEP = 0.6
_BODY_SECONDS = 1.0
"""A body that the page never reads does not finish, so after its last bytes it is given only this long."""


async def await_demonstrated(context: StepContext) -> float | None:
    """Returns when the last of the step's answers came, by the browser's clock."""
    requests, writes, main = context.verify.requests, context.demonstrated, context.tab.main
    expected = [shown for shown in requests if shown not in writes and shown.method != "WS"]
    expected = [shown for shown in expected if context.step.is_marked or may_store(shown) or not is_asset(shown.url)]
    if expected and context.activity.has_loaded():
        await _await_load(context, expected)
    waiting_since, has_settled = trio.current_time(), False
    for at, shown in enumerate(expected):
        has_started = functools.partial(_has_started, context, shown, expected[:at].count(shown))
        if not has_started() and not has_settled and await _may_yet_come(context, shown, expected[at + 1 :]):
            seconds = settling.LULL_SECONDS if shown.optional else context.clock.seconds * _START_SHARE_OF_STEP
            left = waiting_since + seconds - trio.current_time()
            if shown.optional or not await _has_changed(context):
                await context.until(has_started, left)
            else:
                has_settled = not await settling.until(context, has_started, left)
        if context.like(shown):
            await _await_answers(context, shown)
            waiting_since = trio.current_time() if has_started() else waiting_since
        elif not shown.optional:
            await _miss(context, shown)
    ours = [exchange for shown in requests for exchange in context.like(shown)]
    if any(exchange.type == "Script" for exchange in ours):
        with contextlib.suppress(DocumentGone):
            await wait.next_frame(main)  # A script runs in a task after the one that ends its request.
    return max((exchange.answered_at or 0 for exchange in ours), default=None)


def _has_started(context: StepContext, shown: Request, earlier: int) -> bool:
    return len(context.like(shown)) > earlier


async def _await_load(context: StepContext, expected: Sequence[Request]) -> None:
    """A page reads as it loads. One whose last picture never comes has done so all the same."""
    main, seconds = context.tab.main, context.clock.seconds
    ends = trio.current_time() + seconds

    def is_loaded() -> bool:
        return bool(main.loaded or main.page.gone)

    await context.until(lambda: is_loaded() or all(map(context.like, expected)), seconds)
    await settling.until(context, is_loaded, ends - trio.current_time())


async def _may_yet_come(context: StepContext, shown: Request, later: Sequence[Request]) -> bool:
    """A read that need not come is not waited for when nothing follows, or when the page has gone on without it."""
    if not shown.optional or may_store(shown):
        return True
    if context.is_last and context.scope.caller is None and not context.step.is_marked:
        return False
    if not (later and context.like(later[-1])) or context.traffic.in_flight():
        return True
    with contextlib.suppress(DocumentGone, TargetGone):
        await wait.next_frame(context.tab.main)  # The last answer may yet set it off.
    return bool(context.traffic.in_flight())


async def _await_answers(context: StepContext, shown: Request) -> None:
    def awaited() -> list[Exchange]:
        alike = [each for each in context.like(shown) if not each.starts_worker]
        return alike if may_store(shown) else _without_polls(alike)

    seconds = context.clock.seconds if shown.optional else context.options.navigation_timeout
    if await context.until(lambda: all(each.status or each.ended for each in awaited()), seconds):
        await _await_bodies(context, awaited())
    if not shown.optional and awaited():
        _check_answer(shown, awaited()[-1])
    elif may_store(shown) and (last := awaited()[-1:]) and (last[0].status or last[0].ended):
        await guarded_writes.judge(context, shown, last[0])


def _without_polls(exchanges: list[Exchange]) -> list[Exchange]:
    """To ask for the very same again, once it has been answered, is to poll, and that answer may be long in coming."""
    answered: dict[tuple[str, str | None], float] = {}
    kept = []
    for each in exchanges:
        if each.status or each.started < answered.get((each.url, each.body), float("inf")):
            kept.append(each)
        if each.answered_at and (each.status or 0) < 400:
            answered.setdefault((each.url, each.body), each.answered_at)
    return kept


async def _await_bodies(context: StepContext, exchanges: list[Exchange]) -> None:
    for exchange in exchanges:
        received = -1
        while not exchange.ended and not exchange.is_stream and received != exchange.received:
            received = exchange.received
            # The length of a packed body says nothing of how much is to come.
            is_plain = exchange.type != "Fetch" or not exchange.response_header("content-encoding")
            is_sized = exchange.type == "Script" or (is_plain and exchange.response_header("content-length"))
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


async def _has_changed(context: StepContext) -> bool:
    if context.activity.navigations or context.activity.opened or context.result.effect_persisted.holds:
        return True
    with contextlib.suppress(DocumentGone):
        return await wait.changes(context.frame) != context.input_mark["changes"]
    return True


async def _miss(context: StepContext, shown: Request) -> None:
    """A page may have learnt to do without a read. But if nothing else happened either, the input did nothing."""
    said = f"the demonstrated request, {shown.method} {shown.url}, was never sent"
    if not await _has_changed(context):
        advice = "If the page was only slow, replay again."
        raise CheckFailed("check_failed", f"{said}, and the page did not change", advice=advice)
    context.report.warn(f"In step {context.result.number}, {said}.")
