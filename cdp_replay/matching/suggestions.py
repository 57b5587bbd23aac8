"""Which suggestion is meant, where the demonstration typed only a part of the one that it picked.

A destructive step takes only a suggestion whose name is the value.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from cdp_replay.matching.candidates import Candidate, Match, Refusal, label_of, summarize
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import has_whole_words, has_word_beginning, leading_part, plain
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon

_LISTED = 5
_OFFER = rf"""^{lexicon.pattern("control.offers")}\b|["«„]"""


def completes(typed: str, label: str) -> bool:
    """`Berlin` completes `ber`. `Search for "ber"` only repeats it."""
    return has_word_beginning(label, typed) and not re.search(_OFFER, plain(label).replace(plain(typed), "_"))


def choose_suggestion(wanted: Wanted, candidates: Sequence[Candidate]) -> Match | Refusal:
    """The one that is the value, else the only one that has it as whole words. Which comes first says nothing."""
    offered = [c for c in candidates if c.visible and _is_in_the_list(wanted.target, c.target)]
    equal = [c for c in offered if plain(label_of(c.target)) == plain(label_of(wanted.target))]
    fitting = equal or _fitting(wanted, offered)
    if len(fitting) == 1:
        # A quick look sees only the equal ones, and an unfinished list may yet get another completion.
        return Match(fitting[0].ref, bool(equal), fitting[0].target)
    why = "it fits too" if fitting else "it does not fit"
    listed = [f"{summarize(c.target)}: {why}" for c in (fitting or offered)[:_LISTED]]
    if fitting:
        reason = f'{len(fitting)} suggestions fit "{wanted.completing}", so give more of the one that is meant'
        return Refusal(reason, listed, ambiguous=True)
    return Refusal(f'no suggestion has "{wanted.completing}" as whole words', listed)


def _fitting(wanted: Wanted, offered: Sequence[Candidate]) -> list[Candidate]:
    value = plain(wanted.completing)
    named = [
        c for c in offered if value in map(plain, [label_of(c.target), leading_part(label_of(c.target)), *c.parts[:1]])
    ]
    if wanted.stakes == "destructive":
        return named
    longer = [c for c in offered if c not in named and _goes_on_from(value, c.target)]
    if plain(label_of(wanted.target)) == value:
        return named or longer
    # The demonstration typed whole words and took a longer name, so the bare value has no precedence.
    # Where a suggestion has several parts, the rest may have been a detail and the typed words its whole name.
    return named + [c for c in longer if len(c.parts) < 2]


def _goes_on_from(value: str, suggestion: Target) -> bool:
    """A person saw what their few letters brought up. Nobody has seen what a new value's do."""
    label = label_of(suggestion)
    is_whole = completes(value, label) and has_whole_words(label, value)
    return is_whole and (suggestion.role == "option" or plain(label).startswith(value))


def _is_in_the_list(old: Target, new: Target) -> bool:
    """An option says what it is. Any other element must be built, and stand, as the recorded one did."""
    if old.role != new.role or (old.tag == "option") != (new.tag == "option"):
        return False
    lists = [{entry for entry in target.within if entry.startswith("listbox")} for target in (old, new)]
    if old.role == "option":
        return not all(lists) or lists[0] == lists[1]
    return re.sub(r"\[\d+\]", "", old.path) == re.sub(r"\[\d+\]", "", new.path)
