"""Writes a table in the format that its file's name says, so that a spreadsheet takes its text for text."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import write_atomically
from cdp_replay.jobs.formulas import as_text, as_text_throughout
from cdp_replay.lazy_regex import lazy_regex

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson")

_TELEPHONE = lazy_regex(r"\+[\d ()./-]+")
_LONGEST_WORKBOOK_CELL = 32_767


def write_table(
    path: Path, header: Sequence[str], lines: Iterable[Sequence[Any]], *, own_columns: int = 0, bom: bool = False
) -> None:
    """As xlsx, JSON Lines, TSV or else CSV. The first `own_columns` hold the user's text, and the rest a page's."""
    if separator := separator_of(path):
        write_atomically(path, "\ufeff" * bom + _separated(header, lines, separator, own_columns))
    elif path.suffix.lower() == ".xlsx":
        try:
            content = _workbook(header, lines)
        except OSError as error:  # openpyxl builds a sheet in a temporary file.
            raise StoreError(f"Cannot write {path}: {error.strerror}. Make room in the temporary folder.") from error
        write_atomically(path, content)
    else:
        write_atomically(path, "".join(f"{_json(dict(zip(header, line, strict=True)))}\n" for line in lines))


def separator_of(path: Path) -> str:
    """Empty for a format that has none."""
    return {".xlsx": "", ".jsonl": "", ".ndjson": "", ".tsv": "\t"}.get(path.suffix.lower(), ",")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def texts_of(line: Iterable[Any]) -> Iterator[str]:
    return (value if isinstance(value, str) else _json(value) for value in line)


def _separated(header: Sequence[str], lines: Iterable[Sequence[Any]], separator: str, own_columns: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(map(as_text, header))
    for line in lines:
        given = (cell if _TELEPHONE.fullmatch(cell) else as_text(cell) for cell in texts_of(line[:own_columns]))
        writer.writerow([*given, *(as_text_throughout(cell, separator) for cell in texts_of(line[own_columns:]))])
    return text.getvalue()


def text_cell(sheet: Any, text: str) -> Any:
    """For a sheet that is being written."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    clean = ILLEGAL_CHARACTERS_RE.sub("", text).encode("utf-8", "replace").decode()
    cell = WriteOnlyCell(sheet, clean[:_LONGEST_WORKBOOK_CELL])
    cell.data_type = "s"
    return cell


def _workbook(header: Sequence[str], lines: Iterable[Sequence[Any]]) -> bytes:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Results")
    for line in (header, *lines):
        sheet.append([text_cell(sheet, text) if text else None for text in texts_of(line)])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
