"""An agent's actions in the ledger. Each has a key of its own, made from what it would bring about."""

from __future__ import annotations

import contextlib
import hashlib
import json
import time
from collections.abc import AsyncIterator, Awaitable, Callable

import trio

from cdp_replay.agent.refs import Aim
from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects import answers
from cdp_replay.effects.reruns import RerunRule, verdict
from cdp_replay.matching import terms
from cdp_replay.player import earlier_runs
from cdp_replay.player.commit import vetting
from cdp_replay.player.commit.http_answers import answer_of
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.session import Session
from cdp_replay.recipe.steps import Click, Download, Drag, Press, SetChecked, Step
from cdp_replay.store.claims import EffectClaim
from cdp_replay.store.ledger import Ledger

_REPEATS = "repeats"


class ActionLedger:
    def __init__(self, job: Job, session: Session, adds_nothing: Callable[[], Awaitable[bool]]) -> None:
        """`adds_nothing` says whether the last action's write only read, signed in or set values."""
        self._job, self._session, self._adds_nothing = job, session, adds_nothing
        self._silent: tuple[str, float] | None = None
        """The key of the last action that could write, if it was seen to write nothing, and when it ended."""
        self._late: list[Exchange] = []
        session.tabs.subscribe(self._on_event)

    @contextlib.asynccontextmanager
    async def around(
        self, step: Step, aim: Aim | None, *, after_destructive: bool, another: bool
    ) -> AsyncIterator[None]:
        """Put the session under the action's claim. Raises `StepFailure` if what happened before rules it out.

        `another` says that a second record is meant, which gets past a plain success and nothing else.
        """
        job, session, options = self._job, self._session, self._job.options
        await session.begin_anew(None)
        if not step.may_commit or job.archive:
            yield
            return
        key = await self._key_of(step, aim)
        async with (options.ledger or Ledger()).claim(
            key,
            recipe=job.result.recipe,
            run_id=job.result.run_id,
            account=options.account,
            summary=job.redactor.scrub(f"{step.intent} at {job.redactor.url(session.tab.page.url)}"),
            again=options.again,
        ) as held:
            _check(held, another=another or not isinstance(step, Click | Press))
            await self._check_late(key, held, step, destructive=after_destructive)
            await session.begin_anew(held)
            self._silent, self._late, noted = None, [], {}
            try:
                yield
                if session.commits.has_persisted and await self._adds_nothing():
                    noted = {_REPEATS: True}
            finally:
                held.finish("done" if session.commits.has_persisted else "failed", noted)
            if not session.commits.has_persisted:
                self._silent = key, trio.current_time()

    async def _check_late(self, key: str, held: EffectClaim, step: Step, *, destructive: bool) -> None:
        """An agent that was told of no write presses again, and the first press may have written since."""
        job, late = self._job, self._late
        if not (late and self._silent and self._silent[0] == key) or job.options.again:
            return
        await self._session.tabs.until(lambda: all(each.final.ended for each in late), job.options.answer_timeout)
        kinds = {answers.judge(answer_of(each.final), None, "", {}).kind for each in late}
        self._silent = None
        if kinds == {"refused"}:
            return
        is_done = kinds == {"accepted"}
        said = job.redactor.scrub(f"the same action wrote late the last time: {late[0].method} {late[0].url}")
        held.intend(step.id, destructive=destructive, intent=job.redactor.text(step.intent))
        held.settle(step.id, "", "done" if is_done else "unknown", evidence=said)
        held.finish("done" if is_done else "unknown", {})
        raise StepFailure("already_done" if is_done else "earlier_unknown", said)

    async def _key_of(self, step: Step, aim: Aim | None) -> str:
        """Enter in a field and a click on its form's button are one fact, so the action is no part of it."""
        page, redactor, options = self._session.tab.page, self._job.redactor, self._job.options
        key = step.value if isinstance(step, Press) else ""
        try:
            stakes = await vetting.read_stakes(page, (aim.element.frame, aim.element.number) if aim else None, key)
        except DocumentGone:
            advice = "Nothing was done. Take a snapshot."
            raise StepFailure("bad_input", "the page changed just before the input", advice=advice) from None
        seen = [
            [each["name"], each["record"], each["place"], each["entered"], terms.asked_amounts(each["amounts"])]
            for each in stakes
        ]
        presses = key.endswith(("Enter", "Space")) or isinstance(step, Click | Download)
        replies = [dialog.text for dialog in step.dialogs if dialog.text]
        fact = redactor.scrub([redactor.url(page.url), seen, [] if presses else _given_by(step), replies])
        return hashlib.sha256(json.dumps(["agent", options.account, options.key, fact]).encode()).hexdigest()[:32]

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted) and self._silent and self._session.traffic.is_write(event.exchange):
            is_soon = trio.current_time() - self._silent[1] < self._job.options.step_timeout
            self._late += [event.exchange] if is_soon else []


def _given_by(step: Step) -> list[object]:
    """Keys in the ledger are made of this, so its form never changes."""
    to = step.to if isinstance(step, Drag) else None
    checked = step.checked if isinstance(step, SetChecked) else True
    return [getattr(step, "value", None), getattr(step, "values", ()), checked, to and (to.name, to.text)]


def _check(held: EffectClaim, *, another: bool) -> None:
    repeats = another or bool(held.earlier and held.earlier.outputs.get(_REPEATS))
    ruling = verdict(held.earlier, time.time(), RerunRule(repeats_plain=repeats))
    if ruling == "run" or held.earlier is None:
        return
    seen = earlier_runs.listed(held.earlier)
    if ruling == "unknown":
        reason = "the same action was sent before, and it is not known whether it took effect"
        raise StepFailure("earlier_unknown", reason, seen=seen)
    reason = f"run {held.earlier.run_id} has already done the same, so it was not sent again"
    if held.earlier.succeeded and not any(entry.destructive for entry in held.earlier.entries):
        reason += ". If the task is to do it a second time, repeat the action with `another`"
    raise StepFailure("already_done", reason, seen=seen)
