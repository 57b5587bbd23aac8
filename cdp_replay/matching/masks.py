"""Whether a field that formats its text shows the value that was typed, and no other."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

_NUMBER = r"\d{1,3}(?:[., '’]\d{3})+(?:[.,]\d{1,3})?|\d+(?:[.,]\d{1,8})?"
_TYPED_AMOUNT = rf"[^\d+]*({_NUMBER})\D*"
_SHOWN_AMOUNT = rf"[^\d+]*({_NUMBER})[^\d_]*"
_CENTURIES = ("19", "20")


def essence(text: str) -> str:
    """What a mask leaves alone: letters and digits, in whatever case."""
    return "".join(character for character in unicodedata.normalize("NFKC", text).casefold() if character.isalnum())


def shows_all_of(shown: str, typed: str) -> bool:
    rest = iter(essence(shown))
    return all(character in rest for character in essence(typed))


def only_groups(shown: str, typed: str) -> bool:
    """`1,250` for `1250`, or `555-0134` for `5550134`. A demonstration's value may have been too short to show this."""
    rest = iter(shown)
    if essence(shown) != essence(typed) or not all(character in rest for character in typed):
        return False
    if not re.search(r"\d", typed) or _is_negative(shown) != _is_negative(typed):
        return False
    amounts = re.fullmatch(_SHOWN_AMOUNT, shown), re.fullmatch(_TYPED_AMOUNT, typed)
    if amounts[0] and amounts[1]:
        return not _readings(amounts[0][1]).isdisjoint(_readings(amounts[1][1]))
    return True


def shows_another_number(shown: str, typed: str, *, was_blank: bool) -> bool:
    """Whether digits were added to the typed ones, or an amount's point or sign has moved.

    A mask may add a country code, zeros that pad, a century, and `.00`. Other digits that stand apart can be the
    mask's own only if the field `was_blank`: otherwise they are what is left of its old value.
    """
    shown, typed = (unicodedata.normalize("NFKC", text).strip() for text in (shown, typed))
    shown, typed = (re.sub(r"^([-−]?)(?=[.,]\d)", r"\g<1>0", text) for text in (shown, typed))
    digits = re.sub(r"\D", "", typed)
    if not digits or re.fullmatch(rf"\+\d{{1,3}}{digits}", shown):
        return False
    typed_amount, shown_amount = re.fullmatch(_TYPED_AMOUNT, typed), re.fullmatch(_SHOWN_AMOUNT, shown)
    if typed_amount and shown_amount and re.search(r"[.,]", typed_amount[1] + shown_amount[1]):
        lost_its_sign = typed.startswith("-") and not re.search(r"[-−(]", shown)
        return lost_its_sign or not _is_same_amount(shown_amount[1], typed_amount[1])
    groups = re.findall(r"\d+", shown)
    has_own_prefix = re.match(r"\W*\+|[^\W\d]", shown) is not None
    starts = range(len(groups)) if was_blank else range(1 + has_own_prefix)
    return not any(_spells(groups[start:], digits, may_go_on=was_blank) for start in starts)


def _is_negative(text: str) -> bool:
    """`-5`, `$-5` or `(5)`, but not `INV-5` or `(415) 555-0134`."""
    return re.fullmatch(r"\W*[-−].*|\W*\(\W*[\d.,]+\)", text) is not None


def _is_same_amount(shown: str, typed: str) -> bool:
    # A mask that fills from the cents upwards shows 1250 as 12.50.
    fills_from_cents = typed.isdigit() and int(re.sub(r"\D", "", shown)) == int(typed)
    return fills_from_cents or not _readings(shown).isdisjoint(_readings(typed))


def _readings(number: str) -> set[Decimal]:
    """`1,250` is one and a quarter in half of the world."""
    whole, fraction = re.sub(r"\D", "", number), re.search(r"([.,])(\d+)$", number)
    if not fraction:
        return {Decimal(whole)}
    readings = {Decimal(whole)} if len(fraction[2]) == 3 else set()
    if number.count(fraction[1]) == 1:
        readings.add(Decimal(f"{whole}e-{len(fraction[2])}"))
    return readings


def _spells(groups: list[str], digits: str, *, may_go_on: bool) -> bool:
    """Whether the groups, less their padding, are the digits in order."""
    reached = {0}
    for group in groups:
        if may_go_on and len(digits) in reached:
            return True
        padding = len(group) - len(group.lstrip("0"))
        forms = {group[cut:] for cut in range(padding + 1)}
        if len(groups) > 1 and len(group) == 4 and group.startswith(_CENTURIES):
            forms.add(group[2:])
        reached = {at + len(form) for at in reached for form in forms if digits.startswith(form, at)}
    return len(digits) in reached
