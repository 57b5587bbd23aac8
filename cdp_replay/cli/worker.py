"""`cdp-replay worker`."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

import click

from cdp_replay.cli import common, run_options
from cdp_replay.cli.batch import gentle_interrupt, task_queue_option

if TYPE_CHECKING:
    from cdp_replay.jobs.outcomes import RowOutcome


@click.command()
@click.argument("address", default="127.0.0.1:7233")
@task_queue_option
@click.option("--jobs", "-j", type=click.IntRange(1, 1000), default=1, show_default=True, help="Rows to run at once.")
@run_options.machine_options
@common.window_option()
@common.json_option
def worker(address: str, as_json: bool, **options: Any) -> None:
    """Replay the rows of `batch --temporal ADDRESS` on this machine, until Ctrl-C.

    Secrets and accounts are this machine's. --on-failure runs for each row that does not succeed.
    """
    import trio

    from cdp_replay.jobs.temporal.worker import serve

    counts = Counter[str]()

    def ready() -> None:
        common.say(f"Waiting for rows on the queue {options['task_queue']} at {address}.")

    def ended(outcome: RowOutcome) -> None:
        counts[outcome.status] += 1
        common.say(f"{outcome.run_id} {outcome.status} {outcome.error}".strip())

    async def work() -> None:
        stopping = trio.Event()
        async with gentle_interrupt(stopping.set):
            await serve(address, stopping=stopping, on_ready=ready, on_row=ended, **options)

    trio.run(work)
    if as_json:
        common.print_json({"counts": counts})
