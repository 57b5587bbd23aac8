"""Plain parameters that hold a secret: they fill a called recipe's, or go into a field for one.

Their values are masked as a secret's are. They do not become secrets: that would drop their defaults, and change which
runs count as the same.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from cdp_replay.player.callees import Callee
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Call, ForEach, Step, Type
from cdp_replay.sensitive import labels


def unmarked_secrets(recipe: Recipe, callees: Mapping[str, Callee]) -> list[str]:
    plain = {param.name: param.name for param in recipe.params if not param.is_secret}
    # A default is in the recipe for all to read, and is how a person says that a value is no secret.
    open_ones = {param.name for param in recipe.params if param.default is None and param.type == "text"} & plain.keys()
    named = (name for name in plain if name in open_ones and labels.ends_with_a_secret(name))
    return list(
        dict.fromkeys([*named, *_typed_as_secrets(recipe, plain, open_ones), *_sources(recipe.steps, plain, callees)])
    )


def warning_of(name: str) -> str:
    return f"{name!r} is used as a secret, so its value is masked. Give it `secret: true`."


def _typed_as_secrets(recipe: Recipe, plain: Collection[str], open_ones: Collection[str]) -> Iterator[str]:
    for step in recipe.all_steps():
        if not isinstance(step, Type):
            continue
        target = step.target or Target()
        names = [name for name in templates.names_in(step.value or "") if name in plain]
        field = (target.name, target.field_name, step.label, step.hint, step.selector)
        if target.type == "password":
            yield from names
        elif any(name in open_ones for name in names) and any(map(labels.ends_with_a_secret, field)):
            yield from (name for name in names if name in open_ones)


def _sources(steps: Sequence[Step], plain: Mapping[str, str], callees: Mapping[str, Callee]) -> Iterator[str]:
    """`plain` gives the parameter behind each name, which may be a loop's item."""
    for step in steps:
        if isinstance(step, Call) and step.id in callees:
            called = callees[step.id].recipe
            secrets = [*(param.name for param in called.params if param.is_secret), *unmarked_secrets(called, callees)]
            used = (name for secret in secrets for name in templates.names_in(step.params.get(secret, "")))
            yield from filter(None, (plain.get(name.partition(".")[0]) for name in used))
        elif isinstance(step, ForEach):
            listed = plain.get(step.items.partition(".")[0])
            yield from _sources(step.steps, {**plain, step.item: listed} if listed else plain, callees)
