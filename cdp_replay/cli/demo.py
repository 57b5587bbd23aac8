"""`cdp-replay demo`."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import trio

from cdp_replay.cli.common import browser_from, browser_options, json_option, print_json, say
from cdp_replay.demo.story import Story, tell_story


@click.command()
@browser_options()
@json_option
def demo(connect: str | None, profile: str | None, headless: bool, as_json: bool) -> None:
    """Record a task on a small local site, then replay it with new values."""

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
    say("\nTo record a task of your own: cdp-replay record URL -o task.yaml")


@contextmanager
def _home_at(folder: Path) -> Iterator[None]:
    """Keeps the demo's run out of the user's history and ledger."""
    before = os.environ.get("CDP_REPLAY_HOME", "")
    os.environ["CDP_REPLAY_HOME"] = str(folder)
    try:
        yield
    finally:
        os.environ["CDP_REPLAY_HOME"] = before
