"""The amounts that a page shows around a control, each with what its label says it is."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal

from attrs import frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import money, wording
from cdp_replay.text.lexicon import Phrases, fold
from cdp_replay.text.money import Money

Kind = Literal["total", "fee", "refund", "part", "other", "unrelated"]
"""A `part` is a tax or a delivery charge: it matters only where no total covers it."""

RawLines = Iterable[Mapping[str, Any]]
"""What the functions of `page/amounts.py` return."""

_UNRELATED = Phrases("price.unrelated")
_OFFER = Phrases("price.offer")
_SUBTOTAL = Phrases("price.subtotal", "price.discount")
_TOTAL = Phrases("price.total", "price.due")
_FEE = Phrases("price.fee")
_PART = Phrases("price.part")
_INCLUDED = Phrases("price.included")
_BREAKDOWN = Phrases("price.breakdown")
_FEE_TOTAL = Phrases("price.fee_total")
_HELD = Phrases("price.held")
_FREE = Phrases("price.free")
_LAST_NUMBER_BACKWARDS = lazy_regex(r"[\d.,' ]*\d(?:[-−](?=[\s:：]))?[\s:：]*")


@frozen
class Price:
    label: str
    amounts: tuple[Money, ...]
    kind: Kind
    distance: int = 0
    """How many levels above the control the two meet."""
    own: bool = False
    """It is the control's own name."""

    @property
    def amount(self) -> Money:
        """In `2 at $4 = $8` the last is what is asked. (Amounts in brackets are already left out.)"""
        return self.amounts[-1]


@frozen
class Prices:
    """The control's name and the lines that could be its terms, nearest first."""

    name: str
    lines: tuple[Price, ...]

    def of_kind(self, *kinds: Kind) -> list[Price]:
        return [line for line in self.lines if line.kind in kinds]

    @property
    def totals(self) -> list[Price]:
        """What the control asks for: the amount in its name and the nearest totals, or else the nearest amounts."""
        own = [line for line in self.lines if line.own and line.kind == "total"]
        if wording.deletes(self.name) and not wording.moves_money(self.name):
            return own  # The total of a list is no part of removing one line from it.
        others = [line for line in self.of_kind("total") if not line.own]
        if not others and not own and wording.moves_money(self.name):
            others = self.of_kind("other", "part")
        return own + [line for line in others if line.distance == others[0].distance]


def read_prices(raw: RawLines, agreed: Collection[str] = ()) -> Prices:
    """`agreed` are labels that are known to stand before an amount, even if it has no currency and no cents."""
    known = {fold(label) for label in agreed}
    raw = sorted((line for line in raw if not line.get("status")), key=lambda line: line.get("distance", 0))
    name = next((str(line["text"]) for line in raw if line.get("own")), "")
    lines = [line for each in raw if (line := _read_line(each, known)) and line.kind != "unrelated"]
    return Prices(name, tuple(lines))


def kind_of(label: str) -> Kind:
    label = _HELD.removed_from(label)
    if _UNRELATED.found_in(label):
        return "unrelated"
    if _SUBTOTAL.found_in(label):
        return "other"
    if _BREAKDOWN.found_in(label) or _INCLUDED.found_in(label):
        return "part"
    fee = _FEE.found_in(label)
    if wording.is_refund(label) and not (fee and _is_fee_first(label)):
        return "refund"
    if _TOTAL.found_in(label) and not _FEE_TOTAL.found_in(label):
        return "total"
    if _PART.found_in(label):
        return "part"
    return "fee" if fee else "other"


def _is_fee_first(label: str) -> bool:
    """`Refund fee` and `a fee comes off your refund` are fees; `refund after fees` and `deposit refund` are refunds."""
    words = label.split()
    return words[1:] == ["fee"] or not wording.is_refund(" ".join(words[:3]))


def _read_line(raw: Mapping[str, Any], known: Collection[str]) -> Price | None:
    text, own = money.in_digits(str(raw.get("text", ""))), bool(raw.get("own"))
    label = money.without_amounts(str(raw.get("label", ""))).strip(" :：-–—·•=()*.,")
    if fold(words := _without_last_figure(label)) in known:
        label = words
    kind = kind_of(label)
    if own and kind not in ("refund", "fee"):
        kind = "total"
    elif kind != "total" and (raw.get("aside") or (kind in ("other", "part") and _OFFER.found_in(label))):
        # A side column can hold the order's summary, so its totals and fees count. Its other prices are adverts.
        kind = kind if kind in ("fee", "refund") and not _OFFER.found_in(label) else "unrelated"
    amounts = _amounts(text, kind, own)
    if amounts and not amounts[-1].currency:
        label = _without_last_figure(label) if raw.get("label") == raw.get("text") else label
    return Price(label or "Amount", amounts, kind, int(raw.get("distance", 0)), own) if amounts else None


def _amounts(text: str, kind: Kind, own: bool) -> tuple[Money, ...]:
    outside = text.partition("(")[0] + " " + text.partition(")")[2]
    if marked := money.amounts_in(outside) or money.amounts_in(text):
        return tuple(marked)
    bare = money.amounts_in(outside, bare=True)
    # With no currency, only cents or a label that ends where the number begins tell an amount from a count.
    with_cents = [amount for amount in bare if amount.value.as_tuple().exponent == -2]
    if with_cents:
        return tuple(with_cents)
    if kind not in ("total", "fee", "refund") or own:
        return ()
    if _FREE.found_in(text):
        return (Money(Decimal(0)),)
    return tuple(bare[-1:]) if re.search(r"\d-?\s*$", outside) else ()


def _without_last_figure(label: str) -> str:
    """Read from the end, since a search would start again at each digit and each space."""
    figure = _LAST_NUMBER_BACKWARDS.match(label[::-1])
    return label[: -figure.end()] if figure else label
