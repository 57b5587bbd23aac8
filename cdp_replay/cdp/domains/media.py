"""The Media domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Media",
    commands={
        "enable": "enable",
        "disable": "disable",
    },
    events={
        "PLAYER_PROPERTIES_CHANGED": "playerPropertiesChanged",
        "PLAYER_EVENTS_ADDED": "playerEventsAdded",
        "PLAYER_MESSAGES_LOGGED": "playerMessagesLogged",
        "PLAYER_ERRORS_RAISED": "playerErrorsRaised",
        "PLAYER_CREATED": "playerCreated",
    },
    types={
        "PlayerId": str,
        "Timestamp": float,
        "PlayerMessage": "level message",
        "PlayerProperty": "name value",
        "PlayerEvent": "timestamp value",
        "PlayerErrorSourceLocation": "file line",
        "PlayerError": "errorType code stack cause data",
        "Player": "playerId domNodeId?",
        "PlayerPropertiesChangedEvent": "playerId properties",
        "PlayerEventsAddedEvent": "playerId events",
        "PlayerMessagesLoggedEvent": "playerId messages",
        "PlayerErrorsRaisedEvent": "playerId errors",
        "PlayerCreatedEvent": "player",
    },
)
