"""A worker: takes rows from a task queue and replays them in its own browser."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from datetime import timedelta
from typing import Any

import attrs
import trio
from temporalio import activity
from temporalio.client import Client
from temporalio.exceptions import ApplicationError, ApplicationErrorCategory, TemporalError
from temporalio.worker import Worker

from cdp_replay.errors import CdpReplayError, StoreError
from cdp_replay.groups import open_nursery
from cdp_replay.jobs.local import outcome_of
from cdp_replay.jobs.outcomes import RowOutcome
from cdp_replay.jobs.pool import Pool, open_pool
from cdp_replay.jobs.temporal.payloads import earlier_from, fits, job_from
from cdp_replay.jobs.temporal.row_ledger import RowLedger
from cdp_replay.jobs.temporal.sdk_thread import SdkThread, open_sdk_thread
from cdp_replay.jobs.temporal.workflow import ACTIVITY, HEARTBEAT_TIMEOUT, RowWorkflow
from cdp_replay.player.options import Options
from cdp_replay.player.replay import carry_out
from cdp_replay.player.shared_sessions import SharedSessions

_WORKFLOW_SECONDS = 30.0
_TRIES_AFTER_CRASHES = 3
_LONGEST_ERROR = 10_000
_HEARTBEAT_EVERY = HEARTBEAT_TIMEOUT / 5


async def serve(
    address: str,
    *,
    task_queue: str,
    jobs: int,
    headless: bool,
    stopping: trio.Event,
    on_ready: Callable[[], object],
    on_row: Callable[[RowOutcome], object],
    **options: Any,
) -> None:
    """Work until `stopping` is set and the rows in hand are finished. `options` are this machine's, for every row."""
    opening = open_pool(None, headless=headless, flags=Options.of(options).launch_flags)
    async with open_sdk_thread() as sdk_thread, opening as pool, open_nursery() as nursery:
        client = await sdk_thread.connect(address)
        await pool.browser()  # A machine with no browser must not take rows.
        rows = _Rows(sdk_thread, client, pool, nursery, on_row, options)
        row_worker, workflow_worker = await sdk_thread.call(_workers(client, task_queue, jobs, rows))

        async def run(worker: Worker) -> None:
            try:
                await sdk_thread.call(worker.run())
            except RuntimeError as error:
                raise StoreError(f"The worker cannot take rows from Temporal: {error.__cause__ or error}") from None

        nursery.start_soon(run, row_worker)
        nursery.start_soon(run, workflow_worker)
        on_ready()
        await stopping.wait()
        await sdk_thread.call(row_worker.shutdown())
        await sdk_thread.call(rows.wait_for_workflows())
        await sdk_thread.call(workflow_worker.shutdown())
        nursery.cancel_scope.cancel()


async def _workers(client: Client, task_queue: str, jobs: int, rows: _Rows) -> tuple[Worker, Worker]:
    """Two, which stop in turn: a row in hand needs its workflow for each intent and for its result.

    One would stop running workflows as soon as it was told to stop, and there may be no other worker to run them.
    """
    row_worker = Worker(
        client,
        task_queue=task_queue,
        activities=[rows.replay_row],
        max_concurrent_activities=jobs,
        # The SDK would hold a heartbeat back for 80% of its time-out, and a hiccup would pass for a death.
        max_heartbeat_throttle_interval=_HEARTBEAT_EVERY,
        graceful_shutdown_timeout=timedelta(days=1),
    )
    workflow_worker = Worker(
        client,
        task_queue=task_queue,
        workflows=[RowWorkflow],
        # A workflow that is cached on a dead worker holds up the next intent of a living one for this long.
        sticky_queue_schedule_to_start_timeout=timedelta(seconds=1),
    )
    return row_worker, workflow_worker


