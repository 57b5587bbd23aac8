"""Runs a batch's rows on Temporal's workers, and keeps their outcomes in this machine's ledger."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from typing import Any

from temporalio.client import Client, WorkflowFailureError
from temporalio.common import WorkflowIDConflictPolicy, WorkflowIDReusePolicy
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError, RPCStatusCode

from cdp_replay.errors import StoreError, UsageError
from cdp_replay.jobs.outcomes import Outcome
from cdp_replay.jobs.temporal.bridge import Bridge, open_bridge
from cdp_replay.jobs.temporal.order import Orders
from cdp_replay.jobs.temporal.workflow import WORKFLOW
from cdp_replay.player import reruns
from cdp_replay.player.job import Job
from cdp_replay.store.effects import EffectClaim, Entry, verdict
from cdp_replay.store.effects import Outcome as Effect

_WORKFLOW_PREFIX = "cdp-replay-row-"
"""The ledger has an entry for a row on Temporal, with the id of the row's workflow in place of a step's.

It stands for the whole row, unless the row stops half-way. Then its commits are entered as those of a local run are.
"""
_REPORTED = "its worker said so"
_NEVER_BEGINS = (RPCStatusCode.NOT_FOUND, RPCStatusCode.INVALID_ARGUMENT)
"""No such namespace, or a malformed request. The SDK tries a call again, so any other refusal may follow a success."""

Report = Mapping[str, Any]


class _NotBegun(StoreError):
    """Temporal turned the row's workflow down."""


@contextlib.asynccontextmanager
async def open_remote_runner(address: str, task_queue: str) -> AsyncIterator[RemoteRunner]:
    async with open_bridge() as bridge:
        yield RemoteRunner(bridge, await bridge.connect(address), task_queue)


class RemoteRunner:
    def __init__(self, bridge: Bridge, client: Client, task_queue: str) -> None:
        self._bridge, self._client, self._task_queue, self._orders = bridge, client, task_queue, Orders()

    async def ready(self) -> None:
        """Temporal queues the row until a worker is free."""

    async def run(self, job: Job) -> Outcome:
        workflow_id = f"{_WORKFLOW_PREFIX}{job.result.run_id}-{os.urandom(6).hex()}"
        async with reruns.claim(job) as claim:
            if claim and (outcome := await self._rejoin(claim) or _forbidden(job, claim)):
                return outcome
            unfinished = claim.earlier if claim and verdict(claim.earlier, time.time()) != "run" else None
            try:
                order = self._orders.order_for(job, unfinished)
            except UsageError as error:
                return Outcome("unknown" if unfinished else "failed", error=str(error))
            if claim is None:
                return _outcome(await self._send(workflow_id, order))
            if unfinished:
                claim.resume()
            return await self._send_on_record(job, claim, workflow_id, order)

    async def _send_on_record(
        self, job: Job, claim: EffectClaim, workflow_id: str, order: Mapping[str, Any]
    ) -> Outcome:
        # From here on a worker may commit, whatever happens to this process.
        destructive = any(step.destructive for step in job.recipe.all_steps())
        claim.intend(workflow_id, destructive=destructive, intent=f"Run it as the workflow {workflow_id}")
        try:
            report = await self._send(workflow_id, order)
        except _NotBegun:
            claim.settle(workflow_id, "", "failed", evidence="Temporal turned it down")
            raise
        outcome = _outcome(report)
        effect = _enter_commits(claim, report)
        claim.settle(workflow_id, "", effect, evidence=f"{outcome.error} ({_REPORTED})".strip())
        claim.finish(outcome.status, outcome.outputs)
        return outcome

    async def _rejoin(self, claim: EffectClaim) -> Outcome | None:
        """Learn what became of a row that an earlier sitting sent and did not hear of again."""
        earlier = claim.earlier
        if earlier is None or earlier.succeeded:
            return None
        entry = next((each for each in reversed(earlier.entries) if each.step_id.startswith(_WORKFLOW_PREFIX)), None)
        if entry and entry.outcome == "unknown":
            report = await self._report_of(entry.step_id)
        elif entry and "a person said" in entry.evidence:
            report = {"outcome": {"status": "done", "run_id": earlier.run_id}, "effect": "done"}
        else:
            return None
        outcome = _outcome(report)
        claim.resume()
        effect = _enter_commits(claim, report, sum(each.id > entry.id for each in earlier.entries))
        if effect != "unknown":
            claim.resolve(entry, happened=effect == "done", evidence=_REPORTED)
            claim.finish(outcome.status, outcome.outputs)
        return None if report["effect"] == "failed" and outcome.status != "done" else outcome

    async def _send(self, workflow_id: str, order: Mapping[str, Any]) -> Report:
        start = self._client.start_workflow(
            WORKFLOW,
            order,
            id=workflow_id,
            task_queue=self._task_queue,
            id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
        )
        with _explained(), contextlib.suppress(WorkflowAlreadyStartedError):
            try:
                await self._bridge.call(start)
            except RPCError as error:
                if error.status not in _NEVER_BEGINS:
                    raise
                advice = "Nothing was sent. Check TEMPORAL_NAMESPACE and --task-queue."
                raise _NotBegun(f"Temporal turned the row down: {str(error).rstrip('.')}. {advice}") from None
        return await self._report_of(workflow_id)

    async def _report_of(self, workflow_id: str) -> Report:
        with _explained():
            try:
                report: Report = await self._bridge.call(self._client.get_workflow_handle(workflow_id).result())
                return report
            except WorkflowFailureError as error:
                reason = f"Its workflow, {workflow_id}, did not finish: {error.cause}"
            except RPCError as error:
                if error.status != RPCStatusCode.NOT_FOUND:
                    raise
                reason = f"Temporal does not have its workflow, {workflow_id}: it never began, or has been forgotten."
        return {"outcome": {"status": "unknown", "error": reason}, "effect": "unknown"}


def _outcome(report: Report) -> Outcome:
    return Outcome(**report["outcome"])


def _enter_commits(claim: EffectClaim, report: Report, entered: int = 0) -> Effect:
    """Copy a worker's account into the ledger, and return what is left for the workflow's own entry to stand for.

    A process that was killed at this had `entered` some of the commits. At worst the last of those stays unknown.
    """
    for found in report.get("resolved", ()):
        claim.resolve(Entry(id=found["id"], step_id=""), happened=found["happened"], evidence=found["evidence"])
    commits = [Entry(**commit) for commit in report.get("commits", ())]
    for commit in commits[entered:]:
        step_id, item, values = commit.step_id, commit.item, commit.values
        claim.intend(step_id, item, destructive=commit.destructive, intent=commit.intent, values=values)
        where = {"reference": commit.reference, "url_after": commit.url_after}
        claim.settle(step_id, item, commit.outcome, evidence=commit.evidence, values=values, **where)
    effect: Effect = "failed" if commits else report["effect"]
    return effect


def _forbidden(job: Job, claim: EffectClaim) -> Outcome | None:
    earlier = claim.earlier
    if earlier and verdict(earlier, time.time()) == "already_done":  # A worker could not tell a loop's new items.
        return Outcome("done", earlier.outputs, run_id=earlier.run_id)
    # Nor which of its items other runs have paid for today.
    if earlier and not earlier.succeeded and any(entry.item and entry.destructive for entry in earlier.entries):
        reason = "Its loop of destructive steps stopped half done. Go on with it without --temporal."
        return Outcome("unknown", error=reason, run_id=earlier.run_id)
    return None if reruns.may_start(job, claim) else Outcome.of(job.result)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        raise StoreError(
            f"Temporal refused or did not answer: {error}. When it is well, run the batch again."
        ) from None
