"""`trace`: look at what a run did."""

from __future__ import annotations

import sys
import webbrowser
from pathlib import Path

import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json
from cdp_replay.evidence.trace import find_trace
from cdp_replay.evidence.viewer import write_viewer


@click.command()
@click.argument("reference", metavar="PATH", default="last", shell_complete=completion.files)
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write the page to this file.")
@click.option("--open/--no-open", "opens", default=None, help="Open the page.  [default: in a terminal, without -o]")
@json_option
def trace(reference: str, output: Path | None, opens: bool | None, as_json: bool) -> None:
    """Show a run as one self-contained HTML page.

    PATH is a failure bundle, a trace, a run log or a run's id. Without it, the last run is shown.
    """
    page = write_viewer(find_trace(reference), output)
    if as_json:
        print_json({"path": str(page)})
    else:
        click.echo(page)
    if opens or (opens is None and output is None and not as_json and sys.stdout.isatty()):
        webbrowser.open(page.as_uri())
