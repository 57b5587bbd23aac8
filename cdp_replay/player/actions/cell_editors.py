"""Typing on something, such as a grid's cell, that opens an editor for the first key."""

from __future__ import annotations

from cdp_replay.browser import real_input
from cdp_replay.matching import input_masks
from cdp_replay.page import fields, wait
from cdp_replay.player.failure import CheckFailed, StepFailure
from cdp_replay.player.step import location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.input import clear_for_input, deliver
from cdp_replay.player.step.ready import Actionable
from cdp_replay.recipe.steps import Type
from cdp_replay.result import Fact


async def type_to_edit(context: StepContext, step: Type, text: str) -> None:
    if not text or "\n" in text:
        reason = "its editor opens with the first key of one line, and the text is empty or has a line break"
        raise StepFailure("bad_input", reason, advice="Give one line of text.")

    async def send(found: Actionable) -> None:
        await real_input.strike(found.frame.page, text[0])

    if step.has_target:
        await deliver(context, step, "keys", send)
    else:
        await location.loaded_frame(context)
        await clear_for_input(context)
        context.begin_input()
        await real_input.strike(context.tab.page, text[0])
    frame, appends = context.frame, step.caret == "end"
    editor = await fields.opened_editor(frame, "end" if appends else "replace", context.clock.seconds)
    if editor is None:
        raise CheckFailed("check_failed", "the first key opened no editor", advice="Check that the cell can be edited.")
    # Editors differ in what they make of the first key, so the whole text goes over it.
    if rest := text[1:] if appends else text:
        await (real_input.type_keys if step.formatted else real_input.insert)(frame.page, rest)
    await wait.next_frame(frame)
    field = await fields.read(frame, editor)
    if field and not _holds(step, field["text"].strip(), text.strip()):
        context.result.input_reached = Fact(False, "the editor does not hold the text")
        seen = [] if context.scope.gives_a_secret(step) else [f'"{field["text"][:200]}"']
        advice = "Give the value in the form that the cell takes, as in the demonstration."
        raise CheckFailed("check_failed", "the editor did not keep the text", seen=seen, advice=advice)
    context.result.input_reached = (
        Fact(True, "the editor holds the text") if field else Fact(None, "filled, not verified")
    )


def _holds(step: Type, shown: str, text: str) -> bool:
    if step.caret == "end":
        return shown.endswith(text)
    is_masked = step.formatted and input_masks.shows_all_of(shown, text)
    return shown == text or (is_masked and not input_masks.shows_another_number(shown, text, was_blank=True))
