"""The results file: the input's rows and columns, then what became of each row."""

from __future__ import annotations

import itertools
import os
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import write_atomically
from cdp_replay.jobs.inputs import Inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.table_files import write_table
from cdp_replay.recipe.model import Recipe


def write_results(path: Path, recipe: Recipe, inputs: Inputs, outcomes: Sequence[RowOutcome]) -> None:
    """In the format that the file's name says: xlsx, JSON Lines, TSV or else CSV."""
    names = _output_columns(recipe, outcomes)
    header = list(inputs.columns)
    # Beside `done`, a cell that filled no parameter would look as though the site had it.
    unused = {"not_entered": ", ".join(inputs.unused_columns)} if inputs.unused_columns else {}
    for name in ("status", *(".".join(name) for name in names), "error", "bundle", *unused):
        while name.casefold() in map(str.casefold, header):
            name = f"result_{name}"
        header.append(name)
    lines = (
        [
            *(*cells, outcome.status),
            *(_output(outcome.outputs, name) for name in names),
            *(outcome.error, outcome.bundle, *unused.values()),
        ]
        for row, outcome in zip(inputs.rows, outcomes, strict=True)
        for cells in (row.cells, *row.further_lines)
    )
    write_table(path, header, lines, own_columns=len(inputs.columns), bom=inputs.wants_bom)


def copy_aside(path: Path) -> Path | None:
    """Keep results.csv, if there is one, as results.1.csv or under the next free number."""
    try:
        content, mode = path.read_bytes(), path.stat().st_mode
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"Cannot keep a copy of {path}: {error.strerror}. Name another results file.") from error
    numbered = (path.with_stem(f"{path.stem}.{number}") for number in itertools.count(1))
    copy = next(each for each in numbered if not os.path.lexists(each))
    write_atomically(copy, content, private=not mode & stat.S_IROTH)
    return copy


def _output_columns(recipe: Recipe, outcomes: Sequence[RowOutcome]) -> list[tuple[str, ...]]:
    """Money takes two columns, so that a spreadsheet can add up the first."""
    kinds: dict[str, str] = {output.name: output.type for output in recipe.outputs}
    for outcome in outcomes:
        kinds |= {name: "" for name in outcome.outputs if name not in kinds}
    return [column for name, kind in kinds.items() for column in [(name,), (name, "currency")][: 1 + (kind == "money")]]


def _output(outputs: Mapping[str, Any], column: tuple[str, ...]) -> Any:
    value = outputs.get(column[0], "")
    if isinstance(value, Mapping) and value.keys() == {"amount", "currency"}:
        return value["currency" if len(column) > 1 else "amount"]
    return value if len(column) == 1 else ""
