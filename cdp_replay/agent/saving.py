"""From a recorder to a recipe in the store."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

import attrs

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.recipe import edit
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.files import check_recipe, load_recipe
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Select, Step
from cdp_replay.recipe.templates import names_in
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.store.recipes import stored_path


def without_secrets(recipe: Recipe, secrets: Mapping[str, str]) -> Recipe:
    """The recorder knows the secrets that it saw typed. A page can also show one that was not."""
    for name, value in secrets.items():
        if json.dumps(value)[1:-1] in json.dumps(to_plain(recipe)):
            recipe = edit.conceal(recipe, name, value)
    return recipe


def compiled(recorder: Recorder, name: str, description: str, secrets: Mapping[str, str]) -> Recipe:
    if not recorder.recipe.steps:
        raise UsageError("Nothing has been done yet, so there is no recipe. Do the task first.")
    recipe = attrs.evolve(recorder.recipe, name=name, description=Redactor(secrets).text(description))
    return check_recipe(without_secrets(recipe, secrets))


def with_choices_unvetted(recipe: Recipe) -> Recipe:
    """Where a parameter picks the option or the control, another value could pick one that deletes."""

    def mark(step: Step) -> Step:
        named = (step.fingerprint.name, step.fingerprint.text) if step.fingerprint else ()
        picks = step.given if isinstance(step, Select) else named
        is_open = step.is_gesture and not step.destructive and any(map(names_in, picks))
        return attrs.evolve(step, unvetted=True) if is_open else step

    return map_steps(recipe, mark)


def own_path(name: str, recipe_id: str = "") -> Path:
    """Replacing a stored recipe would also replace its guards, so only its own recording may."""
    path = stored_path(name)
    try:
        is_taken = path.exists() and not (recipe_id and load_recipe(path).id == recipe_id)
    except RecipeError:
        is_taken = True
    if is_taken:
        raise UsageError(f"There is already a recipe named {name!r}. Choose another name.")
    return path


def store(recipe: Recipe, recorder: Recorder, secrets: Mapping[str, str], reason: str) -> Path:
    return recorder.save(own_path(recipe.name, recipe.id), recipe=recipe, reason=reason, secrets=secrets)
