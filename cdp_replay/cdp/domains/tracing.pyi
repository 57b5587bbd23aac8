"""The Tracing domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import io as _io
from cdp_replay.cdp.messages import Command, ProtocolEvent

MemoryDumpConfig: TypeAlias = dict[str, Any]

class TraceConfig(TypedDict):
    recordMode: NotRequired[
        Literal["recordUntilFull", "recordContinuously", "recordAsMuchAsPossible", "echoToConsole"] | str
    ]
    traceBufferSizeInKb: NotRequired[float]
    enableSampling: NotRequired[bool]
    enableSystrace: NotRequired[bool]
    enableArgumentFilter: NotRequired[bool]
    includedCategories: NotRequired[list[str]]
    excludedCategories: NotRequired[list[str]]
    syntheticDelays: NotRequired[list[str]]
    memoryDumpConfig: NotRequired[MemoryDumpConfig]

StreamFormat: TypeAlias = Literal["json", "proto"] | str
StreamCompression: TypeAlias = Literal["none", "gzip"] | str
MemoryDumpLevelOfDetail: TypeAlias = Literal["background", "light", "detailed"] | str
TracingBackend: TypeAlias = Literal["auto", "chrome", "system"] | str

class GetCategoriesResult(TypedDict):
    categories: list[str]

class GetTrackEventDescriptorResult(TypedDict):
    descriptor: str

class RequestMemoryDumpResult(TypedDict):
    dumpGuid: str
    success: bool

class BufferUsageEvent(TypedDict):
    percentFull: NotRequired[float]
    eventCount: NotRequired[float]
    value: NotRequired[float]

class DataCollectedEvent(TypedDict):
    value: list[dict[str, Any]]

class TracingCompleteEvent(TypedDict):
    dataLossOccurred: bool
    stream: NotRequired[_io.StreamHandle]
    traceFormat: NotRequired[StreamFormat]
    streamCompression: NotRequired[StreamCompression]

BUFFER_USAGE: ProtocolEvent[BufferUsageEvent]
DATA_COLLECTED: ProtocolEvent[DataCollectedEvent]
TRACING_COMPLETE: ProtocolEvent[TracingCompleteEvent]

def end() -> Command[dict[str, Any]]: ...
def get_categories() -> Command[GetCategoriesResult]: ...
def get_track_event_descriptor() -> Command[GetTrackEventDescriptorResult]: ...
def record_clock_sync_marker(*, sync_id: str) -> Command[dict[str, Any]]: ...
def request_memory_dump(
    *, deterministic: bool | None = None, level_of_detail: MemoryDumpLevelOfDetail | None = None
) -> Command[RequestMemoryDumpResult]: ...
def start(
    *,
    categories: str | None = None,
    options: str | None = None,
    buffer_usage_reporting_interval: float | None = None,
    transfer_mode: Literal["ReportEvents", "ReturnAsStream"] | str | None = None,
    stream_format: StreamFormat | None = None,
    stream_compression: StreamCompression | None = None,
    trace_config: TraceConfig | None = None,
    perfetto_config: str | None = None,
    tracing_backend: TracingBackend | None = None,
    screenshot_max_size: int | None = None,
    screenshot_max_count: int | None = None,
) -> Command[dict[str, Any]]: ...
