"""`cdp-replay schema`."""

from __future__ import annotations

import json

import click

from cdp_replay.cli.common import json_option
from cdp_replay.recipe.json_schema import recipe_schema


@click.command()
@json_option
def schema(as_json: bool) -> None:
    """Print a JSON Schema of the recipe format, for your editor."""
    click.echo(json.dumps(recipe_schema(), indent=None if as_json else 2))
