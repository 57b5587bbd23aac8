"""The FindInPage domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "FindInPage",
    commands={
        "find_first": "findFirst query",
        "find_next": "findNext",
        "find_prev": "findPrev",
        "stop": "stop",
    },
    events={},
    types={},
)
