"""Where known secrets stand in some bytes, whole or in part, under any nesting of encodings.

A secret is found as it is, and in URL, form, JSON, HTML, base64, multipart, hex and UTF-16 encoding. A part of one is
any 12 bytes in a row, or its first 6 or more standing alone.
"""

from __future__ import annotations

import base64
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from cdp_replay.evidence import encodings
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon

FRAGMENT = 12
"""This many bytes in a row from anywhere in a secret are as bad as the secret."""
PREFIX = 6
"""A secret's beginning counts from this length when it stands alone, as it does in a log of keystrokes."""

_LAYERS = 6
_BASE64_LAYERS = 3
_SPACES = bytes.maketrans(b"+", b" ")
_WORD_BYTE = lazy_regex(rb"[A-Za-z0-9]")
_PLAIN_WORD = lazy_regex(rb"[A-Za-z]+[0-9]?[^A-Za-z0-9]*")
_GROUPED_DIGITS = lazy_regex(r"[0-9]+(?:[ .-][0-9]+)*")
_LOOKS_ESCAPED = lazy_regex(rb"\\|%[0-9A-Fa-fu]?\Z|&#?\w*\Z")

STRUCTURAL_KEY = rf"(?:(?<![A-Za-z]){lexicon.pattern('secret.structural_keys')}|Id)"
"""Keys whose value is part of a page's or a message's structure, even when a weak secret happens to equal it."""
_STRUCTURE_BEFORE = lazy_regex(rb"(?:[\w/.#<-]|" + STRUCTURAL_KEY.encode() + rb"[\"']? ?[=:] ?[\"']?)\Z")
_HOST_BEFORE = lazy_regex(rb"(?:localhost|\.\w+|//\w+|\]|[0-9]):\Z")
_STRUCTURE_AFTER = lazy_regex(rb"[\w/=-]|[.,:][0-9]|\.[A-Za-z]|[\"']\s*:")


class Span(NamedTuple):
    start: int
    end: int
    name: str


class _Needle(NamedTuple):
    """One spelling of a secret. A weak one could as well be a number or a word that the site uses."""

    name: str
    data: bytes
    fragment: int
    weak: bool
    partial: bool


class SecretFinder:
    """A growing set of secrets. Adding one compiles nothing, and searching uses only `bytes.find`."""

    def __init__(self) -> None:
        self._needles: dict[bytes, _Needle] = {}
        self._escapes: tuple[re.Pattern[bytes], ...] = (encodings.ANY_ESCAPE,)
        self._has_long_number = False
        self.shortest = 1 << 30

    def __bool__(self) -> bool:
        return bool(self._needles)

    def add(self, name: str, value: str, *, partial: bool = True) -> None:
        """Look for `value` from now on; with `partial`, for its long fragments too."""
        plain = value.encode("utf-8", "surrogatepass")
        for data, fragment in _spellings(value) if partial else [(plain, FRAGMENT)]:
            weak = len(data) < PREFIX or (len(data) < FRAGMENT and data.isalpha() and data[1:].islower())
            folded = _fold(data) if len(data) >= FRAGMENT else data.translate(_SPACES)
            if folded not in self._needles or not self._needles[folded].name:
                self._needles[folded] = _Needle(name, folded, fragment, weak, partial)
            self.shortest = min(self.shortest, len(data), PREFIX)
        if _GROUPED_DIGITS.fullmatch(value) and len(value) >= PREFIX:
            self._has_long_number = True
        if partial and (_LOOKS_ESCAPED.search(plain) or encodings.ANY_ESCAPE.search(plain)):
            # Taking off all kinds of escape at once would take this secret apart, so try one kind at a time.
            self._escapes = encodings.EACH_ESCAPE

    def spans(self, data: bytes, *, weak: bool = True, tokens: bool = True) -> list[Span]:
        """The places to mask, in order and apart. Without `weak`, secrets that could be ordinary words are left.

        `tokens` are the values that were added without a name.
        """
        known = list(self._needles.values())
        needles = [needle for needle in known if (weak or not needle.weak) and (tokens or needle.name)]
        if not needles:
            return []
        merged: list[Span] = []
        found = self._search(data, needles, _LAYERS, _BASE64_LAYERS, {})
        for span in sorted(found, key=lambda span: (span.start, -span.end)):
            if merged and span.start < merged[-1].end:
                merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
            else:
                merged.append(span)
        return merged

    def _search(
        self, data: bytes, needles: list[_Needle], layers: int, base64_layers: int, seen: dict[bytes, int]
    ) -> Iterator[Span]:
        if seen.get(data, -1) >= layers:
            return
        seen[data] = layers
        yield from _plain_spans(data, needles)
        if self._has_long_number and encodings.DIGIT_SEPARATOR.search(data):
            joined = encodings.Unescaped(data, encodings.DIGIT_SEPARATOR)
            numbers = [needle._replace(partial=len(needle.data) > FRAGMENT) for needle in needles if _is_number(needle)]
            yield from _traced(joined, _plain_spans(joined.data, numbers))
        if not layers:
            return
        for escape in self._escapes:
            if escape.search(data):
                view = encodings.Unescaped(data, escape)
                yield from _traced(view, self._search(view.data, needles, layers - 1, base64_layers, seen))
        # Three bytes turn up by chance in anything that is decoded as base64 without being it.
        telling = [needle for needle in needles if len(needle.data) > 3]
        for runs in encodings.base64_views(data) if base64_layers and telling else ():
            yield from _traced(runs, self._search(runs.data, telling, layers - 1, base64_layers - 1, seen))


