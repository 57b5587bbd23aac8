"""Changes by an editor that holds a file's text for a while. None of them overwrites what was written meanwhile."""

from __future__ import annotations

import contextlib
import hashlib
from pathlib import Path

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.recipe.files import parse_recipe, read_text, sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.store.versions import ChangedMeanwhile, Version, save_text, save_version, summary_of


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:32]


def text_at(path: Path, revision: str) -> str:
    """The file's text, if that is still the one whose revision this is."""
    text = read_text(path)
    if revision_of(text) != revision:
        raise ChangedMeanwhile(f"{path.name} has changed on disk since it was opened, so it was left as it is.")
    return text


def recipe_at(path: Path, revision: str) -> Recipe:
    return parse_recipe(text_at(path, revision), path.name)


def save_text_at(path: Path, revision: str, text: str, reason: str) -> Version:
    before = text_at(path, revision)
    version = save_text(path, text, reason, kind="edit", based_on=before)
    with contextlib.suppress(RecipeError):
        if _has_new_secret(parse_recipe(before), version.recipe):
            _drop_events(path)
    return version


def save_edit(path: Path, before: Recipe, after: Recipe) -> Version:
    """The version's reason is the change in words, unless that would quote a new secret."""
    if not _has_new_secret(before, after):
        reason = summary_of(diff_recipes(before, after) or ["no change"])
        return save_version(path, after, reason, kind="edit", based_on=before)
    version = save_version(path, after, "a value was made secret", kind="edit", based_on=before)
    _drop_events(path)
    return version


def _has_new_secret(before: Recipe, after: Recipe) -> bool:
    return sum(param.is_secret for param in after.params) > sum(param.is_secret for param in before.params)


def _drop_events(path: Path) -> None:
    """A recording's events hold what was typed, in more forms than could be found again and taken out."""
    sidecar_of(path).unlink(missing_ok=True)
