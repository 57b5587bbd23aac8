"""Whether a field that formats its text shows the value that was typed, and no other."""

from __future__ import annotations

import re
from decimal import Decimal

from cdp_replay.text import money, numbers, sameness

_CENTURIES = ("19", "20")


def letters_and_digits(text: str) -> str:
    """What a mask leaves alone. A field that shows `ano` has not taken `año`."""
    return sameness.essence(text, accents=True)


def shows_all_of(shown: str, typed: str) -> bool:
    rest = iter(letters_and_digits(shown))
    return all(character in rest for character in letters_and_digits(typed))


def only_groups(shown: str, typed: str) -> bool:
    """`1,250` for `1250`, or `555-0134` for `5550134`. A demonstration's value may have been too short to show this."""
    rest = iter(shown)
    if letters_and_digits(shown) != letters_and_digits(typed) or not all(character in rest for character in typed):
        return False
    if not re.search(r"\d", typed) or _is_negative(shown) != _is_negative(typed):
        return False
    amounts = _readings(shown), _readings(typed)
    return not all(amounts) or not amounts[0].isdisjoint(amounts[1])


def shows_another_number(shown: str, typed: str, *, was_blank: bool) -> bool:
    """Whether digits were added to the typed ones, or an amount's point or sign has moved.

    A mask may add a country code, zeros that pad, a century, and `.00`. Other digits that stand apart can be the
    mask's own only if the field `was_blank`: otherwise they are what is left of its old value.
    """
    shown, typed = (re.sub(r"^(-?)(?=[.,]\d)", r"\g<1>0", numbers.normalized(text)) for text in (shown, typed))
    digits = re.sub(r"\D", "", typed)
    if not digits or re.fullmatch(rf"\+\d{{1,3}}{digits}", shown):
        return False
    # A mask that still has places to fill shows no amount yet.
    if _readings(typed) and _readings(shown) and not re.search(r"\d\D*_", shown):
        if _is_negative(typed) and not re.search(r"[-(]", shown):
            return True
        if re.search(r"\d[.,]\d", f"{typed} {shown}"):
            return not _is_same_amount(shown, typed)
    groups = re.findall(r"\d+", shown)
    has_own_prefix = re.match(r"\W*\+|[^\W\d]", shown) is not None
    starts = range(len(groups)) if was_blank else range(1 + has_own_prefix)
    return not any(_spells(groups[start:], digits, may_go_on=was_blank) for start in starts)


def _is_negative(text: str) -> bool:
    """`-5 kg`, `$-5`, `5.00-` or `(5)`, but not `INV-5` or `(415) 555-0134`."""
    amount = money.read_amount(text)
    if amount:
        return amount.value < 0
    return re.match(r"\W*[-−]|[^\w(]*\(\W*(?:\d[\d.,]*|[.,])\)$", text) is not None


def _is_same_amount(shown: str, typed: str) -> bool:
    # A mask that fills from the cents upwards shows 1250 as 12.50.
    digits = [re.sub(r"\D", "", text).lstrip("0") for text in (shown, typed)]
    fills_from_cents = digits[0] == digits[1] and not re.search(r"\d\D+\d", typed)
    return fills_from_cents or not _readings(shown).isdisjoint(_readings(typed))


def _readings(text: str) -> set[Decimal]:
    """The sizes that a field's one number can have, whatever unit stands around it."""
    found = re.fullmatch(rf"[^\d+]*({numbers.DIGITS})\D*", numbers.normalized(text))
    return set(numbers.readings(found[1]).values()) if found else set()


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
