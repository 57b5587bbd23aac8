"""The HeapProfiler domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "HeapProfiler",
    commands={
        "add_inspected_heap_object": "addInspectedHeapObject heapObjectId",
        "collect_garbage": "collectGarbage",
        "disable": "disable",
        "enable": "enable",
        "get_heap_object_id": "getHeapObjectId objectId",
        "get_object_by_heap_object_id": "getObjectByHeapObjectId objectId objectGroup?",
        "get_sampling_profile": "getSamplingProfile",
        "start_sampling": (
            "startSampling samplingInterval? stackDepth? "
            "includeObjectsCollectedByMajorGC? includeObjectsCollectedByMinorGC?"
        ),
        "start_tracking_heap_objects": "startTrackingHeapObjects trackAllocations?",
        "stop_sampling": "stopSampling",
        "stop_tracking_heap_objects": (
            "stopTrackingHeapObjects reportProgress? treatGlobalObjectsAsRoots? captureNumericValue? exposeInternals?"
        ),
        "take_heap_snapshot": (
            "takeHeapSnapshot reportProgress? treatGlobalObjectsAsRoots? captureNumericValue? exposeInternals?"
        ),
    },
    events={
        "ADD_HEAP_SNAPSHOT_CHUNK": "addHeapSnapshotChunk",
        "HEAP_STATS_UPDATE": "heapStatsUpdate",
        "LAST_SEEN_OBJECT_ID": "lastSeenObjectId",
        "REPORT_HEAP_SNAPSHOT_PROGRESS": "reportHeapSnapshotProgress",
        "RESET_PROFILES": "resetProfiles",
    },
    types={
        "HeapSnapshotObjectId": str,
        "SamplingHeapProfileNode": "callFrame selfSize id children",
        "SamplingHeapProfileSample": "size nodeId ordinal",
        "SamplingHeapProfile": "head samples",
        "GetHeapObjectIdResult": "heapSnapshotObjectId",
        "GetObjectByHeapObjectIdResult": "result",
        "GetSamplingProfileResult": "profile",
        "StopSamplingResult": "profile",
        "AddHeapSnapshotChunkEvent": "chunk",
        "HeapStatsUpdateEvent": "statsUpdate",
        "LastSeenObjectIdEvent": "lastSeenObjectId timestamp",
        "ReportHeapSnapshotProgressEvent": "done total finished?",
    },
)
