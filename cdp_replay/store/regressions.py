"""Whether a run failed at a healed step, which the version before the heal had passed."""

from __future__ import annotations

import shlex
from pathlib import Path

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.steps import walk
from cdp_replay.result import Result, StepResult
from cdp_replay.store.database import Database
from cdp_replay.store.recipes import reference_to
from cdp_replay.store.versions import key_of

_PASSED_THERE = "EXISTS (SELECT 1 FROM run_steps WHERE run = runs.id AND step_id = :step AND status = 'done')"
_UNAIDED_SINCE = """NOT EXISTS (SELECT 1 FROM runs AS later JOIN run_steps ON run = later.id
    WHERE later.recipe = runs.recipe AND later.id >= runs.id AND found_by = 'person' AND {})"""
"""A version that has needed a person, in that run or since, would only break again with nobody there."""


def failed_step(result: Result) -> StepResult | None:
    """The innermost: a loop or a call fails with the step inside it, which began later."""
    if result.status not in ("failed", "unknown"):
        return None
    return next((step for step in reversed(result.steps) if step.status == "failed"), None)


def regression(database: Database, path: Path, version: int, result: Result) -> str:
    """A warning about the recipe that was run, or nothing."""
    if result.status not in ("failed", "unknown") or not result.steps:
        return ""
    failed = failed_step(result)
    passed = _passed_by_itself(database, key_of(path), version, failed.id if failed else None)
    where = f"at step {failed.number}" if failed else "at its end"
    if not passed or (failed and not _was_changed(database, key_of(path), failed.id, passed, version)):
        return ""
    return _warning(f"Version {version}", where, path, passed)


def called_regression(database: Database, path: Path, version: int, caller: str, call: str, failed: StepResult) -> str:
    """The same about a recipe that the step `call` of `caller` ran. It may have passed there, or by itself."""
    key, step_id = key_of(path), failed.id.removeprefix(f"{call}/")
    passed = max(
        _passed_by_itself(database, key, version, step_id),
        _passed_when_called(database, key, version, caller, failed.id),
    )
    if not passed or not _was_changed(database, key, step_id, passed, version):
        return ""
    return _warning(f"Version {version} of {reference_to(path)}", f"in step {failed.number}", path, passed)


def _was_changed(database: Database, key: str, step_id: str, old: int, new: int) -> bool:
    """A heal is saved only after the whole run has passed with it, so it is no cause of another step's failure."""
    own_id = step_id.partition("/")[0]  # Of a called recipe's step, this file has only the call.
    rows = database.query("SELECT text FROM recipe_versions WHERE path = ? AND number IN (?, ?)", [key, old, new])
    try:
        recipes = [with_step_ids(parse_recipe(row["text"])) for row in rows]
    except RecipeError:
        return False
    steps = [next((step for step in walk(recipe.steps) if step.id == own_id), None) for recipe in recipes]
    return any(step != steps[0] for step in steps)


def _passed_by_itself(database: Database, key: str, version: int, step_id: str | None) -> int:
    """The last version before `version`, with only heals between, that passed the step or the whole run. Else 0."""
    rows = database.query(
        f"SELECT version FROM runs WHERE recipe = :key AND version >= :first AND version < :version "
        f"AND {_UNAIDED_SINCE.format('later.version < :version')} "
        f"AND {_PASSED_THERE if step_id else 'status = :done'} ORDER BY version DESC LIMIT 1",
        {"key": key, "first": _unhealed(database, key, version), "version": version, "step": step_id, "done": "done"},
    )
    return rows[0]["version"] if rows else 0


def _passed_when_called(database: Database, key: str, version: int, caller: str, step_id: str) -> int:
    """A run's row names only the caller's version, so the called one is the one that stood when the run began."""
    at = "(SELECT at FROM recipe_versions WHERE path = :key AND number = :{})".format
    unaided = _UNAIDED_SINCE.format(f"later.at - later.seconds < {at('version')}")
    rows = database.query(
        f"""SELECT (SELECT coalesce(max(number), :first) FROM recipe_versions
            WHERE path = :key AND number >= :first AND at <= runs.at - runs.seconds) AS passed
        FROM runs WHERE recipe = :caller AND at >= {at("first")} AND at - seconds < {at("version")}
        AND {_PASSED_THERE} AND {unaided} AND passed < :version ORDER BY id DESC LIMIT 1""",
        {"key": key, "first": _unhealed(database, key, version), "version": version, "caller": caller, "step": step_id},
    )
    return rows[0]["passed"] if rows else 0


def _unhealed(database: Database, key: str, version: int) -> int:
    """Heals can follow one another, so a version that passed is sought back through all of them."""
    sql = "SELECT max(number) FROM recipe_versions WHERE path = ? AND number <= ? AND kind != 'heal'"
    return database.query(sql, [key, version])[0][0] or 1


def _warning(subject: str, where: str, path: Path, passed: int) -> str:
    return (
        f"{subject} came from a heal and failed {where}, where version {passed} passed. "
        f"To go back: cdp-replay rollback {shlex.quote(reference_to(path))} {passed}"
    )
