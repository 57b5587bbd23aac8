import contextlib
import csv
import datetime
import io
import json
import re
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.xml.constants import SHEET_MAIN_NS

from cdp_replay import UsageError, limits
from cdp_replay.evidence.trace import zip_of
from cdp_replay.jobs.inputs import read_inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.results import write_results
from cdp_replay.jobs.rows import ReadOptions, text_formats
from cdp_replay.player.job import load
from cdp_replay.recipe.files import parse_recipe
from tests.support.workbooks import rewritten, workbook

RECIPE = """
params:
- {name: first_name, default: Ada}
- {name: code, default: "1"}
- {name: amount, type: number, default: "64.50"}
- {name: due, type: date, default: 2031-04-30}
outputs: [{name: said}, {name: price, type: money}]
steps: [{action: navigate, url: "http://127.0.0.1/"}]
"""
HEADER = "first_name,code,amount,due\n"
CLEAN = HEADER + 'Zoë,007,1250.50,2031-01-02\n"Lee, Jo",,3,2031-04-30\n'
EXPECTED = [
    {"first_name": "Zoë", "code": "007", "amount": "1250.50", "due": "2031-01-02"},
    {"first_name": "Lee, Jo", "code": "", "amount": "3", "due": "2031-04-30"},
]


@pytest.fixture
def inputs(tmp_path):
    def read(content, recipe=RECIPE, **reading):
        path = tmp_path / "rows.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_inputs(load(parse_recipe(recipe)), path, {}, ReadOptions(**reading))

    return read


def params_of(read):
    return [row.params for row in read.rows]


