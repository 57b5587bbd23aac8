"""Sheets with a line for each item, the blank sheet, a run's table as rows, and dry runs."""

import csv
import json

import openpyxl
import pytest

from cdp_replay import UsageError, batch
from cdp_replay.jobs.batch import Batch
from cdp_replay.jobs.blank_sheet import write_blank_sheet
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.output_file import OutputFile
from cdp_replay.jobs.results import write_results
from cdp_replay.recipe.files import parse_recipe

RECIPE = parse_recipe("""
params:
  - {name: client, type: choice, choices: [Holt, "=Quay, Ltd"]}
  - {name: password, secret: true}
  - name: lines
    type: list
    fields: [{name: text}, {name: price, type: number, default: "9,50"}, {name: taxed, type: boolean}]
steps: [{action: navigate, url: "https://books.example/"}]
""")
HEADER = "invoice,client,lines.text,price,taxed\n"
ROWS = HEADER + "1,Holt,007,2.5,x\n,,Paper,1.250,\n1,Holt,Ink,3,no\n2,Holt,,,\n"


@pytest.fixture
def prepared(tmp_path, monkeypatch):
    monkeypatch.setenv("CDP_REPLAY_SECRET_PASSWORD", "hunter2-hunter2")

    def prepare(rows, recipe=RECIPE, **options):
        if isinstance(rows, str):
            (tmp_path / "rows.csv").write_text(rows)
            rows = tmp_path / "rows.csv"
        return Batch(recipe, rows, tmp_path / "results.csv", **options)

    return prepare


def items(*lines):
    return [dict(zip(("text", "price", "taxed"), line, strict=True)) for line in lines]


def test_consecutive_lines_are_one_run_and_come_back_from_its_results(prepared, tmp_path):
    first = prepared(ROWS, group_by="Invoice")
    lines = items(("007", "2,5", "true"), ("Paper", "1,250", "false"), ("Ink", "3", "false"))
    assert (first.values(), first.warnings) == ([{"client": "Holt", "lines": each} for each in (lines, [])], [])
    write_results(tmp_path / "old.csv", RECIPE, first._inputs, [RowOutcome("done"), RowOutcome("failed")])
    with (tmp_path / "old.csv").open() as file:
        assert [line["status"] for line in csv.DictReader(file)] == ["done", "done", "done", "failed"]
    assert prepared(tmp_path / "old.csv", group_by="invoice").values() == first.values()


def test_two_spellings_of_an_accent_are_one_key(prepared):
    rows = [{"invoice": key, "client": "Holt", "text": "Ink", "price": 1, "taxed": ""} for key in ("é", "e\u0301")]
    assert prepared(rows, group_by="invoice").size == 1


def test_a_list_can_come_whole(prepared):
    given = prepared([{"client": "Holt", "lines": [{"text": "Ink", "price": 2.5}]}]).values()
    assert given == [{"client": "Holt", "lines": items(("Ink", "2,5", "false"))}]


@pytest.mark.parametrize(
    ("rows", "group_by", "fault"),
    [
        (ROWS, None, "Lines 2 and 3 .* may be one run or two"),
        (ROWS, "invoce", "no column 'invoce'.*Did you mean 'invoice'"),
        (ROWS + ",Quay,Glue,1,\n", "invoice", "Line 6 goes on from line 5, but has another 'client'"),
        (HEADER + ",Holt,Glue,1,\n", "invoice", "Line 2 has no 'invoice'"),
        (ROWS + ",,Glue,much,\n", "invoice", "Line 6: 'lines.price' must be a number"),
        (ROWS.replace("price", "cost"), "invoice", "No column is named 'lines.price', and no parameter takes 'cost'"),
        ("invoice,client,lines\n1,Holt,[]\n", "invoice", "no column is named lines.text"),
    ],
)
def test_lines_that_could_mean_two_things_stop_the_batch(prepared, rows, group_by, fault):
    with pytest.raises(UsageError, match=fault):
        prepared(rows, group_by=group_by)


