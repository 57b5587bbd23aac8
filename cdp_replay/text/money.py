"""Amounts in a text, with what their surroundings do to them: a currency, a sign, cents or a third decimal place.

Each has one likeliest reading, and may have a doubt. What only compares amounts takes the reading (`amounts_in`), and
what hands one to the user refuses a doubtful one (`certain_amounts_in`).
"""

from __future__ import annotations

import contextlib
import functools
import re
from decimal import Decimal

from attrs import frozen

from cdp_replay.text import currencies, lexicon, numbers, scales
from cdp_replay.text.numbers import Unclear

_MAX_DIGITS = 24
_UNTIL = rf"(?P<until> ?[-~〜—] ?| {lexicon.pattern('number.until')} )"
_OTHER_END = r"(?P<end>(?<![\d.,])\d++(?:[.,]\d++)*+)"
_TWO_DIGITS = r" \d\d(?![\w%]|[.,:/-]\d| %)"
_CENTS = rf" ?(?:¢|{lexicon.pattern('currency.cents')}\b)"
_MAYBE_CENTS = rf" {lexicon.pattern('currency.maybe_cents')}\b"
_FINELY_PRICED = rf"(?i)(?: ?/ ?| {lexicon.pattern('number.per')} ){lexicon.pattern('currency.finely_priced')}\b"


@frozen
class Money:
    """`currency` is an ISO code, a mark that several share (`$`), or "" for a bare number."""

    value: Decimal
    currency: str = ""

    def __str__(self) -> str:
        """One notation that `amounts_in` reads back as the same amount."""
        places = max(-int(self.value.normalize().as_tuple().exponent), 2)
        digits = f"{abs(self.value):.{places + (places == 3)}f}"  # Three places would read as thousands.
        return f"{'-' * (self.value < 0)}{currencies.mark_of(self.currency)}{digits}"

    def same_as(self, other: Money) -> bool:
        return self.value == other.value and currencies.same_currency(self.currency, other.currency)


def amounts_in(text: str, *, bare: bool = False) -> list[Money]:
    """The amounts in `text` that name a currency. With `bare`, a text with none of those gives its plain numbers."""
    found = [_Reading(figure, "").money for figure in _figures_in(in_digits(text))]
    return [money for money in found if money.currency] or (found if bare else [])


def certain_amounts_in(text: str, decimal: str = "") -> list[Money]:
    """As `amounts_in` with `bare`, but a doubt raises Unclear. `decimal` is the page's mark, if it names a language."""
    found = [_Reading(figure, decimal) for figure in _figures_in(scales.written_out(text, decimal))]
    if doubts := [doubt for reading in found for doubt in reading.doubts]:
        raise Unclear(doubts[0])
    return [reading.money for reading in found]


def read_amount(text: str, decimal: str = "") -> Money | None:
    """The amount that the whole of `text` is, with or without a currency."""
    text = in_digits(text, decimal)
    found = _figures_in(text.removeprefix("+"))
    if len(found) != 1 or not re.fullmatch(rf"(?:- )?\0(?:-|{_CENTS})?", f"{found[0].before}\0{found[0].after}"):
        return None
    return _Reading(found[0], decimal).money


def without_amounts(text: str) -> str:
    """`text` with its amounts of money taken out, so that `Pay $5` and `Pay 5,00 €` are both `Pay`."""

    def remove(match: re.Match[str]) -> str:
        return " " if match["before"] or match["after"] or _has_cents(match["digits"]) else match[0]

    return " ".join(_amount().sub(remove, in_digits(text)).split())


def in_digits(text: str, decimal: str = "") -> str:
    """With abbreviations written out, or `$5k` would pass a limit of 10 and `29€99` be the same total as `19€99`."""
    with contextlib.suppress(Unclear):
        return scales.written_out(text, decimal)
    return numbers.normalized(text)


def _has_cents(digits: str) -> bool:
    return bool(re.search(r"[.,]\d\d$", digits))


@functools.cache
def _amount() -> re.Pattern[str]:
    marks, letter = currencies.ANY_MARK, "[A-Za-zÀ-ỹ]"
    return re.compile(
        rf"(?P<open>\()?(?P<minus>(?<![\w)])-)?"
        rf"(?:(?:(?<!{letter})|(?!{letter}))(?:(?P<code>[A-Z]{{3}}) ?(?=[$¥€£]))?(?P<before>{marks}) ?(?P<sign>-)?"
        rf"|(?<![A-Za-z\d.,/:#-])|(?<=-)(?<!\w-))"
        rf"(?P<digits>{numbers.DIGITS})(?:[.,]--?)?"
        # In `2 $5.00` the mark belongs to the number that follows it.
        rf"(?:(?P<trailing>-(?= ))? ?(?P<after>{marks})(?!{letter})(?!\d)"
        rf"(?(before)(?! \d)|(?! \d+[.,]\d\d\b(?! ?(?:{marks}))))"
        rf"|(?(before)|(?! ?%|[/:-]\d|{letter})))(?(open)\))"
    )


@frozen
class _Figure:
    """An amount where it stands in a text. `before` and `after` reach as far as the next amount."""

    match: re.Match[str]
    currency: str
    before: str
    after: str


