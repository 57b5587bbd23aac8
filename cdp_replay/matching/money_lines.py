"""The amounts that a page shows around a control, each with what its label says it is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal

from attrs import frozen

from cdp_replay.recipe import money, scales, wording
from cdp_replay.recipe.money import Money
from cdp_replay.recipe.wording import Words

Kind = Literal["total", "fee", "refund", "part", "other", "unrelated"]
"""A `part` is a tax or a delivery charge: it matters only where no total covers it."""

RawLines = Iterable[Mapping[str, Any]]
"""What `terms.near` in `js/terms.js` returns."""

_MAY_BE_ABBREVIATED = re.compile(r"\d(?:\s?[^\W\d]|€\d)")

_UNRELATED = Words(
    r"advert\w*|sponsored|anzeige|werbung|publicite|publicidad|you sav\w+|savings?|saved|was|rrp|msrp|limit|spent"
    r"|points|raised|orders? (?:over|above)|spend|(?:available|account|current|your|wallet|new|remaining|total) "
    r"balance(?! due)|^balance$|kontostand|guthaben|solde|saldo",
    "广告|広告|余额|残高|잔액",
)
_OFFER = Words(r"from|starting at|up to|only|off|ab|a partir de|desde", "起$")
_SUBTOTAL = Words(r"sub-? ?totale?|zwischensumme|sous-total|subtotaal|items? total|discounts?", "小计|小計|소계")
_TOTAL = Words(
    r"tota+le?t?|^amount$|(?:payment|transfer|order|invoice) amount|amount (?:payable|owed|charged)|due|to pay|payable"
    r"|you(?:'ll| will)? pay|be (?:charged|billed)|\w*summe|gesamt\w*|\w*betrag"
    r"|zu zahlen|montant|a payer|importe|importo"
    r"|a pagar|da pagare|te betalen|bedrag|summa|att betala|i alt|yhteensa|razem|suma|do zapłaty|celkem|toplam|tutar"
    r"|итого|всего|сумма|к оплате|разом|jumlah|tong|συνολο",
    '合计|合計|总计|總計|总额|總額|総額|总价|应付|實付|实付|金额|金額|請求額|합계|총액|금액|المجموع|الاجمالي|कुल|ยอดรวม|סה"כ',
)
_FEE = Words(
    r"fees?|surcharges?|charges?|deposit|penalty|tip|gratuity|commission|hold|prepay\w*|forfeit\w*|\w*gebuhr\w*"
    r"|\w*zuschlag|kaution|anzahlung|pfand|frais|caution|acompte|pourboire|comision|recargo|cargo|fianza|deposito"
    r"|propina|penalizacion|taxa|multa|commissione|cauzione|penale|toeslag|borg|\w*avgift|opłata|kaucja|ucret\w*"
    r"|комиссия|сбор|залог|штраф|biaya|phi",
    "手续费|服务费|手續費|押金|定金|违约金|手数料|キャンセル料|保証金|수수료|보증금|위약금|رسوم|शुल्क",
)
_PART = Words(
    r"tax(?:es)?|vat|gst|hst|shipping|delivery|postage|mwst|ust|versand\w*|tva|livraison|iva|impuestos?|envio|frete"
    r"|spedizione|btw|verzend\w+|moms|ндс|доставка",
    "税|稅|运费|送料|배송비|부가세|ضريبة",
)
_INCLUDED = Words(r"^(?:incl\w*|of which|inkl\w*|davon|dont)|included$")
_BREAKDOWN = Words(r"total (?:tax|vat|shipping|before \w+|excl\w*)|(?:tax|vat|shipping) total")
_FEE_TOTAL = Words(r"total fees?|fees? total|(?:fee|deposit|tip) (?:due|amount|to pay)")
_HELD = Words(r"(?:non-?)?refundable")
_FREE = Words(r"free|gratis|gratuit|kostenlos|бесплатно", "免费|無料|무료")


@frozen
class MoneyLine:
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
class Shown:
    """The control's name and the lines that could be its terms, nearest first."""

    name: str
    lines: tuple[MoneyLine, ...]

    def of_kind(self, *kinds: Kind) -> list[MoneyLine]:
        return [line for line in self.lines if line.kind in kinds]

    @property
    def totals(self) -> list[MoneyLine]:
        """What the control asks for: the amount in its name and the nearest totals, or else the nearest amounts."""
        own = [line for line in self.lines if line.own and line.kind == "total"]
        if wording.deletes(self.name) and not wording.moves_money(self.name):
            return own  # The total of a list is no part of removing one line from it.
        others = [line for line in self.of_kind("total") if not line.own]
        if not others and not own and wording.moves_money(self.name):
            others = self.of_kind("other", "part")
        return own + [line for line in others if line.distance == others[0].distance]


def read_lines(raw: RawLines) -> Shown:
    raw = sorted((line for line in raw if not line.get("status")), key=lambda line: line.get("distance", 0))
    name = next((str(line["text"]) for line in raw if line.get("own")), "")
    lines = [line for line in map(_read_line, raw) if line and line.kind != "unrelated"]
    return Shown(name, tuple(lines))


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


def _read_line(raw: Mapping[str, Any]) -> MoneyLine | None:
    text, own = _in_digits(str(raw.get("text", ""))), bool(raw.get("own"))
    label = money.without_amounts(_in_digits(str(raw.get("label", "")))).strip(" :：-–—·•=()*.,")
    kind = kind_of(label)
    if own and kind not in ("refund", "fee"):
        kind = "total"
    elif kind != "total" and (raw.get("aside") or (kind in ("other", "part") and _OFFER.found_in(label))):
        # A side column can hold the order's summary, so its totals and fees count. Its other prices are adverts.
        kind = kind if kind in ("fee", "refund") and not _OFFER.found_in(label) else "unrelated"
    amounts = _amounts(text, kind, own)
    if amounts and not amounts[-1].currency:
        label = re.sub(r"[\s:：]*\d[\d.,' ]*$", "", label) if raw.get("label") == raw.get("text") else label
    return MoneyLine(label or "Amount", amounts, kind, int(raw.get("distance", 0)), own) if amounts else None


def _in_digits(text: str) -> str:
    """Or `$5k` would pass a limit of 10, and `29€99` would be the same total as `19€99`."""
    try:
        return scales.written_out(text, "") if _MAY_BE_ABBREVIATED.search(text) else text
    except scales.Unclear:
        return text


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
    return tuple(bare[-1:]) if outside.rstrip()[-1:].isdigit() else ()
