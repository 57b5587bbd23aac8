"""Check a run's inputs against the recipe's parameters, all at once and before anything is done."""

from __future__ import annotations

import datetime
import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from cdp_replay.errors import RecipeError, UsageError
from cdp_replay.recipe import lists
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import in_notation
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.steps import Upload
from cdp_replay.recipe.templates import fill, names_in, only_name
from cdp_replay.remedies import Remedy
from cdp_replay.text.dates import is_date, relative_day
from cdp_replay.text.numbers import is_number
from cdp_replay.text.truth import read_truth


def secret_variable(name: str) -> str:
    """The environment variable that can hold a secret parameter's value."""
    return "CDP_REPLAY_SECRET_" + re.sub(r"\W", "_", name).upper()


def resolve_params(
    recipe: Recipe,
    given: Mapping[str, object],
    *,
    environ: Mapping[str, str],
    ask: Callable[[Param], str | None] | None = None,
    beside: Path | None = None,
) -> dict[str, str]:
    """The text of every parameter, or a RecipeError that lists every fault and quotes no secret.

    A secret that is neither given nor in `environ` is asked for, once all else is right. A relative path is looked
    for in the working folder, then in `beside`, the recipe's folder.
    """
    declared = {param.name: param for param in recipe.params}
    problems = [_unknown(name, declared) for name in given if name not in declared]
    values: dict[str, str] = {}
    to_ask: list[Param] = []
    paths = path_params(recipe)
    for param in recipe.params:
        value = _value_of(param, given, environ)
        try:
            if value is not None and param.type == "list":
                values[param.name] = _checked_list(param, as_text(param, value), paths, beside)
            elif value is not None:
                values[param.name] = _checked(param, as_text(param, value), param.name in paths, beside)
            elif param.is_secret and ask:
                to_ask.append(param)
            else:
                problems.append(missing(param))
        except ValueError as fault:
            problems.append(f"{param.name!r} {fault}")
    problems += _address_and_upload_faults(recipe, values, beside)
    for param in to_ask if not problems else ():
        if ask and (answer := ask(param)):
            values[param.name] = answer
        else:
            problems.append(missing(param))
    if problems:
        raise RecipeError(f"The parameters do not fit {recipe.name or 'the recipe'}:", problems)
    return values


def unconverted(recipe: Recipe, given: Mapping[str, object], values: Mapping[str, str]) -> dict[str, str]:
    """What `resolve_params` made of `given`, but with numbers and dates in the notation that they came in."""
    found, paths = dict(values), path_params(recipe)
    for param in recipe.params:
        value = given.get(param.name)
        if not (value is None or isinstance(value, bool) or param.fields or param.is_secret or param.name in paths):
            found[param.name] = _choice(param, str(value)) or str(value)
    return found


def on_day(
    recipe: Recipe, given: Mapping[str, object], values: Mapping[str, str], day: datetime.date
) -> dict[str, str]:
    """The `values` that `resolve_params` made of `given`, as they would have been when `today` was that day."""
    found = dict(values)
    for param in (param for param in recipe.params if not param.is_secret):
        value = _value_of(param, given, {})
        if param.type == "date" and (then := as_text(param, value, day)) != as_text(param, value):
            found[param.name] = then
        elif dates := [field.name for field in param.fields if field.type == "date"]:
            now, before = (lists.items_of(param, text) for text in (values[param.name], as_text(param, value, day)))
            items = (item | {name: old[name].strip() for name in dates} for item, old in zip(now, before, strict=True))
            found[param.name] = lists.as_json(items)
    return found


def value_fault(param: Param, value: str) -> str:
    """Why `value` cannot be given for the parameter, as the end of a sentence; "" when it can."""
    try:
        return type_fault(param, as_text(param, value))
    except ValueError as fault:
        return str(fault)


def type_fault(param: Param, value: str) -> str:
    """Why `value` is not of the parameter's type, as the end of a sentence; "" when it is."""
    if param.type == "list":
        return _list_fault(param, value)
    if not value.strip():
        return "is required, so it cannot be empty." if param.required else ""
    seen = "this is not one" if param.is_secret else f"{shorten(value, 40)!r} is not one"
    if param.type == "boolean" and read_truth(value) is None:
        return f"must be true, yes, 1 or x, or else false, no, 0 or empty; {seen}."
    if param.type == "number" and not is_number(value.strip()):
        return f"must be a number, such as 64.50; {seen}."
    if param.type == "date" and not (is_date(value.strip()) or relative_day(value, datetime.date.today())):
        return f"must be a date, such as 2031-04-30 or today+14; {seen}."
    if param.choices and _choice(param, value) is None:
        advice = "" if param.is_secret else did_you_mean(value, param.choices)
        return f"must be one of {shorten(', '.join(param.choices), 200)}; {seen}.{advice}"
    return ""


def find_file(path: str, beside: Path | None = None) -> Path:
    """The absolute path of a file to upload. A ValueError says what is wrong, as the end of a sentence."""
    if not path:
        raise ValueError("must name a file; it is empty.")
    try:
        named = Path(path).expanduser()
        found = next(filter(Path.exists, [named, *([beside / named] if beside else [])]), None)
    except (OSError, RuntimeError) as error:
        raise ValueError(f"names a file that cannot be read: {shorten(str(error), 200)}.") from None
    if found is None:
        raise ValueError(f"names a file that does not exist: {shorten(path, 200)}")
    if not found.is_file():
        raise ValueError(f"must name a file; {shorten(path, 200)} is not one.")
    if not os.access(found, os.R_OK):
        raise ValueError(f"names a file that you may not read: {shorten(path, 200)}")
    return found.absolute()


