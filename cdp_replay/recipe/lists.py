"""`list` parameters. Like every value of a run, a list is carried as text: a JSON array of its items."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from attrs import evolve

from cdp_replay import limits
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import example_in
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.steps import ForEach
from cdp_replay.text.money import read_amount
from cdp_replay.text.numbers import decimal_mark, readings

_SUM = lazy_regex(r"sum\(([^,()]+)(?:, ([^,()]+))?\)")
_CENT = Decimal("0.01")


def as_json(items: Iterable[object]) -> str:
    return json.dumps(list(items), ensure_ascii=False, default=str)


def items_of(param: Param, value: object) -> list[dict[str, Any]]:
    """Each item, with every field. A ValueError says what is wrong, as the end of a sentence."""
    names = [field.name for field in param.fields]
    if isinstance(value, str):
        value = _parsed(value, takes_lines=len(names) == 1)
    if not isinstance(value, list | tuple):
        raise ValueError(f"must be a list, such as {example_of(param)}.")
    if len(value) > limits.LIST_ITEMS:
        raise ValueError(f"has more than {limits.LIST_ITEMS:,} items. Split it.")
    return [_item(number, item, names) for number, item in enumerate(value, 1)]


def example_of(param: Param) -> str:
    return shorten(as_json([{field.name: field.default or "" for field in param.fields}]), 200)


def _parsed(text: str, *, takes_lines: bool) -> object:
    if not text.lstrip().startswith(("[", "{")):
        return [line.strip() for line in text.splitlines() if line.strip()] if takes_lines or not text.strip() else None
    try:
        return json.loads(text, parse_float=Decimal, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"is not valid JSON: {shorten(str(error), 100)}.") from None


def _item(number: int, item: object, names: Sequence[str]) -> dict[str, Any]:
    if not isinstance(item, Mapping) and len(names) != 1:
        raise ValueError(f"has an item, number {number}, that is no object with {shorten(', '.join(names), 200)}.")
    given = item if isinstance(item, Mapping) else {names[0]: item}
    for key in (str(key) for key in given if key not in names):
        advice = did_you_mean(key, names) or f" Its fields are {shorten(', '.join(names), 200)}."
        raise ValueError(f"has no field {shorten(key)!r}, which item {number} gives.{advice}")
    return {name: "" if given.get(name) is None else given[name] for name in names}


def declared(recipe: Recipe) -> dict[str, Param]:
    return {param.name: param for param in recipe.params if param.type == "list"}


def field_columns(listed: Param) -> list[Param]:
    """Each field as the parameter of a column, such as `lines.quantity`."""
    return [evolve(field, name=f"{listed.name}.{field.name}") for field in listed.fields]


def loop_fields(recipe: Recipe) -> dict[str, tuple[Param, Param]]:
    """By a name such as `line.quantity`: the list that a loop goes through, and that field of it."""
    lists = declared(recipe)
    loops = (step for step in (recipe.all_steps() if lists else ()) if isinstance(step, ForEach))
    return {
        f"{loop.item}.{field.name}": (lists[loop.items], field)
        for loop in loops
        if loop.items in lists
        for field in lists[loop.items].fields
    }


def params_by_name(recipe: Recipe) -> dict[str, Param]:
    """Each parameter and each field of a loop's item, as a template names it."""
    fields = {name: field for name, (_, field) in loop_fields(recipe).items()}
    return {param.name: param for param in recipe.params} | fields


def for_every_item(template: str, item: str, items: str) -> str:
    """A template of a loop's step as one outside the loop says it: `{{lines.quantity}}` for `{{line.quantity}}`."""
    own = (name for name in templates.names_in(template) if name.startswith(f"{item}."))
    return templates.substitute(
        template, {name: templates.placeholder(items + name.removeprefix(item)) for name in own}
    )


def list_in(recipe: Recipe, template: str) -> Param | None:
    """The list of which the template names a field, as `{{lines.quantity}}` does."""
    names = set(templates.names_in(template))
    return next((p for p in declared(recipe).values() if any(f"{p.name}.{f.name}" in names for f in p.fields)), None)


def fill_for_each(recipe: Recipe, template: str, values: Mapping[str, str]) -> list[str]:
    """The template's one text or, if it names a list's field, its text for each item."""
    if not (param := list_in(recipe, template)):
        return [templates.fill(template, values)]
    return [
        templates.fill(template, {**values, **{f"{param.name}.{name}": str(text) for name, text in item.items()}})
        for item in items_of(param, values[param.name])
    ]


def sum_name(param: Param, *fields: Param) -> str:
    """Of a field over all items, or of the product of two."""
    return f"{param.name}.sum({', '.join(field.name for field in fields)})"


def is_derived(param: Param, name: str) -> bool:
    """Whether `name` is the list's count, one of its fields, or a sum of them."""
    rest, fields = name.removeprefix(f"{param.name}."), {field.name for field in param.fields}
    summed = _SUM.fullmatch(rest)
    return (
        param.type == "list"
        and rest != name
        and (rest in {"count", *fields} or bool(summed and fields >= set(summed.groups()) - {None}))
    )


def derived_values(param: Param, value: str, names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The text of each of `names` that `is_derived`. A sum of what is no number has none."""
    items, fields = items_of(param, value), {field.name: field for field in param.fields}
    for name in (name for name in names if is_derived(param, name)):
        rest = name.removeprefix(f"{param.name}.")
        if rest in fields:
            yield name, ", ".join(str(item[rest]) for item in items)
        elif not (summed := _SUM.fullmatch(rest)):
            yield name, str(len(items))
        elif (total := _sum(items, [fields[each] for each in summed.groups() if each])) is not None:
            yield name, f"{total:f}"


def _sum(items: Sequence[Mapping[str, Any]], fields: Sequence[Param]) -> Decimal | None:
    total = Decimal(0)
    for item in items:
        factors = [number for field in fields if (number := _number(field, str(item[field.name]))) is not None]
        if len(factors) < len(fields):
            return None
        total += math.prod(factors)
    return total if total == total.to_integral() else total.quantize(_CENT, ROUND_HALF_UP)


def _number(field: Param, text: str) -> Decimal | None:
    if not text.strip() or len(text) > 12:
        return None if text.strip() else Decimal(0)
    if (number := readings(text).get(decimal_mark(example_in(field)) or "")) is not None:
        return number
    amount = read_amount(text)
    return amount.value if amount else None
