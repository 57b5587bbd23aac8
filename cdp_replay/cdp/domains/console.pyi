"""The Console domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class ConsoleMessage(TypedDict):
    source: (
        Literal[
            "xml",
            "javascript",
            "network",
            "console-api",
            "storage",
            "appcache",
            "rendering",
            "security",
            "other",
            "deprecation",
            "worker",
        ]
        | str
    )
    level: Literal["log", "warning", "error", "debug", "info"] | str
    text: str
    url: NotRequired[str]
    line: NotRequired[int]
    column: NotRequired[int]

class MessageAddedEvent(TypedDict):
    message: ConsoleMessage

MESSAGE_ADDED: ProtocolEvent[MessageAddedEvent]

def clear_messages() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
