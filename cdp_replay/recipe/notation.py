"""Numbers and dates, from the notation that they were given in to that of the demonstration.

A parameter's `notation`, or else its default, is the one that the page is known to take. Every value of a run is
converted here, once or more: what has been converted stays as it is.

No digits are added or dropped. With the default `64,50`, `1,234.5` is entered as `1234,5`, and `1.250` is refused, as
it may be a fraction or thousands. With the default `2031-04-30`, `01/02/2031` is refused; with `01/02/2031`, which does
not show the page's order, so is `2031-05-02`. A number that is not given as text gets a point if the default shows no
mark.
"""

from __future__ import annotations

import datetime
import functools
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.model import Param
from cdp_replay.text.dates import WrittenDate, read_date
from cdp_replay.text.numbers import Unclear, decimal_mark, lone_separator, normalized, plain_forms

SHOW_THE_ORDER = "Give the parameter a default whose day is over 12."

_EXPONENT = lazy_regex(r"[+-]?\d+([.,]\d+)?[eE][+-]?\d\d?")
_LONGEST_NUMBER = 100

ISO = "YYYY-MM-DD"
WHOLE = "0"
"""The page was shown only a whole number, so its decimal mark is not known."""
_DATE_NOTATION = lazy_regex(r"(YYYY([-/.])MM?\2DD?|(DD?([-/.])MM?\4|MM?([-/.])DD?\5|\?\?([-/])\?\?\6)YYYY)([T ]hh:mm)?")
_NUMBER_NOTATION = lazy_regex(r"0([.,]00?)?")
_EXAMPLE = {"YYYY": "2031", "MM": "03", "M": "3", "DD": "25", "D": "25", "??": "01", "hh": "00", "mm": "00"}


def notation_fault(param: Param) -> str:
    """What is wrong with its `notation`, as the end of a sentence; "" when nothing is."""
    if param.type == "date" and not _DATE_NOTATION.fullmatch(param.notation or ISO):
        return "must be such as DD.MM.YYYY, M/D/YYYY or YYYY-MM-DD hh:mm."
    if param.type == "number" and not _NUMBER_NOTATION.fullmatch(param.notation or WHOLE):
        return "must be 0.00, 0,00 or 0."
    return "is only for a date or a number." if param.notation and param.type not in ("date", "number") else ""


def date_notation(text: str, order: str | None = None) -> str:
    """That of a date. `order` settles one that does not show its own."""
    if not (date := read_date(text)):
        return ""
    width = 1 if min(map(len, date.fields)) == 1 else 2
    parts = {"y": "YYYY", "m": "M" * width, "d": "D" * width, "?": "??"}
    written = date.separator.join(parts[part] for part in date.order or order or "??y")
    return written + (f"{date.before_time[0]}hh:mm" if date.time else "")


def example_in(param: Param) -> str:
    """A value that shows as much of the page's notation as is known."""
    default = param.default or ""
    if not param.notation or ("?" in param.notation and read_date(default)):
        return default
    return re.sub(r"Y+|M+|D+|\?+|hh|mm", lambda part: _EXAMPLE.get(part[0], ""), param.notation)


def _is_written_as(text: str, example: str) -> bool:
    date, model = read_date(text), read_date(example)
    if date and model:
        is_in_order = date.order == model.order or (date.order is None and model.order != "ymd")
        return date.separator == model.separator and is_in_order
    return decimal_mark(text) in (None, decimal_mark(example))


def in_notation(param: Param, value: object) -> str:
    """A value that comes alone, as the text to enter. A ValueError says what is wrong, as the end of a sentence.

    A number or a date that is not text has no notation of its own, so it takes the default's whatever the type.
    """
    default, text = example_in(param), str(value)
    if param.is_secret or (text == (param.default or "") and _is_written_as(text, default)):
        return text
    if isinstance(value, float | Decimal) and (number := Decimal(text)).is_finite():
        return Numbers(default).exact(f"{number:f}") if abs(number.adjusted()) < _LONGEST_NUMBER else text
    if isinstance(value, datetime.date) and read_date(default) and (param.type == "date" or page_order(default)):
        return Dates(default)(re.sub(r"(?<= \d\d:\d\d):00$", "", text))
    if param.type == "number" and not param.choices:
        return _lone_number(text.strip(), default)
    if param.type == "date" and default and not param.choices:
        return _lone_date(text.strip(), default)
    return text


