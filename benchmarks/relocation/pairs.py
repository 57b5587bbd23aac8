"""Reads the labelled pairs, and puts each element in the form that our page scripts would have given it."""

from __future__ import annotations

import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from attrs import evolve, frozen

from cdp_replay.errors import UsageError
from cdp_replay.matching import Candidate
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import is_stable_id
from cdp_replay.recipe.parts import Target

_ROLES = {
    "a": "link", "button": "button", "img": "img", "input": "textbox", "li": "listitem", "p": "paragraph",
    "select": "combobox", "td": "cell", "textarea": "textbox", "ul": "list",
    **{f"h{n}": "heading" for n in range(1, 7)},
}  # fmt: skip
_NAMED_BY_CONTENT = ("link", "button", "heading", "cell", "img", "textbox")


@frozen
class Pair:
    wanted: Wanted
    candidates: list[Candidate]
    """Each one's `ref` is its index."""
    right: frozenset[int]
    """The answer, its parent and its children."""
    family: frozenset[int]
    """The answer, its ancestors and its descendants."""


def read_sites(folder: Path) -> dict[str, list[Pair]]:
    sites = {}
    for path in sorted(folder.glob("*.json.gz")):
        try:
            sites[path.name.removesuffix(".json.gz")] = _pairs_of(json.loads(gzip.decompress(path.read_bytes())))
        except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise UsageError(f"{path} is not a gzipped JSON file of pairs and candidates: {error!r}") from None
    if not any(sites.values()):
        raise UsageError(f"{folder} holds no pairs. Give the folder that has the SITE.json.gz files.")
    return sites


def _pairs_of(site: dict[str, Any]) -> list[Pair]:
    elements = site["candidates"]
    described = [Candidate(ref=index, target=_target_of(element)) for index, element in enumerate(elements)]
    paths = [element["xpath"] for element in elements]
    pairs = []
    for pair in site["pairs"]:
        answer, selector = pair["answer"], pair["target"].get("idxpath")
        family = [
            index
            for index, path in enumerate(paths)
            if f"{path}/".startswith(f"{answer}/") or answer.startswith(f"{path}/")
        ]
        pairs.append(
            Pair(
                Wanted(target=evolve(_target_of(pair["target"]), selectors=(selector,) if selector else ())),
                [evolve(c, selected=1.0) if elements[c.ref].get("idxpath") == selector else c for c in described],
                frozenset(index for index in family if abs(paths[index].count("/") - answer.count("/")) <= 1),
                frozenset(family),
            )
        )
    return pairs


def _target_of(element: dict[str, Any]) -> Target:
    tag = element["tag"].lower()
    role = "button" if tag == "input" and element.get("isButton") else _ROLES.get(tag, "")
    said = "" if tag == "select" else (" ".join(element.get("visibleText") or ()) or element.get("alt") or "")[:100]
    place = element.get("location") or {}
    return Target(
        role=role,
        name=said if role in _NAMED_BY_CONTENT else "",
        text="" if role in _NAMED_BY_CONTENT else said,
        hint=said if role == "textbox" else "",
        near=" ".join(element.get("neighborText") or ()),
        tag=tag,
        id=element.get("id") or "",
        field_name=element.get("name") or "",
        href=_href_of(element.get("href")),
        classes=" ".join([name for name in element.get("classList") or () if is_stable_id(name)][:3]),
        path="/".join(element["xpath"].replace("[1]", "").split("/")[3:][-6:]),
        box=tuple(round(place.get(side) or 0) for side in ("x", "y", "width", "height")),
    )


def _href_of(address: object) -> str:
    if not isinstance(address, str) or not address.startswith("http") or address.endswith("#"):
        return ""
    parts = urlsplit(address)
    query = "&".join(pair for pair in parts.query.split("&") if re.fullmatch(r"[\w-]+=\w{1,12}", pair))
    host = "" if parts.netloc.startswith("www.") else f"https://{parts.netloc}"
    fragment = "" if "=" in parts.fragment else parts.fragment
    return (host + parts.path + "?" * bool(query) + query + "#" * bool(fragment) + fragment)[:100]
