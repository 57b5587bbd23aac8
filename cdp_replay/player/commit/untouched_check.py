"""Stops a commit whose form now opens on another payee, address or choice than it did in the demonstration."""

from __future__ import annotations

from cdp_replay.matching.untouched import is_as_kept
from cdp_replay.page import defaults
from cdp_replay.page.defaults import FormField
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import templates
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import ForEach, Step
from cdp_replay.recipe.template_fields import templates_in

_ADVICE = "Nothing was sent. Add a step that sets the field or, if it may vary, take it out of the step's `untouched`."


async def look(context: StepContext, found: Found | None) -> None:
    """A field may follow the run's own inputs, so the form is also read before the first new one is entered."""
    step, scope, memory = context.step, context.scope, context.memory
    if scope.caller or scope.item or not any(each.untouched for each in scope.recipe.steps):
        return
    so_far = scope.recipe.steps[: context.result.number]
    first_new = next((each for each in so_far if _has_new_input(each, scope)), None)
    if not (step.untouched or first_new is context.as_written):
        return
    fields = await defaults.read(found.frame if found else context.frame)
    if first_new is context.as_written:
        memory.fields_before_new_inputs = fields
    touched = {each.fingerprint.name for each in so_far if each.enters_given and each.fingerprint}
    for label, template in step.untouched.items():
        kept = context.fill(template)
        is_its_own_doing = first_new and not _changed(memory.fields_before_new_inputs, label, kept)
        if label not in touched and (changed := _changed(fields, label, kept)) and not is_its_own_doing:
            raise StepFailure(
                "wrong_value",
                f"the field {label}, which no step sets, does not hold what it held in the demonstration",
                expected=f'"{kept}"' if changed["isChoice"] else "",
                seen=[f'"{shorten(context.report.redactor.text(changed["value"]))}"'],
                advice=_ADVICE,
            )


def _has_new_input(step: Step, scope: Scope) -> bool:
    names = {name for _, _, template in templates_in(step) for name in templates.names_in(template)}
    names |= {step.items} if isinstance(step, ForEach) else set()
    return any(scope.params[name] != scope.demonstrated[name] for name in names & scope.demonstrated.keys())


def _changed(fields: list[FormField], label: str, kept: str) -> FormField | None:
    named = [field for field in fields if field["label"] == label]
    is_kept = any(is_as_kept(kept, field["value"], is_choice=field["isChoice"]) for field in named)
    return named[0] if named and not is_kept else None
