"""The Profiler domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Profiler",
    commands={
        "disable": "disable",
        "enable": "enable",
        "get_best_effort_coverage": "getBestEffortCoverage",
        "set_sampling_interval": "setSamplingInterval interval",
        "start": "start",
        "start_precise_coverage": "startPreciseCoverage callCount? detailed? allowTriggeredUpdates?",
        "stop": "stop",
        "stop_precise_coverage": "stopPreciseCoverage",
        "take_precise_coverage": "takePreciseCoverage",
    },
    events={
        "CONSOLE_PROFILE_FINISHED": "consoleProfileFinished",
        "CONSOLE_PROFILE_STARTED": "consoleProfileStarted",
        "PRECISE_COVERAGE_DELTA_UPDATE": "preciseCoverageDeltaUpdate",
    },
    types={
        "ProfileNode": "id callFrame hitCount? children? deoptReason? positionTicks?",
        "Profile": "nodes startTime endTime samples? timeDeltas?",
        "PositionTickInfo": "line ticks",
        "CoverageRange": "startOffset endOffset count",
        "FunctionCoverage": "functionName ranges isBlockCoverage",
        "ScriptCoverage": "scriptId url functions",
        "GetBestEffortCoverageResult": "result",
        "StartPreciseCoverageResult": "timestamp",
        "StopResult": "profile",
        "TakePreciseCoverageResult": "result timestamp",
        "ConsoleProfileFinishedEvent": "id location profile title?",
        "ConsoleProfileStartedEvent": "id location title?",
        "PreciseCoverageDeltaUpdateEvent": "timestamp occasion result",
    },
)
