"""One row's workflow. It holds the row's intents, and gives the row to another worker only while it has none."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, ApplicationError, CancelledError

WORKFLOW = "cdp-replay-row"
ACTIVITY = "replay-row"
HEARTBEAT_TIMEOUT = timedelta(seconds=10)
_TRIES = 3


@workflow.defn(name=WORKFLOW, sandboxed=False)
class RowWorkflow:
    def __init__(self) -> None:
        self._holder = ""
        """The activity that may commit. A worker that was given up for dead may yet be alive."""
        self._intents: list[str] = []

    @workflow.run
    async def run(self, payload: dict[str, Any]) -> dict[str, Any]:
        for attempt in range(1, _TRIES + 1):
            self._holder = f"try-{attempt}"
            try:
                report: dict[str, Any] = await workflow.execute_activity(
                    ACTIVITY,
                    payload,
                    activity_id=self._holder,
                    start_to_close_timeout=timedelta(days=1),
                    heartbeat_timeout=HEARTBEAT_TIMEOUT,
                    retry_policy=RetryPolicy(maximum_attempts=1),
                )
                return report
            except ActivityError as error:
                self._holder, cause = "", error.cause
            if isinstance(cause, CancelledError):
                return _report("unknown" if self._intents else "failed", "Its workflow was cancelled.")
            if self._intents:
                return _report("unknown", f"Its worker was lost after it began to: {self._intents[-1]} ({cause})")
        return _report("failed", f"{_TRIES} workers were lost before it sent anything ({cause})")

    @workflow.update
    def intend(self, holder: str, intent: str) -> None:
        """Returns once the intent is in the history. The click waits for that."""
        if holder != self._holder:
            raise ApplicationError("The row has been taken from this worker.", non_retryable=True)
        self._intents.append(intent)


def _report(status: str, error: str) -> dict[str, Any]:
    return {"outcome": {"status": status, "error": error}, "effect": status}
