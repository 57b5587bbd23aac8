"""Runs a batch's rows on this machine."""

from __future__ import annotations

from typing import Protocol

import attrs

from cdp_replay.effects.reruns import Earlier
from cdp_replay.effects.sign_in_steps import signs_in
from cdp_replay.errors import BrowserError
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.pool import Pool
from cdp_replay.player import earlier_runs
from cdp_replay.player.job import Job
from cdp_replay.player.replay import carry_out
from cdp_replay.player.shared_sessions import SharedSessions
from cdp_replay.player.warm_tabs import WarmTabs
from cdp_replay.result import Result


class Crashed(BrowserError):
    """The browser or the tab died under a row. The ledger knows whether it may be tried again."""

    def __init__(self, outcome: RowOutcome) -> None:
        super().__init__(outcome.error)
        self.outcome = outcome


class RowRunner(Protocol):
    async def ready(self) -> None:
        """Wait until a row can begin at once."""

    async def run(self, job: Job) -> RowOutcome:
        """Carry a row out, unless the ledger forbids it."""


@attrs.frozen
class LocalRunner:
    pool: Pool
    sessions: SharedSessions
    warm: WarmTabs

    async def ready(self) -> None:
        await self.pool.tidy()

    async def run(self, job: Job) -> RowOutcome:
        async with self.pool.lend() as browser:
            try:
                result = await carry_out(job, browser, self.sessions, self.warm)
            except BrowserError as error:
                raise Crashed(await _after_crash(job, error)) from None
        outcome = outcome_of(job, result, self.sessions)
        if result.status == "failed" and result.failure and result.failure.suspect == "browser":
            raise Crashed(outcome)
        return outcome


def outcome_of(job: Job, result: Result, sessions: SharedSessions) -> RowOutcome:
    """Steps that sign in without being marked as a part would offer a refused password again in every row."""
    outcome = RowOutcome.of_row(result)
    if outcome.code != "write_refused" or sessions.has_several_people:
        return outcome
    failed = {step.id for step in result.steps if step.status == "failed"}
    is_sign_in = any(step.id in failed and signs_in(recipe, step) for recipe in job.recipes for step in recipe.steps)
    return attrs.evolve(outcome, code="sign_in_refused") if is_sign_in else outcome


async def _after_crash(job: Job, error: BrowserError) -> RowOutcome:
    reason = job.redactor.text(str(error))
    return RowOutcome("unknown" if await has_written(job) else "failed", error=reason, run_id=job.result.run_id)


async def has_written(job: Job) -> bool:
    """Whether this very job wrote something, or may have."""
    earlier = await earlier_run(job)
    return earlier is not None and any(entry.run_id == job.result.run_id for entry in earlier.entries)


async def earlier_run(job: Job) -> Earlier | None:
    """The last run with the job's inputs that wrote something, or may have."""
    async with earlier_runs.claim(attrs.evolve(job, options=attrs.evolve(job.options, again=False))) as claim:
        return claim.earlier if claim else None
