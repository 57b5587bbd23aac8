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

from cdp_replay.errors import StoreError
from cdp_replay.jobs.outcomes import Outcome
from cdp_replay.jobs.temporal.bridge import Bridge, open_bridge
from cdp_replay.jobs.temporal.order import Orders
from cdp_replay.jobs.temporal.workflow import WORKFLOW
from cdp_replay.player import reruns
from cdp_replay.player.job import Job
from cdp_replay.store.effects import EffectClaim, verdict

_WORKFLOW_PREFIX = "cdp-replay-row-"
"""The ledger has one entry for a row on Temporal, with the id of the row's workflow in place of a step's."""
_REPORTED = "its worker said so"


@contextlib.asynccontextmanager
async def open_remote_runner(address: str, task_queue: str) -> AsyncIterator[RemoteRunner]:
    async with open_bridge() as bridge:
        yield RemoteRunner(bridge, await bridge.connect(address), task_queue)


class RemoteRunner:
    def __init__(self, bridge: Bridge, client: Client, task_queue: str) -> None:
        self._bridge, self._client, self._task_queue, self._orders = bridge, client, task_queue, Orders()

    async def run(self, job: Job) -> Outcome:
        order, workflow_id = self._orders.order_for(job), f"{_WORKFLOW_PREFIX}{job.result.run_id}-{os.urandom(6).hex()}"
        async with reruns.claim(job) as claim:
            if claim is None:
                return _outcome(await self._send(workflow_id, order))
            if outcome := await self._rejoin(claim) or _forbidden(claim):
                return outcome
            # From here on a worker may commit, whatever happens to this process.
            destructive = any(step.destructive for step in job.recipe.all_steps())
            claim.intend(workflow_id, destructive=destructive, intent=f"Run it as the workflow {workflow_id}")
            report = await self._send(workflow_id, order)
            outcome = _outcome(report)
            claim.settle(workflow_id, "", report["effect"], evidence=f"{outcome.error} ({_REPORTED})".strip())
            claim.finish(outcome.status, outcome.outputs)
            return outcome

    async def _rejoin(self, claim: EffectClaim) -> Outcome | None:
        """Learn what became of a row that an earlier sitting sent and did not hear of again."""
        earlier = claim.earlier
        if (
            earlier is None
            or earlier.succeeded
            or not (entry := earlier.entries[-1]).step_id.startswith(_WORKFLOW_PREFIX)
        ):
            return None
        if entry.outcome == "unknown":
            report = await self._report_of(entry.step_id)
        elif "a person said" in entry.evidence:  # The entry stands for the whole row.
            report = {"outcome": {"status": "done", "run_id": earlier.run_id}, "effect": "done"}
        else:
            return None
        outcome = _outcome(report)
        if report["effect"] != "unknown":
            claim.resolve(entry, happened=report["effect"] == "done", evidence=_REPORTED)
        if report["effect"] == "done":
            claim.resume()
            claim.finish(outcome.status, outcome.outputs)
        return None if report["effect"] == "failed" and outcome.status != "done" else outcome

    async def _send(self, workflow_id: str, order: Mapping[str, Any]) -> Mapping[str, Any]:
        start = self._client.start_workflow(
            WORKFLOW,
            order,
            id=workflow_id,
            task_queue=self._task_queue,
            id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
        )
        with _explained(), contextlib.suppress(WorkflowAlreadyStartedError):
            await self._bridge.call(start)
        return await self._report_of(workflow_id)

    async def _report_of(self, workflow_id: str) -> Mapping[str, Any]:
        with _explained():
            try:
                report: Mapping[str, Any] = await self._bridge.call(
                    self._client.get_workflow_handle(workflow_id).result()
                )
                return report
            except WorkflowFailureError as error:
                reason = f"Its workflow, {workflow_id}, did not finish: {error.cause}"
            except RPCError as error:
                if error.status != RPCStatusCode.NOT_FOUND:
                    raise
                reason = f"Temporal does not have its workflow, {workflow_id}: it never began, or has been forgotten."
        return {"outcome": {"status": "unknown", "error": reason}, "effect": "unknown"}


def _outcome(report: Mapping[str, Any]) -> Outcome:
    return Outcome(**report["outcome"])


def _forbidden(claim: EffectClaim) -> Outcome | None:
    earlier = claim.earlier
    ruling = verdict(earlier, time.time())
    if earlier is None or ruling == "run":
        return None
    if ruling == "already_done":
        return Outcome("done", earlier.outputs, run_id=earlier.run_id)
    what = "may have taken effect" if ruling == "unknown" else "stored something and did not report success"
    return Outcome("unknown", error=f"Run {earlier.run_id} had the same inputs, and {what}.", run_id=earlier.run_id)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        raise StoreError(
            f"Temporal refused or did not answer: {error}. When it is well, run the batch again."
        ) from None
