"""`reproduce`: run a failure again, with the site switched off."""

from __future__ import annotations

from typing import Any

import click
import trio

from cdp_replay.cli import common, completion
from cdp_replay.cli.replay import show_progress
from cdp_replay.cli.run_options import SECONDS, trace_option
from cdp_replay.player import reproduce as player
from cdp_replay.player import run_errors


@click.command()
@click.argument("bundle", shell_complete=completion.files)
@click.option("--until", metavar="STEP", help="Stop before this step (a number or an id), in a visible browser.")
@common.param_option
@click.option("--storage-state", type=click.Path(dir_okay=False), help="Use this sign-in state, not the bundle's.")
@click.option("--step-timeout", type=SECONDS, metavar="SECONDS", help="For a step.")
@trace_option
@common.connect_option
@click.option("--headless/--headed", default=None, help="Whether the browser has no window.  [default: see --until]")
@common.json_option
def reproduce(
    bundle: str, until: str | None, params: tuple[str, ...], connect: str | None, as_json: bool, **given: Any
) -> int:
    """Run the failure in BUNDLE again, offline and without a model.

    BUNDLE is the folder that a failed run named, or the run's id. The exit code is that of the new run.
    """
    options: dict[str, Any] = {"headless": until is None, "on_progress": show_progress}
    options |= {name: value for name, value in given.items() if value is not None}
    options |= {"until": until, "tell": common.say}

    async def main() -> player.Reproduction:
        async with common.joined(connect) as browser:
            return await player.reproduce(bundle, common.parse_params(params), browser=browser, **options)

    outcome = trio.run(main)
    error = None if outcome.paused else run_errors.error_for(outcome.result)
    if not outcome.paused:
        _report(outcome, error)
    if as_json:
        about: dict[str, Any] = {
            "reproduced": outcome.reproduced,
            "paused": outcome.paused,
            "original": outcome.original,
        }
        about["warnings"] = [*outcome.notes, *outcome.result.warnings]
        common.print_json(outcome.result.to_json() | about)
    return error.exit_code if error else 0


def _report(outcome: player.Reproduction, error: Exception | None) -> None:
    common.warn(outcome.result.warnings)
    if error:
        common.say(str(error))
    step, reason = outcome.original["step"], outcome.original["reason"]
    if outcome.reproduced:
        common.say(f"Reproduced: it stopped at step {step} again." if step else "Reproduced.")
    else:
        common.say(f"Not reproduced. The original run stopped at step {step}: {reason}")
    if outcome.result.trace:
        common.say(f"Trace: {outcome.result.trace}")
