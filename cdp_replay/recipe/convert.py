"""Between the typed model and plain values."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import attrs

from cdp_replay.recipe.model import Recipe, Request, Target


def to_plain(value: Any) -> Any:
    """Any part of a recipe as dicts, lists and scalars, in the model's order and without defaults."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Mapping):
        return dict(value)
    cls: type = type(value)
    fields = ((name, getattr(value, name), default) for name, default in defaults_of(cls).items())
    plain = {name: to_plain(item) for name, item, default in fields if item != default}
    if isinstance(value, Recipe):
        return {"version": value.version, **plain}
    return {"method": value.method, **plain} if isinstance(value, Request) else plain


@cache
def defaults_of(cls: type) -> dict[str, Any]:
    """Each field's default; `attrs.NOTHING` for one that is required."""
    return {
        field.name: field.default.factory() if hasattr(field.default, "factory") else field.default
        for field in attrs.fields(cls)
    }


def target_from_json(description: Mapping[str, Any]) -> Target:
    """A page's description of an element. The page is not trusted, so whatever does not fit is left out."""
    fields: dict[str, Any] = {}
    for name, default in defaults_of(Target).items():
        value = description.get(name)
        if isinstance(value, str) and default == "":
            fields[name] = value
        elif isinstance(value, list | tuple) and name == "box":
            fields[name] = tuple(round(item) for item in value if isinstance(item, int | float) and abs(item) < 1e9)
        elif isinstance(value, list | tuple) and default == ():
            fields[name] = tuple(item for item in value if isinstance(item, str))
    return Target(**fields)
