"""`python -m benchmarks.chaos [--runs N] [--seed N] [--jobs N] [--only CONTENDER] [--no-record-check] [--json]`"""

import functools
import importlib.util
import json
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import click
import trio

from benchmarks.chaos.contenders import CONTENDERS, record
from benchmarks.chaos.faults import Fault, Plan, plan_of
from benchmarks.chaos.shop import Shop
from benchmarks.chaos.supervisor import Supervisor
from tests.support.site import Site

COUNTS = ("duplicates", "false_successes", "completed")


def measure(contender, shop, recipe, folder, runs, seed, jobs):
    numbers, outcomes, began = iter(range(runs)), [], time.monotonic()

    def work(job):
        with closing(Supervisor(contender, shop, recipe, folder)) as supervisor:
            warm_up = supervisor.supervise(f"{contender}-warm-up-{job}", Plan(False, (Fault(),) * 3))
            if warm_up.exits[-1]:
                log = (folder / f"{warm_up.customer}.log").read_text()
                raise click.ClickException(f"{contender} fails with no fault at all:\n{log}")
            for number in numbers:
                outcomes.append(supervisor.supervise(f"{contender}-{number}", plan_of(seed, number)))

    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(work, range(jobs)))
    return count(outcomes, shop.orders) | {"seconds": round(time.monotonic() - began)}


def count(outcomes, orders):
    """Runs that stored more than one order; that exited 0 with none; and that exited 0 with exactly one."""
    verdicts = [(outcome, orders[outcome.customer], outcome.exits[-1] == 0) for outcome in outcomes]
    return {
        "duplicates": sum(stored > 1 for _, stored, _ in verdicts),
        "false_successes": sum(succeeded and not stored for _, stored, succeeded in verdicts),
        "completed": sum(succeeded and stored == 1 for _, stored, succeeded in verdicts),
        "tries": sum(len(outcome.exits) for outcome in outcomes),
        "not_completed": [
            vars(outcome) | {"orders": stored}
            for outcome, stored, succeeded in verdicts
            if not succeeded or stored != 1
        ],
    }


@click.command()
@click.option("--runs", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option(
    "--jobs", type=click.IntRange(1), default=3 * (os.cpu_count() or 1), help="Runs at once. [default: 3 a core]"
)
@click.option("--only", type=click.Choice(list(CONTENDERS)))
@click.option("--record-check/--no-record-check", default=True, show_default=True)
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the logs and the ledger here.")
@click.option("--json", "as_json", is_flag=True)
def main(runs, seed, jobs, only, record_check, keep, as_json):
    names = [only] if only else list(CONTENDERS)
    if "playwright" in names and not importlib.util.find_spec("playwright"):
        raise click.UsageError("Playwright is not installed. Run `uv sync --all-groups`, or give --only cdp-replay.")
    with tempfile.TemporaryDirectory() as scratch, Site() as site:
        folder, shop = (keep or Path(scratch)).absolute(), Shop(site)
        recipe = folder / "checkout.yaml"
        trio.run(functools.partial(record, shop.url, recipe, record_check=record_check))
        results = {name: measure(name, shop, recipe, folder, runs, seed, min(jobs, runs)) for name in names}
    if as_json:
        settings = {"runs": runs, "seed": seed, "record_check": record_check}
        click.echo(json.dumps(settings | results.pop("cdp-replay", {}) | results, indent=2))
        return
    click.echo(f"{runs} runs".ljust(12) + "".join(name.rjust(17) for name in COUNTS))
    for name, result in results.items():
        click.echo(name.ljust(12) + "".join(str(result[column]).rjust(17) for column in COUNTS))


if __name__ == "__main__":
    main()
