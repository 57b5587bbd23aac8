"""`cdp-replay demo`."""

from __future__ import annotations

import errno
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click
import trio

from cdp_replay.cli.common import browser_from, browser_options, json_option, print_json, say
from cdp_replay.demo.site import PORT, SAMPLES, serve_expenses
from cdp_replay.demo.story import Story, tell_story
from cdp_replay.errors import UsageError


@click.command()
@click.option("--serve", is_flag=True, help="Only run the site, for you to practise on, until Ctrl-C.")
@click.option("--port", type=click.IntRange(0, 65535), help=f"The port for --serve, or 0 for any.  [default: {PORT}]")
@browser_options()
@json_option
def demo(
    serve: bool, port: int | None, connect: str | None, profile: str | None, headless: bool, as_json: bool
) -> None:
    """Record a task on a small local site, then replay it with new values."""
    if serve:
        if connect or profile or not headless:
            raise UsageError("--serve starts no browser, so it takes no --connect, --profile or --headed.")
        _serve(PORT if port is None else port, as_json)
        return
    if port is not None:
        raise UsageError("--port is for the site that --serve keeps running. Add --serve.")

    async def run(folder: Path) -> Story:
        async with browser_from(connect, profile, headless) as browser:
            with _home_at(folder):
                return await tell_story(browser, folder / "expense.yaml", say)

    with tempfile.TemporaryDirectory(prefix="cdp-replay-demo-") as folder:
        story = trio.run(run, Path(folder))
    if as_json:
        print_json({"recipe": story.recipe, "result": story.result.to_json(), "stored": story.stored})
        return
    say("\n5. What the site stored")
    for origin, expense in zip(("demonstrated", "replayed"), story.stored, strict=True):
        click.echo(f"  {origin:14}{expense['merchant']:16}{expense['amount']:>6}  billable: {expense['billable']}")
    say("\nTo practise on this site yourself: cdp-replay demo --serve")
    say("To record a task of your own: cdp-replay record URL -o task.yaml")


def _serve(port: int, as_json: bool) -> None:
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            site = stack.enter_context(serve_expenses(port, SAMPLES))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                cause = f"Port {port} is taken, perhaps by this site in another terminal."
            else:
                cause = f"Cannot listen on port {port}: {error.strerror}."
            raise UsageError(f"{cause} Choose another with --port, or any free one with --port 0.") from error
        if as_json:
            print_json({"url": site.url})
        else:
            click.echo(site.url)
        say("The practice site is at this address. It forgets everything when you press Ctrl-C.")
        while True:
            time.sleep(1)  # A signal that another thread receives is handled only when this one wakes.


@contextmanager
def _home_at(folder: Path) -> Iterator[None]:
    """Keeps the demo's run out of the user's history and ledger."""
    before = os.environ.get("CDP_REPLAY_HOME", "")
    os.environ["CDP_REPLAY_HOME"] = str(folder)
    try:
        yield
    finally:
        os.environ["CDP_REPLAY_HOME"] = before
