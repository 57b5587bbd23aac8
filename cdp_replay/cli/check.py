"""`cdp-replay check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from cdp_replay.cli import common, completion, run_options
from cdp_replay.cli.batch import many_runs_options
from cdp_replay.filesystem import write_atomically

if TYPE_CHECKING:
    from cdp_replay.jobs.check.check_report import CheckReport, Trial


@click.command()
@click.argument("recipe", shell_complete=completion.recipes)
@click.option("--passes", type=click.IntRange(1), default=10, show_default=True, help="How many must pass in a row.")
@click.option("--rows", type=click.Path(), metavar="FILE", help="Sample inputs, in any form that `batch` reads.")
@click.option("--samples", type=click.IntRange(0), default=5, show_default=True, help="How many of the rows to try.")
@click.option("--seed", type=int, default=1, show_default=True, help="Decides how the pages are changed.")
@click.option("--test-site", is_flag=True, help="Send commits, again and again. Without it they are held back.")
@click.option("--junit", type=click.Path(dir_okay=False), help="Write the trials as JUnit XML.")
@many_runs_options
def check(recipe: str, junit: str | None, connect: str | None, as_json: bool, **options: Any) -> int:
    """Try RECIPE many times, with sample inputs and on changed pages, and name its fragile steps.

    Exit codes: 0 it passed every trial, 1 it did not.
    """
    import trio

    from cdp_replay.jobs.check.trials import Check

    prepared = Check(recipe, on_trial=_show, **run_options.for_library(options))

    async def run() -> CheckReport:
        async with common.joined(connect or None) as browser:
            return await prepared.run(browser)

    report = trio.run(run)
    common.report_on_failure(report.to_json())
    if junit:
        write_atomically(junit, report.to_junit())
    if as_json:
        common.print_json(report.to_json())
    else:
        _summarize(report, options["test_site"])
    return 0 if report.ok else 1


def _show(trial: Trial) -> None:
    common.say(f"{'FAIL' if trial.fault else 'ok  '} {trial.name} ({trial.seconds:.1f} s) {trial.fault}".rstrip())


def _summarize(report: CheckReport, test_site: bool) -> None:
    for step in report.fragile:
        click.echo("\n".join([f"Fragile: step {step.number}, {step.intent}", *(f"  {fault}" for fault in step.faults)]))
    if report.not_reached:
        advice = " (--test-site goes past a commit)" if report.ok and not test_site else ""
        click.echo("\n".join([f"Not reached{advice}:", *(f"  {step}" for step in report.not_reached)]))
    passed = sum(not trial.fault for trial in report.trials)
    click.echo(f"{report.recipe} {'passes' if report.ok else 'fails'}: {passed} of {len(report.trials)} trials.")
