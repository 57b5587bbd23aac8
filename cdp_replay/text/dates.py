"""The one reader of dates. Like a number, a date has a reading for each order in which it is a real day."""

from __future__ import annotations

import contextlib
import datetime
import re

from attrs import frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon

_DATE = lazy_regex(r"(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})(?:([T ]+)(\d{1,2}:\d\d.*))?")
_CLOCK = lazy_regex(r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?")
_RELATIVE = lazy_regex(r"today(?: ?([+-]) ?([0-9]{1,4}) ?(d|days?|w|weeks?|m|months?|y|years?)?)?")
_NEAR_DAYS = {"tomorrow": "today+1", "yesterday": "today-1"}


@frozen
class WrittenDate:
    """A date's three numbers as they stand, and the time that may follow."""

    fields: tuple[str, str, str]
    separator: str
    before_time: str = ""
    time: str = ""

    @property
    def has_century(self) -> bool:
        return 4 in (len(self.fields[0]), len(self.fields[2]))

    @property
    def order(self) -> str | None:
        """`ymd`, `dmy` or `mdy`, if the date itself shows which. Nobody puts the month first with dots."""
        first, second, _ = self.fields
        if len(first) == 4:
            return "ymd"
        return "dmy" if int(first) > 12 or self.separator == "." else "mdy" if int(second) > 12 else None

    @property
    def is_same_either_way(self) -> bool:
        return int(self.fields[0]) == int(self.fields[1])

    def readings(self) -> dict[str, datetime.date]:
        """By order, the real days that it can be. With no century it is none."""
        days = {}
        for order in ("ymd",) if self.order == "ymd" else ("dmy", "mdy") if self.has_century else ():
            with contextlib.suppress(ValueError):
                days[order] = datetime.date(*(int(self.fields[order.index(part)]) for part in "ymd"))
        return days


def read_date(text: str) -> WrittenDate | None:
    """The date that the whole of `text` is. `30 Apr 2031` is given as `2031-04-30`."""
    if found := _DATE.fullmatch(text.strip()):
        return WrittenDate((found[1], found[3], found[4]), found[2], found[5] or "", found[6] or "")
    words = re.findall(r"[a-z]+|\d+", text[:40].lower())
    months = [month for word in words if (month := lexicon.keys_by_word("months").get(word))]
    numbers = sorted(filter(str.isdigit, words), key=len)
    if len(words) == 3 and len(months) == 1 and len(numbers) == 2 and len(numbers[0]) <= 2 and len(numbers[1]) == 4:
        return WrittenDate((numbers[1], months[0].zfill(2), numbers[0].zfill(2)), "-")
    return None


def is_date(text: str) -> bool:
    """Whether it is a real day, in digits and in some usual order, and so fit to be typed as it stands."""
    date = read_date(text) if text.isascii() and _DATE.fullmatch(text) else None
    return date is not None and bool(date.readings()) and (not date.time or bool(_CLOCK.fullmatch(date.time)))


def relative_day(text: str, today: datetime.date) -> datetime.date | None:
    """The day that `today`, `tomorrow`, `today+14` or `today-1m` is. A month on from the 31st is that month's last."""
    words = text.strip().lower()
    if not (found := _RELATIVE.fullmatch(_NEAR_DAYS.get(words, words))):
        return None
    amount, unit = int(f"{found[1] or ''}{found[2] or 0}"), (found[3] or "d")[0]
    if unit in "dw":
        return today + datetime.timedelta(days=amount * (7 if unit == "w" else 1))
    year, month = divmod(today.year * 12 + today.month - 1 + amount * (12 if unit == "y" else 1), 12)
    for day in range(today.day, today.day - 4, -1):
        with contextlib.suppress(ValueError):
            return datetime.date(year, month + 1, day)
    return None
