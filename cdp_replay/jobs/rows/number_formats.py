"""A workbook's cell has two texts: its value, and what the sheet shows of it through a number format.

What depends on the computer is not in the file. So the decimal mark is a point unless the reader is told otherwise, a
date in the system's own format is ISO, and months are named in English unless the format names a language. `General`
gives up to 15 digits, and a longer whole number is refused. Conditional formats are not applied, and a number that only
its colour shows to be negative gets a minus.
"""

from __future__ import annotations

import datetime
import functools
import re
from decimal import Decimal
from typing import TYPE_CHECKING

import attrs

from cdp_replay.jobs.rows.table import Broken, Exact
from cdp_replay.lazy_regex import lazy_regex

if TYPE_CHECKING:
    import formulon

KEPT_DIGITS = 15
_REMEMBERED_CELLS = 65_536
# The file names these by number alone, and each reader's computer shows them in its own way.
_REGIONAL_DATES = frozenset({14, 22, *range(27, 37), *range(50, 59), *range(71, 82)})
_REGIONAL_TAG = lazy_regex(r"\[\$-(F800|F400|x-sysdate|x-systime)\]", re.IGNORECASE)
_NO_PLACEHOLDER = lazy_regex(r'"[^"]*"|\[[^\]]{0,255}\]|[_*\\].')


@attrs.frozen(slots=False)
class NumberFormat:
    built_in: int | None
    """Its number, unless the file spells it out."""
    code: str
    counts_from_1904: bool

    @functools.cached_property
    def is_general(self) -> bool:
        return self.code.lower() in ("general", "@")

    @functools.cached_property
    def is_regional_date(self) -> bool:
        return self.built_in in _REGIONAL_DATES or bool(_REGIONAL_TAG.search(self.code))

    @functools.cached_property
    def is_date(self) -> bool:
        from openpyxl.styles.numbers import is_date_format

        return self.is_regional_date or is_date_format(self.code)

    @functools.cached_property
    def adds_to_text(self) -> bool:
        section = self.code.rpartition(";")[2]
        return "@" in section and re.sub(r"\[[^\]]{0,255}\]|[_*].|\\? ", "", section) != "@"

    @functools.cached_property
    def placeholders(self) -> str:
        """Those for a positive number."""
        return _NO_PLACEHOLDER.sub("", self.code).partition(";")[0]

    @functools.cached_property
    def padded_decimals(self) -> int:
        padded = re.search(r"\.(0+)(?![0#]*[.E-])", self.placeholders)
        return len(padded[1]) if padded else 0


class Formatted(str):
    """Its text is its value: a date in ISO form, or a number that is neither rounded nor grouped."""

    __slots__ = ("number_format", "stored")

    stored: float | str
    number_format: NumberFormat


class _FormattedNumber(Formatted, Exact):
    __slots__ = ()


def formatted(stored: float | str, number_format: NumberFormat) -> str:
    if isinstance(stored, str):
        if not number_format.adds_to_text:
            return stored
        cell = Formatted(stored)
    elif abs(stored) >= 10**KEPT_DIGITS:
        return Broken("is a number so long that a spreadsheet drops its last digits. Enter it as text.")
    else:
        try:
            cell = _FormattedNumber((_date if number_format.is_date else _number)(stored, number_format))
        except (OverflowError, ValueError):
            return Broken("is a number that its format takes for a date, and no day. Change the format.")
    cell.stored, cell.number_format = stored, number_format
    return cell


def shown(cell: str, decimal: str | None) -> str:
    """As the sheet shows it, in a column that is wide enough, on a computer with this decimal mark."""
    if not isinstance(cell, Formatted) or (isinstance(cell, Exact) and cell.number_format.is_regional_date):
        return cell
    if cell.number_format.is_general:  # How many digits a sheet shows depends on the column's width. None is lost here.
        return Exact(cell.replace(".", decimal or "."))
    return _rendered(cell.stored, cell.number_format, decimal == "," and not cell.number_format.is_date)


@functools.lru_cache(_REMEMBERED_CELLS)
def _rendered(stored: float | str, number_format: NumberFormat, has_decimal_comma: bool) -> str:
    from formulon import DisplayStatus, Value, ValueKind

    value = Value(ValueKind.TEXT, text=stored) if isinstance(stored, str) else Value(ValueKind.NUMBER, number=stored)
    engine = _engine(has_decimal_comma, number_format.counts_from_1904)
    text, status = engine.format_value(value, number_format.code)
    if status != DisplayStatus.OK:
        return Broken(f"cannot be shown in its number format, {number_format.code}. Give the cell another.")
    text = text.strip()
    # Under `0.00;[Red]0.00` only its colour says that a number is negative, and text has none.
    is_negative = not isinstance(stored, str) and stored < 0 and re.search("[1-9]", text)
    if is_negative and text == _rendered(-float(stored), number_format, has_decimal_comma):
        return Exact(f"-{text}")
    return Exact(text)


@functools.cache
def _engine(has_decimal_comma: bool, counts_from_1904: bool) -> formulon.Workbook:
    """The first takes seconds to make, so a sheet with no format of its own does without."""
    import formulon

    engine = formulon.Workbook.create_default()
    engine.set_excel_profile_id("win-365-de_DE" if has_decimal_comma else "win-365-en_US")
    engine.set_date1904(counts_from_1904)
    return engine


def _number(stored: float, number_format: NumberFormat) -> str:
    """With the decimals that the format pads, as in `64.50`. A percentage stays one: it may mean 15 or 0.15."""
    percent = "%" * ("%" in number_format.placeholders)
    digits = f"{stored or 0:.{KEPT_DIGITS}g}"
    if percent or "e" in digits:
        digits = f"{(Decimal(digits) * (100 if percent else 1)).normalize():f}"
    whole, _, fraction = digits.partition(".")
    fraction = fraction.ljust(number_format.padded_decimals, "0")
    return f"{whole}.{fraction}".rstrip(".") + percent


def _date(stored: float, number_format: NumberFormat) -> str:
    from openpyxl.styles.numbers import is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    epoch = MAC_EPOCH if number_format.counts_from_1904 else WINDOWS_EPOCH
    return iso_text(from_excel(stored, epoch, timedelta=is_timedelta_format(number_format.code)))


def iso_text(moment: object) -> str:
    if isinstance(moment, datetime.datetime):
        return f"{moment.date()} {iso_text(moment.time())}".removesuffix(" 00:00")
    if isinstance(moment, datetime.time):
        return moment.isoformat("seconds" if moment.second else "minutes")
    if isinstance(moment, datetime.timedelta):
        minutes, seconds = divmod(round(moment.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    return str(moment)
