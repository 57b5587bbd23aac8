"""A request as named fields, whether it is a query, a form, multipart, JSON, or one of these inside another."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from cdp_replay.effects.bodies import parse_json
from cdp_replay.lazy_regex import lazy_regex

Fields = dict[str, list[str]]
"""Each name's values, in the order that they were sent."""

_PART_NAME = lazy_regex(r'; name="([^"]*)"([^\r\n]*)')
_FORM = lazy_regex(r"[^=&\s{\[<]++(?:\[[^=&\s]*+)?=[^&\s]*+(?:&[^&\s]*+)*+")
_BEFORE_JSON = lazy_regex(r"\d+(?:/[^,]*,\d*)?(?=[\[{])")
"""Socket.IO puts a packet's type, namespace and number first."""
_VARIES = lazy_regex(r"(?=[A-Za-z-]*\d)[A-Za-z0-9-]{16,}(?<![A-Za-z]{7})|\d+|(?P<kept>[A-Za-z-]+)")
"""Letters that begin no id are taken at once, so that the search does not start again at each of them."""
_DEEPEST = 40


def named_values(url: str, body: str | None) -> Iterator[tuple[str, str]]:
    """A query's names begin with `?`, a list's items share a name, and a body without fields is called `body`."""
    query = url.partition("#")[0].partition("?")[2]
    for name, value in parse_qsl(query, keep_blank_values=True):
        yield from _leaves(value, f"?{name}")
    yield from _in_body(body or "")


def fields_of(url: str, body: str | None) -> Fields:
    """By names in which `*` stands for a row's number or a record's id, as those change from run to run."""
    fields: Fields = {}
    for name, value in named_values(url, body):
        fields.setdefault(_VARIES.sub(lambda found: found["kept"] or "*", name), []).append(value)
    return fields


def _in_body(body: str) -> Iterator[tuple[str, str]]:
    prefix = _BEFORE_JSON.match(body)
    parsed = parse_json(body[prefix.end() :] if prefix else body)
    if isinstance(parsed, dict | list):
        yield from _leaves(parsed, "")
    elif body.startswith("--"):
        for name, file_name, value in _parts_of(body):
            yield from [(name, file_name + value)] if file_name else _leaves(value, name)
    elif _FORM.fullmatch(body):
        for name, value in parse_qsl(body, keep_blank_values=True):
            yield from _leaves(value, name)
    elif body:
        yield "body", body


def _parts_of(body: str) -> Iterator[tuple[str, str, str]]:
    """Each whole part's name, the rest of that line, and its value."""
    end = 0
    while named := _PART_NAME.search(body, end):
        blank = body.find("\r\n\r\n", named.end())
        if blank < 0 or (end := body.find("\r\n--", blank + 4)) < 0:
            return
        yield named[1], named[2], body[blank + 4 : end]


def _leaves(value: Any, path: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    if isinstance(value, str) and value.startswith(('{"', '["', "[{", "[[")):
        value = parse_json(value) or value
    if isinstance(value, dict) and depth < _DEEPEST:
        for key, part in value.items():
            yield from _leaves(part, f"{path}.{key}" if path else key, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for part in value:
            yield from _leaves(part, path, depth + 1)
    else:
        yield path or "body", "" if value is None else str(value)
