"""The HeapProfiler domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

HeapSnapshotObjectId: TypeAlias = str

class SamplingHeapProfileNode(TypedDict):
    callFrame: _runtime.CallFrame
    selfSize: float
    id: int
    children: list[SamplingHeapProfileNode]

class SamplingHeapProfileSample(TypedDict):
    size: float
    nodeId: int
    ordinal: float

class SamplingHeapProfile(TypedDict):
    head: SamplingHeapProfileNode
    samples: list[SamplingHeapProfileSample]

class GetHeapObjectIdResult(TypedDict):
    heapSnapshotObjectId: HeapSnapshotObjectId

class GetObjectByHeapObjectIdResult(TypedDict):
    result: _runtime.RemoteObject

class GetSamplingProfileResult(TypedDict):
    profile: SamplingHeapProfile

class StopSamplingResult(TypedDict):
    profile: SamplingHeapProfile

class AddHeapSnapshotChunkEvent(TypedDict):
    chunk: str

class HeapStatsUpdateEvent(TypedDict):
    statsUpdate: list[int]

class LastSeenObjectIdEvent(TypedDict):
    lastSeenObjectId: int
    timestamp: float

class ReportHeapSnapshotProgressEvent(TypedDict):
    done: int
    total: int
    finished: NotRequired[bool]

ADD_HEAP_SNAPSHOT_CHUNK: ProtocolEvent[AddHeapSnapshotChunkEvent]
HEAP_STATS_UPDATE: ProtocolEvent[HeapStatsUpdateEvent]
LAST_SEEN_OBJECT_ID: ProtocolEvent[LastSeenObjectIdEvent]
REPORT_HEAP_SNAPSHOT_PROGRESS: ProtocolEvent[ReportHeapSnapshotProgressEvent]
RESET_PROFILES: ProtocolEvent[dict[str, Any]]

def add_inspected_heap_object(*, heap_object_id: HeapSnapshotObjectId) -> Command[dict[str, Any]]: ...
def collect_garbage() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_heap_object_id(*, object_id: _runtime.RemoteObjectId) -> Command[GetHeapObjectIdResult]: ...
def get_object_by_heap_object_id(
    *, object_id: HeapSnapshotObjectId, object_group: str | None = None
) -> Command[GetObjectByHeapObjectIdResult]: ...
def get_sampling_profile() -> Command[GetSamplingProfileResult]: ...
def start_sampling(
    *,
    sampling_interval: float | None = None,
    stack_depth: float | None = None,
    include_objects_collected_by_major_gc: bool | None = None,
    include_objects_collected_by_minor_gc: bool | None = None,
) -> Command[dict[str, Any]]: ...
def start_tracking_heap_objects(*, track_allocations: bool | None = None) -> Command[dict[str, Any]]: ...
def stop_sampling() -> Command[StopSamplingResult]: ...
def stop_tracking_heap_objects(
    *,
    report_progress: bool | None = None,
    treat_global_objects_as_roots: bool | None = None,
    capture_numeric_value: bool | None = None,
    expose_internals: bool | None = None,
) -> Command[dict[str, Any]]: ...
def take_heap_snapshot(
    *,
    report_progress: bool | None = None,
    treat_global_objects_as_roots: bool | None = None,
    capture_numeric_value: bool | None = None,
    expose_internals: bool | None = None,
) -> Command[dict[str, Any]]: ...
