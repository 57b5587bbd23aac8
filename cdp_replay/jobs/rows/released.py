"""Cells as version 0.3.0 read them. Its journals and ledgers know a row by these texts, so they must never change."""

from __future__ import annotations

import re
from decimal import Decimal

from cdp_replay.jobs.rows.number_formats import KEPT_DIGITS, Formatted
from cdp_replay.jobs.rows.table import Exact, Unformatted


def as_released(cell: str) -> str:
    if not isinstance(cell, Formatted):
        return Exact(cell) if isinstance(cell, Unformatted) else cell
    from openpyxl.styles.numbers import is_date_format

    if isinstance(cell.stored, str):
        return cell.stored
    if is_date_format(code := cell.number_format.code):
        return Exact(cell)
    layout = re.sub(r'"[^"]*"|\[[^\]]{0,255}\]|[_*].|\\', "", code.split(";")[0])
    number = Decimal(f"{cell.stored:.{KEPT_DIGITS}g}") * (100 if "%" in layout else 1)
    whole, _, fraction = f"{abs(number).normalize():f}".partition(".")
    if re.fullmatch(r"0+([- ]0+)+", layout) and not fraction and len(whole) <= layout.count("0"):
        digits = iter(whole.zfill(layout.count("0")))
        return re.sub("0", lambda _: next(digits), layout)
    before, _, after = layout.partition("E")[0].partition(".")
    fraction = fraction.ljust(after.count("0"), "0")
    return Exact(
        "-" * (number < 0) + whole.zfill(before.count("0")) + f".{fraction}".rstrip(".") + "%" * ("%" in layout)
    )
