"""One run's table as a file, which a batch can take as its rows."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cdp_replay.errors import UsageError
from cdp_replay.jobs.formulas import GUARDED_HEADING, as_text_throughout
from cdp_replay.jobs.table_files import SUFFIXES, separator_of, texts_of, write_table
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.steps import Extract, ForEach
from cdp_replay.remedies import Remedy


class OutputFile:
    """Whatever is wrong with it is refused when it is made, so before the run has done anything."""

    def __init__(self, recipe: Recipe, path: Path, name: str | None = None) -> None:
        self.path, self._recipe = path.expanduser(), recipe
        if path.suffix.lower() not in SUFFIXES:
            raise UsageError(f"{path} does not say its format. End its name in .csv, .tsv, .xlsx or .jsonl.")
        if self.path.is_dir() or not os.access(self.path.parent, os.W_OK) or not self.path.parent.is_dir():
            raise UsageError(f"{path} cannot be written. Name a file in a folder that exists and is yours to write.")
        self.name = self._chosen(name)

    def _chosen(self, name: str | None) -> str | None:
        """None if the recipe has no table, so that its outputs make one row."""
        steps = [step for step in self._recipe.all_steps() if step.output]
        kinds: dict[str, str] = {step.output: "string" for step in steps}
        kinds |= {output.name: output.type for output in self._recipe.outputs}
        kinds |= {s.output: "table" for s in steps if isinstance(s, ForEach) or (isinstance(s, Extract) and s.columns)}
        if not kinds:
            raise UsageError(
                "The recipe has no output to write. Add an `extract` step, or point at a list as you record."
            )
        if name is not None and name not in kinds:
            advice = did_you_mean(name, kinds) or f" It has {shorten(', '.join(kinds), 200)}."
            raise UsageError(f"The recipe has no output {shorten(name)!r}.{advice}")
        tables = [each for each in kinds if kinds[each] == "table"] or [each for each in kinds if kinds[each] == "list"]
        if name is None and len(tables) > 1:
            raise UsageError(f"The recipe has several tables: {', '.join(tables)}. Choose one with {Remedy.TABLE}.")
        return name or next(iter(tables), None)

    def write(self, outputs: Mapping[str, Any]) -> int:
        """Returns the number of rows."""
        found = outputs.get(self.name, []) if self.name else outputs
        items = found if isinstance(found, list) else [found]
        rows = [
            _flat(item if isinstance(item, Mapping) and not _is_money(item) else {self.name: item}) for item in items
        ]
        header = list(dict.fromkeys(name for row in rows for name in row)) or self._declared_columns()
        lines = [[row.get(name, "") for name in header] for row in rows]
        cells = [list(texts_of(line)) for line in lines]
        if separator := separator_of(self.path):
            marks = [any(as_text_throughout(cell, separator) != cell for cell in line) for line in cells]
            if any(marks):
                header.append(GUARDED_HEADING)
                lines = [[*line, "yes" * is_marked] for line, is_marked in zip(lines, marks, strict=True)]
        # Without the mark, a spreadsheet reads UTF-8 as its own code page.
        write_table(self.path, header, lines, bom=not all(cell.isascii() for line in (header, *cells) for cell in line))
        return len(lines)

    def _declared_columns(self) -> list[str]:
        steps = (step for step in self._recipe.all_steps() if isinstance(step, Extract) and step.bind == self.name)
        return next((list(step.columns) for step in steps if step.columns), [self.name or "value"])


def _is_money(value: object) -> bool:
    return isinstance(value, Mapping) and value.keys() == {"amount", "currency"}


def _flat(row: Mapping[Any, Any]) -> dict[str, Any]:
    """Money takes two columns, so that a spreadsheet can add up the first."""
    flat: dict[str, Any] = {}
    for name, value in row.items():
        flat |= {name: value["amount"], f"{name}.currency": value["currency"]} if _is_money(value) else {name: value}
    return flat
