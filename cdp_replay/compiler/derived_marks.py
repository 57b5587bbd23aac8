"""Notes on each commit the fields of its form that the page filled in by itself."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.values import SECRET_MARK
from cdp_replay.recipe.model import Recipe

_MOST_FIELDS = 12


def with_derived_fields(recipe: Recipe, sources: Sequence[ev.Event]) -> Recipe:
    """A page can take a moment over them, which a person gives it and a replay would not."""
    steps = [
        evolve(step, derived=tuple(name for name in source.derived if not SECRET_MARK.search(name))[:_MOST_FIELDS])
        if step.commit and isinstance(source, ev.Gesture)
        else step
        for step, source in zip(recipe.steps, sources, strict=True)
    ]
    return evolve(recipe, steps=tuple(steps))
