"""The terms of a payment: the amounts that a demonstration agreed to, and whether a page still asks for just those.

A term is an amount (`$84.00`), or follows a parameter: `${{amount}}`, `${{amount}} + $2.50`, `{{seats}} × $42.00`,
`${{amount}} × 1.03`, `{{seats}} × $42.00 + $6.50`.

A total that differs, a fee or deposit that is new or higher, and a refund that is smaller are all changes. `max_total`
limits an amount's size, whatever its sign.
"""  # noqa: RUF002

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal

from attrs import evolve, frozen

from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching import record_status
from cdp_replay.matching.prices import Price, Prices, RawLines, kind_of, read_prices
from cdp_replay.recipe.templates import fill, generalize
from cdp_replay.text import currencies, lexicon, money, wording
from cdp_replay.text.money import Money

_CENT = Decimal("0.01")
_TERM = lazy_regex(
    r"(?P<mark>[^{}]*)\{\{\s*(?P<name>[\w.]+(?:\([^(){}]+\))?)\s*\}\}(?P<after>[^×*+]*)(?:[×*](?P<times>[^+]+))?(?:\+(?P<plus>.+))?"
)
_COUNT_NAME = lazy_regex(lexicon.pattern("label.quantity"))


@frozen
class _Formula:
    """A parameter times `factor`, plus `offset`. With `counts`, the parameter is a quantity and `factor` its price."""

    name: str
    factor: Decimal = Decimal(1)
    offset: Decimal = Decimal(0)
    counts: bool = False

    def template(self, currency: str) -> str:
        slot = "{{" + self.name + "}}"
        if self.counts:
            text = f"{slot} × {Money(self.factor, currency)}"
        else:
            text = currencies.mark_of(currency) + slot + (f" × {Money(self.factor)}" if self.factor != 1 else "")
        return f"{text} + {Money(self.offset, currency)}" if self.offset else text


@frozen
class _Agreed:
    label: str
    amount: Money
    slack: Decimal = Decimal(0)
    """A site rounds a percentage its own way."""

    def is_met_by(self, asked: Money) -> bool:
        close = abs(asked.value - self.amount.value) <= self.slack
        return close and currencies.same_currency(asked.currency, self.amount.currency)


def terms_of(lines: RawLines, values: Mapping[str, str]) -> dict[str, str]:
    """A destructive step's `terms`, from the lines around its control and the values typed before it."""
    shown = read_prices(lines)
    numbers = {name: amount.value for name, text in values.items() if (amount := money.read_amount(text))}
    terms: dict[str, str] = {}
    for line in shown.totals + shown.of_kind("fee", "refund"):
        formula = next(_formulas(line, shown, numbers), None)
        label = unique = generalize(line.label, values)
        term = formula.template(line.amount.currency) if formula else str(line.amount)
        for repeat in range(2, len(terms) + 2):
            if terms.get(unique, term) != term:
                unique = f"{label} ({repeat})"
        terms[unique] = term
    return terms


def changed_terms(
    agreed: Mapping[str, str], lines: RawLines, values: Mapping[str, str], max_total: str | Decimal | None = None
) -> list[str]:
    """One line for each way in which the page asks for something that was not agreed. Empty if there is none.

    `max_total` takes the place of the agreed totals and fees: anything up to it is agreed.
    """
    terms, shown = _agreed_and_shown(agreed, lines, values)
    refunds = [term for term in terms if kind_of(term.label) == "refund"]
    changes = [change for term in refunds for change in _refund_changes(term, shown)]
    charges = [term for term in terms if term not in refunds]
    if max_total is not None:
        return changes + _over_cap(read_cap(max_total), charges, shown)
    fees = [term for term in charges if kind_of(term.label) == "fee"]
    totals = [term for term in charges if term not in fees]
    return changes + _total_changes(totals, shown) + _fee_changes(fees, shown)


def asked_amounts(lines: RawLines) -> list[str]:
    """What the page asks for, such as `Total: $84.00`, to show to the person who has to say yes."""
    shown = read_prices(lines)
    return list(dict.fromkeys(f"{line.label}: {line.amount}" for line in shown.totals + shown.of_kind("fee", "refund")))


def names_a_total(lines: RawLines) -> bool:
    """Whether a line says that it is a total, which a price in a list or in the control's own name does not."""
    return any(line.kind == "total" and not line.own for line in read_prices(lines).totals)


