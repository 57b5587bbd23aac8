"""The Log domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Log",
    commands={
        "clear": "clear",
        "disable": "disable",
        "enable": "enable",
        "start_violations_report": "startViolationsReport config",
        "stop_violations_report": "stopViolationsReport",
    },
    events={
        "ENTRY_ADDED": "entryAdded",
    },
    types={
        "LogEntry": (
            "source level text category? timestamp url? lineNumber? stackTrace? networkRequestId? workerId? args?"
        ),
        "ViolationSetting": "name threshold",
        "EntryAddedEvent": "entry",
    },
)
