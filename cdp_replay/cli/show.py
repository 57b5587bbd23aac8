"""`show` and `param`: read a recipe, and choose what its parameters are."""

from __future__ import annotations

from typing import Any, get_args, get_type_hints

import click

from cdp_replay.cli import completion
from cdp_replay.cli.common import json_option, print_json, say
from cdp_replay.recipe import edit
from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.plan import plan_json, plan_lines
from cdp_replay.store.recipes import open_recipe

recipe_argument = click.argument("reference", metavar="RECIPE", shell_complete=completion.recipes)


@click.command()
@recipe_argument
@json_option
def show(reference: str, as_json: bool) -> None:
    """Check a recipe and print its steps in words."""
    recipe, path = open_recipe(reference)
    if as_json:
        print_json({"path": str(path), **plan_json(recipe)})
    else:
        click.echo("\n".join(plan_lines(recipe)))


@click.command()
@recipe_argument
@click.argument("name")
@click.option("--step", metavar="NUMBER", help="Make the parameter from what this step types, chooses or clicks.")
@click.option("--text", help="With --step: the part of its text, or the cell of its row, that varies.")
@click.option("--type", "kind", type=click.Choice(get_args(get_type_hints(Param)["type"])), help="Set its type.")
@click.option("--choice", "choices", multiple=True, help="A value that it may have. Repeat for each.")
@click.option("--default", help="Set its default. A list's is JSON.")
@click.option("--required/--not-required", default=None, help="Whether an empty value is refused.")
@click.option("--description", help="Set its description.")
@click.option("--rename", metavar="NAME", help="Give it another name.")
@click.option("--literal", is_flag=True, help="Write its default into the steps, and remove it.")
@json_option
def param(reference: str, name: str, step: str | None, text: str | None, as_json: bool, **options: Any) -> None:
    """Make, change or remove the parameter NAME, or change the field LIST.FIELD of a list.

    With --step and --type boolean, whether that step's box is ticked becomes the parameter.
    """
    from cdp_replay.store.versions import update_recipe

    literal, kind = options.pop("literal"), options.pop("kind") or ("choice" if options["choices"] else None)
    fields = {"type": kind, "name": options.pop("rename"), **options}
    fields = {key: value for key, value in fields.items() if value not in (None, ())}
    if text is not None and step is None:
        raise click.UsageError("--text needs --step.")
    if literal == bool(step or fields):
        raise click.UsageError("Give --step or an option that changes the parameter, or else --literal alone.")

    def change(recipe: Recipe) -> Recipe:
        if step is not None:
            return edit.make_param(recipe, step, name, text=text, **fields)
        return edit.make_literal(recipe, name) if literal else edit.change_param(recipe, name, fields)

    before, path = open_recipe(reference)
    version = update_recipe(path, change, f"parameter {name} {'made' if step else 'fixed' if literal else 'changed'}")
    # The difference would quote the text that has just become a secret.
    changes = [f"Parameter {name} is secret."] if kind == "secret" else diff_recipes(before, version.recipe)
    if kind == "secret":
        say("The recipe and its history no longer hold the value. Earlier runs' logs and an events file may.")
    if as_json:
        print_json({"path": str(path), "version": version.number, "changes": changes})
    else:
        click.echo("\n".join([*changes, f"{path} is at version {version.number}."]))
