"""What a workbook's cell gives a parameter, and the three things that stop a batch until they are settled."""

import csv
import datetime
import io
import json

import openpyxl
import pytest
from openpyxl.utils.datetime import MAC_EPOCH

from cdp_replay import UsageError
from cdp_replay.cli import main
from cdp_replay.jobs.batch import Batch
from cdp_replay.jobs.inputs import read_inputs
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.results import write_results
from cdp_replay.jobs.rows import ReadOptions, number_formats
from cdp_replay.player.job import load
from tests.support.workbooks import HIDDEN, MISNAMED, UNCALCULATED, rewritten, workbook

RECIPE = """
params: [{name: memo, default: Taxi}, {name: amount, type: %s, default: "%s"}]
steps: [{action: navigate, url: "http://127.0.0.1/"}]
"""
ACCOUNTING = r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)'
DAY = datetime.date(2031, 1, 2)


@pytest.fixture
def files(tmp_path):
    def save(content, kind="text"):
        (tmp_path / "r.yaml").write_text(RECIPE % (kind, "30.04.2031" if kind == "date" else "128.00"))
        (tmp_path / "rows").write_bytes(content)
        return [str(tmp_path / "r.yaml"), str(tmp_path / "rows")]

    return save


@pytest.fixture
def amounts(files, tmp_path):
    def read(content, kind="text", **options):
        rows = Batch(*files(content, kind), tmp_path / "out.csv", **options).values()
        return [row.get("amount", "the default") for row in rows]

    return read


def cell(value, number_format):
    return workbook([["memo", "amount"], ["a", value]], formats=[("B2", number_format)])


def built_in(value, number):
    """A format that the file names by its number alone."""

    def renumber(styles):
        return styles.replace(b'<xf numFmtId="2"', b'<xf numFmtId="%d"' % number)

    return rewritten(cell(value, "0.00"), "xl/styles.xml", renumber)


