"""The one boundary that text crosses on its way to a file, a message or a model."""

from __future__ import annotations

import builtins
import functools
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from cdp_replay.errors import UsageError
from cdp_replay.evidence import credentials
from cdp_replay.evidence.credentials import MASK
from cdp_replay.evidence.secret_finder import PREFIX, STRUCTURAL_KEY, SecretFinder, Span
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import forms, shown
from cdp_replay.sensitive.entered import secrets_within
from cdp_replay.sensitive.labels import is_sensitive

NAMED_PATTERNS = {
    "email": r"(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}",
    "card": r"(?<![\d.])[2-6]\d{3}(?:[ -]?\d{4}){3}(?!\d)|(?<![\d.])3[47]\d\d[ -]?\d{6}[ -]?\d{5}(?!\d)",
    "iban": r"\b[A-Z]{2}\d\d(?: ?[A-Z0-9]{4}){3,7}(?: ?[A-Z0-9]{1,3})?\b",
}

_MOST_TOKENS = 200
_MOST_REMEMBERED, _LONGEST_REMEMBERED = 5000, 500
_SHORTEST_TOKEN = 16
_SHORTEST_UNDECLARED = 3
_LONGEST_MESSAGE = 2000
_CODE = lazy_regex(r"</|\{\s*\"|[;}]\s*$(?<!\}\})")
_STRUCTURAL_KEY = lazy_regex(STRUCTURAL_KEY + "$")
_JSON_STRING = lazy_regex(rb'(?<!\\)"(?:[^"\\]|\\.)*+"', re.DOTALL)
_JSON_START = lazy_regex(rb'\s*(?:\{\s*"|\[)')


