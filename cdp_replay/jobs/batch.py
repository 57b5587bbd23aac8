"""`batch()`: one recipe, many rows, and none of them twice."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import attrs
import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.effects.reruns import rerun_rule
from cdp_replay.effects.sign_in_part import signing_names
from cdp_replay.errors import CdpReplayError, UsageError, error_report
from cdp_replay.jobs.batch_journal import BatchIdentity, Rerun, open_journal, read_journal
from cdp_replay.jobs.inputs import read_inputs
from cdp_replay.jobs.local import LocalRunner, RowRunner
from cdp_replay.jobs.outcomes import BatchForecast, BatchProgress, BatchResult
from cdp_replay.jobs.pool import open_pool
from cdp_replay.jobs.rows import ReadOptions, RowsSource
from cdp_replay.jobs.scheduler import Scheduler, Throttle
from cdp_replay.player.job import LoadedRecipe, RecipeSource, job_for, load
from cdp_replay.player.options import Options
from cdp_replay.player.replay import tell_of_failure
from cdp_replay.player.shared_sessions import SharedSessions
from cdp_replay.player.unmarked_secrets import unmarked_secrets
from cdp_replay.player.warm_tabs import open_warm_tabs
from cdp_replay.recipe.steps import Call
from cdp_replay.remedies import Remedy

if TYPE_CHECKING:
    from cdp_replay.jobs.batch_arguments import BatchArguments

_FOR_ONE_RUN = ("key", "occurrence", "profile", "save_state", "har", "from_har")


async def batch(
    recipe: RecipeSource,
    rows: RowsSource,
    results: str | os.PathLike[str],
    *,
    browser: Browser | None = None,
    **options: Unpack[BatchArguments],
) -> BatchResult:
    """Replay a recipe for each row of a file or a list of dicts, and write what became of each to `results`.

    Raises `UsageError` before any row runs if one is wrong. A row that fails raises nothing: see the result's `ok`.
    Called again with the same `results`, it goes on where it was. docs/batch.md lists the other arguments.
    """
    return await Batch(recipe, rows, results, **options).run(browser)


class Batch:
    """A batch whose rows have all been checked."""

    def __init__(
        self,
        recipe: RecipeSource,
        rows: RowsSource,
        results: str | os.PathLike[str],
        *,
        params: Mapping[str, object] | None = None,
        jobs: int = 1,
        rate: float | None = None,
        max_failures: int = 5,
        again: bool = False,
        resume: bool = False,
        temporal: str | None = None,
        task_queue: str = "cdp-replay",
        on_progress: Callable[[BatchProgress], object] | None = None,
        **options: Any,
    ) -> None:
        reading = ReadOptions(**{name: options.pop(name) for name in attrs.fields_dict(ReadOptions) if name in options})
        self._throttle, self._on_progress = Throttle(jobs, rate, max_failures), on_progress
        if again and resume:
            raise UsageError(f"{Remedy.AGAIN} starts over and {Remedy.RESUME} goes on. Give one of the two.")
        self._temporal, self._task_queue = temporal, task_queue
        # A dry run ends with its tab closed, as the page could still send the write that was held.
        self._shares_tabs = not (options.get("isolated") or options.get("dry_run"))
        self._own_options = _options_for_rows(options)
        self._options = attrs.evolve(self._own_options, on_failure=())  # It is the batch that fails, not each row.
        self._loaded = load(recipe, remote=bool(temporal), base_url=self._options.base_url)
        self._results = Path(results).expanduser().absolute()
        self._rerun = _rerun_of(self._loaded, again=again, resume=resume)
        rows_path = os.path.realpath(Path(rows).expanduser()) if isinstance(rows, str | os.PathLike) else ""
        self._identity = BatchIdentity(
            self._loaded.recipe.id, self._options.account, rows_path, os.path.realpath(self._results)
        )
        if self._options.dry_run and temporal:
            raise UsageError(f"A dry run is made on this machine. Leave out {Remedy.TEMPORAL}.")
        if self._options.dry_run:  # The batch's own results are its record, and a dry run must not replace them.
            self._results = self._results.parent / f"{self._results.stem}.dry-run{self._results.suffix}"
        self._check_results_path()
        environ = None if temporal else self._loaded.environ_for(self._loaded.recipe, self._options)
        self._inputs = read_inputs(self._loaded, rows, params or {}, reading, remote=bool(temporal), environ=environ)
        self.size, self.warnings = len(self._inputs.rows), [*self._loaded.warnings, *self._inputs.warnings]
        self.unused_columns = self._inputs.unused_columns
        if self._rerun.only_reads:  # Nobody would take a column of its results for something that the site now has.
            self._inputs = attrs.evolve(self._inputs, unused_columns=())
        self._stopping = trio.Event()
        if temporal:
            from cdp_replay.jobs.temporal.payloads import Payloads, stand_in_for_secrets

            self._options = stand_in_for_secrets(self._options)
            longest = max(self._inputs.rows, key=lambda row: len(str(row.params)))
            Payloads().payload_for(job_for(self._loaded, longest.params, self._options))
        else:
            job_for(self._loaded, self._inputs.rows[0].params, self._options)

    def values(self) -> list[dict[str, object]]:
        """What each row gives the recipe, but for secrets."""
        recipe = self._loaded.recipe
        unmarked = unmarked_secrets(recipe, self._loaded.callees)
        shown = [param.name for param in recipe.params if not param.is_secret and param.name not in unmarked]
        return [{name: row.params[name] for name in shown if name in row.params} for row in self._inputs.rows]

    def forecast(self) -> BatchForecast:
        """What `run` would do now. Raises `UsageError` if rows may or may not have been done before."""
        with read_journal(self._identity, self._rerun) as journal:
            journal.take_over_released(self._inputs)
            statuses = [record.outcome.status for record in journal.pairing(self._inputs).paired.values()]
        done, unknown = statuses.count("done"), statuses.count("unknown")
        return BatchForecast(done, unknown, self.size - done - unknown, self._options.dry_run)

    def stop(self) -> None:
        """Begin no more rows. Those under way finish, so none is left unknown."""
        self._stopping.set()

    async def run(self, browser: Browser | None = None) -> BatchResult:
        self._options.check_fits(browser)
        try:
            result = await self._run(browser)
        except CdpReplayError as error:
            await tell_of_failure(self._own_options, error_report(error))
            raise
        if not result.ok:
            result.warnings.extend(await tell_of_failure(self._own_options, result.to_json()))
        return result

    async def _run(self, browser: Browser | None) -> BatchResult:
        began = time.monotonic()
        if self._options.dry_run:
            opened = read_journal(self._identity, self._rerun)
        else:
            opened = open_journal(self._identity, self._rerun, before_replacing=self._refuse_to_overwrite)
        with opened as journal:
            journal.take_over_released(self._inputs)
            scheduler = Scheduler(self._loaded, self._options, self._inputs, journal, self._results, self._on_progress)
            self.warnings += scheduler.warnings
            async with self._runner(browser) as runner:
                stopped = await scheduler.work(runner, self._throttle, self._stopping)
            rows = scheduler.row_results()
            if not stopped:
                # A recipe that only reads loses nothing by starting over, and a daily watch must not go stale.
                can_write = not self._rerun.only_reads
                journal.finish(has_rows_to_mend=can_write and any(row.status != "done" for row in rows))
        seconds, unused = time.monotonic() - began, self.unused_columns
        return BatchResult(rows, str(self._results), self.warnings, stopped, scheduler.done_before, seconds, unused)

    @contextlib.asynccontextmanager
    async def _runner(self, browser: Browser | None) -> AsyncIterator[RowRunner]:
        if self._temporal:
            from cdp_replay.jobs.temporal.client import open_remote_runner

            async with open_remote_runner(self._temporal, self._task_queue) as runner:
                yield runner
        else:
            names = signing_names(self._loaded.recipe, self._loaded.called)
            people = {tuple(str(row.params.get(name)) for name in names) for row in self._inputs.rows}
            async with (
                open_pool(browser, headless=self._options.headless, flags=self._options.launch_flags) as pool,
                open_warm_tabs(hands_on=self._shares_tabs) as warm,
            ):
                sessions = SharedSessions(has_several_people=len(people) > 1)
                yield LocalRunner(pool, sessions, warm)

    def _check_results_path(self) -> None:
        callees = (callee.path for callee in self._loaded.callees.values())
        read = [path for path in (self._identity.rows, self._loaded.path, *callees) if path]
        if any(_is_same_file(self._results, path) for path in read):
            raise UsageError(f"The results would replace {self._results}, which the batch reads. Name another file.")
        if os.path.exists(self._results) and not os.path.isfile(self._results):  # noqa: PTH110, PTH113
            raise UsageError(f"{self._results} is not a file. Name one for the results, such as results.csv.")

    def _refuse_to_overwrite(self) -> None:
        if os.path.isfile(self._results) and self._results.stat().st_size:  # noqa: PTH113
            raise UsageError(
                f"{self._results} exists, and the store knows no batch of this recipe and account that wrote it. "
                f"Name another file, or replace it and run every row with {Remedy.AGAIN}."
            )


def _rerun_of(loaded: LoadedRecipe, *, again: bool, resume: bool) -> Rerun:
    recipe, steps = loaded.recipe, list(loaded.recipe.all_steps())
    return Rerun(
        again=again,
        resume=resume,
        is_harmless=rerun_rule(recipe, loaded.called.values()).repeats_all,
        only_reads=not any(step.may_commit or isinstance(step, Call) for step in steps),
        output_names=frozenset(
            [*(each.name for each in recipe.outputs), *(each.output for each in steps if each.output)]
        ),
    )


def _is_same_file(one: Path, other: str | Path) -> bool:
    """Not by their paths: on macOS and Windows, Rows.csv is rows.csv."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def _options_for_rows(given: Mapping[str, Any]) -> Options:
    for name in _FOR_ONE_RUN:
        if given.get(name):
            raise UsageError(f"{name} is for a single replay, not for a batch.")
    if not isinstance(given.get("trace") or False, bool):
        raise UsageError("Each row has a trace of its own, so trace is True or False, not a path.")
    return Options.of({"takeover_timeout": 0, **given, "isolated": True})
