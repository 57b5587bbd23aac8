"""Workbooks for a batch, as bytes."""

import io
import re
import zipfile

import openpyxl


def workbook(*sheets, formats=(), merged=(), hidden=(), is_calculated=True):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, number_format in formats:
        sheet[cell].number_format = number_format
    for cells in merged:
        sheet.merge_cells(cells)
    for line in hidden:
        sheet.row_dimensions[line].hidden = True
    book.calculation.fullCalcOnLoad = not is_calculated
    book.save(content := io.BytesIO())
    return content.getvalue()


def rewritten(content, part, change):
    """The workbook with one part changed, or left out where `change` gives None."""
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            if (source := change(old.read(name)) if name == part else old.read(name)) is not None:
                new.writestr(name, source)
    return out.getvalue()


# For the parameters `memo` and `amount`: one file of each kind that stops a batch.
HIDDEN = workbook([["memo", "amount"], ["Bus", 5], ["Hotel", 600], ["Bus", 7]], hidden=[3])
MISNAMED = b"memo,Importe\nBus,9.50\n"
UNCALCULATED = rewritten(
    workbook([["memo", "amount"], ["Bus", "=2*3"]], is_calculated=False),
    "xl/worksheets/sheet1.xml",
    lambda sheet: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", sheet),
)
