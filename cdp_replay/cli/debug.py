"""`cdp-replay debug`."""

from __future__ import annotations

import copy
import functools
import os
import sys
from typing import Any

import click

from cdp_replay.cli.replay import replay
from cdp_replay.errors import UsageError

_NOT_FOR_DEBUGGING = ("headless", "heal", "learn")


@click.command(params=[copy.copy(option) for option in replay.params if option.name not in _NOT_FOR_DEBUGGING])
@click.option("--run-to", default="", metavar="STEP", help="Run up to this step, such as 4 or 3.1, and pause there.")
@click.option("--slow", is_flag=True, help="Run in slow motion from the start.")
def debug(run_to: str, slow: bool, **options: Any) -> int:
    """Replay RECIPE in a window, step by step, and record new steps at any pause.

    It asks before each commit, unless --yes is given. A step that fails pauses the run.
    """
    from cdp_replay.player.plugins.debugging.debugger import debugged

    has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if not (has_display or options["connect"]):
        raise UsageError(
            "The debugger needs a window, and there is no display. Run it on a desktop, or give --connect a browser "
            "that has one. Without a window, `cdp-replay replay --trace` keeps a picture of each step."
        )
    assert replay.callback is not None
    adapt = functools.partial(debugged, run_to=run_to, slow=slow)
    return int(replay.callback(**options, headless=False, adapt=adapt))
