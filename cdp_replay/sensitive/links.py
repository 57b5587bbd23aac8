"""The secrets in an address: before its host, in its path, and in the fields of its query or fragment.

A token is known by its name (`token=`, `/reset/…`), or by looking generated where nothing names a record (`id=`,
`/documents/…`). So is a short `code=` at a way in, such as `/verify`, or beside an `email=`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import forms, labels

ADDRESS = lazy_regex(r"\b[a-zA-Z][a-zA-Z0-9+]{1,20}://[^\s<>\"']+")

_PARTS = lazy_regex(
    r"(?:[a-zA-Z][\w+.-]*://(?:(?P<user>[^/?#:]*)(?::(?P<password>[^/?#]*))?@)?(?P<host>[^/?#]*))?(?P<rest>.*)", re.S
)
_FIELD = lazy_regex(r"[?&#;]([\w.%\[\]-]{1,80})=([^&#;\s]+)")
_PIECE = lazy_regex(r"(?<=[/#?])[^/?#&;=]+={0,2}(?=[/?#;]|$)")
_UUID = lazy_regex(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
_SHORT_CODE = lazy_regex(r"(?=.*\d)[A-Za-z0-9-]{4,15}")
_SHORTEST_UNNAMED = 16


class Part(NamedTuple):
    start: int
    end: int
    value: str
    """With its escapes undone."""
    is_certain: bool
    """The address says so. Otherwise it only looks generated, and nothing says that it is an id."""


def secrets_in_address(url: str) -> list[Part]:
    """In order, and apart. `url` may be relative."""
    parts: list[Part] = []
    for part in sorted(_parts(url)):
        if "{{" not in part.value and (not parts or part.start >= parts[-1].end):
            parts.append(part)
    return parts


def tokens_in(url: str) -> list[str]:
    """Those that are certain, and long enough to be looked for in other text."""
    return [part.value for part in secrets_in_address(url) if part.is_certain and len(part.value) >= 8]


def with_parts_replaced(url: str, parts: list[Part], replace: Callable[[str], str]) -> str:
    for part in reversed(parts):
        url = url[: part.start] + replace(part.value) + url[part.end :]
    return url


def _parts(url: str) -> Iterator[Part]:
    whole = _PARTS.match(url)
    assert whole
    if whole["password"]:
        yield Part(*whole.span("password"), unquote(whole["password"]), True)
    if forms.looks_generated(user := unquote(whole["user"] or ""), _SHORTEST_UNNAMED) or forms.issued_keys(user):
        yield Part(*whole.span("user"), user, True)
    start = whole.start("rest")
    is_entrance = _is_entrance(re.split("[?#]", whole["rest"])[0].rstrip("/").split("/")[-2:])
    fields = list(_FIELD.finditer(url, start))
    names_a_person = any(labels.listed("person").fullmatch(field[1].lower()) for field in fields)
    for field in fields:
        name, value = unquote(field[1]), unquote(field[2])
        # `/products?code=482113` names a thing. Beside a person, or at a way in, a short code proves who they are.
        is_proof = (is_entrance or names_a_person) and name.lower() in ("code", "c") and _SHORT_CODE.fullmatch(value)
        if (certain := True if is_proof else _judge_field(name, value, is_entrance)) is not None:
            yield Part(*field.span(2), unquote(field[2]), certain)
    before, is_hook = ["", ""], re.match(r"hooks?\b", whole["host"] or "")
    for piece in _PIECE.finditer(url, start):
        if (certain := _judge_segment(["hook", before[1]] if is_hook else before, unquote(piece[0]))) is not None:
            yield Part(*piece.span(), unquote(piece[0]), certain)
        before = [before[1], piece[0]]


def _judge_field(name: str, value: str, is_entrance: bool) -> bool | None:
    """None if it is no secret, else whether it is certain to be one."""
    said, is_long = labels.last_said(name), len(value) >= _SHORTEST_UNNAMED
    if forms.issued_keys(value) or (value.startswith(("http", "/")) and any(p.is_certain for p in _parts(value))):
        return True
    if labels.listed("paging").search(labels.words_of(name)):
        return None
    if (secrecy := labels.secrecy_by_name(name)) in ("password", "code") and labels.ends_with_a_secret(name):
        # `mfa=enabled` is a setting. A password can be any word.
        is_word = value in ("true", "false", "reset") or (secrecy == "code" and re.fullmatch("[a-z_]{,12}", value))
        return True if len(value) >= 4 and not is_word else None
    if name.lower() == "pin":
        return True if value.isdigit() and len(value) >= 4 else None
    # `session=2031-spring` and `key=PROJ-1042` name things.
    is_opaque = forms.looks_generated(value) or (is_long and len(re.findall(r"\d[A-Za-z]", value)) >= 2)
    if labels.is_sensitive(name) or said == "secret":
        is_jumbled = value.isalnum() and (is_long or re.search(r"\d[A-Za-z]", value))
        is_code = len(value) >= 8 and forms.is_no_word(value) and (is_jumbled or said in ("secret", "key"))
        return True if is_opaque or is_code or (is_long and said in ("secret", "key")) else None
    if said == "key" or name.lower() == "code" or _lets_in(name):
        return True if is_opaque and is_long and said != "id" else None
    if is_entrance and is_opaque and is_long and re.fullmatch(r"[\w.=-]+", value) and not _names_a_record(name):
        return True
    # An id's field says what it is the id of. An initial says nothing, except that `v` is a version.
    is_bare_key = len(name) <= 2 and name.lower() != "v" and re.fullmatch(r"[0-9a-fA-F]{32,}", value)
    return False if _is_unexplained(name, value) or (is_bare_key and not _names_a_record(name)) else None


def _judge_segment(before: list[str], value: str) -> bool | None:
    if len(value) < _SHORTEST_UNNAMED:
        return None
    if forms.issued_keys(value):
        return True
    lets_in = _lets_in(" ".join(before)) or labels.last_said(before[1]) in ("secret", "key")
    if (lets_in and forms.looks_generated(value)) or (_UUID.fullmatch(value) and _is_entrance(before)):
        return True
    return False if _is_unexplained(before[1], value) else None


def _lets_in(name: str) -> bool:
    return bool(labels.listed("lets_in").search(labels.listed("receipts").sub("", labels.words_of(name))))


def _is_entrance(segments: list[str]) -> bool:
    """Whether a path that ends so lets someone in, as `/reset` does, so that even what looks like an id is a token."""
    last = segments[-1][:200]
    return _lets_in(last) and _lets_in(" ".join(segments)[-200:]) and not _names_a_record(last)


def _is_unexplained(name: str, value: str) -> bool:
    """Ids are mostly hexadecimal, or begin with their kind as `cus_` does, or follow its name."""
    if not forms.looks_generated(value, 20) or re.fullmatch(
        r"[0-9a-fA-F-]+|[a-z]{2,5}_\w+|(?>.*?[a-z]{3}-).*[0-9a-f]{32}", value
    ):
        return False
    return not _names_a_record(name)


def _names_a_record(name: str) -> bool:
    return labels.last_said(name) == "id" or bool(labels.listed("names_a_record").search(labels.words_of(name)))
