"""The Ads domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Ads",
    commands={
        "get_ad_metrics": "getAdMetrics",
        "get_ad_scripts": "getAdScripts",
    },
    events={},
    types={
        "AdFrameData": "frameId initialOrigin? networkBytes cpuTime",
        "AdMetrics": (
            "viewportAdDensityByArea averageViewportAdDensityByArea viewportAdCount "
            "averageViewportAdCount totalAdCpuTime totalAdNetworkBytes "
            "updateAdFrames removeAdFrames"
        ),
        "AdScript": "scriptId provenance",
        "GetAdMetricsResult": "metrics",
        "GetAdScriptsResult": "newScripts",
    },
)
