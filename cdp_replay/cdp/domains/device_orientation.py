"""The DeviceOrientation domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DeviceOrientation",
    commands={
        "clear_device_orientation_override": "clearDeviceOrientationOverride",
        "set_device_orientation_override": "setDeviceOrientationOverride alpha beta gamma",
    },
    events={},
    types={},
)
