"""The name by which a model calls each stored recipe. None is ever given to a second recipe."""

from __future__ import annotations

import itertools
import re
import unicodedata
import zlib
from collections.abc import Collection, Iterator

from cdp_replay.store.database import Database, Schema, open_database

TOOL_NAMES = Schema("tool_names", ("CREATE TABLE tool_names (tool TEXT PRIMARY KEY, recipe TEXT NOT NULL UNIQUE);",))
"""A row outlasts its recipe, since a model or a prompt may still know the tool."""

_PREFIX = "run_"
_LONGEST = 64
"""OpenAI's limit. It and MCP both allow letters, digits, `_` and `-`."""


def tool_names(recipes: Collection[str]) -> dict[str, str]:
    """By the recipes' names in the store. Of two that come to the same words, the later one gets a checksum."""
    if not recipes:
        return {}
    with open_database(TOOL_NAMES) as database:
        given = _given(database)
        if not given.keys() >= set(recipes):
            with database.transaction():
                given = _given(database)
                taken = set(given.values())
                for recipe in sorted(set(recipes) - given.keys(), key=_precedence):
                    given[recipe] = tool = next(name for name in _candidates(recipe) if name not in taken)
                    taken.add(tool)
                    database.execute("INSERT INTO tool_names VALUES (?, ?)", [tool, recipe])
    return {recipe: given[recipe] for recipe in recipes}


def with_checksum(recipe: str, attempt: int = 0) -> str:
    """No name without one has two underscores in a row."""
    words = re.sub(r"[^A-Za-z0-9]+", "_", _in_ascii(recipe))
    return f"{_PREFIX}{words[:50]}__{zlib.crc32(recipe.encode(errors='replace'), attempt):08x}"


def _given(database: Database) -> dict[str, str]:
    return {row["recipe"]: row["tool"] for row in database.query("SELECT recipe, tool FROM tool_names")}


def _candidates(recipe: str) -> Iterator[str]:
    if words := _words_of(recipe):
        yield _PREFIX + words
    yield from (with_checksum(recipe, attempt) for attempt in itertools.count())


def _precedence(recipe: str) -> tuple[bool, str]:
    """Among recipes that are named at once, one whose name can be read back from the words has the first claim."""
    return _words_of(recipe).replace("_", " ") != recipe, recipe


def _words_of(recipe: str) -> str:
    return re.sub(r"[^A-Za-z0-9-]+", "_", _in_ascii(recipe)).strip("_")[: _LONGEST - len(_PREFIX)].rstrip("_")


def _in_ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
