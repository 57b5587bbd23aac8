"""Whether typed text is a number or a date, and in which notation.

A type refuses other values, so what may be a code stays text.
"""

from __future__ import annotations

from typing import Literal

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.notation import ISO, WHOLE, date_notation
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon
from cdp_replay.text.dates import is_date
from cdp_replay.text.numbers import decimal_mark, is_number

_MEASURES = lexicon.Phrases("label.measure")
_COUNTS = lazy_regex(rf"(?<![^\W_]){lexicon.pattern('label.quantity')}(?!r)")
_CODED = lazy_regex(r"\+.*|-?0\d.*|.*\s.*")
_AMOUNT = lazy_regex(r".*\d[.,]\d\d")
_DATE_HINT = lazy_regex(r"(?<![^\W_])([^\W\d])\1? ?[-/] ?([^\W\d])\2? ?[-/] ?[^\W\d]{2,4}(?![^\W_])")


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


def notation_of(text: ev.Text, entered: str, kind: str) -> str:
    """Written down apart from the default, which a person may change to `today`. Empty for ISO dates and points."""
    target = text.target or Target()
    if kind == "date":
        notation = date_notation(entered, _hinted_order(f"{target.hint} {target.name}"))
        return "" if notation == ISO else notation
    if kind != "number" or target.type in ("number", "range"):
        return ""
    return {",": "0,00", ".": "", None: WHOLE}[decimal_mark(entered)]


def _hinted_order(words: str) -> str | None:
    """The day's letter differs between languages, as in `dd/mm/yyyy` and `jj/mm/aaaa`, and the month's hardly does."""
    found = _DATE_HINT.search(words.lower())
    return {(True, False): "mdy", (False, True): "dmy"}.get((found[1] == "m", found[2] == "m")) if found else None
