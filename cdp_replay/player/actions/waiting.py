"""Steps that send no input."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.player import checks, conditions, finding
from cdp_replay.player.finding import Search
from cdp_replay.player.stop import CheckFailed, NotFound, Stop

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_NETWORK_GRACE_SECONDS = 1.0
_NETWORK_QUIET_SECONDS = 0.2
_POLL_SECONDS = 0.05
_DEFAULT_SLEEP_SECONDS = 1.0


async def wait(turn: Turn) -> None:
    """For a script, else an element, else for the network, else for the step's own checks, else for a time."""
    run, step = turn.run, turn.step
    if step.js:
        await _await_truth(turn)
    elif step.selector and not (step.observed or step.alternatives):
        turn.frame = await finding.loaded_frame(turn)
        if not await conditions.wait_for_element(turn, step.selector, turn.seconds_left):
            raise NotFound(
                "the element did not appear", expected=step.selector, advice="If the page was slow, replay again."
            )
    elif step.has_target:
        await Search(turn, step).find()
    elif step.network:
        since = run.traffic.generation_at_input
        if not await run.traffic.idle(
            since=since, grace=_NETWORK_GRACE_SECONDS, seconds=turn.seconds, quiet=_NETWORK_QUIET_SECONDS
        ):
            run.warn(f"The network was still busy when step {turn.result.number} stopped waiting.")
    elif step.verify is None:
        await trio.sleep(step.timeout_ms / 1000 if step.timeout_ms else _DEFAULT_SLEEP_SECONDS)
    await checks.verify(turn)


async def _await_truth(turn: Turn) -> None:
    """A script can depend on anything, so this is the one wait that has to poll."""
    source = f"Promise.resolve(eval({json.dumps(turn.fill(turn.step.js, 'js'))})).then(Boolean)"
    seen = "it stayed false"
    with trio.move_on_at(turn.deadline):
        while True:
            try:
                if await (await finding.loaded_frame(turn)).evaluate(source):
                    return
            except (ScriptFailed, DocumentGone) as error:
                seen = str(error)
            await trio.sleep(_POLL_SECONDS)
    raise CheckFailed("its expression did not come true", expected=turn.step.js, seen=[seen])


async def manual(turn: Turn) -> None:
    advice = "Replace the step with one that does this, or delete it."
    raise Stop(
        f"it is for a person: {turn.step.value or turn.step.intent}", status="needs_person", suspect=None, advice=advice
    )
