"""The Tracing domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Tracing",
    commands={
        "end": "end",
        "get_categories": "getCategories",
        "get_track_event_descriptor": "getTrackEventDescriptor",
        "record_clock_sync_marker": "recordClockSyncMarker syncId",
        "request_memory_dump": "requestMemoryDump deterministic? levelOfDetail?",
        "start": (
            "start categories? options? bufferUsageReportingInterval? transferMode? "
            "streamFormat? streamCompression? traceConfig? perfettoConfig? "
            "tracingBackend? screenshotMaxSize? screenshotMaxCount?"
        ),
    },
    events={
        "BUFFER_USAGE": "bufferUsage",
        "DATA_COLLECTED": "dataCollected",
        "TRACING_COMPLETE": "tracingComplete",
    },
    types={
        "MemoryDumpConfig": dict,
        "TraceConfig": (
            "recordMode? traceBufferSizeInKb? enableSampling? enableSystrace? "
            "enableArgumentFilter? includedCategories? excludedCategories? "
            "syntheticDelays? memoryDumpConfig?"
        ),
        "StreamFormat": str,
        "StreamCompression": str,
        "MemoryDumpLevelOfDetail": str,
        "TracingBackend": str,
        "GetCategoriesResult": "categories",
        "GetTrackEventDescriptorResult": "descriptor",
        "RequestMemoryDumpResult": "dumpGuid success",
        "BufferUsageEvent": "percentFull? eventCount? value?",
        "DataCollectedEvent": "value",
        "TracingCompleteEvent": "dataLossOccurred stream? traceFormat? streamCompression?",
    },
)
