"""Where a step holds templates, and what each is filled for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

from cdp_replay.recipe.model import Condition, Dialog, RecordCheck, Request, Step, Target, Verify
from cdp_replay.recipe.templates import Place

_Part = TypeVar("_Part")

# None marks a field that holds further parts.
_PLACES: dict[type, dict[str, Place | None]] = {
    Step: {
        "when": None, "url": "url", "value": "text", "values": "text", "terms": "text", "precheck": None,
        "dialogs": None, "verify": None, "js": "js", "columns": "selector", "next": "selector", "params": "text",
        "page": "text", "frame": "selector", "selector": "selector", "hint": "text", "label": "text",
        "scroll_in": "selector", "target": None, "to": None,
    },
    Target: {"name": "text", "text": "text", "record": "text", "within": "text", "near": "text",
             "hint": "text", "href": "text", "completes": "text"},
    Verify: {"text": "text", "exists": "selector", "url": "text", "requests": None, "shows": "text", "record": None},
    Request: {"url": "text", "redirect": "text"},
    RecordCheck: {"url": "url", "contains": "text", "loaded": "text", "selector": "selector"},
    Condition: {"text": "text", "exists": "selector", "url": "text"},
    Dialog: {"message": "text", "text": "text"},
}  # fmt: skip


def templates_in(part: object) -> Iterator[tuple[object, str, str]]:
    """Each template with a placeholder in a step or a part of one, as (holder, field, template). Not a loop's body."""
    for name, place in _PLACES[type(part)].items():
        if not (value := getattr(part, name)):
            continue
        for item in value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else [value]:
            if place is None:
                yield from templates_in(item)
            elif "{{" in item:
                yield part, name, item


def rewrite_templates(part: _Part, rewrite: Callable[[str, Place], str]) -> _Part:
    """A copy of a step or a part of one with every template rewritten. Not a loop's body."""

    def changed(value: Any, place: Place | None) -> Any:
        if isinstance(value, Mapping):
            return {key: changed(item, place) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(changed(item, place) for item in value)
        return value and (rewrite(value, place) if place else rewrite_templates(value, rewrite))

    fields = {name: changed(getattr(part, name), place) for name, place in _PLACES[type(part)].items()}
    return attrs.evolve(part, **fields)  # type: ignore[misc]
