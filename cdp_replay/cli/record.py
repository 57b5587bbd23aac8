"""`cdp-replay record`."""

from __future__ import annotations

import contextlib
import os
import signal
from pathlib import Path
from typing import Any

import click
import trio

from cdp_replay.cli import review
from cdp_replay.cli.common import browser_from, browser_options, json_option, say
from cdp_replay.cli.compile import report_saved, writable
from cdp_replay.cli.completion import PATH
from cdp_replay.cli.run_options import har_option, permission_option, starting_options
from cdp_replay.errors import UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.healing.healer import NOT_CONFIGURED, Healer, configured_healer
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.recorder.start import whole_address


@click.command()
@click.argument("url")
@click.option("--output", "-o", type=PATH, default="recipe.yaml", show_default=True, help="The recipe to write.")
@click.option("--name", help="The recipe's name. By default its file's.")
@click.option("--distill", is_flag=True, help="Let the configured model describe the recipe and drop its detours.")
@click.option("--account", default="", metavar="NAME", help="Start from this account's saved sign-in state.")
@permission_option
@starting_options
@har_option
@click.option("--evidence/--no-evidence", default=True, help="Keep a snapshot before each action.  [default: on]")
@click.option(
    "--toolbar/--no-toolbar", default=None, help="Show the toolbar in the page.  [default: in a window that we open]"
)
@browser_options(headless=False)
@json_option
def record(
    url: str,
    output: Path,
    name: str | None,
    distill: bool,
    connect: str | None,
    profile: str | None,
    headless: bool,
    as_json: bool,
    **setup: Any,
) -> None:
    """Open URL and record what you do there, until you close the window or press Ctrl-C."""
    healer = _healer() if distill else None
    url, output = whole_address(url), writable(output)
    events = writable(sidecar_of(output))

    if setup["toolbar"] is None:
        setup["toolbar"] = connect is None and not headless

    async def run() -> tuple[Recipe, bool]:
        """Also says whether an interrupt ended the recording."""
        async with browser_from(connect, profile, headless) as browser:
            recorder = Recorder(
                browser, url, name=name or output.stem, events=events, isolated=False if profile else None, **setup
            )
            with trio.open_signal_receiver(signal.SIGINT) as interrupts:
                async with open_nursery() as nursery:
                    starting = trio.CancelScope()

                    async def stop_when_interrupted() -> None:
                        await anext(interrupts)
                        starting.cancel()

                    nursery.start_soon(stop_when_interrupted)
                    started = False
                    with starting:
                        async with recorder:
                            started = True
                            say(
                                f"Recording {recorder.recipe.steps[0].address}. "
                                "Close the window or press Ctrl-C to stop."
                            )
                            await recorder.wait()
                    nursery.cancel_scope.cancel()
                if not started:
                    raise KeyboardInterrupt
                recipe = recorder.recipe
                recorder.save(output)  # The demonstration must not wait in memory on an endpoint.
                if healer:
                    recipe = await _distilled(recipe, healer)
                    recorder.save(output, recipe=recipe, reason="distilled")
                report_saved(recipe, recorder.warnings, output, events, as_json)
                return recipe, starting.cancel_called

    may_ask = not as_json and review.has_person()
    with review.watching_for_ctrl_c() if may_ask else contextlib.nullcontext(lambda: False) as was_typed:
        recipe, was_interrupted = trio.run(run)
        may_ask = may_ask and (not was_interrupted or was_typed()) and review.has_person()
    if may_ask and len(recipe.steps) > 1:
        review.ask_for_corrections(output)
    else:
        review.list_marks(recipe)


def _healer() -> Healer:
    if healer := configured_healer(os.environ):
        return healer
    raise UsageError(f"--distill needs a model, and {NOT_CONFIGURED}.")


async def _distilled(recipe: Recipe, healer: Healer) -> Recipe:
    from cdp_replay.healing.distill import distill

    say("Asking the model to distill the recipe.")
    distilled = await distill(recipe, healer)
    reply = distilled.reply
    used = f" ({reply.prompt_tokens + reply.completion_tokens} tokens, ${reply.cost:.4f})" if reply else ""
    say(distilled.note + used)
    return distilled.recipe
