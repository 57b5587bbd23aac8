"""The ServiceWorker domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    ServiceWorkerRouterCondition = TypedDict(
        "ServiceWorkerRouterCondition",
        {
            "urlPattern": "NotRequired[str]",
            "requestMethod": "NotRequired[str]",
            "requestMode": "NotRequired[str]",
            "requestDestination": "NotRequired[str]",
            "runningStatus": "NotRequired[str]",
            "or": "NotRequired[list[ServiceWorkerRouterCondition]]",
            "not": "NotRequired[ServiceWorkerRouterCondition]",
        },
    )

    class ServiceWorkerRouterRule(TypedDict):
        condition: ServiceWorkerRouterCondition
        source: ServiceWorkerRouterSource
        id: int

    class ServiceWorkerRouterSource(TypedDict):
        type: str
        sourceDict: NotRequired[ServiceWorkerRouterSourceDict]

    class ServiceWorkerRouterSourceDict(TypedDict):
        cacheName: str

    class ServiceWorkerVersion(TypedDict):
        versionId: str
        registrationId: str
        scriptURL: str
        runningStatus: str
        status: str
        scriptLastModified: NotRequired[float]
        scriptResponseTime: NotRequired[float]
        controlledClients: NotRequired[list[str]]
        targetId: NotRequired[str]
        routerRules: NotRequired[str]
        typedRouterRules: NotRequired[list[ServiceWorkerRouterRule]]

    class WorkerVersionUpdatedEvent(TypedDict):
        versions: list[ServiceWorkerVersion]


WORKER_VERSION_UPDATED: ProtocolEvent[WorkerVersionUpdatedEvent] = ProtocolEvent("ServiceWorker.workerVersionUpdated")


def enable() -> Command[dict[str, Any]]:
    return Command("ServiceWorker.enable")


def stop_all_workers() -> Command[dict[str, Any]]:
    return Command("ServiceWorker.stopAllWorkers")
