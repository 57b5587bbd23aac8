"""The Console domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Console",
    commands={
        "clear_messages": "clearMessages",
        "disable": "disable",
        "enable": "enable",
    },
    events={
        "MESSAGE_ADDED": "messageAdded",
    },
    types={
        "ConsoleMessage": "source level text url? line? column?",
        "MessageAddedEvent": "message",
    },
)
