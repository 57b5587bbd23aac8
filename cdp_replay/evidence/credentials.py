"""Credentials that nobody declared, known by their name or their form: cookies, tokens, keys."""

from __future__ import annotations

import re
from collections.abc import Callable
from urllib.parse import unquote_plus

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.sensitive import forms, links
from cdp_replay.sensitive.labels import is_sensitive

MASK = "REDACTED"
"""Needs no escaping in a URL, a cookie, JSON or HTML, so a masked page still works when it is replayed."""

Masker = Callable[[str], str]

_SENSITIVE_IN_URL = frozenset({"code", "key", "ticket"})
_COOKIE_HEADERS = frozenset({"cookie", "set-cookie"})
_TOKEN = r"[\w.~%+/=:|-]{8,}"
_BEARER = lazy_regex(rf"(Bearer )({_TOKEN})")
_USER_INFO = lazy_regex(r"(://[^/\s:@\"'<>]{0,200}:)([^/\s@\"'<>]{1,200})(?=@)")
_QUERY_FIELD = lazy_regex(r"((?:^|[?&#;])([\w.%\[\]-]{1,80})=)([^&#;\s]*)")
_QUERY_FIELD_IN_TEXT = lazy_regex(rf"([?&#](?:amp;)?([\w.%\[\]-]{{1,80}})=)({_TOKEN})", re.ASCII)
_QUOTED_VALUE = lazy_regex(rf"([:=] ?\\?[\"'])({_TOKEN})(?=\\?[\"'])", re.ASCII)
_NAME_BEFORE = lazy_regex(r"(?<![\w-])([\w-]+)\\?[\"']? ?$")
_JSON_FIELD = lazy_regex(r'("([\w .\[\]-]{1,80})"\s*:\s*")((?:[^"\\]|\\.)+)(?=")')
_MULTIPART_FIELD = lazy_regex(r'(; name="([^"\r\n]{1,80})"\r\n\r\n)(.*?)(?=\r\n--|\Z)', re.DOTALL)
_NAMED_TAG = lazy_regex(r"<(?:input|meta)\b[^<>]{1,4000}>", re.IGNORECASE)
_TAG_NAME = lazy_regex(r"\sname=[\"']?([^\"'\s>]+)", re.IGNORECASE)
_TAG_VALUE = lazy_regex(rf"(\s(?:value|content)=[\"']?)({_TOKEN})", re.IGNORECASE)
_PLACEHOLDER = lazy_regex(r"\{\{[^{}]+\}\}")


def could_hold_one(text: str) -> bool:
    """False for most prose, which then needs no closer look."""
    return "=" in text or ":" in text or "Bearer " in text or forms.may_hold_issued_key(text)


def looks_random(value: str) -> bool:
    """Whether a value could be a token, unlike a word, a path, a date or a number."""
    if not re.fullmatch(_TOKEN, value) or value.startswith(("/", "http:", "https:")):
        return False
    kinds = re.findall(r"[A-Za-z][0-9]|[0-9][A-Za-z]|[a-z][A-Z](?![a-z]{2})", value)
    return len(kinds) >= 2 and not re.match(r"\d{4}-\d\d-\d\dT", value)


def in_url(url: str, mask: Masker) -> str:
    """Mask the password before the host, and the segments and fields that are credentials."""
    url = _USER_INFO.sub(lambda match: match[1] + _unless_masked(match[2], mask), url)
    url = _QUERY_FIELD.sub(lambda match: _url_field(match, mask), url)
    parts = [part for part in links.secrets_in_address(url) if part.is_certain and part.value != MASK]
    return _issued_keys(links.with_parts_replaced(url, parts, mask), mask)


def in_request(body: str, mask: Masker) -> str:
    """Mask every field with a credential's name, whatever its value: a person or the page put it there."""

    def field(match: re.Match[str]) -> str:
        return match[1] + _unless_masked(match[3], mask) if is_sensitive(match[2]) else match[0]

    if body.startswith("--"):
        body = _MULTIPART_FIELD.sub(field, body)
    elif re.match(r"[\w.%\[\]-]+=", body):
        body = in_url(body, mask)
    return in_text(_JSON_FIELD.sub(field, body), mask)


def in_text(text: str, mask: Masker) -> str:
    """Mask what has both a credential's name and a token's look, so that code and wording are left alone."""

    def token(match: re.Match[str]) -> str:
        return match[1] + mask(match[2]) if _could_be_token(match[2]) else match[0]

    def quoted(match: re.Match[str]) -> str:
        if not _could_be_token(match[2]):
            return match[0]
        name = _NAME_BEFORE.search(match.string[max(match.start() - 48, 0) : match.start()])
        return token(match) if name and is_sensitive(name[1]) else match[0]

    def query(match: re.Match[str]) -> str:
        return _url_field(match, mask) if _could_be_token(match[3]) else match[0]

    def tag(match: re.Match[str]) -> str:
        name = _TAG_NAME.search(match[0])
        return _TAG_VALUE.sub(token, match[0]) if name and is_sensitive(name[1]) else match[0]

    text = _issued_keys(text, mask)
    text = _USER_INFO.sub(lambda match: match[1] + _unless_masked(match[2], mask), text)
    text = _QUERY_FIELD_IN_TEXT.sub(query, _BEARER.sub(token, text))
    return _NAMED_TAG.sub(tag, _QUOTED_VALUE.sub(quoted, text))


def in_header(name: str, value: str, mask: Masker) -> str:
    """Mask a header's credential, keeping what explains a failure: cookie names and attributes, the scheme."""
    name = name.lower()
    if name in _COOKIE_HEADERS:
        cookie = r"(?m)(^[^=;\n]*=)([^;\n]+)" if name == "set-cookie" else r"((?:^|;)[^=;]*=)([^;]+)"
        return re.sub(cookie, lambda match: match[1] + mask(match[2]), value) if "=" in value else mask(value)
    if name.endswith("authorization"):
        scheme, _, credential = value.partition(" ")
        return f"{scheme} {mask(credential)}" if credential and scheme.isalpha() else mask(value)
    if is_sensitive(name) and not name.startswith("access-control-"):
        return mask(value)
    return in_url(value, mask) if name in ("location", "referer", ":path") else in_text(value, mask)


def _issued_keys(text: str, mask: Masker) -> str:
    return forms.ISSUED_KEY.sub(lambda match: mask(match[0]), text) if forms.may_hold_issued_key(text) else text


def _could_be_token(value: str) -> bool:
    return looks_random(value) or (len(value) >= 12 and bool(re.search(r"\d", value)) and "/" not in value)


def _url_field(match: re.Match[str], mask: Masker) -> str:
    name, value = unquote_plus(match[2]), match[3]
    hidden = is_sensitive(name) or (name.lower() in _SENSITIVE_IN_URL and len(value) >= 16 and looks_random(value))
    return match[1] + _unless_masked(value, mask) if hidden else match[0]


def _unless_masked(value: str, mask: Masker) -> str:
    return value if not value or _PLACEHOLDER.fullmatch(value) else mask(value)
