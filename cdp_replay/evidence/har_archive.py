"""A HAR, ours or another tool's, as a source of answers. No browser is involved here.

Method and address must match, apart from the order of query fields, masked values, timestamps and cache busters. Among
those an equal body wins, then the same GraphQL operation. A request that failed fails again, and one that was never
answered hangs again.
"""

from __future__ import annotations

import binascii
import functools
import json
import os
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

import attrs

from cdp_replay.bounded.collector import collector_paused
from cdp_replay.bounded.json_text import PastLimit
from cdp_replay.bounded.zips import read_member
from cdp_replay.effects.operations import operation_of
from cdp_replay.errors import UsageError
from cdp_replay.evidence import input_files
from cdp_replay.evidence.credentials import MASK
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.limits import HAR_ENTRIES, HAR_UNESCAPED_BYTES, HAR_VALUES, MAX_HAR_BYTES, MIB
from cdp_replay.remedies import Remedy

_NOT_REPLAYED = frozenset({"content-encoding", "content-length", "transfer-encoding", "connection", "alt-svc"})
_MOST_HEADER_LINES = 1000
_REDIRECTS = (301, 302, 303, 307, 308)
_BOUNDARY = lazy_regex(r"\A--(\S+)\r\n")
_MASKED = lazy_regex(rf"{MASK}|\{{\{{[^{{}}]+\}}\}}")
_CACHE_BUSTER = lazy_regex(r"1\d{9}(\d{3})?(\.\d+)?|0\.\d{8,}")
_CACHE_BUSTER_NAMES = frozenset({"_", "_t", "ts", "cb", "rnd", "rand", "random", "nonce", "nocache", "cachebust"})


@attrs.define(eq=False)
class HarEntry:
    """One request of the HAR, with its answer. `status` is 0 if it failed, and -1 if no answer ever came."""

    method: str
    url: str
    request_body: str | None
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    error: str = ""
    redacted: bool = False


class HarArchive:
    """Gives each recorded answer once, in order, and repeats the last one for an address after that."""

    def __init__(self, entries: list[HarEntry]) -> None:
        self.entries = entries
        self._used: set[HarEntry] = set()
        self._by_site: dict[tuple[str, str], list[tuple[HarEntry, _Address]]] = {}
        for entry in entries:
            address = _Address.of(entry.url)
            self._by_site.setdefault((entry.method, address.site), []).append((entry, address))

    def take(self, method: str, url: str, body: str | None) -> HarEntry | None:
        """The answer to a request whose `url` and `body` have been redacted as the HAR's were."""
        address = _Address.of(url)
        known = self._by_site.get((method, address.site), [])
        found = [entry for entry, other in known if other == address]
        found = found or [entry for entry, other in known if other.stands_for(address)]
        if body is not None and found:
            wanted, operation = _comparable(body), operation_of(method, body)
            same = [entry for entry in found if _comparable(entry.request_body or "") == wanted]
            found = same or [entry for entry in found if operation_of(method, entry.request_body) == operation]
        if not found:
            return None
        entry = next((entry for entry in found if entry not in self._used), found[-1])
        self._used.add(entry)
        return entry


