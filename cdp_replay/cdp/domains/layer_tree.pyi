"""The LayerTree domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.messages import Command, ProtocolEvent

LayerId: TypeAlias = str
SnapshotId: TypeAlias = str

class ScrollRect(TypedDict):
    rect: _dom.Rect
    type: Literal["RepaintsOnScroll", "TouchEventHandler", "WheelEventHandler"] | str

class StickyPositionConstraint(TypedDict):
    stickyBoxRect: _dom.Rect
    containingBlockRect: _dom.Rect
    nearestLayerShiftingStickyBox: NotRequired[LayerId]
    nearestLayerShiftingContainingBlock: NotRequired[LayerId]

class PictureTile(TypedDict):
    x: float
    y: float
    picture: str

class Layer(TypedDict):
    layerId: LayerId
    parentLayerId: NotRequired[LayerId]
    backendNodeId: NotRequired[_dom.BackendNodeId]
    offsetX: float
    offsetY: float
    width: float
    height: float
    transform: NotRequired[list[float]]
    anchorX: NotRequired[float]
    anchorY: NotRequired[float]
    anchorZ: NotRequired[float]
    paintCount: int
    drawsContent: bool
    invisible: NotRequired[bool]
    scrollRects: NotRequired[list[ScrollRect]]
    stickyPositionConstraint: NotRequired[StickyPositionConstraint]

PaintProfile: TypeAlias = list[float]

class CompositingReasonsResult(TypedDict):
    compositingReasons: list[str]
    compositingReasonIds: list[str]

class LoadSnapshotResult(TypedDict):
    snapshotId: SnapshotId

class MakeSnapshotResult(TypedDict):
    snapshotId: SnapshotId

class ProfileSnapshotResult(TypedDict):
    timings: list[PaintProfile]

class ReplaySnapshotResult(TypedDict):
    dataURL: str

class SnapshotCommandLogResult(TypedDict):
    commandLog: list[dict[str, Any]]

class LayerPaintedEvent(TypedDict):
    layerId: LayerId
    clip: _dom.Rect

class LayerTreeDidChangeEvent(TypedDict):
    layers: NotRequired[list[Layer]]

LAYER_PAINTED: ProtocolEvent[LayerPaintedEvent]
LAYER_TREE_DID_CHANGE: ProtocolEvent[LayerTreeDidChangeEvent]

def compositing_reasons(*, layer_id: LayerId) -> Command[CompositingReasonsResult]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def load_snapshot(*, tiles: list[PictureTile]) -> Command[LoadSnapshotResult]: ...
def make_snapshot(*, layer_id: LayerId) -> Command[MakeSnapshotResult]: ...
def profile_snapshot(
    *,
    snapshot_id: SnapshotId,
    min_repeat_count: int | None = None,
    min_duration: float | None = None,
    clip_rect: _dom.Rect | None = None,
) -> Command[ProfileSnapshotResult]: ...
def release_snapshot(*, snapshot_id: SnapshotId) -> Command[dict[str, Any]]: ...
def replay_snapshot(
    *, snapshot_id: SnapshotId, from_step: int | None = None, to_step: int | None = None, scale: float | None = None
) -> Command[ReplaySnapshotResult]: ...
def snapshot_command_log(*, snapshot_id: SnapshotId) -> Command[SnapshotCommandLogResult]: ...
