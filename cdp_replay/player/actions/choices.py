"""Selects and checkboxes, which are set to a state rather than toggled."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.matching.words import names_by_number
from cdp_replay.page import fields, wait
from cdp_replay.player.actions import dropdowns
from cdp_replay.player.actions.pointer import press_target
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.step import location, other_values
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import deliver
from cdp_replay.player.step.ready import Actionable
from cdp_replay.recipe import templates
from cdp_replay.recipe.steps import Select, SetChecked, Type
from cdp_replay.text.truth import read_truth

_STATE_SECONDS = 2.0
_ADVICE = {
    "text": "Give an option's text as the page shows it.",
    "value": "Give an option's value, or set `option_by: text` on the step and give its text.",
    "either": "Give an option's text or value, and say which with `option_by` on the step.",
}


class _IsDrawn(Exception):
    """The target is no select element, so the page draws its options itself."""


@action(Select)
async def select(context: StepContext, step: Select) -> None:
    if step.target and step.target.tag != "select":
        with contextlib.suppress(dropdowns.IsNativeSelect):
            return await dropdowns.choose_drawn(context, step, may_be_native=True)
    try:
        return await choose(context, step)
    except _IsDrawn:
        return await dropdowns.choose_drawn(context, step)


async def choose(context: StepContext, step: Select | Type) -> None:
    texts = [text for text in map(context.fill, step.given) if text.strip()] or [""]
    wanted = [fields.WantedOption(text=text, mayCount=not names_by_number(text)) for text in texts]
    # A recorded option is known by its text alone: its old value may belong to another option by now.
    may_be_value = not step.observed or any(map(templates.names_in, step.given))
    may_be_value &= texts == [""] or not any(param.offered for param in other_values.params_in(step, context.scope))
    by: fields.OptionKey = step.option_by or ("text first" if may_be_value else "text")

    async def is_chosen(found: Actionable) -> bool:
        # The options may still be on their way, as they are when they depend on another field.
        while True:
            selection = await fields.select(found.frame, found.ref, wanted, by=by, apply=False)
            if selection["code"] == "offered":
                for option, spellings in zip(wanted, selection["spellings"], strict=True):
                    other_values.note_spellings(context, option["text"], spellings)
                return selection["isSame"]
            if selection["code"] == "not_a_select" and isinstance(step, Select):
                raise _IsDrawn
            if selection["code"] == "no_option" and texts == [""] and "{{" in step.given[0]:
                return True  # It has no blank option, so it stays as the page has it.
            if context.clock.left <= 0:
                raise NotFound("no_option", fields.explain(selection), advice=_ADVICE.get(by, _ADVICE["text"]))
            if selection["code"] == "gone":
                raise DocumentGone("The select was replaced.")
            await location.pause(context)

    async def send(found: Actionable) -> None:
        selection = await fields.select(found.frame, found.ref, wanted, by=by, apply=True)
        if selection["code"] != "offered":
            raise CheckFailed("check_failed", fields.explain(selection))

    await _conclude(context, await deliver(context, step, "keys", send, skip=is_chosen, guarded=False))


@action(SetChecked)
async def check(context: StepContext, step: SetChecked) -> None:
    wanted = step.checked if step.value is None else read_truth(context.fill(step.value))
    if wanted is None:
        raise StepFailure("bad_input", "its value is neither true nor false", advice="Give true or false.")

    async def is_set(found: Actionable) -> bool:
        return found.report["isChecked"] is wanted

    found = await press_target(context, step, skip=is_set)
    await _conclude(context, found)
    if found is None or context.activity.has_loaded():
        return
    # An answer from the server can undo the click, so only without one does the first reading stand.
    if not (found.aftermath and found.aftermath["isChecked"] is wanted and not context.activity.exchanges):
        await _read_back(context, found, wanted)


async def _conclude(context: StepContext, changed: Actionable | None) -> None:
    if changed is None:
        other_values.note_unchanged(context)
    else:
        await other_values.verify_choice(context)


async def _read_back(context: StepContext, found: Actionable, wanted: bool) -> None:
    deadline = trio.current_time() + min(_STATE_SECONDS, context.clock.seconds)
    with contextlib.suppress(DocumentGone, TargetGone):
        while await fields.is_checked(found.frame, found.ref) is (not wanted):
            if trio.current_time() > deadline:
                raise CheckFailed("check_failed", f"it did not become {'checked' if wanted else 'unchecked'}")
            await wait.next_frame(found.frame)
