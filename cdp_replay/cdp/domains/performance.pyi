"""The Performance domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class Metric(TypedDict):
    name: str
    value: float

class GetMetricsResult(TypedDict):
    metrics: list[Metric]

class MetricsEvent(TypedDict):
    metrics: list[Metric]
    title: str

METRICS: ProtocolEvent[MetricsEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable(*, time_domain: Literal["timeTicks", "threadTicks"] | str | None = None) -> Command[dict[str, Any]]: ...
def set_time_domain(*, time_domain: Literal["timeTicks", "threadTicks"] | str) -> Command[dict[str, Any]]: ...
def get_metrics() -> Command[GetMetricsResult]: ...
