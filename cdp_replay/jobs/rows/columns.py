"""A column's cells as the values of a parameter.

A cell such as `#N/A` or `1.23457E+15` is refused. A number or a date that can be read two ways is settled by the rest
of its column, or else refused.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from cdp_replay.jobs.rows.read_options import ReadOptions
from cdp_replay.jobs.rows.table import Broken, Exact, Unformatted
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.notation import SHOW_THE_ORDER, WHOLE, Dates, Numbers, example_in, page_order
from cdp_replay.remedies import Remedy
from cdp_replay.text.dates import read_date
from cdp_replay.text.numbers import Unclear, decimal_mark

Converter = Callable[[str], str]
"""Raises ValueError with the end of a sentence."""

_ZEROS_KEPT = lazy_regex(r'="([^"]*)"')
_SHORTENED = lazy_regex(r"\d[.,]\d{1,5}E\+[1-9]\d")
_ERROR = lazy_regex(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|#{4,})")


def converter_for(param: Param, column: Sequence[str], reading: ReadOptions) -> Converter:
    if param.is_secret:
        return str
    if param.type == "date":
        return _checked(Dates(example_in(param), column, reading.date_order), Remedy.DATE_ORDER)
    if param.type == "number":
        written = [cell for cell in column if not isinstance(cell, Exact)]
        numbers = Numbers(example_in(param), written, reading.decimal)
        if param.notation == WHOLE:  # To a page that wants a comma, 1.5 may be fifteen.
            return lambda cell: numbers.exact(cell) if isinstance(cell, Exact) else _intact(cell)
        return _checked(lambda cell: numbers.exact(cell) if isinstance(cell, Exact) else numbers(cell), Remedy.DECIMAL)
    rewrite = _for_text(param.default or "")
    return lambda cell: rewrite(cell) if isinstance(cell, Unformatted) else _intact(cell)


def _for_text(default: str) -> Converter:
    """A text parameter's default can show a notation too."""
    if read_date(default) and page_order(default):
        return Dates(default)
    return Numbers(default).exact if decimal_mark(default) == "," else str


def _checked(convert: Converter, remedy: Remedy) -> Converter:
    def converted(cell: str) -> str:
        try:
            return convert(_intact(cell))
        except Unclear as unclear:
            raise ValueError(f"{unclear} Say which with {remedy}.") from None

    return converted


def doubts_about(param: Param, column: Sequence[str]) -> list[str]:
    """Warnings of cells that are typed as they stand, though the page may read them otherwise."""
    if param.type != "date" or param.is_secret or page_order(example_in(param)):
        return []
    dates = filter(None, map(read_date, column))
    return [
        f"The dates of {param.name!r} are typed as they stand: its default, {param.default}, does not show the page's "
        f"order of day and month. {SHOW_THE_ORDER}"
    ] * any(not date.is_same_either_way for date in dates)


def _intact(cell: str) -> str:
    if isinstance(cell, Broken):
        raise ValueError(cell)
    if isinstance(cell, Exact):
        return cell
    text = cell.strip()
    if _ERROR.fullmatch(text):
        raise ValueError(f"is the spreadsheet error {text}. Correct its formula.")
    if _SHORTENED.fullmatch(text):
        raise ValueError(f"is {text}, a long number that a spreadsheet has cut short. Enter it again, as text.")
    # The way that exports keep a spreadsheet from dropping the zeros of 007.
    return kept[1] if (kept := _ZEROS_KEPT.fullmatch(text)) else text
