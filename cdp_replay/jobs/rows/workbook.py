"""Rows in an xlsx workbook: which sheet, and which of its lines."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Collection
from itertools import islice

from cdp_replay import limits
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.bounded.zips import open_zip
from cdp_replay.errors import UsageError
from cdp_replay.jobs.rows import xlsx
from cdp_replay.jobs.rows.read_options import ReadOptions
from cdp_replay.jobs.rows.table import HEADER_WITHIN_LINES, Row, Table, bounded, find_header, table_of
from cdp_replay.recipe.spelling import count, did_you_mean
from cdp_replay.remedies import Remedy

_START_BYTES = 2 * limits.MIB  # The widths of all 16,384 columns can come before the first row.
_LINES_NAMED = 6


def read_workbook(name: str, data: bytes, names: Collection[str], reading: ReadOptions) -> Table:
    try:
        with open_zip(io.BytesIO(data), limits.WORKBOOK_BYTES) as archive:
            book = xlsx.Workbook(archive)
            source = book.source_of(_choose(name, book, names, reading.sheet))
            reader = xlsx.SheetReader(book, source, trusts_formulas=reading.trust_formulas)
            lines = bounded(name, reader.rows())
            if reader.merges:
                lines = bounded(name, _unmerged(lines, reader.merges))
    except PastLimit as error:
        raise UsageError(f"{name} {error}. Split it, or save it as CSV.") from None
    except xlsx.DAMAGE as error:
        raise UsageError(
            f"{name} cannot be read as an xlsx workbook. Save it again, as an ordinary Excel workbook or as CSV."
        ) from error
    below_header = lines[find_header(lines, names)[1] + 1 :]
    hidden = reader.hidden_lines.intersection(row.line for row in below_header)
    skipped = hidden if reading.hidden_rows == "skip" else set()
    if skipped and len(skipped) == len(below_header):
        raise UsageError(f"{name} shows no rows: all are hidden. Clear its filter.")
    table = table_of(name, [row for row in lines if row.line not in skipped], names)
    if hidden and not reading.hidden_rows:
        named = ", ".join(map(str, sorted(hidden)[:_LINES_NAMED])) + " and more" * (len(hidden) > _LINES_NAMED)
        raise UsageError(
            f"{name} has {count(len(hidden), 'row')} hidden by a filter or by hand (line {named}), so none was run. "
            f"Say with {Remedy.HIDDEN_ROWS} whether to skip or include hidden rows."
        )
    table.wants_bom = True
    return table


def _choose(name: str, book: xlsx.Workbook, names: Collection[str], wanted: str | None) -> xlsx.Sheet:
    titles = {sheet.title: sheet for sheet in book.sheets}
    if wanted is not None:
        if wanted not in titles:
            raise UsageError(f"{name} has no sheet {wanted!r}.{did_you_mean(wanted, titles)}")
        return titles[wanted]
    shown = [sheet for sheet in book.sheets if sheet.is_visible]
    if len(shown) == 1:
        return shown[0]
    fits = [find_header(_top_of(book, sheet), names)[0] for sheet in shown]
    best = [sheet for sheet, fit in zip(shown, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits):
        listed = ", ".join(repr(sheet.title) for sheet in best[:10])
        raise UsageError(f"{name} has the recipe's columns on several sheets: {listed}. Choose with {Remedy.SHEET}.")
    return best[0]


def _top_of(book: xlsx.Workbook, sheet: xlsx.Sheet) -> list[Row]:
    top: list[Row] = []
    reader = xlsx.SheetReader(book, book.start_of(sheet, _START_BYTES), trusts_formulas=True)
    with contextlib.suppress(*xlsx.DAMAGE):  # It may end anywhere, and a real fault is reported by the full reading.
        top += islice(reader.rows(), HEADER_WITHIN_LINES)
    return top


def _unmerged(rows: list[Row], merges: Collection[tuple[int, int, int]]) -> list[Row]:
    """A merged cell's value stands in each of its rows."""
    lines = {row.line: list(row.cells) for row in rows}
    last, room = max(lines, default=0), limits.ROWS_CELLS
    for column, top, bottom in merges:
        for text in lines.get(top, [])[column : column + 1]:
            for line in range(top + 1, min(bottom, last) + 1):
                cells = lines.get(line)
                if (room := room - (max(1, column + 1 - len(cells)) if cells else 1)) < 0:
                    raise xlsx.too_many_cells()
                if cells:
                    xlsx.put(cells, column, text)
    return [Row(line, tuple(cells)) for line, cells in lines.items()]
