"""What the text around a figure does to its value: a sign, a range, cents, or a third decimal place."""

from __future__ import annotations

import re
from decimal import Decimal

from cdp_replay.recipe import money
from cdp_replay.recipe.money import Figure, Money
from cdp_replay.recipe.scales import Unclear

_UNTIL = r"(?P<until> ?[-~〜—] ?| (?:to|bis|à) )"
_OTHER_END = r"(?P<end>(?<![\d.,])\d++(?:[.,]\d++)*+)"
_RANGE_ONWARD = re.compile(rf"{_UNTIL}{_OTHER_END}(?! ?%)")
_RANGE_BACK = re.compile(rf"{_OTHER_END}{_UNTIL}$")
_TWO_DIGITS = r" \d\d(?![\w%]|[.,:/-]\d| %)"
_CENTS = r" ?(?:¢|[Cc]ents?\b)"
_FINELY_PRICED = re.compile(r"(?: ?/ ?| per | pro )(?:l|ltr|lit(?:er|re|ro)|gal|gallon|kwh)\b", re.IGNORECASE)
_WHOLE_CURRENCIES = frozenset({"¥", "JPY", "KRW", "IDR", "VND", "CLP", "COP", "HUF", "ISK"})
_POINT_CURRENCIES = frozenset({"$", "USD", "GBP"})
_COMMA_CURRENCIES = frozenset({"BRL", "TRY", "kr", "DKK", "NOK", "SEK"})


def number_of(figure: Figure) -> Decimal:
    """Raises Unclear."""
    # `(37)` and `(1,250)` are how a page counts reviews.
    if figure.money.currency or _has_cents(figure):
        _refuse_brackets(figure)
    _refuse_part(figure)
    return figure.money.value * _sign(figure)


def money_of(figure: Figure, decimal: str) -> Money:
    """`decimal` is the page's mark, or "" if it names no language. Raises Unclear."""
    _refuse_brackets(figure)
    _refuse_part(figure)
    value, currency = figure.money.value * _sign(figure), figure.money.currency
    if _has_three_places(figure, decimal):
        value = value.scaleb(-3)
    if not currency and (cents := re.match(_CENTS, figure.after)):
        return Money(value.scaleb(-2), "$" if "¢" in cents[0] else "")
    if not currency and re.match(r" (?:c|ct|p|pence)\b", figure.after):
        raise Unclear("an amount that may be in cents")
    return Money(value, currency)


def _has_cents(figure: Figure) -> bool:
    return bool(re.search(r"[.,]\d\d$", figure.digits))


def _refuse_brackets(figure: Figure) -> None:
    """Accounts put a loss in brackets, and shops an old price. After words, as in `Express ($5)`, it is an aside."""
    is_enclosed = figure.written.startswith("(") or (figure.before.endswith("(") and figure.after.startswith(")"))
    if is_enclosed and figure.money.value > 0 and not re.search(r"\w ?\(?$", figure.before[-3:]):
        raise Unclear("an amount in brackets, which may or may not be negative")


def _sign(figure: Figure) -> int:
    if figure.before == "- ":
        raise Unclear("a dash that may or may not be a minus")
    # `¥1,000-` only says that nothing follows.
    if not re.match(r"-(?: |$)", figure.after) or figure.money.currency in ("¥", "JPY"):
        return 1
    if figure.after == "-" and _has_cents(figure) and figure.money.value >= 0:
        return -1 if figure.money.value else 1
    raise Unclear("a dash that may or may not be a minus")


def _refuse_part(figure: Figure) -> None:
    if _is_end_of_range(figure):
        raise Unclear("a range, not one value")
    if figure.money.currency and _has_loose_cents(figure):
        raise Unclear("two numbers that may be one amount and its cents")


def _is_end_of_range(figure: Figure) -> bool:
    """In `$10-20` and `10 - 20 €` one mark serves both ends. `$20 - 2 items` does not rise, so it is no range."""
    found = _RANGE_ONWARD.match(figure.after) if figure.mark_leads else _RANGE_BACK.search(figure.before)
    other = money.read_amount(found["end"]) if found else None
    if not found or not other:
        return False
    rises = other.value > figure.money.value if figure.mark_leads else other.value < figure.money.value
    return rises or " " not in found["until"]


def _has_loose_cents(figure: Figure) -> bool:
    """`19 € 99`, `19 €99`, `19$99` and `$19 99`, but not `2 $50` or `$19 12 left`."""
    if _has_cents(figure):
        return False
    if re.match(rf"(?: and)? \d\d?{_CENTS}", figure.after):
        return True
    if not figure.mark_leads:
        return bool(re.match(_TWO_DIGITS, figure.after))
    units = r"\d ?$" if figure.money.currency == "EUR" else r"\d$"
    is_cents = len(figure.digits) == 2 and re.search(units, figure.before[-2:])
    return bool(is_cents or re.match(rf"{_TWO_DIGITS}(?! \w)", figure.after))


def _has_three_places(figure: Figure, decimal: str) -> bool:
    """Whether `3.499` is less than four. Few prices are, and `lang` is often wrong, so it takes a second sign."""
    separator, currency = money.lone_separator(figure.digits), figure.money.currency
    # In a currency of three places it has been read so already.
    if not separator or currency in _WHOLE_CURRENCIES or abs(figure.money.value) < 1000:
        return False
    if re.search(r"[.,]-", figure.written):
        return False  # In `1.299,-` the dash stands for the decimals.
    is_fine = bool(_FINELY_PRICED.match(figure.after))
    usual = _usual_decimal(figure)
    if separator != (decimal or "."):
        if not is_fine:
            return False
    elif is_fine or (decimal and (not currency or separator == usual)):
        return True
    elif usual and separator != usual and (usual == "." or not decimal):
        return False
    raise Unclear(f"an amount whose {separator!r} may mark thousands or decimals")


def _usual_decimal(figure: Figure) -> str:
    """The mark that goes with the way the currency is written: `$1.50`, but `1,50 €`."""
    currency = figure.money.currency
    if currency in _POINT_CURRENCIES:
        return "." if figure.mark_leads else ""
    return "," if currency in _COMMA_CURRENCIES or (currency and not figure.mark_leads) else ""
