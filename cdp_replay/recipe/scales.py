"""Writes out in plain digits what a page has abbreviated: `$5k`, `3.5 million`, `1万2000円`, `19€99`, `.125`."""

from __future__ import annotations

import functools
import re
from decimal import Decimal

from cdp_replay.recipe import money


class Unclear(ValueError):
    """The text can be read in two ways. The message is what it holds, as the end of a sentence."""


_WORDS_BY_POWER = {
    3: "thousand tsd тыс tys bin ribu rb",
    5: "lakh lakhs lac lacs",
    6: "million millions millionen millón millones milhão milhões milione milioni miljoen milyon mio mln mn млн juta",
    7: "crore crores",
    9: "billion billions billionen bn milliard milliards milliarde milliarden miliardi miljard mrd mld млрд",
    12: "trillion trillions",
}
_WORDS = {word: power for power, words in _WORDS_BY_POWER.items() for word in words.split()}
_LETTERS = {"k": 3, "K": 3, "m": 6, "M": 6, "b": 9, "B": 9}
_ALSO_UNITS = frozenset({"bin", "rb", "mn", "lac"})
"""These are a scale only beside a currency: `5 mn` can be minutes."""
_UNSURE_IN_MONEY = frozenset({"k", "m", "b", "mm", "mil", "mill", "md", "cr", "tn"})
_MYRIADS = {
    "百": 2, "백": 2, "千": 3, "천": 3, "万": 4, "萬": 4, "만": 4, "億": 8, "亿": 8, "억": 8, "兆": 12, "조": 12,
}  # fmt: skip
_NUMBER = r"(?<![\d.,'])(?>\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,']\d+)*)"
# 千克 and 千米 are kilograms and kilometres.
_MYRIAD_PART = rf"({_NUMBER}) ?([{''.join(_MYRIADS)}]{{1,3}}+)(?![克米瓦卡分])"
_MYRIAD_NUMBER = re.compile(rf"(?:{_MYRIAD_PART}(?: (?=\d))?)++(?P<rest>{_NUMBER})?")
_NO_ZERO = re.compile(r"(?<![^\s$€£(-])\.(?=\d)")
_EURO_AS_POINT = re.compile(r"(?<![\d.,€])(\d{1,3}(?:[ .]\d{3}){1,6}|\d+)€(\d\d)(?![.,]?\d| ?[€%])")


def written_out(text: str, decimal: str) -> str:
    """`decimal` is the page's mark, or "" if it names no language. Raises Unclear."""
    text = _EURO_AS_POINT.sub(r"\1,\2 €", _NO_ZERO.sub("0.", money.plain(text)))
    text = _MYRIAD_NUMBER.sub(_sum_of_myriads, text)
    return _scaled().sub(lambda found: _multiplied(found, decimal), text)


@functools.cache
def _scaled() -> re.Pattern[str]:
    mark = money.any_mark()
    return re.compile(
        rf"(?P<before>(?<![A-Za-z])(?:{mark}) ?-?)?(?P<digits>{_NUMBER})(?P<gap> ?)"
        rf"(?!(?:{mark})(?![^\W\d]))(?P<word>[^\W\d_]++)(?![\d&])(?:\.?(?: (?:de|di))?(?P<after> ?(?:{mark}))(?!\w))?"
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
        if not (decimal == "," and lower.startswith(("billion", "trillion"))):
            return _WORDS[lower]
    elif word in _LETTERS and _is_part_of_amount(found):
        return _LETTERS[word]
    elif not _may_be_scale(found):
        return 0
    raise Unclear(f"a number whose {word!r} may or may not multiply it")


def _is_part_of_amount(found: re.Match[str]) -> bool:
    """As in `$5k`, `5k €` and `5 M€`. But `$5 M` can be a size, and `5m $20` a length and its price."""
    if not found["after"]:
        return bool(found["before"]) and not found["gap"]
    is_last = not re.match(r" ?\d", found.string[found.end() :])
    return is_last and (not found["gap"] or not found["after"].startswith(" "))


def _may_be_scale(found: re.Match[str]) -> bool:
    word, before, rest = found["word"], found["before"], found.string[found.end() :]
    if found["gap"] and re.match(r"-[^\W\d]", rest):
        return False  # `$20 M-F`
    if before and word in ("L", "T"):
        return not found["gap"] or (word == "L" and before.startswith(("₹", "Rs", "INR")))
    return word.lower() in _UNSURE_IN_MONEY and bool(before or (found["after"] and not re.match(r" ?\d", rest)))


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
    separator = money.lone_separator(digits)
    is_unsure = separator == "." and not decimal
    amount = money.read_amount(digits + "0" * bool(separator and separator == decimal))
    if amount is None or is_unsure:
        raise Unclear(f"a number, {digits[:30]}, whose decimal mark is not clear")
    return amount.value


def _digits(value: Decimal) -> str:
    return f"{value.normalize():f}"
