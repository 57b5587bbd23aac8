"""The CrashReportContext domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "CrashReportContext",
    commands={
        "get_entries": "getEntries",
    },
    events={},
    types={
        "CrashReportContextEntry": "key value frameId",
        "GetEntriesResult": "entries",
    },
)