def lacks_a_term(agreed: Mapping[str, str], lines: RawLines, values: Mapping[str, str]) -> bool:
    """Whether one of the agreed amounts has no line of its label."""
    terms, shown = _agreed_and_shown(agreed, lines, values)
    return any(not _labelled(term, list(shown.lines)) for term in terms)


def read_cap(max_total: str | Decimal) -> Money:
    cap = money.read_amount(max_total) if isinstance(max_total, str) else Money(Decimal(str(max_total)))
    if cap is None or not cap.value.is_finite() or cap.value < 0:
        raise UsageError(f"The most to pay, {max_total!r}, is not an amount. Write it like 120, 99.50 or '€1,250.00'.")
    return cap


def _agreed_and_shown(
    agreed: Mapping[str, str], lines: RawLines, values: Mapping[str, str]
) -> tuple[list[_Agreed], Prices]:
    terms = [_evaluate(label, template, values) for label, template in agreed.items() if label != record_status.LABEL]
    return terms, read_prices(lines, [term.label for term in terms])


def _formulas(line: Price, shown: Prices, numbers: Mapping[str, Decimal]) -> Iterator[_Formula]:
    """The ways in which the page itself shows `line` to follow from a parameter, simplest first."""
    asked = line.amount.value
    extras = [extra for extra in shown.of_kind("fee", "part") if extra is not line and extra.amount.value]
    bases = list(_bases(shown, numbers))
    yield from (base for base in bases if numbers[base.name] * base.factor == asked)
    for base in bases:
        worth = numbers[base.name] * base.factor
        if rate := _rate(line, worth):
            yield evolve(base, factor=base.factor * rate)
        for added in [extras, *([extra] for extra in extras)]:
            if added and worth + sum(extra.amount.value for extra in added) == asked:
                rates = [_rate(extra, worth) for extra in added]
                fixed = sum(extra.amount.value for extra, rate in zip(added, rates, strict=True) if not rate)
                yield evolve(base, factor=base.factor * (1 + sum(rates)), offset=Decimal(fixed))


def _bases(shown: Prices, numbers: Mapping[str, Decimal]) -> Iterator[_Formula]:
    """Each parameter as an amount, and each whole one as a count of something whose price is on the page."""
    prices = [amount.value for line in shown.of_kind("other") for amount in line.amounts if amount.value > 0]
    yield from (_Formula(name) for name, number in numbers.items() if number > 0)
    for name, number in numbers.items():
        # Any price is one times itself, so a 1 is a count only if it is called one.
        if number == int(number) and (number > 1 or (number == 1 and _COUNT_NAME.search(name))):
            yield from (_Formula(name, price, counts=True) for price in prices)


def _rate(line: Price, worth: Decimal) -> Decimal:
    """The percentage in the line's label, as a fraction, if the line is that much of `worth`."""
    percent = re.search(r"(\d{1,2}(?:[.,]\d{1,3})?) ?%", line.label)
    rate = Decimal(percent[1].replace(",", ".")) / 100 if percent else Decimal(0)
    return rate if abs(worth * rate - line.amount.value) <= _CENT else Decimal(0)


def _evaluate(label: str, template: str, values: Mapping[str, str]) -> _Agreed:
    label = money.without_amounts(re.sub(r" \(\d+\)$", "", fill(label, values)))
    term = _TERM.fullmatch(template)
    if term is None:
        return _Agreed(label, _amount(fill(template, values), label))
    given = _amount(fill("{{" + term["name"] + "}}", values), label)
    unit, times, plus = (
        _amount(text, label) for text in (f"{term['mark']}1{term['after']}", term["times"] or "1", term["plus"] or "0")
    )
    value = given.value * times.value + plus.value
    slack = _CENT if term["times"] and value % _CENT else Decimal(0)
    currency = unit.currency or times.currency or plus.currency or given.currency
    return _Agreed(label, Money(value - value % _CENT + _CENT / 2 if slack else value, currency), slack)


def _amount(text: str, label: str) -> Money:
    amount = money.read_amount(text)
    if amount is None:
        raise UsageError(f'The term "{label}" needs an amount, and {text.strip()!r} is not one. Write it like 84.00.')
    return amount


def _labelled(term: _Agreed, lines: list[Price]) -> list[Price]:
    return [line for line in lines if lexicon.fold(line.label) == lexicon.fold(term.label)]


