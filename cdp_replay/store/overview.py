"""The store at a glance: each recipe's health, and the figures of all runs by day."""

from __future__ import annotations

import contextlib
import datetime
import os
import time
from pathlib import Path
from typing import Literal

import attrs

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import load_recipe
from cdp_replay.store.database import open_database
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.runs import RUNS, UNCOUNTED, RunRecord, recent_runs
from cdp_replay.store.stats import stats_of
from cdp_replay.store.versions import key_of

_RECENT = 12
_MOST_DRIFTING = 8


@attrs.frozen
class Health:
    state: Literal["new", "healthy", "shaky", "failing"]
    """`failing` when the last run did not pass, and `shaky` when one of the four before it did not."""
    recent: list[str]
    """The statuses of the latest runs, oldest first."""
    last_at: float | None
    flag: str


@attrs.define
class Day:
    date: str
    passed: int = 0
    failed: int = 0
    model_calls: int = 0
    model_cost: float = 0.0
    seconds: float = 0.0
    """Of the runs that passed."""


@attrs.frozen
class Drift:
    recipe: str
    number: str
    intent: str
    drifts: int
    breaks: int
    tried: int


@attrs.frozen
class Overview:
    days: list[Day]
    drifting: list[Drift]
    found_by: dict[str, int]


def health_of(path: str | os.PathLike[str]) -> Health:
    runs = [run for run in recent_runs(path, limit=4 * _RECENT) if run.status not in UNCOUNTED][:_RECENT]
    if not runs:
        return Health("new", [], None, "")
    passed = [run.status == "done" for run in runs[:5]]
    statuses = [run.status for run in reversed(runs)]
    return Health("healthy" if all(passed) else "shaky" if passed[0] else "failing", statuses, runs[0].at, runs[0].flag)


def find_run(run_id: str) -> RunRecord | None:
    with open_database(RUNS) as database:
        rows = database.query(f"SELECT {', '.join(RunRecord.__match_args__)} FROM runs WHERE run_id = ?", [run_id])
    return RunRecord(*rows[-1]) if rows else None


def overview(days: int, path: Path | None = None) -> Overview:
    """The last `days` calendar days, of one recipe or of all. Steps are those of the stored recipes."""
    first = datetime.date.today() - datetime.timedelta(days - 1)
    since = time.mktime(first.timetuple())
    by_date = {date: Day(date) for date in (str(first + datetime.timedelta(offset)) for offset in range(days))}
    with open_database(RUNS) as database:
        rows = database.query(
            "SELECT date(at, 'unixepoch', 'localtime'), status, count(*), sum(model_calls), sum(model_cost), "
            "sum(seconds) FROM runs WHERE at >= :since AND (:key IS NULL OR recipe = :key) GROUP BY 1, 2",
            {"since": since, "key": path and key_of(path)},
        )
    for date, status, runs, calls, cost, seconds in rows:
        if day := by_date.get(date):
            day.model_calls, day.model_cost = day.model_calls + calls, day.model_cost + cost
            if status == "done":
                day.passed, day.seconds = runs, seconds
            elif status not in UNCOUNTED:
                day.failed += runs
    paths = [path] if path else [stored_path(name) for name in stored_names()]
    return Overview(list(by_date.values()), *_steps_of(paths, (time.time() - since) / 86400))


def _steps_of(paths: list[Path], days: float) -> tuple[list[Drift], dict[str, int]]:
    drifting: list[Drift] = []
    found_by: dict[str, int] = {}
    for path in paths:
        with contextlib.suppress(RecipeError):
            stats = stats_of(load_recipe(path), path, days=days)
            troubled = (step for step in stats.steps if step.drifts or step.breaks)
            drifting += [Drift(path.stem, s.number, s.intent, s.drifts, s.breaks, s.total.tried) for s in troubled]
            found_by |= {how: found_by.get(how, 0) + times for how, times in stats.found_by.items()}
    return sorted(drifting, key=lambda drift: (-drift.breaks, -drift.drifts))[:_MOST_DRIFTING], found_by
