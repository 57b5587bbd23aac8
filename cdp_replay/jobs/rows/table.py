"""From lines of cells to a table: which line is the header, which column is which parameter, and what is no row.

The header may stand below a title or blank lines. Blank lines and a repeated header are skipped, and spaces around a
cell are dropped. A total, a closing note, and a line with more cells than the header are refused.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

import attrs

from cdp_replay import limits
from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.jobs.rows.totals import TOTAL, is_total
from cdp_replay.recipe.spelling import shorten

HEADER_WITHIN_LINES = 50


class Exact(str):
    """A cell whose notation is ours and not a locale's: a workbook's or JSON's number, or an ISO date."""

    __slots__ = ()


class Unformatted(Exact):
    """A number or a date from JSON or Python, which unlike a workbook's is not shown in any notation."""

    __slots__ = ()


class Broken(str):
    """A cell that has lost its value. The text says how, as the end of a sentence."""


@attrs.frozen
class Row:
    line: int
    cells: tuple[str, ...]


@attrs.define
class Table:
    name: str
    columns: tuple[str, ...]
    rows: list[Row]
    warnings: list[str] = attrs.Factory(list)
    wants_bom: bool = False
    """It was saved by a spreadsheet, which will take results for UTF-8 only if they are marked so."""

    def positions(self, names: Collection[str]) -> dict[str, int]:
        """The column of each name that has one."""
        loose = {loosely(name): name for name in names}
        found: dict[str, list[int]] = {}
        for position, column in enumerate(self.columns):
            if name := column if column in names else loose.get(loosely(column)):
                found.setdefault(name, []).append(position)
        for name, places in found.items():
            if len(places) > 1:
                numbers = " and ".join(str(place + 1) for place in places[:5])
                raise UsageError(f"{self.name}: columns {numbers} are each {name!r}. Rename or remove all but one.")
        return {name: places[0] for name, places in found.items()}


def loosely(heading: str) -> str:
    """`First Name*` and `first_name` are one heading."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", heading[:300]).casefold()) or heading.strip()


def find_header(lines: Sequence[Row], names: Collection[str]) -> tuple[int, int]:
    """How many of `names` the likeliest header has, and its index. A title above it has fewer, or fewer cells."""
    wanted = set(map(loosely, names))

    def likelihood(index: int) -> tuple[int, bool, int]:
        cells = [cell for cell in lines[index].cells[: limits.ROWS_COLUMNS] if cell.strip()]
        return len(wanted.intersection(map(loosely, cells))), len(cells) > 1, -index

    best = max(map(likelihood, range(min(len(lines), HEADER_WITHIN_LINES))), default=(0, False, 0))
    return best[0], -best[2]


def bounded(name: str, lines: Iterable[Row]) -> list[Row]:
    """The lines that are not blank, refused once there are too many."""
    kept: list[Row] = []
    cells = 0
    for line in lines:
        if any(map(str.strip, line.cells)):
            cells += len(line.cells)
            if len(kept) > limits.ROWS_COUNT or cells > limits.ROWS_CELLS:
                raise UsageError(f"{name} {too_many_rows()}. Split it.")
            kept.append(line)
    return kept


def too_many_rows() -> str:
    return f"has more than {limits.ROWS_COUNT:,} rows or {limits.ROWS_CELLS:,} cells"


def table_of(name: str, kept: Sequence[Row], names: Collection[str]) -> Table:
    """Of the lines that `bounded` has kept."""
    if not kept:
        raise UsageError(f"{name} is empty. It needs a header that names the recipe's parameters, then the rows.")
    matched, index = find_header(kept, names)
    if not matched:
        raise no_header(name, kept[index].cells, names)
    header, body = kept[index], kept[index + 1 :]
    width = max(position for position, cell in enumerate(header.cells, 1) if cell.strip())
    is_wider = any("".join(line.cells[width:]).strip() for line in body)
    if is_wider:
        width = len(header.cells)  # A column with no heading, but inside the table.
    if width > limits.ROWS_COLUMNS or width * len(body) > limits.ROWS_CELLS:
        raise UsageError(f"{name} has more than {limits.ROWS_COLUMNS:,} columns or {limits.ROWS_CELLS:,} cells.")
    columns = tuple(cell.strip() for cell in header.cells[:width])
    body = [line for line in body if not _repeats(line, columns)]
    if problems := list(islice(_faults(body, columns, is_wider), limits.RECIPE_PROBLEMS)):
        raise RecipeError(f"{name} has lines that are not rows of its table:", problems)
    return Table(name, columns, [fitted(line, width) for line in body])


def fitted(line: Row, width: int) -> Row:
    lacking = width - len(line.cells)
    return Row(line.line, line.cells + ("",) * lacking if lacking > 0 else line.cells[:width]) if lacking else line


def _repeats(line: Row, columns: tuple[str, ...]) -> bool:
    """Files that were joined have the header again."""
    return line.cells[0].strip() == columns[0] and tuple(map(str.strip, line.cells[: len(columns)])) == columns


def no_header(name: str, cells: Sequence[str], names: Collection[str]) -> UsageError:
    # The line is not quoted: with no header it is a row, and may hold a secret.
    return UsageError(
        f"{name} has no header that names a parameter of the recipe ({shorten(', '.join(names), 200)}). "
        f"Put a line above the rows that names each of its {len(cells)} columns."
    )


def _faults(body: Sequence[Row], columns: Sequence[str], is_wider: bool) -> Iterator[str]:
    width, named = len(columns), sum(map(bool, columns))
    for index, line in enumerate(body):
        is_full = len(line.cells) >= width and all(map(str.strip, line.cells[:width]))
        if is_full and not is_wider and line is not body[-1]:
            continue
        first = next(filter(None, map(str.strip, line.cells)), "")
        is_at_end = index > 0 and index >= len(body) - 3
        is_set_apart = is_at_end and line.line > body[index - 1].line + 1
        if any(map(str.strip, line.cells[width:])):
            yield (
                f"Line {line.line} has more cells than the header's {width}. "
                "Put quotes around a value that holds the separator."
            )
        elif index and TOTAL.is_all_of(first.rstrip(": ")) and _filled(line) < named:
            yield f"Line {line.line} looks like a total. Delete it, or fill in its other cells if it is a row."
        elif line is body[-1] and _ends_in_total(body, width):
            yield f"Line {line.line} looks like a total of the lines above. Delete it, or move it up if it is a row."
        elif named > 1 and (len(line.cells) == 1 or is_set_apart) and _filled(line) == 1:
            yield f"Line {line.line} looks like a note. Delete it, or give it its other cells if it is a row."


def _ends_in_total(body: Sequence[Row], width: int) -> bool:
    *above, last = (fitted(line, width).cells for line in body)
    return is_total(last, above)


def _filled(line: Row) -> int:
    return sum(bool(cell.strip()) for cell in line.cells)
