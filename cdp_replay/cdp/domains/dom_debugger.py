"""The DOMDebugger domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import NotRequired, TypedDict

    from cdp_replay.cdp.domains import runtime as _runtime

    class EventListener(TypedDict):
        type: str
        useCapture: bool
        passive: bool
        once: bool
        scriptId: str
        lineNumber: int
        columnNumber: int
        handler: NotRequired[_runtime.RemoteObject]
        originalHandler: NotRequired[_runtime.RemoteObject]
        backendNodeId: NotRequired[int]

    class GetEventListenersResult(TypedDict):
        listeners: list[EventListener]


def get_event_listeners(
    *, object_id: str, depth: int | None = None, pierce: bool | None = None
) -> Command[GetEventListenersResult]:
    return Command("DOMDebugger.getEventListeners", {"objectId": object_id, "depth": depth, "pierce": pierce})
