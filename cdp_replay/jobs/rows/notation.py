"""Numbers and dates, from the notation of a spreadsheet's locale to that of the demonstration.

The demonstrated value is the one notation that the page is known to take. A column is judged as a whole: one
`30/04/2031` settles every `01/02/2031` in it.
"""

from __future__ import annotations

import datetime
import functools
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from cdp_replay.jobs.rows.reader import Reading
from cdp_replay.jobs.rows.table import Broken, Exact
from cdp_replay.recipe.model import Param
from cdp_replay.text.dates import WrittenDate, read_date
from cdp_replay.text.numbers import decimal_mark, plain_forms

Converter = Callable[[str], str]
"""Raises ValueError with the end of a sentence."""

_EXPONENT = re.compile(r"[+-]?\d+([.,]\d+)?[eE][+-]?\d\d?")
_ZEROS_KEPT = re.compile(r'="([^"]*)"')
_SHORTENED = re.compile(r"\d[.,]\d{1,5}E\+[1-9]\d")
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|#{4,})")
_SHOW_THE_ORDER = "Give the parameter a default whose day is over 12."


def converter_for(param: Param, column: Sequence[str], reading: Reading) -> Converter:
    if param.is_secret:
        return str
    convert: Converter = str
    if param.type == "number":
        convert = _Numbers(param.default or "", column, reading.decimal)
    elif param.type == "date":
        convert = _Dates(param.default or "", column, reading.date_order)
    return lambda cell: convert(_intact(cell))


def doubts_about(param: Param, column: Sequence[str]) -> list[str]:
    """Warnings of cells that are typed as they stand, though the page may read them otherwise."""
    if param.type != "date" or param.is_secret or _page_order(param.default or ""):
        return []
    dates = filter(None, map(read_date, column))
    return [
        f"The dates of {param.name!r} are typed as they stand: its default, {param.default}, does not show the page's "
        f"order of day and month. {_SHOW_THE_ORDER}"
    ] * any(not date.is_same_either_way for date in dates)


def _intact(cell: str) -> str:
    if isinstance(cell, Broken):
        raise ValueError(cell)
    if isinstance(cell, Exact):
        return cell
    text = cell.strip()
    if _ERROR.fullmatch(text):
        raise ValueError(f"is the spreadsheet error {text}. Mend its formula.")
    if _SHORTENED.fullmatch(text):
        raise ValueError(f"is {text}, a long number that a spreadsheet has cut short. Enter it again, as text.")
    # The way that exports keep a spreadsheet from dropping the zeros of 007.
    return kept[1] if (kept := _ZEROS_KEPT.fullmatch(text)) else text


def _only(found: Iterable[str | None]) -> str | None:
    distinct = set(found) - {None}
    return distinct.pop() if len(distinct) == 1 else None


class _Numbers:
    def __init__(self, demonstrated: str, column: Sequence[str], stated: str | None) -> None:
        self._wanted = decimal_mark(demonstrated) or "."
        self._stated, self._column = stated, column

    @functools.cached_property
    def _shown(self) -> str | None:
        return _only(decimal_mark(cell) for cell in self._column if not isinstance(cell, Exact))

    def __call__(self, cell: str) -> str:
        if _EXPONENT.fullmatch(cell):
            cell = Exact(f"{Decimal(cell.replace(',', '.')):f}")
        forms = plain_forms(cell)
        if not forms:
            return cell
        mark = "." if isinstance(cell, Exact) else self._stated
        mark = mark or (next(iter(forms)) if len(set(forms.values())) == 1 else self._shown)
        if mark is None:
            raise ValueError(f"is {cell}, which may be a fraction or thousands. Say which mark is decimal: --decimal.")
        if mark not in forms:
            raise ValueError(f"is {cell}, which is no number if {mark!r} is the decimal mark.")
        return forms[mark].replace(".", self._wanted)


def _page_order(demonstrated: str) -> str | None:
    model = read_date(demonstrated)
    return model.order if model else "ymd"


def _day(cell: str, date: WrittenDate, order: str) -> datetime.date:
    if day := date.readings().get(order):
        return day
    raise ValueError(f"is {cell}, which is no day in the order {order}.")


class _Dates:
    def __init__(self, demonstrated: str, column: Sequence[str], stated: str | None) -> None:
        self._model = read_date(demonstrated)
        self._wanted = _page_order(demonstrated)
        self._shown = {date.order for date in map(read_date, set(column)) if date} - {None, "ymd"}
        self._order = stated or _only(self._shown)

    def __call__(self, cell: str) -> str:
        date = read_date(cell)
        if not date:
            return cell
        if not date.has_century:
            raise ValueError(f"is {cell}, whose century is not known. Write the year in full.")
        order = "ymd" if date.order == "ymd" else self._order or ("dmy" if date.is_same_either_way else None)
        if self._wanted is None:
            return self._as_it_stands(cell, date, order)
        if order is None:
            raise ValueError(f"is {cell}, whose day and month could be either way round. Say which: --date-order.")
        return self._written(_day(cell, date, order), self._wanted, date.time)

    def _as_it_stands(self, cell: str, date: WrittenDate, order: str | None) -> str:
        """With the page's order unknown, nothing can be rewritten. The column must look like the default throughout."""
        if order == "ymd" or (self._model and date.separator != self._model.separator):
            raise ValueError(
                f"is {cell}, and the default does not show the page's order of day and month. {_SHOW_THE_ORDER}"
            )
        if order:
            _day(cell, date, order)
        elif len(self._shown) > 1:
            raise ValueError(f"is {cell}, in a column that has day and month both ways round. Write them one way.")
        return cell

    def _written(self, day: datetime.date, order: str, time: str) -> str:
        model, parts = self._model, {"y": day.year, "m": day.month, "d": day.day}
        width = 1 if model and min(map(len, model.fields)) == 1 else 2
        text = (model.separator if model else "-").join(f"{parts[part]:0{width}}" for part in order)
        if model and model.time:
            return text + model.before_time + (time or "00:00")
        return text if re.fullmatch(r"[0:.]*Z?|12:00(:00)? AM", time) else f"{text} {time}"
