"""After a recording: a person at a terminal renames, fixes or retypes its parameters."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from cdp_replay.cli.common import say
from cdp_replay.errors import UsageError
from cdp_replay.recipe import edit
from cdp_replay.recipe.lists import field_columns
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.spelling import quoted
from cdp_replay.store.revisions import save_edit

_LEGEND = "r: rename   f: fix it to its default   t: change its type   e: may it be empty   Enter: leave it"
_TYPES = ("text", "number", "date", "boolean", "choice", "file", "secret")


def list_params(recipe: Recipe) -> None:
    lines = [f"  p{number}. {_line(param)}" for number, param in enumerate(_inputs(recipe), 1)]
    if lines:
        say("\n".join(["\nThese can differ from run to run:", *lines]))


def by_answer(recipe: Recipe) -> dict[str, Param]:
    """Each parameter, by what a person may type to choose it."""
    params = list(_inputs(recipe))
    return {f"p{number}": param for number, param in enumerate(params, 1)} | {param.name: param for param in params}


def ask_about(path: Path, recipe: Recipe, param: Param) -> Recipe:
    """Takes one change and saves it. One that is refused leaves the recipe as it was."""
    say(f"  {_line(param)}\n{_LEGEND}")
    while (key := click.getchar().lower()) not in ("r", "f", "t", "e"):
        if key in ("\r", "\n", "q", "\x1b", ""):
            return recipe
    try:
        name = param.name
        changed = edit.make_literal(recipe, name) if key == "f" else edit.change_param(recipe, name, _asked(key, param))
        recipe = save_edit(path, recipe, changed).recipe
    except UsageError as error:
        say(f"{error}\nNothing was changed.")
        return recipe
    say("     Saved.")
    list_params(recipe)
    return recipe


def _asked(key: str, param: Param) -> dict[str, Any]:
    if key == "r":
        return {"name": click.prompt("Its new name", default=param.name, err=True).strip()}
    if key == "e":
        return {"required": not click.confirm("May it be empty?", default=not param.required, err=True)}
    if param.type == "list":
        raise UsageError("A list stays a list. Choose one of its fields to change that field's type.")
    kind = click.prompt("Its type", type=click.Choice(_TYPES), default=_type_of(param), err=True)
    fields: dict[str, Any] = {"type": kind, "secret": kind == "secret"}
    if kind == "choice" and not (param.choices or param.offered):
        say("Give the other values that it may have, one a line, and then an empty line.")
        others = iter(lambda: click.prompt("", "", show_default=False, prompt_suffix="  ", err=True).strip(), "")
        fields["choices"] = list(dict.fromkeys(filter(None, [param.default, *others])))
    return fields


def _inputs(recipe: Recipe) -> Iterator[Param]:
    """A list is followed by its fields, under names such as `lines.price`."""
    for param in recipe.params:
        yield param
        yield from field_columns(param)


def _type_of(param: Param) -> str:
    return "secret" if param.is_secret else param.type


def _line(param: Param) -> str:
    default = "" if param.default is None or param.fields else f" = {quoted(param.default)}"
    return f"{param.name}{default}  [{_type_of(param)}{', not empty' * param.required}]"
