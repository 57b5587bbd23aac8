"""`cdp-replay record`."""

from __future__ import annotations

import re
import signal
from pathlib import Path
from typing import Any

import click
import trio

from cdp_replay.cli.common import browser_from, browser_options, json_option, say
from cdp_replay.cli.compile import save_and_report, writable
from cdp_replay.cli.evidence_options import har_option, starting_options
from cdp_replay.errors import UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.recorder.journal import sidecar_of
from cdp_replay.recorder.recorder import Recorder


@click.command()
@click.argument("url")
@click.option("--output", "-o", type=Path, default="recipe.yaml", show_default=True, help="The recipe to write.")
@click.option("--name", help="The recipe's name. By default its file's.")
@click.option("--account", default="", help="Start from this account's saved sign-in state.")
@click.option("--permission", "permissions", multiple=True, metavar="NAME", help="Grant a browser permission.")
@starting_options
@har_option
@click.option("--evidence/--no-evidence", default=True, help="Keep a snapshot before each action.  [default: on]")
@browser_options(headless=False)
@json_option
def record(
    url: str,
    output: Path,
    name: str | None,
    connect: str | None,
    profile: str | None,
    headless: bool,
    as_json: bool,
    **setup: Any,
) -> None:
    """Open URL and record what you do there, until you close the window or press Ctrl-C."""
    url, output = _address(url), writable(output)
    events = writable(sidecar_of(output))

    async def run() -> None:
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
                            say(f"Recording {recorder.recipe.steps[0].url}. Close the window or press Ctrl-C to stop.")
                            await recorder.wait()
                    nursery.cancel_scope.cancel()
                if not started:
                    raise KeyboardInterrupt
                save_and_report(recorder.recipe, recorder.warnings, output, events, as_json)

    trio.run(run)


def _address(url: str) -> str:
    """What a person would type into an address bar, as a whole URL."""
    if re.match(r"(https?|file)://", url, re.IGNORECASE):
        return url
    if Path(url[:255]).is_file():
        return Path(url).resolve().as_uri()
    if re.match(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(/|$)", url):
        return f"http://{url}"
    if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)", url):
        return f"https://{url}"
    raise UsageError(f"{url[:100]!r} is not a web address. Give one such as https://example.com/new.")
