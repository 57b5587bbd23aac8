"""The Schema domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Schema",
    commands={
        "get_domains": "getDomains",
    },
    events={},
    types={
        "Domain": "name version",
        "GetDomainsResult": "domains",
    },
)