def _value_of(param: Param, given: Mapping[str, object], environ: Mapping[str, str]) -> object:
    if (value := given.get(param.name)) is not None:
        return value
    return (environ.get(secret_variable(param.name)) or None) if param.is_secret else param.default


def as_text(param: Param, value: object, today: datetime.date | None = None) -> str:
    """What is entered for a given value. A ValueError says what is wrong, as the end of a sentence."""
    if param.type == "list":
        is_shown = value == param.default

        def converted(field: Param, text: object) -> str:
            """The demonstrated items were taken as they were typed."""
            is_relative = field.type == "date" and relative_day(str(text), datetime.date.today())
            return str(text) if is_shown and not is_relative else as_text(field, text, today)

        return _each_field(param, value, converted)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple | set | Mapping | bytes):
        raise ValueError(f"takes one value as text, not a {type(value).__name__}.")
    if param.type == "date" and isinstance(value, str):
        value = relative_day(value, today or datetime.date.today()) or value
    return in_notation(param, value)


def _checked(param: Param, value: str, is_path: bool, beside: Path | None) -> str:
    if is_path and value.strip():
        return str(find_file(value, beside))
    if fault := type_fault(param, value):
        raise ValueError(fault)
    if param.type == "boolean":
        return str(read_truth(value)).lower()
    if param.choices or param.offered:
        return _choice(param, value) or value.strip()
    return value.strip() if is_path or param.type in ("number", "date") else value


def _each_field(param: Param, value: object, change: Callable[[Param, Any], str]) -> str:
    """The list with every field of every item changed. A ValueError says where."""
    items = lists.items_of(param, value)
    for number, item in enumerate(items, 1):
        for field in param.fields:
            try:
                item[field.name] = change(field, item[field.name])
            except ValueError as fault:
                raise ValueError(f"has an item, number {number}, whose {field.name!r} {fault}") from None
    return lists.as_json(items)


def _checked_list(param: Param, value: str, paths: Collection[str | None], beside: Path | None) -> str:
    if fault := _list_fault(param, value):
        raise ValueError(fault)
    return _each_field(
        param, value, lambda field, text: _checked(field, str(text), f"{param.name}.{field.name}" in paths, beside)
    )


def _list_fault(param: Param, value: str) -> str:
    def fitting(field: Param, text: object) -> str:
        if fault := type_fault(field, str(text)):
            raise ValueError(fault)
        return ""

    try:
        is_empty = _each_field(param, value, fitting) == "[]"
    except ValueError as fault:
        return str(fault)
    return "is required, so it needs an item." if param.required and is_empty else ""


def with_files(recipe: Recipe, param: Param, value: object, change: Callable[[str], object]) -> object:
    """`value` with each path that it gives changed, be it the whole or a field of a list's item."""
    paths = path_params(recipe)
    if param.type != "list":
        return change(str(value)) if value and param.name in paths else value

    def changed(field: Param, text: object) -> Any:
        return change(str(text)) if text and f"{param.name}.{field.name}" in paths else text

    try:
        items = lists.items_of(param, value)
    except ValueError:  # `resolve_params` refuses it.
        return value
    return [{field.name: changed(field, item[field.name]) for field in param.fields} for item in items]


def _choice(param: Param, value: str) -> str | None:
    known = param.choices or param.offered
    if value in known:
        return value
    alike = [choice for choice in known if choice.strip().casefold() == value.strip().casefold()]
    return alike[0] if len(alike) == 1 else None


def _uploads(recipe: Recipe) -> Iterator[str]:
    for step in recipe.all_steps():
        if isinstance(step, Upload):
            yield from filter(None, step.given)


def path_params(recipe: Recipe) -> set[str | None]:
    """A hand-written recipe need not say `type: file` of a parameter that it uploads. A list's is `list.field`."""
    columns = {name: f"{param.name}.{field.name}" for name, (param, field) in lists.loop_fields(recipe).items()}
    found = {columns.get(name or "", name) for name in map(only_name, _uploads(recipe))}
    found.update(
        f"{param.name}.{field.name}" for param in recipe.params for field in param.fields if field.type == "file"
    )
    return found | {param.name for param in recipe.params if param.type == "file"}


def _address_and_upload_faults(recipe: Recipe, values: Mapping[str, str], beside: Path | None) -> Iterator[str]:
    for template in dict.fromkeys(_uploads(recipe)):
        if not only_name(template) and all(name in values for name in names_in(template)):
            try:
                find_file(fill(template, values), beside)
            except ValueError as fault:
                yield f"An upload step {fault}"
    for template in dict.fromkeys(step.address for step in recipe.all_steps() if "{{" in step.address):
        if all(name in values for name in names_in(template)):
            try:
                fill(template, values, "url")
            except UsageError as error:
                yield f"{shorten(template)}: {error}"


def _unknown(name: str, declared: Mapping[str, Param]) -> str:
    known = f" It takes {shorten(', '.join(declared), 200)}." if declared else " It takes none."
    return f"{shorten(name)!r} is not a parameter of this recipe.{did_you_mean(name, declared) or known}"


def missing(param: Param) -> str:
    if param.is_secret:
        give = Remedy.GIVE_PARAM(name=param.name)
        return f"The secret {param.name!r} is missing. Set {secret_variable(param.name)}, or {give}."
    about = f" ({shorten(param.description)})" if param.description else ""
    return f"{param.name!r}{about} is missing, and has no default. To go on, {Remedy.GIVE_PARAM(name=param.name)}."