def test_the_blank_sheet_offers_the_choices_and_a_batch_takes_it_filled_in(prepared, tmp_path):
    path = tmp_path / "rows.xlsx"
    assert write_blank_sheet(RECIPE, path) == ["group", "client", "lines.text", "lines.price", "lines.taxed"]
    book = openpyxl.load_workbook(path)
    ranges = [each.formula1 for each in book["Rows"].data_validations.dataValidation if each.type == "list"]
    offered = [[cell for (cell,) in book["Choices"][each.partition("!")[2].replace("$", "")]] for each in ranges]
    assert [[cell.value for cell in cells] for cells in offered] == [["Holt", "=Quay, Ltd"], ["yes", "no"]]
    assert (offered[0][1].data_type, book["Rows"].column_dimensions["C"].number_format) == ("s", "@")
    book["Rows"].append(["1", "Holt", "Ink", 2.5, "yes"])
    book.save(path)
    assert prepared(path, group_by="group").values() == [{"client": "Holt", "lines": items(("Ink", "2,5", "true"))}]
    with pytest.raises(UsageError, match="may have been filled in"):
        write_blank_sheet(RECIPE, path)


READS = """outputs: [{name: people, type: table}]
steps: [{action: navigate, url: "%s"}, {action: extract, selector: table, bind: people}]"""


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl"])
def test_a_runs_table_is_a_batchs_rows_to_the_letter(prepared, tmp_path, suffix):
    table = [{"name": name, "code": "007"} for name in ("Zoë", "=1+1", "a; -b, @c", "'=kept", "two\nlines")]
    OutputFile(parse_recipe(READS % "https://a.example/"), tmp_path / f"people.{suffix}").write({"people": table})
    takes = parse_recipe("params: [{name: name}, {name: code}]\nsteps: [{action: navigate, url: 'https://a.example/'}]")
    taken = prepared(tmp_path / f"people.{suffix}", takes)
    assert (taken.values(), taken.unused_columns) == (table, ())


def test_replay_writes_its_table_and_refuses_a_bad_file_before_it_runs(cli, site, tmp_path):
    url = site.page("/people", "<table><tr><th>Name<tr><td>Ada<tr><td>Grace</table>")
    (recipe := tmp_path / "people.yaml").write_text(READS % url)
    for words in (["-o", tmp_path / "no" / "a.csv"], ["-o", tmp_path / "a.csv", "--table", "x"]):
        assert (cli("replay", recipe, *words).returncode, site.requests) == (2, [])
    finished = cli("replay", recipe, "-o", tmp_path / "people.jsonl")
    assert (finished.returncode, finished.stdout) == (0, "")
    assert [json.loads(line)["Name"] for line in (tmp_path / "people.jsonl").read_text().splitlines()] == [
        "Ada",
        "Grace",
    ]


async def test_a_dry_run_tries_the_rows_that_are_left_and_changes_nothing_of_the_batch(register, browser):
    async def run(*names, **options):
        return await batch(register.recipe, register.rows(*names), register.results, browser=browser, **options)

    await run("ada")
    before = register.results.read_text()
    tried = await run("ada", "grace", dry_run=True)
    assert ([row.status for row in tried.rows], tried.ok) == (["done", "dry_run"], True)
    assert "name=grace" in register.results.with_name("results.dry-run.csv").read_text()
    assert (register.names, register.results.read_text()) == (["ada"], before)
    await run("ada", "grace")
    assert register.names == ["ada", "grace"]


def test_a_column_of_checkboxes_makes_no_row_and_no_item_of_a_blank_line(prepared):
    grouped = prepared(HEADER + "1,Holt,Ink,3,FALSE\n,,,,FALSE\n2,Holt,,,FALSE\n,,,,FALSE\n", group_by="invoice")
    assert [each["lines"] for each in grouped.values()] == [items(("Ink", "3", "false")), []]
    steps = "\nsteps: [{action: navigate, url: 'https://a.example/'}]"
    plain = prepared(
        "who,paid\nAda,FALSE\n,FALSE\n,TRUE\n",
        parse_recipe("params: [{name: who}, {name: paid, type: boolean}]" + steps),
    )
    assert (plain.size, plain.warnings) == (2, ["Left out 1 line with nothing but boxes that are not ticked."])
    assert prepared("paid\nFALSE\nTRUE\n", parse_recipe("params: [{name: paid, type: boolean}]" + steps)).size == 2