@attrs.frozen
class _Address:
    site: str
    path: str
    query: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, url: str) -> _Address:
        parts = urlsplit(url)
        query = sorted(parse_qsl(parts.query, keep_blank_values=True), key=lambda field: field[0])
        return cls(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", unquote(parts.path) or "/", tuple(query))

    def stands_for(self, other: _Address) -> bool:
        """Whether they differ only in what was masked, or in what a page adds to get past a cache."""
        if len(self.query) != len(other.query) or not _same_but_for_masks(self.path, other.path):
            return False
        return all(_same_field(*fields) for fields in zip(self.query, other.query, strict=True))


def _same_field(recorded: tuple[str, str], asked: tuple[str, str]) -> bool:
    if recorded[0] != asked[0]:
        return not (recorded[1] or asked[1]) and all(_CACHE_BUSTER.fullmatch(name) for name, _ in (recorded, asked))
    is_buster = recorded[0].lower() in _CACHE_BUSTER_NAMES or all(
        _CACHE_BUSTER.fullmatch(value) for _, value in (recorded, asked)
    )
    return is_buster or _same_but_for_masks(recorded[1], asked[1])


def _same_but_for_masks(one: str, other: str) -> bool:
    return one == other or _fits(one, other) or _fits(other, one)


def _fits(masked: str, text: str) -> bool:
    parts = _MASKED.split(masked)
    return (
        len(parts) > 1
        and text.startswith(parts[0])
        and text.endswith(parts[-1])
        and text.count("/") >= masked.count("/")
    )


def _comparable(body: str) -> str:
    boundary = _BOUNDARY.match(body)
    return body.replace(boundary[1], "") if boundary else body


def load_har(path: str | os.PathLike[str]) -> HarArchive:
    """Read a `.har` file, with its bodies inside or in files beside it, or a zip of those."""
    if not zipfile.is_zipfile(path):
        with input_files.open_file(path, "HAR", MAX_HAR_BYTES) as file:
            return _archive_of(file, path, _reader_beside(Path(path)))
    with input_files.open_archive(path, "HAR", MAX_HAR_BYTES) as archive:
        name = next((name for name in archive.namelist() if name.endswith(".har")), None)
        if name is None:
            raise UsageError(f"{path} holds no .har file. Give a HAR, or a zip that Playwright recorded.")
        with archive.open(name) as member:
            return _archive_of(member, path, functools.cache(functools.partial(read_member, archive)))


def _reader_beside(har: Path) -> Callable[[str], bytes]:
    folder, room, read = har.resolve().parent, MAX_HAR_BYTES, dict[str, bytes]()

    def read_body(name: str) -> bytes:
        nonlocal room
        if name not in read:
            path = (folder / name).resolve()
            if not path.is_relative_to(folder):
                raise UsageError(f"{har} names a body outside its own folder: {name}. Keep bodies beside the HAR.")
            read[name] = input_files.read_bytes(path, "HAR body", room)
            room -= len(read[name])
        return read[name]

    return read_body


@collector_paused()
def _archive_of(file: IO[bytes], source: object, read_body: Callable[[str], bytes]) -> HarArchive:
    entries = []
    with input_files.explained_json(source, "HAR"):
        for number, entry in enumerate(_entries_in(file, source), 1):
            try:
                entries.append(_recorded(entry, read_body))
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
                fault = f"{error} is missing" if isinstance(error, KeyError) else "a field has the wrong form"
                raise UsageError(
                    f"Entry {number} of the HAR {source} cannot be read: {fault}. Export it again."
                ) from None
    return HarArchive(entries)


def _entries_in(file: IO[bytes], source: object) -> Iterator[Any]:
    """Each is let go once it has been read, so that no body is held twice."""
    match json.loads(_text_of(file, source)):
        case {"log": {"entries": list(entries)}}:
            if len(entries) > HAR_ENTRIES:
                raise PastLimit(f"has more than the limit of {HAR_ENTRIES:,} entries")
        case _:
            raise UsageError(f"{source} is not a HAR: it has no log.entries. Record one with {Remedy.HAR}.")
    entries.reverse()
    while entries:
        yield entries.pop()


def _text_of(file: IO[bytes], source: object) -> str:
    data = input_files.read_rest(file, source, "HAR", MAX_HAR_BYTES)
    if len(data) > HAR_UNESCAPED_BYTES and not data.isascii():
        raise PastLimit(f"is larger than the limit of {HAR_UNESCAPED_BYTES // MIB} MiB for one that is not all ASCII")
    return input_files.json_text(data, HAR_VALUES)


def _recorded(entry: Any, read_body: Callable[[str], bytes]) -> HarEntry:
    request, response = entry["request"], entry["response"]
    url, content, sent = request["url"].partition("#")[0], response.get("content") or {}, request.get("postData")
    urlsplit(url)  # A bad address is this entry's fault, so it must fail here.
    status = int(response["status"])
    error = str(response.get("_error") or response.get("_failureText") or "")
    headers = [
        (str(header["name"]), line)
        for header in response.get("headers") or []
        for line in str(header["value"]).split("\n", _MOST_HEADER_LINES)[:_MOST_HEADER_LINES]
    ]
    headers = [
        (name, value) for name, value in headers if name.lower() not in _NOT_REPLAYED and not name.startswith(":")
    ]
    names = {name.lower() for name, _ in headers}
    if status in _REDIRECTS and "location" not in names and response.get("redirectURL"):
        headers.append(("Location", urljoin(url, response["redirectURL"])))
    if "content-type" not in names and "/" in content.get("mimeType", ""):
        headers.append(("Content-Type", content["mimeType"]))
    body = _body_of(content, read_body)
    if "_file" not in content and content.get("encoding") != "base64" and not body.isascii():
        headers = [(name, _as_utf8(value) if name.lower() == "content-type" else value) for name, value in headers]
    return HarEntry(
        method=request["method"].upper(),
        url=url,
        request_body=_body_of(sent, read_body).decode(errors="replace") if sent else None,
        status=0 if status < 100 and (error or status == 0) else 200 if status == 304 and body else status,
        headers=headers,
        body=body,
        error=error,
        redacted=bool(content.get("_redacted")),
    )


def _body_of(content: Any, read_body: Callable[[str], bytes]) -> bytes:
    if content.get("_file"):
        return read_body(content["_file"])
    text = content.get("text") or ""
    if content.get("encoding") == "base64":
        return binascii.a2b_base64(text)
    # The encoder sets aside four bytes a character. A copy is kept, so that the next body can use that room again.
    return memoryview(text.encode(errors="replace")).tobytes()


def _as_utf8(content_type: str) -> str:
    """A HAR holds text decoded, whatever encoding the server sent it in."""
    return content_type.partition(";")[0] + "; charset=utf-8"
