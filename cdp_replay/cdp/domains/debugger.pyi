"""The Debugger domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

BreakpointId: TypeAlias = str
CallFrameId: TypeAlias = str

class Location(TypedDict):
    scriptId: _runtime.ScriptId
    lineNumber: int
    columnNumber: NotRequired[int]

class ScriptPosition(TypedDict):
    lineNumber: int
    columnNumber: int

class LocationRange(TypedDict):
    scriptId: _runtime.ScriptId
    start: ScriptPosition
    end: ScriptPosition

class CallFrame(TypedDict):
    callFrameId: CallFrameId
    functionName: str
    functionLocation: NotRequired[Location]
    location: Location
    url: str
    scopeChain: list[Scope]
    this: _runtime.RemoteObject
    returnValue: NotRequired[_runtime.RemoteObject]
    canBeRestarted: NotRequired[bool]

class Scope(TypedDict):
    type: (
        Literal[
            "global", "local", "with", "closure", "catch", "block", "script", "eval", "module", "wasm-expression-stack"
        ]
        | str
    )
    object: _runtime.RemoteObject
    name: NotRequired[str]
    startLocation: NotRequired[Location]
    endLocation: NotRequired[Location]
    empty: NotRequired[bool]

class SearchMatch(TypedDict):
    lineNumber: float
    lineContent: str

class BreakLocation(TypedDict):
    scriptId: _runtime.ScriptId
    lineNumber: int
    columnNumber: NotRequired[int]
    type: NotRequired[Literal["debuggerStatement", "call", "return"] | str]

class WasmDisassemblyChunk(TypedDict):
    lines: list[str]
    bytecodeOffsets: list[int]

ScriptLanguage: TypeAlias = Literal["JavaScript", "WebAssembly"] | str

class DebugSymbols(TypedDict):
    type: Literal["SourceMap", "EmbeddedDWARF", "ExternalDWARF"] | str
    externalURL: NotRequired[str]

class ResolvedBreakpoint(TypedDict):
    breakpointId: BreakpointId
    location: Location

class EnableResult(TypedDict):
    debuggerId: _runtime.UniqueDebuggerId

class EvaluateOnCallFrameResult(TypedDict):
    result: _runtime.RemoteObject
    exceptionDetails: NotRequired[_runtime.ExceptionDetails]

class GetPossibleBreakpointsResult(TypedDict):
    locations: list[BreakLocation]

class GetScriptSourceResult(TypedDict):
    scriptSource: str
    bytecode: NotRequired[str]

class DisassembleWasmModuleResult(TypedDict):
    streamId: NotRequired[str]
    totalNumberOfLines: int
    functionBodyOffsets: list[int]
    chunk: WasmDisassemblyChunk

class NextWasmDisassemblyChunkResult(TypedDict):
    chunk: WasmDisassemblyChunk

class GetWasmBytecodeResult(TypedDict):
    bytecode: str

class GetStackTraceResult(TypedDict):
    stackTrace: _runtime.StackTrace

class RestartFrameResult(TypedDict):
    callFrames: list[CallFrame]
    asyncStackTrace: NotRequired[_runtime.StackTrace]
    asyncStackTraceId: NotRequired[_runtime.StackTraceId]

class SearchInContentResult(TypedDict):
    result: list[SearchMatch]

class SetBreakpointResult(TypedDict):
    breakpointId: BreakpointId
    actualLocation: Location

class SetInstrumentationBreakpointResult(TypedDict):
    breakpointId: BreakpointId

class SetBreakpointByUrlResult(TypedDict):
    breakpointId: BreakpointId
    locations: list[Location]

class SetBreakpointOnFunctionCallResult(TypedDict):
    breakpointId: BreakpointId

class SetScriptSourceResult(TypedDict):
    callFrames: NotRequired[list[CallFrame]]
    stackChanged: NotRequired[bool]
    asyncStackTrace: NotRequired[_runtime.StackTrace]
    asyncStackTraceId: NotRequired[_runtime.StackTraceId]
    status: (
        Literal[
            "Ok",
            "CompileError",
            "BlockedByActiveGenerator",
            "BlockedByActiveFunction",
            "BlockedByTopLevelEsModuleChange",
        ]
        | str
    )
    exceptionDetails: NotRequired[_runtime.ExceptionDetails]

class BreakpointResolvedEvent(TypedDict):
    breakpointId: BreakpointId
    location: Location

class PausedEvent(TypedDict):
    callFrames: list[CallFrame]
    reason: (
        Literal[
            "ambiguous",
            "assert",
            "CSPViolation",
            "debugCommand",
            "DOM",
            "EventListener",
            "exception",
            "instrumentation",
            "OOM",
            "other",
            "promiseRejection",
            "XHR",
            "step",
        ]
        | str
    )
    data: NotRequired[dict[str, Any]]
    hitBreakpoints: NotRequired[list[str]]
    asyncStackTrace: NotRequired[_runtime.StackTrace]
    asyncStackTraceId: NotRequired[_runtime.StackTraceId]
    asyncCallStackTraceId: NotRequired[_runtime.StackTraceId]

class ScriptFailedToParseEvent(TypedDict):
    scriptId: _runtime.ScriptId
    url: str
    startLine: int
    startColumn: int
    endLine: int
    endColumn: int
    executionContextId: _runtime.ExecutionContextId
    hash: str
    buildId: str
    executionContextAuxData: NotRequired[dict[str, Any]]
    sourceMapURL: NotRequired[str]
    hasSourceURL: NotRequired[bool]
    isModule: NotRequired[bool]
    length: NotRequired[int]
    stackTrace: NotRequired[_runtime.StackTrace]
    codeOffset: NotRequired[int]
    scriptLanguage: NotRequired[ScriptLanguage]
    embedderName: NotRequired[str]

class ScriptParsedEvent(TypedDict):
    scriptId: _runtime.ScriptId
    url: str
    startLine: int
    startColumn: int
    endLine: int
    endColumn: int
    executionContextId: _runtime.ExecutionContextId
    hash: str
    buildId: str
    executionContextAuxData: NotRequired[dict[str, Any]]
    isLiveEdit: NotRequired[bool]
    sourceMapURL: NotRequired[str]
    hasSourceURL: NotRequired[bool]
    isModule: NotRequired[bool]
    length: NotRequired[int]
    stackTrace: NotRequired[_runtime.StackTrace]
    codeOffset: NotRequired[int]
    scriptLanguage: NotRequired[ScriptLanguage]
    debugSymbols: NotRequired[list[DebugSymbols]]
    embedderName: NotRequired[str]
    resolvedBreakpoints: NotRequired[list[ResolvedBreakpoint]]

BREAKPOINT_RESOLVED: ProtocolEvent[BreakpointResolvedEvent]
PAUSED: ProtocolEvent[PausedEvent]
RESUMED: ProtocolEvent[dict[str, Any]]
SCRIPT_FAILED_TO_PARSE: ProtocolEvent[ScriptFailedToParseEvent]
SCRIPT_PARSED: ProtocolEvent[ScriptParsedEvent]

def continue_to_location(
    *, location: Location, target_call_frames: Literal["any", "current"] | str | None = None
) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable(*, max_scripts_cache_size: float | None = None) -> Command[EnableResult]: ...
def evaluate_on_call_frame(
    *,
    call_frame_id: CallFrameId,
    expression: str,
    object_group: str | None = None,
    include_command_line_api: bool | None = None,
    silent: bool | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    throw_on_side_effect: bool | None = None,
    timeout: _runtime.TimeDelta | None = None,
    scope_number: int | None = None,
) -> Command[EvaluateOnCallFrameResult]: ...
def get_possible_breakpoints(
    *, start: Location, end: Location | None = None, restrict_to_function: bool | None = None
) -> Command[GetPossibleBreakpointsResult]: ...
def get_script_source(*, script_id: _runtime.ScriptId) -> Command[GetScriptSourceResult]: ...
def disassemble_wasm_module(*, script_id: _runtime.ScriptId) -> Command[DisassembleWasmModuleResult]: ...
def next_wasm_disassembly_chunk(*, stream_id: str) -> Command[NextWasmDisassemblyChunkResult]: ...
def get_wasm_bytecode(*, script_id: _runtime.ScriptId) -> Command[GetWasmBytecodeResult]: ...
def get_stack_trace(*, stack_trace_id: _runtime.StackTraceId) -> Command[GetStackTraceResult]: ...
def pause() -> Command[dict[str, Any]]: ...
def pause_on_async_call(*, parent_stack_trace_id: _runtime.StackTraceId) -> Command[dict[str, Any]]: ...
def remove_breakpoint(*, breakpoint_id: BreakpointId) -> Command[dict[str, Any]]: ...
def restart_frame(
    *, call_frame_id: CallFrameId, mode: Literal["StepInto"] | str | None = None
) -> Command[RestartFrameResult]: ...
def resume(*, terminate_on_resume: bool | None = None) -> Command[dict[str, Any]]: ...
def search_in_content(
    *, script_id: _runtime.ScriptId, query: str, case_sensitive: bool | None = None, is_regex: bool | None = None
) -> Command[SearchInContentResult]: ...
def set_async_call_stack_depth(*, max_depth: int) -> Command[dict[str, Any]]: ...
def set_blackbox_execution_contexts(*, unique_ids: list[str]) -> Command[dict[str, Any]]: ...
def set_blackbox_patterns(*, patterns: list[str], skip_anonymous: bool | None = None) -> Command[dict[str, Any]]: ...
def set_blackboxed_ranges(
    *, script_id: _runtime.ScriptId, positions: list[ScriptPosition]
) -> Command[dict[str, Any]]: ...
def set_breakpoint(*, location: Location, condition: str | None = None) -> Command[SetBreakpointResult]: ...
def set_instrumentation_breakpoint(
    *, instrumentation: Literal["beforeScriptExecution", "beforeScriptWithSourceMapExecution"] | str
) -> Command[SetInstrumentationBreakpointResult]: ...
def set_breakpoint_by_url(
    *,
    line_number: int,
    url: str | None = None,
    url_regex: str | None = None,
    script_hash: str | None = None,
    column_number: int | None = None,
    condition: str | None = None,
) -> Command[SetBreakpointByUrlResult]: ...
def set_breakpoint_on_function_call(
    *, object_id: _runtime.RemoteObjectId, condition: str | None = None
) -> Command[SetBreakpointOnFunctionCallResult]: ...
def set_breakpoints_active(*, active: bool) -> Command[dict[str, Any]]: ...
def set_pause_on_exceptions(
    *, state: Literal["none", "caught", "uncaught", "all"] | str
) -> Command[dict[str, Any]]: ...
def set_return_value(*, new_value: _runtime.CallArgument) -> Command[dict[str, Any]]: ...
def set_script_source(
    *,
    script_id: _runtime.ScriptId,
    script_source: str,
    dry_run: bool | None = None,
    allow_top_frame_editing: bool | None = None,
) -> Command[SetScriptSourceResult]: ...
def set_skip_all_pauses(*, skip: bool) -> Command[dict[str, Any]]: ...
def set_variable_value(
    *, scope_number: int, variable_name: str, new_value: _runtime.CallArgument, call_frame_id: CallFrameId
) -> Command[dict[str, Any]]: ...
def step_into(
    *, break_on_async_call: bool | None = None, skip_list: list[LocationRange] | None = None
) -> Command[dict[str, Any]]: ...
def step_out() -> Command[dict[str, Any]]: ...
def step_over(*, skip_list: list[LocationRange] | None = None) -> Command[dict[str, Any]]: ...
