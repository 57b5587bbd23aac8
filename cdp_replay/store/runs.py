"""The log of runs: one row for each, and one for each of its steps. It holds no parameter and no output."""

from __future__ import annotations

import json
import os
import shlex
import time
from pathlib import Path

from attrs import frozen

from cdp_replay.errors import CdpReplayError
from cdp_replay.recipe.identity import lasting_id, with_step_ids
from cdp_replay.recipe.model import Recipe
from cdp_replay.result import Result
from cdp_replay.store.database import Database, Schema, open_database
from cdp_replay.store.recipes import reference_to
from cdp_replay.store.versions import VERSIONS, key_of, meaning_of, note_file

RUNS = Schema(
    "runs",
    (
        """CREATE TABLE runs (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, run_id TEXT NOT NULL, name TEXT NOT NULL, version INTEGER,
            at REAL NOT NULL, status TEXT NOT NULL, seconds REAL NOT NULL, model_calls INTEGER NOT NULL,
            model_cost REAL NOT NULL, failed_step INTEGER, reason TEXT NOT NULL, bundle TEXT, flag TEXT NOT NULL);
        CREATE INDEX runs_by_recipe ON runs (recipe, version);
        CREATE TABLE run_steps (
            run INTEGER NOT NULL, position INTEGER NOT NULL, step_id TEXT NOT NULL, status TEXT NOT NULL,
            found_by TEXT, seconds REAL NOT NULL, PRIMARY KEY (run, position)) WITHOUT ROWID""",
    ),
)


@frozen
class Run:
    run_id: str
    name: str
    version: int | None
    at: float
    status: str
    seconds: float
    model_calls: int
    model_cost: float
    failed_step: int | None
    reason: str
    bundle: str | None
    flag: str
    """Set when a healed version failed where the one before it had passed."""


def record_run(result: Result, recipe: Recipe) -> list[str]:
    """Log a finished run of `recipe`, as it was when the run began. Gives warnings for the result, and never raises."""
    try:
        with open_database(VERSIONS, RUNS) as database, database.transaction():
            return _record(database, result, recipe)
    except CdpReplayError as error:
        return [f"This run is missing from `runs` and `stats`. {error}"]


def recent_runs(path: str | os.PathLike[str] | None = None, *, limit: int = 20, failed: bool = False) -> list[Run]:
    """The latest runs of one recipe file, or of all; newest first."""
    conditions = [
        "recipe = :recipe" if path else "1",
        "status IN ('failed', 'unknown', 'needs_person')" if failed else "1",
    ]
    columns = ", ".join(Run.__match_args__)
    sql = f"SELECT {columns} FROM runs WHERE {' AND '.join(conditions)} ORDER BY id DESC LIMIT :limit"
    with open_database(RUNS) as database:
        return [Run(*row) for row in database.query(sql, {"recipe": key_of(path or ""), "limit": min(limit, 2**62)})]


def _record(database: Database, result: Result, recipe: Recipe) -> list[str]:
    path = Path(result.recipe_path) if result.recipe_path else None
    key = key_of(path) if path else lasting_id(recipe)
    version = _version_run(database, path, recipe) if path else None
    flag = _regression(database, path, version, result) if path and version else ""
    failure = result.failure
    run = database.execute(
        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            *(key, result.run_id, reference_to(path) if path else result.recipe, version, time.time(), result.status),
            *(result.seconds, result.model_calls, result.model_cost),
            *(failure.step if failure else None, failure.reason[:500] if failure else "", result.bundle, flag),
        ],
    )
    fields = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(4))
    steps = json.dumps([[step.id, step.status, step.found_by, step.seconds] for step in result.steps])
    database.execute(f"INSERT INTO run_steps SELECT ?, key, {fields} FROM json_each(?)", [run, steps])
    return [flag] if flag else []


def _version_run(database: Database, path: Path, recipe: Recipe) -> int | None:
    """Which version ran. It need not be the last, since the run may have healed the file."""
    try:
        note_file(database, path)
    except CdpReplayError:
        return None
    sql = "SELECT number FROM recipe_versions WHERE path = ? AND meaning = ? ORDER BY number DESC LIMIT 1"
    rows = database.query(sql, [key_of(path), meaning_of(with_step_ids(recipe))])
    return rows[0]["number"] if rows else None


def _regression(database: Database, path: Path, version: int, result: Result) -> str:
    if result.status not in ("failed", "unknown") or not result.steps:
        return ""
    key = key_of(path)
    # Heals can follow one another, so look back through all of them for a version that passed here.
    sql = "SELECT max(number) FROM recipe_versions WHERE path = ? AND number <= ? AND kind != 'heal'"
    last_unhealed = database.query(sql, [key, version])[0][0] or 1
    failed = next((step for step in reversed(result.steps) if step.status == "failed"), None)
    passed_there = "EXISTS (SELECT 1 FROM run_steps WHERE run = runs.id AND step_id = :step AND status = 'done')"
    rows = database.query(
        f"SELECT version FROM runs WHERE recipe = :key AND version >= :first AND version < :version "
        f"AND {passed_there if failed else 'status = :done'} ORDER BY version DESC LIMIT 1",
        {"key": key, "first": last_unhealed, "version": version, "step": failed and failed.id, "done": "done"},
    )
    if not rows:
        return ""
    where = f"at step {failed.number}" if failed else "at its end"
    return (
        f"Version {version} came from a heal and failed {where}, where version {rows[0][0]} passed. "
        f"To go back: cdp-replay rollback {shlex.quote(reference_to(path))} {rows[0][0]}"
    )
