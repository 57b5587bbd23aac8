"""The model as plain values, and a page's description of an element as a Target."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import Request, Target
from cdp_replay.recipe.steps import KEY_ORDER, Step

if TYPE_CHECKING:
    from cattrs import Converter

_SHOWN_AT_ITS_DEFAULT: dict[type, str] = {Recipe: "version", Request: "method"}


def to_plain(value: Any) -> Any:
    """Any part of a recipe, or an event, as dicts, lists and scalars, in the model's order and without defaults."""
    # Not cattrs, which moves required fields to the front: the store's digest of a recipe depends on this order.
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [to_plain(item) for item in value]
    if isinstance(value, Mapping):
        return dict(value)
    cls: type = type(value)
    fields = ((name, getattr(value, name), default) for name, default in defaults_of(cls).items())
    shown = "action" if isinstance(value, Step) else _SHOWN_AT_ITS_DEFAULT.get(cls)
    plain = {name: to_plain(item) for name, item, default in fields if item != default or name == shown}
    if isinstance(value, Param) and value.type == "list" and value.default:
        with contextlib.suppress(ValueError, RecursionError):  # The rules refuse such a default.
            plain["default"] = json.loads(value.default, parse_float=str, parse_int=str)
    return plain


@cache
def defaults_of(cls: type) -> dict[str, Any]:
    """Each field's default, in a file's order; `attrs.NOTHING` for one that is required."""
    defaults = {
        field.name: field.default.factory() if hasattr(field.default, "factory") else field.default
        for field in attrs.fields(cls)
    }
    order = KEY_ORDER if issubclass(cls, Step) else ()
    return {name: defaults[name] for name in order if name in defaults} | defaults


def target_from_json(description: Mapping[str, Any]) -> Target:
    """A page's description of an element. The page is not trusted, so whatever does not fit is left out."""
    return _target_reader().structure(description, Target)


@cache
def _target_reader() -> Converter:
    from cattrs import Converter

    def items(value: Any, kind: Any) -> list[Any]:
        return [item for item in value if isinstance(item, kind)] if isinstance(value, list | tuple) else []

    def box(value: Any, _: Any) -> tuple[int, ...]:
        return tuple(round(number) for number in items(value, int | float) if abs(number) < 1e9)

    converter = Converter(detailed_validation=False)
    converter.register_structure_hook(str, lambda value, _: value if isinstance(value, str) else "")
    converter.register_structure_hook(bool, lambda value, _: value is True)
    converter.register_structure_hook_func(lambda kind: kind == tuple[int, ...], box)
    converter.register_structure_hook_func(lambda kind: kind == tuple[str, ...], lambda value, _: (*items(value, str),))
    return converter
