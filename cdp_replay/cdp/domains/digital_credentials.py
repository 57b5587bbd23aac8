"""The DigitalCredentials domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DigitalCredentials",
    commands={
        "set_virtual_wallet_behavior": "setVirtualWalletBehavior action protocol? response? frameId?",
    },
    events={},
    types={
        "VirtualWalletAction": str,
    },
)
