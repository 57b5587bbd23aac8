"""The EventBreakpoints domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "EventBreakpoints",
    commands={
        "set_instrumentation_breakpoint": "setInstrumentationBreakpoint eventName",
        "remove_instrumentation_breakpoint": "removeInstrumentationBreakpoint eventName",
        "disable": "disable",
    },
    events={},
    types={},
)
