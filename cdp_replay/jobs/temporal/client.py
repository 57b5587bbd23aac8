"""Runs a batch's rows on Temporal's workers, and keeps their outcomes in this machine's ledger.

A row that has sent no intent is withdrawn when a second Ctrl-C cuts the batch off, or when the batch goes on with
another queue. One that has runs on, and its old queue needs a worker. No record check settles the row of a lost worker,
since one that was only frozen could still click.
"""

from __future__ import annotations

import contextlib
import os
from collections.abc import AsyncIterator, Mapping
from typing import Any

import trio

from cdp_replay.effects.reruns import Entry, EntryStatus
from cdp_replay.errors import StoreError, UsageError
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.temporal.entries import WORKFLOW_PREFIX, dismissed_workflows
from cdp_replay.jobs.temporal.payloads import Payloads
from cdp_replay.jobs.temporal.sdk_thread import open_sdk_thread
from cdp_replay.jobs.temporal.workflow_api import NotBegun, RowReport, WorkflowApi
from cdp_replay.player import earlier_runs
from cdp_replay.player.job import Job
from cdp_replay.recipe.converter import structure_stored
from cdp_replay.remedies import Remedy
from cdp_replay.store.claims import EffectClaim

_WITHDRAWAL_SECONDS = 3.0


@contextlib.asynccontextmanager
async def open_remote_runner(address: str, task_queue: str) -> AsyncIterator[RemoteRunner]:
    async with open_sdk_thread() as sdk_thread:
        yield RemoteRunner(WorkflowApi(sdk_thread, await sdk_thread.connect(address), task_queue))


class RemoteRunner:
    def __init__(self, server: WorkflowApi) -> None:
        self._server, self._payloads = server, Payloads()

    async def ready(self) -> None:
        """Temporal queues the row until a worker is free."""

    async def run(self, job: Job) -> RowOutcome:
        workflow_id = f"{WORKFLOW_PREFIX}{job.result.run_id}-{os.urandom(6).hex()}"
        async with earlier_runs.claim(job) as claim:
            if claim and (outcome := await self._settled_by_earlier(job, claim)):
                return outcome
            unfinished = claim.earlier if claim and job.verdict_on(claim.earlier) != "run" else None
            try:
                payload = self._payloads.payload_for(job, unfinished)
            except UsageError as error:
                return RowOutcome("unknown" if unfinished else "failed", error=str(error))
            if claim is None:
                return _outcome(await self._server.send(workflow_id, payload))
            if unfinished:
                claim.resume()
            return await self._send_on_record(job, claim, workflow_id, payload)

    async def _settled_by_earlier(self, job: Job, claim: EffectClaim) -> RowOutcome | None:
        if await earlier_runs.is_held_up_by_another_day(job, claim):
            return RowOutcome.of(job.result)
        return await self._recall(job, claim) or await self._rejoin(job, claim) or _forbidden(job, claim)

    async def _send_on_record(
        self, job: Job, claim: EffectClaim, workflow_id: str, payload: Mapping[str, Any]
    ) -> RowOutcome:
        # From here on a worker may commit, whatever happens to this process.
        _intend(job, claim, workflow_id)
        try:
            report = await self._server.send(workflow_id, payload)
        except NotBegun:
            claim.settle(workflow_id, "", "failed", evidence="Temporal turned it down")
            raise
        except trio.Cancelled:
            await self._cut_off(claim, workflow_id)
            raise
        return _enter(claim, workflow_id, report)

    async def _cut_off(self, claim: EffectClaim, workflow_id: str) -> None:
        """Left in the queue, the row would run whenever a worker came, even after it had been done in another way."""
        with trio.move_on_after(_WITHDRAWAL_SECONDS) as scope, contextlib.suppress(StoreError):
            scope.shield = True
            if await self._server.withdraw(workflow_id):
                _enter(claim, workflow_id, await self._server.report_of(workflow_id))

    async def _recall(self, job: Job, claim: EffectClaim) -> RowOutcome | None:
        """A person's word that a row did not happen does not stop its workflow, which may also have run since."""
        outcome = None
        for workflow_id in dismissed_workflows(job):
            await self._server.withdraw(workflow_id)
            report = await self._server.report_of(workflow_id)
            if not (report.get("gone") or _did_nothing(report)):
                if claim.earlier and not claim.earlier.succeeded:
                    claim.resume()
                _intend(job, claim, workflow_id)
                outcome = _enter(claim, workflow_id, report)
        return outcome

    async def _rejoin(self, job: Job, claim: EffectClaim) -> RowOutcome | None:
        """Learn what became of a row that was sent before a restart and not heard of again."""
        earlier = claim.earlier
        if earlier is None or earlier.succeeded:
            return None
        entry = next((each for each in reversed(earlier.entries) if each.step_id.startswith(WORKFLOW_PREFIX)), None)
        if entry and entry.outcome == "unknown":
            if await self._server.is_on_another_queue(entry.step_id):  # Which may have no worker, ever.
                await self._server.withdraw(entry.step_id)
            report = await self._server.report_of(entry.step_id)
        elif entry and "person" in entry.settled_by:
            report = {"outcome": {"status": "done", "run_id": earlier.run_id}, "effect": "done"}
        else:
            return None
        outcome = _outcome(report)
        claim.resume()
        effect = _enter_commits(claim, report, sum(each.id > entry.id for each in earlier.entries))
        if effect != "unknown":
            claim.resolve(entry, happened=effect == "done", evidence="its worker said so", by="worker")
            claim.finish(outcome.status, outcome.outputs)
        elif "worker" not in entry.settled_by and not report.get("gone"):
            # Only an entry that shows the workflow's end makes a person's word on it final.
            _intend(job, claim, entry.step_id)
            _enter(claim, entry.step_id, report)
            claim.resolve(entry, happened=False, evidence="a later entry stands for it")
        return None if _did_nothing(report) else outcome


