"""An xlsx file, each part counted before it is parsed.

openpyxl's `load_workbook` will not do. Read-only, it tells of no merges or hidden rows, and gives a formula or its
stored result but not both. Otherwise it loads every sheet, and refuses a workbook for a font or a fill that it does not
know. Its parsers of cells and texts build objects for each, which takes several times as long as the XML does.
A file that is no workbook raises one of `DAMAGE`.
"""

from __future__ import annotations

import functools
import math
import re
import string
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

import attrs
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601, to_excel
from openpyxl.xml.constants import ARC_ROOT_RELS, ARC_WORKBOOK, REL_NS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

from cdp_replay import limits
from cdp_replay.bounded import zips
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.jobs.rows.number_formats import NumberFormat, formatted, iso_text
from cdp_replay.jobs.rows.table import Broken, Exact, Row
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.remedies import Remedy

# The XML parsers' errors are SyntaxErrors, and openpyxl raises TypeError for a field that it does not expect.
DAMAGE = (*zips.DAMAGE, SyntaxError, LookupError, ArithmeticError, TypeError, AttributeError)

_ELEMENTS_A_CELL = 3
_LONGEST_FORMAT = 255
_PARSED_AT_ONCE = 16 * limits.KIB
_PREFIX = lazy_regex(rb"<(\w{1,20}:|)(?:sheetData|sst)\b")
_TRUE, _FALSE = ("1", "true"), ("0", "false")
_MAIN = {"": SHEET_MAIN_NS}
_ROW, _VALUE, _FORMULA, _MERGE = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "mergeCell"))
_SHARED_TEXT, _INLINE_TEXT, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "is", "r", "t"))
# openpyxl has the accounting format without its semicolons.
_BUILT_IN = {**BUILTIN_FORMATS, 44: BUILTIN_FORMATS[44].replace(")_(", ");_(")}
_CALCULATE = "Open the workbook in a spreadsheet, recalculate it and save it"


@attrs.frozen
class Sheet:
    title: str
    part: str
    is_visible: bool


class _Package:
    """The zip, in the form that openpyxl reads from."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._names = archive, {name.lower(): name for name in archive.namelist()}

    def has(self, part: str) -> bool:
        return part.lower() in self._names

    def read(self, part: str) -> bytes:
        source = zips.read_member(self._archive, self._names[part.lower()])
        if source.count(b"<") - source.count(b"</") > _ELEMENTS_A_CELL * limits.WORKBOOK_CELLS:
            raise too_many_cells()
        return source

    def open(self, part: str) -> Any:
        return self._archive.open(self._names[part.lower()])

    def related(self, listing: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part in a list of relationships, by id."""
        found = get_dependents(self, listing) if self.has(listing) else []  # type: ignore[arg-type]
        return {str(each.Id): (each.Type.rpartition("/")[2], each.Target) for each in found if self.has(each.Target)}


class Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._package = _Package(archive)
        main = dict(self._package.related(ARC_ROOT_RELS).values()).get("officeDocument", ARC_WORKBOOK)
        parts = self._package.related(get_rels_path(main))  # type: ignore[no-untyped-call]
        root = fromstring(self._package.read(main))
        self._parts = dict(parts.values())
        self.sheets: list[Sheet] = []
        for count, sheet in enumerate(root.iterfind("sheets/sheet", _MAIN), 1):
            if count > limits.WORKBOOK_SHEETS:
                raise PastLimit(f"has more than {limits.WORKBOOK_SHEETS:,} sheets")
            kind, part = parts.get(sheet.get(f"{{{REL_NS}}}id", ""), ("", ""))
            if kind == "worksheet":
                self.sheets.append(Sheet(sheet.attrib["name"], part, sheet.get("state", "visible") == "visible"))
        self.counts_from_1904 = any(each.get("date1904") in _TRUE for each in root.iterfind("workbookPr", _MAIN))
        # Not openpyxl's CalcProperties, whose default for a missing fullCalcOnLoad is the opposite of the standard's.
        self.is_calculated = not any(
            each.get("fullCalcOnLoad") in _TRUE
            or each.get("calcCompleted") in _FALSE
            or (each.get("calcMode") == "manual" and each.get("calcOnSave") in _FALSE)
            for each in root.iterfind("calcPr", _MAIN)
        )

    def source_of(self, sheet: Sheet) -> bytes:
        """Its XML, refused if it has too many rows or cells. Counting them takes a fraction of reading them."""
        source = self._package.read(sheet.part)
        if _count(source, b"c") > limits.WORKBOOK_CELLS or _has_more_filled_rows(source, limits.ROWS_COUNT + 1):
            raise too_many_cells()
        return source

    def start_of(self, sheet: Sheet, size: int) -> bytes:
        with self._package.open(sheet.part) as member:
            return bytes(member.read(size))

    @functools.cached_property
    def texts(self) -> list[str]:
        if "sharedStrings" not in self._parts:
            return []
        source = self._package.read(self._parts["sharedStrings"])
        if _count(source, b"si") > limits.WORKBOOK_CELLS:
            raise too_many_cells()
        items = _elements(source, depth=1)
        return [_without_styles(item).replace("x005F_", "") for item in items if item.tag == _SHARED_TEXT]

    @functools.cached_property
    def number_formats(self) -> dict[int, NumberFormat]:
        """By the number of the style."""
        if "styles" not in self._parts:
            return {}
        root = fromstring(self._package.read(self._parts["styles"]))
        own = {int(each.attrib["numFmtId"]): each.get("formatCode") for each in root.iterfind("numFmts/numFmt", _MAIN)}

        @functools.cache
        def numbered(number: int) -> NumberFormat:
            code = own.get(number) or _BUILT_IN.get(number, "General")
            return NumberFormat(None if own.get(number) else number, code[:_LONGEST_FORMAT], self.counts_from_1904)

        styles = root.iterfind("cellXfs/xf", _MAIN)
        return {number: numbered(int(style.get("numFmtId", 0))) for number, style in enumerate(styles)}


def too_many_cells() -> PastLimit:
    return PastLimit(f"has more than {limits.ROWS_COUNT:,} rows or {limits.WORKBOOK_CELLS:,} cells")


def _prefix(source: bytes) -> bytes:
    return found[1] if (found := _PREFIX.search(source)) else b""


def _count(source: bytes, element: bytes) -> int:
    start = b"<" + _prefix(source) + element
    return sum(source.count(start + after) for after in (b" ", b">", b"/"))


def _has_more_filled_rows(source: bytes, most: int) -> bool:
    """A sheet that is formatted to its bottom has a million rows with nothing in them."""
    prefix = _prefix(source)
    value, row_end, position = re.compile(rb"<%s(?:v>[^<\s]|is>)" % prefix), b"</%srow>" % prefix, 0
    if source.count(row_end) <= most:
        return False
    for _ in range(most + 1):
        found = value.search(source, position)
        if not found or (position := source.find(row_end, found.end())) < 0:
            return False
    return True


def _elements(source: bytes, *, depth: int) -> Iterator[Element]:
    """Those that lie so far below the root, in order, and none is kept. `iterparse` would hand us every element."""
    builder = TreeBuilder()
    above_root, parser = builder.start("document", {}), XMLParser(target=builder)
    for start in range(0, len(source), _PARSED_AT_ONCE):
        parser.feed(source[start : start + _PARSED_AT_ONCE])
        yield from _taken_from(above_root, depth, is_whole=False)
    parser.close()
    yield from _taken_from(above_root, depth, is_whole=True)


def _taken_from(parent: Element, depth: int, *, is_whole: bool) -> list[Element]:
    """While it is not whole, the parser may still be adding to its last child, which stays."""
    children = parent[:] if is_whole else parent[:-1]
    del parent[: len(children)]
    if depth:
        children = [each for child in children for each in _taken_from(child, depth - 1, is_whole=True)]
        children += _taken_from(parent[0], depth - 1, is_whole=False) if len(parent) else []
    return children


