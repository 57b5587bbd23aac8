"""An origin's local storage, session storage and IndexedDB."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, cast

from cdp_replay import limits
from cdp_replay.browser import events, injection
from cdp_replay.browser.frame import Frame
from cdp_replay.page import scripts

Area = Literal["localStorage", "sessionStorage"]


class SavedDatabase(TypedDict):
    """In Playwright's form."""

    name: str
    version: int
    stores: list[Any]


Databases = Sequence[SavedDatabase]


class LocalStorage(TypedDict):
    origin: str
    items: list[tuple[str, str]]
    """Each name with its value. They arrive as lists."""


async def read(frame: Frame, area: Area = "localStorage") -> LocalStorage | None:
    """None where the document has no storage."""
    await frame.load(scripts.STORAGE)
    return cast("LocalStorage | None", await frame.call("storage.read", area))


async def read_databases(frame: Frame) -> Databases:
    await frame.load(scripts.DATABASES)
    return cast("Databases", await frame.call("databases.read", limits.STATE_DATABASE_CHARACTERS))


def seeding_source(origin: str, items: Mapping[str, str], area: Area) -> str:
    """A script that fills the storage, if its document is of that origin and nothing is stored yet."""
    source = injection.source_of(scripts.STORAGE)
    return f"{source}\n{injection.call_source('storage.seed', origin, list(items.items()), area)};"


def database_seeding_source(origin: str, databases: Databases) -> str:
    """The same for IndexedDB, which takes a while. `seeded_in` tells when it is done."""
    return f"{injection.source_of(scripts.DATABASES)}\n{injection.call_source('databases.seed', origin, databases)};"


def seeded_in(event: events.TabEvent) -> str | None:
    """The origin whose databases have been filled."""
    return event.payload.get("seeded") if isinstance(event, events.Message) else None


def on_arrival_in(event: events.TabEvent) -> LocalStorage | None:
    """The storage as a tab arrived at its origin. It needs `scripts.STARTING_STORAGE`."""
    return event.payload.get("storage") if isinstance(event, events.Message) else None
