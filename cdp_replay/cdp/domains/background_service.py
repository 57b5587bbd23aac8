"""The BackgroundService domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "BackgroundService",
    commands={
        "start_observing": "startObserving service",
        "stop_observing": "stopObserving service",
        "set_recording": "setRecording shouldRecord service",
        "clear_events": "clearEvents service",
    },
    events={
        "RECORDING_STATE_CHANGED": "recordingStateChanged",
        "BACKGROUND_SERVICE_EVENT_RECEIVED": "backgroundServiceEventReceived",
    },
    types={
        "ServiceName": str,
        "EventMetadata": "key value",
        "BackgroundServiceEvent": (
            "timestamp origin serviceWorkerRegistrationId service eventName instanceId eventMetadata storageKey"
        ),
        "RecordingStateChangedEvent": "isRecording service",
        "BackgroundServiceEventReceivedEvent": "backgroundServiceEvent",
    },
)
