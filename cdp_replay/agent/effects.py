"""An agent's actions in the ledger. Each has a key of its own, made from what it would bring about."""

from __future__ import annotations

import contextlib
import hashlib
import json
import time
from collections.abc import AsyncIterator

import trio

from cdp_replay.agent.refs import Aim
from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.matching import terms
from cdp_replay.player import vetting, writes
from cdp_replay.player.commits import Commits
from cdp_replay.player.run import Run
from cdp_replay.player.stop import Stop
from cdp_replay.recipe import traffic
from cdp_replay.recipe.model import Step
from cdp_replay.store.effects import EffectClaim, verdict
from cdp_replay.store.ledger import Ledger

UNKNOWN_ADVICE = (
    "Do not try it again, in this way or another. Look at the site to see whether it took effect, and tell the "
    "person, who settles it with `cdp-replay effects`."
)


class Effects:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._silent: tuple[str, float] | None = None
        """The key of the last action that could write, if it was seen to write nothing, and when it ended."""
        self._late: list[Exchange] = []
        run.tabs.subscribe(self._on_event)

    @contextlib.asynccontextmanager
    async def around(self, step: Step, aim: Aim | None) -> AsyncIterator[None]:
        """Give the run the action's entry in the ledger. Raises `Stop` if what happened before rules it out."""
        run, options = self._run, self._run.options
        run.commits = Commits(run, None)
        if not step.may_commit or run.job.archive:
            yield
            return
        key = await _key_of(run, step, aim)
        async with (options.ledger or Ledger()).claim(
            key,
            recipe=run.result.recipe,
            run_id=run.result.run_id,
            account=options.account,
            summary=run.redactor.scrub(f"{step.intent} at {run.redactor.url(run.page.url)}"),
            again=options.again,
        ) as held:
            _check(held)
            await self._check_late(key, held, step)
            run.commits, self._silent, self._late = Commits(run, held), None, []
            try:
                yield
            finally:
                held.finish("done" if run.commits.has_persisted else "failed", {})
            if not run.commits.has_persisted:
                self._silent = key, trio.current_time()

    async def _check_late(self, key: str, held: EffectClaim, step: Step) -> None:
        """An agent that was told of no write presses again, and the first press may have written since."""
        run, late = self._run, self._late
        if not (late and self._silent and self._silent[0] == key) or run.options.again:
            return
        await run.tabs.until(lambda: all(each.final.ended for each in late), run.options.answer_timeout)
        outcomes = {_outcome_of(each.final, run) for each in late}
        self._silent = None
        if outcomes == {"refused"}:
            return
        is_done = outcomes == {"accepted"}
        said = run.redactor.scrub(f"the same action wrote late the last time: {late[0].method} {late[0].url}")
        destructive = any(earlier.destructive for earlier in run.recipe.steps[-2:])
        held.intend(step.id, destructive=destructive, intent=run.redactor.text(step.intent))
        held.settle(step.id, "", "done" if is_done else "unknown", evidence=said)
        held.finish("done" if is_done else "unknown", {})
        raise Stop(said, status="already_done" if is_done else "unknown", suspect=None)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted) and self._silent and self._run.traffic.is_write(event.exchange):
            is_soon = trio.current_time() - self._silent[1] < self._run.options.step_timeout
            self._late += [event.exchange] if is_soon else []


def _outcome_of(exchange: Exchange, run: Run) -> str:
    return traffic.judge(writes.answer_of(exchange), None, run.home, run.values).outcome


async def _key_of(run: Run, step: Step, aim: Aim | None) -> str:
    """Enter in a field and a click on its form's button are one fact, so the action is no part of it."""
    key = (step.value or "") if step.action == "press" else ""
    try:
        stakes = await vetting.read_stakes(run.page, (aim.element.frame, aim.element.number) if aim else None, key)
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
