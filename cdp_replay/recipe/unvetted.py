"""Marks the steps that a model had a hand in, so that each run judges from the page whether they are destructive."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Step


def with_unvetted(recipe: Recipe, ids: Iterable[str]) -> Recipe:
    """Of the steps with these ids, those that could commit are marked."""
    marked = set(ids)

    def mark(step: Step) -> Step:
        can_commit = step.is_gesture or (step.enters_value and not step.observed)
        return evolve(step, unvetted=True) if step.id in marked and can_commit else step

    return map_steps(recipe, mark)
