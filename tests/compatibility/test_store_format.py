"""The ledger and a batch's journal must go on preventing what they prevented when they were written."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

from cdp_replay import batch, replay
from cdp_replay.store.ledger import Ledger
from tests.support.shop import Shop

SAMPLE = Path(__file__).with_name("store_v1.sql")


@pytest.fixture
def folder(home, tmp_path, site):
    """The batch's files and its store, as if it had just run against `site`."""
    folder = tmp_path.resolve()
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as database:
        database.executescript(SAMPLE.read_text(encoding="utf-8").replace("FOLDER", folder.as_posix()))
        database.executescript("UPDATE effects SET sent_at = strftime('%s', 'now')")
        (text,) = database.execute("SELECT text FROM recipe_versions").fetchone()
    (folder / "shop.yaml").write_text(text.replace("http://127.0.0.1:42693/", site.url()))
    (folder / "rows.csv").write_text("buyer\nAna\nBen\nCy\n")
    (folder / "results.csv").write_text("buyer,status\n")
    return folder


async def test_a_payment_in_a_version_1_ledger_is_not_made_again(folder, site, browser):
    shop = Shop(site)
    assert [listed.entry.outcome for listed in Ledger().entries()] == ["failed", "unknown", "done"]
    result = await replay(folder / "shop.yaml", {"buyer": "Ana"}, browser=browser, yes=True)
    assert (result.status, shop.attempts) == ("already_done", 0)


async def test_a_version_1_batch_goes_on_with_the_row_that_was_refused(folder, site, browser):
    shop = Shop(site)
    result = await batch(folder / "shop.yaml", folder / "rows.csv", folder / "results.csv", browser=browser, yes=True)
    assert [row.status for row in result.rows] == ["done", "unknown", "done"]
    assert (result.done_before, shop.orders) == (1, ["Cy"])


@pytest.mark.parametrize(
    ("part", "command"),
    [
        ("versions", "history shop.yaml"),
        ("runs", "runs"),
        ("ledger", "effects"),
        ("batches", "batch shop.yaml rows.csv"),
    ],
)
def test_a_part_from_a_newer_version_is_refused(folder, home, cli, part, command):
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as database:
        database.executescript(f"UPDATE schema_versions SET version = 99 WHERE part = '{part}'")
    refused = cli(*command.split(), cwd=folder)
    assert (refused.returncode, "Upgrade cdp-replay" in refused.stderr) == (1, True)
