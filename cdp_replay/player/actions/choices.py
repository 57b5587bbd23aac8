"""Selects and checkboxes, which are set to a state rather than toggled."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import TargetGone
from cdp_replay.matching.words import names_by_number
from cdp_replay.player import checks, finding, gesture
from cdp_replay.player.actions.pointer import press_target
from cdp_replay.player.finding import Found
from cdp_replay.player.stop import CheckFailed, NotFound
from cdp_replay.recipe import templates
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_STATE_SECONDS = 2.0
_ADVICE = {
    "text": "Give an option's text as the page shows it.",
    "value": "Give an option's value, or set `option_by: text` on the step and give its text.",
    "either": "Give an option's text or value, and say which with `option_by` on the step.",
}


async def select(turn: Turn) -> None:
    step = turn.step
    given = step.values or (() if step.value is None else (step.value,))
    wanted = [{"text": text, "mayCount": not names_by_number(text)} for text in map(turn.fill, given)]
    # A recorded option is known by its text alone: its old value may belong to another option by now.
    may_be_value = not step.observed or any(templates.names_in(template) for template in given)
    by = step.option_by or ("text first" if may_be_value else "text")

    async def is_chosen(found: Found) -> bool:
        # The options may still be on their way, as they are when they depend on another field.
        while (plan := await found.frame.call("fields.select", found.ref, wanted, by, False)).get("problem"):
            if turn.seconds_left <= 0:
                raise NotFound(plan["problem"], suspect=None, advice=_ADVICE.get(by, _ADVICE["text"]))
            if plan.get("isGone"):
                raise DocumentGone("The select was replaced.")
            await finding.pause(turn, await found.frame.call("wait.changes"))
        return bool(plan["isSame"])

    async def send(found: Found) -> None:
        if problem := (await found.frame.call("fields.select", found.ref, wanted, by, True)).get("problem"):
            raise CheckFailed(problem)

    await _conclude(turn, await gesture.deliver(turn, "keys", send, skip=is_chosen, guarded=False))


async def check(turn: Turn) -> None:
    async def is_set(found: Found) -> bool:
        return found.report["isChecked"] is turn.step.checked

    found = await press_target(turn, skip=is_set)
    await _conclude(turn, found)
    # An answer from the server can undo the click, so only without one does the first reading stand.
    is_settled = found and found.after.get("isChecked") is turn.step.checked and not turn.activity.exchanges
    if found and not is_settled and not turn.activity.has_loaded():
        await _read_back(turn, found)


async def _conclude(turn: Turn, changed: Found | None) -> None:
    """A control that was already right gets no input, and so causes none of what the demonstration showed."""
    if changed is None:
        turn.result.input_reached = Fact(None, "it was already so, and got no input")
    else:
        turn.result.page_changed = Fact(True, "the control changed")
        await checks.verify(turn)


async def _read_back(turn: Turn, found: Found) -> None:
    wanted, deadline = turn.step.checked, trio.current_time() + min(_STATE_SECONDS, turn.seconds)
    with contextlib.suppress(DocumentGone, TargetGone):
        while await found.frame.call("fields.isChecked", found.ref) is (not wanted):
            if trio.current_time() > deadline:
                raise CheckFailed(f"it did not become {'checked' if wanted else 'unchecked'}")
            await found.frame.call("wait.frame")
