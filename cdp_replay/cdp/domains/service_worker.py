"""The ServiceWorker domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "ServiceWorker",
    commands={
        "deliver_push_message": "deliverPushMessage origin registrationId data",
        "disable": "disable",
        "dispatch_sync_event": "dispatchSyncEvent origin registrationId tag lastChance",
        "dispatch_periodic_sync_event": "dispatchPeriodicSyncEvent origin registrationId tag",
        "enable": "enable",
        "set_force_update_on_page_load": "setForceUpdateOnPageLoad forceUpdateOnPageLoad",
        "skip_waiting": "skipWaiting scopeURL",
        "start_worker": "startWorker scopeURL",
        "stop_all_workers": "stopAllWorkers",
        "stop_worker": "stopWorker versionId",
        "unregister": "unregister scopeURL",
        "update_registration": "updateRegistration scopeURL",
    },
    events={
        "WORKER_ERROR_REPORTED": "workerErrorReported",
        "WORKER_REGISTRATION_UPDATED": "workerRegistrationUpdated",
        "WORKER_VERSION_UPDATED": "workerVersionUpdated",
    },
    types={
        "RegistrationID": str,
        "ServiceWorkerRegistration": "registrationId scopeURL isDeleted",
        "ServiceWorkerVersionRunningStatus": str,
        "ServiceWorkerVersionStatus": str,
        "ServiceWorkerRouterCondition": (
            "urlPattern? requestMethod? requestMode? requestDestination? runningStatus? or? not?"
        ),
        "ServiceWorkerRouterSourceType": str,
        "ServiceWorkerRouterSourceDict": "cacheName",
        "ServiceWorkerRouterSource": "type sourceDict?",
        "ServiceWorkerRouterRule": "condition source id",
        "ServiceWorkerVersion": (
            "versionId registrationId scriptURL runningStatus status "
            "scriptLastModified? scriptResponseTime? controlledClients? targetId? "
            "routerRules? typedRouterRules?"
        ),
        "ServiceWorkerErrorMessage": ("errorMessage registrationId versionId sourceURL lineNumber columnNumber"),
        "WorkerErrorReportedEvent": "errorMessage",
        "WorkerRegistrationUpdatedEvent": "registrations",
        "WorkerVersionUpdatedEvent": "versions",
    },
)
