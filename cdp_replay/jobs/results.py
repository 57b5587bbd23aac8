"""The results file: the input's rows and columns, then what became of each row."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import write_atomically
from cdp_replay.jobs.formulas import as_text
from cdp_replay.jobs.inputs import Inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.recipe.model import Recipe

_TELEPHONE = re.compile(r"\+[\d ()./-]+")
_INNER_FORMULA = r"""[{}](?:[^\S\t\r\n]|")*(?=[=+\-@＝＋－＠])(?!-[\d.]+[,;\]}}])"""
_AFTER_OTHER_SEPARATOR = {
    ",": re.compile(_INNER_FORMULA.format(r";\t\r\n")),
    "\t": re.compile(_INNER_FORMULA.format(r",;\t\r\n")),
}
"""By the file's separator. A spreadsheet that splits on another ignores our quotes, and begins a cell inside ours."""
_LONGEST_WORKBOOK_CELL = 32_767


def _as_text_throughout(cell: str, separator: str) -> str:
    """For what a page may have written."""
    return as_text(_AFTER_OTHER_SEPARATOR[separator].sub(r"\g<0>'", cell))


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
            *(*row.cells, outcome.status),
            *(_output(outcome.outputs, name) for name in names),
            *(outcome.error, outcome.bundle, *unused.values()),
        ]
        for row, outcome in zip(inputs.rows, outcomes, strict=True)
    )
    suffix = path.suffix.lower()
    if suffix in (".jsonl", ".ndjson"):
        write_atomically(path, "".join(f"{_json(dict(zip(header, line, strict=True)))}\n" for line in lines))
    elif suffix == ".xlsx":
        try:
            content = _workbook(header, lines)
        except OSError as error:  # openpyxl builds a sheet in a temporary file.
            raise StoreError(f"Cannot write {path}: {error.strerror}. Make room in the temporary folder.") from error
        write_atomically(path, content)
    else:
        text = _separated(header, lines, "\t" if suffix == ".tsv" else ",", len(inputs.columns))
        write_atomically(path, "\ufeff" * inputs.wants_bom + text)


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


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def _texts(line: Iterable[Any]) -> Iterator[str]:
    return (value if isinstance(value, str) else _json(value) for value in line)


def _separated(header: list[str], lines: Iterable[list[Any]], separator: str, own_columns: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(as_text, header))
    for line in lines:
        given = (cell if _TELEPHONE.fullmatch(cell) else as_text(cell) for cell in _texts(line[:own_columns]))
        writer.writerow([*given, *(_as_text_throughout(cell, separator) for cell in _texts(line[own_columns:]))])
    return text.getvalue()


def _workbook(header: list[str], lines: Iterable[list[Any]]) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Results")

    def cell_of(text: str) -> Any:
        clean = ILLEGAL_CHARACTERS_RE.sub("", text).encode("utf-8", "replace").decode()
        cell = WriteOnlyCell(sheet, clean[:_LONGEST_WORKBOOK_CELL])
        cell.data_type = "s"
        return cell

    for line in (header, *lines):
        sheet.append([cell_of(text) if text else None for text in _texts(line)])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
