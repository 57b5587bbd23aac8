"""The PerformanceTimeline domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

class LargestContentfulPaint(TypedDict):
    renderTime: _network.TimeSinceEpoch
    loadTime: _network.TimeSinceEpoch
    size: float
    elementId: NotRequired[str]
    url: NotRequired[str]
    nodeId: NotRequired[_dom.BackendNodeId]

class LayoutShiftAttribution(TypedDict):
    previousRect: _dom.Rect
    currentRect: _dom.Rect
    nodeId: NotRequired[_dom.BackendNodeId]

class LayoutShift(TypedDict):
    value: float
    hadRecentInput: bool
    lastInputTime: _network.TimeSinceEpoch
    sources: list[LayoutShiftAttribution]

class TimelineEvent(TypedDict):
    frameId: _page.FrameId
    type: str
    name: str
    time: _network.TimeSinceEpoch
    duration: NotRequired[float]
    lcpDetails: NotRequired[LargestContentfulPaint]
    layoutShiftDetails: NotRequired[LayoutShift]

class TimelineEventAddedEvent(TypedDict):
    event: TimelineEvent

TIMELINE_EVENT_ADDED: ProtocolEvent[TimelineEventAddedEvent]

def enable(*, event_types: list[str]) -> Command[dict[str, Any]]: ...
