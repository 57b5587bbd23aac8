"""Views of some bytes with one layer of encoding taken off, each able to say where a part of it came from.

Encodings nest in any order, so listing a secret's spellings cannot be complete. Peeling the text can.
"""

from __future__ import annotations

import binascii
import functools
import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Protocol

from cdp_replay.lazy_regex import lazy_regex

_PERCENT = rb"%(?:[0-9A-Fa-f]{2}|u[Dd][89ABab][0-9A-Fa-f]{2}%u[0-9A-Fa-f]{4}|u[0-9A-Fa-f]{4})"
_BACKSLASH = (
    rb"\\(?:u[Dd][89ABab][0-9A-Fa-f]{2}\\u[0-9A-Fa-f]{4}|u[0-9A-Fa-f]{4}|u\{[0-9A-Fa-f]{1,5}\}|U000[0-9A-Fa-f]{5}"
    rb"|x[0-9A-Fa-f]{2}|[\\\"'/`$nrtbf])"
)
_ENTITY = rb"&(?:#[0-9]{1,7}|#[Xx][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
_BASE64_LINE_BREAK = rb"\n(?<=[A-Za-z0-9+/]{60}\n)|\r\n(?<=[A-Za-z0-9+/]{60}\r\n)"

ANY_ESCAPE = lazy_regex(b"|".join((_PERCENT, _BACKSLASH, _ENTITY, _BASE64_LINE_BREAK)))
EACH_ESCAPE = tuple(lazy_regex(kind) for kind in (_PERCENT, _BACKSLASH, _ENTITY, _BASE64_LINE_BREAK))
DIGIT_SEPARATOR = lazy_regex(rb"(?:[ +.-]|\xc2\xa0|\xe2\x80[\x89\xaf])(?=[0-9])")

_BASE64_RUN = lazy_regex(rb"[A-Za-z0-9+/_-]{12,}")
SHORTEST_IN_BASE64 = 9
"""Bytes. Shorter runs are mostly words, so a shorter secret is looked for in its encoded form as well."""
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


class View(Protocol):
    data: bytes

    def source_of(self, start: int, end: int) -> tuple[int, int]:
        """The part of the encoded bytes that `data[start:end]` came from."""


class Unescaped:
    """The bytes with every match of `escape` replaced by what it stands for."""

    def __init__(self, source: bytes, escape: re.Pattern[bytes]) -> None:
        self._source = source
        self._escape = escape
        self.data = escape.sub(lambda match: _meaning(match[0]), source)

    @functools.cached_property
    def _escapes(self) -> list[tuple[int, int, int, int]]:
        """Each escape's start and end here and in the source. Worked out only once something has been found."""
        escapes, shrunk = [(0, 0, 0, 0)], 0
        for match in self._escape.finditer(self._source):
            start, size = match.start() - shrunk, len(_meaning(match[0]))
            escapes.append((start, start + size, *match.span()))
            shrunk += len(match[0]) - size
        return escapes

    def source_of(self, start: int, end: int) -> tuple[int, int]:
        return self._source_of_byte(start)[0], self._source_of_byte(end - 1)[1]

    def _source_of_byte(self, position: int) -> tuple[int, int]:
        index = bisect_right(self._escapes, position, key=lambda escape: escape[0]) - 1
        _, end, source_start, source_end = self._escapes[index]
        if position < end:
            return source_start, source_end
        return source_end + position - end, source_end + position - end + 1


class Base64Runs:
    """Everything that could be base64, decoded from its `skip`th character on, with zero bytes between the runs."""

    def __init__(self, source: bytes, runs: list[bytes], skip: int) -> None:
        self._source = source
        self._skip = skip
        padded = [run[skip:] + b"AAAAAAAA"[(len(run) - skip) % 4 :] for run in runs]
        self.data = binascii.a2b_base64(b"".join(padded).translate(_URL_SAFE))

    @functools.cached_property
    def _runs(self) -> list[tuple[int, int, int]]:
        runs, position = [], 0
        for match in _BASE64_RUN.finditer(self._source):
            runs.append((position, match.start() + self._skip, match.end()))
            position += ((len(match[0]) - self._skip) // 4 + 2) * 3
        return runs

    def source_of(self, start: int, end: int) -> tuple[int, int]:
        position, first, last = self._runs[bisect_right(self._runs, start, key=lambda run: run[0]) - 1]
        source_end = min(first - (-(end - position) * 4 // 3), last)
        while self._source[source_end : source_end + 1] == b"=":
            source_end += 1
        return min(first + (start - position) * 4 // 3, last - 1), source_end


def base64_views(source: bytes) -> Iterator[View]:
    """One view for each alignment, since a run can begin with text that is not part of the encoding."""
    if runs := _BASE64_RUN.findall(source):
        for skip in range(4):
            yield Base64Runs(source, runs, skip)


@functools.lru_cache(maxsize=4096)
def _meaning(escape: bytes) -> bytes:
    text = escape.decode("latin-1")
    if text[0] == "%" and len(text) == 3:
        return bytes.fromhex(text[1:])
    if text[0] == "&":
        return _entity(text).encode("utf-8", "surrogatepass")
    if text[0] not in "%\\":
        return b""
    if len(text) == 2:
        return _CONTROLS.get(text[1], text[1]).encode()
    if text[1] == "x":
        return bytes.fromhex(text[2:])
    units = "".join(chr(int(code, 16)) for code in re.findall(r"[0-9A-Fa-f]+", text))
    joined = units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return joined.encode("utf-8", "surrogatepass")


def _entity(text: str) -> str:
    if text[1] != "#":
        return html.unescape(text)
    code = int(text[3:-1], 16) if text[2] in "xX" else int(text[2:-1])
    return chr(code) if code <= 0x10FFFF else text
