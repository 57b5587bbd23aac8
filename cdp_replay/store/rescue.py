"""Saving a recipe that exists nowhere else, such as one that a person has just demonstrated."""

from __future__ import annotations

import contextlib
import os
import tempfile
from pathlib import Path

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import home, write_atomically
from cdp_replay.recipe.files import dump_recipe, save_recipe
from cdp_replay.recipe.model import Recipe
from cdp_replay.store.versions import note_edits, note_save


def save_or_rescue(recipe: Recipe, path: Path, reason: str = "saved") -> Path:
    """Save as a new version. Failing that, the StoreError says where else the recipe was put, or has its text."""
    note_edits(path)
    try:
        save_recipe(recipe, path)
    except StoreError as error:
        raise StoreError(f"{error} {rescue(dump_recipe(recipe))}") from error
    note_save(path, reason)
    return path


def rescue(text: str) -> str:
    """Keep a recipe's text wherever there is room, or else in the returned message, which says where it is."""
    name = f"cdp-replay-unsaved-{os.urandom(4).hex()}.yaml"
    for folder in (home, tempfile.gettempdir):
        with contextlib.suppress(StoreError, OSError):
            write_atomically(path := Path(folder(), name), text, private=True)
            return f"The recipe was kept as {path} instead."
    return f"No other folder could take the recipe, so copy it from here:\n\n{text}"