def _total_changes(agreed: list[_Agreed], shown: Prices) -> list[str]:
    if not agreed:
        return [_new(line) for line in shown.totals if line.own and line.amount.value]
    changes = []
    for line in shown.totals:
        # A label may be reworded, but a total that is shown must be one that was agreed.
        rivals = [term for term in agreed if _labelled(term, [line])] or agreed
        is_extra = line.kind != "total" and rivals is agreed and not line.amount.value
        if not is_extra and not any(term.is_met_by(line.amount) for term in rivals):
            changes.append(_differs(rivals[0], line))
    for term in agreed:
        found = _labelled(term, list(shown.lines))
        if found and found[0] not in shown.totals and not any(term.is_met_by(line.amount) for line in found):
            changes.append(_differs(term, found[0]))
        elif not found and not shown.totals:
            changes.append(f"{term.label}: agreed {_rounded(term)}, but the page no longer shows it")
    return list(dict.fromkeys(changes))


def _fee_changes(agreed: list[_Agreed], shown: Prices) -> list[str]:
    changes = []
    unclaimed = [term for term in agreed if not _labelled(term, shown.of_kind("fee"))]
    for line in shown.of_kind("fee"):
        terms = [term for term in agreed if _labelled(term, [line])]
        if renamed := next((term for term in unclaimed if not terms and term.is_met_by(line.amount)), None):
            unclaimed.remove(renamed)
        elif line.amount.value and not any(_is_within(line.amount, term) for term in terms):
            changes.append(_differs(terms[0], line) if terms else _new(line))
    return changes


def _is_within(asked: Money, term: _Agreed) -> bool:
    low_enough = abs(asked.value) <= abs(term.amount.value) + term.slack
    return low_enough and currencies.same_currency(asked.currency, term.amount.currency)


def _refund_changes(term: _Agreed, shown: Prices) -> list[str]:
    lines = _labelled(term, shown.of_kind("refund")) or shown.of_kind("refund") or shown.totals
    if not lines:
        return [f"{term.label}: agreed {_rounded(term)}, but the page no longer shows it"]
    # More money back is no harm, unless the control gives a refund: then it may be ours to pay.
    more_is_fine = not wording.is_refund(shown.name)
    for line in lines:
        larger = abs(line.amount.value) > abs(term.amount.value)
        same_money = currencies.same_currency(line.amount.currency, term.amount.currency)
        if term.is_met_by(line.amount) or (more_is_fine and larger and same_money):
            return []
    return [_differs(term, lines[0])]


def _over_cap(cap: Money, agreed: list[_Agreed], shown: Prices) -> list[str]:
    totals, fees = shown.totals, shown.of_kind("fee")
    if not totals and not fees:
        needed = agreed or wording.moves_money(shown.name)
        return [f"At most {cap} was allowed, but the page shows no total to compare with it"] if needed else []
    largest = max(totals or fees, key=lambda line: abs(line.amount.value))
    asked = largest.amount
    if largest.kind != "total":  # With no total to go by, everything shown may be charged.
        asked = evolve(asked, value=sum((abs(line.amount.value) for line in totals + fees), Decimal(0)))
    else:
        asked = evolve(asked, value=abs(asked.value) + _beyond_total(asked, fees, shown))
    currency = cap.currency or next((term.amount.currency for term in agreed), "")
    limit = _Agreed(largest.label, Money(cap.value, currency))
    if _is_within(asked, limit):
        return []
    return [_differs(limit, evolve(largest, amounts=(asked,))).replace("agreed", "allowed at most", 1)]


def _beyond_total(total: Money, fees: list[Price], shown: Prices) -> Decimal:
    """The fees that the total cannot be holding, because the other lines already add up to it or they exceed it."""
    prices = [line.amount.value for line in shown.of_kind("other", "part")]
    fees = [line for line in fees if not line.own]
    full = sum(prices) == total.value
    return sum((fee for line in fees if (fee := abs(line.amount.value)) > abs(total.value) or full), Decimal(0))


def _rounded(term: _Agreed) -> Money:
    return evolve(term.amount, value=term.amount.value.quantize(_CENT)) if term.slack else term.amount


def _differs(term: _Agreed, line: Price) -> str:
    agreed, asked = _rounded(term), line.amount
    if not currencies.same_currency(agreed.currency, asked.currency):
        return f"{line.label}: agreed {agreed}, asked {asked}, in another currency"
    difference = Money(asked.value - agreed.value, asked.currency or agreed.currency)
    return f"{line.label}: agreed {agreed}, asked {asked}, difference {'+' * (difference.value > 0)}{difference}"


def _new(line: Price) -> str:
    difference = evolve(line.amount, value=abs(line.amount.value))
    return f"{line.label}: not agreed, asked {line.amount}, difference +{difference}"
