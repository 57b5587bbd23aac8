"""The Profiler domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypedDict

from cdp_replay.cdp.domains import debugger as _debugger
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class ProfileNode(TypedDict):
    id: int
    callFrame: _runtime.CallFrame
    hitCount: NotRequired[int]
    children: NotRequired[list[int]]
    deoptReason: NotRequired[str]
    positionTicks: NotRequired[list[PositionTickInfo]]

class Profile(TypedDict):
    nodes: list[ProfileNode]
    startTime: float
    endTime: float
    samples: NotRequired[list[int]]
    timeDeltas: NotRequired[list[int]]

class PositionTickInfo(TypedDict):
    line: int
    ticks: int

class CoverageRange(TypedDict):
    startOffset: int
    endOffset: int
    count: int

class FunctionCoverage(TypedDict):
    functionName: str
    ranges: list[CoverageRange]
    isBlockCoverage: bool

class ScriptCoverage(TypedDict):
    scriptId: _runtime.ScriptId
    url: str
    functions: list[FunctionCoverage]

class GetBestEffortCoverageResult(TypedDict):
    result: list[ScriptCoverage]

class StartPreciseCoverageResult(TypedDict):
    timestamp: float

class StopResult(TypedDict):
    profile: Profile

class TakePreciseCoverageResult(TypedDict):
    result: list[ScriptCoverage]
    timestamp: float

class ConsoleProfileFinishedEvent(TypedDict):
    id: str
    location: _debugger.Location
    profile: Profile
    title: NotRequired[str]

class ConsoleProfileStartedEvent(TypedDict):
    id: str
    location: _debugger.Location
    title: NotRequired[str]

class PreciseCoverageDeltaUpdateEvent(TypedDict):
    timestamp: float
    occasion: str
    result: list[ScriptCoverage]

CONSOLE_PROFILE_FINISHED: ProtocolEvent[ConsoleProfileFinishedEvent]
CONSOLE_PROFILE_STARTED: ProtocolEvent[ConsoleProfileStartedEvent]
PRECISE_COVERAGE_DELTA_UPDATE: ProtocolEvent[PreciseCoverageDeltaUpdateEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_best_effort_coverage() -> Command[GetBestEffortCoverageResult]: ...
def set_sampling_interval(*, interval: int) -> Command[dict[str, Any]]: ...
def start() -> Command[dict[str, Any]]: ...
def start_precise_coverage(
    *, call_count: bool | None = None, detailed: bool | None = None, allow_triggered_updates: bool | None = None
) -> Command[StartPreciseCoverageResult]: ...
def stop() -> Command[StopResult]: ...
def stop_precise_coverage() -> Command[dict[str, Any]]: ...
def take_precise_coverage() -> Command[TakePreciseCoverageResult]: ...
