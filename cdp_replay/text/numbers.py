"""The one grammar of numbers. Amounts of money, parameters, cells and masked fields are all read by it.

`1,250` is a thousand and more in half of the world, and one and a quarter in the rest. So a text has a reading for each
decimal mark under which it is a number, and the caller chooses with what else it knows.
"""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

from cdp_replay.lazy_regex import lazy_regex

DIGITS = r"(?>\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,']\d+)*)"
"""How far a number reaches in a `normalized` text. `readings` says whether it is one."""

_ONE_FORM = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "٫": ".", "٬": "'", "\u200e": None, "\u200f": None, "\u061c": None, "\u200b": None}
)
# India groups by twos above the thousands. Any other grouping is a date, a version or an address.
_NUMBER = lazy_regex(
    r"(?P<sign>[+-]?)(?P<whole>\d*|[1-9]\d{0,2}(?P<group>[.,' ])(?:\d{2,3}(?P=group))*\d{3})"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d+))?"
)
_LONE_SEPARATOR = lazy_regex(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_ACCOUNTANTS_MINUS = lazy_regex(r"\((.+)\)|(.+)-")


class Unclear(ValueError):
    """The text can be read in two ways. The message is what it holds, as the end of a sentence."""


def normalized(text: str) -> str:
    """`text` with one form of each digit, sign and space."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("₨", "Rs")).translate(_ONE_FORM)
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    return " ".join(text.split())


def plain_forms(text: str) -> dict[str, str]:
    """By decimal mark, the number that the whole of `text` is, as in `-1250.50`. Its zeros are kept."""
    text = normalized(text)
    if minus := _ACCOUNTANTS_MINUS.fullmatch(text):
        text = f"-{minus[1] or minus[2]}"
    if separator := lone_separator(text):
        return {separator: text.replace(separator, "."), _other_mark(separator): text.replace(separator, "")}
    found = _NUMBER.fullmatch(text)
    if not found or not (found["whole"] or found["fraction"]):
        return {}
    whole = found["sign"] + found["whole"].replace(found["group"] or " ", "")
    if found["mark"]:
        return {found["mark"]: f"{whole}.{found['fraction']}"}
    return {mark: whole for mark in ".," if mark != found["group"]}


def readings(text: str) -> dict[str, Decimal]:
    """By decimal mark, the value of the whole of `text`. Empty if it is no number."""
    return {mark: Decimal(form) for mark, form in plain_forms(text).items()}


def read_number(text: str, decimal: str = "") -> Decimal | None:
    """The number that the whole of `text` is. `decimal` settles `1,250`, which without it raises Unclear."""
    values = readings(text)
    if len(set(values.values())) < 2:
        return next(iter(values.values()), None)
    if decimal not in values:
        raise Unclear(f"a number, {text[:30]}, whose decimal mark is not clear")
    return values[decimal]


def is_number(text: str) -> bool:
    """Whether it is fit to be typed as it stands: a page may not know `(12)`, `12-` or another script's digits."""
    return re.fullmatch(r"[+-]?[0-9.,'\s]+", text) is not None and bool(plain_forms(text))


def decimal_mark(text: str) -> str | None:
    """The decimal mark that this number proves, if it does. `1,250` proves none."""
    marks = list(plain_forms(text))
    return marks[0] if len(marks) == 1 else None


def lone_separator(digits: str) -> str:
    """The mark in `1,250` or `1.250`, which the digits alone do not explain. For any other number, ""."""
    return found[1] if (found := _LONE_SEPARATOR.fullmatch(digits)) else ""


def _other_mark(mark: str) -> str:
    return "," if mark == "." else "."
