"""From a page's text to a typed output, and from an output to the text that templates are filled with.

`$5k`, `3.5 million`, `1万2000円`, `19€99` and `45.00-` are read. `1.2k` with no currency, `19 € 99`, `45-`, a lone
`($45.00)` and a range are refused. `$` and `¥` stay as they are, since the page does not say whose they are.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.spelling import shorten
from cdp_replay.text.money import Money, amounts_in, certain_amounts_in
from cdp_replay.text.numbers import DIGITS, Unclear
from cdp_replay.text.scales import written_out

_LONGEST_AMOUNT_TEXT = 2000
_UNIT = lazy_regex(r"(?<=\d) ?(%|¢|(?![kKMB]\b|[eE][+-]?\d)[^\W\d_]+)")
_COUNT_IN_BRACKETS = lazy_regex(rf"(?<![$€£¥])\(({DIGITS})(?<![.,]\d\d)\)")


def number_in(text: str, decimal: str = ".") -> int | float:
    """The one number in `text`. `decimal` is the page's mark, which decides `1,250`. Raises ValueError."""

    def read(text: str) -> list[Money]:
        text = written_out(text, decimal)
        # `12kg` and `15%` are numbers, but beside a price they only describe it. With only a space in the unit's
        # place, `1 kg 250` would be one number.
        bare = _UNIT.sub(" ; ", text)
        if amounts_in(bare):
            return certain_amounts_in(text, decimal)
        # `(37)` and `(4.5)` are how a page counts and rates reviews.
        return certain_amounts_in(_COUNT_IN_BRACKETS.sub(r"; \1 ;", bare), decimal or ".")

    value = _the_one(text, "number", lambda text: [Money(amount.value) for amount in read(text)]).value
    return int(value) if value == value.to_integral() else float(value)


def money_in(text: str, decimal: str = "") -> dict[str, str]:
    """The one amount in `text`. Its digits stay text, so that no cent is lost to a float. Raises ValueError.

    `decimal` is the page's mark, or "" if it names no language.
    """
    money = _the_one(text, "amount of money", lambda text: certain_amounts_in(text, decimal))
    return {"amount": f"{money.value:f}", "currency": money.currency}


def _the_one(text: str, noun: str, read: Callable[[str], list[Money]]) -> Money:
    try:
        found = read(text[:_LONGEST_AMOUNT_TEXT])
    except Unclear as doubt:
        raise ValueError(f"{shorten(text, 100)!r} holds {doubt}") from None
    if not found or not all(map(found[0].same_as, found)):
        raise ValueError(f"{shorten(text, 100)!r} holds {'more than one' if found else 'no'} {noun}")
    return found[0]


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
