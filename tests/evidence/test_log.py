import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from cdp_replay.evidence import folders, retention
from cdp_replay.evidence.log import RunLog
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.trace import load_trace

KILLED = """
import os, signal, sys
from pathlib import Path
from cdp_replay.evidence.log import RunLog
from cdp_replay.evidence.redact import Redactor
log = RunLog(Path(sys.argv[1]), Redactor({"password": "Dune-Vole-5512"}))
log.add("run.started", {})
log.add("console", {"text": "trying Dune-Vole-5512"})
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_log_survives_a_kill_even_in_the_middle_of_a_line(tmp_path):
    path = tmp_path / "run.jsonl"
    assert subprocess.run([sys.executable, "-c", KILLED, path]).returncode == -9
    with path.open("a") as file:
        file.write('{"id": 3, "ty')
    events = load_trace(path).events
    assert [(event["id"], event["data"]) for event in events] == [(1, {}), (2, {"text": "trying {{password}}"})]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_ends_the_file_but_not_the_log():
    log = RunLog(Path("/dev/full"), Redactor())
    assert [log.add("note", {}), log.add("note", {})] == [1, 2]
    assert "No space left" in log.problem


def test_pruning_keeps_the_newest_and_all_of_the_last_day(monkeypatch):
    monkeypatch.setitem(retention.KEEP_NEWEST, "bundles", 2)
    hours_old = {"bundles": [1, 2, 3, 30], "logs": [30, 31 * 24]}
    for kind, ages in hours_old.items():
        for age in ages:
            path = folders.made_folder_of(kind) / str(age)
            path.mkdir()
            os.utime(path, (time.time() - age * 3600,) * 2)
    retention.prune()
    assert [path.name for _, path in folders.newest_first("bundles")] == ["1", "2", "3"]
    assert [path.name for _, path in folders.newest_first("logs")] == ["30"]


def test_a_line_that_was_written_in_part_is_the_last(tmp_path, monkeypatch):
    log, write = RunLog(tmp_path / "run.jsonl", Redactor()), os.write
    log.add("run.started", {})
    with monkeypatch.context() as full:
        full.setattr(os, "write", lambda file, line: write(file, line[:9]))
        log.add("note", {})
    log.add("note", {})
    assert "No space left" in log.problem
    assert [event["type"] for event in load_trace(log.path).events] == ["run.started"]


def test_no_flood_of_one_kind_grows_the_log_or_pushes_the_writes_out(monkeypatch):
    monkeypatch.setattr("cdp_replay.evidence.log.MOST_PAGE_EVENTS", 2)
    log = RunLog(None, Redactor())
    for kind in ("console", "navigation", "request.sent"):
        for _ in range(9):
            log.add(kind, {"url": "x" * 5000})
    kinds = [event["type"] for event in log.events]
    assert kinds == [*["console"] * 2, "note", *["navigation"] * 2, "note", *["request.sent"] * 2, "note"]
    assert len(log.events[0]["data"]["url"]) == 2000
