"""A person's word that a gesture stores outranks our guess that what it sent was background, a read or a draft."""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, interactions_of, is_write
from cdp_replay.compiler.demonstrated_call import DemonstratedCall
from cdp_replay.effects.calls import is_analytics


def overlooked_writes(events: Sequence[ev.Event], classed: Sequence[Interaction]) -> frozenset[str]:
    """For each gesture that is marked as a commit and was left with no write, the id of the one that it must be."""
    marks = [e for e in events if isinstance(e, ev.Mark) and e.meaning in ("commit", "destructive", "not_commit")]
    empty = {each.gesture.id for each in classed if not each.writes and _is_marked(each.gesture, marks)}
    if not empty:
        return frozenset()
    return frozenset(filter(None, (_likeliest(each) for each in interactions_of(events) if each.gesture.id in empty)))


def _is_marked(gesture: ev.Gesture, marks: Sequence[ev.Mark]) -> bool:
    own = [mark for mark in marks if mark.gesture == gesture.id or (mark.element and mark.element == gesture.element)]
    return bool(own) and own[-1].meaning != "not_commit"


def _likeliest(interaction: Interaction) -> str:
    """A beat that merely fell into its time is not its write, and a link stores by the page that it opens."""
    sent = interaction.own(ev.Sent)
    calls = [DemonstratedCall(each, interaction) for each in sent if is_write(each) and not is_analytics(each.url)]
    with_values = [call for call in calls if call.values]
    opens_a_page = any(each.type == "document" for each in sent)
    asked_for = [call for call in calls if call.is_by_gesture and not opens_a_page]
    return next((call.sent.id for call in [*with_values[-1:], *asked_for]), "")
