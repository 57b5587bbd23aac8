"""Numbers and dates, from the notation of a spreadsheet's locale to that of the demonstration.

The demonstrated value is the one notation that the page is known to take. A column is judged as a whole: one
`30/04/2031` settles every `01/02/2031` in it.
"""

from __future__ import annotations

import calendar
import datetime
import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from cdp_replay.jobs.rows.reader import Reading
from cdp_replay.jobs.rows.table import Broken, Exact
from cdp_replay.recipe.model import Param

Converter = Callable[[str], str]
"""Raises ValueError with the end of a sentence."""

_NUMBER = re.compile(r"([+-]?)(\d[\d.,]*|[.,]\d+)")
_ACCOUNTANTS_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_EXPONENT = re.compile(r"[+-]?\d+([.,]\d+)?[eE][+-]?\d\d?")
_DATE = re.compile(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})(?:[T ]+(\d{1,2}:\d\d.*))?")
_PLAIN_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]{1,2})?")
_ZEROS_KEPT = re.compile(r'="([^"]*)"')
_SHORTENED = re.compile(r"\d[.,]\d{1,5}E\+[1-9]\d")
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|#{4,})")
_SHOW_THE_ORDER = "Give the parameter a default whose day is over 12."
_MONTHS = {
    name.lower(): number
    for number in range(1, 13)
    for name in (calendar.month_name[number], calendar.month_abbr[number])
}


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
    dates = filter(None, (_DATE.fullmatch(cell.strip()) for cell in column))
    return [
        f"The dates of {param.name!r} are typed as they stand: its default, {param.default}, does not show the page's "
        f"order of day and month. {_SHOW_THE_ORDER}"
    ] * any(int(found[1]) != int(found[3]) for found in dates)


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


def _ungrouped(text: str) -> str:
    text = unicodedata.normalize("NFKC", text.strip()).replace("−", "-")
    text = re.sub(r"(?<=\d)[ '’](?=\d{3}(?!\d))", "", text)
    return f"-{found[1] or found[2]}" if (found := _ACCOUNTANTS_MINUS.fullmatch(text)) else text


def _decimal_mark(text: str) -> str | None:
    """The decimal mark that this number proves, if it does. `1,250` proves none."""
    marks = re.findall(r"[.,]", text)
    if not marks or not _NUMBER.fullmatch(text) or re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    last: str = marks[-1]
    return last if marks.count(last) == 1 else ",.".replace(last, "")


class _Numbers:
    def __init__(self, demonstrated: str, column: Sequence[str], stated: str | None) -> None:
        self._wanted = _decimal_mark(_ungrouped(demonstrated)) or "."
        self._stated, self._column = stated, column

    @functools.cached_property
    def _shown(self) -> str | None:
        return _only(_decimal_mark(_ungrouped(cell)) for cell in self._column if not isinstance(cell, Exact))

    def __call__(self, cell: str) -> str:
        if self._stated != "," and _PLAIN_NUMBER.fullmatch(cell):
            return cell.replace(".", self._wanted)
        if _EXPONENT.fullmatch(cell):
            cell = Exact(f"{Decimal(cell.replace(',', '.')):f}")
        found = _NUMBER.fullmatch(text := _ungrouped(cell))
        if not found or not re.search(r"[.,]", text):
            return text if found else cell
        mark = "." if isinstance(cell, Exact) else self._stated or _decimal_mark(text) or self._shown
        if mark is None:
            raise ValueError(f"is {cell}, which may be a fraction or thousands. Say which mark is decimal: --decimal.")
        whole, has_fraction, fraction = found[2].partition(mark)
        if not re.fullmatch(r"\d*|\d{1,3}([.,]\d{2,3})*[.,]\d{3}", whole) or (has_fraction and not fraction.isdigit()):
            raise ValueError(f"is {cell}, which is no number if {mark!r} is the decimal mark.")
        return found[1] + re.sub(r"\D", "", whole) + (self._wanted + fraction if has_fraction else "")


def _date_order(text: str) -> str | None:
    """The order of day and month that this date proves, if it does."""
    found = _DATE.fullmatch(text.strip())
    if not found or len(found[1]) == 4:
        return None
    return "dmy" if int(found[1]) > 12 or found[2] == "." else "mdy" if int(found[3]) > 12 else None


def _page_order(demonstrated: str) -> str | None:
    model = _DATE.fullmatch(demonstrated.strip())
    return "ymd" if not model or len(model[1]) == 4 else _date_order(demonstrated)


def _parts(cell: str, found: re.Match[str], order: str) -> dict[str, int]:
    parts = dict(zip(order, (int(found[1]), int(found[3]), int(found[4])), strict=True))
    try:
        datetime.date(parts["y"], parts["m"], parts["d"])
    except ValueError:
        raise ValueError(f"is {cell}, which is no day in the order {order}.") from None
    return parts


class _Dates:
    def __init__(self, demonstrated: str, column: Sequence[str], stated: str | None) -> None:
        self._model = _DATE.fullmatch(demonstrated.strip())
        self._wanted = _page_order(demonstrated)
        self._shown = set(map(_date_order, set(column))) - {None}
        self._order = stated or _only(self._shown)

    def __call__(self, cell: str) -> str:
        found = _DATE.fullmatch(_without_month_name(cell))
        if not found:
            return cell
        if len(found[1]) < 4 and len(found[4]) < 4:
            raise ValueError(f"is {cell}, whose century is not known. Write the year in full.")
        order = "ymd" if len(found[1]) == 4 else self._order or ("dmy" if int(found[1]) == int(found[3]) else None)
        if self._wanted is None:
            return self._as_it_stands(cell, found, order)
        if order is None:
            raise ValueError(f"is {cell}, whose day and month could be either way round. Say which: --date-order.")
        return self._written(_parts(cell, found, order), self._wanted, found[5] or "")

    def _as_it_stands(self, cell: str, found: re.Match[str], order: str | None) -> str:
        """With the page's order unknown, nothing can be rewritten. The column must look like the default throughout."""
        if order == "ymd" or (self._model and found[2] != self._model[2]):
            raise ValueError(
                f"is {cell}, and the default does not show the page's order of day and month. {_SHOW_THE_ORDER}"
            )
        if order:
            _parts(cell, found, order)
        elif len(self._shown) > 1:
            raise ValueError(f"is {cell}, in a column that has day and month both ways round. Write them one way.")
        return cell

    def _written(self, parts: dict[str, int], order: str, time: str) -> str:
        model = self._model
        width = 1 if model and min(len(model[1]), len(model[3]), len(model[4])) == 1 else 2
        day = (model[2] if model else "-").join(f"{parts[part]:0{width}}" for part in order)
        if model and model[5]:
            return day + model[0][model.end(4) : model.start(5)] + (time or "00:00")
        return day if re.fullmatch(r"[0:.]*Z?|12:00(:00)? AM", time) else f"{day} {time}"


def _without_month_name(text: str) -> str:
    """`30 Apr 2031` and `April 30, 2031` as ISO dates."""
    words = re.findall(r"[a-z]+|\d+", text[:40].lower())
    months, numbers = [_MONTHS[word] for word in words if word in _MONTHS], sorted(filter(str.isdigit, words), key=len)
    if len(words) == 3 and len(months) == 1 and len(numbers) == 2 and len(numbers[1]) == 4:
        return f"{numbers[1]}-{months[0]}-{numbers[0]}"
    return text
