"""The LayerTree domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "LayerTree",
    commands={
        "compositing_reasons": "compositingReasons layerId",
        "disable": "disable",
        "enable": "enable",
        "load_snapshot": "loadSnapshot tiles",
        "make_snapshot": "makeSnapshot layerId",
        "profile_snapshot": "profileSnapshot snapshotId minRepeatCount? minDuration? clipRect?",
        "release_snapshot": "releaseSnapshot snapshotId",
        "replay_snapshot": "replaySnapshot snapshotId fromStep? toStep? scale?",
        "snapshot_command_log": "snapshotCommandLog snapshotId",
    },
    events={
        "LAYER_PAINTED": "layerPainted",
        "LAYER_TREE_DID_CHANGE": "layerTreeDidChange",
    },
    types={
        "LayerId": str,
        "SnapshotId": str,
        "ScrollRect": "rect type",
        "StickyPositionConstraint": (
            "stickyBoxRect containingBlockRect nearestLayerShiftingStickyBox? nearestLayerShiftingContainingBlock?"
        ),
        "PictureTile": "x y picture",
        "Layer": (
            "layerId parentLayerId? backendNodeId? offsetX offsetY width height "
            "transform? anchorX? anchorY? anchorZ? paintCount drawsContent "
            "invisible? scrollRects? stickyPositionConstraint?"
        ),
        "PaintProfile": list,
        "CompositingReasonsResult": "compositingReasons compositingReasonIds",
        "LoadSnapshotResult": "snapshotId",
        "MakeSnapshotResult": "snapshotId",
        "ProfileSnapshotResult": "timings",
        "ReplaySnapshotResult": "dataURL",
        "SnapshotCommandLogResult": "commandLog",
        "LayerPaintedEvent": "layerId clip",
        "LayerTreeDidChangeEvent": "layers?",
    },
)
