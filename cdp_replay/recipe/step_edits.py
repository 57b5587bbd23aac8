"""Changes to a recipe's steps, as the panel, the tools and healing make them.

Each takes a recipe and gives a new, valid one, or raises a UsageError. A step is named by its number in the plan
(`3`, or `3.1` inside a loop) or by its id.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve

from cdp_replay.errors import UsageError
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.files import check_recipe
from cdp_replay.recipe.identity import with_step_ids
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.param_usage import used_names, without_params
from cdp_replay.recipe.plan import numbered_steps
from cdp_replay.recipe.schema import from_plain
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.steps import Step, TargetedStep, names_bound

StepRef = int | str


def find_step(recipe: Recipe, ref: StepRef) -> Step:
    steps = dict(numbered_steps(recipe.steps))
    by_id = {step.id: step for step in steps.values()}
    if step := steps.get(str(ref)) or by_id.get(str(ref)):
        return step
    advice = did_you_mean(str(ref), by_id) or f" The steps are numbered 1 to {len(recipe.steps)}."
    raise UsageError(f"There is no step {shorten(str(ref))!r}.{advice}")


def add_step(recipe: Recipe, fields: Mapping[str, Any], *, after: StepRef | None = None) -> Recipe:
    """Add a step, given as it would be in the file: after another, at the start (`after=0`), or at the end."""
    recipe, step = with_step_ids(recipe), from_plain(Step, fields)
    if str(after) == "0":
        return check_recipe(evolve(recipe, steps=(step, *recipe.steps)))
    anchor = recipe.steps[-1] if after is None else find_step(recipe, after)
    return check_recipe(spliced(recipe, anchor, anchor, step))


def change_step(recipe: Recipe, ref: StepRef, fields: Mapping[str, Any]) -> Recipe:
    """Set some of a step's fields. None puts one back to its default."""
    recipe = with_step_ids(recipe)
    step = find_step(recipe, ref)
    changed = from_plain(Step, {**to_plain(step), **fields})
    if isinstance(changed, TargetedStep) and "target" not in fields and aim_of(step) != aim_of(changed):
        # The old fingerprint would overrule the new selector.
        changed = evolve(changed, target=None, alternatives=changed.alternatives if "alternatives" in fields else ())
    if "intent" not in fields and step.intent == step.describe():
        changed = evolve(changed, intent=changed.describe())
    return check_recipe(spliced(recipe, step, changed))


def aim_of(step: Step) -> tuple[str, str]:
    return (step.selector, step.label) if isinstance(step, TargetedStep) else ("", "")


def delete_step(recipe: Recipe, ref: StepRef) -> Recipe:
    """Remove a step, and the parameters and outputs that only it used."""
    recipe = with_step_ids(recipe)
    smaller = spliced(recipe, find_step(recipe, ref))
    unbound = names_bound(recipe.all_steps()) - names_bound(smaller.all_steps())
    smaller = evolve(smaller, outputs=tuple(output for output in recipe.outputs if output.name not in unbound))
    return check_recipe(without_params(smaller, used_names(recipe) - used_names(smaller)))


def move_step(recipe: Recipe, ref: StepRef, position: int) -> Recipe:
    """Move a step to `position`, from 1, among the steps beside it."""
    recipe = with_step_ids(recipe)
    step = find_step(recipe, ref)

    def moved(steps: Sequence[Step]) -> list[Step]:
        if not 1 <= position <= len(steps):
            raise UsageError(f"The step can move to a position from 1 to {len(steps)}, not {position}.")
        others = [other for other in steps if other.id != step.id]
        return [*others[: position - 1], step, *others[position - 1 :]]

    return check_recipe(_with_siblings(recipe, step, moved))


def spliced(recipe: Recipe, old: Step, *new: Step) -> Recipe:
    return _with_siblings(recipe, old, lambda steps: [kept for s in steps for kept in (new if s is old else [s])])


def _with_siblings(recipe: Recipe, step: Step, change: Callable[[Sequence[Step]], list[Step]]) -> Recipe:
    """Change the list that holds `step`."""

    def changed(steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if any(other is step for other in steps):
            return tuple(change(steps))
        return tuple(other.with_children(changed(other.children)) for other in steps)

    return evolve(recipe, steps=changed(recipe.steps))
