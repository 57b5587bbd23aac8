"""Drops the clicks that a person added while waiting for a slow write."""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.compiler import events as ev
from cdp_replay.compiler.moments import Moment


def without_impatient_clicks(moments: Sequence[Moment]) -> list[Moment]:
    """The page ignored them because it was busy. A replay waits for the answer, so there they would write again."""
    kept: list[Moment] = []
    for moment in moments:
        if kept and _was_ignored(moment, kept[-1]):
            kept[-1].absorb(moment)
        else:
            kept.append(moment)
    return kept


def _was_ignored(later: Moment, earlier: Moment) -> bool:
    first, again = earlier.gesture, later.gesture
    if not isinstance(again, ev.Click | ev.Key) or later.writes or not first.element:
        return False
    if (type(first), first.tab, first.frame_id, first.element) != (
        type(again),
        again.tab,
        again.frame_id,
        again.element,
    ):
        return False
    if isinstance(first, ev.Key) and isinstance(again, ev.Key) and first.key != again.key:
        return False
    # A double click can be meant: its first press may only report the selection that its second opens.
    is_double = (
        isinstance(again, ev.Click) and again.count > 1 and (again.target is None or again.target.role != "button")
    )
    return not is_double and any(sent.at <= again.at < sent.ended for sent in earlier.writes)
