"""A recipe in words: the run plan that `show` prints and that a recording ends with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.lists import items_of
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import secret_variable
from cdp_replay.recipe.parts import Condition, Request, Verify
from cdp_replay.recipe.spelling import count, quoted, shorten
from cdp_replay.recipe.steps import Download, Manual, Step, TargetedStep
from cdp_replay.remedies import Remedy


def describe_step(step: Step) -> str:
    """The step's intent, or one made from its fields."""
    return shorten(step.intent, 200) or step.describe()


def describe_target(step: TargetedStep) -> str:
    """What the step acts on, as a person would call it."""
    return step.describe_target()


def describe_checks(step: Step) -> list[str]:
    """What must hold after the step, one phrase each."""
    dialogs = [
        f"{dialog.type} dialog{f' {quoted(dialog.message)}' if dialog.message else ''}"
        f" is {'accepted' if dialog.accept else 'dismissed'}"
        for dialog in step.dialogs
    ]
    checks = [*dialogs, *(_verified(step.verify) if step.verify else ())]
    if isinstance(step, Download):
        checks.append("a file arrives")
    return checks


def describe_effect(step: Step) -> str:
    """`destructive`, `commit`, `may commit`, `sign-in`, `needs a person` or ""."""
    if isinstance(step, Manual):
        return "needs a person"
    if step.may_commit:
        return "destructive" if step.destructive else "commit" if step.commit else "may commit"
    return "sign-in" if step.signs_in or step.part else ""


def numbered_steps(steps: Sequence[Step], prefix: str = "") -> Iterator[tuple[str, Step]]:
    """Every step with its number in the plan: `3`, and `3.1` inside a loop."""
    for number, step in enumerate(steps, 1):
        yield f"{prefix}{number}", step
        yield from numbered_steps(step.children, f"{prefix}{number}.")


def plan_lines(recipe: Recipe) -> list[str]:
    """The numbered run plan with each step's checks, then the parameters and the outputs."""
    lines = [": ".join(filter(None, [shorten(recipe.name, 100), shorten(recipe.description, 200)])) or "Run plan"]
    width = len(str(len(recipe.steps)))
    for number, step in numbered_steps(recipe.steps):
        head = "  " + "   " * number.count(".") + f"{number:>{width}}. "
        effect = describe_effect(step)
        lines.append(head + describe_step(step) + (f"  [{effect}]" if effect else ""))
        lines += [" " * len(head) + note for note in _notes(step)]
    lines += ["Parameters:" if recipe.params else "Parameters: none", *map(_param_line, recipe.params)]
    if recipe.outputs:
        lines += ["Outputs:", *(f"  {shorten(output.name, 100)} ({output.type})" for output in recipe.outputs)]
    return lines


def plan_json(recipe: Recipe) -> dict[str, Any]:
    """The run plan as plain values."""
    return {
        "name": recipe.name,
        "description": recipe.description,
        "params": [
            {"name": param.name, "default": None, **to_plain(param), "type": param.type, "secret": param.is_secret}
            for param in recipe.params
        ],
        "outputs": [{**to_plain(output), "type": output.type} for output in recipe.outputs],
        "steps": [
            {
                "number": number,
                "id": step.id,
                "action": step.action,
                "intent": describe_step(step),
                "effect": describe_effect(step),
                "checks": describe_checks(step),
            }
            for number, step in numbered_steps(recipe.steps)
        ],
    }


def _notes(step: Step) -> Iterator[str]:
    if step.when:
        yield f"only if {_condition(step.when)}"
    if step.unless:
        yield f"not if {_condition(step.unless)}"
    if step.adds_row:
        yield "adds the item's row, unless one of the loop's blank rows is left"
    if step.optional:
        yield "skipped if it is not there"
    if step.precheck:
        yield f"first: {_condition(step.precheck)}"
    if step.terms:
        yield "terms: " + ", ".join(shorten(f"{label} {amount}") for label, amount in step.terms.items())
    if step.counts:
        yield "counts: " + ", ".join(map(shorten, step.counts))
    if checks := describe_checks(step):
        yield "check: " + "; ".join(checks)
    if step.reaimed:
        yield "target changed by hand: the recorded checks of where it leads no longer apply"
    if step.drifted:
        yield f"drifted: {shorten(step.drifted, 200)}"


def _param_line(param: Param) -> str:
    if param.is_secret:
        detail = f"secret, from {Remedy.PARAMS}, {secret_variable(param.name)} or a prompt"
    elif param.type == "list":
        detail = f"list of {shorten(', '.join(field.name for field in param.fields), 100)}, "
        detail += (
            "required" if param.default is None else f"default {count(len(items_of(param, param.default)), 'item')}"
        )
    else:
        kind = f"one of {shorten(', '.join(param.choices), 100)}" if param.choices else param.type
        kind += ", not empty" * param.required
        detail = f"{kind}, " + ("required" if param.default is None else f"default {quoted(param.default)}")
    about = f": {shorten(param.description, 100)}" if param.description else ""
    return f"  {shorten(param.name, 100)} ({detail}){about}"


def _verified(verify: Verify) -> Iterator[str]:
    yield from (_request(request) for request in verify.requests if not request.optional)
    flags = (verify.opens_tab, "a tab opens"), (verify.closes_tab, "the tab closes"), (verify.loads, "a page loads")
    yield from (phrase for holds, phrase in flags if holds)
    yield from _condition_parts(Condition(text=verify.text, exists=verify.exists, url=verify.url))
    if verify.shows:
        yield f"{quoted(verify.shows)} appears"
    elif verify.redraws:
        yield "the page changes"
    if record := verify.record:
        cells = ", ".join(map(quoted, record.contains))
        yield f"{shorten(record.url)} {'no longer lists' if record.absent else 'lists'} {cells}"


def _request(request: Request) -> str:
    sent = shorten(" ".join(filter(None, [request.method, request.url, request.operation])), 100)
    if request.redirect:
        return f"{sent} redirects to {shorten(request.redirect)}"
    return f"{sent} answers {request.status}" if request.status else f"{sent} is sent"


def _condition(condition: Condition) -> str:
    return " and ".join(_condition_parts(condition)) or "always"


def _condition_parts(condition: Condition) -> Iterator[str]:
    if condition.value:
        yield f"{shorten(condition.value)} is {'set' if condition.equals is None else quoted(condition.equals)}"
    if condition.url:
        yield f"the address is {shorten(condition.url, 100)}"
    if condition.text:
        yield f"the page says {quoted(condition.text)}"
    if condition.exists:
        yield f"{shorten(condition.exists)} exists"
