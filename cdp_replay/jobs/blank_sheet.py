"""The sheet to fill in for a batch: a column for each input, and in a workbook the choices as drop-downs."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cdp_replay.errors import UsageError
from cdp_replay.filesystem import write_atomically
from cdp_replay.jobs.grouping import GROUP_HEADING
from cdp_replay.jobs.table_files import text_cell, write_table
from cdp_replay.recipe.lists import field_columns
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.spelling import shorten
from cdp_replay.remedies import Remedy

_LAST_ROW = 1_048_576
_LONGEST_PROMPT = 250  # A spreadsheet takes a workbook with a longer one for damaged.
_FORMATS = {"number": "General", "date": "yyyy-mm-dd", "boolean": "General"}
"""Any other column is text, so that a spreadsheet keeps the zeros of 007."""


def group_column(recipe: Recipe) -> str | None:
    """The heading of the column that gathers a run's lines, if the recipe has a list."""
    heading = GROUP_HEADING
    while any(heading == each.name.casefold() for param in recipe.params for each in (param, *param.fields)):
        heading = f"row_{heading}"
    return heading if any(param.fields for param in recipe.params) else None


def write_blank_sheet(recipe: Recipe, path: Path) -> list[str]:
    """Returns the headings. There is no row of examples, since a batch would enter it."""
    columns = [each for param in recipe.params if not param.is_secret for each in field_columns(param) or [param]]
    if not columns:
        raise UsageError(f"The recipe has no parameters that rows could fill. Make one {Remedy.MAKE_PARAM}.")
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise UsageError(f"{path} does not say its format. End its name in .xlsx, .csv or .tsv.")
    if path.exists():
        raise UsageError(f"{path} exists, and may have been filled in. Name another file, or delete it.")
    if heading := group_column(recipe):
        about = "Give each run a number. For a further item, leave this and the run's other cells empty."
        columns.insert(0, Param(name=heading, description=about))
    headings = [column.name for column in columns]
    if path.suffix.lower() == ".xlsx":
        write_atomically(path, _workbook(columns))
    else:
        write_table(path, headings, [], bom=not "".join(headings).isascii())
    return headings


def _workbook(columns: Sequence[Param]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook(write_only=True)
    sheet, options = book.create_sheet("Rows"), book.create_sheet("Choices")
    options.sheet_state, sheet.freeze_panes = "hidden", "A2"
    offered = [_options_of(column) for column in columns]
    for number, (column, own) in enumerate(zip(columns, offered, strict=True), 1):
        letter = get_column_letter(number)
        sheet.column_dimensions[letter].width = min(max(12, *(len(text) + 4 for text in (column.name, *own))), 40)
        sheet.column_dimensions[letter].number_format = _FORMATS.get(column.type, "@")
        sheet.data_validations.append(_validation(column, letter, len(own)))
    header = [text_cell(sheet, column.name) for column in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for at in range(max(map(len, offered))):
        options.append([text_cell(options, own[at]) if at < len(own) else None for own in offered])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _options_of(column: Param) -> Sequence[str]:
    return ("yes", "no") if column.type == "boolean" else column.choices or column.offered


def _validation(column: Param, letter: str, options: int) -> Any:
    """Only `choices` refuse other text. What a page offered may have changed since."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.worksheet.datavalidation import DataValidation

    example = f"For example: {column.default}" if column.default and not options else ""
    notes = (
        column.description,
        "Required." * column.required,
        "The path of a file." * (column.type == "file"),
        example,
    )
    prompt = shorten(ILLEGAL_CHARACTERS_RE.sub("", " ".join(filter(None, notes))), _LONGEST_PROMPT)
    return DataValidation(
        type="list" if options else None,
        formula1=f"Choices!${letter}$1:${letter}${options}" if options else None,
        sqref=f"{letter}2:{letter}{_LAST_ROW}",
        allow_blank=True,
        showErrorMessage=bool(column.choices),
        showInputMessage=bool(prompt),
        prompt=prompt or None,
    )
