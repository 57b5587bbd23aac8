"""Rows whose list is spread over several lines, one for each item.

The other parameters come from a run's first line; further lines may repeat them or leave them empty. Without a column
to group by, each line is a run with one item, and neighbours that differ only in their items are refused.
"""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import attrs

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.jobs.rows import ReadOptions, Row, Table
from cdp_replay.jobs.rows.table import loosely
from cdp_replay.recipe import lists
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.spelling import count, did_you_mean, shorten
from cdp_replay.remedies import Remedy
from cdp_replay.text.truth import read_truth

GROUP_HEADING = "group"
"""What a template calls the column that says which lines go together."""


def headings_for(recipe: Recipe, reading: ReadOptions) -> dict[str, list[str]]:
    """What each parameter's and field's column may be called. A field needs its list's name only if it is shared."""
    uses = Counter(loosely(each.name) for param in recipe.params for each in (param, *param.fields))
    found = {param.name: [reading.heading_of(param.name)] for param in recipe.params}
    for listed in lists.declared(recipe).values():
        for field, column in zip(listed.fields, lists.field_columns(listed), strict=True):
            is_own = uses[loosely(field.name)] == 1 and reading.heading_of(column.name) == column.name
            found[column.name] = [reading.heading_of(column.name), *[field.name] * is_own]
    return found


def key_position(table: Table, heading: str) -> int:
    if (position := table.positions([heading]).get(heading)) is None:
        columns = f" It has {shorten(', '.join(table.columns), 200)}."
        advice = did_you_mean(heading, table.columns) or columns
        raise UsageError(f"{table.name} has no column {heading!r}, which {Remedy.GROUP_BY} names.{advice}")
    return position


def grouped(table: Table, key: int, shared: Sequence[int]) -> list[list[Row]]:
    """Consecutive lines with one key. A line with none goes on from the one above, as under a merged cell."""
    groups: list[list[Row]] = []
    for row in table.rows:
        if groups and _plain(row.cells[key]) in ("", _plain(groups[-1][0].cells[key])):
            groups[-1].append(row)
        else:
            groups.append([row])
    problems = [problem for group in groups for problem in _conflicts(table, group, key, shared)]
    if problems:
        raise RecipeError(f"{table.name} has lines that cannot be grouped, so none was run:", problems[:100])
    return groups


def _conflicts(table: Table, group: Sequence[Row], key: int, shared: Sequence[int]) -> Iterator[str]:
    first = group[0]
    if not _plain(first.cells[key]):
        yield f"Line {first.line} has no {table.columns[key]!r}, and no line above it to go on from."
    for row in group[1:]:
        for position in shared:
            if _plain(row.cells[position]) not in ("", _plain(first.cells[position])):
                yield (
                    f"Line {row.line} goes on from line {first.line}, but has another {table.columns[position]!r}. "
                    f"Make it the same or empty, or give the line a {table.columns[key]!r} of its own."
                )


def split_groups(table: Table, groups: Sequence[Sequence[Row]], key: int) -> Iterator[str]:
    """Warnings of keys that come again further down."""
    began: dict[str, int] = {}
    for first, *_ in groups:
        if (earlier := began.setdefault(_plain(first.cells[key]), first.line)) != first.line:
            yield (
                f"Lines {earlier} and {first.line} have the same {table.columns[key]!r} and others between them, "
                "so they are two runs. Sort the rows if they are one."
            )


def refuse_ungrouped(table: Table, shared: Sequence[int]) -> None:
    """Lines that were meant for one run must not each store a record of their own."""
    for above, row in pairwise(table.rows):
        if all(_plain(row.cells[at]) in ("", _plain(above.cells[at])) for at in shared):
            raise UsageError(
                f"Lines {above.line} and {row.line} of {table.name} differ only in their items, so they may be one run "
                f"or two. Name a column that is the same within a run and changes between runs, with {Remedy.GROUP_BY}."
            )


def items_in(listed: Param, lines: Sequence[Mapping[str, object]]) -> list[dict[str, object]]:
    """A line that says nothing of a list adds no item to it."""
    items = ({field.name: line.get(f"{listed.name}.{field.name}", "") for field in listed.fields} for line in lines)
    return [item for item in items if not says_nothing(listed.fields, map(str, item.values()))]


def says_nothing(columns: Sequence[Param | None], cells: Iterable[str]) -> bool:
    """A spreadsheet's column of checkboxes holds FALSE all the way down, so beside empty cells that is no value."""
    is_box = [column is not None and column.type == "boolean" for column in columns]
    has_others = any(column and column.type != "boolean" for column in columns)
    return all(
        not cell.strip() or (box and has_others and read_truth(cell) is False)
        for box, cell in zip(is_box, cells, strict=True)
    )


def without_unticked_lines(table: Table, recipe: Recipe, reading: ReadOptions) -> Table:
    """Each would otherwise store a record with nothing in it."""
    boxes = (each for param in recipe.params for each in (param, *param.fields) if each.type == "boolean")
    if not any(boxes):
        return table
    params = {each.name: each for param in recipe.params for each in (param, *lists.field_columns(param))}
    headings = {heading: params[name] for name, own in headings_for(recipe, reading).items() for heading in own}
    placed = {position: headings[heading] for heading, position in table.positions(headings).items()}
    columns = [placed.get(position) for position in range(len(table.columns))]
    kept = [row for row in table.rows if not says_nothing(columns, row.cells)]
    if len(kept) == len(table.rows):
        return table
    if not kept:
        raise UsageError(f"{table.name} has no rows, but for boxes that are not ticked. Fill it in.")
    warning = f"Left out {count(len(table.rows) - len(kept), 'line')} with nothing but boxes that are not ticked."
    return attrs.evolve(table, rows=kept, warnings=[*table.warnings, warning])


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFC", cell).strip()
