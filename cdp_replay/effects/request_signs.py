"""What a request shows of its purpose, apart from its method and path."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal
from urllib.parse import parse_qsl

from cdp_replay.effects.bodies import parse_json
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon

Starter = Literal["", "listener", "promise", "timeout", "interval"]
"""How a script came to make a request: at once, after something that it awaited, or by a timer."""

_ROUTE_KEYS = lexicon.words("request.route_keys")
_ROUTE = lazy_regex(r"/?[A-Za-z][A-Za-z_./:-]{0,59}")
_TOKEN = lazy_regex(lexicon.pattern("request.tokens"), re.IGNORECASE)
_ID = lazy_regex(r"(?=\D*\d)[\w-]+")
_PART = lazy_regex(r'; name="([^"\r\n]{1,80})"\r\n\r\n([^\r\n]{0,200})\r\n--')
_LONGEST_BODY = 200_000
_SHORTEST_TOKEN = 8


@functools.lru_cache(maxsize=64)  # A run asks about each request many times.
def route_of(url: str, body: str | None) -> str:
    """The field that names the operation where one address serves many, as `action=approve`."""
    fields = dict(_fields(url, body))
    return next((f"{key}={fields[key]}" for key in _ROUTE_KEYS if _ROUTE.fullmatch(fields.get(key, ""))), "")


def is_route(operation: str) -> bool:
    return "=" in operation


def has_token(url: str) -> bool:
    """Sites guard a link against forgery only if following it does something."""
    return any(_TOKEN.search(name) and len(value) >= _SHORTEST_TOKEN for name, value in _query(url))


def has_id(url: str, body: str | None) -> bool:
    """Whether it may name a record."""
    named = (value for name, value in _fields(url, body) if not _TOKEN.search(name))
    return any(map(_ID.fullmatch, named)) or any(map(addresses.looks_like_id, addresses.segments_of(url)))


def was_used_up(url: str, redirect: str) -> bool:
    """Whether a redirect leaves behind what was asked for. One that only tidies an address keeps it."""
    if addresses.segments_of(url) != addresses.segments_of(redirect):
        return True
    asked = {(name, value) for name, value in _query(url) if not (_TOKEN.search(name) or _is_an_address(value))}
    return not asked <= set(_query(redirect))


def starter_of(initiator: Mapping[str, Any] | None) -> Starter:
    """By the async parents of its stack, which the browser names after the function that put each one off."""
    stack, hops = (initiator or {}).get("stack"), []
    if not stack:
        return ""
    while stack := stack.get("parent"):
        hops.append(stack.get("description", ""))
    if "setInterval" in hops:
        return "interval"
    if not hops:
        return "listener"
    return "timeout" if "setTimeout" in hops else "promise"


def _is_an_address(value: str) -> bool:
    return value.startswith(("/", "http:", "https:"))


def _query(url: str) -> list[tuple[str, str]]:
    return parse_qsl(url.partition("#")[0].partition("?")[2])


def _fields(url: str, body: str | None) -> Iterator[tuple[str, str]]:
    """Those of the query, and those at the top of the body."""
    yield from _query(url)
    body = (body or "")[:_LONGEST_BODY]
    if isinstance(parsed := parse_json(body), dict):
        yield from ((name, str(value)) for name, value in parsed.items() if isinstance(value, str | int))
    elif body.startswith("--"):
        yield from _PART.findall(body)
    elif parsed is None:
        yield from parse_qsl(body)
