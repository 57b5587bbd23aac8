"""JSON whose parsed form could be many times its size: `[],` takes 3 bytes as text and 72 as a list."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

from cdp_replay.limits import KIB, MIB

_WINDOW = 256 * KIB
_LONGEST_TOKEN = 12
"""Apart from text and digits. A fault this near to the end of a window may be no more than the window's edge."""
_SPACE = re.compile(r"[ \t\r\n]*")


class PastLimit(Exception):
    """The message ends a sentence that begins with the file's name."""


def holds_more_than(text: str, values: int) -> bool:
    """Whether parsing would make more than this many values, told without making any."""
    if len(text) <= values or _openings(text) <= values:
        return False
    return _windows_hold_more_than((text[start : start + _WINDOW] for start in range(0, len(text), _WINDOW)), values)


def file_holds_more_than(file: IO[bytes], values: int) -> bool:
    """The same for a file of UTF-8, which is never in memory whole, and is rewound."""
    found = _windows_hold_more_than(iter(lambda: file.read(_WINDOW).decode("latin-1"), ""), values)
    file.seek(0)
    return found


def _windows_hold_more_than(windows: Iterable[str], values: int) -> bool:
    in_string, open_escape = 0, ""
    for window in windows:
        text = (open_escape + window).replace("\\\\", "").replace('\\"', "")
        open_escape = "\\" if text.endswith("\\") else ""
        pieces = text.split('"')
        values -= _openings("".join(pieces[in_string::2]))
        in_string = (in_string + len(pieces) - 1) % 2
        if values < 0:
            return True
    return False


def _openings(text: str) -> int:
    return sum(map(text.count, ",[{"))


def _values_in(value: Any) -> int:
    count, containers = 1, [[value]]
    while containers:
        container = containers.pop()
        count += len(container)
        items = container.values() if isinstance(container, dict) else container
        containers += [item for item in items if item and type(item) in (dict, list)]
    return count - 1


class JsonStream:
    """Walks a document that is too large to hold as text and as values at once.

    Raises `PastLimit`, and what `json` and the file's decoder raise.
    """

    def __init__(self, file: IO[str], *, size: int, value_size: int, values: int) -> None:
        self._file, self._size, self._value_size, self._values = file, size, value_size, values
        self._decode = json.JSONDecoder().raw_decode
        self._text, self._at, self._has_ended = "", 0, False
        self._characters_read = self._values_read = self._lines_passed = 0
        self._ahead = 0

    def peek(self) -> str:
        """The next character that is not white space, or "" at the end."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or self._has_ended:
                return self._text[self._at : self._at + 1]
            self._read(_WINDOW)

    def within(self, *path: str) -> Iterator[None]:
        """Pass over the next value, but pause before the one that these keys lead to, for the caller to read it."""
        if not path:
            yield
        elif self.peek() != "{":
            self.value()
        else:
            for _ in self._members("{", "}"):
                if self._key() == path[0]:
                    yield from self.within(*path[1:])
                else:
                    self.value()

    def items(self) -> Iterator[Any]:
        """The values of the array that comes next."""
        return (self.value() for _ in self._members("[", "]"))

    def value(self) -> Any:
        self.peek()
        if len(self._text) - self._at < self._ahead and not self._has_ended:
            self._read(max(_WINDOW, self._ahead))
        while (found := self._whole_value()) is None:
            if (size := len(self._text) - self._at) > self._value_size:
                raise PastLimit(f"holds one value of more than {self._value_size // MIB} MiB")
            self._read(min(max(size, _WINDOW), self._value_size + 1 - size))
        value, end = found
        # With as much in hand as the longest value took, few are parsed in vain up to the window's edge.
        self._ahead = min(max(self._ahead, end - self._at), 8 * MIB)
        self._at = end
        self._values_read += _values_in(value)
        if self._values_read > self._values:
            raise self._too_many_values()
        return value

    def finish(self) -> None:
        if self.peek():
            raise self._fault("Extra data", self._at)

    def _whole_value(self) -> tuple[Any, int] | None:
        edge = len(self._text) + 1 if self._has_ended else len(self._text) - _LONGEST_TOKEN
        try:
            value, end = self._decode(self._text, self._at)
        except json.JSONDecodeError as error:
            if self._has_ended or (error.pos < edge and not error.msg.startswith("Unterminated")):
                raise self._fault(error.msg, error.pos) from None
            return None
        return (value, end) if end < edge else None

    def _key(self) -> Any:
        if self.peek() != '"':
            raise self._fault("Expecting property name enclosed in double quotes", self._at)
        key = self.value()
        self._take(":")
        return key

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._at += 1
                yield
        self._take(closing)

    def _take(self, character: str) -> None:
        if self.peek() != character:
            raise self._fault(f"Expecting {character!r}", self._at)
        self._at += 1

    def _read(self, size: int) -> None:
        more = self._file.read(size)
        self._characters_read += len(more)
        if self._characters_read > self._size:
            raise PastLimit(f"is larger than the limit of {self._size // MIB} MiB")
        self._lines_passed += self._text.count("\n", 0, self._at)
        self._text, self._at, self._has_ended = self._text[self._at :] + more, 0, not more
        if holds_more_than(self._text, self._values):
            raise self._too_many_values()

    def _too_many_values(self) -> PastLimit:
        return PastLimit(f"holds more than the limit of {self._values:,} values")

    def _fault(self, message: str, position: int) -> json.JSONDecodeError:
        error = json.JSONDecodeError(message, self._text, position)
        error.lineno += self._lines_passed
        return error
