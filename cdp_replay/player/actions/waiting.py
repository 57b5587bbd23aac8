"""Steps that send no input."""

from __future__ import annotations

import json

import trio

from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.player.actions.registry import action
from cdp_replay.player.failure import CheckFailed, NotFound, StepFailure
from cdp_replay.player.step import conditions, location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.find import Finder
from cdp_replay.player.step.input import clear_for_input
from cdp_replay.player.step.verify import verify
from cdp_replay.recipe.steps import Manual, Wait

_NETWORK_GRACE_SECONDS = 1.0
_NETWORK_QUIET_SECONDS = 0.2
_POLL_SECONDS = 0.05
_DEFAULT_SLEEP_SECONDS = 1.0


async def clear_to_look(context: StepContext) -> None:
    """A step that only looks can be marked as a commit all the same: its script may write."""
    if context.step.is_marked:
        await location.loaded_frame(context)
        await clear_for_input(context)
        context.begin_input()


@action(Wait)
async def wait(context: StepContext, step: Wait) -> None:
    """For a script, else an element, else for the network, else for the step's own checks, else for a time."""
    await clear_to_look(context)
    if step.js:
        await _await_truth(context, step.js)
    elif step.selector and not (step.observed or step.alternatives):
        await location.loaded_frame(context)
        if not await conditions.wait_for_element(context, step.selector, context.clock.left):
            advice = "If the page was slow, replay again."
            raise NotFound("not_found", "the element did not appear", expected=step.selector, advice=advice)
    elif step.has_target:
        await Finder(context, step).find()
    elif step.network:
        if not await context.traffic.idle(
            context.clock.seconds, grace=_NETWORK_GRACE_SECONDS, quiet=_NETWORK_QUIET_SECONDS, since_input=True
        ):
            context.report.warn(f"The network was still busy when step {context.result.number} stopped waiting.")
    elif step.verify is None:
        await trio.sleep(step.timeout_ms / 1000 if step.timeout_ms else _DEFAULT_SLEEP_SECONDS)
    await verify(context)


async def _await_truth(context: StepContext, script: str) -> None:
    """A script can depend on anything, so this is the one wait that has to poll."""
    source = f"Promise.resolve(eval({json.dumps(context.fill(script, 'js'))})).then(Boolean)"
    seen = "it stayed false"
    with trio.move_on_after(max(context.clock.left, 0)):
        while True:
            try:
                if await (await location.loaded_frame(context)).evaluate(source):
                    return
            except (ScriptFailed, DocumentGone) as error:
                seen = str(error)
            await trio.sleep(_POLL_SECONDS)
    raise CheckFailed("check_failed", "its expression did not come true", expected=script, seen=[seen])


@action(Manual)
async def manual(context: StepContext, step: Manual) -> None:
    advice = "Replace the step with one that does this, or delete it."
    raise StepFailure("manual", f"it is for a person: {step.value or step.intent}", advice=advice)
