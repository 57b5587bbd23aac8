"""The numbers in a question that say how many or how much, rather than which one or when."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cdp_replay.text import lexicon, money

_NUMBER = r"(?<![A-Za-z\d#/:.,_-])\d+(?:[.,]\d+)*(?![A-Za-z\d/_-]|[:.,]\d)"
_YEAR = r"(?:19|20)\d\d\b"
_DATE = (
    rf"\b\d\d?\.? (?:\w+ )?[^\W\d]+\.?,? (?:\w+ )?{_YEAR}"
    rf"|(?:(?<![^\W\d])|(?<=\d日))[^\W\d]+\.? \d\d?,? {_YEAR}"
    r"|(?<!\d)\d+(?:年.{0,200}?日|(?:[./-]\d+){2})"
)
# A number that ends its phrase, as in `Delete order 1042?`, says which one. Any other may say how many or how much.
_FIGURE = rf"{_NUMBER}(?= ?[^\W\d])|(?<=[:：(] ){_NUMBER}|(?<=[：(]){_NUMBER}|{_NUMBER}(?<=[.,]\d\d)"
_TIME_UNITS = lexicon.Phrases("counter.time_units")
_NUMBERED = lexicon.Phrases("counter.numbered_things")


class Count(NamedTuple):
    number: int
    word: str
    """What is counted."""

    def __str__(self) -> str:
        return f"{self.number} {self.word}"


def figures_in(message: str) -> Iterator[re.Match[str]]:
    return re.finditer(_FIGURE, re.sub(_DATE, " ", message))


def counts_in(text: str) -> list[Count]:
    """As in `3 drafts` and `Drafts: 3`. Amounts, dates and lengths of time are none."""
    counts = []
    for found in figures_in(money.without_amounts(re.sub(r"(?<=\d)[\u00a0\u202f](?=\d{3}\b)", "", text))):
        amount, lead = money.read_amount(found[0]), found.string[: found.start()]
        before = "".join(re.findall(r"[^\W\d]+", lead)[-1:])
        after = re.match(r" ?([^\W\d]{1,24})", found.string[found.end() :])
        word = after[1] if after else before[-24:]
        says_which = _NUMBERED.is_all_of(before) and lead.rstrip().endswith(before)
        is_a_date = lexicon.fold(word) in lexicon.keys_by_word("months")
        if amount and word and not (amount.value % 1 or says_which or is_a_date or _TIME_UNITS.is_all_of(word)):
            counts.append(Count(int(amount.value), word))
    return counts
