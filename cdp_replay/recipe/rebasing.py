"""A recipe moved to other origins, as from production to staging."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote, urlsplit

import attrs

from cdp_replay.errors import UsageError
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.origins import is_expected, origins_of
from cdp_replay.recipe.steps import Navigate
from cdp_replay.remedies import Remedy

_ADDRESSES = frozenset(
    {"url", "page", "redirect", "href", "end_url", "origins", "background", "intent", "js"}
    | {"frame", "selector", "selectors", "alternatives", "exists", "next"}
)
"""The fields that say where something is. What a step types is data, and stays."""


def first_origin(recipes: Sequence[Recipe]) -> str:
    """Of the first of these that opens an address. Empty if a parameter gives it."""
    urls = (step.url for recipe in recipes for step in recipe.all_steps() if isinstance(step, Navigate))
    origin = origin_of(next(urls, ""))
    return "" if "{{" in origin else origin


def written_origins(recipe: Recipe, home: str) -> set[str]:
    """Those of the pages on which its commits are made. `home` is for a recipe that opens none itself."""
    found, home = set(), first_origin([recipe]) or home
    opened = home
    for step in recipe.all_steps():
        if isinstance(step, Navigate):
            opened = origin_of(step.url) or home
        if step.may_commit:
            found.add((origin_of(step.page) or home) if step.page else opened)
    return {origin for origin in found if origin and "{{" not in origin}


def read_moves(given: str | Sequence[str], home: str) -> dict[str, str]:
    """From old origins to new ones. Each that is given is `OLD=NEW`, or the new origin of `home`."""
    moves = {}
    for each in [given] if isinstance(given, str) else given:
        old, new = each.split("=", 1) if re.search(r"^[^?#]*=https?://", each) else ("", each)
        if not (old or home):
            raise UsageError(f"The recipe opens no fixed address for {Remedy.BASE_URL} to replace. Give its parameter.")
        moves[_origin(old) if old else home] = _origin(new)
    return moves


def with_aliases(moves: Mapping[str, str], recipes: Sequence[Recipe]) -> dict[str, str]:
    """A site that the demonstration opened by one name may have gone on with `www.` or HTTPS."""
    seen = sorted({origin for recipe in recipes for origin in origins_of(recipe, "")})
    return {alias: new for old, new in moves.items() for alias in seen if is_expected(alias, [old])} | dict(moves)


def rebased(recipe: Recipe, moves: Mapping[str, str]) -> Recipe:
    spellings = {spell(old): spell(new) for old, new in moves.items() for spell in (str, _in_a_query, _as_socket)}
    any_old = re.compile(rf"({'|'.join(map(re.escape, spellings))})(?![\w.-]|:\d|%3A\d)")
    hosts = {urlsplit(old).netloc: urlsplit(new).netloc for old, new in moves.items()}

    def moved(value: Any, field: str) -> Any:
        if isinstance(value, str) and field in _ADDRESSES:
            return hosts.get(value) or any_old.sub(lambda found: spellings[found[1]], value)
        if isinstance(value, tuple):
            return tuple(moved(item, field) for item in value)
        if attrs.has(type(value)):
            return attrs.evolve(
                value, **{name: moved(getattr(value, name), name) for name in attrs.fields_dict(type(value))}
            )
        return value

    changed: Recipe = moved(recipe, "")
    return changed


def _origin(address: str) -> str:
    origin = origin_of(address.strip())
    is_bare = re.fullmatch(r"https?://[^/?#@\s]+/?", address.strip(), re.IGNORECASE)
    if not (origin and is_bare):
        raise UsageError(f"{Remedy.BASE_URL} takes an origin with no path, such as https://staging.example:8443.")
    return origin


def _in_a_query(origin: str) -> str:
    return quote(origin, safe="")


def _as_socket(origin: str) -> str:
    return re.sub("^http", "ws", origin)
