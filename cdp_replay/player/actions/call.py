"""`call`: another recipe's steps, in this run's tabs and session, and under its entry in the ledger."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.player import checks, places, reruns
from cdp_replay.player.callees import Callee
from cdp_replay.player.outputs import Bindings
from cdp_replay.recipe.params import resolve_params

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

_PER_RECIPE = ("job", "recipe", "home", "demonstrated", "has_new_inputs", "decisive", "bindings")


async def call(turn: Turn) -> None:
    run, step = turn.run, turn.step
    callee = run.job.callees[step.id]
    given = {name: turn.fill(template) for name, template in step.params.items()}
    values = resolve_params(callee.recipe, given, environ=os.environ, beside=callee.path.parent)
    with _inside(run, callee, {"account": run.options.account, **values}) as outputs:
        done = await reruns.catch_up_inside(run, step, turn.result.number)
        for inner in callee.recipe.steps[done:]:
            await run.perform(inner, turn.result.number)
    if step.bind:
        run.bind(step.bind, outputs)
    for output in () if step.bind else run.recipe.outputs:
        if output.name in outputs:
            value = outputs[output.name]
            for part in value if output.type == "file[]" and isinstance(value, list) else [value]:
                run.bind(output.name, part)
    if step.verify:
        await checks.verify(turn)


@contextlib.contextmanager
def _inside(run: Run, callee: Callee, values: dict[str, str]) -> Iterator[dict[str, Any]]:
    """Have the run be the callee's for a time. The callee sees none of its caller's values."""
    recipe = callee.recipe
    secrets = frozenset(param.name for param in recipe.params if param.is_secret)
    for name in secrets:
        run.redactor.add(name, values[name])
    caller = {name: getattr(run, name) for name in _PER_RECIPE}
    run.commits.callers.append(run.commits.progress())
    caller_values, caller_outputs = dict(run.values), run.result.outputs
    run.job = attrs.evolve(run.job, recipe=recipe, path=callee.path, values=values, secrets=secrets)
    run.recipe, run.decisive, run.bindings = recipe, None, Bindings()
    run.home = run.traffic.home = places.home_of(recipe, values) or run.home
    run.origins |= places.origins_of(recipe, run.home)
    run.demonstrated = {param.name: param.default for param in recipe.params if param.default is not None}
    run.has_new_inputs = any(values[name] != default for name, default in run.demonstrated.items())
    run.traffic.learn_recipe(recipe)
    run.result.outputs = {output.name: [] for output in recipe.outputs if output.type == "file[]"}
    _replace(run.values, values)
    try:
        yield run.result.outputs
    finally:
        run.commits.callers.pop()
        for name, value in caller.items():
            setattr(run, name, value)
        run.result.outputs, run.traffic.home = caller_outputs, run.home
        _replace(run.values, caller_values)


def _replace(values: dict[str, str], new: dict[str, str]) -> None:
    """In place, as other parts of the run hold the same dictionary."""
    values.clear()
    values.update(new)