def _intend(job: Job, claim: EffectClaim, workflow_id: str) -> None:
    destructive = any(step.destructive for step in job.recipe.all_steps())
    claim.intend(workflow_id, destructive=destructive, intent=f"Run it as the workflow {workflow_id}")


def _enter(claim: EffectClaim, workflow_id: str, report: RowReport) -> RowOutcome:
    outcome = _outcome(report)
    effect = _enter_commits(claim, report)
    evidence = f"{outcome.error} (its worker said so)".strip()
    claim.settle(workflow_id, "", effect, evidence=evidence, values={"settled_by": ["worker"]})
    claim.finish(outcome.status, outcome.outputs)
    return outcome


def _did_nothing(report: RowReport) -> bool:
    return report["effect"] == "failed" and _outcome(report).status != "done"


def _outcome(report: RowReport) -> RowOutcome:
    return structure_stored(report["outcome"], RowOutcome)


def _enter_commits(claim: EffectClaim, report: RowReport, entered: int = 0) -> EntryStatus:
    """Copy a worker's account into the ledger, and return what is left for the workflow's own entry to stand for.

    A process that was killed at this had `entered` some of the commits. At worst the last of those stays unknown.
    """
    for found in report.get("resolved", ()):
        claim.resolve(Entry(id=found["id"], step_id=""), happened=found["happened"], evidence=found["evidence"])
    commits = structure_stored(report.get("commits", ()), list[Entry])
    for commit in commits[entered:]:
        step_id, item, values = commit.step_id, commit.item, commit.values
        claim.intend(step_id, item, destructive=commit.destructive, intent=commit.intent, values=values)
        where = {"reference": commit.reference, "url_after": commit.url_after}
        claim.settle(step_id, item, commit.outcome, evidence=commit.evidence, values=values, **where)
    effect: EntryStatus = "failed" if commits else report["effect"]
    return effect


def _forbidden(job: Job, claim: EffectClaim) -> RowOutcome | None:
    earlier = claim.earlier
    if earlier and job.verdict_on(earlier) == "already_done":  # A worker could not tell a loop's new items.
        return RowOutcome("done", earlier.outputs, run_id=earlier.run_id)
    # Nor which of its items other runs have paid for today.
    if earlier and not earlier.succeeded and any(entry.item and entry.destructive for entry in earlier.entries):
        reason = f"Its loop of destructive steps stopped half done. Go on with it without {Remedy.TEMPORAL}."
        return RowOutcome("unknown", error=reason, run_id=earlier.run_id)
    return None if earlier_runs.may_start(job, claim) else RowOutcome.of(job.result)
