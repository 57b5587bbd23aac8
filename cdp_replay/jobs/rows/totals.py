"""Whether a table's last line is a total. Rows add up by chance and firms are named Total, so it takes both signs."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

TOTAL = re.compile(r"(grand |sub)?totals?|sum|summe|gesamt|totaal|totale|итого|合計|合计", re.IGNORECASE)
_LABEL = re.compile(rf"\b({TOTAL.pattern})\b", re.IGNORECASE)
_DECORATION = re.compile(r"[\s'’$€£¥]|^[A-Z]{3}\b|\b[A-Z]{3}$")
_AMOUNT = re.compile(r"[+-]?\d{1,18}(\.\d{1,18})?")
_ROUNDING = 0.011

Cells = Sequence[str]


def is_total(last: Cells, above: Sequence[Cells]) -> bool:
    """It has the sum of a column, and either a label or a gap in a column that every row fills."""
    is_labelled = any(_LABEL.search(cell) for cell in last)
    if not above or (not is_labelled and all(map(str.strip, last))):
        return False
    has_sum = has_gap = False
    for position, cell in enumerate(map(str.strip, last)):
        column = [cells[position].strip() for cells in above]
        if not cell:
            has_gap = has_gap or all(column)
        elif _is_amount(cell):
            has_sum = has_sum or any(_adds_up(column, cell, mark) for mark in ".,")
        elif not _LABEL.search(cell) and not (is_labelled and set(column) == {cell}):
            return False  # Only a row has text of its own. A total may repeat what all share, such as a currency.
    return has_sum and (is_labelled or has_gap)


def _adds_up(column: Cells, cell: str, mark: str) -> bool:
    total = _amount(cell, mark)
    return total != 0 and abs(sum(_amount(each, mark) for each in column if each) - total) < _ROUNDING


def _is_amount(cell: str) -> bool:
    return any(not math.isnan(_amount(cell, mark)) for mark in ".,")


def _amount(cell: str, mark: str) -> float:
    """With `mark` as the decimal mark. What is no number is NaN, and spoils any sum."""
    text = _DECORATION.sub("", cell).replace(",.".replace(mark, ""), "").replace(mark, ".")
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    return float(text) if _AMOUNT.fullmatch(text) else math.nan
