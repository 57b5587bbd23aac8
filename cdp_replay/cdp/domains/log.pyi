"""The Log domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class LogEntry(TypedDict):
    source: (
        Literal[
            "xml",
            "javascript",
            "network",
            "storage",
            "appcache",
            "rendering",
            "security",
            "deprecation",
            "worker",
            "violation",
            "intervention",
            "recommendation",
            "other",
        ]
        | str
    )
    level: Literal["verbose", "info", "warning", "error"] | str
    text: str
    category: NotRequired[Literal["cors"] | str]
    timestamp: _runtime.Timestamp
    url: NotRequired[str]
    lineNumber: NotRequired[int]
    stackTrace: NotRequired[_runtime.StackTrace]
    networkRequestId: NotRequired[_network.RequestId]
    workerId: NotRequired[str]
    args: NotRequired[list[_runtime.RemoteObject]]

class ViolationSetting(TypedDict):
    name: (
        Literal[
            "longTask",
            "longLayout",
            "blockedEvent",
            "blockedParser",
            "discouragedAPIUse",
            "handler",
            "recurringHandler",
        ]
        | str
    )
    threshold: float

class EntryAddedEvent(TypedDict):
    entry: LogEntry

ENTRY_ADDED: ProtocolEvent[EntryAddedEvent]

def clear() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def start_violations_report(*, config: list[ViolationSetting]) -> Command[dict[str, Any]]: ...
def stop_violations_report() -> Command[dict[str, Any]]: ...
