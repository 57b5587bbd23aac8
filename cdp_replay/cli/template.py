"""`cdp-replay template`."""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json, say
from cdp_replay.cli.completion import PATH
from cdp_replay.jobs.blank_sheet import group_column, write_blank_sheet
from cdp_replay.player.job import load


@click.command()
@click.argument("recipe", shell_complete=completion.recipes)
@click.option("--output", "-o", type=PATH, default="rows.xlsx", show_default=True, help="An .xlsx, .csv or .tsv file.")
@json_option
def template(recipe: str, output: Path, as_json: bool) -> None:
    """Write the sheet to fill in for a batch of RECIPE, with its choices as drop-downs."""
    loaded = load(recipe).recipe
    headings, group = write_blank_sheet(loaded, output.expanduser()), group_column(loaded)
    if as_json:
        print_json({"path": str(output), "columns": headings, "group_by": group})
    command = ["cdp-replay", "batch", recipe, str(output), *(["--group-by", group] if group else [])]
    say(f"Saved {output}. Fill it in{', with a line for each item,' if group else ''} and run: {shlex.join(command)}")
