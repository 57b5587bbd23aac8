"""The recipes that a recipe calls, loaded and checked before its first step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

import attrs

from cdp_replay import limits
from cdp_replay.errors import RecipeError
from cdp_replay.recipe import identity
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.spelling import did_you_mean
from cdp_replay.recipe.steps import Call


@attrs.frozen
class Callee:
    recipe: Recipe
    """Its steps' ids begin with the calling step's, so that the ledger tells two calls of it apart."""
    path: Path


def recipes_of(callees: Mapping[str, Callee]) -> dict[str, Recipe]:
    return {call: callee.recipe for call, callee in callees.items()}


def load_callees(recipe: Recipe, path: Path | None) -> Mapping[str, Callee]:
    """By the id of the step that calls, at any depth."""
    callees: dict[str, Callee] = {}
    steps = 0
    for step_id, callee in _called_by(recipe, path, (path.resolve(),) if path else ()):
        callees[step_id] = callee
        steps += sum(1 for _ in callee.recipe.all_steps())
        if steps > limits.RECIPE_STEPS:
            raise RecipeError(f"The recipes that this one calls have more than {limits.RECIPE_STEPS:,} steps in all.")
    return callees


def _called_by(recipe: Recipe, path: Path | None, chain: tuple[Path, ...]) -> Iterator[tuple[str, Callee]]:
    for step in recipe.all_steps():
        if not isinstance(step, Call):
            continue
        from cdp_replay.store.recipes import open_recipe

        called, called_path = open_recipe(step.recipe, path.parent if path else None)
        longer = (*chain, called_path.resolve())
        if longer[-1] in chain or len(chain) > limits.RECIPE_DEPTH:
            circle = " calls ".join(link.name for link in longer)
            raise RecipeError(f"The recipes call each other without end: {circle}. Remove one of the calls.")
        if problems := list(_faults(step, called)):
            raise RecipeError(f"The call of {step.recipe} does not fit that recipe:", problems)
        callee = Callee(_within(step, called), called_path)
        yield step.id, callee
        yield from _called_by(callee.recipe, called_path, longer)


def _within(call: Call, called: Recipe) -> Recipe:
    return identity.map_steps(called, lambda step: attrs.evolve(step, id=f"{call.id}/{step.id}"))


def _faults(call: Call, called: Recipe) -> Iterator[str]:
    declared = [param.name for param in called.params]
    for name in call.params:
        if name not in declared:
            yield f"It has no parameter {name!r}.{did_you_mean(name, declared)}"
    for param in called.params:
        if param.name not in call.params and param.default is None and not param.is_secret:
            yield f"{param.name!r} has no default. Give it under the step's `params`."
