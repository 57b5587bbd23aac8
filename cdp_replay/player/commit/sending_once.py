"""Says which of a step's requests the browser must not send again by itself."""

from __future__ import annotations

from collections.abc import Callable

from cdp_replay.browser.connections import FreshConnections
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.effects.commit import Event, LostTrack
from cdp_replay.effects.write import Write
from cdp_replay.player.commit.get_writes import ASKING_TYPES
from cdp_replay.player.step.context import Found, StepContext


async def prepare(
    connections: FreshConnections, context: StepContext, found: Found | None, tell: Callable[[Event], object]
) -> None:
    """Before the input of a step that may commit. It holds until the step ends."""
    step = context.step
    has_written = False

    def is_write(request: PausedRequest) -> bool:
        nonlocal has_written
        write = Write(request.network_id, request.method, request.url, request.body, request.type)
        if context.traffic.may_write(write) or any(context.scope.fits(shown, write) for shown in context.demonstrated):
            has_written = True
            return True
        # A marked step with no other write stores by a GET.
        may_store = step.is_marked and not (context.demonstrated or has_written)
        return may_store and request.type in ASKING_TYPES

    def doubt(write: Exchange) -> None:
        reason = f"the connection broke under its {write.method}, and the browser may have sent that again"
        context.report.warn(f"Step {context.result.number}: {reason}. Check that the site has not stored it twice.")
        tell(LostTrack(reason))

    await connections.begin(is_write, doubt)
    if step.is_marked or found is None or found.target.role == "button":
        await connections.prepare(context.frame, is_write_certain=step.is_marked)
