"""From a page's text to a typed output, and from an output to the text that templates are filled with."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from cdp_replay.recipe import figures
from cdp_replay.recipe.money import Figure, Money, amounts_in, figures_in
from cdp_replay.recipe.scales import Unclear, written_out
from cdp_replay.recipe.spelling import shorten

_LONGEST_AMOUNT_TEXT = 2000
_THREE_PLACES = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![.,]?\d|[.,]-)")
_UNIT = re.compile(r"(?<=\d) ?(%|(?![kKMB]\b|[eE][+-]?\d)[^\W\d_]+)")
_ROUNDED = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[.,]\d\d?)? [kKM]|\d{1,3}[.,]\d\d? B)\b")


def number_in(text: str, decimal: str = ".") -> int | float:
    """The one number in `text`. `decimal` is the page's mark, which decides `1,250`. Raises ValueError."""
    with _quoting(text):
        plain = written_out(text[:_LONGEST_AMOUNT_TEXT], decimal)
        plain = _THREE_PLACES.sub(lambda found: found[0] + "0" * (found[2] == (decimal or ".")), plain)
        values = set(map(figures.number_of, _figures_in(_without_units(plain))))
    value: Decimal = _the_one(text, values, "number")
    return int(value) if value == value.to_integral() else float(value)


def money_in(text: str, decimal: str = "") -> dict[str, str]:
    """The one amount in `text`. Its digits stay text, so that no cent is lost to a float. Raises ValueError.

    `decimal` is the page's mark, or "" if it names no language.
    """
    with _quoting(text):
        found = _figures_in(written_out(text[:_LONGEST_AMOUNT_TEXT], decimal))
        amounts = [figures.money_of(figure, decimal) for figure in found]
    distinct = [money for index, money in enumerate(amounts) if not any(map(money.same_as, amounts[:index]))]
    money: Money = _the_one(text, distinct, "amount of money")
    amount = f"{money.value:f}"
    return {"amount": amount, "currency": money.currency}


def _without_units(text: str) -> str:
    """`12kg` and `15%` are numbers, but beside a price they are only what describes it."""
    bare = _UNIT.sub(" ; ", text)  # With only a space in the unit's place, `1 kg 250` would be one number.
    return text if amounts_in(bare) else bare


def _figures_in(text: str) -> list[Figure]:
    found = figures_in(text)
    if any(not figure.money.currency and _ROUNDED.match(figure.digits + figure.after) for figure in found):
        raise Unclear("a number whose letter may or may not multiply it")
    return found


@contextlib.contextmanager
def _quoting(text: str) -> Iterator[None]:
    try:
        yield
    except Unclear as doubt:
        raise ValueError(f"{shorten(text, 100)!r} holds {doubt}") from None


def _the_one(text: str, found: Any, noun: str) -> Any:
    if len(found) != 1:
        raise ValueError(f"{shorten(text, 100)!r} holds {'more than one' if found else 'no'} {noun}")
    return next(iter(found))


def table_from(headings: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> list[dict[str, str]]:
    """A column is named by the headings above it or, with none or one that is taken, by its number from 1."""
    names: dict[str, None] = {}
    for column in range(max(map(len, [*headings, *rows]), default=0)):
        above = dict.fromkeys(line[column] for line in headings if column < len(line) and line[column])
        name = " ".join(above)
        while not name or name in names:
            name = f"{name} {column + 1}".strip()
        names[name] = None
    return [dict(zip(names, [*row, *[""] * len(names)], strict=False)) for row in rows]


def template_values(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """`{{price}}` is the amount, and `{{price.currency}}` or `{{row.Name}}` a field. A list is its JSON."""
    if isinstance(value, Mapping):
        for field, inner in value.items():
            yield from template_values(f"{name}.{field}", inner)
        if value.keys() == {"amount", "currency"}:
            value = value["amount"]
    if isinstance(value, float):
        value = f"{Decimal(repr(value)):f}"
    yield name, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
