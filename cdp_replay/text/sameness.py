"""Whether a value on the wire means what a person entered. Sites trim, recase, convert and wrap what they are given."""

from __future__ import annotations

import datetime
import html
import itertools
import re
import unicodedata
from decimal import Decimal
from functools import cached_property

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import dates, money, numbers

_TAG = lazy_regex(r"</?[A-Za-z][^<>]*>")
_NOT_A_LETTER = lazy_regex(r"[\W_]+")
_ACCENT = lazy_regex("[\u0300-\u036f]")
_WORD = lazy_regex(r"\d+(?:[.,]\d+)*|[^\W\d_]+")
_FLOAT_NOISE = Decimal("1e-12")
_LONGEST_FIGURE = 60


class Meaning:
    """A text, with each way of reading it worked out once."""

    def __init__(self, text: str) -> None:
        self.text = text

    def is_sent_as(self, sent: Meaning, times: int = 1) -> bool:
        """`times` is 100 where a price is sent in cents."""
        if self.text == sent.text and times == 1:
            return True
        if self._figures and sent._figures:
            pairs = itertools.product(self._figures, sent._figures)
            return any(abs(one * times - other) <= abs(other) * _FLOAT_NOISE for one, other in pairs)
        if times != 1:
            return False
        if self._date and sent._date:
            return _is_same_day(self._date, sent._date)
        return not self._essences.isdisjoint(sent._essences)

    def is_within(self, sent: Meaning, *, as_words: bool = False) -> bool:
        """Whether `sent` holds it among other text. A figure is never found inside a longer one."""
        parts, wholes = (self._words, sent._words) if as_words or self._figures else (self._essences, sent._essences)
        return any(part in whole for part in parts for whole in wholes)

    @cached_property
    def _readings(self) -> set[str]:
        """Angle brackets may be markup, or what the person wrote."""
        return {self.text, html.unescape(self.text), html.unescape(_TAG.sub(" ", self.text))}

    @cached_property
    def _essences(self) -> set[str]:
        return set(filter(None, map(essence, self._readings)))

    @cached_property
    def _words(self) -> set[str]:
        return {f" {' '.join(words)} " for text in self._readings if (words := _WORD.findall(_folded(text)))}

    @cached_property
    def _figures(self) -> set[Decimal]:
        if len(self.text) > _LONGEST_FIGURE or not re.search(r"\d", self.text):
            return set()
        if readings := numbers.readings(self.text):
            return set(readings.values())
        return {amount.value for mark in ".," if (amount := money.read_amount(self.text, mark))}

    @cached_property
    def _date(self) -> dates.WrittenDate | None:
        date = dates.read_date(self.text) if len(self.text) <= _LONGEST_FIGURE else None
        return date if date and date.readings() else None


def essence(text: str, *, accents: bool = False) -> str:
    """Its letters and digits, in one case, and by default without accents."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold() if accents else _folded(text))


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


def _is_same_day(entered: dates.WrittenDate, sent: dates.WrittenDate) -> bool:
    """A moment that is sent in another time zone may fall on the day before or after."""
    slack = datetime.timedelta(days=1 if sent.time else 0)
    return any(abs(one - other) <= slack for one in entered.readings().values() for other in sent.readings().values())
