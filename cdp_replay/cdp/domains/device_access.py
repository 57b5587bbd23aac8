"""The DeviceAccess domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DeviceAccess",
    commands={
        "enable": "enable",
        "disable": "disable",
        "select_prompt": "selectPrompt id deviceId",
        "cancel_prompt": "cancelPrompt id",
    },
    events={
        "DEVICE_REQUEST_PROMPTED": "deviceRequestPrompted",
    },
    types={
        "RequestId": str,
        "DeviceId": str,
        "PromptDevice": "id name",
        "DeviceRequestPromptedEvent": "id devices",
    },
)
