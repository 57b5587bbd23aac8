"""What a batch asks of Temporal's server: to start a row's workflow, to withdraw it, and how it ended."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from temporalio.api.enums.v1 import EventType
from temporalio.client import Client, WorkflowFailureError
from temporalio.common import WorkflowIDConflictPolicy, WorkflowIDReusePolicy
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.service import RPCError, RPCStatusCode

from cdp_replay.errors import StoreError
from cdp_replay.jobs.temporal.sdk_thread import SdkThread
from cdp_replay.jobs.temporal.workflow import WORKFLOW
from cdp_replay.remedies import Remedy

_NEVER_BEGINS = (RPCStatusCode.NOT_FOUND, RPCStatusCode.INVALID_ARGUMENT)
"""No such namespace, or a malformed request. The SDK tries a call again, so any other refusal may follow a success."""

RowReport = Mapping[str, Any]


class NotBegun(StoreError):
    """Temporal turned the row's workflow down."""


class WorkflowApi:
    def __init__(self, sdk_thread: SdkThread, client: Client, task_queue: str) -> None:
        self._sdk_thread, self._client, self._task_queue = sdk_thread, client, task_queue

    async def send(self, workflow_id: str, payload: Mapping[str, Any]) -> RowReport:
        start = self._client.start_workflow(
            WORKFLOW,
            payload,
            id=workflow_id,
            task_queue=self._task_queue,
            id_reuse_policy=WorkflowIDReusePolicy.REJECT_DUPLICATE,
            id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
        )
        with _explained(), contextlib.suppress(WorkflowAlreadyStartedError):
            try:
                await self._sdk_thread.call(start)
            except RPCError as error:
                if error.status not in _NEVER_BEGINS:
                    raise
                advice = f"Nothing was sent. Check TEMPORAL_NAMESPACE and {Remedy.TASK_QUEUE}."
                raise NotBegun(f"Temporal turned the row down: {str(error).rstrip('.')}. {advice}") from None
        return await self.report_of(workflow_id)

    async def report_of(self, workflow_id: str) -> RowReport:
        """Waits for the workflow's end."""
        with _unless_gone():
            try:
                report: RowReport = await self._sdk_thread.call(self._client.get_workflow_handle(workflow_id).result())
                return report
            except WorkflowFailureError as error:
                reason = f"Its workflow, {workflow_id}, did not finish: {error.cause}"
            status = "unknown" if await self._has_intents(workflow_id) else "failed"
            return {"outcome": {"status": status, "error": reason}, "effect": status}
        reason = f"Temporal does not have its workflow, {workflow_id}: it never began, or has been forgotten."
        return {"outcome": {"status": "unknown", "error": reason}, "effect": "unknown", "gone": True}

    async def is_on_another_queue(self, workflow_id: str) -> bool:
        with _unless_gone():
            described = await self._sdk_thread.call(self._client.get_workflow_handle(workflow_id).describe())
            return described.task_queue != self._task_queue
        return False

    async def withdraw(self, workflow_id: str) -> bool:
        """End a workflow, unless it has begun to commit. An intent may yet slip in first, so ask for its report."""
        with _unless_gone():
            if not await self._has_intents(workflow_id):
                # A cancellation is only a request to a worker, and there may be none.
                handle = self._client.get_workflow_handle(workflow_id)
                await self._sdk_thread.call(handle.terminate(reason="Its batch withdrew it."))
                return True
        return False

    async def _has_intents(self, workflow_id: str) -> bool:
        history = await self._sdk_thread.call(self._client.get_workflow_handle(workflow_id).fetch_history())
        accepted = EventType.EVENT_TYPE_WORKFLOW_EXECUTION_UPDATE_ACCEPTED
        return any(event.event_type == accepted for event in history.events)


@contextlib.contextmanager
def _unless_gone() -> Iterator[None]:
    """Leaves the block if there is no such workflow. To a request to end it, one that has ended is gone too."""
    with _explained():
        try:
            yield
        except RPCError as error:
            if error.status != RPCStatusCode.NOT_FOUND:
                raise


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RPCError as error:
        raise StoreError(
            f"Temporal refused or did not answer: {error}. When it is well, run the batch again."
        ) from None
