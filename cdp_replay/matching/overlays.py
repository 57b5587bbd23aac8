"""Which control gets an overlay out of the way without agreeing to anything.

One that rejects cookies comes first, then one that puts the offer off, then one that closes. Its whole name must say
so, and "Close" does not count where the overlay says that closing agrees.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.words import code_words, listed_words, plain
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon

_DECLINES_COOKIES = lazy_regex(lexicon.pattern("overlay.declines"))
_PUTS_OFF = lazy_regex(lexicon.pattern("overlay.puts_off"))
_CLOSES = lazy_regex(lexicon.pattern("overlay.closes"))
_ACKNOWLEDGES = lexicon.Phrases("overlay.acknowledges")
_ABOUT_CONSENT = lazy_regex(lexicon.pattern("overlay.about_consent"))
_CLOSING_AGREES = lazy_regex(lexicon.pattern("overlay.closing_agrees"))


def dismiss_choice(controls: Iterable[Mapping[str, Any]]) -> int | None:
    """The reference of the control that declines or closes, among those of `describe.overlayControls`."""
    ranked = [
        (rank, control["ref"])
        for control in controls
        if (rank := _rank(Candidate.from_json(control).target, plain(control.get("says", "")))) is not None
    ]
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else None


def is_way_out(target: Target, overlay_text: str) -> bool:
    return _rank(target, overlay_text) is not None


def acknowledges(target: Target) -> bool:
    """Such a control agrees to something, so it is pressed only where the demonstration pressed it."""
    return _ACKNOWLEDGES.is_all_of(label_of(target).rstrip(".!"))


def is_about_consent(overlay_text: str) -> bool:
    return _ABOUT_CONSENT.search(overlay_text) is not None


def is_marked_as_closing(target: Target) -> bool:
    marks = code_words(f"{target.classes} {target.id} {target.test_id}")
    return bool(marks & listed_words("overlay.closing_ids")) and not marks & listed_words("overlay.agreeing_ids")


def _rank(target: Target, overlay_text: str) -> int | None:
    label = plain(label_of(target)).rstrip(".!")
    # "Reject" on an invoice or an invitation is a decision, not a way out.
    if _DECLINES_COOKIES.fullmatch(label) and _ABOUT_CONSENT.search(
        f"{overlay_text} {label} {plain(' '.join(target.within))}"
    ):
        return 0
    if _PUTS_OFF.fullmatch(label):
        return 1
    closes = _CLOSES.fullmatch(label) or (not label and is_marked_as_closing(target))
    return 2 if closes and not _CLOSING_AGREES.search(overlay_text) else None
