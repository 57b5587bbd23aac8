import os
import time

from cdp_replay.evidence import folders, retention
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.result import Result
from cdp_replay.store.database import open_database
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.runs import RUNS, recent_runs, record_run

DAY = 24 * 3600


def leave_run(home, run_id, days_ago):
    then = time.time() - days_ago * DAY
    (download := home / "downloads" / run_id).mkdir(parents=True)
    (download / "invoice.pdf").write_bytes(b"x" * 1000)
    (log := folders.made_folder_of("logs") / f"{run_id}.jsonl").write_bytes(b"x" * 10)
    for path in (download, log):
        os.utime(path, (then, then))
    record_run(Result(run_id, "task"), parse_recipe("steps: [{action: reload}]"))
    with open_database(RUNS) as database:
        database.execute("UPDATE runs SET at = ? WHERE run_id = ?", [then, run_id])


def left(home):
    logs = {path.stem for _, path in folders.newest_first("logs")}
    return logs, {path.name for path in (home / "downloads").iterdir()}, {run.run_id for run in recent_runs()}


async def test_pruning_spares_unsettled_runs_and_the_ledger(home, cli):
    for run_id, days_ago in {"new": 1, "keyed": 400, "unsettled": 400}.items():
        leave_run(home, run_id, days_ago)
    ledger = Ledger(clock=lambda: time.time() - 400 * DAY)
    for run_id in ("keyed", "unsettled"):
        async with ledger.claim(run_id, recipe="task", run_id=run_id) as claim:
            claim.intend("pay")
            if run_id == "keyed":
                claim.settle("pay", "", "done")
                claim.finish("done", {})
    days = ["--evidence", 7, "--downloads", 7, "--runs", 7, "--json"]

    shown = cli("prune", "--dry-run", *days).json
    assert (shown["freed"], shown["downloads"]["size"], shown["runs"]["removed"]) == (1010, 3000, 1)
    assert left(home) == ({"new", "keyed", "unsettled"},) * 3
    assert cli("prune", *days).json["freed"] == 1010
    assert left(home) == ({"new", "unsettled"},) * 3
    assert [entry.key for entry in ledger.entries()] == ["unsettled", "keyed"]


def test_runs_prune_by_the_saved_setting_and_keep_downloads_by_default(home):
    leave_run(home, "old", 40)
    retention.save_retention({"evidence": float("inf")})
    retention.prune_quietly()
    assert left(home) == ({"old"},) * 3
    retention.save_retention({"evidence": 30, "runs": 30})
    retention.prune_quietly()
    assert left(home) == (set(), {"old"}, set())
