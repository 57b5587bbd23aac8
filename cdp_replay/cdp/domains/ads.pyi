"""The Ads domain. Written by `python -m protocol`; do not edit."""

from typing import NotRequired, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command

class AdFrameData(TypedDict):
    frameId: _page.FrameId
    initialOrigin: NotRequired[str]
    networkBytes: float
    cpuTime: float

class AdMetrics(TypedDict):
    viewportAdDensityByArea: int
    averageViewportAdDensityByArea: float
    viewportAdCount: int
    averageViewportAdCount: float
    totalAdCpuTime: float
    totalAdNetworkBytes: float
    updateAdFrames: list[AdFrameData]
    removeAdFrames: list[_page.FrameId]

class AdScript(TypedDict):
    scriptId: _runtime.ScriptId
    provenance: _network.AdProvenance

class GetAdMetricsResult(TypedDict):
    metrics: AdMetrics

class GetAdScriptsResult(TypedDict):
    newScripts: list[AdScript]

def get_ad_metrics() -> Command[GetAdMetricsResult]: ...
def get_ad_scripts() -> Command[GetAdScriptsResult]: ...
