"""Changes by an editor that holds a file's text for a while. None of them overwrites what was written meanwhile."""

from __future__ import annotations

import hashlib
from pathlib import Path

from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.recipe.files import parse_recipe, read_text
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.store.versions import ChangedMeanwhile, Version, save_text, save_version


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
    return save_text(path, text, reason, kind="edit", based_on=text_at(path, revision))


def save_edit(path: Path, before: Recipe, after: Recipe) -> Version:
    """The version's reason is the change in words. A value that has become a secret takes the events file with it."""
    secrets = [sum(param.is_secret for param in recipe.params) for recipe in (before, after)]
    first, *rest = diff_recipes(before, after) or ["no change"]
    reason = shorten(first, 200) + (f" And {count(len(rest), 'more change')}." if rest else "")
    has_new_secret = secrets[1] > secrets[0]
    version = save_version(
        path, after, "A value was made secret." if has_new_secret else reason, kind="edit", based_on=before
    )
    if has_new_secret:
        path.with_suffix(".events.json").unlink(missing_ok=True)
    return version
