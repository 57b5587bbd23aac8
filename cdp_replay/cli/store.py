"""`save`, `list`, `history`, `diff` and `rollback`: recipes by name, and their versions."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import attrs
import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json
from cdp_replay.cli.show import recipe_argument
from cdp_replay.cli.tables import local_time, print_table
from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.store import catalog, versions
from cdp_replay.store.recipes import find_recipe, open_recipe, recipes_folder


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("name", required=False)
@click.option("--reason", "-m", help="Why, for the history.")
@json_option
def save(file: Path, name: str | None, reason: str | None, as_json: bool) -> None:
    """Copy a recipe into the store, under NAME or the file's name."""
    path, version = catalog.add_to_store(file, name, reason)
    if as_json:
        print_json({"name": path.stem, "path": str(path), "version": version.number})
    else:
        click.echo(f"{path.stem} is at version {version.number}, in {path}")


@click.command("list")
@json_option
def list_recipes(as_json: bool) -> None:
    """List the recipes in the store."""
    entries = catalog.stored_recipes()
    if as_json:
        print_json({"recipes": [attrs.asdict(entry) for entry in entries]})
    elif entries:
        rows = ([e.name, e.steps, ", ".join(e.params), e.last_status, e.problem or e.description] for e in entries)
        print_table(["NAME", "STEPS", "PARAMETERS", "LAST RUN", "DESCRIPTION"], rows)
    else:
        click.echo(f"No recipes in {recipes_folder()}. Add one with `cdp-replay save FILE`.")


@click.command()
@recipe_argument
@json_option
def history(reference: str, as_json: bool) -> None:
    """List a recipe's versions, each with its reason."""
    found = versions.history(find_recipe(reference))
    if as_json:
        print_json({"versions": [_version_json(version) for version in found]})
    else:
        print_table(
            ["VERSION", "WHEN", "KIND", "REASON"], ([v.number, local_time(v.at), v.kind, v.reason] for v in found)
        )


@click.command()
@recipe_argument
@click.argument("old", required=False, shell_complete=completion.recipes)
@click.argument("new", required=False, type=int)
@json_option
def diff(reference: str, old: str | None, new: int | None, as_json: bool) -> None:
    """Say what changed, step by step.

    OLD and NEW are version numbers, by default the last two. A second recipe in place of them compares the two.
    """
    if old is None or (old.isascii() and old.isdigit() and len(old) < 10):
        changes = versions.diff_versions(find_recipe(reference), None if old is None else int(old), new)
    elif new is None:
        changes = diff_recipes(open_recipe(reference)[0], open_recipe(old)[0])
    else:
        raise click.UsageError("Give two version numbers, or one other recipe.")
    if as_json:
        print_json({"changes": changes})
    else:
        click.echo("\n".join(changes) or "No difference.")


@click.command()
@recipe_argument
@click.argument("number", metavar="[VERSION]", required=False, type=int)
@json_option
def rollback(reference: str, number: int | None, as_json: bool) -> None:
    """Bring back an earlier version, by default the last valid one."""
    path = find_recipe(reference)
    version = versions.rollback(path, number)
    if as_json:
        print_json({"path": str(path), **_version_json(version)})
    else:
        click.echo(f"{reference} went {version.reason}. That is saved as version {version.number}.")


def _version_json(version: versions.Version) -> dict[str, Any]:
    return {"version": version.number, "at": version.at, "kind": version.kind, "reason": version.reason}
