"""Whether a number in brackets counts something, as in `Inbox (12)`, or says which one is meant, as in `Hall (12)`.

It must stay the same after a word such as room or order, in a parameter's value, where a namesake had another number,
where the link's address has it too, and on a button that commits, unless the words show a tally.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import BARE_COUNT, has_record_id, listed_words, plain, stable_text, vocabulary
from cdp_replay.recipe.parts import COMMAND_ROLES, Target

_NUMBERED = lazy_regex(r"[(\[](\d+)[)\]]$")
_LONGEST_ENDING = 3
_TALLIES = listed_words("counter.tallies")


def is_numbered(text: str) -> bool:
    return _NUMBERED.search(text) is not None


def says_it_counts(text: str) -> bool:
    """Its words show that the number is a tally: `Alerts (3)`, `Like (3)`, `Mark all as read (3)`."""
    stem = stable_text(text)
    return bool(vocabulary(stem) & _TALLIES or re.search(r"[^su]s$", stem))


def number_is_a_name(old: Target, text: str) -> bool:
    """A namesake with another number stood beside it, or its address or id has the number too."""
    if not (number := _NUMBERED.search(text)):
        return False
    if any(is_numbered(other) and stable_text(other) == stable_text(text) for other in old.unlike):
        return True
    return not says_it_counts(text) and number[1] in re.findall(r"\d+", f"{old.href} {old.test_id}")


def is_only_inflected(label: str, said: str) -> bool:
    """Whether they differ only in the ending of the word after a count, as `Save 1 lines` and `Save 1 line` do."""
    was, now = plain(label).split(), plain(said).split()
    differing = [at for at, (old, new) in enumerate(zip(was, now, strict=False)) if old != new]
    if len(was) != len(now) or len(differing) != 1 or not (at := differing[0]) or not was[at - 1].isdigit():
        return False
    stem = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(was[at], now[at], strict=False))))
    return stem > 2 and (was[at] + now[at]).isalpha() and max(len(was[at]), len(now[at])) - stem <= _LONGEST_ENDING


def count_may_change(wanted: Wanted) -> bool:
    old, label = wanted.target, label_of(wanted.target)
    if number_is_a_name(old, label) or any(stable_text(value) != plain(value) for value in wanted.label_values):
        return False
    # `Approve (3)` and `Approve (30)` do not do the same.
    return wanted.stakes == "plain" or old.role not in ("button", "menuitem") or says_it_counts(label)


def changed_figures(wanted: Wanted, candidate: Candidate) -> list[str]:
    """The recorded cells that only count or measure a record which its control names, by its address or its words."""
    old, new = wanted.target, candidate.target
    label = stable_text(label_of(old))
    if wanted.stakes != "plain" or old.href != new.href or label != stable_text(label_of(new)):
        return []
    if any(text[:1].isdigit() for text in old.unlike):
        return []  # A namesake stood beside it that only a figure told apart.
    is_title = candidate.leads and bool(label) and old.role not in COMMAND_ROLES
    name = vocabulary(label) if is_title else vocabulary("".join(old.record[:1])) - vocabulary(label)
    has_own_address = has_record_id(old.href) or (bool(name) and name <= vocabulary(old.href))
    if not (has_own_address or is_title):
        return []
    is_figure = re.compile(r"[~≈]?\d.*" if has_own_address else BARE_COUNT).fullmatch
    was, now = ([cell for cell in cells if is_figure(plain(cell))] for cells in (old.record, candidate.own_cells))
    return was if len(now) >= len(was) else []


def numbered_namesakes(wanted: Wanted, candidates: Sequence[Candidate]) -> set[int]:
    """The candidates that only a number tells from each other, where none of them has the recorded one."""
    label = label_of(wanted.target)
    groups: dict[object, list[Candidate]] = defaultdict(list)
    for candidate in candidates if is_numbered(label) else ():
        said = label_of(candidate.target)
        if candidate.visible and is_numbered(said) and stable_text(said) == stable_text(label):
            groups[candidate.target.record, candidate.target.within].append(candidate)
    return {
        candidate.ref
        for group in groups.values()
        if len({plain(label_of(member.target)) for member in group}) > 1
        for candidate in group
        if plain(label_of(candidate.target)) != plain(label)
    }
