"""The ledger knows what version 0.3.0 did, though some inputs are now entered, and so keyed, in another notation.

ledger_v1.sql is the store that 0.3.0 left after a replay of each of RUNS and a batch of ROWS.
"""

import contextlib
import datetime
import sqlite3
import time
from pathlib import Path

import openpyxl
import pytest

from cdp_replay import OutcomeUnknown, batch, replay
from tests.support.site import Response

RECIPE = """
id: 7c1e55a09b3d4f26
params:
- {name: amount, type: number, default: "64.50"}
- {name: due, type: date, default: 30.04.2031}
- {name: note, default: "1,50"}
- {name: payees, default: Ana}
steps:
- {action: navigate, url: "%s"}
- action: for_each
  items: payees
  item: payee
  steps:
  - {action: type, page: /form, selector: input, value: "{{payee}} {{amount}} {{due}} {{note}}"}
  - action: click
    id: pay
    page: /form
    selector: button
    destructive: true
    verify: {requests: [{method: POST, url: /pay, status: 200}]}
"""
FORM = """<input id=what><button onclick="fetch('/pay', {method: 'POST', body: what.value})">Pay</button>"""
RUNS = {
    "grouped": {"amount": "1,234.5"},
    "float": {"note": 2.5},
    "date": {"due": datetime.date(2031, 6, 14)},
    "unknown": {"due": "2031-05-13", "payees": "Lost"},
    "half done": {"amount": "7,000.25", "payees": "Ana\nRefused"},
}
ROWS = [(42, '"INV-"0000'), (42, "0.0"), (42, '"INV-"0000'), (33.33, "0")]
COMMON = {"amount": "9,999.5"}


def save_rows(path, rows):
    book = openpyxl.Workbook()
    book.active.append(["note"])
    for line, (value, number_format) in enumerate(rows, 2):
        book.active.cell(line, 1, value).number_format = number_format
    book.save(path)
    return path


@pytest.fixture
def sent(site):
    site.page("/form", FORM)
    site.route("/pay", lambda request: site.effects.append(request.data) or Response({"ok": True}))
    return site.effects


@pytest.fixture
def recipe(site, home, tmp_path):
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as store, store:
        store.executescript(Path(__file__).with_name("ledger_v1.sql").read_text("utf-8"))
        store.execute("UPDATE effects SET sent_at = ?, url_after = ?", [time.time() - 60, site.url("/form")])
    (tmp_path / "pay.yaml").write_text(RECIPE % site.url("/form"))
    return tmp_path / "pay.yaml"


@pytest.fixture
def run(recipe, browser):
    return lambda params, **options: replay(recipe, params, browser=browser, yes=True, evidence=False, **options)


@pytest.mark.parametrize("name", ["grouped", "float", "date"])
async def test_what_was_done_is_not_done_again_with_this_list_or_another(run, sent, name):
    await run(RUNS[name])
    await run(RUNS[name] | {"payees": "Ana\nBo"})
    assert [each.split()[0] for each in sent] == ["Bo"]


async def test_an_unknown_run_blocks_its_inputs_until_one_is_forced(run, sent):
    with pytest.raises(OutcomeUnknown, match="not known whether it took effect"):
        await run(RUNS["unknown"])
    assert sent == []
    await run(RUNS["unknown"], again=True)
    await run(RUNS["unknown"])
    assert sent == ["Lost 64.50 13.05.2031 1,50"]


async def test_a_later_run_in_todays_notation_does_not_hide_an_unknown_one(run, sent):
    await run(RUNS["unknown"] | {"due": "13.05.2031"})
    with pytest.raises(OutcomeUnknown):
        await run(RUNS["unknown"])


async def test_a_half_done_run_is_resumed(run, sent):
    with pytest.raises(OutcomeUnknown, match="stored something before it stopped"):
        await run(RUNS["half done"])
    await run(RUNS["half done"], resume=True)
    await run(RUNS["half done"])
    assert sent == ["Refused 7000.25 30.04.2031 1,50"]


async def test_a_new_batch_sends_only_the_rows_that_are_new(recipe, browser, sent, tmp_path):
    # The last row would have had the key that the one before it has today.
    rows = save_rows(tmp_path / "rows.xlsx", [*ROWS, ROWS[0], (5.5, "0.0"), (5.5, "0")])
    options = {"browser": browser, "yes": True, "evidence": False}
    await batch(recipe, rows, tmp_path / "results.csv", params=COMMON | {"amount": "1"}, **options)
    assert len(sent) == 7
    sent.clear()
    await batch(recipe, rows, tmp_path / "other.csv", params=COMMON, **options)
    assert [each.split()[-1] for each in sent] == ["INV-0042", "5.5", "6"]


async def test_a_float_in_a_list_of_rows_is_known_too(recipe, browser, sent, tmp_path):
    await batch(recipe, [RUNS["float"], {"note": 3.5}], tmp_path / "out.csv", browser=browser, yes=True, evidence=False)
    assert sent == ["Ana 64.50 30.04.2031 3,5"]
