"""Amounts of money, read from the ways that the world writes them."""

from __future__ import annotations

import functools
import re
import unicodedata
from decimal import Decimal

from attrs import frozen

_CODES = frozenset(
    "AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR ILS INR IQD ISK JOD JPY KES "  # noqa: SIM905
    "KRW KWD KZT LKR MAD MXN MYR NGN NOK NZD OMR PEN PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TND TRY TWD UAH USD "
    "VND ZAR BTC ETH".split()
)
_MARKS_BY_CURRENCY = {
    "$": "$ dollar dollars", "¥": "¥", "kr": "kr kr.", "Rs": "Rs Rs.",
    "USD": "US$ U$S $US 美元", "CAD": "CA$ C$ $CA CDN$", "AUD": "A$ AU$", "NZD": "NZ$", "HKD": "HK$", "SGD": "S$",
    "MXN": "MX$", "TWD": "NT$", "BRL": "R$", "EUR": "€ euro euros Euro", "GBP": "£", "JPY": "円 JP¥",
    "CNY": "元 CN¥ RMB", "INR": "₹", "KRW": "₩ 원", "RUB": "₽ руб руб. р.", "UAH": "₴ грн", "TRY": "₺ TL", "PLN": "zł",
    "CZK": "Kč", "HUF": "Ft", "RON": "lei", "BGN": "лв", "CHF": "Fr. SFr.", "ILS": "₪", "THB": "฿ บาท", "VND": "₫ đ",
    "IDR": "Rp Rp.", "MYR": "RM", "PHP": "₱", "NGN": "₦", "KZT": "₸", "BDT": "৳", "PEN": "S/", "ZAR": "R", "BTC": "₿",
    "SAR": "ر.س", "AED": "د.إ", "KWD": "د.ك KD", "EGP": "ج.م",
}  # fmt: skip
_CURRENCIES = {code: code for code in _CODES} | {
    mark: currency for currency, marks in _MARKS_BY_CURRENCY.items() for mark in marks.split()
}
_SHARED_MARKS = {
    "$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN", "TWD", "ARS", "CLP", "COP"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK", "ISK"},
    "Rs": {"INR", "PKR", "LKR"},
}
_SYMBOLS = {"$": "$", "¥": "¥", "EUR": "€", "GBP": "£", "INR": "₹", "KRW": "₩"}
_FINE_CURRENCIES = frozenset({"BHD", "JOD", "KWD", "OMR", "TND", "BTC", "ETH"})
_MYRIADS = {"万": 10_000, "萬": 10_000, "만": 10_000, "億": 10**8, "亿": 10**8}
_PLAIN_FORMS = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "٫": ".", "٬": "'", "\u200e": None, "\u200f": None, "\u061c": None, "\u200b": None}
)
_DIGITS = r"\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?|\d+(?:[.,']\d+)*|(?<![^\s$€£])\.\d\d"
_MAX_DIGITS = 24


@frozen
class Money:
    """`currency` is an ISO code, a mark that several share (`$`), or "" for a bare number."""

    value: Decimal
    currency: str = ""

    def __str__(self) -> str:
        """One notation that `amounts_in` reads back as the same amount."""
        places = max(-int(self.value.normalize().as_tuple().exponent), 2)
        digits = f"{abs(self.value):.{places + (places == 3)}f}"  # Three places would read as thousands.
        return f"{'-' * (self.value < 0)}{mark_of(self.currency)}{digits}"

    def same_as(self, other: Money) -> bool:
        return self.value == other.value and same_currency(self.currency, other.currency)


@frozen
class Figure:
    """An amount where it stands in a text. `before` and `after` reach as far as the next amount."""

    money: Money
    written: str
    digits: str
    mark_leads: bool
    before: str
    after: str


def mark_of(currency: str) -> str:
    """What stands before an amount of this currency."""
    return _SYMBOLS.get(currency, f"{currency} ".lstrip())


def same_currency(one: str, other: str) -> bool:
    """`$` can be USD or CAD, but USD is not CAD. A bare number is in whichever currency it is compared with."""
    if one == other or not one or not other:
        return True
    return other in _SHARED_MARKS.get(one, ()) or one in _SHARED_MARKS.get(other, ())


def amounts_in(text: str, *, bare: bool = False) -> list[Money]:
    """The amounts in `text` that name a currency. With `bare`, a text with none of those gives its plain numbers."""
    found = [money for match in _amount().finditer(plain(text)) if (money := _money(match))]
    return [money for money in found if money.currency] or (found if bare else [])


