"""Hands a batch's waiting rows to a runner, at the allowed rate, until they end or it is stopped."""

from __future__ import annotations

import contextlib
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import attrs
import trio

from cdp_replay.effects.reruns import Earlier
from cdp_replay.errors import CdpReplayError, StoreError, UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.jobs.batch_journal import BatchJournal, RowRecord, former_occurrences, released_rows
from cdp_replay.jobs.inputs import Input, Inputs
from cdp_replay.jobs.local import Crashed, RowRunner, earlier_run, has_written
from cdp_replay.jobs.outcomes import WENT_WELL, BatchProgress, RowOutcome, RowResult, counted
from cdp_replay.jobs.removed_rows import check_removed_rows
from cdp_replay.jobs.results import copy_aside, write_results
from cdp_replay.player.job import Job, LoadedRecipe, job_for
from cdp_replay.player.options import Options
from cdp_replay.recipe.params import unconverted
from cdp_replay.recipe.spelling import count
from cdp_replay.store.effect_keys import ReleasedInputs
from cdp_replay.store.ledger import Ledger

MOST_JOBS = 1000
_TRIES_AFTER_CRASHES = 3
_WRITING_SHARE = 0.02
"""The share of the time that rewriting the results may take."""
_UNDER_WAY = "It was under way when this was written. Run the same command again to settle it."


