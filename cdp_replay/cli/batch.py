"""`cdp-replay batch`."""

from __future__ import annotations

import contextlib
import datetime
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from typing import TYPE_CHECKING, Any

import click

from cdp_replay.cli import common, completion, run_options
from cdp_replay.cli.program import INTERRUPTED

if TYPE_CHECKING:
    from cdp_replay.jobs.batch import Batch
    from cdp_replay.jobs.outcomes import BatchProgress, BatchResult

_EXIT_CODES = {"unknown": 3, "needs_person": 4, "failed": 1, "not_run": 1}
_LINE_EVERY_SECONDS = 10.0


def _columns(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {name: heading for name, _, heading in (pair.partition("=") for pair in pairs) if name and heading}
    if len(columns) != len(pairs):
        raise click.BadParameter("Give it as NAME=HEADING, and once for a parameter.")
    return columns


task_queue_option = click.option("--task-queue", default="cdp-replay", show_default=True, help="Temporal's queue.")
many_runs_options = run_options.together(
    click.option("--encoding", help="The rows' encoding, where it cannot be told."),
    click.option("--sheet", help="The workbook's sheet, where several fit."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The rows' decimal mark, where it cannot be told."),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="The rows' order of day and month."),
    click.option("--hidden-rows", type=click.Choice(["skip", "include"]), help="For rows that a workbook hides."),
    click.option("--trust-formulas", is_flag=True, help="Take the results stored for uncalculated formulas."),
    click.option(
        "--column", "columns", multiple=True, callback=_columns, metavar="NAME=HEADING", help="A parameter's column."
    ),
    click.option("--use-defaults", is_flag=True, help="A parameter with no column takes its default."),
    click.option("--group-by", metavar="COLUMN", help="Make one run of consecutive lines that agree in this column."),
    run_options.every_run_options,
    common.connect_option,
    common.window_option(),
    common.json_option,
)


@click.command()
@click.argument("recipe", shell_complete=completion.recipes)
@click.argument("rows", shell_complete=completion.files)
@click.option(
    "--output",
    "-o",
    "results",
    shell_complete=completion.files,
    default="results.csv",
    show_default=True,
    help="A .csv, .tsv, .xlsx or .jsonl file.",
)
@click.option("--jobs", "-j", type=int, default=1, show_default=True, help="How many rows to run at once.")
@click.option("--rate", type=float, metavar="N", help="Begin at most N rows a minute.")
@click.option("--max-failures", type=int, default=5, show_default=True, help="Stop after so many in a row; 0: never.")
@click.option("--again", is_flag=True, help="Begin a new batch, which runs every row whatever was done before.")
@click.option("--resume", is_flag=True, help="Leave out the rows that were done before, however long ago.")
@click.option("--validate", is_flag=True, help="Only check the rows, and print the values that each would be given.")
@click.option("--dry-run", is_flag=True, help="Take each row as far as its first commit, and send nothing.")
@click.option("--isolated", is_flag=True, help="Give each row a new browser context, in place of a wiped tab. Slower.")
@run_options.heal_option
@click.option("--temporal", metavar="ADDRESS", help="Run the rows on the workers of this Temporal server.")
@task_queue_option
@many_runs_options
def batch(
    recipe: str, rows: str, results: str, connect: str | None, as_json: bool, validate: bool, **options: Any
) -> int:
    """Replay RECIPE for each row of ROWS, a CSV, TSV, xlsx or JSON Lines file.

    Every row is checked first. After an interruption, the same command goes on where it was.

    Exit codes: 0 all done, 3 some unknown, else 4 some need a person, else 1 some failed or did not run.
    """
    import trio

    from cdp_replay.jobs.batch import Batch

    display = _Display()
    prepared = Batch(recipe, rows, results, on_progress=display.show, **run_options.for_library(options))
    common.warn(early := list(prepared.warnings))
    if validate:
        common.print_json({"rows": prepared.values(), "warnings": early})
        return 0
    common.say(f"{prepared.forecast()}.")
    if options["temporal"]:
        common.say(
            f"Rows wait for a worker: cdp-replay worker {options['temporal']} --task-queue {options['task_queue']}"
        )
    with display.shown(prepared.size):
        result, interrupted = trio.run(_run, prepared, connect)
    common.warn(result.warnings[len(early) :])
    common.report_on_failure({} if result.ok else result.to_json())
    _report(result, as_json, again=options["again"])
    if interrupted and not result.ok:
        return INTERRUPTED
    return next((code for status, code in _EXIT_CODES.items() if any(row.status == status for row in result.rows)), 0)


async def _run(prepared: Batch, connect: str | None) -> tuple[BatchResult, bool]:
    async with common.joined(connect or None) as browser, gentle_interrupt(prepared.stop) as was_interrupted:
        return await prepared.run(browser), was_interrupted()


@contextlib.asynccontextmanager
async def gentle_interrupt(stop: Callable[[], object]) -> AsyncIterator[Callable[[], bool]]:
    """The first Ctrl-C calls `stop`. The second is an ordinary one."""
    import trio

    from cdp_replay.groups import open_nursery

    interrupted = trio.Event()

    async def listen(task_status: trio.TaskStatus[None]) -> None:
        with trio.open_signal_receiver(signal.SIGINT) as signals:
            task_status.started()
            await anext(signals)
        common.say("Finishing the rows that are under way. Another Ctrl-C cuts them off, and may leave them unknown.")
        interrupted.set()
        stop()

    async with open_nursery() as nursery:
        await nursery.start(listen)
        yield interrupted.is_set
        nursery.cancel_scope.cancel()


def _tally(counts: dict[Any, int]) -> str:
    return ", ".join(f"{number} {status.replace('_', ' ')}" for status, number in counts.items() if number)


def _report(result: BatchResult, as_json: bool, *, again: bool) -> None:
    if result.stopped:
        common.say(f"Stopped. {result.stopped}\nThe same command goes on from here.")
    if result.done_before:
        anew = "With another results file, --again" if again else "--again"
        common.say(f"{result.done_before} of the rows had been done before, and were not run. {anew} runs every row.")
    if result.counts["unknown"]:
        common.say("Unknown rows are not retried. Look at the site, and say what happened with `cdp-replay effects`.")
    if as_json:
        common.print_json(result.to_json())
    else:
        click.echo(f"{_tally(result.counts)} in {result.seconds:.1f} s. Results: {result.results_path}")


class _Display:
    """A bar on a terminal. Elsewhere, a line now and then."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._last_line = 0.0

    @contextlib.contextmanager
    def shown(self, total: int) -> Iterator[None]:
        if not sys.stderr.isatty():
            yield
            return
        from rich import progress
        from rich.console import Console

        columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TextColumn("{task.description}")
        with progress.Progress(
            *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
        ) as self._bar:
            self._bar.add_task("starting", total=total)
            yield

    def show(self, progress: BatchProgress) -> None:
        row, ended = progress.row, progress.total - progress.counts["not_run"]
        if row.status not in ("done", "dry_run"):
            common.say(f"Line {row.line}: {row.status.replace('_', ' ')}. {row.error}")
        left = datetime.timedelta(seconds=round(progress.seconds_left))
        state = f"{_tally(progress.counts | {'not_run': 0})}; {left} left"
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=ended, description=state)
        elif time.monotonic() - self._last_line >= _LINE_EVERY_SECONDS:
            self._last_line = time.monotonic()
            common.say(f"{ended}/{progress.total}: {state}")
