"""What the store holds, and how a file gets into it."""

from __future__ import annotations

import contextlib
import itertools
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.filesystem import home
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe, read_text, read_text_to_import, sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.store.locks import FileLock
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.runs import recent_runs
from cdp_replay.store.versions import Version, forget_versions, save_text


@frozen(kw_only=True)
class StoredRecipe:
    name: str
    path: str
    description: str = ""
    steps: int | None = None
    params: tuple[str, ...] = ()
    last_status: str | None = None
    problem: str = ""
    """Why the file cannot be loaded. One bad file does not hide the others."""


def stored_recipes() -> list[StoredRecipe]:
    return [_entry(name, stored_path(name)) for name in stored_names()]


def add_to_store(file: Path, name: str | None = None, reason: str | None = None) -> tuple[Path, Version]:
    """Copy a recipe file as it is written. One that has the name already becomes an earlier version."""
    text = read_text(file)
    parse_recipe(text, str(file))
    path = stored_path(name or file.stem)
    return path, save_text(path, text, reason or f"saved from {file.name}")


def import_to_store(file: Path) -> list[str]:
    """Store a recipe, or another tool's recording, under names that are free. Gives the names."""
    from cdp_replay.compiler.imports import import_text
    from cdp_replay.compiler.values import slug

    text = read_text_to_import(file)
    try:
        parse_recipe(text, file.name)
        texts = [(file.stem, text)]
    except RecipeError:
        if file.suffix.lower() in (".yaml", ".yml") and re.search(r"^version:", text, re.MULTILINE):
            raise
        found = import_text(text, file.stem)
        texts = [(one.recipe.name if len(found) > 1 else file.stem, dump_recipe(one.recipe)) for one in found]
    names = []
    for wanted, content in texts:
        try:
            stem = stored_path(wanted[:70]).stem
        except UsageError:
            stem = f"recipe {slug(wanted)}".strip()
        path = free_path(stem)
        save_text(path, content, f"imported from {file.name}", kind="import")
        names.append(path.stem)
    return names


def free_path(name: str) -> Path:
    """The place in the store of this name or, if that is taken, of the name with a number."""
    return next(path for path in _numbered(name) if not path.exists())


@contextlib.contextmanager
def reserved_path(name: str) -> Iterator[Path]:
    """A free path, which no other process is given meanwhile."""
    for path in _numbered(name):
        lock = FileLock(home() / "locks" / f"name-{zlib.crc32(path.stem.casefold().encode()):08x}")
        if lock.try_acquire():
            try:
                if not path.exists():
                    yield path
                    return
            finally:
                lock.release()


def _numbered(name: str) -> Iterator[Path]:
    return (stored_path(name if number == 1 else f"{name[:70]} {number}") for number in itertools.count(1))


def forget_recipe(path: Path, recipe: Recipe) -> None:
    """Erase a recording that is not wanted, with all that could show what was typed in it."""
    from cdp_replay.evidence.recording_snapshots import forget_recorded

    if path.is_file() and recipe.id in read_text(path):
        path.unlink()
        sidecar_of(path).unlink(missing_ok=True)
    forget_versions(path, recipe.id)
    forget_recorded(recipe)


def _entry(name: str, path: Path) -> StoredRecipe:
    try:
        recipe = load_recipe(path)
    except RecipeError as error:
        return StoredRecipe(name=name, path=str(path), problem=f"not valid: {next(iter(error.problems), error)}")
    return StoredRecipe(
        name=name,
        path=str(path),
        description=recipe.description,
        steps=len(recipe.steps),
        params=tuple(param.name for param in recipe.params),
        last_status=next((run.status for run in recent_runs(path, limit=1)), None),
    )
