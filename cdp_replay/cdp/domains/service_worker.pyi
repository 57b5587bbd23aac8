"""The ServiceWorker domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import target as _target
from cdp_replay.cdp.messages import Command, ProtocolEvent

RegistrationID: TypeAlias = str

class ServiceWorkerRegistration(TypedDict):
    registrationId: RegistrationID
    scopeURL: str
    isDeleted: bool

ServiceWorkerVersionRunningStatus: TypeAlias = Literal["stopped", "starting", "running", "stopping"] | str
ServiceWorkerVersionStatus: TypeAlias = (
    Literal["new", "installing", "installed", "activating", "activated", "redundant"] | str
)
ServiceWorkerRouterCondition = TypedDict(
    "ServiceWorkerRouterCondition",
    {
        "urlPattern": NotRequired[str],
        "requestMethod": NotRequired[str],
        "requestMode": NotRequired[str],
        "requestDestination": NotRequired[str],
        "runningStatus": NotRequired[ServiceWorkerVersionRunningStatus],
        "or": NotRequired[list[ServiceWorkerRouterCondition]],
        "not": NotRequired[ServiceWorkerRouterCondition],
    },
)
ServiceWorkerRouterSourceType: TypeAlias = (
    Literal["cache", "fetchEvent", "network", "raceNetworkAndFetchHandler", "raceNetworkAndCache", "sourceDict"] | str
)

class ServiceWorkerRouterSourceDict(TypedDict):
    cacheName: str

class ServiceWorkerRouterSource(TypedDict):
    type: ServiceWorkerRouterSourceType
    sourceDict: NotRequired[ServiceWorkerRouterSourceDict]

class ServiceWorkerRouterRule(TypedDict):
    condition: ServiceWorkerRouterCondition
    source: ServiceWorkerRouterSource
    id: int

class ServiceWorkerVersion(TypedDict):
    versionId: str
    registrationId: RegistrationID
    scriptURL: str
    runningStatus: ServiceWorkerVersionRunningStatus
    status: ServiceWorkerVersionStatus
    scriptLastModified: NotRequired[float]
    scriptResponseTime: NotRequired[float]
    controlledClients: NotRequired[list[_target.TargetID]]
    targetId: NotRequired[_target.TargetID]
    routerRules: NotRequired[str]
    typedRouterRules: NotRequired[list[ServiceWorkerRouterRule]]

class ServiceWorkerErrorMessage(TypedDict):
    errorMessage: str
    registrationId: RegistrationID
    versionId: str
    sourceURL: str
    lineNumber: int
    columnNumber: int

class WorkerErrorReportedEvent(TypedDict):
    errorMessage: ServiceWorkerErrorMessage

class WorkerRegistrationUpdatedEvent(TypedDict):
    registrations: list[ServiceWorkerRegistration]

class WorkerVersionUpdatedEvent(TypedDict):
    versions: list[ServiceWorkerVersion]

WORKER_ERROR_REPORTED: ProtocolEvent[WorkerErrorReportedEvent]
WORKER_REGISTRATION_UPDATED: ProtocolEvent[WorkerRegistrationUpdatedEvent]
WORKER_VERSION_UPDATED: ProtocolEvent[WorkerVersionUpdatedEvent]

def deliver_push_message(*, origin: str, registration_id: RegistrationID, data: str) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def dispatch_sync_event(
    *, origin: str, registration_id: RegistrationID, tag: str, last_chance: bool
) -> Command[dict[str, Any]]: ...
def dispatch_periodic_sync_event(
    *, origin: str, registration_id: RegistrationID, tag: str
) -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def set_force_update_on_page_load(*, force_update_on_page_load: bool) -> Command[dict[str, Any]]: ...
def skip_waiting(*, scope_url: str) -> Command[dict[str, Any]]: ...
def start_worker(*, scope_url: str) -> Command[dict[str, Any]]: ...
def stop_all_workers() -> Command[dict[str, Any]]: ...
def stop_worker(*, version_id: str) -> Command[dict[str, Any]]: ...
def unregister(*, scope_url: str) -> Command[dict[str, Any]]: ...
def update_registration(*, scope_url: str) -> Command[dict[str, Any]]: ...
