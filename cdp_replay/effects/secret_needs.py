"""When a run needs each of its secrets: before it starts, at a step that it is sure to reach, or perhaps never."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, Navigate, Step
from cdp_replay.recipe.template_fields import names_used


def needed_at_start(recipe: Recipe) -> set[str]:
    """Those that say which effect this is, where the run is at home, or whether a step runs."""
    steps = list(recipe.all_steps())
    conditions = filter(None, [recipe.signed_in, *(each for step in steps for each in (step.when, step.unless))])
    first = next((step.url for step in steps if isinstance(step, Navigate)), "")
    return {*(recipe.key or ()), *templates.names_in(first), *names_used(*conditions)}


def surely_needed(recipe: Recipe, callees: Mapping[str, Recipe], *, dry_run: bool = False) -> set[str]:
    """Without one of these the run would stop on the way, perhaps with half of its work stored."""
    needed = needed_at_start(recipe)
    for step in _sure_steps(recipe.steps):
        handed_on = passed_secrets(step, callees[step.id]) if isinstance(step, Call) and step.id in callees else {}
        inner = surely_needed(callees[step.id], callees, dry_run=dry_run) if handed_on else set()
        spared = set(handed_on.values()) - {handed_on[name] for name in inner & handed_on.keys()}
        needed |= set(names_used(step)) - spared
        if dry_run and step.is_marked:
            break
    return needed


def passed_secrets(call: Call, called: Recipe) -> dict[str, str]:
    """For each secret of the called recipe that is given one of its caller's values as it is, the name of that."""
    secrets = (param.name for param in called.params if param.is_secret)
    return {name: outer for name in secrets if (outer := templates.only_name(call.params.get(name, "")))}


def _sure_steps(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        if not (step.part or step.optional or step.is_conditional):
            yield step
            yield from _sure_steps(step.children)
