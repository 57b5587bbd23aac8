"""The DeviceAccess domain. Written by `python -m protocol`; do not edit."""

from typing import Any, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

RequestId: TypeAlias = str
DeviceId: TypeAlias = str

class PromptDevice(TypedDict):
    id: DeviceId
    name: str

class DeviceRequestPromptedEvent(TypedDict):
    id: RequestId
    devices: list[PromptDevice]

DEVICE_REQUEST_PROMPTED: ProtocolEvent[DeviceRequestPromptedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def select_prompt(*, id: RequestId, device_id: DeviceId) -> Command[dict[str, Any]]: ...
def cancel_prompt(*, id: RequestId) -> Command[dict[str, Any]]: ...
