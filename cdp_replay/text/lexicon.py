"""The word lists of `lexicon.toml`, which explains their form. The page scripts are given the same lists."""

from __future__ import annotations

import functools
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

_MAX_CHARACTERS = 400
# From Hebrew onwards, scripts have no spaces or join particles to their words.
_UNSPACED = r"[^\x00-\u058f\u1e00-\u1fff]"


def fold(text: str) -> str:
    """Lower case, single spaces, and no accents on Latin or Greek letters or vowel marks on Arabic ones."""
    text = _without_accents(text[:_MAX_CHARACTERS].casefold()).replace("ı", "i").replace("’", "'")
    return " ".join(text.replace("_", " ").split())


def _without_accents(text: str) -> str:
    if text.isascii():
        return text
    text = re.sub("[\u0300-\u036f\u064b-\u0655\u200b-\u200f\u00ad]", "", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", text)


class Phrases:
    """Some lists, sought as whole words in `fold`ed text. They are compiled on first use: most runs need none."""

    def __init__(self, *names: str) -> None:
        self._source = pattern(*names)

    def found_in(self, text: str) -> bool:
        return self._pattern.search(fold(text)) is not None

    def is_all_of(self, text: str) -> bool:
        return self._pattern.fullmatch(fold(text)) is not None

    def removed_from(self, text: str) -> str:
        return self._pattern.sub(" ", fold(text))

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        source = _without_accents(self._source)
        return re.compile(rf"(?:(?<!\w)|(?={_UNSPACED})){source}(?:(?!\w)|(?<={_UNSPACED}))")


def pattern(*names: str) -> str:
    """A regular expression, in a group that does not capture, for any entry of these lists."""
    return f"(?:{'|'.join(line for name in names for line in lines(name))})"


def words(*names: str) -> tuple[str, ...]:
    """The entries of lists that hold only plain words."""
    return tuple(word for name in names for line in lines(name) for word in line.split("|"))


def lines(name: str) -> list[str]:
    """For a list in which each line is a family of its own."""
    found: list[str] = _entry(name)
    return found


def table(name: str) -> dict[str, str]:
    found: dict[str, str] = _entry(name)
    return found


@functools.cache
def keys_by_word(name: str) -> dict[str, str]:
    """A table of plain words, turned round."""
    return {word: key for key, line in table(name).items() for word in line.split("|")}


def _entry(name: str) -> Any:
    return functools.reduce(dict.__getitem__, name.split("."), _lexicon())


@functools.cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
