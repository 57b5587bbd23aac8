"""Find a recipe by its path or by its name in the store, where each is a plain YAML file."""

from __future__ import annotations

import os
from pathlib import Path

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.filesystem import home
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.files import load_recipe
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.spelling import did_you_mean, shorten

# What every system allows as a file's name, so that a store can be copied between them.
_NAME = lazy_regex(r'(?!(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$))[^\s.\-][^<>:"/\\|?*\x00-\x1f]{0,79}(?<![\s.])')
_SUFFIX = ".yaml"


def recipes_folder() -> Path:
    return home() / "recipes"


def stored_path(name: str) -> Path:
    """Where the recipe of this name is kept, whether or not it exists yet."""
    if not _is_name(name):
        raise UsageError(
            f"{shorten(name)!r} cannot be a recipe's name. Use up to 80 letters, digits, spaces, hyphens or dots, "
            "beginning with a letter or a digit."
        )
    return recipes_folder() / (name + _SUFFIX)


def stored_names() -> list[str]:
    return sorted((path.stem for path in recipes_folder().glob("*" + _SUFFIX) if _is_name(path.stem)), key=str.casefold)


def find_recipe(reference: str | os.PathLike[str], beside: Path | None = None) -> Path:
    """The file that a path or a stored name stands for. A relative path starts at `beside`, or the working folder."""
    text = os.fspath(reference)
    path = (beside or Path()) / os.path.expanduser(text)  # noqa: PTH111 - Path.expanduser raises on an unknown ~user.
    is_folder = os.path.isdir(path)  # noqa: PTH112 - Path's tests raise on a name that is too long.
    if os.path.exists(path) and not is_folder:  # noqa: PTH110
        return path
    if _is_name(text) and os.path.isfile(stored := stored_path(text)):  # noqa: PTH113
        return stored
    if is_folder:
        raise RecipeError(f"{text or '.'} is a folder. Name a recipe file, or a recipe in the store.")
    neighbours = (file.name for file in path.parent.glob("*.y*ml")) if os.path.isdir(path.parent) else ()  # noqa: PTH112
    advice = did_you_mean(path.name, [*stored_names(), *neighbours]) or " `cdp-replay list` shows what is stored."
    raise RecipeError(f"There is no recipe file or stored recipe named {shorten(text, 200)!r}.{advice}")


def open_recipe(reference: str | os.PathLike[str], beside: Path | None = None) -> tuple[Recipe, Path]:
    """Load the recipe that a path or a stored name stands for."""
    path = find_recipe(reference, beside)
    return load_recipe(path), path


def reference_to(path: Path) -> str:
    """How a command would name this file: by its name if it is in the store."""
    return path.stem if path.resolve().parent == recipes_folder().resolve() else str(path)


def _is_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None and len(text.encode(errors="replace")) < 240
