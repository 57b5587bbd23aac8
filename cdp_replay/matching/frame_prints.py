"""The fingerprint of a frame that has no name, and the choice of one frame by it.

A frame's place says little, since adverts and widgets come and go before it. Its address and heading say what it is.

It is written as `iframe >> at="/embed?form=claim" >> shows="Start a claim"`, with `near` and `twin` where several
frames had that address. `iframe >> created=0`, which an import writes, is the match that was created first.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from urllib.parse import parse_qsl, unquote, urlsplit

from attrs import asdict, frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon

_KEY = lazy_regex(r' >> (at|shows|near|twin)=("(?:[^"\\\x00-\x1f]|\\["\\])*")$')
_WORD = lazy_regex(r"[a-z_-]{1,24}")
_CODE = lazy_regex(r"(?<!\S)(?=\S*\d)\S{5,}")
_LONGEST = 60


@frozen(kw_only=True)
class FramePrint:
    at: str = ""
    """The words of its address, with `*` for an id. Empty for a frame that a script or its markup fills."""
    shows: str = ""
    """Its main heading, or else its title."""
    near: str = ""
    """The text before it."""
    twin: str = ""
    """`2 of 3`, when that many frames had this address."""


def with_print(selector: str, fingerprint: FramePrint) -> str:
    """One part of a step's `frame`."""
    keys = ((key, value) for key, value in asdict(fingerprint).items() if value or key == "at")
    return " >> ".join([selector, *(f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in keys)])


def without_print(part: str) -> tuple[str, FramePrint | None]:
    keys: dict[str, str] = {}
    while found := _KEY.search(part):
        keys[found[1]], part = json.loads(found[2]), part[: found.start()]
    return part, FramePrint(**keys) if keys else None


def lasting_address(url: str, parent_url: str) -> str:
    """An address without its ids and tokens, and without its host if that is the page's own."""
    origin = addresses.origin_of(url)
    if not origin:
        return ""
    parts = urlsplit(url)
    labels = [] if origin == addresses.origin_of(parent_url) else (parts.hostname or "").split(".")
    host = ".".join(label if _WORD.fullmatch(label) else "*" for label in labels)
    segments = map(unquote, addresses.segments_of(url))
    path = "/".join(
        each if re.fullmatch(r"(?:[^\W\d]|[#.-]){1,40}", each) and not addresses.looks_like_id(each) else "*"
        for each in segments
    )
    is_private = re.compile(lexicon.pattern("request.private"), re.IGNORECASE).search
    pairs = [
        f"{key}={value}"
        for key, value in parse_qsl(parts.query)
        if re.fullmatch(r"[\w-]+", key) and _WORD.fullmatch(value) and not is_private(key)
    ]
    return f"{host}/{path}" + (f"?{'&'.join(pairs)}" if pairs else "")


def lasting_words(text: str) -> str:
    """Without long numbers and codes, and without what would end the part of `frame` that they stand in."""
    return " ".join(_CODE.sub("*", re.sub(r"[\x00-\x1f]", " ", text.partition(">>")[0])).split())[:_LONGEST].strip()


def is_at(wanted: FramePrint, address: str, replaced: Collection[str] = ()) -> bool:
    """`replaced` are the demonstrated values that this run has others for. A word that was one of them may differ."""
    open_words = {_letters(value) for value in replaced} - {""}
    (path, query), (found_path, found_query) = _parts(wanted.at), _parts(address)
    pairs = [*zip(path, found_path, strict=False), *((word, found_query.get(key, "")) for key, word in query.items())]
    return len(path) == len(found_path) and all(old in (new, "*") or _letters(old) in open_words for old, new in pairs)


def choose_frame(wanted: FramePrint, frames: Sequence[FramePrint], replaced: Collection[str] = ()) -> int | None:
    """The index of the one frame that fits. `frames` are in the document's order."""
    fitting = [index for index, frame in enumerate(frames) if is_at(wanted, frame.at, replaced)]
    if not fitting and wanted.shows and not wanted.twin:
        # A word of the address can belong to the record or the session, so on the same site the heading settles it.
        beginning = _parts(wanted.at)[0][:2]
        alike = [index for index, frame in enumerate(frames) if frame.shows == wanted.shows]
        fitting = [index for index in alike if _parts(frames[index].at)[0][:2] == beginning]
    twin = re.fullmatch(r"(\d{1,4}) of (\d{1,4})", wanted.twin)
    if twin and len(fitting) < int(twin[2]):
        # The one that is missing may be ours, so another must have all of its words.
        same = [index for index in fitting if (frames[index].shows, frames[index].near) == (wanted.shows, wanted.near)]
        return same[0] if len(same) == 1 and wanted.shows else None
    if len(fitting) == 1:
        return fitting[0]
    # What a script writes into a frame, such as an editor's text, says less than its label does.
    is_content = not wanted.at and not wanted.shows
    showing = [index for index in fitting if is_content or frames[index].shows == wanted.shows]
    beside = [index for index in showing or fitting if frames[index].near == wanted.near]
    if len(showing) == 1 and wanted.shows:
        return showing[0]
    if len(beside) == 1 and wanted.near and (showing or not wanted.at):
        return beside[0]
    if twin and len(fitting) == int(twin[2]) and 1 <= int(twin[1]) <= len(fitting):
        placed = fitting[int(twin[1]) - 1]
        return placed if placed in showing and placed in beside else None
    return None


def _parts(address: str) -> tuple[list[str], dict[str, str]]:
    path, _, query = address.partition("?")
    return path.split("/"), dict(parse_qsl(query))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).casefold()
