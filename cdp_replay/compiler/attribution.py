"""Gives each observation to the gesture that caused it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import define, field

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.calls import can_write

E = TypeVar("E", bound=ev.Event)

CLOSENESS = 4
"""A request follows from an answer if it is this many times nearer to it than to the gesture."""
PROMPT_SECONDS = 0.1
"""A read or a change that comes this soon after a gesture or an answer is taken to follow from it."""
_CLOCK_GRAIN = 0.001
_PASSIVE = (ev.Hovered, ev.ScrolledTo, ev.Insert)
_PASSIVE_SECONDS = 1.5


@define(eq=False)
class Interaction:
    """A gesture, and what it caused."""

    gesture: ev.Gesture
    caused: list[ev.Event] = field(factory=list)
    on_load: set[str] = field(factory=set)
    """The ids of what a newly loaded page did by itself."""
    incidental: set[str] = field(factory=set)
    """The ids of requests that could write by their method, and only read."""
    guarded: set[str] = field(factory=set)
    """The ids of writes that may or may not be part of the task."""
    needs_guarded: bool = False
    """One of those fetches a page, a form or a file, so nothing can follow if it is held."""
    clicks: int = 1
    scroll_in: str = ""
    keeps_caret: bool = False
    opened_by: ev.Clicked | None = None
    """The click into the field that is typed in, where the page answered it."""
    heard: bool = False
    """The field itself listened for the click or the keys."""

    @property
    def end(self) -> float:
        return max(self.gesture.at, self.gesture.until)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.caused if isinstance(event, kind)]

    def own(self, kind: type[E]) -> list[E]:
        return [event for event in self.all(kind) if event.id not in self.on_load]

    @property
    def writes(self) -> list[ev.Sent]:
        """Its own, which a replay requires."""
        aside = self.incidental | self.guarded
        return [sent for sent in self.own(ev.Sent) if is_write(sent) and sent.id not in aside]

    @property
    def reaches_out(self) -> bool:
        """Whether it did anything beyond changing the page."""
        return any(not isinstance(event, ev.Changed | ev.Listed | ev.Appeared) for event in self.caused)

    @property
    def restructures(self) -> bool:
        return any(change.structural for change in self.all(ev.Changed))

    def absorb(self, other: Interaction) -> None:
        self.caused = sorted([*self.caused, *other.caused], key=lambda event: event.at)
        self.on_load |= other.on_load
        self.incidental |= other.incidental
        self.guarded |= other.guarded
        self.needs_guarded |= other.needs_guarded


def is_write(sent: ev.Sent) -> bool:
    return can_write(sent.method, sent.operation)


def follows_closely(sent: ev.Sent, earlier: ev.Sent, since: float) -> bool:
    """Whether `sent` left upon the answer to `earlier`, rather than upon what happened at `since`."""
    if sent.started_by == "listener" or not since < earlier.answered <= sent.at:
        return False
    return (sent.at - earlier.ended) * CLOSENESS < sent.at - since


def latest(events: Iterable[ev.Event]) -> list[ev.Event]:
    """The last word on each event, in the order that they happened."""
    by_id = {event.id: event for event in events}
    standing = [event for event in by_id.values() if not isinstance(event, ev.Void)]
    return sorted(standing, key=lambda event: event.at)


def interactions_of(events: Sequence[ev.Event]) -> list[Interaction]:
    """`events` are in order. What comes before the first gesture belongs to none."""
    attributor = _Attributor()
    for event in events:
        if isinstance(event, ev.Gesture):
            attributor.begin(event)
        elif attributor.interactions and not isinstance(event, ev.Mark | ev.Unwatched | ev.Heard | ev.Start):
            attributor.place(event)
    heard = {event.gesture for event in events if isinstance(event, ev.Heard)}
    for interaction in attributor.interactions:
        interaction.heard = interaction.gesture.id in heard
    return attributor.interactions


class _Attributor:
    def __init__(self) -> None:
        self.interactions: list[Interaction] = []
        self._active: Interaction | None = None
        self._answers: deque[tuple[ev.Sent, Interaction]] = deque(maxlen=30)
        self._navigations: dict[tuple[int, str], Interaction] = {}
        self._loads: dict[tuple[int, str], Interaction] = {}

    def begin(self, gesture: ev.Gesture) -> None:
        interaction = Interaction(gesture)
        if isinstance(gesture, ev.Visit):
            self._navigations[gesture.tab, ""] = interaction
        self.interactions.append(interaction)
        if not isinstance(gesture, _PASSIVE):
            self._active = interaction

    def place(self, event: ev.Event) -> None:
        place = event.tab, event.frame_id
        owner = self._owner(event)
        owner.caused.append(event)
        is_document = isinstance(event, ev.Sent) and event.type == "document"
        loaded = owner in (self._loads.get(place), self._loads.get((event.tab, "")))
        if loaded and isinstance(event, ev.Sent | ev.Changed) and not is_document:
            owner.on_load.add(event.id)
        if isinstance(event, ev.Sent) and not is_document and not loaded:
            self._answers.append((event, owner))
        if is_document:
            self._navigations[place] = owner
        elif isinstance(event, ev.Arrived) and event.new_document and event.url.startswith(("http", "file")):
            self._loads[place] = owner

    def _owner(self, event: ev.Event) -> Interaction:
        last = self.interactions[-1]
        active = self._active or last
        if isinstance(event, ev.Downloaded) or (isinstance(event, ev.Arrived) and event.new_document):
            return self._navigations.pop((event.tab, event.frame_id), active)
        if not isinstance(event, ev.Sent | ev.Changed):
            return active
        if isinstance(event, ev.Sent) and is_write(event) and event.type != "document":
            same_tab = ((sent, owner) for sent, owner in reversed(self._answers) if sent.tab == event.tab)
            return next((owner for sent, owner in same_tab if follows_closely(event, sent, active.end)), active)
        is_late = event.at > last.end + PROMPT_SECONDS and not (isinstance(event, ev.Sent) and event.type == "document")
        if is_late and (earlier := self._answered_just_before(event)):
            return earlier
        acts = isinstance(event, ev.Sent) and event.type == "document"
        is_passive = last is not active and not isinstance(last.gesture, ev.Insert)
        return last if is_passive and not acts and event.at <= last.end + _PASSIVE_SECONDS else active

    def _answered_just_before(self, event: ev.Event) -> Interaction | None:
        """A slow answer goes on causing things for its own gesture, though the person has moved on."""
        for sent, owner in reversed(self._answers):
            if sent.tab == event.tab and sent.answered - _CLOCK_GRAIN <= event.at <= sent.ended + PROMPT_SECONDS:
                return owner
        return None
