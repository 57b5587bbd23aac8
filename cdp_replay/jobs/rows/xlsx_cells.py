"""A workbook's stored values, as its sheets show them."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from cdp_replay.jobs.rows.table import Broken, Exact

_KEPT_DIGITS = 15
_LONGEST_FORMAT = 255
_SHOWN_AS_STORED = re.compile(r"0|-?([1-9][0-9]*|0(?=\.))(\.[0-9]*[1-9])?")


class Display:
    def __init__(self, styles: Sequence[int], own_formats: Mapping[int, str], *, counts_from_1904: bool) -> None:
        """`styles` has the id of each style's number format, which is a built-in one unless it is in `own_formats`."""
        self._styles, self._own_formats, self._counts_from_1904 = styles, own_formats, counts_from_1904
        self._writers: dict[str, Callable[[str], str]] = {}

    def shown(self, stored: str, kind: str, style: str) -> str:
        if kind == "n":
            if style not in self._writers:
                self._writers[style] = self._writer(int(style))
            return self._writers[style](stored)
        if kind == "e":
            return _error(stored)
        if kind == "b":
            return "true" if int(stored) else "false"
        if kind == "d":
            from openpyxl.utils.datetime import from_ISO8601

            return _moment(from_ISO8601(stored))
        return stored.replace("_x000D_", "")

    def _writer(self, style: int) -> Callable[[str], str]:
        from openpyxl.styles import numbers
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        format_id = self._styles[style] if style < len(self._styles) else 0
        code = (self._own_formats.get(format_id) or numbers.BUILTIN_FORMATS.get(format_id, "General"))[:_LONGEST_FORMAT]
        if numbers.is_date_format(code):
            epoch, is_span = MAC_EPOCH if self._counts_from_1904 else WINDOWS_EPOCH, numbers.is_timedelta_format(code)

            def write_date(stored: str) -> str:
                try:
                    return _moment(from_excel(float(stored), epoch, timedelta=is_span))
                except (OverflowError, ValueError):
                    return _error("#VALUE!")

            return write_date
        if code == "General":
            return _general_number
        layout = re.sub(r'"[^"]*"|\[[^\]]*\]|[_*].|\\', "", code.split(";")[0])
        return lambda stored: _number(float(stored), layout)


def _error(name: str) -> str:
    return Broken(f"shows the error {name}. Mend its formula.")


def _moment(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return Exact(f"{value.date()} {_clock(value.time())}".removesuffix(" 00:00"))
    if isinstance(value, datetime.time):
        return _clock(value)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")
    return str(value)


def _general_number(stored: str) -> str:
    is_as_stored = len(stored) <= _KEPT_DIGITS and _SHOWN_AS_STORED.fullmatch(stored)
    return Exact(stored) if is_as_stored else _number(float(stored), "")


def _clock(time: datetime.time) -> str:
    return time.isoformat("seconds" if time.second else "minutes")


def _number(value: float, layout: str) -> str:
    """With the zeros that its format shows (`007`, `64.50`), but never rounded, grouped or with a currency."""
    if abs(value) >= 10**_KEPT_DIGITS:
        return Broken("is a number so long that a spreadsheet drops its last digits. Enter it as text.")
    number = Decimal(f"{value:.{_KEPT_DIGITS}g}") * (100 if "%" in layout else 1)
    whole, _, fraction = f"{abs(number).normalize():f}".partition(".")
    if re.fullmatch(r"0+([- ]0+)+", layout) and not fraction and len(whole) <= layout.count("0"):
        digits = iter(whole.zfill(layout.count("0")))  # A postcode or a telephone number.
        return re.sub("0", lambda _: next(digits), layout)
    before, _, after = layout.partition("E")[0].partition(".")
    fraction = fraction.ljust(after.count("0"), "0")
    return Exact(
        "-" * (number < 0) + whole.zfill(before.count("0")) + f".{fraction}".rstrip(".") + "%" * ("%" in layout)
    )