class SheetReader:
    def __init__(self, book: Workbook, source: bytes, *, trusts_formulas: bool) -> None:
        self._source, self._texts = source, book.texts
        self._book, self._trusts_formulas = book, trusts_formulas or book.is_calculated
        self._formats = book.number_formats
        self._general = NumberFormat(0, "General", book.counts_from_1904)
        self.hidden_lines: set[int] = set()
        self.merges: list[tuple[int, int, int]] = []
        """The first column, the top line and the bottom line of each."""

    def rows(self) -> Iterator[Row]:
        """Those that have a value."""
        line = 0
        for element in _elements(self._source, depth=2):
            if element.tag == _ROW:
                line = line + 1 if (stated := element.get("r")) is None else _line_number(stated)
                if cells := self._cells_in(element):
                    if element.get("hidden") in _TRUE:
                        self.hidden_lines.add(line)
                    yield Row(line, (*cells, "", ""))  # A sheet has no short lines, and a column may lack a heading.
            elif element.tag == _MERGE:
                column, top, _, bottom = range_boundaries(element.attrib["ref"])
                self.merges.append(((column or 1) - 1, top or 1, bottom or limits.ROWS_LINES))

    def _cells_in(self, row: Element) -> list[str]:
        cells: list[str] = []
        column = 0
        for cell in row:
            place = cell.get("r")
            column = column_index_from_string(place.rstrip(string.digits)) if place else column + 1
            if not (text := self._text_of(cell)):
                continue
            if column == len(cells) + 1:
                cells.append(text)
            else:
                put(cells, column - 1, text)
        return cells

    def _text_of(self, cell: Element) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            value = None if (inline := cell.find(_INLINE_TEXT)) is None else _without_styles(inline)
        else:
            value = cell.findtext(_VALUE) or None
        if cell.find(_FORMULA) is not None:
            if not self._trusts_formulas and value is not None:
                return Broken(
                    f"is a formula that was never calculated. {_CALCULATE}, "
                    f"or take the result that is stored with {Remedy.TRUST_FORMULAS}."
                )
            if value is None and not (self._trusts_formulas and kind in ("str", "inlineStr")):
                return Broken(f"is a formula that was never calculated. {_CALCULATE}.")
        if value is None:
            return ""
        number_format = self._formats.get(int(style) if (style := cell.get("s")) else 0, self._general)
        if kind == "n":
            if not math.isfinite(number := float(value)):
                raise ValueError(f"{value} is no cell's value.")
            return formatted(number, number_format)
        if kind == "s":
            value = self._texts[int(value)]
        elif kind == "e":
            return Broken(f"shows the error {value}. Correct its formula.")
        elif kind == "b":
            return "true" if int(value) else "false"
        elif kind == "d":
            return self._date(value, number_format)
        return formatted(value.replace("_x000D_", ""), number_format)

    def _date(self, written: str, number_format: NumberFormat) -> str:
        moment = from_ISO8601(written)
        if not number_format.is_date:
            return Exact(iso_text(moment))
        epoch = MAC_EPOCH if self._book.counts_from_1904 else WINDOWS_EPOCH
        return formatted(float(to_excel(moment, epoch)), number_format)  # type: ignore[no-untyped-call]


def _line_number(stated: str) -> int:
    """Some programs write it as `2.0`."""
    if not (number := float(stated)).is_integer():
        raise ValueError(f"{stated} is no row's number.")
    return int(number)


def _without_styles(text: Element) -> str:
    """Its runs as one text. A Japanese cell also has its pronunciation, which is no part of it."""
    plain, runs = text.findtext(_TEXT, ""), text.findall(_RUN)
    return plain + "".join(run.findtext(_TEXT, "") for run in runs) if runs else plain


def put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text
