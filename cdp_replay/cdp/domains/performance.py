"""The Performance domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Performance",
    commands={
        "disable": "disable",
        "enable": "enable timeDomain?",
        "set_time_domain": "setTimeDomain timeDomain",
        "get_metrics": "getMetrics",
    },
    events={
        "METRICS": "metrics",
    },
    types={
        "Metric": "name value",
        "GetMetricsResult": "metrics",
        "MetricsEvent": "metrics title",
    },
)
