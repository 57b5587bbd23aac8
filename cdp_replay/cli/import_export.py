"""`import` and `export`: recordings from and for other tools."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

import attrs
import click

from cdp_replay.cli.common import json_option, param_option, parse_params, print_json, say
from cdp_replay.cli.show import recipe_argument
from cdp_replay.compiler.export import export_flow
from cdp_replay.compiler.imports import Note
from cdp_replay.errors import UsageError
from cdp_replay.filesystem import write_atomically
from cdp_replay.recipe.plan import plan_json
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.store import importing
from cdp_replay.store.recipes import open_recipe

_PATH = click.Path(path_type=Path)


@click.command("import")
@click.argument("file", type=_PATH)
@click.option("--output", "-o", type=_PATH, help="The recipe to write, or the folder for a file with several tests.")
@json_option
def import_file(file: Path, output: Path | None, as_json: bool) -> None:
    """Convert a Chrome Recorder, Selenium IDE or octo recording."""
    recipes = []
    for path, imported in importing.import_file(file, output).items():
        _say_notes(path, imported.notes)
        notes = [attrs.asdict(note) for note in imported.notes]
        recipes.append({"path": str(path), **plan_json(imported.recipe), "notes": notes})
        stops = sum(note.stops for note in imported.notes)
        if not as_json:
            waiting = f", and {count(stops, 'manual step')} to deal with before it can run" if stops else ""
            click.echo(f"Wrote {path}: {count(len(imported.recipe.steps) - stops, 'step')}{waiting}.")
    if as_json:
        print_json({"recipes": recipes})


@click.command()
@recipe_argument
@click.option("--output", "-o", type=_PATH, help="The file to write. By default the flow is printed.")
@param_option
@json_option
def export(reference: str, output: Path | None, params: tuple[str, ...], as_json: bool) -> None:
    """Write a recipe as a Chrome DevTools Recorder flow."""
    recipe, path = open_recipe(reference)
    if output and output.exists() and output.samefile(path):
        raise UsageError(f"{output} is the recipe itself. Name another file with -o.")
    flow, notes = export_flow(recipe, parse_params(params))
    _say_notes(path, notes)
    if output is None:
        print_json(flow)
        return
    write_atomically(output, json.dumps(flow, indent=2, ensure_ascii=False) + "\n")
    if as_json:
        print_json({"path": str(output), "notes": [attrs.asdict(note) for note in notes]})
    else:
        click.echo(f"Wrote {output}: {count(len(flow['steps']), 'step')}.")


def _say_notes(path: Path, notes: Sequence[Note]) -> None:
    for note in notes:
        say(f"{path}: {note.where}: {'NOT CARRIED: ' if note.stops else ''}{shorten(note.message, 400)}")
