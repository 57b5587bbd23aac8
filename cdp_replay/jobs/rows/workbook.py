"""Rows in an xlsx workbook, each cell as the sheet shows it."""

from __future__ import annotations

import contextlib
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

from cdp_replay import limits
from cdp_replay.errors import UsageError
from cdp_replay.jobs.rows.table import HEADER_WITHIN_LINES, Broken, Exact, Row, Table, bounded, find_header, table_of
from cdp_replay.recipe.spelling import did_you_mean

_KEPT_DIGITS = 15
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_HIDDEN = re.compile(rb'<(?:\w+:)?row [^>]*hidden="(?:1|true)"')
_UNCOMPUTED = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>|/>)(?:<v ?/>|<v></v>)?</c>',
)


def read_workbook(name: str, data: bytes, names: Collection[str], sheet: str | None) -> Table:
    import openpyxl

    with _explained(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise UsageError(f"{name} unpacks to more than {limits.WORKBOOK_BYTES // limits.MIB} MiB. Save it as CSV.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        chosen = _choose(name, book.worksheets, names, sheet)
        # The streaming reader skips what is said about cells rather than in them.
        source = archive.read(chosen._worksheet_path)
        lines = {line.line: list(line.cells) for line in bounded(name, _lines(chosen))}
    _mend(lines, source)
    table = table_of(name, (Row(number, tuple(cells)) for number, cells in sorted(lines.items())), names)
    if hidden := len(_HIDDEN.findall(source)):
        table.warnings.append(f"{name} has hidden or filtered rows ({hidden}). They are run like the others.")
    table.wants_bom = True
    return table


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UsageError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise UsageError(f"{name} cannot be read as an xlsx workbook. Save it again, as xlsx or CSV.") from error


def _choose(name: str, sheets: list[Any], names: Collection[str], wanted: str | None) -> Any:
    titles = {sheet.title: sheet for sheet in sheets}
    if wanted is not None:
        if wanted not in titles:
            raise UsageError(f"{name} has no sheet {wanted!r}.{did_you_mean(wanted, titles)}")
        return titles[wanted]
    shown = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    fits = [find_header(list(islice(_lines(sheet), HEADER_WITHIN_LINES)), names)[0] for sheet in shown]
    best = [sheet for sheet, fit in zip(shown, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits):
        listed = ", ".join(repr(sheet.title) for sheet in best[:10])
        raise UsageError(f"{name} has the recipe's columns on several sheets: {listed}. Choose one with --sheet.")
    return best[0]


def _lines(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state a size that is too small.
    read = 0
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if (read := read + len(cells)) > limits.ROWS_CELLS:
            raise UsageError(f"The sheet {sheet.title!r} has more than {limits.ROWS_CELLS:,} cells. Save it as CSV.")
        texts = [_shown(cell) for cell in cells]
        while texts and not texts[-1]:
            texts.pop()
        # A sheet has no short lines, and a column may lack a heading.
        yield Row(number, (*texts, "", ""))


def _mend(lines: dict[int, list[str]], source: bytes) -> None:
    from openpyxl.utils import column_index_from_string

    def put(line: int, column: int, text: str) -> None:
        cells = lines.setdefault(line, [])
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    for letters, line in _UNCOMPUTED.findall(source)[: limits.ROWS_COUNT]:
        reason = Broken("is a formula that was never calculated. Open the workbook in a spreadsheet and save it.")
        put(int(line), column_index_from_string(letters.decode()) - 1, reason)
    budget = limits.ROWS_CELLS
    for letters, top, bottom in _MERGED.findall(source):
        column = column_index_from_string(letters.decode()) - 1
        below = range(int(top) + 1, int(bottom) + 1)[:budget]
        budget -= len(below)
        for text in lines.get(int(top), [])[column : column + 1]:
            for line in filter(lines.__contains__, below):
                put(line, column, text)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return Broken(f"shows the error {value}. Mend its formula.")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "General")
    if isinstance(value, datetime.datetime):
        return Exact(f"{value.date()} {_clock(value.time())}".removesuffix(" 00:00"))
    if isinstance(value, datetime.time):
        return _clock(value)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    return str(value).replace("_x000D_", "")


def _clock(time: datetime.time) -> str:
    return time.isoformat("seconds" if time.second else "minutes")


def _number(value: float, number_format: str) -> str:
    """With the zeros that its format shows (`007`, `64.50`), but never rounded, grouped or with a currency."""
    if abs(value) >= 10**_KEPT_DIGITS:
        return Broken("is a number so long that a spreadsheet drops its last digits. Enter it as text.")
    layout = re.sub(r'"[^"]*"|\[[^\]]*\]|[_*].|\\', "", number_format.split(";")[0])
    number = Decimal(f"{value:.{_KEPT_DIGITS}g}") * (100 if "%" in layout else 1)
    whole, _, fraction = f"{abs(number).normalize():f}".partition(".")
    if re.fullmatch(r"0+([- ]0+)+", layout) and not fraction and len(whole) <= layout.count("0"):
        digits = iter(whole.zfill(layout.count("0")))  # A postcode or a telephone number.
        return re.sub("0", lambda _: next(digits), layout)
    before, _, after = layout.partition("E")[0].partition(".")
    fraction = fraction.ljust(after.count("0"), "0")
    return Exact(
        "-" * (number < 0) + whole.zfill(before.count("0")) + f".{fraction}".rstrip(".") + "%" * ("%" in layout)
    )