def figures_in(text: str) -> list[Figure]:
    """`amounts_in` with `bare`, for a reader that must also look at what stands around each."""
    text = plain(text)
    found = [(match, money) for match in _amount().finditer(text) if (money := _money(match))]
    found = [(match, money) for match, money in found if money.currency] or found
    ends, starts = [0, *(match.end() for match, _ in found)], [*(match.start() for match, _ in found), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [
        Figure(money, match[0], match["digits"], bool(match["before"]), gaps[index], gaps[index + 1])
        for index, (match, money) in enumerate(found)
    ]


def lone_separator(digits: str) -> str:
    """The mark in `1,250` or `1.250`, which the digits alone do not explain. For any other number, ""."""
    return digits[-4] if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits) else ""


def read_amount(text: str) -> Money | None:
    """The amount that the whole of `text` is, with or without a currency."""
    match = _amount().fullmatch(plain(text).strip())
    return _money(match) if match else None


def without_amounts(text: str) -> str:
    """`text` with its amounts of money taken out, so that `Pay $5` and `Pay 5,00 €` are both `Pay`."""

    def remove(match: re.Match[str]) -> str:
        return " " if match["before"] or match["after"] or re.search(r"[.,]\d\d$", match["digits"]) else match[0]

    return " ".join(_amount().sub(remove, plain(text)).split())


def plain(text: str) -> str:
    """`text` with one form of each digit, sign and space."""
    text = unicodedata.normalize("NFKC", text.replace("₨", "Rs")).translate(_PLAIN_FORMS)
    return re.sub(r"\d", lambda digit: str(int(digit[0])), " ".join(text.split()))


def any_mark() -> str:
    """A regular expression for any currency's mark or code."""
    return "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))


@functools.cache
def _amount() -> re.Pattern[str]:
    marks = any_mark()
    letter = "[A-Za-zÀ-ỹ]"
    return re.compile(
        rf"(?P<open>\()?(?P<minus>(?<![\w)])-)?"
        rf"(?:(?:(?<!{letter})|(?!{letter}))(?:(?P<code>[A-Z]{{3}}) ?(?=[$¥€£]))?(?P<before>{marks}) ?(?P<sign>-)?"
        rf"|(?<![A-Za-z\d.,/:#-])|(?<=-)(?<!\w-))"
        rf"(?P<digits>(?>{_DIGITS}))(?:[.,]--?)?(?P<myriad>[{''.join(_MYRIADS)}])?"
        # In `2 $5.00` the mark belongs to the number that follows it.
        rf"(?: ?(?P<after>{marks})(?!{letter})(?!\d)(?(before)(?! \d)|(?! \d+[.,]\d\d\b(?! ?(?:{marks}))))"
        rf"|(?(before)|(?! ?%|[/:-]\d|{letter})))(?(open)\))"
    )


def _money(match: re.Match[str]) -> Money | None:
    if match["before"] == "R" and not re.search(r"[., ]", match["digits"]):
        return None  # R2 is far more often a name than two rand.
    named = [_CURRENCIES[mark] for mark in (match["code"], match["before"], match["after"]) if mark in _CURRENCIES]
    currency = named[0] if named else ""
    currency = next((code for code in named if code in _SHARED_MARKS.get(currency, ())), currency)
    value = _number(match["digits"], fine=currency in _FINE_CURRENCIES or bool(match["myriad"]))
    if value is None:
        return None
    value *= _MYRIADS.get(match["myriad"], 1)
    return Money(-value if match["minus"] or match["sign"] else value, currency)


def _number(digits: str, *, fine: bool) -> Decimal | None:
    """The last separator is the decimal mark, unless it is one of several alike or a lone one before three digits.

    So `1,250` and `1.250` are both 1250, except in a `fine` currency, which has three decimal places or more.
    """
    groups, separators = re.split(r"\D", digits), re.findall(r"\D", digits)
    if len(digits) > _MAX_DIGITS:
        return None
    fraction = ""
    if separators and separators[-1] in ".," and separators.count(separators[-1]) == 1:
        thousands = len(groups) == 2 and len(groups[1]) == 3 and re.fullmatch(r"[1-9]\d{0,2}", groups[0]) and not fine
        if not thousands:
            fraction = groups.pop()
            separators.pop()
    # India groups by twos above the thousands. Anything else is a date, a version or an address.
    grouped = len(groups[0]) <= 3 and len(groups[-1]) == 3 and all(len(group) in (2, 3) for group in groups[1:])
    if separators and (not grouped or len(set(separators)) > 1):
        return None
    return Decimal(f"{''.join(groups) or 0}.{fraction}")
