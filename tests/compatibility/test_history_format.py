import contextlib
import sqlite3
from pathlib import Path

from cdp_replay.store import versions
from cdp_replay.store.runs import recent_runs
from cdp_replay.store.stats import Tally, stats_of


def test_a_store_of_version_1_still_gives_its_versions_and_runs(home):
    (path := home / "r.yaml").write_text("steps: [action: reload]")
    sample = Path(__file__).with_name("history_v1.sql").read_text()
    with contextlib.closing(sqlite3.connect(home / "store.sqlite3")) as database:
        database.executescript(sample.replace("'RECIPE'", f"'{versions.key_of(path)}'"))
    assert [version.kind for version in versions.history(path)] == ["save", "heal"]
    assert [(run.run_id, run.version) for run in recent_runs(path)] == [("run-1", 1)]
    assert stats_of(versions.rollback(path).recipe, path).steps[0].total == Tally(1, 1)