def _figures_in(text: str) -> list[_Figure]:
    found = [
        (match, currencies.named_by(match["code"], match["before"], match["after"]))
        for match in (_amount().finditer(text) if re.search(r"\d", text) else ())
        if len(match["digits"]) <= _MAX_DIGITS and numbers.plain_forms(match["digits"])
        if match["before"] != "R" or not match["digits"].isdigit()  # R2 is far more often a name than two rand.
    ]
    found = [(match, currency) for match, currency in found if currency] or found
    ends, starts = [0, *(match.end() for match, _ in found)], [*(match.start() for match, _ in found), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    return [_Figure(match, currency, *gaps[index : index + 2]) for index, (match, currency) in enumerate(found)]


class _Reading:
    """A figure's likeliest value, and the doubts about it."""

    def __init__(self, figure: _Figure, decimal: str) -> None:
        self._match, self._currency = figure.match, figure.currency
        self._before, self._after = figure.before, figure.after
        self._digits, self._mark_leads = figure.match["digits"], bool(figure.match["before"])
        self.doubts: list[str] = []
        size, currency = self._size(decimal), figure.currency
        if self._is_end_of_range(size):
            self.doubts.append("a range, not one value")
        if currency and self._has_loose_cents():
            self.doubts.append("two numbers that may be one amount and its cents")
        if not currency and (cents := re.match(_CENTS, self._after)):
            size, currency = size.scaleb(-2), "$" if "¢" in cents[0] else ""
        elif not currency and re.match(_MAYBE_CENTS, self._after):
            self.doubts.append("an amount that may be in cents")
        elif not currency and scales.may_be_rounded(self._digits + self._after):
            self.doubts.append("a number whose letter may or may not multiply it")
        self.money = Money(-size if size and self._is_negative() else size, currency)

    def _size(self, decimal: str) -> Decimal:
        values = numbers.readings(self._digits).values()
        return min(values) if self._has_three_places(decimal) else max(values)

    def _has_three_places(self, decimal: str) -> bool:
        """Whether `3.499` is less than four. Few prices are, and `lang` is often wrong, so it takes a second sign."""
        separator = numbers.lone_separator(self._digits)
        # In `1.299,-` the dash stands for the decimals.
        if not separator or self._currency in currencies.NO_PLACES or re.search(r"\d[.,]-", self._match[0]):
            return False
        if self._currency in currencies.THREE_PLACES:
            return True
        is_fine = bool(re.match(_FINELY_PRICED, self._after))
        usual = currencies.usual_decimal(self._currency, mark_leads=self._mark_leads)
        if separator != (decimal or "."):
            if not is_fine:
                return False
        elif is_fine or (decimal and (not self._currency or separator == usual)):
            return True
        elif usual and separator != usual and (usual == "." or not decimal):
            return False
        self.doubts.append(f"an amount whose {separator!r} may mark thousands or decimals")
        return False

    def _is_negative(self) -> bool:
        """A doubtful minus is taken for one, so that a credit never compares equal to a charge of the same size."""
        if self._match["minus"] or self._match["sign"]:
            return True
        # Accounts put a loss in brackets, and shops an old price. After words, as in `Express ($5)`, it is an aside.
        is_enclosed = self._match["open"] or (self._before.endswith("(") and self._after.startswith(")"))
        if is_enclosed and not re.search(r"\w ?\(?$", self._before[-3:]):
            self.doubts.append("an amount in brackets, which may or may not be negative")
            return True
        following = self._match.string[self._match.end() :][:2]
        # `¥1,000-` only says that nothing follows.
        trails = (self._match["trailing"] or following in ("-", "- ")) and self._currency not in ("¥", "JPY")
        if trails and _has_cents(self._digits) and following != "- ":
            return True
        if trails or (self._match.start() == 2 and self._before == "- "):
            self.doubts.append("a dash that may or may not be a minus")
            return True
        return False

    def _is_end_of_range(self, size: Decimal) -> bool:
        """In `$10-20` and `10 - 20 €` one mark serves both ends. `$20 - 2 items` does not rise, so it is no range."""
        if self._mark_leads:
            found = re.match(rf"{_UNTIL}{_OTHER_END}(?! ?%)", self._after)
        else:
            found = re.search(rf"{_OTHER_END}{_UNTIL}$", self._before)
        if not found or not (others := numbers.readings(found["end"]).values()):
            return False
        return (max(others) > size if self._mark_leads else max(others) < size) or " " not in found["until"]

    def _has_loose_cents(self) -> bool:
        """`19 € 99`, `19 €99`, `19$99` and `$19 99`, but not `2 $50` or `$19 12 left`."""
        if _has_cents(self._digits):
            return False
        if re.match(rf"(?: and)? \d\d?{_CENTS}", self._after):
            return True
        if not self._mark_leads:
            return bool(re.match(_TWO_DIGITS, self._after))
        units = r"\d ?$" if self._currency == "EUR" else r"\d$"
        is_cents = len(self._digits) == 2 and re.search(units, self._before[-2:])
        return bool(is_cents or re.match(rf"{_TWO_DIGITS}(?! \w)", self._after))
