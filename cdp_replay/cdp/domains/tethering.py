"""The Tethering domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Tethering",
    commands={
        "bind": "bind port",
        "unbind": "unbind port",
    },
    events={
        "ACCEPTED": "accepted",
    },
    types={
        "AcceptedEvent": "port connectionId",
    },
)