class Redactor:
    """Replaces each known secret by `{{name}}`, in any encoding, and other credentials by `REDACTED`.

    `text`, `bytes` and `value` mask the secrets and the `patterns` (regular expressions or keys of `NAMED_PATTERNS`),
    so a link that a run is meant to fetch stays whole. `url`, `headers`, `request_body` and `scrub` also recognise
    credentials by their name or form, and remember them, so that they mask a copy elsewhere too.

    Nothing in `ordinary` is taken for a secret that a page shows. It is read only when there is such a question.
    """

    def __init__(
        self, secrets: Mapping[str, str] | None = None, patterns: Iterable[str] = (), ordinary: Iterable[str] = ()
    ) -> None:
        self.revision = 0
        """It rises whenever a text that was masked before might now be masked further."""
        self._ordinary = functools.cache(lambda: "\n".join(ordinary))
        self._shown: set[str] = set()
        self._suspects: set[str] = set()
        self._finder = SecretFinder()
        self._secrets: dict[str, str] = {}
        self._tokens: set[str] = set()
        self._has_undeclared = False
        self._clean: set[str] = set()
        self._clean_keys: set[str] = set()
        self._patterns = [_compile(pattern) for pattern in ([patterns] if isinstance(patterns, str) else patterns)]
        for name, value in (secrets or {}).items():
            self.add(name, value)

    def add(self, name: str, value: str) -> None:
        """Mask `value` from now on. Several values can share a name."""
        if value.strip() and value not in self._secrets and value != f"{{{{{name}}}}}":
            self._secrets[value] = name
            # A URL with a password shares its other parts with pages and addresses that must stay as they are.
            parts = secrets_within(value)
            self._learn(name, value, partial=not parts)
            for part in parts:
                self._learn(name, part)

    def learn_from(self, other: Redactor) -> None:
        """Mask what `other` has been told of or has seen typed, as when two runs work in one page."""
        for value, name in other._secrets.items():
            self.add(name, value)
        for value in other._tokens:
            self.add_undeclared(value)
        self.add_shown(other._shown)
        if patterns := [pattern for pattern in other._patterns if pattern not in self._patterns]:
            self._patterns += patterns
            self._mask_anew()

    def add_shown(self, words: Iterable[str]) -> bool:
        """Mask as tokens the secrets that a site has shown. Says whether any is new."""
        known = len(self._shown)
        for word in self.unless_ordinary(words):
            if len(word) >= PREFIX and word not in self._shown and len(self._shown) < _MOST_TOKENS:
                self._shown.add(word)
                self._learn("", word, partial=False)
        return len(self._shown) > known

    def add_found(self, found: shown.Found) -> bool:
        """As `add_shown`, but a word that is not certain is masked only in messages, as elsewhere it may be an id."""
        if len(self._suspects) < _MOST_REMEMBERED and not self._suspects.issuperset(found):
            self._suspects.update(found)
            self.revision += 1
            self._clean.clear()
        return self.add_shown(word for word, certain in found.items() if certain)

    def unless_ordinary(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if MASK not in word and word not in self._ordinary()]

    def add_undeclared(self, value: str) -> bool:
        """Mask what was seen in a secret field as a token is masked, but in part too. Says whether it is new."""
        is_new = len(value) >= _SHORTEST_UNDECLARED and self._text(value, tokens=True) == value
        if is_new := is_new and len(self._tokens) < 2 * _MOST_TOKENS and MASK not in value:
            self._tokens.add(value)
            self._has_undeclared = True
            self._learn("", value)
        return is_new

    def add_token(self, value: str) -> None:
        """Mask copies of a cookie's or a token's value from now on, if nothing else could be mistaken for it."""
        is_new = value not in self._tokens and len(self._tokens) < _MOST_TOKENS
        if is_new and len(value) >= _SHORTEST_TOKEN and credentials.looks_random(value):
            self._tokens.add(value)
            self._learn("", unquote(value), partial=False)

    @property
    def has_secrets(self) -> bool:
        return bool(self._secrets) or self._has_undeclared

    def text(self, text: str) -> str:
        return self._text(text, weak=True)

    def bytes(self, data: builtins.bytes) -> builtins.bytes:
        data = self._replace(data, weak=True, tokens=False)
        if self._patterns:
            data = self._mask_patterns(data.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")
        return data

    def value(self, value: Any) -> Any:
        """A copy of JSON-like data with `text` applied to every string in it."""
        return self._walk(value, "", self._text)

    def holders(self, pieces: Sequence[str], *, spread_only: bool = False) -> set[int]:
        """Which of a page's texts hold a secret, alone or together as a code does that has a box for each digit."""
        found: set[int] = set()
        stripped = [piece.strip().encode("utf-8", "surrogatepass") for piece in pieces]
        for separator in (b"",) if spread_only else (b"", b"\n"):
            starts = list(accumulate((len(piece) + len(separator) for piece in stripped), initial=0))
            for span in self._finder.spans(separator.join(stripped)) if self._finder else ():
                first, last = bisect_right(starts, span.start) - 1, bisect_right(starts, span.end - 1) - 1
                if first < last or not spread_only:
                    found.update(index for index in range(first, last + 1) if stripped[index])
        found |= self._boxes(stripped)
        if self._patterns and not spread_only:
            found.update(index for index, piece in enumerate(pieces) if self._mask_patterns(piece) != piece)
        return found

    def _boxes(self, pieces: list[builtins.bytes]) -> set[int]:
        """Runs of single characters that spell a secret, whatever text stands next to them."""
        filled = [index for index, piece in enumerate(pieces) if piece]
        line = b"".join(pieces[index] if len(pieces[index]) == 1 else b"\n" for index in filled)
        spans = self._finder.spans(line) if self._finder else ()
        return {index for span in spans for index in filled[span.start : span.end]}

    def url(self, url: str) -> str:
        return credentials.in_url(self._text(url, tokens=True), self._mask)

    def headers(self, headers: Mapping[str, str]) -> dict[str, str]:
        return {name: self.header(name, value) for name, value in headers.items()}

    def header(self, name: str, value: str) -> str:
        is_number = name.lower() in ("content-length", "age", "date", "expires", "last-modified")
        return value if is_number else self._text(credentials.in_header(name, value, self._mask), tokens=True)

    def request_body(self, body: str) -> str:
        return credentials.in_request(self._text(body, tokens=True), self._mask)

    def scrub(self, value: Any) -> Any:
        """As `value`, and tokens are recognised too: for whatever came from a site and goes to a file or a model."""
        return self._walk(value, "", self._scrub_text)

    def scrub_as_template(self, text: str) -> str:
        """As `scrub`, but with a placeholder for each credential, so that nobody takes the text for a whole address."""
        return str(self.scrub(text)).replace(MASK, "{{secret}}")

    def _scrub_text(self, text: str, weak: bool) -> str:
        """A run logs the same few addresses and phrases at every step, so what needed no mask is remembered."""
        scrubbed = self._scrub_anew(text, weak)
        if scrubbed == text and weak and len(text) < _LONGEST_REMEMBERED and len(self._clean) < _MOST_REMEMBERED:
            self._clean.add(text)
        return scrubbed

    def _learn(self, name: str, value: str, *, partial: bool = True) -> None:
        self._finder.add(name, value, partial=partial)
        self._mask_anew()

    def _mask_anew(self) -> None:
        self.revision += 1
        self._clean.clear()
        self._clean_keys.clear()

    def _scrub_anew(self, text: str, weak: bool) -> str:
        text = self._text(text, weak, tokens=True)
        if " " in text and len(text) < _LONGEST_MESSAGE and not _CODE.search(text):
            text = self._scrub_message(text)
        if not credentials.could_hold_one(text):
            return text
        known = len(self._tokens)
        is_url = text.startswith(("http://", "https://", "ws://", "wss://")) and not re.search(r"\s", text)
        text = (credentials.in_url if is_url else credentials.in_text)(text, self._mask)
        return text if len(self._tokens) == known else self._text(text, weak, tokens=True)

    def _scrub_message(self, text: str) -> str:
        """A word that only looks generated stays unless it is suspect, as a message may have to name a record."""
        found = shown.secrets_in_text(text)
        told = (word for word in found if found[word] or word in self._suspects or not forms.looks_generated(word))
        words = self.unless_ordinary(told)
        self.add_shown(word for word in words if found[word])
        return _without_words(text, words)

    def _mask(self, credential: str) -> str:
        self.add_token(credential)
        return MASK

    def _walk(self, value: Any, key: str, redact: Callable[[str, bool], str]) -> Any:
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, str):
            return value if not value or value in self._clean else redact(value, not _STRUCTURAL_KEY.search(key))
        if isinstance(value, Mapping):
            return {self._key(name): self._walk(item, str(name), redact) for name, item in value.items()}
        if isinstance(value, list | tuple):
            items = [self._walk(item, key, redact) for item in value]
            return items if isinstance(value, list) else tuple(items)
        if type(value) is int and str(value) in self._secrets:
            is_secret = len(str(value)) >= PREFIX or is_sensitive(key) or key == self._secrets[str(value)]
            return self.text(str(value)) if is_secret else value
        return value

    def _key(self, key: Any) -> Any:
        if not isinstance(key, str) or not (self._secrets or self._patterns) or key in self._clean_keys:
            return key
        if (masked := self._text(key, weak=False)) == key and len(self._clean_keys) < _MOST_REMEMBERED:
            self._clean_keys.add(key)
        return masked

    def _text(self, text: str, weak: bool = True, *, tokens: bool = False) -> str:
        if self._finder and len(text) * 4 >= self._finder.shortest:
            data = text.encode("utf-8", "surrogatepass")
            if (masked := self._replace(data, weak, tokens)) is not data:
                text = masked.decode("utf-8", "surrogatepass")
        return self._mask_patterns(text)

    def _mask_patterns(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub(lambda match: MASK if match[0] else "", text)
        return text

    def _replace(self, data: builtins.bytes, weak: bool, tokens: bool) -> builtins.bytes:
        spans = self._finder.spans(data, weak=weak, tokens=tokens) if len(data) >= self._finder.shortest else []
        if not spans:
            return data
        outside_strings = _JSON_STRING.sub(lambda match: b'"' * len(match[0]), data) if _JSON_START.match(data) else b""
        parts, position = [], 0
        for span in spans:
            start, end = _whole_characters(data, span)
            if start < position or self._is_placeholder(data, start, end):
                position = max(position, end) if start < position else position
                continue
            mask = f"{{{{{span.name}}}}}".encode() if span.name else MASK.encode()
            is_json_number = outside_strings[start:end].isdigit() and _is_json_value(data, start, end)
            parts += [data[position:start], b'"' + mask + b'"' if is_json_number else mask]
            position = end
        return b"".join([*parts, data[position:]])

    def _is_placeholder(self, data: builtins.bytes, start: int, end: int) -> bool:
        """A secret that is its own name, such as the password `password`, must not be masked a second time."""
        in_braces = data[max(start - 2, 0) : start] == b"{{" and data[end : end + 2] == b"}}"
        return in_braces and data[start:end].decode("utf-8", "replace") in self._secrets.values()


def _without_words(text: str, words: Iterable[str]) -> str:
    for word in sorted(words, key=len, reverse=True):
        if word in text:
            text = re.sub(rf"(?<![A-Za-z0-9{{]){re.escape(word)}(?![A-Za-z0-9}}])", MASK, text)
    return text


def _is_json_value(data: bytes, start: int, end: int) -> bool:
    return (
        data[max(start - 40, 0) : start].rstrip()[-1:] in (b":", b",", b"[")
        and data[end : end + 40].lstrip()[:1] in b",]}"
    )


def _whole_characters(data: bytes, span: Span) -> tuple[int, int]:
    start, end = span.start, span.end
    while start > max(span.start - 3, 0) and data[start] & 0xC0 == 0x80:
        start -= 1
    while end < min(span.end + 3, len(data)) and data[end] & 0xC0 == 0x80:
        end += 1
    return start, end


def _compile(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(NAMED_PATTERNS.get(pattern, pattern))
    except re.error as error:
        names = ", ".join(NAMED_PATTERNS)
        raise UsageError(f"Cannot redact {pattern!r}: {error}. Give a regular expression or one of: {names}.") from None