@attrs.frozen
class Throttle:
    jobs: int
    rate: float | None
    """Rows begun a minute."""
    max_failures: int
    """In a row. 0 is no limit."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.jobs, int) or not 1 <= self.jobs <= MOST_JOBS:
            raise UsageError(f"jobs must be a whole number from 1 to {MOST_JOBS}, not {self.jobs!r}.")
        if self.rate is not None and not (isinstance(self.rate, int | float) and self.rate > 0):
            raise UsageError(f"rate must be a number of rows a minute above 0, not {self.rate!r}.")
        if not isinstance(self.max_failures, int) or self.max_failures < 0:
            raise UsageError(f"max_failures must be a whole number, or 0 for no limit, not {self.max_failures!r}.")


class Scheduler:
    def __init__(
        self,
        loaded: LoadedRecipe,
        options: Options,
        inputs: Inputs,
        journal: BatchJournal,
        results: Path,
        on_progress: Callable[[BatchProgress], object] | None,
    ) -> None:
        self._loaded, self._options, self._inputs, self._journal = loaded, options, inputs, journal
        self._results, self._on_progress = results, on_progress
        self.warnings: list[str] = []
        self._records, dropped = journal.records_for(inputs, self._keep_results)
        # That is a second reading of every row, which most ledgers have no use for.
        self._released = released_rows(inputs, self._records) if Ledger().has_released_runs() else {}
        self._former = former_occurrences(inputs.rows, self._records)
        pairs = zip(inputs.rows, self._records, strict=True)
        self._waiting = deque((row, record) for row, record in pairs if journal.is_due(record))
        self._counts = counted("not_run" if journal.is_due(each) else each.outcome.status for each in self._records)
        self.done_before = self._counts["done"]
        self.warnings[:0] = check_removed_rows(
            dropped, journal, has_new_rows=not all(record.began for record in self._records)
        )
        if missed := journal.outputs_missed(self._records):
            self.warnings.append(f"Rows that were done before the recipe read {', '.join(missed)} have no value there.")
        self._failures, self._stopped = 0, ""
        self._began = self._next_start = self._write_every = 0.0

    async def work(self, runner: RowRunner, throttle: Throttle, stopping: trio.Event) -> str:
        """Returns why rows were left, if any were."""
        self._write()  # A file that cannot be written is found before anything is sent.
        self._began = self._next_start = trio.current_time()
        try:
            async with open_nursery() as writing:
                writing.start_soon(self._keep_results_fresh)
                async with open_nursery() as nursery:
                    for _ in range(min(throttle.jobs, len(self._waiting))):
                        nursery.start_soon(self._take_rows, runner, throttle, stopping)
                writing.cancel_scope.cancel()
        finally:
            self._write_last()
        return self._stopped or ("It was asked to stop." if self._waiting else "")

    def row_results(self) -> list[RowResult]:
        return list(map(self._row_result, self._inputs.rows, self._records))

    async def _take_rows(self, runner: RowRunner, throttle: Throttle, stopping: trio.Event) -> None:
        while self._waiting and not self._stopped:
            with trio.move_on_at(self._next_start):
                await stopping.wait()
            await runner.ready()
            if stopping.is_set() or self._stopped or not self._waiting:
                return
            if trio.current_time() < self._next_start:
                continue  # Another task took this turn.
            self._next_start = trio.current_time() + (60 / throttle.rate if throttle.rate else 0)
            row, record = self._waiting.popleft()
            is_first_try = not record.began
            try:
                await self._settle(runner, row, record)
            except CdpReplayError as error:  # No browser or no store: the other rows would fare no better.
                self._stopped = str(error)
                return
            self._count(record.outcome, throttle, is_first_try)
            self._report(row, record)

    async def _settle(self, runner: RowRunner, row: Input, record: RowRecord) -> None:
        for attempt in range(_TRIES_AFTER_CRASHES):
            try:
                self._journal.settle(record, await self._try(runner, row, record))
                # A session that ended after a commit is like a crash: the ledger knows where the row can go on.
                if record.outcome.code != "signed_out" or attempt:
                    return
            except Crashed as crash:
                self._journal.settle(record, crash.outcome)

    async def _try(self, runner: RowRunner, row: Input, record: RowRecord) -> RowOutcome:
        before = record.outcome
        if record.fact != row.fact:
            reason = "Its recipe or its file has changed since it was sent, and it is not known whether it took effect."
            return attrs.evolve(before, error=reason)
        try:
            job = self._job_for(row, record)
            earlier = await earlier_run(job) if record.began else None
        except UsageError as error:  # A file has gone since the rows were checked.
            return before if record.may_have_effect else RowOutcome("failed", error=" ".join(str(error).split()))
        is_own = earlier is not None and (earlier.run_id in record.run_ids or earlier.at >= record.began)
        if earlier and is_own and earlier.succeeded:  # We were killed between its end and the journal's line.
            return RowOutcome("done", earlier.outputs, run_id=earlier.run_id)
        if earlier and is_own and before.status == "failed" and _ends_the_recipe(earlier, job):
            return before  # Its last write was stored and then failed its check. Resuming would call that done.
        # Nobody saw its last write's confirmation, so only the record can say that it is done.
        is_unseen = (
            earlier is not None and before.code in ("signed_out", "half_done") and _ends_the_recipe(earlier, job)
        )
        options = attrs.evolve(job.options, again=self._journal.again and not is_own, resume=is_own and not is_unseen)
        job = attrs.evolve(job, options=options)
        self._journal.begin(
            record, job.result.run_id, RowOutcome("unknown", error=_UNDER_WAY, run_id=job.result.run_id)
        )
        try:
            outcome = await runner.run(job)
        except CdpReplayError as error:
            if not isinstance(error, Crashed) and not await has_written(job):
                self._journal.settle(record, before)
            raise
        if before.status == outcome.status == "unknown" and before.error != _UNDER_WAY:
            return before  # The first account of it is the one with evidence.
        return outcome

    def _job_for(self, row: Input, record: RowRecord) -> Job:
        job = job_for(self._loaded, row.params, attrs.evolve(self._options, occurrence=record.occurrence))
        job = attrs.evolve(job, former_occurrences=self._former.get(record.id, ()))
        if record.id not in self._released:
            return job
        old_row, occurrence = self._released[record.id]
        values = unconverted(job.recipe, old_row.params, job.values)
        return attrs.evolve(job, released=ReleasedInputs(values, occurrence))

    def _count(self, outcome: RowOutcome, throttle: Throttle, is_first_try: bool) -> None:
        self._counts["not_run"] -= 1
        self._counts[outcome.status] = self._counts.get(outcome.status, 0) + 1
        if outcome.status in WENT_WELL:
            self._failures = 0
        elif is_first_try:  # Or rows that always fail would keep every restart from getting past them.
            self._failures += 1
        if outcome.stops_the_rest and self._waiting:
            self._stopped = self._stopped or outcome.error
        elif 0 < throttle.max_failures <= self._failures and self._waiting:
            self._stopped = f"{count(self._failures, 'row')} in a row did not succeed. The last: {outcome.error}"

    def _report(self, row: Input, record: RowRecord) -> None:
        if self._on_progress:
            total, left = len(self._records), self._counts["not_run"]
            each = (trio.current_time() - self._began) / (total - left - self.done_before)
            self._on_progress(BatchProgress(self._row_result(row, record), dict(self._counts), total, each * left))

    def _row_result(self, row: Input, record: RowRecord) -> RowResult:
        values = dict(zip(self._inputs.columns, row.cells, strict=True))
        return RowResult(row.line, values, **attrs.asdict(record.outcome, recurse=False))

    def _keep_results(self) -> None:
        if copy := copy_aside(self._results):
            self.warnings.append(f"{self._results.name} had the results of other rows. Those are now in {copy.name}.")

    async def _keep_results_fresh(self) -> None:
        while True:
            await trio.sleep(self._write_every)
            with contextlib.suppress(StoreError):  # On Windows, a spreadsheet that shows the file locks it.
                self._write()

    def _write_last(self) -> None:
        try:
            self._write()
        except StoreError as error:
            raise StoreError(
                f"{error} So far {self._counts['done']:,} of {count(len(self._records), 'row')} are done, and the "
                "store knows which. Then run the same command again: it writes the results and repeats nothing."
            ) from error

    def _write(self) -> None:
        began = time.process_time()
        write_results(self._results, self._loaded.recipe, self._inputs, [record.outcome for record in self._records])
        self._write_every = max(1.0, (time.process_time() - began) / _WRITING_SHARE)


def _ends_the_recipe(earlier: Earlier, job: Job) -> bool:
    return earlier.entries[-1].step_id == job.recipe.steps[-1].id and not earlier.unknown
