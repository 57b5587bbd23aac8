"""The notice that asks a person to do a broken step. It needs `scripts.TAKEOVER`."""

from __future__ import annotations

from typing import Literal

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame


def show(frame: Frame, request: str) -> None:
    frame.post("takeover.show", request)


def hide(frame: Frame) -> None:
    frame.post("takeover.hide")


def answer_in(event: events.TabEvent) -> Literal["continue", "give up"] | None:
    return event.payload.get("takeover") if isinstance(event, events.Message) else None
