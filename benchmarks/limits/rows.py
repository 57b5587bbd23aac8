"""A batch's rows, as CSV, JSON and xlsx."""

import json

from benchmarks.limits.cases import (
    MIB,
    case,
    filling,
    repeated,
    understate_last_member,
    write,
    write_crowded_zip,
    write_zip,
)
from cdp_replay import limits

_RECIPE = """
params: [{name: name, default: Ada}, {name: amount, type: number, default: "1.50"}]
steps: [{action: type, label: Name, value: "{{name}}"}, {action: type, label: Amount, value: "{{amount}}"}]
"""
_WIDEST = limits.ROWS_CELLS // limits.ROWS_COUNT - 1
_HEADER = ["name", "amount", *(f"c{number}" for number in range(_WIDEST - 2))]
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
_RELATIONSHIPS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s</Relationships>'
)


def _batch(folder, rows):
    return ["batch", write(folder / "recipe.yaml", _RECIPE), rows, "--validate"]


def _text(folder, *parts):
    return _batch(folder, write(folder / "rows.txt", *parts))


def _csv_lines(count):
    yield ",".join(_HEADER) + "\n"
    yield from (f"Person {n},{n}.50{',some text' * (_WIDEST - 2)}\n" for n in range(count))


def _json_lines(count):
    row = json.dumps(dict.fromkeys(_HEADER, "12"))
    return repeated(row + "\n", count)


@case("larger than")
def csv_bytes(folder):
    return _text(folder, "name\n", repeated("x", limits.ROWS_BYTES))


@case("200,000 rows")
def csv_rows(folder):
    return _text(folder, _csv_lines(limits.ROWS_COUNT + 1))


@case("cells")
def csv_one_long_line(folder):
    return _text(folder, "name,amount\n", filling("ab,", limits.ROWS_BYTES))


@case("lines")
def csv_blank_lines(folder):
    return _text(folder, "name,amount\n", filling("\n", limits.ROWS_BYTES - MIB), repeated("a,1\n", 200_001))


@case("quote is not closed")
def csv_open_quote(folder):
    return _text(folder, 'name,amount\n"🚲', filling("Ada,1.50" * 20 + "\n", limits.ROWS_BYTES))


@case("looks like a total")
def csv_last_line(folder):
    return _text(folder, _csv_lines(limits.ROWS_COUNT - 1), "Total,5\n")


@case("must be a number")
def csv_last_value(folder):
    return _text(folder, _csv_lines(limits.ROWS_COUNT - 1), "Ada,much\n")


@case("200,000 rows")
def json_rows(folder):
    return _text(folder, _json_lines(limits.ROWS_COUNT + 1))


@case("values")
def json_values(folder):
    return _text(folder, '[{"name": 1}', filling(",1", limits.ROWS_BYTES), "]")


@case("is not JSON")
def json_last_fault(folder):
    return _text(folder, _json_lines(limits.ROWS_COUNT - 1), '{"name": ')


def _workbook(folder, *rows, strings=()):
    """The first two shared strings are the header's."""

    def related(*kinds):
        return _RELATIONSHIPS % "".join(
            f'<Relationship Id="{k}" Type="{_OFFICE}/{k}" Target="{k}.xml"/>' for k in kinds
        )

    sheets = '<sheets><sheet name="Rows" sheetId="1" r:id="worksheet"/></sheets>'
    start = f'<worksheet {_MAIN}><dimension ref="A1:XFD1048576"/><sheetData>'
    header = '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'
    members = [
        ("_rels/.rels", related("officeDocument")),
        ("officeDocument.xml", f'<workbook {_MAIN} xmlns:r="{_OFFICE}">{sheets}</workbook>'),
        ("_rels/officeDocument.xml.rels", related("worksheet", "sharedStrings")),
        ("sharedStrings.xml", f"<sst {_MAIN}><si><t>name</t></si><si><t>amount</t></si>", strings, "</sst>"),
        ("worksheet.xml", start, header, *rows, "</sheetData></worksheet>"),
    ]
    return _batch(folder, write_zip(folder / "rows.xlsx", members))


def _people(folder, count, last=""):
    row = '<row r="{0}"><c r="A{0}" t="s"><v>{0}</v></c><c r="B{0}"><v>{0}.5</v></c></row>'
    numbers = range(2, count + 2)
    return _workbook(folder, map(row.format, numbers), last, strings=map("<si><t>Person {}</t></si>".format, numbers))


@case("200,000 rows")
def xlsx_rows(folder):
    return _people(folder, limits.ROWS_COUNT + 1)


@case("cells")
def xlsx_cells(folder):
    return _workbook(folder, repeated(f"<row>{'<c><v>1</v></c>' * 1000}</row>", limits.WORKBOOK_CELLS // 1000))


@case("cells")
def xlsx_far_columns(folder):
    return _workbook(folder, (f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(2, 100_000)))


@case("must be a number")
def xlsx_far_row(folder):
    far = '<row r="4000000000"><c t="s"><v>1</v></c><c t="s"><v>0</v></c></row>'
    return _workbook(folder, far)


@case("unpacks to more")
def xlsx_bomb(folder):
    return _workbook(folder, repeated(" ", 1024 * MIB))


@case("cannot be read")
def xlsx_understated_bomb(folder):
    arguments = _workbook(folder, repeated(" ", 1024 * MIB))
    understate_last_member(folder / "rows.xlsx")
    return arguments


@case("50,000 files")
def xlsx_entries(folder):
    return _batch(folder, write_crowded_zip(folder / "rows.xlsx", limits.ROWS_BYTES // 50))


@case("cells")
def xlsx_nesting(folder):
    return _workbook(folder, repeated("<a>", 4_000_000))


@case("cells")
def xlsx_strings(folder):
    row = '<row><c t="s"><v>2</v></c></row>'
    return _workbook(folder, row, strings=filling("<si/>", limits.WORKBOOK_BYTES))


@case("must be a number")
def xlsx_last_value(folder):
    return _people(folder, limits.ROWS_COUNT - 1, '<row><c t="s"><v>1</v></c><c t="s"><v>0</v></c></row>')
