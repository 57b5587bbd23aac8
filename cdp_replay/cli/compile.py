"""`cdp-replay compile`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import click

from cdp_replay.cli.common import json_option, print_json, say, warn
from cdp_replay.cli.completion import PATH
from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import write_atomically
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.plan import plan_json, plan_lines
from cdp_replay.recorder.event_journal import load_events
from cdp_replay.store.rescue import save_or_rescue


@click.command("compile")
@click.argument("events", type=PATH)
@click.option("--output", "-o", type=PATH, help="The recipe to write. By default NAME.yaml for NAME.events.json.")
@click.option("--name", help="The recipe's name. By default its file's.")
@click.option("--loops/--no-loops", default=True, help="Make a loop of steps that were repeated.  [default: on]")
@json_option
def compile_(events: Path, output: Path | None, name: str | None, loops: bool, as_json: bool) -> None:
    """Build a recipe from the EVENTS file that `record` keeps beside it."""
    if events.suffix in (".yaml", ".yml"):
        output, events = output or events, sidecar_of(events)
    recorded = load_events(events)
    output = writable(output or events.with_name(events.stem.removesuffix(".events") + ".yaml"))
    compiled = compile_events(recorded, name or output.stem, loops=loops)
    if not compiled.recipe.steps:
        raise UsageError(f"{events} holds no gesture, so there is nothing to compile. Record the task again.")
    save_or_rescue(compiled.recipe, output, f"compiled from {events.name}")
    report_saved(compiled.recipe, compiled.warnings, output, events, as_json)


def writable(path: Path) -> Path:
    """A file that is about to be replaced is copied first, so that no recording or edit is lost."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give a file, such as {path / 'recipe.yaml'}.")
    if path.is_file() and path.stat().st_size:
        backup = path.with_name(path.name + ".bak")
        write_atomically(backup, path.read_bytes(), private=True)
        say(f"{path} will be replaced. What it holds now is kept as {backup}.")
    return path


def report_saved(recipe: Recipe, warnings: Sequence[str], path: Path, events: Path, as_json: bool) -> None:
    plan = "\n".join(plan_lines(recipe))
    if as_json:
        say(plan)
        print_json({"path": str(path), "events": str(events), **plan_json(recipe), "warnings": list(warnings)})
    else:
        click.echo(plan)
    warn(warnings)
    say(f"Saved {path}. Run it with: cdp-replay replay {path}")
