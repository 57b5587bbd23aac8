"""Rows in an xlsx workbook, each cell as the sheet shows it."""

from __future__ import annotations

import io
from collections.abc import Collection, Iterable

from cdp_replay import limits
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.bounded.zips import open_zip
from cdp_replay.errors import UsageError
from cdp_replay.jobs.rows import xlsx
from cdp_replay.jobs.rows.table import HEADER_WITHIN_LINES, Row, Table, bounded, find_header, table_of, too_many_rows
from cdp_replay.recipe.spelling import did_you_mean


def read_workbook(name: str, data: bytes, names: Collection[str], sheet: str | None) -> Table:
    try:
        with open_zip(io.BytesIO(data), limits.WORKBOOK_BYTES) as archive:
            book = xlsx.Workbook(archive)
            reader = xlsx.SheetReader(book)
            lines = list(bounded(name, reader.rows(book.source_of(_choose(name, book, names, sheet)))))
        table = table_of(name, _unmerged(lines, reader.merges) if reader.merges else lines, names)
    except PastLimit as error:
        raise UsageError(f"{name} {error}. Split it, or save it as CSV.") from None
    except xlsx.DAMAGE as error:
        raise UsageError(f"{name} cannot be read as an xlsx workbook. Save it again, as xlsx or CSV.") from error
    if reader.hidden_rows:
        table.warnings.append(
            f"{name} has hidden or filtered rows ({reader.hidden_rows}). They are run like the others."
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
    fits = [find_header(book.top_of(sheet, HEADER_WITHIN_LINES), names)[0] for sheet in shown]
    best = [sheet for sheet, fit in zip(shown, fits, strict=True) if fit == max(fits)]
    if len(best) > 1 and max(fits):
        listed = ", ".join(repr(sheet.title) for sheet in best[:10])
        raise UsageError(f"{name} has the recipe's columns on several sheets: {listed}. Choose one with --sheet.")
    return best[0]


def _unmerged(rows: Iterable[Row], merges: Iterable[tuple[int, int, int]]) -> list[Row]:
    """A merged cell's value stands in each of its rows."""
    lines = {row.line: list(row.cells) for row in rows}
    last, room = max(lines, default=0), limits.ROWS_CELLS
    for column, top, bottom in merges:
        for text in lines.get(top, [])[column : column + 1]:
            for line in range(top + 1, min(bottom, last) + 1):
                cells = lines.get(line)
                if (room := room - (max(1, column + 1 - len(cells)) if cells else 1)) < 0:
                    raise PastLimit(too_many_rows())
                if cells:
                    xlsx.put(cells, column, text)
    return [Row(line, tuple(cells)) for line, cells in lines.items()]
