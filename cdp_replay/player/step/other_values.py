"""What changes for a step that enters another value than the demonstrated one, or an empty one."""

from __future__ import annotations

import contextlib

import attrs

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects import sent_values
from cdp_replay.errors import TargetGone
from cdp_replay.page import act, fields, wait
from cdp_replay.player.failure import NotFound, WrongPlace
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.steps import PickDate, Select, SetChecked, Step, Type, Upload
from cdp_replay.result import Fact

_START_SECONDS = 1.5
"""For a read that the demonstrated value caused, and that another may not."""


def params_in(step: Step, scope: Scope) -> list[Param]:
    """The parameters, and the fields of a loop's item, that a step gives."""
    names = templates.names_in(" ".join(step.given))
    declared = lists.params_by_name(scope.recipe)
    return [declared[name] for name in names if name in declared]


async def is_left_empty(context: StepContext) -> bool:
    """Whether the step's value is empty, and it has nothing to clear."""
    step, scope = context.step, context.scope
    if not isinstance(step, Type | Select | SetChecked | PickDate | Upload) or not _gives_nothing(step, scope):
        return False
    if isinstance(step, PickDate):
        return not await _holds_a_day(context, step)
    if isinstance(step, Upload) or (isinstance(step, Select) and step.target and step.target.tag != "select"):
        return True
    if isinstance(step, Type) and step.click_first and not step.may_commit and await _text_in(context, step) == "":
        return True  # The click would open a list of suggestions, and nothing would close it.
    # A box or a choice may decide which fields the form has. Otherwise a missing field is a fault, as ever.
    own = params_in(step, scope)
    declared = {name: each for name, each in lists.params_by_name(scope.recipe).items() if name in scope.values}
    choices = {name: each for name, each in declared.items() if each.type in ("boolean", "choice") and each not in own}
    if not step.has_target or all(scope.values[name] == each.default for name, each in choices.items()):
        return False
    try:
        found = await Finder(context, attrs.evolve(step, optional=True)).find()
    except WrongPlace:
        return False
    except NotFound:
        return True
    with contextlib.suppress(DocumentGone):
        stays_ticked = isinstance(step, SetChecked) and await fields.is_checked(found.frame, found.ref)
        return not stays_ticked and await act.is_locked(found.frame, found.ref)
    return False


async def _holds_a_day(context: StepContext, step: PickDate) -> bool:
    """A form can open with a date. The end of a range shares its field with the start, which has seen to that."""
    target, steps = step.target, context.scope.recipe.all_steps()
    first = next((each for each in steps if isinstance(each, PickDate) and each.target == target), step)
    if not target or target.tag != "input" or target.role == "button" or step.commit or first.id != step.id:
        return False
    return any(map(str.isdigit, await _text_in(context, step) or ""))


async def _text_in(context: StepContext, step: Type | PickDate) -> str | None:
    """None if its field is not there."""
    with contextlib.suppress(NotFound, WrongPlace, DocumentGone):
        found = await Finder(context, attrs.evolve(step, optional=True)).find()
        held = await fields.read(found.frame, found.ref)
        return held["text"] if held else None
    return None


def _gives_nothing(step: Step, scope: Scope) -> bool:
    nothing = ("", "false") if isinstance(step, SetChecked) else ("",)
    return bool(step.given) and all("{{" in each and scope.fill(each).strip() in nothing for each in step.given)


async def verify_choice(context: StepContext, *, was_there: bool = False) -> None:
    """Check a step that has set a control. What another option fetches and draws, the demonstration does not say."""
    step, scope, checks = context.step, context.scope, context.verify
    context.result.page_changed = Fact(True, "the control changed")
    names = templates.names_in(" ".join(step.given))
    is_new = was_there or any(scope.values.get(name) != scope.demonstrated.get(name) for name in names)
    if is_new and step.observed and not step.commit:
        writes = context.demonstrated
        if any(shown not in writes and not shown.optional and shown.method != "WS" for shown in checks.requests):
            await context.until(lambda: context.activity.exchanges, _START_SECONDS)
        if context.activity.exchanges and not context.activity.has_loaded():
            await context.traffic.idle(context.clock.seconds)
            with contextlib.suppress(DocumentGone, TargetGone):
                await wait.next_frame(context.frame)
        kept = [shown for shown in checks.requests if shown in writes or shown.optional or context.like(shown)]
        context.step = attrs.evolve(step, verify=attrs.evolve(checks, requests=tuple(kept), shows=""))
    await verify(context)


def note_unchanged(context: StepContext) -> None:
    """A control that was already right gets no input, and so causes none of what the demonstration showed."""
    context.memory.found_entered.update(map(context.fill, sent_values.given_by(context.step)))
    context.result.input_reached = Fact(None, "it was already so, and got no input")


def note_spellings(context: StepContext, text: str, spellings: list[str]) -> None:
    """What else the page may send for a value. Two lists can each have their own code for one text."""
    known = context.memory.spellings.setdefault(text, [])
    known += [spelling for spelling in spellings if spelling not in known]
