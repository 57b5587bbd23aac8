"""What the called recipes will be given, checked as far as it is known before the first step."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from cdp_replay.errors import RecipeError
from cdp_replay.player.callees import Callee
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import secret_variable, value_fault
from cdp_replay.recipe.steps import Call, ForEach


@attrs.frozen
class _Value:
    text: str
    is_secret: bool
    """It holds a secret, whatever its parameter is declared as, so no message may quote it."""


def check_calls(
    recipe: Recipe, callees: Mapping[str, Callee], values: Mapping[str, str], *, environ: Mapping[str, str] | None
) -> None:
    """Raises RecipeError. `environ` is None when the run is for another machine, which has the secrets."""
    if not callees:
        return
    secrets = {param.name for param in recipe.params if param.is_secret}
    unknown = secrets if environ is None else set()
    known = {name: _Value(text, name in secrets) for name, text in values.items() if name not in unknown}
    _check_calls_in(recipe, callees, known, environ)


def _check_calls_in(
    recipe: Recipe, callees: Mapping[str, Callee], given: Mapping[str, _Value], environ: Mapping[str, str] | None
) -> None:
    steps = list(recipe.all_steps())
    rebound = {step.output for step in steps} | {
        step.item for step in steps if isinstance(step, ForEach) and step.items
    }
    known = {name: value for name, value in given.items() if name not in rebound}
    for call in (step for step in steps if isinstance(step, Call)):
        called = callees[call.id].recipe
        passed = {param.name: value for param in called.params if (value := _value_of(param, call, known, environ))}
        faults = (_fault(param, call, passed.get(param.name), environ is None) for param in called.params)
        if problems := list(filter(None, faults)):
            raise RecipeError(f"The call of {call.recipe} does not fit that recipe:", problems)
        _check_calls_in(called, callees, passed, environ)


def _value_of(
    param: Param, call: Call, known: Mapping[str, _Value], environ: Mapping[str, str] | None
) -> _Value | None:
    if param.name not in call.params:
        text = ((environ or {}).get(secret_variable(param.name)) or None) if param.is_secret else param.default
        return None if text is None else _Value(text, param.is_secret)
    names = templates.names_in(call.params[param.name])
    if not all(name in known for name in names):
        return None
    text = templates.fill(call.params[param.name], {name: known[name].text for name in names})
    return _Value(text, param.is_secret or any(known[name].is_secret for name in names))


def _fault(param: Param, call: Call, value: _Value | None, is_remote: bool) -> str:
    if param.is_secret:
        variable, template = secret_variable(param.name), call.params.get(param.name)
        if is_remote and template and not templates.names_in(template):
            return f"Temporal would store the secret {param.name!r}. Leave it out, and set {variable} on each worker."
        if not is_remote and template is None and value is None:
            return f"The secret {param.name!r} is missing. Set {variable}, or give it under the step's `params`."
    # A file is not looked for, as an earlier step may make it.
    fault = value_fault(attrs.evolve(param, secret=value.is_secret), value.text) if value else ""
    return fault and f"{param.name!r} {fault}"
