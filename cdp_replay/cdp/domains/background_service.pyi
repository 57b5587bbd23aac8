"""The BackgroundService domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import service_worker as _service_worker
from cdp_replay.cdp.messages import Command, ProtocolEvent

ServiceName: TypeAlias = (
    Literal[
        "backgroundFetch",
        "backgroundSync",
        "pushMessaging",
        "notifications",
        "paymentHandler",
        "periodicBackgroundSync",
    ]
    | str
)

class EventMetadata(TypedDict):
    key: str
    value: str

class BackgroundServiceEvent(TypedDict):
    timestamp: _network.TimeSinceEpoch
    origin: str
    serviceWorkerRegistrationId: _service_worker.RegistrationID
    service: ServiceName
    eventName: str
    instanceId: str
    eventMetadata: list[EventMetadata]
    storageKey: str

class RecordingStateChangedEvent(TypedDict):
    isRecording: bool
    service: ServiceName

class BackgroundServiceEventReceivedEvent(TypedDict):
    backgroundServiceEvent: BackgroundServiceEvent

RECORDING_STATE_CHANGED: ProtocolEvent[RecordingStateChangedEvent]
BACKGROUND_SERVICE_EVENT_RECEIVED: ProtocolEvent[BackgroundServiceEventReceivedEvent]

def start_observing(*, service: ServiceName) -> Command[dict[str, Any]]: ...
def stop_observing(*, service: ServiceName) -> Command[dict[str, Any]]: ...
def set_recording(*, should_record: bool, service: ServiceName) -> Command[dict[str, Any]]: ...
def clear_events(*, service: ServiceName) -> Command[dict[str, Any]]: ...
