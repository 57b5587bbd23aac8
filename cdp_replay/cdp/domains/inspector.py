"""The Inspector domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Inspector",
    commands={
        "disable": "disable",
        "enable": "enable",
    },
    events={
        "DETACHED": "detached",
        "TARGET_CRASHED": "targetCrashed",
        "TARGET_RELOADED_AFTER_CRASH": "targetReloadedAfterCrash",
        "WORKER_SCRIPT_LOADED": "workerScriptLoaded",
    },
    types={
        "DetachedEvent": "reason",
    },
)
