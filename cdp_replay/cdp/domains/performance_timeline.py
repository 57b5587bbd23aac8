"""The PerformanceTimeline domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "PerformanceTimeline",
    commands={
        "enable": "enable eventTypes",
    },
    events={
        "TIMELINE_EVENT_ADDED": "timelineEventAdded",
    },
    types={
        "LargestContentfulPaint": "renderTime loadTime size elementId? url? nodeId?",
        "LayoutShiftAttribution": "previousRect currentRect nodeId?",
        "LayoutShift": "value hadRecentInput lastInputTime sources",
        "TimelineEvent": "frameId type name time duration? lcpDetails? layoutShiftDetails?",
        "TimelineEventAddedEvent": "event",
    },
)
