"""Stops a commit whose form now opens on another payee, address or choice than it did in the demonstration.

A changed field is let through if it holds one of this run's inputs, or changed only when a new input was entered on its
form. On a later form, it warns after a new input that can choose a record, and stops the run after nothing but new
amounts, dates or notes.
"""

from __future__ import annotations

from cdp_replay.matching.untouched import is_as_kept
from cdp_replay.matching.words import has_whole_words
from cdp_replay.page import defaults
from cdp_replay.page.defaults import FormField
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import ForEach, Step, Type
from cdp_replay.recipe.template_fields import names_used
from cdp_replay.text import dates, lexicon, money

_MEASURES = lexicon.Phrases("price.names_an_amount", "label.quantity")
_ADVICE = "Nothing was sent. Add a step that sets the field or, if it may vary, take it out of the step's `untouched`."


async def look(context: StepContext, found: Found | None) -> None:
    """A field may follow the run's own inputs, so each form is also read before a new one is entered there."""
    step, scope, memory = context.step, context.scope, context.memory
    if scope.caller or scope.item or not any(each.untouched for each in scope.recipe.steps):
        return
    *earlier, _ = scope.recipe.steps[: context.result.number]
    with_new = [each for each in earlier if _new_inputs(each, scope)]
    may_follow = any(_may_choose_a_record(each, scope) for each in with_new)
    is_new = bool(_new_inputs(context.as_written, scope)) and not step.untouched
    seen = {field["label"] for field in memory.fields_before_new_inputs}
    is_unread = any(label not in seen for each in scope.recipe.steps for label in each.untouched)
    if not (step.untouched or (is_new and is_unread and not may_follow)):
        return
    fields = await defaults.read(found.frame if found else context.frame)
    if not step.untouched:
        memory.fields_before_new_inputs += [field for field in fields if field["label"] not in seen]
    touched = {each.fingerprint.name for each in (*earlier, step) if each.enters_given and each.fingerprint}
    entered = [context.options.account, *(scope.params[name] for each in with_new for name in _new_inputs(each, scope))]
    for label, template in step.untouched.items():
        kept = context.fill(template)
        changed = None if label in touched else _changed(fields, label, kept)
        if changed is None or any(has_whole_words(changed["value"], each) for each in entered if len(each) > 2):
            continue
        if label in seen and not _changed(memory.fields_before_new_inputs, label, kept):
            continue
        said = f"the field {label}, which no step sets, does not hold what it held in the demonstration"
        if label not in seen and may_follow:
            context.report.warn(f"In step {context.result.number}, {said}. It is taken to follow this run's inputs.")
            continue
        raise StepFailure(
            "wrong_value",
            said,
            expected=f'"{kept}"' if changed["isChoice"] else "",
            seen=[f'"{shorten(context.report.redactor.text(changed["value"]))}"'],
            advice=_ADVICE,
        )


def _new_inputs(step: Step, scope: Scope) -> list[str]:
    names = set(names_used(step))
    names |= {step.items} if isinstance(step, ForEach) else set()
    return [name for name in names & scope.demonstrated.keys() if scope.params[name] != scope.demonstrated[name]]


def _may_choose_a_record(step: Step, scope: Scope) -> bool:
    """Another customer has another address. Another amount, date or note leaves a form's defaults as they were."""
    target = step.fingerprint or Target()
    if not isinstance(step, Type):
        return step.enters_value or bool(step.address) or "{{" in repr(target) or step.runs_steps
    if target.tag == "textarea" or _MEASURES.found_in(f"{target.name} {target.field_name}"):
        return False
    return not all(_is_a_measure(scope.demonstrated[name]) for name in _new_inputs(step, scope))


def _is_a_measure(value: str) -> bool:
    amount = money.read_amount(value[:40])
    return bool(dates.read_date(value) or (amount and (amount.currency or amount.value.as_tuple().exponent)))


def _changed(fields: list[FormField], label: str, kept: str) -> FormField | None:
    named = [field for field in fields if field["label"] == label]
    is_kept = any(is_as_kept(kept, field["value"], is_choice=field["isChoice"]) for field in named)
    return named[0] if named and not is_kept else None
