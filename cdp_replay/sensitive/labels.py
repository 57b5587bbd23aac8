"""What a field's label, or the words before a value, say about it."""

from __future__ import annotations

import functools
import re
from typing import Literal

from cdp_replay.text import lexicon

Secrecy = Literal["", "password", "code", "card", "other"]

_TYPED: tuple[Secrecy, ...] = ("password", "code", "card", "other")
_SHOWN: tuple[Secrecy, ...] = ("password", "code", "other")
"""A page shows the last digits of a card to name it."""
_LONGEST_LABEL = 80


def secrecy_by_name(*labels: str) -> Secrecy:
    # A remark does not change what a field is for: "Verification code (expires in 5 minutes)".
    for label in map(words_of, (*labels, *(label.partition("(")[0] for label in labels))):
        for secrecy in _TYPED:
            is_named = len(label) < _LONGEST_LABEL and listed(secrecy).search(label)
            if is_named and not listed("about").search(listed("by_email").sub("", label)):
                return secrecy
    return ""


def is_sensitive(name: str) -> bool:
    """Whether a field, header or storage key of this name holds a credential."""
    return bool(listed("field_names").search(re.sub(r"[\W_]+", "", name).lower()))


@functools.lru_cache(maxsize=256)
def last_said(label: str, *, is_prose: bool = False) -> Literal["", "secret", "key", "id"]:
    """What the last telling word calls the value, so that "API key ID" is an id. A `key` may be no more than a name.

    Prose speaks of other things too, so there a word for an id counts only at the very end.
    """
    if not (words := words_of(label)):
        return ""
    secret = max(_last_end(secrecy, words) for secrecy in _SHOWN)
    key, identifier = _last_end("keys", words), _last_end("ids", words)
    if identifier > max(secret, key) and (identifier == len(words) or not is_prose):
        return "id"
    return "secret" if secret >= max(key, 1) else "key" if key else ""


def ends_with_a_secret(label: str) -> bool:
    """Whether its very last words name one, as in "Your new password"."""
    words = words_of(label)
    return any(_last_end(secrecy, words) >= max(len(words) - 1, 1) for secrecy in _SHOWN)


def words_of(label: str) -> str:
    # Marks that combine with a letter are no word characters to `re`.
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
    return re.sub(r"(?:[^\w\u0900-\u0e7f]|_)+", " ", spaced).strip().lower()


@functools.cache
def listed(name: str) -> re.Pattern[str]:
    return re.compile(lexicon.pattern(f"secret.{name}"))


def _last_end(name: str, words: str) -> int:
    return max((found.end() for found in listed(name).finditer(words)), default=0)
