"""An origin's local storage."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypedDict, cast

from cdp_replay.browser import events, injection
from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts


class LocalStorage(TypedDict):
    origin: str
    items: list[tuple[str, str]]
    """Each name with its value. They arrive as lists."""


async def read(frame: Frame) -> LocalStorage | None:
    """None where the document has no storage."""
    await frame.load(scripts.STORAGE)
    return cast("LocalStorage | None", await frame.call("storage.read"))


def seeding_source(origin: str, items: Mapping[str, str]) -> str:
    """A script that fills the storage, if its document is of that origin and nothing is stored yet."""
    source = injection.source_of(scripts.STORAGE)
    return f"{source}\n{injection.call_source('storage.seed', origin, list(items.items()))};"


def on_arrival_in(event: events.TabEvent) -> LocalStorage | None:
    """The storage as a tab arrived at its origin. It needs `scripts.STARTING_STORAGE`."""
    return event.payload.get("storage") if isinstance(event, events.Message) else None
