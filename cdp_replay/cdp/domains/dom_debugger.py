"""The DOMDebugger domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DOMDebugger",
    commands={
        "get_event_listeners": "getEventListeners objectId depth? pierce?",
        "remove_dom_breakpoint": "removeDOMBreakpoint nodeId type",
        "remove_event_listener_breakpoint": "removeEventListenerBreakpoint eventName targetName?",
        "remove_instrumentation_breakpoint": "removeInstrumentationBreakpoint eventName",
        "remove_xhr_breakpoint": "removeXHRBreakpoint url",
        "set_break_on_csp_violation": "setBreakOnCSPViolation violationTypes",
        "set_dom_breakpoint": "setDOMBreakpoint nodeId type",
        "set_event_listener_breakpoint": "setEventListenerBreakpoint eventName targetName?",
        "set_instrumentation_breakpoint": "setInstrumentationBreakpoint eventName",
        "set_xhr_breakpoint": "setXHRBreakpoint url",
    },
    events={},
    types={
        "DOMBreakpointType": str,
        "CSPViolationType": str,
        "EventListener": (
            "type useCapture passive once scriptId lineNumber columnNumber handler? originalHandler? backendNodeId?"
        ),
        "GetEventListenersResult": "listeners",
    },
)
