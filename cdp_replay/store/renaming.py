"""Renaming and deleting a stored recipe, with what is kept beside it. The ledger is never touched."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from cdp_replay.errors import RecipeError, StoreError, UsageError
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe, sidecar_of
from cdp_replay.recipe.identity import lasting_id, map_steps
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, Step
from cdp_replay.store.database import Database, open_database
from cdp_replay.store.recipes import find_recipe, stored_names, stored_path
from cdp_replay.store.runs import RUNS
from cdp_replay.store.versions import VERSIONS, key_of, update_recipe


def rename_recipe(path: Path, name: str) -> Path:
    """Its versions, runs and events go with it, and stored recipes that call it follow. Gives its new path."""
    new = stored_path(name)
    if new == path:
        return path
    _refuse_if_taken(path, new)
    callers = dict(_callers_of(path))

    def renamed(recipe: Recipe) -> Recipe:
        """Without an id, the ledger knows a recipe by its name or its path. So that is written down as one."""
        return evolve(recipe, id=lasting_id(recipe, path), name=recipe.name and name)

    update_recipe(path, renamed, f"renamed from {path.stem}")
    # Every writer of the store takes this transaction, so the name stays free.
    with open_database(VERSIONS, RUNS) as database, database.transaction():
        _refuse_if_taken(path, new)
        _move_history(database, path, new)
        try:
            path.rename(new)
        except OSError as error:
            raise StoreError(f"Cannot rename {path}: {error.strerror}.") from None
    with contextlib.suppress(FileNotFoundError):
        sidecar_of(path).replace(sidecar_of(new))
    for caller, step_ids in callers.items():
        _redirect(caller, step_ids, new)
    return new


def delete_recipe(path: Path) -> None:
    """Erase it with its versions, events and snapshots. Its runs stay listed, and are no later namesake's."""
    from cdp_replay.evidence.recording_snapshots import forget_recorded

    if callers := [caller.stem for caller, _ in _callers_of(path)]:
        raise UsageError(f"{path.stem!r} is called by {', '.join(map(repr, callers))}. Delete those steps first.")
    with contextlib.suppress(RecipeError):
        forget_recorded(load_recipe(path))
    with open_database(VERSIONS, RUNS) as database:
        database.execute("PRAGMA secure_delete = ON")
        with database.transaction():
            database.execute("DELETE FROM recipe_versions WHERE path = ?", [key_of(path)])
            sql = "UPDATE runs SET recipe = '', name = name || ' (deleted)', version = NULL, flag = '' WHERE recipe = ?"
            database.execute(sql, [key_of(path)])
            path.unlink()
        database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    sidecar_of(path).unlink(missing_ok=True)


def _refuse_if_taken(path: Path, new: Path) -> None:
    """On macOS and Windows, a name in another case is the same file."""
    if new.exists() and not new.samefile(path):
        raise UsageError(f"There is a recipe named {new.stem!r} already. Choose another name.")


def _move_history(database: Database, path: Path, new: Path) -> None:
    keys: dict[str, object] = {"old": key_of(path), "new": key_of(new), "name": new.stem}
    for row in database.query("SELECT number, text FROM recipe_versions WHERE path = :old", keys):
        with contextlib.suppress(RecipeError):  # A rollback must not make it another recipe to the ledger.
            recipe = parse_recipe(row["text"])
            if not (recipe.id or recipe.name):
                text = dump_recipe(evolve(recipe, id=lasting_id(recipe, path)), row["text"])
                sql = "UPDATE recipe_versions SET text = ? WHERE path = ? AND number = ?"
                database.execute(sql, [text, keys["old"], row["number"]])
    # A file that once had the new name may have left versions. These go on from them.
    sql = "SELECT coalesce(max(number), 0) FROM recipe_versions WHERE path = :new AND path != :old"
    keys["earlier"] = database.query(sql, keys)[0][0]
    database.execute("UPDATE recipe_versions SET path = :new, number = number + :earlier WHERE path = :old", keys)
    database.execute(
        "UPDATE runs SET recipe = :new, name = :name, version = version + :earlier WHERE recipe = :old", keys
    )


def _callers_of(path: Path) -> Iterator[tuple[Path, set[str]]]:
    """Each other stored recipe that calls it, with the ids of the steps that do."""

    def calls_it(step: Step) -> bool:
        with contextlib.suppress(RecipeError):
            return isinstance(step, Call) and key_of(find_recipe(step.recipe, path.parent)) == key_of(path)
        return False

    for other in map(stored_path, stored_names()):
        with contextlib.suppress(RecipeError):
            if other != path and (step_ids := {step.id for step in load_recipe(other).all_steps() if calls_it(step)}):
                yield other, step_ids


def _redirect(caller: Path, step_ids: set[str], new: Path) -> None:
    def redirected(step: Step) -> Step:
        return evolve(step, recipe=new.stem) if isinstance(step, Call) and step.id in step_ids else step

    update_recipe(caller, lambda recipe: map_steps(recipe, redirected), f"the recipe that it calls is now {new.stem}")
