"""Changes of wording that make a control ask for something else, or do something else, whatever its id says."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache

from cdp_replay.matching.rewording import FILLER, canonical
from cdp_replay.matching.words import code_words, listed_words, numbers_in, plain, vocabulary, words
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon

(_SCALES,) = lexicon.lines("label.scales")
_ALTERNATIVES = (_SCALES, *lexicon.lines("label.alternatives"))
_OTHER_PEOPLE = listed_words("label.other_people")
_LITTLE_WORDS = listed_words("label.little_words")
_ASIDES = lexicon.pattern("label.length_limit", "label.remark")
_WHEN_OR_HOW = listed_words("rewording.when_or_how")


@cache
def _members(line: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![^\W\d])(?<!')(?:{member})(?!\w)") for member in line.split(", ")]


def _named_in(line: str, text: str) -> set[int]:
    return {index for index, member in enumerate(_members(line)) if member.search(text)}


def contradicts(old: str, new: str) -> bool:
    """They name different units, currencies, date orders or parties: `Weight (kg)` and `Weight (lb)`."""
    before, after = plain(old), plain(new)
    if before == after or not before or not after:
        return False
    sides = [(_named_in(line, before), _named_in(line, after)) for line in _ALTERNATIVES]
    return any(was and now and not (was <= now or now <= was) for was, now in sides)


def field_change(old: Target, was: str, now: str) -> str:
    """Why a field that was labelled `was` asks for something else under `now`; empty if it asks for the same.

    Words may be added or dropped. One that gave way to another must be its synonym, or the field's id must use the new
    word: no list could hold every pair like tenant and landlord.
    """
    if contradicts(was, now) or _named_in(_SCALES, plain(was)) != _named_in(_SCALES, plain(now)):
        return "its label names another unit or party"
    if was == old.hint and old.type not in ("checkbox", "radio"):
        return ""  # A placeholder that serves as the name is often only an example.
    before, after = map(_field_wording, _without_what_both_name(plain(was), plain(now)))
    if _is_renumbered(before, after):
        return "it has another number"
    asked, asks = (vocabulary(text) - FILLER - _LITTLE_WORDS for text in (before, after))
    lost, gained = asked - asks, asks - asked
    if (lost | gained) & _OTHER_PEOPLE:
        return "its label names another party"
    own_words = code_words(f"{old.id} {old.field_name} {old.test_id}")
    is_vouched_for = bool(gained & own_words) and not lost & own_words
    is_replaced = bool(lost and gained) or (asked != asks and not asked & asks)
    return "its label asks for something else" if is_replaced and not is_vouched_for else ""


def _is_renumbered(before: str, after: str) -> bool:
    """A label may gain an example or a rule. But `Address 2` is not `Address`, as `Address 1` is."""
    if numbers_in(before) and numbers_in(after):
        return numbers_in(before) != numbers_in(after)
    return any(re.search(r"(?<!\S)(?!1$)\d+$", label.strip()) for label in (before, after))


def _without_what_both_name(before: str, after: str) -> tuple[str, str]:
    """`kg` and `kilograms` are no difference."""
    for member in (member for line in _ALTERNATIVES for member in _members(line)):
        if member.search(before) and member.search(after):
            before, after = member.sub(" same ", before), member.sub(" same ", after)
    return before, after


def _field_wording(label: str) -> str:
    text = canonical(re.sub(_ASIDES, " ", label))
    for word, others in lexicon.table("label.synonyms").items():
        text = re.sub(rf"\b(?:{others})(?!\w)", word, text)
    return text


def changes_when_or_how(old: str, new: str) -> bool:
    return bool((vocabulary(old) ^ vocabulary(new)) & _WHEN_OR_HOW)


def says_more_or_less(old: str, new: str, subjects: Iterable[str] = ()) -> bool:
    """One name is the other with more words, or in another order. In any language, such a word may be its "not".

    Only filler is let through, and an ending that names one of the `subjects`: `Send message` under "New message".
    """
    shorter, longer = sorted((_telling_words(old), _telling_words(new)), key=len)
    if shorter == longer or not set(shorter) <= set(longer):
        return False
    ending = longer[len(shorter) :]
    names_it = ending and any(ending in (named, named[1:]) for named in map(_telling_words, subjects))
    return not (names_it and shorter + ending == longer)


def _telling_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(canonical(text)) if word not in FILLER)


def verbs_agree(old: str, new: str) -> bool | None:
    """Whether two buttons begin with verbs of one family. None if that is not known."""
    verbs = ["".join(re.findall(r"[^\W\d]+", canonical(label))[:1]) for label in (old, new)]
    was, now = ({line for line in lexicon.lines("rewording.verbs") if verb in line.split("|")} for verb in verbs)
    return bool(was & now) if was and now else None
