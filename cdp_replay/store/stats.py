"""How a recipe has fared: by day, by step, and by how its targets were found."""

from __future__ import annotations

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator

import attrs

from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import describe_step, numbered_steps
from cdp_replay.store.database import Database, open_database
from cdp_replay.store.runs import RUNS, UNCOUNTED
from cdp_replay.store.versions import key_of

_RUNS_AT_ONCE = 250
_DAY = "date(at, 'unixepoch', 'localtime')"
_COUNTED = f"recipe = ? AND at >= ? AND runs.status NOT IN {UNCOUNTED}"


@attrs.define
class Tally:
    passed: int = 0
    tried: int = 0

    def add(self, passed: bool, times: int) -> None:
        self.passed += times * passed
        self.tried += times


@attrs.define
class StepStats:
    number: str
    id: str
    intent: str
    total: Tally = attrs.Factory(Tally)
    by_day: dict[str, Tally] = attrs.Factory(dict)
    found_by: dict[str, int] = attrs.Factory(dict)
    drifts: int = 0
    """How often the target was not as recorded, and had to be relocated or healed."""
    breaks: int = 0
    """How often a run failed at it. Waiting for a person is no break, and a loop does not count its steps'."""
    mean_seconds: float = 0.0


@attrs.define
class Stats:
    total: Tally = attrs.Factory(Tally)
    by_day: dict[str, Tally] = attrs.Factory(dict)
    statuses: dict[str, int] = attrs.Factory(dict)
    found_by: dict[str, int] = attrs.Factory(dict)
    model_calls: int = 0
    model_cost: float = 0.0
    steps: list[StepStats] = attrs.Factory(list)
    drifting: list[str] = attrs.Factory(list)
    """The ids of the steps that drift, the worst first."""


def stats_of(recipe: Recipe, path: str | os.PathLike[str], *, days: float | None = None) -> Stats:
    """Totals over the runs of a recipe file, all of them or those of the last `days`, for the steps it has now."""
    scope = [key_of(path), time.time() - days * 86400 if days else 0]
    with open_database(RUNS) as database:
        runs = database.query(
            f"SELECT {_DAY}, status, count(*), sum(model_calls), sum(model_cost), group_concat(id) FROM runs "
            f"WHERE {_COUNTED} GROUP BY 1, 2 ORDER BY 1",
            scope,
        )
        steps = [(run[0], run[1], *totals) for run in runs for totals in _step_totals(database, run[-1].split(","))]
    stats = Stats(steps=[StepStats(number, s.id, describe_step(s)) for number, s in numbered_steps(recipe.steps)])
    for day, status, times, calls, cost, _ in runs:
        _count(stats, day, status, times)
        stats.statuses[status] = stats.statuses.get(status, 0) + times
        stats.model_calls += calls
        stats.model_cost += cost
    by_id = {step.id: step for step in stats.steps}
    for day, ending, step_id, status, found_by, times, seconds in steps:
        if step := by_id.get(step_id):
            _count(step, day, status, times)
            step.mean_seconds += (seconds - times * step.mean_seconds) / step.total.tried
            has_broken = status == "failed" and ending != "needs_person"
            step.breaks += times * has_broken
            if found_by:
                step.found_by[found_by] = step.found_by.get(found_by, 0) + times
                step.drifts += times * (found_by != "recorded")
    for _, loop in numbered_steps(recipe.steps):  # Outer loops come first, so their steps' figures are still whole.
        inner = sum(by_id[step.id].breaks for step in loop.children)
        by_id[loop.id].breaks = max(by_id[loop.id].breaks - inner, 0)
    stats.found_by = dict(sum((Counter(step.found_by) for step in stats.steps), Counter[str]()))
    stats.drifting = [step.id for step in sorted(stats.steps, key=lambda step: -step.drifts) if step.drifts]
    return stats


def _step_totals(database: Database, runs: list[str]) -> Iterator[sqlite3.Row]:
    """Grouping sorts, which grows faster than the rows do, so it is done for a few runs at a time."""
    for start in range(0, len(runs), _RUNS_AT_ONCE):
        yield from database.query(
            "SELECT step_id, status, found_by, count(*), sum(seconds) FROM run_steps "
            "WHERE run IN (SELECT value FROM json_each(?)) AND status != 'skipped' GROUP BY 1, 2, 3",
            [f"[{','.join(runs[start : start + _RUNS_AT_ONCE])}]"],
        )


def _count(stats: Stats | StepStats, day: str, status: str, times: int) -> None:
    stats.total.add(status == "done", times)
    stats.by_day.setdefault(day, Tally()).add(status == "done", times)
