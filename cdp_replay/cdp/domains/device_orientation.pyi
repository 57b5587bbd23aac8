"""The DeviceOrientation domain. Written by `python -m protocol`; do not edit."""

from typing import Any

from cdp_replay.cdp.messages import Command

def clear_device_orientation_override() -> Command[dict[str, Any]]: ...
def set_device_orientation_override(*, alpha: float, beta: float, gamma: float) -> Command[dict[str, Any]]: ...
