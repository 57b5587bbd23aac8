"""The Memory domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command

PressureLevel: TypeAlias = Literal["moderate", "critical"] | str

class SamplingProfileNode(TypedDict):
    size: float
    total: float
    stack: list[str]

class SamplingProfile(TypedDict):
    samples: list[SamplingProfileNode]
    modules: list[Module]

class Module(TypedDict):
    name: str
    uuid: str
    baseAddress: str
    size: float

class DOMCounter(TypedDict):
    name: str
    count: int

class GetDOMCountersResult(TypedDict):
    documents: int
    nodes: int
    jsEventListeners: int

class GetDOMCountersForLeakDetectionResult(TypedDict):
    counters: list[DOMCounter]

class GetAllTimeSamplingProfileResult(TypedDict):
    profile: SamplingProfile

class GetBrowserSamplingProfileResult(TypedDict):
    profile: SamplingProfile

class GetSamplingProfileResult(TypedDict):
    profile: SamplingProfile

def get_dom_counters() -> Command[GetDOMCountersResult]: ...
def get_dom_counters_for_leak_detection() -> Command[GetDOMCountersForLeakDetectionResult]: ...
def prepare_for_leak_detection() -> Command[dict[str, Any]]: ...
def forcibly_purge_java_script_memory() -> Command[dict[str, Any]]: ...
def set_pressure_notifications_suppressed(*, suppressed: bool) -> Command[dict[str, Any]]: ...
def simulate_pressure_notification(*, level: PressureLevel) -> Command[dict[str, Any]]: ...
def start_sampling(
    *, sampling_interval: int | None = None, suppress_randomness: bool | None = None
) -> Command[dict[str, Any]]: ...
def stop_sampling() -> Command[dict[str, Any]]: ...
def get_all_time_sampling_profile() -> Command[GetAllTimeSamplingProfileResult]: ...
def get_browser_sampling_profile() -> Command[GetBrowserSamplingProfileResult]: ...
def get_sampling_profile() -> Command[GetSamplingProfileResult]: ...
