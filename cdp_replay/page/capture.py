"""What the capture scripts send while a person works, and the recorder's questions to them."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TypedDict, cast

import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.errors import BrowserError

_ANSWER_SECONDS = 3.0


class RecordingContext(TypedDict):
    viewport: str
    locale: str
    timezone: str


class Listing(TypedDict):
    values: list[str]
    in_row: bool
    heading: str


def event_in(event: events.TabEvent) -> dict[str, object] | None:
    """An event of the recording, as `compiler.codec` reads it, or a word to the recorder. Its `kind` tells which."""
    plain = event.payload.get("capture") if isinstance(event, events.Message) else None
    return plain if isinstance(plain, dict) else None


def permission_in(event: events.TabEvent) -> str:
    """CDP's name for a permission that the site has. It needs `scripts.PERMISSIONS`."""
    return str(event.payload.get("permission", "")) if isinstance(event, events.Message) else ""


async def flush(frame: Frame) -> None:
    """Have the scripts send whatever is waiting on a timer."""
    await frame.call("capture.flush")


async def start_anew(pages: Sequence[Page]) -> None:
    """Make the next gesture one of its own, and no sequel to one that came before."""
    for frame in [frame for page in pages for frame in page.frames.values() if frame.world]:
        with contextlib.suppress(BrowserError), trio.move_on_after(_ANSWER_SECONDS):
            await frame.call("capture.startAnew")


async def restate(frame: Frame, ref: int, *, checked: bool) -> None:
    """Record a `<select>` or a box as it stands, as if it had just been set so."""
    await frame.call("capture.restate", ref, checked)


async def context(frame: Frame) -> RecordingContext:
    return cast("RecordingContext", await frame.call("capture.context"))


async def find_listed(frame: Frame, values: Sequence[str]) -> Listing:
    """The place where most of the typed `values` stand together, as a stored record would."""
    return cast("Listing", await frame.call("capture.findListed", values))


async def watch_chooser(frame: Frame, backend_node_id: int) -> None:
    """Hear what is picked for a file input, though it is not in the document."""
    await frame.call_on_node(backend_node_id, "capture.watchChooser")


async def picked_file(frame: Frame, gesture_id: str, index: int) -> str:
    """The CDP object id of one of a gesture's files."""
    return await frame.handle("capture.pickedFile", gesture_id, index)


async def is_in_shadow(frame: Frame, ref: int) -> bool:
    return bool(await frame.call("capture.isInShadow", ref))


async def hears_arrival(frame: Frame, backend_node_id: int, ref: int) -> bool:
    """Whether a listener on the node would hear the pointer arrive at the element."""
    return bool(await frame.call_on_node(backend_node_id, "capture.hearsArrival", ref))
