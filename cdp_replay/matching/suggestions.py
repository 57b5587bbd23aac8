"""Which suggestion is meant, where the demonstration typed only a part of the one that it picked."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cdp_replay.matching.candidates import Candidate, Match, Refusal, label_of, summarize
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import has_word_beginning, leading_part, plain
from cdp_replay.recipe.model import Target

_LISTED = 5
_OFFER = r"""^(?:create|add|search|use|see|show|view|invite|no (?:results?|match\w*))\b|["«„]"""


def completes(typed: str, label: str) -> bool:
    """`Berlin` completes `ber`. `Search for "ber"` only repeats it."""
    return has_word_beginning(label, typed) and not re.search(_OFFER, plain(label).replace(plain(typed), "_"))


def choose_suggestion(wanted: Wanted, candidates: Sequence[Candidate]) -> Match | Refusal:
    """The one that is the value, else the only one that completes it. Which comes first says nothing."""
    value = plain(wanted.completing)
    offered = [c for c in candidates if c.visible and _is_in_the_list(wanted.target, c.target)]
    equal = [c for c in offered if plain(label_of(c.target)) in (value, plain(label_of(wanted.target)))]
    fitting = (
        equal
        or [c for c in offered if value in map(plain, [leading_part(label_of(c.target)), *c.parts[:1]])]
        or [c for c in offered if _is_completion(wanted, c)]
    )
    if len(fitting) == 1:
        # A quick look sees only the equal ones, and an unfinished list may yet get another completion.
        return Match(fitting[0].ref, bool(equal), fitting[0].target)
    why = "it fits too" if fitting else "it does not fit"
    listed = [f"{summarize(c.target)}: {why}" for c in (fitting or offered)[:_LISTED]]
    if fitting:
        reason = f'{len(fitting)} suggestions fit "{wanted.completing}", so give more of the one that is meant'
        return Refusal(reason, listed, ambiguous=True)
    return Refusal(f'no suggestion completes "{wanted.completing}"', listed)


def _is_completion(wanted: Wanted, candidate: Candidate) -> bool:
    value, label = wanted.completing, label_of(candidate.target)
    if wanted.stakes == "destructive" or (wanted.target.role != "option" and not plain(label).startswith(plain(value))):
        return False
    if plain(label_of(wanted.target)) == plain(value):
        return completes(value, label)
    # The demonstration typed whole words. They may have been a whole name, and the rest a detail in a box of its own.
    is_whole = re.search(rf"(?<!\w){re.escape(plain(value))}(?!\w)", plain(label)) is not None
    return is_whole and len(candidate.parts) < 2 and completes(value, label)


def _is_in_the_list(old: Target, new: Target) -> bool:
    """An option says what it is. Any other element must be built, and stand, as the recorded one did."""
    if old.role != new.role or (old.tag == "option") != (new.tag == "option"):
        return False
    lists = [{entry for entry in target.within if entry.startswith("listbox")} for target in (old, new)]
    if old.role == "option":
        return not all(lists) or lists[0] == lists[1]
    return re.sub(r"\[\d+\]", "", old.path) == re.sub(r"\[\d+\]", "", new.path)
