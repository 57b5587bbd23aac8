"""How long evidence, downloads and the rows of runs are kept, and the removal of what is older.

The ledger is never pruned, so no effect and no key is forgotten. Nor is anything of a run with an unsettled effect.
"""

from __future__ import annotations

import contextlib
import shutil
import time
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from typing import Literal

import attrs

from cdp_replay.errors import StoreError
from cdp_replay.evidence.folders import EvidenceKind, newest_first, private_folder
from cdp_replay.filesystem import STORE_FILE, home
from cdp_replay.store.database import Database, Schema, open_database
from cdp_replay.store.ledger import Ledger
from cdp_replay.store.runs import RUNS

Kept = Literal["evidence", "downloads", "runs"]
Retention = Mapping[Kept, float]
"""In days. Infinity is for ever."""

SCHEMA = Schema("retention", ("CREATE TABLE retention (kind TEXT PRIMARY KEY, days REAL NOT NULL)",))
DEFAULT_DAYS: Retention = {"evidence": 30, "downloads": float("inf"), "runs": float("inf")}
KEEP_NEWEST: dict[EvidenceKind, int] = {"bundles": 100, "traces": 100, "logs": 1000, "recordings": 200}
"""Unless the days for evidence have been set. Recordings go by this alone: they are of use while their recipe runs."""

_DAY = 24 * 3600
_UNDER_WAY_SECONDS = 3600
"""What was written to this lately may be a living run's."""


@attrs.frozen
class Pruned:
    """Of one kind: what is there, and what of that is due or has been removed. Rows of runs have no size."""

    kind: Kept
    days: float
    items: int
    size: int
    removed: int
    freed: int


def saved_retention() -> dict[Kept, float]:
    with open_database(SCHEMA) as database:
        return {row["kind"]: row["days"] for row in database.query("SELECT * FROM retention")}


def save_retention(days: Retention) -> None:
    """It is in the store, so that a job and a shell with other environments cannot prune by different rules."""
    with open_database(SCHEMA) as database, database.transaction():
        for setting in days.items():
            database.execute("INSERT OR REPLACE INTO retention VALUES (?, ?)", setting)
    with contextlib.suppress(OSError):
        private_folder(home() / "evidence")  # Runs prune only where they can note that they have.


def prune(days: Retention | None = None, *, dry_run: bool = False, measures: bool = True) -> list[Pruned]:
    """`days` go before the saved ones."""
    chosen, now = saved_retention() | dict(days or {}), time.time()
    rule, spared = {**DEFAULT_DAYS, **chosen}, Ledger().unsettled_runs()
    before = {kind: now - max(kept * _DAY, _UNDER_WAY_SECONDS) for kind, kept in rule.items()}
    files: dict[Kept, Iterator[tuple[Path, bool]]] = {
        "evidence": _evidence(before["evidence"], now - _DAY, is_capped="evidence" not in chosen),
        "downloads": ((path, at < before["downloads"]) for at, path in newest_first(home() / "downloads")),
    }
    report = []
    for kind, found in files.items():
        due = {path: is_due and path.name.partition(".")[0] not in spared for path, is_due in found}
        sizes = {path: _size_of(path) if measures else 0 for path in due}
        gone = [path for path in due if due[path] and (dry_run or _remove(path))]
        report.append(
            Pruned(kind, rule[kind], len(due), sum(sizes.values()), len(gone), sum(map(sizes.__getitem__, gone)))
        )
    with open_database(RUNS) as database:
        count, removed = _prune_runs(database, before["runs"], spared, dry_run=dry_run)
        if removed and measures and not dry_run:
            with contextlib.suppress(StoreError):  # While a run has the store open, the room is only used again.
                database.execute("VACUUM")
    return [*report, Pruned("runs", rule["runs"], count, 0, removed, 0)]


def prune_quietly() -> None:
    """After a run or a recording, whose result does not depend on it. With no store there is no setting, and one is
    made only if something may be due."""
    is_new = not (home() / STORE_FILE).exists()
    oldest = min((at for kind in KEEP_NEWEST for at, _ in newest_first(kind)), default=time.time()) if is_new else 0
    if time.time() - oldest > _DAY:
        with contextlib.suppress(StoreError, OSError):
            prune(measures=False)


def _evidence(before: float, yesterday: float, *, is_capped: bool) -> Iterator[tuple[Path, bool]]:
    """The last day's is never too much, so that every failure of a large batch can still be looked into."""
    for kind, most in KEEP_NEWEST.items():
        for rank, (at, path) in enumerate(newest_first(kind)):
            is_surplus = rank >= most and at < yesterday
            yield path, is_surplus if kind == "recordings" else at < before or (is_capped and is_surplus)


def _prune_runs(database: Database, before: float, spared: Set[str], *, dry_run: bool) -> tuple[int, int]:
    with database.transaction():
        count = database.query("SELECT count(*) FROM runs")[0][0]
        old = database.query("SELECT id, run_id FROM runs WHERE at < ?", [before])
        due = [row["id"] for row in old if row["run_id"] not in spared]
        for run in () if dry_run else due:
            database.execute("DELETE FROM run_steps WHERE run = ?", [run])
            database.execute("DELETE FROM runs WHERE id = ?", [run])
    return count, len(due)


def _size_of(path: Path) -> int:
    size = 0
    for each in path.rglob("*") if path.is_dir() and not path.is_symlink() else [path]:
        with contextlib.suppress(OSError):  # Another process may be pruning too.
            size += 0 if each.is_dir() else each.lstat().st_size
    return size


def _remove(path: Path) -> bool:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        with contextlib.suppress(OSError):
            path.unlink()
    return not path.exists()
