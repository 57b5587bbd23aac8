"""`python -m benchmarks.speed [WORKLOAD…] [--rounds N] [--rows N] [--only CONTENDER] [--json]`"""

import json
import statistics
import time
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from benchmarks.speed import workloads
from benchmarks.speed.app import APP
from benchmarks.speed.contenders import COMMANDS, HERE, OURS, PEERS, Contender
from benchmarks.speed.setting import describe_machine, workspace
from benchmarks.speed.workloads import RunFailed, batch
from cdp_replay.recipe.files import load_recipe

WORKLOADS = workloads.WORKLOADS | {"app": APP}

# Between runs, so that one browser's tidying up is not timed as the next one's work.
REST_SECONDS = 0.25
WARM_UP_ROWS = 3


def measure(workload, server, contenders, recipe):
    """Every contender's runs. Each round starts with another of them, and the first round only warms up."""
    recorded = workload.record(workload.make_task(server, 0), recipe)
    runs = {contender.name: [] for contender in contenders}
    number = 0
    for round_ in range(workload.rounds + 1):
        first = round_ % len(contenders)
        for contender in contenders[first:] + contenders[:first]:
            number += 1
            task = workload.make_task(server, number)
            if task.more_rows and not round_:
                task = workload.make_task(server, number, rows=WARM_UP_ROWS)
            time.sleep(REST_SECONDS)
            try:
                run = (contender.run_cold if workload.is_cold else contender.run_warm)(recorded.job(task))
                task.confirm(contender.name)
            except RunFailed as failure:
                if contender.name == OURS:
                    raise
                click.echo(f"Not counted: {failure}", err=True)
                continue
            if round_:
                runs[contender.name].append(run)
    steps = len(load_recipe(recipe).steps) + sum(len(row) + 1 for row in task.more_rows)
    return {name: summarize(found, steps) for name, found in runs.items() if found}


def summarize(runs, steps):
    times = sorted(run["seconds"] * 1000 for run in runs)
    summary = {"runs": len(runs), "median_ms": statistics.median(times), "min_ms": times[0], "max_ms": times[-1]}
    for cost in ("round_trips", "commands"):
        if cost in runs[0]:
            summary[f"{cost}_per_step"] = statistics.median(run[cost] for run in runs) / steps
    return {name: round(value, 1) for name, value in summary.items()}


def ratios_of(name, results, others=PEERS):
    """`name`'s median over that of the fastest of the `others`, for each workload in which both ran."""
    ratios = {}
    for workload, found in results.items():
        peers = [found[peer]["median_ms"] for peer in others if peer in found]
        if peers and name in found:
            ratios[workload] = round(found[name]["median_ms"] / min(peers), 3)
    return ratios


def print_table(report):
    click.echo(f"{'':22}{'median':>9}{'min':>9}{'max':>9}  round trips a step")
    for workload, found in report["workloads"].items():
        for name, row in found.items():
            times = "".join(f"{row[key]:9.0f}" for key in ("median_ms", "min_ms", "max_ms"))
            click.echo(f"{workload:8}{name:11} ms{times}  {row.get('round_trips_per_step', '')}")
        if ratio := report["ratios"].get(workload):
            limit = report["limits"].get(workload, "not run")
            click.echo(f"{workload:8}ratio {ratio} (target {report['targets'][workload]}, limit {limit})")
        if ratio := report["over_bare"].get(workload):
            target = report["targets_over_bare"].get(workload, "none")
            click.echo(f"{workload:8}over the bare client {ratio} (target {target})")
        click.echo()


@click.command()
@click.argument("wanted", metavar="[WORKLOAD]...", nargs=-1, type=click.Choice(list(WORKLOADS)))
@click.option("--rounds", type=click.IntRange(1), help="By default 9, and fewer for the long workloads.")
@click.option("--rows", type=click.IntRange(2), default=100, show_default=True, help="In the batch.")
@click.option("--only", multiple=True, type=click.Choice(list(COMMANDS)), help="Run just this contender. Repeatable.")
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the recipes in this folder.")
@click.option("--json", "as_json", is_flag=True)
def main(wanted, rounds, rows, only, keep, as_json):
    """Time our replay, Playwright, @puppeteer/replay and a bare CDP client on the same browser and pages."""
    chosen = {name: WORKLOADS[name] for name in wanted or WORKLOADS}
    chosen = {name: replace(each, rounds=rounds or each.rounds) for name, each in chosen.items()}
    if "batch" in chosen:
        chosen["batch"] = replace(chosen["batch"], make_task=partial(batch, rows=rows))
    names = [name for name in only or COMMANDS if any(name not in each.without for each in chosen.values())]
    if "puppeteer" in names and not (HERE / "node_modules").exists():
        raise click.UsageError("The peers are not installed. `make benchmark` installs them and runs this.")
    machine, results = describe_machine(), {}
    with ExitStack() as stack:
        folder = stack.enter_context(workspace())
        contenders = [stack.enter_context(Contender(name)) for name in names]
        for name, workload in chosen.items():
            if entered := [contender for contender in contenders if contender.name not in workload.without]:
                click.echo(f"{name}…", err=True)
                (its_folder := folder / name).mkdir()
                with workload.serve(its_folder) as server:
                    results[name] = measure(workload, server, entered, (keep or folder).absolute() / f"{name}.yaml")
    report = {
        "machine": machine,
        "rounds": {name: each.rounds for name, each in chosen.items()},
        "rows": rows,
        "workloads": results,
        "ratios": ratios_of(OURS, results),
        "limits": ratios_of("bare", results),
        "over_bare": ratios_of(OURS, results, ["bare"]),
        "targets": {name: each.target for name, each in chosen.items()},
        "targets_over_bare": {name: each.target_over_bare for name, each in chosen.items() if each.target_over_bare},
    }
    if as_json:
        click.echo(json.dumps(report, indent=2))
    else:
        print_table(report)


if __name__ == "__main__":
    main()
