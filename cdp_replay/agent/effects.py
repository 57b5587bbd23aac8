"""An agent's actions in the ledger. Each has a key of its own, made from what it would bring about."""

from __future__ import annotations

import contextlib
import hashlib
import json
import time
from collections.abc import AsyncIterator

from cdp_replay.agent.refs import Aim
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.matching import terms
from cdp_replay.player import vetting
from cdp_replay.player.run import Run
from cdp_replay.player.stop import Stop
from cdp_replay.recipe.model import Step
from cdp_replay.store.effects import EffectClaim, verdict
from cdp_replay.store.ledger import Ledger

UNKNOWN_ADVICE = (
    "Do not try it again, in this way or another. Look at the site to see whether it took effect, and tell the "
    "person, who settles it with `cdp-replay effects`."
)


@contextlib.asynccontextmanager
async def claim(run: Run, step: Step, aim: Aim | None) -> AsyncIterator[EffectClaim | None]:
    """Hold the action's key. Raises `Stop` if what happened before rules it out."""
    if not step.may_commit or run.job.archive:
        yield None
        return
    options = run.options
    async with (options.ledger or Ledger()).claim(
        await _key_of(run, step, aim),
        recipe=run.result.recipe,
        run_id=run.result.run_id,
        account=options.account,
        summary=run.redactor.scrub(f"{step.intent} at {run.redactor.url(run.page.url)}"),
        again=options.again,
    ) as held:
        _check(held)
        yield held


async def _key_of(run: Run, step: Step, aim: Aim | None) -> str:
    """Enter in a field and a click on its form's button are one fact, so the action is no part of it."""
    element, key = aim and aim.element, (step.value or "") if step.action == "press" else ""
    try:
        stakes = await vetting.read_stakes(run.page, element and element.frame, element and element.number, key)
    except DocumentGone:
        raise Stop("the page changed just before the input", advice="Nothing was done. Take a snapshot.") from None
    seen = [
        [each["name"], each["record"], each["place"], each["entered"], terms.asked_amounts(each["amounts"])]
        for each in stakes
    ]
    presses = key.endswith(("Enter", "Space")) or step.action in ("click", "download")
    given = [] if presses else [step.value, step.values, step.checked, step.to and (step.to.name, step.to.text)]
    answers = [dialog.text for dialog in step.dialogs if dialog.text]
    fact = run.redactor.scrub([run.redactor.url(run.page.url), seen, given, answers])
    return hashlib.sha256(json.dumps(["agent", run.options.account, run.options.key, fact]).encode()).hexdigest()[:32]


def _check(held: EffectClaim) -> None:
    ruling = verdict(held.earlier, time.time())
    if ruling == "run" or held.earlier is None:
        return
    seen = [f"effect {entry.id}, {entry.intent}: {entry.outcome}, {entry.evidence}" for entry in held.earlier.entries]
    if ruling == "unknown":
        reason = "the same action was sent before, and it is not known whether it took effect"
        raise Stop(reason, status="unknown", seen=seen, suspect=None, advice=UNKNOWN_ADVICE)
    reason = f"run {held.earlier.run_id} has already done the same, so it was not sent again"
    raise Stop(reason, status="already_done", seen=seen, suspect=None)


class DeleteGate:
    """A control's words may not say that it deletes. Its request does, and then it needs a yes all the same."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.has_held = False

    def __call__(self, request: PausedRequest) -> bool:
        if request.method != "DELETE" or self._run.recipe.steps[-1].destructive:
            return False
        self._run.traffic.blocked.add(request.network_id)
        request.fail()
        self.has_held = True
        return True
