"""Wording that error messages share."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

_MOST_COMPARED = 200
_JOINERS = "\u200c\u200d"  # Unprintable, yet part of emoji and of Persian and Indic words.


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is probably a slip for."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in islice(known, _MOST_COMPARED)}
    close = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.65)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append, with its leading space, or "" when nothing is close."""
    name = closest(word, known)
    return f" Did you mean {name!r}?" if name else ""


def shorten(text: str, width: int = 60) -> str:
    """One line of at most `width` characters, with nothing in it that a terminal would obey."""
    words = " ".join(text[: width * 4].split())
    line = words if words.isprintable() else "".join(c for c in words if c.isprintable() or c in _JOINERS)
    return line if len(line) <= width else line[: width - 1] + "…"


def quoted(text: str) -> str:
    """A template is cut only after its last placeholder, so that a run can show every value."""
    width = max(60, min(text.rfind("}}") + 3, 160))
    return f'"{shorten(text, width)}"'


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
