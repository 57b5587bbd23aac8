"""A disk that is full, or fills while a command runs, and a store that is damaged."""

import contextlib
import errno
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile

import pytest
from attrs import evolve

from cdp_replay import StoreError
from cdp_replay.filesystem import STORE_FILE
from cdp_replay.healing import proposals
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.store import versions
from cdp_replay.store.database import Database
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.rescue import save_or_rescue
from tests.support.command import COMMAND, Finished
from tests.support.shop import OK, PAGE, Shop

resource = pytest.importorskip("resource")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="limits the files of a process that is running")

OLD = "# Mine\nsteps: [{action: click, id: save, selector: '#old'}]\n"


def renamed(recipe):
    return evolve(recipe, steps=(evolve(recipe.steps[0], selector="#new"),))


class Till:
    """Runs commands against the shop. After `fill_disk`, the one that is running can write to no file."""

    def __init__(self, site, folder, browser_address):
        self.shop, self.folder, self._address = Shop(site), folder, browser_address
        self.shop.recipe(destructive=True).save(folder / "shop.yaml")

    def start(self, *words):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(
            [*COMMAND, *words, "--connect", self._address], cwd=self.folder, encoding="utf-8", **pipes
        )

    def finish(self):
        stdout, stderr = self.process.communicate(timeout=90)
        assert "Traceback" not in stderr and "a fault in cdp-replay" not in stderr, stderr
        return Finished(self.process.args, self.process.returncode, stdout, stderr)

    def run(self, *words):
        self.start(*words, "--yes", "--json")
        return self.finish()

    def fill_disk(self, answer=OK):
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (0, 0))
        return answer


@pytest.fixture
def till(site, tmp_path, browser_address):
    return Till(site, tmp_path, browser_address)


@on_linux
def test_a_commit_is_not_sent_once_the_disk_is_full(till, site):
    site.route("/twist.js", lambda request: till.fill_disk(""))
    refused = till.run("replay", "shop.yaml")
    assert (refused.returncode, till.shop.attempts) == (1, 0)
    assert "has space" in refused.stderr
    site.page("/twist.js", "")
    assert (till.run("replay", "shop.yaml").returncode, till.shop.orders) == (0, ["Ana"])


@on_linux
def test_a_success_is_reported_though_nothing_can_be_written_and_is_not_repeated(till):
    till.shop.fates = [(True, till.fill_disk)]
    done = till.run("replay", "shop.yaml")
    assert (done.returncode, done.json["status"]) == (0, "done")
    assert all(part in " ".join(done.json["warnings"]) for part in ("ledger", "run log", "`runs`"))
    assert (till.run("replay", "shop.yaml").returncode, till.shop.orders) == (3, ["Ana"])


@on_linux
def test_a_batch_stops_at_a_full_disk_and_goes_on_without_repeating_a_row(till):
    (till.folder / "rows.csv").write_text("buyer\nAna\nBen\nCy\n")
    till.shop.fates = [(True, OK), (True, till.fill_disk)]
    stopped = till.run("batch", "shop.yaml", "rows.csv")
    assert (stopped.returncode, till.shop.orders) == (1, ["Ana", "Ben"])
    assert "run the same command again" in stopped.stderr
    till.run("batch", "shop.yaml", "rows.csv")
    lines = (till.folder / "results.csv").read_text().splitlines()
    assert [line.split(",")[1] for line in lines[1:]] == ["done", "unknown", "done"]
    assert till.shop.orders == ["Ana", "Ben", "Cy"]


@on_linux
def test_a_recording_that_no_folder_can_take_is_printed(till, site):
    till.start("record", site.url(PAGE), "-o", "new.yaml")
    assert any(line.startswith("Recording") for line in iter(till.process.stderr.readline, ""))
    till.fill_disk()
    till.process.send_signal(signal.SIGINT)
    stopped = till.finish()
    assert stopped.returncode == 1
    assert parse_recipe(stopped.stderr.partition("copy it from here:")[2]).steps[0].url == site.url(PAGE)


def test_a_recipe_that_its_folder_cannot_take_is_kept_in_the_home(tmp_path, home):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="was kept as"):
        save_or_rescue(parse_recipe(OLD), tmp_path / "file" / "new.yaml")
    assert [parse_recipe(path.read_text()) for path in home.iterdir()] == [parse_recipe(OLD)]


def test_the_old_text_outlasts_a_disk_that_fills_as_the_file_is_replaced(tmp_path, monkeypatch):
    (path := tmp_path / "r.yaml").write_text(OLD)
    execute = Database.execute

    def until_replaced(database, sql, arguments=()):
        if sql == "COMMIT" and path.read_text() != OLD:
            raise StoreError("The disk is full.")
        return execute(database, sql, arguments)

    with monkeypatch.context() as full, pytest.raises(StoreError):
        full.setattr(Database, "execute", until_replaced)
        versions.update_recipe(path, renamed, "renamed")
    assert versions.rollback(path).text == OLD


def test_a_heal_is_proposed_when_the_store_is_damaged(tmp_path, home):
    (path := tmp_path / "r.yaml").write_text(OLD)
    (home / STORE_FILE).write_bytes(b"not a database" * 100)
    assert "is damaged" in proposals.save(path, renamed, "renamed", write=True)
    assert (path.read_text(), "#new" in proposals.proposal_for(path).after) == (OLD, True)


def test_a_heal_that_no_folder_can_take_is_printed(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (path := tmp_path / "r.yaml").write_text(OLD)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "fsync", full)
    said = proposals.save(path, renamed, "renamed", write=True)
    assert parse_recipe(said.partition("copy it from here:")[2]) == renamed(parse_recipe(OLD))
    assert [file.read_text() for file in tmp_path.iterdir()] == [OLD]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE effects SET carried = '{\"val'",
        "UPDATE effects SET outcome = 'dxne'",
        "UPDATE effects SET sent_at = 'x'",
        "UPDATE effect_runs SET outputs = '7'",
        "UPDATE schema_versions SET version = 'x'",
        "ALTER TABLE effects RENAME COLUMN carried TO cxrried",
        "DROP TABLE effects",
    ],
)
async def test_a_ledger_with_damaged_content_lets_no_run_start(home, damage):
    async with Ledger().claim("key", recipe="shop", run_id="first") as claim:
        claim.intend("pay", destructive=True)
        claim.settle("pay", "", "done")
        claim.finish("done", {})
    with contextlib.closing(sqlite3.connect(home / STORE_FILE)) as database:
        database.executescript(damage)
    with pytest.raises(StoreError, match="is damaged"):
        async with Ledger().claim("key", recipe="shop", run_id="second"):
            pass
