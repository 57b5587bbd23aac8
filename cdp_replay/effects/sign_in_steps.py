"""Which steps sign in. That is no commit, and a later run has to do it again before anything else."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import urlsplit

from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step, TargetedStep, Type
from cdp_replay.text import wording

_STEPS_TO_SUBMIT = 2
"""Between the password and its button there can be a "remember me"."""


def signs_in(recipe: Recipe, step: Step, urls: Iterable[str] = ()) -> bool:
    """A hand-written step does not say so. It signs in if it follows a secret, and it or its writes are so named."""
    if step.part and not (step.observed or step.is_marked):
        return step.is_gesture
    if step.signs_in or step.observed or step.is_marked or not (step.is_gesture and isinstance(step, TargetedStep)):
        return step.signs_in
    index = next((index for index, other in enumerate(recipe.steps) if other is step), 0)
    if not any(_types_secret(recipe, other) for other in recipe.steps[max(index - _STEPS_TO_SUBMIT, 0) : index]):
        return False
    names = (step.intent, step.selector, step.hint, step.label, step.target.name if step.target else "")
    return any(map(wording.is_sign_in, (*names, *(urlsplit(url).path for url in urls))))


def opening_steps(recipe: Recipe) -> int:
    """How many of the first steps it takes to be signed in, where none of them is known to commit."""
    count = 0
    for number, step in enumerate(recipe.steps, 1):
        if signs_in(recipe, step) or (step.part and not step.is_marked):
            count = number
        elif step.is_marked or step.runs_steps:
            break
    return count


def _types_secret(recipe: Recipe, step: Step) -> bool:
    secrets = {param.name for param in recipe.params if param.is_secret}
    return isinstance(step, Type) and not secrets.isdisjoint(templates.names_in(step.value))
