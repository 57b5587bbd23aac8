"""Currencies: their codes and marks, and how each is usually written."""

from __future__ import annotations

import re

from cdp_replay.text import lexicon

BY_MARK = {code: code for code in lexicon.words("currency.codes")} | lexicon.keys_by_word("currency.marks")
"""An ISO code, or a mark that several currencies share, such as `$`."""
ANY_MARK = "|".join(map(re.escape, sorted(BY_MARK, key=len, reverse=True)))

THREE_PLACES = frozenset({"BHD", "JOD", "KWD", "OMR", "TND", "BTC", "ETH"})
NO_PLACES = frozenset({"¥", "JPY", "KRW", "IDR", "VND", "CLP", "COP", "HUF", "ISK"})

_SHARED_MARKS = {
    "$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN", "TWD", "ARS", "CLP", "COP"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK", "ISK"},
    "Rs": {"INR", "PKR", "LKR"},
}
_SYMBOLS = {"$": "$", "¥": "¥", "EUR": "€", "GBP": "£", "INR": "₹", "KRW": "₩"}
_WITH_POINT = frozenset({"$", "USD", "GBP"})
_WITH_COMMA = frozenset({"BRL", "TRY", "kr", "DKK", "NOK", "SEK"})


def named_by(*marks: str | None) -> str:
    """The currency of an amount with these marks around it: `$5 CAD` is in CAD."""
    named = [BY_MARK[mark] for mark in marks if mark in BY_MARK]
    return next((code for code in named if code in _SHARED_MARKS.get(named[0], ())), named[0] if named else "")


def mark_of(currency: str) -> str:
    """What stands before an amount of this currency."""
    return _SYMBOLS.get(currency, f"{currency} ".lstrip())


def same_currency(one: str, other: str) -> bool:
    """`$` can be USD or CAD, but USD is not CAD. A bare number is in whichever currency it is compared with."""
    if one == other or not one or not other:
        return True
    return other in _SHARED_MARKS.get(one, ()) or one in _SHARED_MARKS.get(other, ())


def usual_decimal(currency: str, *, mark_leads: bool) -> str:
    """The decimal mark that goes with the way the currency is written: `$1.50`, but `1,50 €`."""
    if currency in _WITH_POINT:
        return "." if mark_leads else ""
    return "," if currency in _WITH_COMMA or (currency and not mark_leads) else ""
