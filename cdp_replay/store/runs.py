"""The log of runs: one row for each, and one for each of its steps. It holds no parameter and no output.

A cancelled or interrupted run has the status `cancelled`, and its reason names the steps that had stored something. A
dry run has the status `dry_run` however it ended.
"""

from __future__ import annotations

import json
import os
import time
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve, frozen

from cdp_replay.errors import CdpReplayError
from cdp_replay.recipe.identity import lasting_id, map_steps, with_step_ids
from cdp_replay.recipe.model import Recipe
from cdp_replay.result import Failure, Result
from cdp_replay.store.database import Database, Schema, open_database
from cdp_replay.store.recipes import reference_to
from cdp_replay.store.regressions import called_regression, failed_step, regression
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
class RunRecord:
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


UNCOUNTED = ("dry_run", "already_done", "cancelled")
"""A run with one of these statuses says nothing about whether its recipe works."""

CalledRecipe = Mapping[str, tuple[Recipe, Path]]
"""Each called recipe and its file, by the id of the step that calls. Its steps' ids begin with that id."""


def record_run(
    result: Result,
    recipe: Recipe,
    *,
    dry_run: bool = False,
    cancelled: bool = False,
    called: CalledRecipe | None = None,
) -> list[str]:
    """Log an ended run of `recipe`, as it was when the run began. Gives warnings for the result, and never raises."""
    try:
        with open_database(VERSIONS, RUNS) as database, database.transaction():
            return _record(database, result, recipe, dry_run, cancelled, called or {})
    except CdpReplayError as error:
        return [f"This run is missing from `runs` and `stats`. {error}"]


def recent_runs(
    path: str | os.PathLike[str] | None = None, *, limit: int = 20, failed: bool = False
) -> list[RunRecord]:
    """The latest runs of one recipe file, or of all; newest first."""
    conditions = [
        "recipe = :recipe" if path else "1",
        "(status IN ('failed', 'unknown', 'needs_person', 'cancelled') OR (status = 'dry_run' AND reason != ''))"
        if failed
        else "1",
    ]
    columns = ", ".join(RunRecord.__match_args__)
    sql = f"SELECT {columns} FROM runs WHERE {' AND '.join(conditions)} ORDER BY id DESC LIMIT :limit"
    with open_database(RUNS) as database:
        return [
            RunRecord(*row) for row in database.query(sql, {"recipe": key_of(path or ""), "limit": min(limit, 2**62)})
        ]


def _record(
    database: Database, result: Result, recipe: Recipe, dry_run: bool, cancelled: bool, called: CalledRecipe
) -> list[str]:
    path = Path(result.recipe_path) if result.recipe_path else None
    key = key_of(path) if path else lasting_id(recipe)
    version = _version_run(database, path, recipe) if path else None
    flag = "" if cancelled else _flag_of_called(database, key, result, called)
    if not (flag or cancelled) and path and version:
        flag = regression(database, path, version, result)
    # However a dry run ends, it is no try of the recipe: `check` gives it samples that the site may well refuse.
    status = "cancelled" if cancelled else "dry_run" if dry_run else result.status
    failure = _cancellation(result) if cancelled else result.failure
    run = database.execute(
        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            *(key, result.run_id, reference_to(path) if path else result.recipe, version, time.time(), status),
            *(result.seconds, result.model_calls, result.model_cost),
            *(failure.step if failure else None, failure.reason[:500] if failure else "", result.bundle, flag),
        ],
    )
    fields = ", ".join(f"json_extract(value, '$[{index}]')" for index in range(4))
    steps = json.dumps([[step.id, step.status, step.found_by, step.seconds] for step in result.steps])
    database.execute(f"INSERT INTO run_steps SELECT ?, key, {fields} FROM json_each(?)", [run, steps])
    return [flag] if flag else []


def _cancellation(result: Result) -> Failure:
    stored = [str(step.number) for step in result.steps if step.effect_persisted.holds]
    after = f", after step {', '.join(dict.fromkeys(stored))} had stored something" if stored else ""
    return Failure(result.steps[-1].number if result.steps else None, f"it was cancelled{after}")


def _flag_of_called(database: Database, caller: str, result: Result, called: CalledRecipe) -> str:
    """Of the called recipes that the failed step is in, the innermost that a heal has made worse."""
    failed = failed_step(result)
    for call in sorted(called, key=len, reverse=True):
        if failed and failed.id.startswith(f"{call}/"):
            recipe, path = called[call]
            version = _version_run(database, path, _as_in_its_file(recipe, call))
            if version and (flag := called_regression(database, path, version, caller, call, failed)):
                return flag
    return ""


def _as_in_its_file(called: Recipe, call: str) -> Recipe:
    return map_steps(called, lambda step: evolve(step, id=step.id.removeprefix(f"{call}/")))


def _version_run(database: Database, path: Path, recipe: Recipe) -> int | None:
    """Which version ran. It need not be the last, since the run may have healed the file."""
    try:
        note_file(database, path)
    except CdpReplayError:
        return None
    sql = "SELECT number FROM recipe_versions WHERE path = ? AND meaning = ? ORDER BY number DESC LIMIT 1"
    rows = database.query(sql, [key_of(path), meaning_of(with_step_ids(recipe))])
    return rows[0]["number"] if rows else None