class _Rows:
    def __init__(
        self,
        sdk_thread: SdkThread,
        client: Client,
        pool: Pool,
        nursery: trio.Nursery,
        on_row: Callable[[RowOutcome], object],
        options: Mapping[str, Any],
    ) -> None:
        self._options, self._sessions = options, SharedSessions()
        self._sdk_thread, self._client, self._pool, self._nursery, self._on_row = (
            sdk_thread,
            client,
            pool,
            nursery,
            on_row,
        )
        self._token = trio.lowlevel.current_trio_token()
        self._closing: set[asyncio.Task[None]] = set()

    @activity.defn(name=ACTIVITY)
    async def replay_row(self, payload: dict[str, Any]) -> dict[str, Any]:
        """On asyncio: hands the row to Trio, and says that it is alive until that is done."""
        report: Future[dict[str, Any]] = Future()
        ledger = RowLedger(self._keeper(activity.info()), earlier_from(payload))
        self._token.run_sync_soon(self._nursery.start_soon, self._replay, payload, ledger, report)
        awaited, is_dismissed = asyncio.wrap_future(report), False
        while not awaited.done():
            activity.heartbeat()
            try:
                await asyncio.wait([awaited], timeout=_HEARTBEAT_EVERY.total_seconds() / 2)
            except asyncio.CancelledError:
                # The workflow now refuses this row's intents. It runs on until then, so that no write is cut off.
                if is_dismissed or not activity.is_cancelled():
                    # The SDK prints a traceback for any failure that is not benign.
                    raise ApplicationError(
                        "The worker was stopped.", category=ApplicationErrorCategory.BENIGN
                    ) from None
                is_dismissed = True
        if not is_dismissed:
            closing = asyncio.create_task(self._wait_for_result(activity.info()))
            self._closing.add(closing)
            closing.add_done_callback(self._closing.discard)
        return awaited.result()

    async def wait_for_workflows(self) -> None:
        """On asyncio: until the workflow of each finished row has given its result to the batch."""
        await asyncio.gather(*self._closing)

    async def _wait_for_result(self, info: activity.Info) -> None:
        handle = self._client.get_workflow_handle(info.workflow_id or "", run_id=info.workflow_run_id)
        with contextlib.suppress(TemporalError, TimeoutError):
            await asyncio.wait_for(handle.result(), _WORKFLOW_SECONDS)

    def _keeper(self, info: activity.Info) -> Callable[[str], None]:
        handle = self._client.get_workflow_handle(info.workflow_id or "", run_id=info.workflow_run_id)

        def keep(intent: str) -> None:
            update = handle.execute_update(RowWorkflow.intend, args=[info.activity_id, intent])
            try:
                self._sdk_thread.call_blocking(update, _WORKFLOW_SECONDS)
            except (TemporalError, TimeoutError) as error:
                reason = error.__cause__ or str(error) or "no answer"
                raise StoreError(f"Temporal did not record the commit, so it was not sent: {reason}") from None

        return keep

    async def _replay(self, payload: dict[str, Any], ledger: RowLedger, report: Future[dict[str, Any]]) -> None:
        outcome = await self._outcome_of(payload, ledger)
        if ledger.effect == "unknown":
            outcome = attrs.evolve(outcome, status="unknown")
        report.set_result(report_of(outcome, ledger))
        self._on_row(outcome)

    async def _outcome_of(self, payload: dict[str, Any], ledger: RowLedger) -> RowOutcome:
        for _ in range(_TRIES_AFTER_CRASHES):
            browser = None
            try:
                job = job_from(payload, ledger=ledger, **self._options)
                await self._pool.tidy()
                async with self._pool.lend() as browser:
                    outcome = outcome_of(job, await carry_out(job, browser, self._sessions), self._sessions)
            except CdpReplayError as error:
                outcome = RowOutcome("failed", error=" ".join(str(error).split()))
            except Exception as error:  # Or the row would bring down each worker that it is given to.
                outcome = RowOutcome("failed", error=f"This is a fault in cdp-replay ({type(error).__name__}).")
            if outcome.status == "done" or ledger.effect != "failed" or not (browser and browser.connection.closed):
                break
        return outcome


def report_of(outcome: RowOutcome, ledger: RowLedger) -> dict[str, Any]:
    """Within the size of a payload. Without its commits, a row that stopped half done is left to a person."""
    outcome = attrs.evolve(outcome, error=outcome.error[:_LONGEST_ERROR])
    if not fits(outcome.outputs):
        error = f"{outcome.error} Its outputs are over 1 MiB, too much for Temporal.".strip()
        outcome = attrs.evolve(outcome, outputs={}, error=error)
    report = {"outcome": attrs.asdict(outcome), "effect": ledger.effect, **ledger.account()}
    return report | {"commits": []} if outcome.status == "done" or not fits(report) else report
