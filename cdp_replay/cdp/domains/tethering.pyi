"""The Tethering domain. Written by `python -m protocol`; do not edit."""

from typing import Any, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class AcceptedEvent(TypedDict):
    port: int
    connectionId: str

ACCEPTED: ProtocolEvent[AcceptedEvent]

def bind(*, port: int) -> Command[dict[str, Any]]: ...
def unbind(*, port: int) -> Command[dict[str, Any]]: ...