def _lone_number(text: str, default: str) -> str:
    """Where the default shows no decimal mark, whoever gave the text knows the page better than we do."""
    mark = decimal_mark(default)
    if mark is None or lone_separator(normalized(text)) == mark:
        return text
    try:
        return Numbers(default)(text)
    except Unclear as unclear:
        meanings = " or ".join(form.replace(".", mark) for form in plain_forms(text).values())
        raise ValueError(f"{unclear} Write {meanings}.") from None


def _lone_date(text: str, default: str) -> str:
    """A date that looks like the default, and does not show another order, is in the default's."""
    date, model = read_date(text), read_date(default)
    is_alike = date and model and date.separator == model.separator and model.order != "ymd"
    try:
        return Dates(default, [text], model.order if date and model and is_alike and not date.order else None)(text)
    except Unclear as unclear:
        raise ValueError(f"{unclear} Write it as 2031-04-30.") from None


def page_order(default: str) -> str | None:
    """`ymd`, `dmy` or `mdy`, unless the default leaves it open."""
    model = read_date(default)
    return model.order if model else "ymd"


def _only(found: Iterable[str | None]) -> str | None:
    distinct = set(found) - {None}
    return distinct.pop() if len(distinct) == 1 else None


class Numbers:
    """Converts the numbers of a column, in which one `64,50` settles every `1,250`, unless the mark is `stated`."""

    def __init__(self, default: str, column: Sequence[str] = (), stated: str | None = None) -> None:
        self._wanted = decimal_mark(default) or "."
        self._stated, self._column = stated, column

    @functools.cached_property
    def _shown(self) -> str | None:
        return _only(map(decimal_mark, self._column))

    def __call__(self, text: str) -> str:
        return self._converted(text, self._stated)

    def exact(self, text: str) -> str:
        """For a number that a program wrote, whose mark is a point."""
        return self._converted(text, ".")

    def _converted(self, text: str, mark: str | None) -> str:
        if _EXPONENT.fullmatch(text):
            text, mark = f"{Decimal(text.replace(',', '.')):f}", "."
        forms = plain_forms(text)
        if not forms:
            return text
        mark = mark or (next(iter(forms)) if len(set(forms.values())) == 1 else self._shown)
        if mark is None:
            raise Unclear(f"is {text}, which may be a fraction or thousands.")
        if mark not in forms:
            raise ValueError(f"is {text}, which is no number if {mark!r} is the decimal mark.")
        return forms[mark].replace(".", self._wanted)


def _day(text: str, date: WrittenDate, order: str) -> datetime.date:
    if day := date.readings().get(order):
        return day
    raise ValueError(f"is {text}, which is no day in the order {order}.")


class Dates:
    """Converts the dates of a column, in which one `30/04/2031` settles every `01/02/2031`."""

    def __init__(self, default: str, column: Sequence[str] = (), stated: str | None = None) -> None:
        self._model = read_date(default)
        self._wanted = page_order(default)
        self._shown = {date.order for date in map(read_date, set(column)) if date} - {None, "ymd"}
        self._order = stated or _only(self._shown)

    def __call__(self, text: str) -> str:
        date = read_date(text)
        if not date:
            return text
        if not date.has_century:
            raise ValueError(f"is {text}, whose century is not known. Write the year in full.")
        order = "ymd" if date.order == "ymd" else self._order or ("dmy" if date.is_same_either_way else None)
        if self._wanted is None:
            return self._as_it_stands(text, date, order)
        if order is None:
            raise Unclear(f"is {text}, whose day and month could be either way round.")
        return self._written(_day(text, date, order), self._wanted, date.time)

    def _as_it_stands(self, text: str, date: WrittenDate, order: str | None) -> str:
        """With the page's order unknown, nothing can be rewritten. The column must look like the default throughout."""
        if order == "ymd" or (self._model and date.separator != self._model.separator):
            raise ValueError(
                f"is {text}, and the default does not show the page's order of day and month. {SHOW_THE_ORDER}"
            )
        if order:
            _day(text, date, order)
        elif len(self._shown) > 1:
            raise ValueError(f"is {text}, in a column that has day and month both ways round. Write them one way.")
        return text

    def _written(self, day: datetime.date, order: str, time: str) -> str:
        model, parts = self._model, {"y": day.year, "m": day.month, "d": day.day}
        width = 1 if model and min(map(len, model.fields)) == 1 else 2
        written = (model.separator if model else "-").join(f"{parts[part]:0{width}}" for part in order)
        if model and model.time:
            return written + model.before_time + (time or "00:00")
        return written if re.fullmatch(r"[0:.]*Z?|12:00(:00)? AM", time) else f"{written} {time}"
