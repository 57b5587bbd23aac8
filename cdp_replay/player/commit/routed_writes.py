"""A commit's write that something beside the gate kept from the site: a program's route, or an earlier run's hold."""

from __future__ import annotations

from cdp_replay.browser import events
from cdp_replay.effects.write import Write
from cdp_replay.player.commit import get_writes
from cdp_replay.player.failure import CheckFailed
from cdp_replay.player.step.context import StepContext

_ROUTED = "Nothing was stored. Let the route pass this request on, or give the step `commit: false` if it only reads."
_HELD = "Nothing was stored. Load the page anew, and replay again."


def note(context: StepContext, kept: events.RequestKept) -> None:
    """It counts as never sent, whatever answer the page was given."""
    write, step = Write(kept.id, kept.method, kept.url, kept.body, kept.type), context.step
    is_shown = any(context.scope.fits(shown, write) for shown in context.demonstrated)
    is_write = is_shown or context.traffic.may_write(write)
    may_be_its_get = get_writes.may_have(context) and write.resource_type in get_writes.ASKING_TYPES
    if not (kept.by == "hold" or (step.may_commit and (is_write or may_be_its_get))):
        return
    context.traffic.note_blocked(write.id)
    if step.may_commit and is_write and (is_shown or not context.demonstrated) and context.result.status == "running":
        who, advice = ("a route", _ROUTED) if kept.by == "route" else ("an earlier run's hold on the page", _HELD)
        reason = f"{who} kept its {write.method} {write.url} from the site"
        context.tab.interrupt(CheckFailed("write_unsent", reason, advice=advice))
