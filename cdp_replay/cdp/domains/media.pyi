"""The Media domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.messages import Command, ProtocolEvent

PlayerId: TypeAlias = str
Timestamp: TypeAlias = float

class PlayerMessage(TypedDict):
    level: Literal["error", "warning", "info", "debug"] | str
    message: str

class PlayerProperty(TypedDict):
    name: str
    value: str

class PlayerEvent(TypedDict):
    timestamp: Timestamp
    value: str

class PlayerErrorSourceLocation(TypedDict):
    file: str
    line: int

class PlayerError(TypedDict):
    errorType: str
    code: int
    stack: list[PlayerErrorSourceLocation]
    cause: list[PlayerError]
    data: dict[str, Any]

class Player(TypedDict):
    playerId: PlayerId
    domNodeId: NotRequired[_dom.BackendNodeId]

class PlayerPropertiesChangedEvent(TypedDict):
    playerId: PlayerId
    properties: list[PlayerProperty]

class PlayerEventsAddedEvent(TypedDict):
    playerId: PlayerId
    events: list[PlayerEvent]

class PlayerMessagesLoggedEvent(TypedDict):
    playerId: PlayerId
    messages: list[PlayerMessage]

class PlayerErrorsRaisedEvent(TypedDict):
    playerId: PlayerId
    errors: list[PlayerError]

class PlayerCreatedEvent(TypedDict):
    player: Player

PLAYER_PROPERTIES_CHANGED: ProtocolEvent[PlayerPropertiesChangedEvent]
PLAYER_EVENTS_ADDED: ProtocolEvent[PlayerEventsAddedEvent]
PLAYER_MESSAGES_LOGGED: ProtocolEvent[PlayerMessagesLoggedEvent]
PLAYER_ERRORS_RAISED: ProtocolEvent[PlayerErrorsRaisedEvent]
PLAYER_CREATED: ProtocolEvent[PlayerCreatedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
