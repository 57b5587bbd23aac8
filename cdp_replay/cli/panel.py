"""`cdp-replay panel`."""

from __future__ import annotations

import signal
import webbrowser
from typing import Any

import click

from cdp_replay.cli.common import check_one_browser, connect_option, json_option, print_json, profile_option, say
from cdp_replay.cli.run_options import machine_options


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The port to listen on.  [default: a free one]")
@click.option("--open/--no-open", "opens", default=True, help="Open the panel in your browser.  [default: open]")
@click.option("--toolbar/--no-toolbar", default=None, help="Show the toolbar.  [default: unless --connect is given]")
@connect_option
@profile_option
@machine_options
@json_option
def panel(
    port: int,
    opens: bool,
    toolbar: bool | None,
    connect: str | None,
    profile: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Record, replay, edit and watch stored recipes in a local web app, until Ctrl-C."""
    import trio

    from cdp_replay.panel.activities import Browsers
    from cdp_replay.panel.server import open_panel
    from cdp_replay.player.options import Options

    check_one_browser(connect, profile)
    Options.of(options).check_fits(connect)
    browsers = Browsers(connect=connect, profile=profile, toolbar=toolbar, run_options=options)

    async def serve() -> None:
        async with open_panel(port, browsers) as served:
            with trio.open_signal_receiver(signal.SIGINT) as interrupts:
                if as_json:
                    print_json({"url": served.link})
                else:
                    click.echo(served.link)
                say("The panel is at this link, which lets anyone on this machine use it. Press Ctrl-C to stop.")
                if opens:
                    # Some launchers return only when the browser quits.
                    trio.lowlevel.start_thread_soon(lambda: webbrowser.open(served.link), lambda _: None)
                await anext(interrupts)

    trio.run(serve)
