"""The counts on a page that asks to confirm. A yes to "Delete 3 drafts?" is none to "Delete 4812 drafts?".

Those in the question always count. Those beside it count for a step that deletes or cancels, unless a parameter names
the record. `none` stands for a question about one thing, and stops a run that is asked about several.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive.shown import secrets_in_text
from cdp_replay.text import lexicon, wording
from cdp_replay.text.counts import Count, counts_in

CountPlace = Literal["question", "beside"]
"""In a sentence that asks or warns, or in other text beside one."""
Prose = Sequence[Mapping[str, Any]]
"""What `page.amounts.prose_near` returns."""

NO_COUNT = "none"
"""Agreed to where the question was about one thing, as "Delete this draft?" is."""

_QUOTED = lazy_regex(r"""[“„«「"][^“”„«»「」"]*[”“»」"]""")
_WARNS = lexicon.Phrases("message.irreversible")
_DONE = lexicon.Phrases("message.done")
_LARGEST_KEPT = 99_999
"""A longer number may be a code, which no file is to hold."""
_MOST_KEPT = 6
_STEM = 4


def asked_counts(prose: Prose, control: str) -> dict[str, CountPlace]:
    """What a recording keeps of the text around a control of this name."""
    found: dict[str, CountPlace] = {}
    for sentence, place in _sentences(prose, control):
        counts = [] if secrets_in_text(sentence) else counts_in(sentence)
        for count in (each for each in counts if each.number <= _LARGEST_KEPT and len(found) < _MOST_KEPT):
            found[str(count)] = "question" if found.get(str(count)) == "question" else place
    asked = [sentence for sentence, place in _sentences(prose, control) if place == "question"]
    if any(map(_asks_for_a_yes, asked)) and not any(map(counts_in, asked)):
        found[NO_COUNT] = "question"
    return found


def changed_counts(
    agreed: Sequence[tuple[str, bool]], prose: Prose, control: str, values: Collection[str] = ()
) -> list[str]:
    """One line for each agreed count that the page does not show. Each comes with whether the run entered it."""
    said = [sentence for sentence, _ in _sentences(prose, control)] or [line["text"] for line in prose]
    shown = [count for sentence in said for count in counts_in(sentence)]
    changes = []
    if (NO_COUNT, False) in agreed:
        asked = (count for sentence in said if _asks_for_a_yes(sentence) for count in counts_in(sentence))
        new = (each for each in asked if each.number > 1 and not is_part_of(each, values))
        changes += [f"agreed no count, asked {count}" for count in new if str(count.number) not in values]
    for text, is_entered in agreed:
        for count in counts_in(text):
            rivals = [each for each in shown if _stem(each) == _stem(count)] or shown
            # One seat may be "this seat".
            if not any(each.number == count.number for each in rivals) and (
                rivals or not is_entered or count.number > 1
            ):
                changes.append(
                    f"agreed {count}, " + (f"asked {rivals[0]}" if rivals else "but the page shows no count")
                )
    return changes


def is_part_of(count: Count, names: Collection[str]) -> bool:
    """As the 12 of "12 Elm Street" is."""
    return any(str(count).casefold() in name.casefold() for name in names)


def _sentences(prose: Prose, control: str) -> Iterator[tuple[str, CountPlace]]:
    """Those of the smallest part of the page that holds both the control and a question."""
    parts = [
        (each, line["distance"])
        for line in prose
        for each in re.split(r"(?<=[.!?؟]) (?!\d+\W)|(?<=[。？])", _QUOTED.sub("…", line["text"]))
    ]
    grave = [distance for sentence, distance in parts if _asks_for_a_yes(sentence)]
    asking = [distance for sentence, distance in parts if _asks(sentence) and counts_in(sentence)]
    confirms = bool(grave) or wording.asks_to_confirm(control)
    reach = max(min(grave, default=0), min(asking, default=0)) or max((distance for _, distance in parts), default=0)
    for sentence, distance in parts:
        if distance <= reach and (confirms or _asks(sentence)):
            yield sentence, "question" if _asks(sentence) else "beside"


def _asks(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？", "؟")) or _asks_for_a_yes(sentence)


def _asks_for_a_yes(sentence: str) -> bool:
    if sentence.rstrip().endswith(("?", "？", "؟")) and wording.is_destructive(sentence):
        return True
    return (wording.asks_to_confirm(sentence) or _WARNS.found_in(sentence)) and not _DONE.found_in(sentence)


def _stem(count: Count) -> str:
    return lexicon.fold(count.word)[:_STEM]
