"""The Inspector domain. Written by `python -m protocol`; do not edit."""

from typing import Any, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class DetachedEvent(TypedDict):
    reason: str

DETACHED: ProtocolEvent[DetachedEvent]
TARGET_CRASHED: ProtocolEvent[dict[str, Any]]
TARGET_RELOADED_AFTER_CRASH: ProtocolEvent[dict[str, Any]]
WORKER_SCRIPT_LOADED: ProtocolEvent[dict[str, Any]]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
