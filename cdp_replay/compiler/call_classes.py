"""Tells a gesture's own writes from the rest: the site's background, the incidental, and what can only be guarded.

A write is its gesture's own unless something shows otherwise. It is called incidental, and so let out of a dry run,
only on evidence that it stores nothing of the task. In doubt it is guarded: held in a dry run, and never required.

A call is known by its method, its path and its operation, so one address can carry both housekeeping and the task's
write. It is classed by the typed values and the record that it carries, by whether a listener or a timer started it,
and by whether it also comes with no gesture. Beats, tracking and calls at page load are background. Reads and
suggestions by POST are incidental. Drafts and preferences on the way are guarded, and become optional requests. Where
the task cannot go on without a guarded call, its step is `guarded` and a dry run stops before it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import evolve, frozen

from cdp_replay.compiler import background, fetching
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import CLOSENESS, Interaction, interactions_of, is_write
from cdp_replay.compiler.background import endpoint_of
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, acts, name_of, only_moves_about, searches
from cdp_replay.compiler.marked_writes import overlooked_writes
from cdp_replay.compiler.secrecy import secrecy_of
from cdp_replay.effects.calls import is_analytics
from cdp_replay.effects.request_signs import is_route
from cdp_replay.text import wording

_Class = Literal["own", "incidental", "guarded", "fetching", "stray"]
"""The last two are guarded too. The task cannot go on without what one fetches, and a timer sent a stray."""
_ROW_ROLES = ("row", "cell", "gridcell")


@frozen
class ClassedCalls:
    interactions: list[Interaction]
    """Without the background and the strays."""
    background: list[str]


def class_calls(events: Sequence[ev.Event], home: str) -> ClassedCalls:
    """`events` are in order."""
    classed = _class_calls(events, home, frozenset())
    overlooked = overlooked_writes(events, classed.interactions)
    return _class_calls(events, home, overlooked) if overlooked else classed


def _class_calls(events: Sequence[ev.Event], home: str, known_own: frozenset[str]) -> ClassedCalls:
    calls = background.calls_in(interactions_of(events), home)
    unprompted = {name: background.unprompted(name, made, home, events) for name, made in calls.items()}
    unprompted = {name: [call for call in own if call.sent.id not in known_own] for name, own in unprompted.items()}
    listed = [name for name, made in calls.items() if len(unprompted[name]) == len(made)]
    left_out = {call.sent.id for name in listed for call in calls[name]}
    left_out |= {call.sent.id for made in calls.values() for call in made if is_analytics(call.sent.url)}
    interactions = interactions_of([event for event in events if event.id not in left_out])
    classifier = _Classifier(interactions, {name: own for name, own in unprompted.items() if own}, home)
    for call, found in [(call, classifier.class_of(call)) for call in classifier.writes]:
        _apply(call, "own" if call.sent.id in known_own else found)
    _open_routes(interactions, home, calls.keys() - set(listed), listed)
    return ClassedCalls(interactions, listed)


def _apply(call: DemonstratedCall, found: _Class) -> None:
    interaction = call.interaction
    if found == "stray":
        # Its "Draft saved" is no more the gesture's doing than it is.
        told = [event for event in call.sequels if isinstance(event, ev.Changed)] if call.values else []
        is_alone = all(sent is call.sent for sent in interaction.writes)
        gone = {call.sent.id, *(event.id for event in told if is_alone)}
        interaction.caused = [event for event in interaction.caused if event.id not in gone]
    elif found != "own":
        (interaction.incidental if found == "incidental" else interaction.guarded).add(call.sent.id)
        interaction.needs_guarded |= found == "fetching"


def _open_routes(interactions: Sequence[Interaction], home: str, kept: set[str], listed: list[str]) -> None:
    """A list can be called `action` too, and another run can choose otherwise in it.

    So after a choice a route is kept only where it tells two calls apart. A page's own address never needs one.
    """
    has_chosen = False
    for interaction in interactions:
        has_chosen |= isinstance(interaction.gesture, ev.Choose | ev.Toggle)
        for index, sent in enumerate(interaction.caused):
            if isinstance(sent, ev.Sent) and is_route(sent.operation) and (has_chosen or sent.type == "document"):
                plain = evolve(sent, operation="")
                sharing = sum(f"{name} ".startswith(f"{endpoint_of(plain, home)} ") for name in (*kept, *listed))
                if is_write(sent) and (sent.type == "document" or sharing == 1):
                    interaction.caused[index] = plain


class _Classifier:
    def __init__(
        self, interactions: list[Interaction], unprompted: dict[str, list[DemonstratedCall]], home: str
    ) -> None:
        self._home, self._unprompted, self._interactions = home, unprompted, interactions
        self._unprompted_ids = {call.sent.id for own in unprompted.values() for call in own}
        self._next = dict(zip(interactions, (each.gesture for each in interactions[1:]), strict=False))
        self.writes = [
            DemonstratedCall(sent, each) for each in interactions for sent in each.all(ev.Sent) if is_write(sent)
        ]
        prompted = [call for call in self.writes if not call.on_load and call.sent.id not in self._unprompted_ids]
        # Only the last of each matters, which keeps a long recording from costing its square.
        self._last_deed = max((call.gesture.at for call in prompted if self._is_a_deed(call)), default=0.0)
        self._last_input = max((call.sent.at for call in prompted if call.values), default=0.0)
        self._last_sent = {value: call for call in prompted if self._is_a_deed(call) for value in call.values}
        self._first_typed: dict[str, float] = {}
        for call in prompted:
            if isinstance(call.gesture, ev.Text):
                self._first_typed.setdefault(endpoint_of(call.sent, home), call.sent.at)

    def class_of(self, call: DemonstratedCall) -> _Class:
        sent = call.sent
        if sent.id in self._unprompted_ids:
            return "stray" if sent.method == "WS" or not call.on_load else "incidental"
        if call.on_load or sent.method == "DELETE":
            return "own"
        if self._only_reads(call):
            return "incidental"
        if fetching.fetches_a_result(call):
            return "fetching"
        if sent.type == "document":
            return "own"
        if call.gesture.at < self._last_deed and fetching.fetches_a_form(call, self._interactions):
            return "incidental" if fetching.says_it_opens(call) else "fetching"
        if call.values:
            return self._class_with_values(call)
        if call.has_created and not self._is_answered_as_on_load(call):
            return "own"
        if self._is_stray(call):
            return "stray"
        return "guarded" if self._is_doubtful(call) else "own"

    def _is_answered_as_on_load(self, call: DemonstratedCall) -> bool:
        """Ids that the page had been given before any gesture, as the user's own is, are of nothing new."""
        own = self._unprompted.get(endpoint_of(call.sent, self._home), ())
        is_known = any(other.sent.ids == call.sent.ids and other.sent.at < call.sent.at for other in own)
        return is_known and call.sent.status != 201 and not fetching.says_it_stores(call)

    def _is_a_deed(self, call: DemonstratedCall) -> bool:
        return acts(call.gesture) and not self._only_reads(call)

    def _only_reads(self, call: DemonstratedCall) -> bool:
        sent, gesture = call.sent, call.gesture
        if sent.method not in ("POST", "WS") or sent.type == "document" or sent.status == 201:
            return False
        if call.is_named_as_a_write or wording.is_destructive(name_of(gesture)):
            return False
        if call.is_named_as_a_read or searches(gesture):
            return not call.has_created or (call.is_named_as_a_read and not call.is_told_of)
        following = self._next.get(call.interaction)
        is_picked_from = bool(following and following.target and following.target.role == "option")
        is_offered = sent.shape == ("[]",) and gesture.target is not None and gesture.target.role == "combobox"
        return isinstance(gesture, ev.Text) and not secrecy_of(gesture) and (is_picked_from or is_offered)

    def _class_with_values(self, call: DemonstratedCall) -> _Class:
        """It is a draft if a later gesture sends all that it holds again, and its own gesture did not ask for it."""
        sent, gesture = call.sent, call.gesture
        finals = [self._last_sent.get(value) for value in call.values]
        if not all(final and final.gesture.at > gesture.at for final in finals):
            return "own"
        if not acts(gesture):
            # Later steps may need the id that the first save gave the draft.
            return "own" if call.has_created or sent.method == "WS" else "guarded"
        if sent.method == "WS" and endpoint_of(sent, self._home) in self._unprompted:
            return "own" if _is_a_button(gesture) else "guarded"  # Such a socket sends every field each time.
        if call.is_by_gesture or call.has_created:
            return "own"
        was_typings = self._first_typed.get(endpoint_of(sent, self._home), sent.at) < sent.at
        is_aside = self._has_other_work(call) or self._has_led_on(call) or only_moves_about(gesture)
        return "stray" if is_aside or (was_typings and call.is_by_timer) or sent.started_by == "interval" else "own"

    def _is_stray(self, call: DemonstratedCall) -> bool:
        """It holds nothing that was typed, nothing set it off, and nothing came of it."""
        sent, gesture = call.sent, call.gesture
        if sent.method not in ("POST", "WS") or call.is_by_gesture:
            return False
        if isinstance(gesture, ev.Text):
            # An autosave can hold the text in a form that we do not recognise. Then no later request holds it plainly.
            is_hidden = self._last_input <= sent.at or gesture.control != "field" or secrecy_of(gesture)
            return not (is_hidden or call.has_a_sequel or call.is_named_as_a_write)
        if self._first_typed.get(endpoint_of(sent, self._home), sent.at) < sent.at and self._is_late(call):
            return True
        if self._has_other_work(call):
            # A timer's write that did not wait for the real one's answer is not the next part of it.
            overtakes = call.is_by_timer and any(other.answered > sent.at for other in call.interaction.writes[:1])
            return overtakes or not (call.has_a_sequel or call.follows_an_answer)
        # A click's only write can come late and unseen, as it does behind an offer to undo.
        return only_moves_about(gesture) and not (call.has_a_sequel or call.follows_an_answer)

    def _is_doubtful(self, call: DemonstratedCall) -> bool:
        """Nothing ties it to the task: no typed value, no record, no grave word, and the page does not tell of it."""
        gesture = call.gesture
        if call.is_told_of or wording.is_destructive(name_of(gesture)):
            return False
        is_on_the_way = gesture.at < self._last_deed
        own = self._unprompted.get(endpoint_of(call.sent, self._home))
        if own and call.sent.operation and is_on_the_way and not (call.is_named_as_a_write or _is_a_button(gesture)):
            return True
        # Selecting a row fetches its details, which name the record and change the page.
        if is_on_the_way and _selects_a_row(gesture) and call.sent.method == "POST" and not call.is_named_as_a_write:
            return True
        if call.names_its_record:
            return False
        if own:
            if call.sent.method == "WS":
                return is_on_the_way and not _is_a_button(gesture)
            is_answered_alike = any(other.sent.shape == call.sent.shape for other in own)
            return is_answered_alike and (is_on_the_way or not _is_a_button(gesture))
        # A saved preference: the page did not wait for it, and the person went on to the task.
        is_passed_by = only_moves_about(gesture) or self._has_led_on(call)
        return is_on_the_way and is_passed_by and not call.has_a_sequel

    def _has_other_work(self, call: DemonstratedCall) -> bool:
        """Its gesture had sent a write of its own before."""
        first = call.interaction.writes[0]
        if first is call.sent or first.started_by in ("timeout", "interval"):
            return False
        return call.is_by_timer or (call.sent.at - first.at) > CLOSENESS * (first.at - call.gesture.at)

    def _has_led_on(self, call: DemonstratedCall) -> bool:
        """Before it left, its gesture had brought up the menu that the person used next."""
        following = self._next.get(call.interaction)
        role = following.target.role if following and following.target else ""
        has_changed = any(change.at <= call.sent.at for change in call.interaction.all(ev.Changed))
        return has_changed and role.startswith("menuitem")

    def _is_late(self, call: DemonstratedCall) -> bool:
        return call.is_by_timer or (not call.sent.started_by and not call.has_a_sequel)


def _is_a_button(gesture: ev.Gesture) -> bool:
    if isinstance(gesture, ev.KeyPressed):
        return bool(gesture.submits) or not gesture.control
    return isinstance(gesture, ev.Clicked) and gesture.target is not None and gesture.target.role == "button"


def _selects_a_row(gesture: ev.Gesture) -> bool:
    return isinstance(gesture, ev.Clicked) and gesture.target is not None and gesture.target.role in _ROW_ROLES
