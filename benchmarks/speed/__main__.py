"""`python -m benchmarks.speed [WORKLOAD…] [--rounds N] [--only CONTENDER] [--json]`"""

import json
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import click
import trio

from benchmarks.speed.contenders import COMMANDS, HERE, OURS, PEERS, Contender
from benchmarks.speed.recording import record
from benchmarks.speed.setting import describe_machine, workspace
from benchmarks.speed.workloads import TARGETS, WORKLOADS, RunFailed
from tests.support.django_admin import DjangoAdmin
from tests.support.site import Site

# Between runs, so that one browser's tidying up is not timed as the next one's work.
REST_SECONDS = 0.25


def measure(workload, server, contenders, rounds, folder):
    """Every contender's runs. Each round starts with another of them, and the first round only warms up."""
    make_task = WORKLOADS[workload]
    recorded = trio.run(record, make_task(server, 0), folder / f"{workload}.yaml")
    runs = {contender.name: [] for contender in contenders}
    number = 0
    for round_ in range(rounds + 1):
        first = round_ % len(contenders)
        for contender in contenders[first:] + contenders[:first]:
            number += 1
            task = make_task(server, number)
            time.sleep(REST_SECONDS)
            try:
                run = (contender.run_cold if workload == "cold" else contender.run_warm)(recorded.job(task))
                task.confirm(contender.name)
            except RunFailed as failure:
                if contender.name == OURS:
                    raise
                click.echo(f"Not counted: {failure}", err=True)
                continue
            if round_:
                runs[contender.name].append(run)
    return {name: summarize(found, steps=len(task.steps) + 1) for name, found in runs.items() if found}


def summarize(runs, steps):
    times = sorted(run["seconds"] * 1000 for run in runs)
    summary = {"runs": len(runs), "median_ms": statistics.median(times), "min_ms": times[0], "max_ms": times[-1]}
    for cost in ("round_trips", "commands"):
        if cost in runs[0]:
            summary[f"{cost}_per_step"] = statistics.median(run[cost] for run in runs) / steps
    return {name: round(value, 1) for name, value in summary.items()}


def ratios_of(name, results):
    """`name`'s median over the faster peer's, for each workload in which both ran."""
    ratios = {}
    for workload, found in results.items():
        peers = [found[peer]["median_ms"] for peer in PEERS if peer in found]
        if peers and name in found:
            ratios[workload] = round(found[name]["median_ms"] / min(peers), 3)
    return ratios


def print_table(report):
    click.echo(f"{'':22}{'median':>9}{'min':>9}{'max':>9}  round trips a step")
    for workload, found in report["workloads"].items():
        for name, row in found.items():
            times = "".join(f"{row[key]:9.0f}" for key in ("median_ms", "min_ms", "max_ms"))
            click.echo(f"{workload:8}{name:11} ms{times}  {row.get('round_trips_per_step', '')}")
        if workload in report["ratios"]:
            limit = report["limits"].get(workload, "not run")
            click.echo(f"{workload:8}ratio {report['ratios'][workload]} (target {TARGETS[workload]}, limit {limit})\n")


@click.command()
@click.argument("workloads", nargs=-1, type=click.Choice(list(WORKLOADS)))
@click.option("--rounds", type=click.IntRange(1), default=9, show_default=True)
@click.option("--only", multiple=True, type=click.Choice(list(COMMANDS)), help="Run just this contender. Repeatable.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the recipes in this folder.")
@click.option("--json", "as_json", is_flag=True)
def main(workloads, rounds, only, keep, as_json):
    """Time our replay, Playwright, @puppeteer/replay and a bare CDP client on the same browser and pages."""
    names = only or list(COMMANDS)
    if "puppeteer" in names and not (HERE / "node_modules").exists():
        raise click.UsageError("The peers are not installed. `make benchmark` installs them and runs this.")
    machine, results = describe_machine(), {}
    with ExitStack() as stack:
        folder = stack.enter_context(workspace())
        contenders = [stack.enter_context(Contender(name)) for name in names]
        for workload in workloads or WORKLOADS:
            click.echo(f"{workload}…", err=True)
            with DjangoAdmin(folder) if workload == "django" else Site() as server:
                results[workload] = measure(workload, server, contenders, rounds, (keep or folder).absolute())
    report = {
        "machine": machine,
        "rounds": rounds,
        "workloads": results,
        "ratios": ratios_of(OURS, results),
        "limits": ratios_of("bare", results),
        "targets": TARGETS,
    }
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        print_table(report)


if __name__ == "__main__":
    main()
