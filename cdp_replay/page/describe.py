"""Elements as the page describes them, for the matcher to choose among.

A `ref` is the scripts' number for an element. It means nothing in another document.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NotRequired, TypedDict, cast

from cdp_replay.browser.frame import Frame

Query = Mapping[str, object]
"""What `matching.query_for` makes."""


class Fingerprint(TypedDict, total=False):
    """The fields of a recipe's `Target`. An empty one is left out."""

    role: str
    name: str
    text: str
    record: list[str]
    within: list[str]
    near: str
    hint: str
    tag: str
    type: str
    test_id: str
    id: str
    field_name: str
    href: str
    classes: str
    unlike: list[str]
    twin: str
    selectors: list[str]
    path: str
    box: list[int]


class Described(TypedDict):
    """What `matching.Candidate` is read from, which explains the keys."""

    ref: int
    target: Fingerprint
    visible: bool
    inert: bool
    opens: bool
    cells: list[str]
    parts: list[str]
    recordRef: int
    isInShownRecord: bool
    leads: bool
    address: int
    choice: NotRequired[str]
    isBuiltAlike: NotRequired[bool]
    selected: NotRequired[float]
    topic: NotRequired[str]
    sectionRemains: NotRequired[bool]
    by: NotRequired[list[str]]


class Signature(TypedDict):
    """What must not change between finding an element and pressing it."""

    name: str
    text: str
    record: list[str]


async def candidates(frame: Frame, query: Query) -> list[Described]:
    """Raises `ScriptFailed` for a selector that is not valid."""
    return cast("list[Described]", await frame.call("describe.candidates", query))


async def by_ref(frame: Frame, ref: int) -> Fingerprint | None:
    """All that a recipe keeps of an element, or None if it has left the page."""
    return cast("Fingerprint | None", await frame.call("describe.byRef", ref))


async def has_service_worker(frame: Frame) -> bool:
    return bool(await frame.call("describe.hasServiceWorker"))
