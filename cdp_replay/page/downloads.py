"""The downloads that a page's links ask for. It needs `scripts.REPLAY`."""

from __future__ import annotations

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame


def is_asked_for_in(event: events.TabEvent) -> bool:
    return isinstance(event, events.Message) and "download" in event.payload


async def save_shown(frame: Frame) -> None:
    """Download the file that the frame shows."""
    await frame.call("downloads.saveShown")
