"""One request of a demonstration with its gesture, and what can be said of it.

Every answer here comes from what it carried, how it was started, or the order and proportions of events. None comes
from a length of time, so a slower machine gives the same answers.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, follows_closely
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon, wording

_BROWSES = lexicon.Phrases("control.browses")
_STORES = lexicon.Phrases("control.stores")
_READING_WORDS = frozenset(lexicon.words("request.reads"))
_ONLY_READING_WORDS = frozenset(lexicon.words("request.only_reads"))
_WRITING_WORDS = frozenset(lexicon.words("request.writes"))


class DemonstratedCall(NamedTuple):
    sent: ev.Sent
    interaction: Interaction

    @property
    def gesture(self) -> ev.Gesture:
        return self.interaction.gesture

    @property
    def on_load(self) -> bool:
        return self.sent.id in self.interaction.on_load

    @property
    def delay(self) -> float:
        return self.sent.at - self.interaction.end

    @property
    def has_no_gesture(self) -> bool:
        return self.on_load or self.sent.started_by == "interval" or isinstance(self.gesture, ev.Visit)

    @property
    def is_by_timer(self) -> bool:
        return self.sent.started_by in ("timeout", "interval")

    @property
    def is_by_gesture(self) -> bool:
        """Its stack says so. A stack can be missing, so the opposite proves nothing."""
        return self.sent.started_by in ("listener", "promise") and not self.has_no_gesture

    @property
    def values(self) -> frozenset[int]:
        """The typed values that it holds. A recording that did not tell them apart has one for all."""
        return frozenset(self.sent.typed or [0] * self.sent.carries_input)

    @property
    def names_its_record(self) -> bool:
        return self.sent.has_id and bool(self.gesture.target and self.gesture.target.record)

    @property
    def has_created(self) -> bool:
        return self.sent.status == 201 or bool(self.sent.ids.keys() - ({"id"} if self.sent.is_remote_call else set()))

    @property
    def sequels(self) -> list[ev.Event]:
        """What came after its answer, and after no other write's."""
        sent, caused = self.sent, self.interaction.caused
        answered = sent.answered or sent.at
        others = (other.answered for other in self.interaction.writes if other.answered > answered)
        until = min(others, default=float("inf"))
        return [event for event in caused if event is not sent and answered <= event.at < until]

    @property
    def has_a_sequel(self) -> bool:
        """A page is read some time after it changes, so the time of a reading says nothing of the cause."""
        return any(not isinstance(event, ev.Listed | ev.Appeared) for event in self.sequels)

    @property
    def is_told_of(self) -> bool:
        """The page went on to say how it went."""
        # One burst of changes can begin with the gesture and end with the message.
        is_alone = all(sent is self.sent for sent in self.interaction.all(ev.Sent))
        after = self.interaction.caused if is_alone else self.sequels
        return any(isinstance(event, ev.Changed) and event.place == "status" for event in after)

    @property
    def follows_an_answer(self) -> bool:
        others = (other for other in self.interaction.all(ev.Sent) if other is not self.sent)
        return any(follows_closely(self.sent, other, self.gesture.at) for other in others)

    @property
    def words(self) -> list[str]:
        """Of the name that it gives its operation, or else of the end of its path."""
        named = re.split(r"[ =]", self.sent.operation)[-1] or "".join(addresses.segments_of(self.sent.url)[-1:])
        verb = re.split(r"[./:]", re.sub(r"\.(php|json|aspx?|do)$", "", named))[-1]
        return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", verb)]

    @property
    def is_named_as_a_read(self) -> bool:
        """A name only permits, and many are nouns too: a button can post to `/suggestions`, or `list` an item."""
        words = self.words
        if self.is_named_as_a_write:
            return False
        if not self.sent.operation and acts(self.gesture):
            return words == ["search"] and (self._follows_a_write or not _STORES.found_in(name_of(self.gesture)))
        is_bare = not (self.values or self.names_its_record or self.is_told_of)
        leads = bool(self.sent.operation) and is_bare and not _READING_WORDS.isdisjoint(words[:1])
        return leads or not _ONLY_READING_WORDS.isdisjoint(words)

    @property
    def _follows_a_write(self) -> bool:
        """What its control says that it stores has been sent, and answered, under another name."""
        earlier = (other for other in self.interaction.writes if 0 < other.answered <= self.sent.at)
        return any(DemonstratedCall(other, self.interaction).words != self.words for other in earlier)

    @property
    def is_named_as_a_write(self) -> bool:
        return not _WRITING_WORDS.isdisjoint(self.words) or wording.is_destructive(" ".join(self.words))

    def is_at(self, home: str) -> bool:
        return addresses.origin_of(self.sent.url) == addresses.origin_of(home)


def name_of(gesture: ev.Gesture) -> str:
    """What a gesture says that it does. A field's label says nothing of that."""
    target = gesture.target
    if isinstance(gesture, ev.Text):
        return ""
    if isinstance(gesture, ev.Choose):
        return " ".join(gesture.options)
    if isinstance(gesture, ev.KeyPressed) and (gesture.submits or gesture.control or gesture.key == "Delete"):
        return gesture.submits or ("Delete" if gesture.key == "Delete" else "")
    return (target.name or target.text or target.hint) if target else ""


def acts(gesture: ev.Gesture) -> bool:
    """Whether it asks for something to be done. Typing, and entering or leaving a field, only edit."""
    if isinstance(gesture, ev.Clicked):
        return gesture.control not in ("field", "editor")
    if isinstance(gesture, ev.KeyPressed):
        return not (gesture.key == "Tab" and gesture.control)
    return isinstance(gesture, ev.Dragged | ev.Toggle | ev.Choose | ev.Files | ev.Unrecorded)


def only_moves_about(gesture: ev.Gesture) -> bool:
    if not isinstance(gesture, ev.Clicked) or gesture.target is None:
        return isinstance(gesture, ev.Visit)
    return gesture.control == "field" or gesture.target.role == "tab" or _BROWSES.found_in(name_of(gesture))


def searches(gesture: ev.Gesture) -> bool:
    """Whether it is made in a search field, or on a button that says no more than "Search"."""
    target = gesture.target
    if target is None:
        return False
    names = (target.name or target.text or target.hint, gesture.submits)
    is_named_so = any(re.match(r"\s*(?:search|find)(?:\s|$)(?!.*(?:\band\b|[&+]))", name, re.I) for name in names)
    return target.role == "searchbox" or target.type == "search" or is_named_so
