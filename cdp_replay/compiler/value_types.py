"""Whether typed text is a number or a date. A type refuses other values, so what may be a code stays text."""

from __future__ import annotations

import re
from typing import Literal

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon
from cdp_replay.text.dates import is_date
from cdp_replay.text.numbers import is_number

_MEASURES = lexicon.Phrases("label.measure")
_COUNTS = re.compile(rf"(?<![^\W_]){lexicon.pattern('label.quantity')}(?!r)")
_CODED = re.compile(r"\+.*|-?0\d.*|.*\s.*")
_AMOUNT = re.compile(r".*\d[.,]\d\d")


def type_of(text: ev.Text, entered: str, label: str) -> Literal["text", "number", "date"]:
    """`entered` is the field's whole new text."""
    target = text.target or Target()
    if text.control not in ("field", "native") or target.type in ("tel", "search") or target.role == "searchbox":
        return "text"
    if is_date(entered):
        return "date"
    # A mask may place the decimal mark itself, so its keys are no number.
    if not is_number(entered) or _CODED.fullmatch(entered) or (text.formatted and entered.isdigit()):
        return "text"
    is_declared = target.type in ("number", "range") or target.role == "spinbutton"
    is_named_so = _MEASURES.found_in(label) or _COUNTS.search(lexicon.fold(label).replace(" ", "_"))
    return "number" if is_declared or is_named_so or _AMOUNT.fullmatch(entered) else "text"
