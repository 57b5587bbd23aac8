"""`runs` and `stats`: what has been replayed, and how it went."""

from __future__ import annotations

from collections.abc import Mapping

import attrs
import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json
from cdp_replay.cli.show import recipe_argument
from cdp_replay.cli.tables import local_time, print_table
from cdp_replay.recipe.spelling import count
from cdp_replay.store.recipes import find_recipe, open_recipe
from cdp_replay.store.runs import RunRecord, recent_runs
from cdp_replay.store.stats import Stats, Tally, stats_of

_DAYS_SHOWN = 5


@click.command()
@click.argument("reference", metavar="[RECIPE]", shell_complete=completion.recipes, required=False)
@click.option("--limit", "-n", type=click.IntRange(1), default=20, show_default=True, help="How many to list.")
@click.option("--failed", is_flag=True, help="Only those that did not succeed.")
@json_option
def runs(reference: str | None, limit: int, failed: bool, as_json: bool) -> None:
    """List the latest runs, of one recipe or of all."""
    found = recent_runs(find_recipe(reference) if reference else None, limit=limit, failed=failed)
    if as_json:
        print_json({"runs": [attrs.asdict(run) for run in found]})
    elif found:
        rows = ([local_time(r.at), r.run_id, r.name, r.version, r.status, f"{r.seconds:.1f}", _why(r)] for r in found)
        print_table(["WHEN", "RUN", "RECIPE", "VERSION", "STATUS", "SECONDS", "WHY"], rows)
        for flag in dict.fromkeys(run.flag for run in found if run.flag):
            click.echo(flag)
    else:
        click.echo("No runs.")


@click.command()
@recipe_argument
@click.option("--days", type=click.IntRange(1, 36500), help="Only the runs of the last so many days.")
@json_option
def stats(reference: str, days: int | None, as_json: bool) -> None:
    """Show a recipe's success by step and by day, its drift and its model cost."""
    found = stats_of(*open_recipe(reference), days=days)
    if as_json:
        print_json(attrs.asdict(found))
    elif found.total.tried:
        _print_stats(found)
    else:
        click.echo("No runs.")


def _print_stats(found: Stats) -> None:
    click.echo(f"{count(found.total.tried, 'run')}: {_counts(found.statuses)}")
    click.echo(f"Targets found: {_counts(found.found_by) or 'none'}")
    click.echo(f"Model: {count(found.model_calls, 'call')}, ${found.model_cost:.4f}\n")
    days = list(found.by_day)[-_DAYS_SHOWN:]
    rows = [
        [s.number, _rate(s.total), *(_rate(s.by_day.get(day)) for day in days), f"{s.mean_seconds:.2f}", s.intent]
        for s in found.steps
    ]
    whole = ["all", _rate(found.total), *(_rate(found.by_day[day]) for day in days), "", "The whole run"]
    print_table(["STEP", "PASSED", *days, "SECONDS", "INTENT"], [*rows, whole])
    steps = {step.id: step for step in found.steps}
    if found.drifting:
        click.echo("\nDrifting most:")
    for step in (steps[step_id] for step_id in found.drifting[:5]):
        click.echo(f"  {step.number}. {step.intent} ({_counts(step.found_by)})")


def _why(run: RunRecord) -> str:
    return f"step {run.failed_step}: {run.reason}" if run.failed_step else run.reason


def _rate(tally: Tally | None) -> str:
    return f"{100 * tally.passed // tally.tried}% of {tally.tried}" if tally and tally.tried else "-"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number} {name}" for name, number in counts.items())
