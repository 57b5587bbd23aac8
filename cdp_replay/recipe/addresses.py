"""Address patterns: URLs with the parts that differ from run to run left open.

A pattern is a path (`/order/{id}`) on the recipe's home origin, or a whole URL on another. A segment can be `{id}`
(anything but a plain word), `*` (anything), or hold `{{name}}`. The query and a plain fragment are ignored; a
fragment that is a route (`#/inbox`) counts as more of the path.
"""

from __future__ import annotations

import glob
import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from urllib.parse import unquote, urlsplit

from cdp_replay.lazy_regex import lazy_regex

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_SOCKET_SCHEMES = {"ws": "http", "wss": "https"}
_PLAIN_WORD = lazy_regex(r"[A-Z]?[a-z]+(?:[-_][a-z]+)*(?:\.[a-z]+)?")
# A random id can happen to hold no digit. It seldom reads like `failed` or `new` as well.
_UNSPEAKABLE = lazy_regex(r"^[^aeiouy]{4,}$|[b-df-hj-np-tv-xz]{5}|q[^u]|[jqvx][b-df-hjkmnqvwxz]|^[a-f]{8,}$")
_NOT_AN_ID = lazy_regex(r"v\d+(\.\d+)?|[a-z]+(?:[-_][a-z]+)*[-_]?\d(\.[a-z]+)?|\d[a-z]+|[a-z]+\d\d?[a-z]")
_OPEN_PART = lazy_regex(r"(\{\{.{1,200}?\}\}|\*)")


def origin_of(url: str) -> str:
    """`https://host:port`, or "" for an address that has none, such as `about:blank` or a path."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    if parts.scheme == "file":
        return "file://"
    if not (parts.scheme and parts.netloc):
        return ""
    scheme = _SOCKET_SCHEMES.get(parts.scheme, parts.scheme)
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{scheme}://{host.removesuffix(_DEFAULT_PORTS.get(scheme, ''))}"


def segments_of(url: str) -> list[str]:
    """The path's segments as they are written, followed by those of a fragment route."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return []
    segments = [segment.partition(";")[0] for segment in parts.path.split("/") if segment]
    route = parts.fragment.partition("?")[0].removeprefix("!")
    if route.startswith("/") and route.strip("/"):
        segments += ["#", *filter(None, route.split("/"))]
    return segments


def looks_like_id(segment: str) -> bool:
    """Whether a path segment names one record, unlike `v2`, `step1` or `orders`."""
    if re.search(r"\d", unquote(segment)):
        return not _NOT_AN_ID.fullmatch(segment)
    return bool(re.fullmatch(r"[A-Za-z_-]{16,}", segment)) and len(re.findall(r"[A-Z]", segment)) > len(segment) / 3


def pattern_of(url: str, home: str, values: Mapping[str, str] | None = None) -> str:
    """The pattern for a demonstrated `url`. A segment made from one of the typed `values` is left open."""
    origin = origin_of(url)
    if not origin:
        return url.partition("#")[0].partition(",")[0]
    typed = {_letters(value) for value in (values or {}).values()} - {""}
    segments = [_open_segment(segment, typed) for segment in segments_of(url)]
    path = "/" + "/".join(segments).replace("/#/", "#/")
    return path if origin == origin_of(home) else origin + path


def matches(pattern: str, url: str, home: str, values: Mapping[str, str] | None = None) -> bool:
    """Whether `url` is an address of the pattern's kind."""
    return differences(pattern, url, home, values) == []


def differences(pattern: str, url: str, home: str, values: Mapping[str, str] | None = None) -> list[int] | None:
    """Which segments (from 0) do not fit, or None when the origin or the number of segments differs."""
    if not origin_of(url):
        return [] if url.startswith(pattern) else None
    wanted, found = segments_of(pattern), segments_of(url)
    if (origin_of(pattern) or origin_of(home)) != origin_of(url) or len(wanted) != len(found):
        return None
    return [index for index, segment in enumerate(found) if not _segment_fits(wanted[index], segment, values or {})]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()


def _open_segment(segment: str, typed: set[str]) -> str:
    letters = _letters(unquote(segment))
    if letters in typed or any(len(value) >= 6 and value in letters for value in typed):
        return "*"
    return "{id}" if looks_like_id(segment) else segment.replace("*", "%2A").replace("{", "%7B")


def _segment_fits(wanted: str, segment: str, values: Mapping[str, str]) -> bool:
    if wanted == "{id}":
        return not _PLAIN_WORD.fullmatch(segment) or bool(_UNSPEAKABLE.search(segment))
    return fnmatchcase(unquote(segment), "".join(_part_glob(part, values) for part in _OPEN_PART.split(wanted)))


def _part_glob(part: str, values: Mapping[str, str]) -> str:
    if not _OPEN_PART.fullmatch(part):
        return glob.escape(unquote(part))
    value = values.get(part.strip("{} "))
    return "*" if value is None else glob.escape(value)