def _is_number(needle: _Needle) -> bool:
    return needle.data.isdigit() and not needle.weak and needle.fragment == FRAGMENT


def _traced(view: encodings.View, spans: Iterator[Span]) -> Iterator[Span]:
    for span in spans:
        yield Span(*view.source_of(span.start, span.end), span.name)


def _fold(data: bytes) -> bytes:
    return data.translate(_SPACES).lower()


def _spellings(value: str) -> Iterator[tuple[bytes, int]]:
    """The forms that no view undoes, each with the length from which a part of it counts."""
    forms = [value, value.strip(), re.sub(r"\r?\n", "\r\n", value)]
    if _GROUPED_DIGITS.fullmatch(value):
        forms.append(re.sub(r"\D", "", value))
    if not value.isascii():
        forms += [unicodedata.normalize("NFC", value), unicodedata.normalize("NFD", value)]
        forms += [value.upper(), value.lower()] if len(value) >= FRAGMENT else []
        if max(value) <= "\xff":
            yield value.encode("latin-1"), FRAGMENT
    for form in dict.fromkeys(filter(None, forms)):
        yield form.encode("utf-8", "surrogatepass"), FRAGMENT
    plain = value.encode("utf-8", "surrogatepass")
    if len(plain) < encodings.SHORTEST_IN_BASE64:
        encoded = base64.b64encode(plain)
        yield encoded, 2 * FRAGMENT
        yield encoded.rstrip(b"="), 2 * FRAGMENT
    if len(plain) >= PREFIX:
        yield plain.hex().encode(), 2 * FRAGMENT
        yield value.encode("utf-16-le", "surrogatepass"), 2 * FRAGMENT


def _plain_spans(data: bytes, needles: list[_Needle]) -> Iterator[Span]:
    spaced = data.translate(_SPACES)
    folded = spaced.lower()
    for needle in needles:
        haystack = folded if len(needle.data) >= FRAGMENT else spaced
        for start, end, offset in _matches(haystack, needle):
            if _counts(haystack, needle, start, end, offset):
                yield Span(start, end, needle.name)


def _matches(haystack: bytes, needle: _Needle) -> Iterator[tuple[int, int, int]]:
    """Each longest stretch that agrees with the needle, and where in the needle it begins.

    Every fragment holds one whole block of half its length, so only those blocks are looked for.
    """
    secret = needle.data
    size = min(len(secret), needle.fragment // 2) if needle.partial else len(secret)
    covered: dict[int, int] = {}
    for offset in range(0, len(secret) - size + 1, size):
        block = secret[offset : offset + size]
        at = haystack.find(block)
        while at >= 0:
            shift = at - offset
            if covered.get(shift, 0) <= offset:
                first, last = offset, offset + size
                while first and shift + first and haystack[shift + first - 1] == secret[first - 1]:
                    first -= 1
                while last < len(secret) and haystack[shift + last : shift + last + 1] == secret[last : last + 1]:
                    last += 1
                covered[shift] = last
                yield shift + first, shift + last, first
            at = haystack.find(block, at + 1)


def _counts(haystack: bytes, needle: _Needle, start: int, end: int, offset: int) -> bool:
    if end - start >= needle.fragment:
        return True
    before, after = haystack[max(start - 24, 0) : start], haystack[end : end + 8]
    if end - start < len(needle.data):
        stands_alone = not _WORD_BYTE.match(before[-1:]) and not _WORD_BYTE.match(after)
        is_prefix = offset == 0 and needle.fragment == FRAGMENT and not needle.weak
        return is_prefix and stands_alone and not _PLAIN_WORD.fullmatch(haystack[start:end])
    if needle.weak:
        is_port = needle.data.isdigit() and _HOST_BEFORE.search(before)
        return not (is_port or _STRUCTURE_BEFORE.search(before) or _STRUCTURE_AFTER.match(after))
    return not (needle.data.isdigit() and (before[-1:].isdigit() or after[:1].isdigit()))
