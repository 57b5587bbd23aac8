"""What the store holds, and how a file gets into it."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import load_recipe, parse_recipe, read_text
from cdp_replay.store.recipes import stored_names, stored_path
from cdp_replay.store.runs import recent_runs
from cdp_replay.store.versions import Version, save_text


@frozen(kw_only=True)
class Entry:
    name: str
    path: str
    description: str = ""
    steps: int | None = None
    params: tuple[str, ...] = ()
    last_status: str | None = None
    problem: str = ""
    """Why the file cannot be loaded. One bad file does not hide the others."""


def stored_recipes() -> list[Entry]:
    return [_entry(name, stored_path(name)) for name in stored_names()]


def add_to_store(file: Path, name: str | None = None, reason: str | None = None) -> tuple[Path, Version]:
    """Copy a recipe file as it is written. One that has the name already becomes an earlier version."""
    text = read_text(file)
    parse_recipe(text, str(file))
    path = stored_path(name or file.stem)
    return path, save_text(path, text, reason or f"saved from {file.name}")


def _entry(name: str, path: Path) -> Entry:
    try:
        recipe = load_recipe(path)
    except RecipeError as error:
        return Entry(name=name, path=str(path), problem=f"not valid: {next(iter(error.problems), error)}")
    return Entry(
        name=name,
        path=str(path),
        description=recipe.description,
        steps=len(recipe.steps),
        params=tuple(param.name for param in recipe.params),
        last_status=next((run.status for run in recent_runs(path, limit=1)), None),
    )
