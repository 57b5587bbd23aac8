"""Comparing pieces of page text: what is the same, what is alike, and what changes by itself."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon, money

_WORD = lazy_regex(
    r"\d+(?:[.,]\d+)*|[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[^\W\d_\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+"
)
_SPACED = r"[^\W_\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]"
"""A digit, or a letter of a script that puts spaces between its words."""
_CAMEL = lazy_regex(r"(?<=[a-z])(?=[A-Z])")
_UNIT = lexicon.pattern("counter.time_units")
_SPAN = (
    rf"(?:{lexicon.pattern('counter.roughly')} )?(?:\d+ ?|{lexicon.pattern('counter.a_few')} ){_UNIT}"
    rf"(?:,? \d+ ?{_UNIT})?"
)
_RELATIVE_TIME = lazy_regex(
    rf"\b(?:{_SPAN} {lexicon.pattern('counter.after_span')}|{lexicon.pattern('counter.before_span')} {_SPAN})\b"
    rf"|{lexicon.pattern('counter.relative_times')}"
)
_COUNTED = lexicon.pattern("counter.counted")
_COUNT = r"\d[\d,.]{0,40}[k+]?"
BARE_COUNT = r"\d{1,3}(?:(?:,\d{3})*\+?|(?:[.,]\d)?k)"
_COUNTER = lazy_regex(rf"[(\[](?:{BARE_COUNT}|{_COUNT} {_COUNTED})[)\]]$|(?<![\w#-]){_COUNT} {_COUNTED}\b")
_NUMBERED_THING = (
    "".join(rf"(?<!\b{word} )" for word in lexicon.words("counter.determiners"))
    + rf"\b{lexicon.pattern('counter.numbered_things')} [(\[]\d+[)\]]$"
)
_GENERATED = lazy_regex(
    rf"\d|^[:«_]r\w*[:»_]$|^{lexicon.pattern('markup.generated')}-|^(?=[a-zA-Z]{{5,7}}$)(?:[a-z]*[A-Z]){{2}}"
)
_SEGMENTS = lazy_regex(r"(?<!\s)(?:\s*[,|·(–—]|\s+-\s)")
_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Text without the differences that no reader would count: case, spacing, kinds of quote, a label's colon."""
    return (
        " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).casefold().split()).rstrip(" :*")
        or text.strip()
    )


@lru_cache(maxsize=8192)
def stable_text(text: str) -> str:
    """`plain`, without relative times and counters."""
    return timeless(text) if names_by_number(text) else " ".join(_COUNTER.sub(" ", timeless(text)).split())


def timeless(text: str) -> str:
    return " ".join(_RELATIVE_TIME.sub(" ", plain(text)).split())


def names_by_number(text: str) -> bool:
    return plain(text).endswith((")", "]")) and re.search(_NUMBERED_THING, plain(text)) is not None


def leading_part(text: str) -> str:
    """A name without the details that follow it: `Bergen` of `Bergen, Norway`."""
    return _SEGMENTS.split(text)[0]


def has_word_beginning(text: str, start: str) -> bool:
    """Accents aside, as people leave them out when they search."""
    text, start = _without_accents(text), _without_accents(start)
    return bool(start) and re.search(rf"(?<![a-z\d]){re.escape(start)}", text) is not None


def has_whole_words(text: str, wanted: str) -> bool:
    """Accents and punctuation aside. `Dan Lee` is in `Dr Dan Lee`, and neither in `Dan Leeson` nor in `Dan Lee-Ray`."""
    sought = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", _without_accents(wanted))))
    return re.search(rf"(?<!{_SPACED})(?<!{_SPACED}-){sought}(?!-?{_SPACED})", _without_accents(text)) is not None


class Closeness(IntEnum):
    """How a text holds `Ann Lee`."""

    NONE = 0
    IN_A_COMPOUND = 1  # `ann-lee-notes`
    WORDS = 2  # `Call Ann Lee back`
    PART = 3  # `Ann Lee: Taxi`
    WHOLE = 4


def closeness(text: str, value: str) -> Closeness:
    if not re.search(r"[^\W_]", value):
        return Closeness.NONE
    if not has_whole_words(text, value):
        return Closeness.IN_A_COMPOUND if has_whole_words(plain(text).replace("-", " "), value) else Closeness.NONE
    text, value = _without_accents(text), _without_accents(value)
    if re.findall(r"[^\W_]", text) == re.findall(r"[^\W_]", value):
        return Closeness.WHOLE
    edge = r'[,:;|·•/()<>\[\]"]| - '
    return Closeness.PART if re.search(rf"(?:^|{edge}) ?{re.escape(value)} ?(?:$|{edge})", text) else Closeness.WORDS


def _without_accents(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", plain(text)))


def without_money(text: str) -> str:
    return plain(money.without_amounts(text)) + " ¤" * bool(amount_values(text))


@lru_cache(maxsize=8192)
def amount_values(text: str) -> frozenset[Decimal]:
    """The amounts of money in a text, whatever their notation."""
    may_hold_one = re.search(r"\d", text) and re.search(r"[^\d\s.,:/-]", text)
    return frozenset(amount.value for amount in money.amounts_in(text)) if may_hold_one else frozenset()


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """Words and numbers in their base form. Scripts that use no spaces are cut at each letter."""
    return tuple(_stem(word) for word in _WORD.findall(re.sub(r"'s\b", "", plain(text))))


def _stem(word: str) -> str:
    if word[0].isdigit():
        return re.sub(r",(?=\d{3}\b)", "", word).rstrip("0").rstrip(".") if re.search(r"\.\d\d?$", word) else word
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "news")) else word


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(words(text))


def listed_words(name: str) -> frozenset[str]:
    """A list of the lexicon, as a `vocabulary`."""
    return vocabulary(" ".join(lexicon.words(name)))


def numbers_in(text: str) -> list[str]:
    return [word for word in words(text) if word[0].isdigit()]


@lru_cache(maxsize=8192)
def code_words(identifier: str) -> frozenset[str]:
    """The words of an id, a class list or an address."""
    return vocabulary(_CAMEL.sub(" ", identifier))


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    """Dice's coefficient."""
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0


def has_record_id(address: str) -> bool:
    """Whether a link's address has a number that says which record it leads to, and not which page of a list."""
    return re.search(r"/[^/?v]*\d[^/?]*(?:[/?]|$)|[?&]\w*(?:id|key|post|no)=\w*\d", address, re.IGNORECASE) is not None


def is_stable_id(identifier: str) -> bool:
    """Whether a person chose this id or name. A counted or hashed one passes from element to element."""
    return bool(identifier) and not _GENERATED.search(identifier)
