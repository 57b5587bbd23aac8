"""A batch that version 0.3.0 began goes on, though the cells of its workbook now read differently.

batch_v1.sql is the store that 0.3.0 left after ROWS: six were done, one got no answer, one was refused, and it stopped.
"""

import contextlib
import sqlite3
from pathlib import Path

import openpyxl
import pytest

from cdp_replay import batch
from tests.support.site import redirect

RECIPE = """
id: 5f0c2a91d7b34e68
params: [{name: code}]
steps:
- {action: navigate, url: "%s"}
- {action: type, page: /form, selector: input, value: "{{code}}"}
- action: click
  page: /form
  selector: button
  commit: true
  verify: {loads: true, requests: [{method: POST, url: /add, status: 303, redirect: /form}]}
"""
FORM = "<!doctype html><form method=post action=/add><input name=code><button>Add</button></form>"
INVOICE = '"INV-"0000'
ROWS = [
    (15, r"0\%"),  # It was sent as 1500%.
    (42, INVOICE),
    (42, INVOICE),
    (47968, "dd/mm/yyyy"),
    (33.33, "0"),  # It was sent as 33.33, which is what the first row that was not run now reads.
    ("plain", "General"),
    (7, INVOICE),
    (8, INVOICE),
    (33.331, "0.00"),
    (42, INVOICE),
]


def save_rows(path, rows, note):
    book = openpyxl.Workbook()
    book.active.append(["code", "note"])
    for line, (value, number_format) in enumerate(rows, 2):
        book.active.append([value, note])
        book.active.cell(line, 1).number_format = number_format
    book.save(path)


@pytest.mark.parametrize(("note", "order"), [("first", 1), ("edited", -1)], ids=["as it was", "sorted and edited"])
async def test_no_row_is_sent_again(site, browser, home, tmp_path, note, order):
    folder, sent = tmp_path.resolve(), []
    site.page("/form", FORM)
    site.route("/add", lambda request: sent.append(request.data["code"]) or redirect("/form"))
    (folder / "add.yaml").write_text(RECIPE % site.url("/form"))
    save_rows(folder / "rows.xlsx", ROWS[::order], note)
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as store, store:
        store.executescript(Path(__file__).with_name("batch_v1.sql").read_text("utf-8"))
        paths = [str(folder / "rows.xlsx"), str(folder / "results.csv")]
        store.execute("UPDATE batches SET rows = ?, results = ?", paths)

    for done_before in (6, 9):
        result = await batch(folder / "add.yaml", *paths, browser=browser, evidence=False)
        assert sorted(sent) == ["33.33", "INV-0008", "INV-0042"]
        assert [row.values["code"] for row in result.rows if row.status != "done"] == ["INV-0007"]
        assert (result.done_before, result.counts["unknown"]) == (done_before, 1)
