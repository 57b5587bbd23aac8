"""Writes out in plain digits what a page has abbreviated: `$5k`, `3.5 million`, `1万2000円`, `19€99`, `.125`."""

from __future__ import annotations

import functools
import re
from decimal import Decimal

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import currencies, lexicon, numbers
from cdp_replay.text.numbers import Unclear

_WORDS = lexicon.keys_by_word("number.scales")
_LETTERS = {"k": 3, "K": 3, "m": 6, "M": 6, "b": 9, "B": 9}
_ALSO_UNITS = lexicon.words("number.scale_or_unit")
_UNSURE_IN_MONEY = lexicon.words("number.maybe_scale")
_MYRIADS = {sign: int(power) for sign, power in lexicon.keys_by_word("number.myriads").items()}
_LATER_GROUP = r"(?<= \d{3} )\d{3}(?!\d)"
_NUMBER = rf"(?<![\d.,'])(?!{_LATER_GROUP}){numbers.DIGITS}"
_MYRIAD_PART = rf"({_NUMBER}) ?([{''.join(_MYRIADS)}]{{1,3}}+)(?!{lexicon.pattern('number.unit_after_myriad')})"
_MYRIAD_NUMBER = rf"(?:{_MYRIAD_PART}(?: (?=\d))?)++(?P<rest>{_NUMBER})?"
_MAY_BE_ABBREVIATED = lazy_regex(r"\d(?: ?[^\W\d]|€\d)")
_ROUNDED = lazy_regex(r"(?:\d{1,3}(?:[.,]\d\d?)? [kKM]|\d{1,3}[.,]\d\d? B)\b")
_NO_ZERO = lazy_regex(r"(?<![^\s$€£(-])\.(?=\d)")
_EURO_AS_POINT = lazy_regex(r"(?<![\d.,€])(\d{1,3}(?:[ .]\d{3}){1,6}|\d+)€(\d\d)(?![.,]?\d| ?[€%])")


def written_out(text: str, decimal: str) -> str:
    """`decimal` is the page's mark, or "" if it names no language. Raises Unclear."""
    text = _NO_ZERO.sub("0.", numbers.normalized(text))
    if not _MAY_BE_ABBREVIATED.search(text):
        return text
    text = re.sub(_MYRIAD_NUMBER, _sum_of_myriads, _EURO_AS_POINT.sub(r"\1,\2 €", text))
    return _scaled().sub(lambda found: _multiplied(found, decimal), text)


def may_be_rounded(text: str) -> bool:
    """Whether it begins like `1,2 M`, whose letter can be a scale or a unit. `4000 K` has too many digits for one."""
    return _ROUNDED.match(text) is not None


@functools.cache
def _scaled() -> re.Pattern[str]:
    mark = currencies.ANY_MARK
    return re.compile(
        rf"(?P<before>(?<![A-Za-z])(?:{mark}) ?-?)?(?P<digits>{_NUMBER})(?P<gap> ?)"
        rf"(?!(?:{mark})(?![^\W\d]))(?P<word>[^\W\d_]++)(?![\d&])(?:\.?"
        rf"(?: {lexicon.pattern('number.of')})?(?P<after> ?(?:{mark}))(?!\w))?"
    )


def _multiplied(found: re.Match[str], decimal: str) -> str:
    power = _power_of(found, decimal)
    if not power:
        return found[0]
    return f"{found['before'] or ''}{_digits(_value(found['digits'], decimal).scaleb(power))}{found['after'] or ''}"


def _power_of(found: re.Match[str], decimal: str) -> int:
    """The power of ten that the word after a number stands for: 0 for a unit, or any other word."""
    word, is_money = found["word"], bool(found["before"] or found["after"])
    lower = word.lower()
    if lower in _WORDS and (is_money or lower not in _ALSO_UNITS):
        # On the continent a billion is a million millions.
        if not (decimal == "," and lower.startswith(lexicon.words("number.long_scale"))):
            return int(_WORDS[lower])
    elif word in _LETTERS and _is_part_of_amount(found):
        return _LETTERS[word]
    elif not _may_be_scale(found):
        return 0
    raise Unclear(f"a number whose {word!r} may or may not multiply it")


def _is_part_of_amount(found: re.Match[str]) -> bool:
    """As in `$5k`, `5k €` and `5 M€`. But `$5 M` can be a size, and `5m $20` a length and its price."""
    if not found["after"]:
        return bool(found["before"]) and not found["gap"]
    is_last = not re.match(r" ?\d", _just_after(found))
    return is_last and (not found["gap"] or not found["after"].startswith(" "))


def _may_be_scale(found: re.Match[str]) -> bool:
    word, before, rest = found["word"], found["before"], _just_after(found)
    if found["gap"] and re.match(r"-[^\W\d]", rest):
        return False  # `$20 M-F`
    if before and word in ("L", "T"):
        return not found["gap"] or (word == "L" and before.startswith(("₹", "Rs", "INR")))
    return word.lower() in _UNSURE_IN_MONEY and bool(before or (found["after"] and not re.match(r" ?\d", rest)))


def _just_after(found: re.Match[str]) -> str:
    return found.string[found.end() : found.end() + 2]


def _sum_of_myriads(found: re.Match[str]) -> str:
    """`1億2000万` is a sum, in which each part is less than one of the unit before it."""
    parts = [(digits, sum(map(_MYRIADS.__getitem__, unit))) for digits, unit in re.findall(_MYRIAD_PART, found[0])]
    total, room = Decimal(0), Decimal("Infinity")
    for digits, power in [*parts, (found["rest"] or "0", 0)]:
        value = _value(digits, ".").scaleb(power)
        if value >= room:
            raise Unclear("a number whose parts do not add up to one")
        total, room = total + value, Decimal(10) ** power
    # In Chinese `1万2` is 12,000. Only Korean puts spaces inside a number.
    if len(found["rest"] or "") == 1 or re.search(r"[百千万萬億亿兆] ", found[0]):
        raise Unclear("a number whose parts do not add up to one")
    return _digits(total)


def _value(digits: str, decimal: str) -> Decimal:
    """With no language named, `1,250` is taken for thousands, as it is before a currency, and `1.250` is unclear."""
    value = numbers.read_number(digits, decimal or ("." if "," in digits else ""))
    if value is None:
        raise Unclear(f"a number, {digits[:30]}, whose decimal mark is not clear")
    return value


def _digits(value: Decimal) -> str:
    return f"{value.normalize():f}"
