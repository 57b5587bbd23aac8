"""Which names a recipe draws on, and the recipe without parameters that it no longer needs."""

from __future__ import annotations

from attrs import evolve

from cdp_replay.recipe import lists
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import ForEach
from cdp_replay.recipe.template_fields import names_used


def used_names(recipe: Recipe) -> set[str]:
    names = template_names(recipe)
    looped = {step.items for step in recipe.all_steps() if isinstance(step, ForEach)}
    drawn_on = {param.name for param in recipe.params for name in names if lists.is_derived(param, name)}
    return names | looped | drawn_on


def template_names(recipe: Recipe) -> set[str]:
    parts = [*recipe.all_steps(), *([recipe.signed_in] if recipe.signed_in else [])]
    return set(names_used(*parts))


def without_params(recipe: Recipe, names: set[str]) -> Recipe:
    # With no name left, the key goes back to all parameters: an empty one would make every run the same effect.
    key = recipe.key and (tuple(name for name in recipe.key if name not in names) or None)
    return evolve(recipe, params=tuple(param for param in recipe.params if param.name not in names), key=key)
