"""The Cast domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Cast",
    commands={
        "enable": "enable presentationUrl?",
        "disable": "disable",
        "set_sink_to_use": "setSinkToUse sinkName",
        "start_desktop_mirroring": "startDesktopMirroring sinkName",
        "start_tab_mirroring": "startTabMirroring sinkName",
        "stop_casting": "stopCasting sinkName",
    },
    events={
        "SINKS_UPDATED": "sinksUpdated",
        "ISSUE_UPDATED": "issueUpdated",
    },
    types={
        "Sink": "name id session?",
        "SinksUpdatedEvent": "sinks",
        "IssueUpdatedEvent": "issueMessage",
    },
)
