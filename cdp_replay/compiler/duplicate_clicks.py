"""Drops the clicks that a person added while waiting for a slow write."""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction

_AT_ONCE_SECONDS = 0.15


def without_duplicate_clicks(interactions: Sequence[Interaction]) -> list[Interaction]:
    """The page ignored them because it was busy. A replay waits for the answer, so there they would write again."""
    kept: list[Interaction] = []
    for interaction in interactions:
        if kept and _was_ignored(interaction, kept[-1]):
            kept[-1].absorb(interaction)
        else:
            kept.append(interaction)
    return kept


def _was_ignored(later: Interaction, earlier: Interaction) -> bool:
    first, again = earlier.gesture, later.gesture
    if not isinstance(again, ev.Clicked | ev.KeyPressed) or later.writes or not first.element:
        return False
    if (type(first), first.tab, first.frame_id, first.element) != (
        type(again),
        again.tab,
        again.frame_id,
        again.element,
    ):
        return False
    if isinstance(first, ev.KeyPressed) and isinstance(again, ev.KeyPressed) and first.key != again.key:
        return False
    # A double click can be meant: its first press may only report the selection that its second opens.
    is_double = (
        isinstance(again, ev.Clicked) and again.count > 1 and (again.target is None or again.target.role != "button")
    )
    pending = [sent.ended for sent in earlier.writes if sent.at <= again.at < sent.ended]
    return bool(pending) and not is_double and not _did_something(later, before=max(pending))


def _did_something(interaction: Interaction, before: float) -> bool:
    """Whether the page responded to the gesture at once, while the earlier write was still unanswered."""
    signs = [*interaction.all(ev.Sent), *(change for change in interaction.all(ev.Changed) if change.structural)]
    return any(sign.at < min(before, interaction.end + _AT_ONCE_SECONDS) for sign in signs)
