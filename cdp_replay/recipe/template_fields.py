"""Where a step holds templates, and what each is filled for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

import attrs

from cdp_replay.recipe.parts import Condition, Dialog, RecordCheck, Request, SentField, Target, Verify
from cdp_replay.recipe.templates import Place, names_in

_Part = TypeVar("_Part")

# None marks a field that holds further parts. A step's fields say the same in their metadata.
_PLACES: dict[type, dict[str, Place | None]] = {
    Target: {"name": "text", "text": "text", "record": "text", "within": "text", "near": "text",
             "hint": "text", "href": "text", "completes": "text", "heading": "text", "holds": "text"},
    Verify: {"text": "text", "exists": "selector", "url": "text", "requests": None, "shows": "text",
             "also_shows": "text", "record": None},
    Request: {"url": "text", "redirect": "text", "sends": None},
    SentField: {"value": "text"},
    RecordCheck: {"url": "url", "contains": "text", "loaded": "text", "selector": "selector"},
    Condition: {"text": "text", "exists": "selector", "url": "text", "value": "text", "equals": "text"},
    Dialog: {"message": "text", "numbers": "text", "text": "text"},
}  # fmt: skip


@cache
def _places_in(cls: type) -> dict[str, Place | None]:
    marked = {field.name: field.metadata["place"] for field in attrs.fields(cls) if "place" in field.metadata}
    return _PLACES.get(cls, marked)


def templates_in(part: object) -> Iterator[tuple[object, str, str]]:
    """Each template with a placeholder in a step or a part of one, as (holder, field, template). Not a loop's body."""
    cls: type = type(part)
    for name, place in _places_in(cls).items():
        if not (value := getattr(part, name)):
            continue
        for item in value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else [value]:
            if place is None:
                yield from templates_in(item)
            elif "{{" in item:
                yield part, name, item


def names_used(*parts: object) -> list[str]:
    """By the templates of some steps or parts of steps, each once and in order."""
    used = (template for part in parts for _, _, template in templates_in(part))
    return list(dict.fromkeys(name for template in used for name in names_in(template)))


def rewrite_templates(part: _Part, rewrite: Callable[[str, Place], str]) -> _Part:
    """A copy of a step or a part of one with every template rewritten. Not a loop's body."""

    def changed(value: Any, place: Place | None) -> Any:
        if isinstance(value, Mapping):
            return {key: changed(item, place) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(changed(item, place) for item in value)
        return value and (rewrite(value, place) if place else rewrite_templates(value, rewrite))

    cls: type = type(part)
    fields = {name: changed(getattr(part, name), place) for name, place in _places_in(cls).items()}
    return attrs.evolve(part, **fields)  # type: ignore[misc]