NAMES = list(EXPECTED[0])
SHEET = [NAMES, ["Zoë", 7, 1250.5, datetime.date(2031, 1, 2)], ["Lee, Jo", None, 3, "2031-04-30"]]
SAVED = {
    **{encoding: CLEAN.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "title and blank rows": "Expenses, April\n,,,\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    "headers": CLEAN.replace(HEADER, " First Name*, CODE ,Amount,Due,,\n"),
    "header twice": CLEAN.replace('\n"', "\n" + HEADER + '"'),
    "german": "sep=;\nfirst_name;code;amount;due\nZoë;007;1.250,50;02.01.2031\nLee, Jo;;3;30.04.2031",
    "american": 'first_name\tcode\tamount\tdue\nZoë\t="007"\t1,250.50\t1/2/2031\nLee, Jo\t\t3\t4/30/2031 0:00',
    "month names": CLEAN.replace("2031-01-02", "2 Jan 2031"),
    "json lines": "\n\n".join(map(json.dumps, EXPECTED)).replace('"1250.50"', "1250.50").replace('""', "null"),
    "json array": json.dumps(EXPECTED, indent=2),
    "workbook": workbook([["Notes"]], [["April"], [], *SHEET], formats=[("B4", "000"), ("C4", '"$"#,##0.00')]),
}


@pytest.mark.parametrize("form", SAVED)
def test_rows_as_people_save_them_give_the_clean_files_values(inputs, form):
    assert params_of(inputs(SAVED[form])) == EXPECTED


REFUSED = {
    "is empty": "",
    "has no rows": HEADER,
    "no header": CLEAN.removeprefix(HEADER),
    "more cells": HEADER + "Lee, Jo,1,3,2031-04-30",
    "quote is not closed": HEADER + '"Lee,1,3,2031-04-30\nJo,1,3,2031-04-30',
    "Line 4 looks like a total": CLEAN + "Total,,1253.50,",
    "looks like a note": CLEAN + "\nExported on Monday,,,",
    "`decimal`": HEADER + "a,1,1.250,2031-04-30",
    "`date_order`": HEADER + "a,1,3,01/02/2031",
    "`encoding`": CLEAN.replace("Zoë", "Наталья").encode("cp1251"),
    "cut short": HEADER + "a,1.23457E+15,3,2031-04-30",
    "If 'ammount' is meant": CLEAN.replace("amount", "ammount"),
    "columns 2 and 5 are each 'code'": CLEAN.replace("due", "due,Code"),
    r"(?s)Line 2: 'amount' must be a number.*Line 3: 'due' must be a date": HEADER + "a,1,x,2031-04-30\nb,1,3,soon",
    "line 2, is not JSON": '{"code": 1}\n{"code": ',
    "several sheets": workbook(SHEET, SHEET),
    "never calculated": workbook([NAMES, ["a", "=1+1", 3, "2031-04-30"]]),
    "drops its last digits": workbook([NAMES, ["a", 4111111111111111, 3, "2031-04-30"]]),
    "cannot be read as an xlsx": workbook(SHEET)[:200],
    "old .xls": b"\xd0\xcf\x11\xe0",
}


@pytest.mark.parametrize("said", REFUSED)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(inputs, said):
    with pytest.raises(UsageError, match=said):
        inputs(REFUSED[said])


def test_an_ambiguous_file_is_read_as_it_is_said_to_be_and_written_as_the_page_was_shown(inputs):
    recipe = RECIPE.replace("64.50", "64,50").replace("2031-04-30", "30.04.2031")
    content = (HEADER + "Наталья,1,1.250,01/02/2031").encode("cp1251")
    assert params_of(inputs(content, recipe, encoding="cp1251", decimal=".", date_order="mdy")) == [
        {"first_name": "Наталья", "code": "1", "amount": "1,250", "due": "02.01.2031"}
    ]


@pytest.mark.parametrize("reading", [{"decimal": ";"}, {"date_order": "ydm"}, {"encoding": 1252}, {"sheet": 0}])
def test_a_way_of_reading_that_does_not_exist_is_refused(reading):
    with pytest.raises(UsageError, match=f"{next(iter(reading))} must be"):
        ReadOptions(**reading)


@pytest.mark.parametrize(
    "content",
    [
        "first_name,amount\nA,1\nB,2\nTotal,3",
        "first_name,note,amount\nA,x,1\nB,y,2\n,,3",
        "code,amount\n71,1\n72,2\n,3",
        "first_name,note,amount\nA,x,1\nB,y,2\nTotal EUR,,3",
        "first_name;amount;unit\nA;1.000,10;EUR\nB;2,20;EUR\nSumme:;1.002,30;EUR",
        workbook([["first_name", "amount"], ["A", 0.1], ["B", 0.2], [None, 0.1 + 0.2]]),
    ],
    ids=["filled", "bare", "numbers only", "longer label", "german", "workbook"],
)
def test_a_last_line_that_adds_up_the_others_is_refused(inputs, content):
    with pytest.raises(UsageError, match="Line 4 looks like a total"):
        inputs(content, use_defaults=True)


@pytest.mark.parametrize(
    "content",
    [
        "first_name,amount\nShell,1\nEsso,2\nTotal,7",
        "first_name,note,amount\nShell,Delft,1\nEsso,Irving,2\nTotal,Paris,3",
        "first_name,amount\nA,1\nB,2\nC,3",
        "first_name,note,amount\nA,x,1\nB,y,2\nC,,3",
        "first_name,amount\nA,1\n,2\n,3",
        "amount\n1\n2\n3",
    ],
)
def test_a_row_with_one_sign_of_a_total_is_a_row(inputs, content):
    assert len(inputs(content, use_defaults=True).rows) == 3


EITHER_WAY = RECIPE.replace("2031-04-30", "01/02/2031")


@pytest.mark.parametrize(
    ("dates", "order", "said"),
    [
        ("03.04.2031", None, "default does not show"),
        ("30/04/2031\n04/30/2031", "dmy", "Line 3: .* no day in the order dmy"),
        ("30/04/2031\n04/30/2031", None, "both ways round"),
        ("31/04/2031", None, "no day"),
    ],
)
def test_dates_are_checked_when_the_default_shows_no_order(inputs, dates, order, said):
    with pytest.raises(UsageError, match=said):
        inputs(f"due\n{dates}", EITHER_WAY, date_order=order)


def test_dates_that_are_typed_as_they_stand_are_warned_of(inputs):
    read = inputs("due\n03/04/2031\n30/04/2031", EITHER_WAY)
    assert params_of(read) == [{"due": "03/04/2031"}, {"due": "30/04/2031"}]
    assert "typed as they stand" in read.warnings[-1]
    assert inputs(CLEAN).warnings == []


def test_other_ways_to_write_a_number(inputs):
    read = inputs("amount\n(12.00)\n12.00-\n-1.200E+01\n−１２．００")
    assert params_of(read) == [{"amount": "-12.00"}] * 4


def test_a_merged_cell_is_in_each_of_its_rows(inputs):
    assert [row["code"] for row in params_of(inputs(workbook(SHEET, merged=["B2:B3"])))] == ["7", "7"]


def test_a_parameter_with_no_column_is_warned_of(inputs):
    assert "No column gives 'amount', so every row uses its default, '64.50'." in inputs("code\n1").warnings


def test_too_many_rows(inputs, monkeypatch):
    monkeypatch.setattr(limits, "ROWS_COUNT", 3)
    with pytest.raises(UsageError, match="more than 3 rows"):
        inputs("code\n" + "1\n" * 4)


def test_a_workbook_with_too_many_rows_or_cells(inputs, monkeypatch):
    monkeypatch.setattr(limits, "ROWS_COUNT", 2)
    assert len(inputs(workbook(SHEET, formats=[(f"A{line}", "0.0") for line in range(4, 9)])).rows) == 2
    with pytest.raises(UsageError, match="more than 2 rows"):
        inputs(workbook([*SHEET, SHEET[1]]))
    monkeypatch.setattr(limits, "WORKBOOK_CELLS", 1000)
    with pytest.raises(UsageError, match="1,000 cells"):
        inputs(workbook([NAMES, [1] * 997]))
    monkeypatch.setattr(limits, "ROWS_CELLS", 100)
    with pytest.raises(UsageError, match="100 cells"):
        inputs(workbook([NAMES, {"XFD": 1}]))


def with_sheet(rows):
    """A workbook whose sheet is written as other programs write it, with a prefix."""
    with zipfile.ZipFile(io.BytesIO(workbook([]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = re.sub("<(/?)", r"<\1x:", f'<worksheet xmlns:x="{SHEET_MAIN_NS}"><sheetData>{rows}</sheetData></worksheet>')
    return zip_of(parts | {"xl/worksheets/sheet1.xml": sheet.encode()})


def test_a_sheet_with_rich_text_no_cell_names_and_a_far_row(inputs):
    rich = '<r><t>山</t></r> <r><rPr><b/></rPr><t>田</t></r><rPh sb="0" eb="2"><t>ヤマダ</t></rPh>'
    read = inputs(
        with_sheet(
            '<row><c t="str"><v>first_name</v></c><c t="str"><f>A9</f><v>code</v></c></row>'
            f'<row r="4000000000" hidden="1"><c t="inlineStr"><is>{rich}</is></c>'
            "<c><v>1.10000000000000009</v></c></row>"
        ),
        hidden_rows="include",
    )
    assert (params_of(read), read.rows[0].line) == ([{"first_name": "山田", "code": "1.1"}], 4_000_000_000)


def test_the_wrong_cells_of_a_large_table_are_listed_in_order(inputs, monkeypatch):
    monkeypatch.setattr("cdp_replay.jobs.inputs._ROWS_READ_AT_ONCE", 1)
    assert params_of(inputs(CLEAN)) == EXPECTED
    with pytest.raises(UsageError, match=r"(?s)Line 4: 'due' must be a date.*Line 5: 'amount' must be a number"):
        inputs(CLEAN + "a,1,3,soon\nb,1,much,2031-04-30")


@pytest.mark.parametrize(
    ("param", "good", "bad", "said"),
    [
        ("type: number", "{}.5", "01.2.3", "must be a number"),
        ("type: number, default: '1.5'", "1{:03}", "1,250", "fraction or thousands"),
        ("type: number, choices: ['1', '2']", "2", "3", "must be one of"),
        ("type: choice, choices: [red]", "Red", "blue", "must be one of"),
        ("type: boolean", "yes", "perhaps", "must be true"),
        ("required: true", "text {}", "", "is required"),
        ("type: text", "text {}", "#REF!", "spreadsheet error"),
    ],
)
def test_a_wrong_cell_of_a_large_table_is_found_before_the_rows_are_read(inputs, monkeypatch, param, good, bad, said):
    monkeypatch.setattr("cdp_replay.jobs.inputs._ROWS_READ_AT_ONCE", 5)
    monkeypatch.setattr("cdp_replay.jobs.inputs.effect_key", lambda *_: pytest.fail("A good row was read."))
    recipe = f"params: [{{name: who}}, {{name: it, {param}}}]\nsteps: [action: reload]"
    with pytest.raises(UsageError, match=f"Line 11: 'it' .*{said}"):
        inputs("who;it\n" + "".join(f"Ada;{good.format(n)}\n" for n in range(9)) + f"Ada;{bad}", recipe)


def test_a_large_table_keeps_all_its_rows_when_a_cell_only_seems_wrong(inputs, monkeypatch):
    monkeypatch.setattr("cdp_replay.jobs.inputs._ROWS_READ_AT_ONCE", 1)
    lines = "{name: lines, type: list, fields: [{name: price, type: number, required: true}]}"
    read = inputs("client,price\nHolt,2\nQuay,\n", f"params: [{{name: client}}, {lines}]\nsteps: [action: reload]")
    assert params_of(read) == [{"client": "Holt", "lines": [{"price": "2"}]}, {"client": "Quay", "lines": []}]


@pytest.mark.parametrize("size", [1, 7, 100])
def test_a_workbook_is_the_same_wherever_its_xml_is_cut_into_pieces(inputs, monkeypatch, size):
    content = workbook(SHEET, merged=["B2:B3"])
    whole = inputs(content).rows
    monkeypatch.setattr("cdp_replay.jobs.rows.xlsx._PARSED_AT_ONCE", size)
    assert inputs(content).rows == whole


@pytest.mark.parametrize(
    "rows",
    [
        '<row r="1.5"/>',
        "<row><c><v>NaN</v></c></row>",
        "<row><c><v>INF</v></c></row>",
        '<row><c t="s"><v>9</v></c></row>',
        "<row><c>",
    ],
)
def test_a_damaged_sheet(inputs, rows):
    with pytest.raises(UsageError, match="cannot be read as an xlsx workbook"):
        inputs(with_sheet(rows))


CELLS = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff\x1a"), max_size=8).map(lambda t: f"x{t}x")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_cells_come_back_as_they_were_written(rows, separator):
    csv.writer(content := io.StringIO(), delimiter=separator).writerows([("a", "b"), *rows])
    assert [row.cells for row in text_formats.read_separated("rows", content.getvalue(), "ab").rows] == rows


@given(st.text('ab1,;"\n {}[]:\\'))
def test_any_text_is_read_or_refused(content):
    for read in (text_formats.read_separated, text_formats.read_json):
        with contextlib.suppress(UsageError):
            table = read("rows", content, "ab")
            assert all(len(row.cells) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_no_result_is_a_formula(inputs, tmp_path, suffix):
    read, path = inputs("code,status\n007,@new", use_defaults=True), tmp_path / f"results.{suffix}"
    outputs = {"said": "=HYPERLINK(1)", "price": {"amount": "-5.00", "currency": "EUR"}}
    write_results(path, parse_recipe(RECIPE), read, [RowOutcome("done", outputs)])
    if suffix == "xlsx":
        header, cells = openpyxl.load_workbook(path).active
        assert "f" not in {cell.data_type for cell in cells}
        row = {name.value: cell.value or "" for name, cell in zip(header, cells, strict=True)}
    elif suffix == "jsonl":
        row = json.loads(path.read_text())
    else:
        (row,) = csv.DictReader(io.StringIO(path.read_text()), delimiter="," if suffix == "csv" else "\t")
    guard = "'" * suffix.endswith("sv")
    assert row == {
        "code": "007", "status": f"{guard}@new", "result_status": "done", "said": f"{guard}=HYPERLINK(1)",
        "price": "-5.00", "price.currency": "EUR", "error": "", "bundle": "", "not_entered": "status",
    }  # fmt: skip


@pytest.mark.parametrize("suffix", ["csv", "tsv"])
@pytest.mark.parametrize("said", ["x;=1+1;y", "x,@A1", "x\t+A1", "x\n=1+1", 'x; "=1+1"', "x;-1+A1"])
def test_no_result_is_a_formula_when_it_is_split_on_another_separator(inputs, tmp_path, suffix, said):
    path = tmp_path / f"results.{suffix}"
    write_results(path, parse_recipe(RECIPE), inputs("code\n1"), [RowOutcome("failed", {"said": said}, error=said)])
    for separator in ",;\t":
        cells = [cell for line in csv.reader(io.StringIO(path.read_text()), delimiter=separator) for cell in line]
        assert not [cell for cell in cells if re.match(r'[ "]*[=+@-]', cell)]


def test_a_list_in_the_results_is_still_json(inputs, tmp_path):
    path = tmp_path / "results.tsv"
    write_results(path, parse_recipe(RECIPE), inputs("code\n1"), [RowOutcome("done", {"said": [1, -2.5, "=A1", -3]})])
    (row,) = csv.DictReader(io.StringIO(path.read_text()), delimiter="\t")
    assert json.loads(row["said"]) == [1, -2.5, "'=A1", -3]


@pytest.mark.parametrize(
    ("cell", "code"),
    [(b"<v>007</v><is><t>007</t></is>", "007"), (b'<f>""</f><is><t/></is>', "")],
)
def test_an_inline_text_is_read_once_however_it_is_written(inputs, cell, code):
    def inline(source):
        return re.sub(rb'<c r="B2".*?</c>', b'<c r="B2" t="inlineStr">%s</c>' % cell, source)

    assert params_of(inputs(rewritten(workbook(SHEET), "xl/worksheets/sheet1.xml", inline)))[0]["code"] == code


def test_a_workbook_needs_no_list_of_its_main_parts(inputs):
    assert len(inputs(rewritten(workbook(SHEET), "_rels/.rels", lambda source: None)).rows) == 2


def test_a_sheet_whose_header_comes_after_many_column_widths_still_counts(inputs):
    widths = b"".join(b'<col min="%d" max="%d" width="9.140625" customWidth="1"/>' % (n, n) for n in range(1, 16_385))

    def widen(source):
        return source.replace(b"<sheetData", b"<cols>%s</cols><sheetData" % widths)

    with pytest.raises(UsageError, match="`sheet`"):
        inputs(rewritten(workbook(SHEET, SHEET), "xl/worksheets/sheet1.xml", widen))


def test_a_programs_number_or_date_takes_the_notation_of_a_text_parameter():
    recipe = parse_recipe(
        "params: [{name: n, default: '64,50'}, {name: d, default: 30.04.2031}]\nsteps: [action: back]"
    )
    rows = [{"n": 12.5, "d": datetime.date(2031, 5, 2)}, {"n": "12.5", "d": "2031-05-02"}]
    assert params_of(read_inputs(load(recipe), rows, {}, ReadOptions())) == [{"n": "12,5", "d": "02.05.2031"}, rows[1]]
