"""Whether a table's last line is a total. Rows add up by chance and firms are named Total, so it takes both signs."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text.lexicon import Phrases
from cdp_replay.text.money import read_amount

TOTAL = Phrases("price.total", "price.subtotal", "price.column_sum")
_ANY_CODE = lazy_regex(r"^[A-Z]{3}\b|\b[A-Z]{3}$")
_ROUNDING = Decimal("0.011")

Cells = Sequence[str]


def is_total(last: Cells, above: Sequence[Cells]) -> bool:
    """It has the sum of a column, and either a label or a gap in a column that every row fills."""
    is_labelled = any(TOTAL.found_in(cell) for cell in last)
    if not above or (not is_labelled and all(map(str.strip, last))):
        return False
    has_sum = has_gap = False
    for position, cell in enumerate(map(str.strip, last)):
        column = [cells[position].strip() for cells in above]
        if not cell:
            has_gap = has_gap or all(column)
        elif _amount(cell, ".") is not None:
            has_sum = has_sum or any(_adds_up(column, cell, mark) for mark in ".,")
        elif not TOTAL.found_in(cell) and not (is_labelled and set(column) == {cell}):
            return False  # Only a row has text of its own. A total may repeat what all share, such as a currency.
    return has_sum and (is_labelled or has_gap)


def _adds_up(column: Cells, cell: str, mark: str) -> bool:
    total = _amount(cell, mark)
    if not total:
        return False
    for each in filter(None, column):
        if (amount := _amount(each, mark)) is None:
            return False
        total -= amount
    return abs(total) < _ROUNDING


def _amount(cell: str, mark: str) -> Decimal | None:
    """In any currency, known or not."""
    money = read_amount(_ANY_CODE.sub("", cell), mark)
    return money.value if money else None
