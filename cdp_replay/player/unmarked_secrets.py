"""Plain parameters that fill a called recipe's secret.

Their values are masked as a secret's are. They do not become secrets: that would drop their defaults, and change which
runs count as the same.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cdp_replay.player.callees import Callee
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, ForEach, Step


def unmarked_secrets(recipe: Recipe, callees: Mapping[str, Callee]) -> list[str]:
    plain = {param.name: param.name for param in recipe.params if not param.is_secret}
    return list(dict.fromkeys(_sources(recipe.steps, plain, callees))) if callees else []


def warning_of(name: str) -> str:
    return f"{name!r} fills a called recipe's secret, so its value is masked. Give it `secret: true`."


def _sources(steps: Sequence[Step], plain: Mapping[str, str], callees: Mapping[str, Callee]) -> Iterator[str]:
    """`plain` gives the parameter behind each name, which may be a loop's item."""
    for step in steps:
        if isinstance(step, Call):
            called = callees[step.id].recipe
            secrets = [*(param.name for param in called.params if param.is_secret), *unmarked_secrets(called, callees)]
            used = (name for secret in secrets for name in templates.names_in(step.params.get(secret, "")))
            yield from filter(None, (plain.get(name.partition(".")[0]) for name in used))
        elif isinstance(step, ForEach):
            listed = plain.get(step.items.partition(".")[0])
            yield from _sources(step.steps, {**plain, step.item: listed} if listed else plain, callees)
