"""The parts of an xlsx file, and the cells of its sheets.

They are read with expat. openpyxl takes several times as long, loads every shared text before a row can be counted,
makes a row for each number that a sheet skips, and does not tell of merges, hidden rows or formulas with no value.
A file that is no workbook raises one of `DAMAGE`.
"""

from __future__ import annotations

import functools
import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from xml.parsers import expat

import attrs

from cdp_replay import limits
from cdp_replay.bounded import zips
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.jobs.rows.table import Broken, Row, too_many_rows
from cdp_replay.jobs.rows.xlsx_cells import Display

DAMAGE = (*zips.DAMAGE, expat.ExpatError, LookupError, ArithmeticError)

_PIECE = 32 * limits.KIB
_TOP_BYTES = 2 * limits.MIB  # The widths of all 16,384 columns can come before the first row.
_DEEPEST = 100
_LONGEST_TAG = 4 * limits.MIB
_ELEMENTS_A_CELL = 3
_PREFIX = re.compile(rb"<(\w{1,20}:|)sheetData")
_RANGE = re.compile(r"([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)")
_TRUE = ("1", "true")
_UNCOMPUTED = Broken("is a formula that was never calculated. Open the workbook in a spreadsheet and save it.")


@attrs.frozen
class Sheet:
    title: str
    part: str
    is_visible: bool


class Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._main = _part_of_kind(self._related(""), "officeDocument") or "xl/workbook.xml"
        self._parts = self._related(self._main)
        self.sheets: list[Sheet] = []
        self._counts_from_1904 = False
        for count, (name, fields) in enumerate(self._elements(self._main, "sheets/sheet", "workbook/workbookPr")):
            if count > limits.WORKBOOK_SHEETS:
                raise PastLimit(f"has more than {limits.WORKBOOK_SHEETS:,} sheets")
            if name == "workbookPr":
                self._counts_from_1904 = fields.get("date1904") in _TRUE
                continue
            kind, part = self._parts.get(next((fields[key] for key in fields if key.endswith(":id")), ""), ("", ""))
            if kind == "worksheet" and part.lower() in self._names:
                self.sheets.append(Sheet(fields["name"], part, fields.get("state", "visible") == "visible"))

    def top_of(self, sheet: Sheet, lines: int) -> list[Row]:
        with self._archive.open(self._names[sheet.part.lower()]) as member:
            source = member.read(_TOP_BYTES)
        return list(islice(SheetReader(self).rows(source, is_whole=False), lines))

    def source_of(self, sheet: Sheet) -> bytes:
        """Its XML, refused if it has too many rows or cells. Counting them takes a fraction of reading them."""
        source = self._read(sheet.part)
        prefix = found[1] if (found := _PREFIX.search(source)) else b""
        cells = sum(source.count(b"<%sc%s" % (prefix, after)) for after in (b" ", b">", b"/"))
        if cells > limits.ROWS_CELLS or _has_more_filled_rows(source, prefix, limits.ROWS_COUNT + 1):
            raise PastLimit(too_many_rows())
        return source

    @functools.cached_property
    def texts(self) -> list[str]:
        reader = _SharedTexts()
        if part := self._optional("sharedStrings"):
            for _ in reader.feed(self._read(part)):
                pass
        return reader.texts

    @functools.cached_property
    def display(self) -> Display:
        own_formats, styles = {}, []
        part = self._optional("styles")
        for name, fields in self._elements(part, "numFmts/numFmt", "cellXfs/xf") if part else ():
            if name == "xf":
                styles.append(int(fields.get("numFmtId", 0)))
            else:
                own_formats[int(fields["numFmtId"])] = fields["formatCode"]
        return Display(styles, own_formats, counts_from_1904=self._counts_from_1904)

    def _optional(self, kind: str) -> str:
        part = _part_of_kind(self._parts, kind) or f"xl/{kind}.xml"
        return part if part.lower() in self._names else ""

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the name of each part that `part` refers to, by id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing.lower() not in self._names:
            return {}
        return {
            fields["Id"]: (
                fields["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, fields["Target"])).lstrip("/"),
            )
            for _, fields in self._elements(listing, "Relationships/Relationship")
        }

    def _elements(self, part: str, *paths: str) -> Iterator[tuple[str, dict[str, str]]]:
        """The name and the attributes of each element at one of `paths`, which are written parent/child."""
        reader = _Elements(paths)
        for _ in reader.feed(self._read(part)):
            yield from reader.found
            reader.found.clear()

    def _read(self, part: str) -> bytes:
        source = zips.read_member(self._archive, self._names[part.lower()])
        if source.count(b"<") - source.count(b"</") > _ELEMENTS_A_CELL * limits.ROWS_CELLS:
            raise PastLimit(too_many_rows())
        return source


def _part_of_kind(related: dict[str, tuple[str, str]], wanted: str) -> str:
    return next((part for kind, part in related.values() if kind == wanted), "")


def _has_more_filled_rows(source: bytes, prefix: bytes, most: int) -> bool:
    """A sheet that is formatted to its bottom has a million rows with nothing in them."""
    value, row_end, position = re.compile(rb"<%s(?:v>[^<\s]|is>)" % prefix), b"</%srow>" % prefix, 0
    for _ in range(most + 1):
        found = value.search(source, position)
        if not found or (position := source.find(row_end, found.end())) < 0:
            return False
    return True


@functools.lru_cache(maxsize=limits.ROWS_COLUMNS)
def _column(letters: str) -> int:
    """From 0."""
    if not re.fullmatch("[A-Za-z]{1,3}", letters):
        raise ValueError("A cell has no column.")
    return functools.reduce(lambda number, letter: number * 26 + ord(letter) - 64, letters.upper(), 0) - 1


class _Reader:
    """Hears a part's elements by their names without prefix, and gathers the text of `v` and `t` in `_value`."""

    def __init__(self) -> None:
        self._open: list[str] = [""]
        self._characters: list[str] = []
        self._value = ""

    def feed(self, source: bytes, *, is_whole: bool = True) -> Iterator[None]:
        """Pauses after each piece."""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._on_start, self._on_end
        parser.CharacterDataHandler = self._characters.append
        parser.StartDoctypeDeclHandler = _refuse_entities
        for start in range(0, len(source), _PIECE):
            parser.Parse(source[start : start + _PIECE], is_whole and start + _PIECE >= len(source))
            if len(self._open) > _DEEPEST or start - parser.CurrentByteIndex > _LONGEST_TAG:
                raise ValueError("No spreadsheet writes such XML.")
            yield

    def _on_start(self, name: str, fields: dict[str, str]) -> None:
        if ":" in name:
            name = name.rpartition(":")[2]
        if name in ("v", "t"):
            self._characters.clear()
        else:
            self._started(name, fields)
        self._open.append(name)

    def _on_end(self, _: str) -> None:
        name = self._open.pop()
        if name not in ("v", "t"):
            self._ended(name)
        elif self._open[-1] != "rPh":  # How Japanese text is pronounced.
            self._value += "".join(self._characters)

    def _started(self, name: str, fields: dict[str, str]) -> None:
        pass

    def _ended(self, name: str) -> None:
        pass


def _refuse_entities(*_: object) -> None:
    raise ValueError("A workbook has no document type.")


class _Elements(_Reader):
    def __init__(self, paths: tuple[str, ...]) -> None:
        super().__init__()
        self._paths = paths
        self.found: list[tuple[str, dict[str, str]]] = []

    def _started(self, name: str, fields: dict[str, str]) -> None:
        if f"{self._open[-1]}/{name}" in self._paths:
            self.found.append((name, fields))


class _SharedTexts(_Reader):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def _ended(self, name: str) -> None:
        if name == "si":
            self.texts.append(self._value.replace("x005F_", "").replace("_x000D_", ""))
            self._value = ""


class SheetReader(_Reader):
    def __init__(self, book: Workbook) -> None:
        super().__init__()
        self._book = book
        self._rows: list[Row] = []
        self._cells: list[str] = []
        self._cell: dict[str, str] = {}
        self._line = self._column = 0
        self._is_formula = False
        self.hidden_rows = 0
        self.merges: list[tuple[int, int, int]] = []
        """The first column, the top line and the bottom line of each."""

    def rows(self, source: bytes, *, is_whole: bool = True) -> Iterator[Row]:
        """Those that have a value."""
        for _ in self.feed(source, is_whole=is_whole):
            yield from self._rows
            self._rows.clear()

    def _started(self, name: str, fields: dict[str, str]) -> None:
        if name == "c":
            self._cell, self._value, self._is_formula = fields, "", False
            self._column = _column(fields["r"].rstrip("0123456789")) if "r" in fields else self._column + 1
        elif name == "f":
            self._is_formula = True
        elif name == "is":
            self._value = ""  # Some writers give an inline text as a `v` too.
        elif name == "row":
            self._line = int(float(fields["r"])) if "r" in fields else self._line + 1
            self._cells, self._column = [], -1
            self.hidden_rows += fields.get("hidden") in _TRUE
        elif name == "mergeCell" and (found := _RANGE.fullmatch(fields.get("ref", ""))):
            self.merges.append((_column(found[1]), int(found[2]), int(found[3])))

    def _ended(self, name: str) -> None:
        if name == "c":
            if text := self._text():
                if self._column != len(self._cells):
                    put(self._cells, self._column, text)
                else:
                    self._cells.append(text)
        elif name == "row" and self._cells:
            # A sheet has no short lines, and a column may lack a heading.
            self._rows.append(Row(self._line, (*self._cells, "", "")))

    def _text(self) -> str:
        kind = self._cell.get("t", "n")
        if not self._value:
            return _UNCOMPUTED if self._is_formula and kind not in ("str", "inlineStr") else ""
        if kind == "s":
            return self._book.texts[int(self._value)]
        return self._book.display.shown(self._value, kind, self._cell.get("s") or "0")


def put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = text
