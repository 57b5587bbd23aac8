"""Which values the earlier texts of a recipe must lose once a parameter is secret, and those texts without them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cdp_replay.recipe.document import Node, Unreadable, read_document
from cdp_replay.recipe.edit import conceal
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.model import Recipe

GONE = "…"


def secret_names(recipe: Recipe) -> set[str]:
    return {param.name for param in recipe.params if param.is_secret}


def former_values(names: set[str], recipes: Sequence[Recipe]) -> dict[str, str]:
    """Each value that one of `names` had in these versions, with its name. The last version is the present one."""
    values = {p.default: p.name for recipe in recipes for p in recipe.params if p.name in names and p.default}
    # A text that was typed as it stood is gone from the new version, in which a secret's placeholder took its place.
    now = {step.id: "".join(step.given[:1]) for step in recipes[-1].all_steps()}
    for step in recipes[-2].all_steps() if len(recipes) > 1 else ():
        typed = "".join(step.given[:1])
        if typed and "{{" not in typed and (name := now.get(step.id, "").strip("{}")) in names:
            values[typed] = name
    return values


def defaults_in(text: str, names: set[str]) -> dict[str, str]:
    """The same for a text that is no valid recipe, as far as it can be read."""
    return {str(default.value): name for name, default in _defaults(text, names)}


def without_in_valid(text: str, values: Mapping[str, str]) -> str:
    for value, name in values.items():
        text = dump_recipe(conceal(parse_recipe(text), name, value), text)
    return text


def without_in_invalid(text: str, values: Mapping[str, str]) -> str:
    text = without(text, values)
    # A default that is still there is escaped or folded, and so its lines must go whole.
    lines = text.split("\n")
    for _, default in _defaults(text, set(values.values())):
        for number in range(default.line, min(default.end[0] + bool(default.end[1]), len(lines))):
            lines[number] = f"# {GONE}"
    return "\n".join(lines)


def without(text: str, values: Mapping[str, str]) -> str:
    for value in sorted(values, key=len, reverse=True):
        text = text.replace(value, GONE)
    return text


def _defaults(text: str, names: set[str]) -> Iterator[tuple[str, Node]]:
    try:
        params = _entry(read_document(text, []), "params")
    except Unreadable:
        return
    for param in params.value if isinstance(params.value, list) else ():
        name, default = _entry(param, "name").value, _entry(param, "default")
        if isinstance(name, str) and name in names and isinstance(default.value, str) and default.value.strip(GONE):
            yield name, default


def _entry(node: Node, key: str) -> Node:
    return node.value.get(key, Node("")) if isinstance(node.value, dict) else Node("")
