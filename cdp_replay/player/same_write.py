"""Whether a second try of a write asks for what the first did."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl

from cdp_replay.recipe import traffic
from cdp_replay.text import lexicon

_PART = re.compile(r'; name="([^"]*)"([^\r\n]*)\r\n(?:[^\r\n]+\r\n)*\r\n(.*?)\r\n--', re.DOTALL)
_FORM = re.compile(r"[^=&\s]+=[^&\s]*(&[^=&\s]+=[^&\s]*)*")
_RENEWED_NAME = re.compile(lexicon.pattern("request.tokens", "request.renewed"), re.IGNORECASE)
_CLOCK = re.compile(r"1\d{12}|\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d*[1-9]\d*Z")


def asks_the_same(first_url: str, first_body: str | None, url: str, body: str | None) -> bool:
    """The same fields with the same values, apart from those that a page renews for each try."""
    return _fields(first_url, first_body) == _fields(url, body)


def _fields(url: str, body: str | None) -> Counter[tuple[str, str]]:
    query = parse_qsl(url.partition("#")[0].partition("?")[2], keep_blank_values=True)
    fields = (*query, *_in_body(body or ""))
    return Counter(
        (name, value) for name, value in fields if not (_RENEWED_NAME.search(name) or _CLOCK.fullmatch(value))
    )


def _in_body(body: str) -> Iterator[tuple[str, str]]:
    if (parsed := traffic.parse_json(body)) is not None:
        yield from _leaves(parsed, "")
    elif body.startswith("--"):
        yield from ((name, file_name + value) for name, file_name, value in _PART.findall(body))
    elif _FORM.fullmatch(body):
        yield from parse_qsl(body, keep_blank_values=True)
    elif body:
        yield "", body


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, f"{path}.{key}" if path else key)
    elif isinstance(value, list):
        for part in value:
            yield from _leaves(part, path)
    else:
        yield path, str(value)