SHOWN = [
    (0.155, "0%", "16%"),
    (0.155, "0.00%", "15.50%"),
    (25, r"0\%", "25%"),
    (2.5, '0.0"%"', "2.5%"),
    (501, "00000", "00501"),
    (9876543210, r"000\.000\.000\-00", "098.765.432-10"),
    (198765432, '0#" "##" "##" "##" "##', "01 98 76 54 32"),
    (5551234567, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(555) 123-4567"),
    (5551234, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-1234"),
    (7, '"PO-"000', "PO-007"),
    ("A7", '"PO-"@', "PO-A7"),
    (" A7 ", ACCOUNTING, "A7"),
    (200 / 3, "0.00", "66.67"),
    (1.005, "0.00", "1.01"),
    (2.5, "0", "3"),
    (1250000, '0.00,,"M"', "1.25M"),
    (1.75, "# ?/?", "1 3/4"),
    (0.375, "?/8", "3/8"),
    (123456789012, "0.00E+00", "1.23E+11"),
    (1250.5, '"$"#,##0.00', "$1,250.50"),
    (-1250.5, ACCOUNTING, "$(1,250.50)"),
    (0, ACCOUNTING, "$-"),
    (-12, "[>=100]0.0;0", "-12"),
    (-12.5, "0.00;[Red]0.00", "-12.50"),
    (-1250.5, '"$"#,##0.00_);[Red]"$"#,##0.00', "-$1,250.50"),
    (-12.5, '0.00" Dr";0.00" Cr"', "12.50 Cr"),
    (12.5, r"#,##0.00\ [$€-407]", "12.50 €"),
    (12.5, "[$-409]0.00", "12.50"),
    (3, 'General" pcs"', "3 pcs"),
    (0.1 + 0.2, "General", "0.3"),
    (123456789012, "General", "123456789012"),
    (52.5200081234, "General", "52.5200081234"),
    (1e-7, "General", "0.0000001"),
    (12.5, "@", "12.5"),
    (DAY, "dd.mm.yyyy", "02.01.2031"),
    (DAY, "yyyymmdd", "20310102"),
    (DAY, "mmm-yy", "Jan-31"),
    (DAY, r"[$-40C]d\ mmmm\ yyyy;@", "2 janvier 2031"),
    (DAY, r"[$-F800]dddd\,\ mmmm\ dd\,\ yyyy", "2031-01-02"),
    (datetime.time(14, 5), "h:mm AM/PM", "2:05 PM"),
    (datetime.timedelta(hours=36), "[h]:mm", "36:00"),
]


@pytest.mark.parametrize(("value", "number_format", "text"), SHOWN)
def test_a_text_parameter_gets_what_the_sheet_shows(amounts, value, number_format, text):
    assert amounts(cell(value, number_format)) == [text]


@pytest.mark.parametrize(
    ("value", "number", "text"),
    [*((47850, number, "2031-01-02") for number in (14, 22, 31, 58)), (0.5, 32, "12:00"), (-5, 44, "$(5.00)")],
)
def test_a_format_that_the_file_does_not_spell_out(amounts, value, number, text):
    assert amounts(built_in(value, number)) == [text]


def test_a_sheet_is_shown_with_the_decimal_mark_that_is_given(amounts):
    assert amounts(cell(1250.5, "#,##0.00"), decimal=",") == ["1.250,50"]
    assert amounts(cell(1250.5, "General"), decimal=",") == ["1250,5"]
    assert amounts(cell(DAY, "d mmmm yyyy"), decimal=",") == ["2 January 2031"]


@pytest.mark.parametrize(
    ("kind", "value", "number_format", "text"),
    [
        ("number", -1250.5, ACCOUNTING, "-1250.50"),
        ("number", 1.255, "0.00", "1.255"),
        ("number", 25, r"0\%", "25"),
        ("number", 1250000, '0,,"M"', "1250000"),
        ("number", 1.75, "# ?/?", "1.75"),
        ("date", DAY, "mmm-yy", "02.01.2031"),
    ],
)
def test_a_number_or_a_date_parameter_gets_the_value(amounts, monkeypatch, kind, value, number_format, text):
    monkeypatch.delattr(number_formats, "_rendered")  # It takes seconds to start, and is not needed.
    assert amounts(cell(value, number_format), kind) == [text]


def test_a_percentage_is_no_number(amounts):
    with pytest.raises(UsageError, match="15%"):
        amounts(cell(0.15, "0%"), "number")


@pytest.mark.parametrize("iso_dates", [False, True])
@pytest.mark.parametrize(("kind", "text"), [("text", "02/01/31"), ("date", "02.01.2031")])
def test_dates_of_a_workbook_that_counts_from_1904(amounts, iso_dates, kind, text):
    book = openpyxl.load_workbook(io.BytesIO(cell(DAY, "dd/mm/yy")))
    book.epoch, book.iso_dates = MAC_EPOCH, iso_dates
    book.save(content := io.BytesIO())
    assert amounts(content.getvalue(), kind) == [text]


@pytest.mark.parametrize(("value", "number_format"), [(-1, "dd/mm/yyyy"), (5, '0 "open'), (1e12, "yyyy")])
def test_a_cell_that_a_sheet_cannot_show_is_refused(amounts, value, number_format):
    with pytest.raises(UsageError, match=r"Line 2: 'amount' .*format"):
        amounts(cell(value, number_format))


SETTLED = [
    (UNCALCULATED, "never calculated", {"trust_formulas": True}, ["--trust-formulas"], ["0"]),
    (HIDDEN, r"1 row hidden .*line 3", {"hidden_rows": "skip"}, ["--hidden-rows", "skip"], ["5", "7"]),
    (HIDDEN, r"1 row hidden .*line 3", {"hidden_rows": "include"}, ["--hidden-rows", "include"], ["5", "600", "7"]),
    (MISNAMED, "'amount'.*'Importe'", {"columns": {"amount": "importe"}}, ["--column", "amount=Importe"], ["9.50"]),
    (MISNAMED, "'amount'.*'Importe'", {"use_defaults": True}, ["--use-defaults"], ["the default"]),
]
STOPS = pytest.mark.parametrize(
    ("content", "cause", "option", "flags", "sent"), SETTLED, ids=[" ".join(each[3]) for each in SETTLED]
)


@STOPS
@pytest.mark.parametrize("where", [{}, {"temporal": "127.0.0.1:7233"}], ids=["here", "temporal"])
def test_the_library_stops_with_the_argument_that_settles_it(amounts, where, content, cause, option, flags, sent):
    with pytest.raises(UsageError, match=f"{cause}.*`{next(iter(option))}") as stopped:
        amounts(content, **where)
    assert "--" not in str(stopped.value)
    assert amounts(content, **where, **option) == sent


@STOPS
def test_the_command_stops_with_the_flag_that_settles_it(files, capsys, content, cause, option, flags, sent):
    def exit_code(*flags):
        with pytest.raises(SystemExit) as ended:
            main(["batch", *files(content), "--validate", *flags])
        return ended.value.code

    assert exit_code() == 2
    assert flags[0] in capsys.readouterr().err
    assert exit_code(*flags) == 0
    assert [row.get("amount", "the default") for row in json.loads(capsys.readouterr().out)["rows"]] == sent


@pytest.mark.parametrize(
    ("calculation", "is_stale"),
    [
        (b"", False),
        (b'calcMode="manual"', False),
        (b'calcMode="manual" calcOnSave="0"', True),
        (b'calcCompleted="0"', True),
    ],
)
def test_a_stored_result_counts_unless_the_workbook_says_it_is_stale(amounts, calculation, is_stale):
    content = rewritten(UNCALCULATED, "xl/workbook.xml", lambda part: part.replace(b'fullCalcOnLoad="1"', calculation))
    if is_stale:
        with pytest.raises(UsageError, match="never calculated"):
            amounts(content)
    else:
        assert amounts(content) == ["0"]


def test_no_option_makes_up_a_result_and_an_unused_formula_stops_nothing(amounts):
    with pytest.raises(UsageError, match="never calculated"):
        amounts(cell("=1+1", "General"), trust_formulas=True)
    assert amounts(workbook([["memo", "amount", "twice"], ["a", 2, "=B2*2"]])) == ["2"]


def test_a_filter_of_any_kind_and_a_fill_that_openpyxl_does_not_know(amounts):
    rule = b'<filterColumn colId="0"><customFilters><customFilter val="Bus"/></customFilters></filterColumn>'
    after = b'</sheetData><autoFilter ref="A1:B4">%s</autoFilter>' % rule
    content = rewritten(HIDDEN, "xl/worksheets/sheet1.xml", lambda part: part.replace(b"</sheetData>", after))
    content = rewritten(content, "xl/styles.xml", lambda part: part.replace(b"</fills>", b"<fill/></fills>"))
    assert amounts(content, hidden_rows="skip") == ["5", "7"]


def test_only_hidden_rows_of_the_table_are_asked_about(amounts):
    assert amounts(workbook([["Costs"], ["memo", "amount"], [], ["a", 1]], hidden=[1, 2, 3, 9])) == ["1"]
    with pytest.raises(UsageError, match="all are hidden"):
        amounts(workbook([["memo", "amount"], ["a", 1]], hidden=[2]), hidden_rows="skip")


@pytest.mark.parametrize(
    ("content", "options", "said"),
    [
        (b"memo,\nBus,9.50", {}, "no parameter takes 'column 2'"),
        (MISNAMED, {"columns": {"amount": "Import"}}, "No column is named 'Import'.*'Importe'"),
        (MISNAMED, {"columns": {"sum": "Importe"}, "use_defaults": True}, "'sum' is no parameter"),
        (MISNAMED, {"columns": ["amount"]}, "columns must be"),
        (MISNAMED, {"use_defaults": "no"}, "use_defaults must be"),
        (HIDDEN, {"hidden_rows": True}, "hidden_rows must be"),
    ],
    ids=range(6),
)
def test_what_does_not_settle_it(amounts, content, options, said):
    with pytest.raises(UsageError, match=said):
        amounts(content, **options)


def test_a_shared_value_settles_a_missing_column_and_a_header_may_be_all_other_names(amounts):
    assert amounts(MISNAMED, params={"amount": "1"}) == ["1"]
    assert amounts(b"Gastos\nNota;Importe\nBus;9.50", columns={"memo": "Nota", "amount": "Importe"}) == ["9.50"]


def test_results_show_what_was_entered_and_name_the_columns_that_were_not(files, tmp_path):
    rows = [["memo", "amount", "Order", "Importe"], [7, 1.255, 7, 9]]
    recipe, path = files(workbook(rows, formats=[("A2", '"A"00'), ("B2", "0.0"), ("C2", '"PO-"000')]), "number")
    loaded = load(recipe)
    write_results(
        tmp_path / "out.csv", loaded.recipe, read_inputs(loaded, path, {}, ReadOptions()), [RowOutcome("done")]
    )
    assert list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig")))) == [
        {
            "memo": "A07", "amount": "1.255", "Order": "PO-007", "Importe": "9",
            "status": "done", "error": "", "bundle": "", "not_entered": "Order, Importe",
        }
    ]  # fmt: skip
