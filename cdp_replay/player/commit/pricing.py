"""Waits for a total that the page is still working out. The figure that stands there meanwhile is not the price.

A spinner or `aria-busy` beside it fails the step if it outlasts the step's time. A request in flight, an endless
animation or words that trail off (`Updating…`) get 60% of that time.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence

import trio

from cdp_replay.page.amounts import AmountLine
from cdp_replay.player.failure import NotReady
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.ready import DOUBT_SHARE_OF_STEP


class PriceWait:
    """Lasts as long as its step, so that patience once spent is not spent again."""

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._patience = context.clock.seconds * DOUBT_SHARE_OF_STEP

    async def until_settled(
        self, lines: Sequence[AmountLine], read: Callable[[], Awaitable[Sequence[AmountLine]]]
    ) -> bool:
        """Says whether it took time. Some pages hint at work for ever, so only a sure sign fails the step."""
        context, began = self._context, trio.current_time()
        has_waited = False
        while sign := self._sign_in(lines):
            waited = trio.current_time() - began
            if sign != "surely" and waited >= self._patience:
                break
            if waited >= context.clock.seconds:
                advice = "Nothing was sent. Wait, then replay again."
                raise NotReady("not_ready", "the page is still working out its total", advice=advice)
            await location.pause(context)
            lines, has_waited = await read(), True
        if has_waited:
            self._patience -= trio.current_time() - began
            if sign == "maybe":
                context.report.warn(f"Step {context.result.number} went on although the page hints that it is busy.")
            context.clock.restart()
        return has_waited

    def _sign_in(self, lines: Sequence[AmountLine]) -> str:
        signs = {line.get("busy") for line in lines}
        is_fetching = any(exchange.type != "Ping" for exchange in self._context.traffic.in_flight())
        return "surely" if "surely" in signs else "maybe" if "maybe" in signs else "request" if is_fetching else ""
