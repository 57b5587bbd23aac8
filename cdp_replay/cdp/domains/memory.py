"""The Memory domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Memory",
    commands={
        "get_dom_counters": "getDOMCounters",
        "get_dom_counters_for_leak_detection": "getDOMCountersForLeakDetection",
        "prepare_for_leak_detection": "prepareForLeakDetection",
        "forcibly_purge_java_script_memory": "forciblyPurgeJavaScriptMemory",
        "set_pressure_notifications_suppressed": "setPressureNotificationsSuppressed suppressed",
        "simulate_pressure_notification": "simulatePressureNotification level",
        "start_sampling": "startSampling samplingInterval? suppressRandomness?",
        "stop_sampling": "stopSampling",
        "get_all_time_sampling_profile": "getAllTimeSamplingProfile",
        "get_browser_sampling_profile": "getBrowserSamplingProfile",
        "get_sampling_profile": "getSamplingProfile",
    },
    events={},
    types={
        "PressureLevel": str,
        "SamplingProfileNode": "size total stack",
        "SamplingProfile": "samples modules",
        "Module": "name uuid baseAddress size",
        "DOMCounter": "name count",
        "GetDOMCountersResult": "documents nodes jsEventListeners",
        "GetDOMCountersForLeakDetectionResult": "counters",
        "GetAllTimeSamplingProfileResult": "profile",
        "GetBrowserSamplingProfileResult": "profile",
        "GetSamplingProfileResult": "profile",
    },
)
