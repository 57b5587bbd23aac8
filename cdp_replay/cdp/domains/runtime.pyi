"""The Runtime domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

ScriptId: TypeAlias = str

class SerializationOptions(TypedDict):
    serialization: Literal["deep", "json", "idOnly"] | str
    maxDepth: NotRequired[int]
    additionalParameters: NotRequired[dict[str, Any]]

class DeepSerializedValue(TypedDict):
    type: (
        Literal[
            "undefined",
            "null",
            "string",
            "number",
            "boolean",
            "bigint",
            "regexp",
            "date",
            "symbol",
            "array",
            "object",
            "function",
            "map",
            "set",
            "weakmap",
            "weakset",
            "error",
            "proxy",
            "promise",
            "typedarray",
            "arraybuffer",
            "node",
            "window",
            "generator",
        ]
        | str
    )
    value: NotRequired[Any]
    objectId: NotRequired[str]
    weakLocalObjectReference: NotRequired[int]

RemoteObjectId: TypeAlias = str
UnserializableValue: TypeAlias = str

class RemoteObject(TypedDict):
    type: Literal["object", "function", "undefined", "string", "number", "boolean", "symbol", "bigint"] | str
    subtype: NotRequired[
        Literal[
            "array",
            "null",
            "node",
            "regexp",
            "date",
            "map",
            "set",
            "weakmap",
            "weakset",
            "iterator",
            "generator",
            "error",
            "proxy",
            "promise",
            "typedarray",
            "arraybuffer",
            "dataview",
            "webassemblymemory",
            "wasmvalue",
            "deferredmodule",
            "trustedtype",
        ]
        | str
    ]
    className: NotRequired[str]
    value: NotRequired[Any]
    unserializableValue: NotRequired[UnserializableValue]
    description: NotRequired[str]
    deepSerializedValue: NotRequired[DeepSerializedValue]
    objectId: NotRequired[RemoteObjectId]
    preview: NotRequired[ObjectPreview]
    customPreview: NotRequired[CustomPreview]

class CustomPreview(TypedDict):
    header: str
    bodyGetterId: NotRequired[RemoteObjectId]

class ObjectPreview(TypedDict):
    type: Literal["object", "function", "undefined", "string", "number", "boolean", "symbol", "bigint"] | str
    subtype: NotRequired[
        Literal[
            "array",
            "null",
            "node",
            "regexp",
            "date",
            "map",
            "set",
            "weakmap",
            "weakset",
            "iterator",
            "generator",
            "error",
            "proxy",
            "promise",
            "typedarray",
            "arraybuffer",
            "dataview",
            "webassemblymemory",
            "wasmvalue",
            "deferredmodule",
            "trustedtype",
        ]
        | str
    ]
    description: NotRequired[str]
    overflow: bool
    properties: list[PropertyPreview]
    entries: NotRequired[list[EntryPreview]]

class PropertyPreview(TypedDict):
    name: str
    type: (
        Literal["object", "function", "undefined", "string", "number", "boolean", "symbol", "accessor", "bigint"] | str
    )
    value: NotRequired[str]
    valuePreview: NotRequired[ObjectPreview]
    subtype: NotRequired[
        Literal[
            "array",
            "null",
            "node",
            "regexp",
            "date",
            "map",
            "set",
            "weakmap",
            "weakset",
            "iterator",
            "generator",
            "error",
            "proxy",
            "promise",
            "typedarray",
            "arraybuffer",
            "dataview",
            "webassemblymemory",
            "wasmvalue",
            "deferredmodule",
            "trustedtype",
        ]
        | str
    ]

class EntryPreview(TypedDict):
    key: NotRequired[ObjectPreview]
    value: ObjectPreview

class PropertyDescriptor(TypedDict):
    name: str
    value: NotRequired[RemoteObject]
    writable: NotRequired[bool]
    get: NotRequired[RemoteObject]
    set: NotRequired[RemoteObject]
    configurable: bool
    enumerable: bool
    wasThrown: NotRequired[bool]
    isOwn: NotRequired[bool]
    symbol: NotRequired[RemoteObject]

class InternalPropertyDescriptor(TypedDict):
    name: str
    value: NotRequired[RemoteObject]

class PrivatePropertyDescriptor(TypedDict):
    name: str
    value: NotRequired[RemoteObject]
    get: NotRequired[RemoteObject]
    set: NotRequired[RemoteObject]

class CallArgument(TypedDict):
    value: NotRequired[Any]
    unserializableValue: NotRequired[UnserializableValue]
    objectId: NotRequired[RemoteObjectId]

ExecutionContextId: TypeAlias = int

class ExecutionContextDescription(TypedDict):
    id: ExecutionContextId
    origin: str
    name: str
    uniqueId: str
    auxData: NotRequired[dict[str, Any]]

class ExceptionDetails(TypedDict):
    exceptionId: int
    text: str
    lineNumber: int
    columnNumber: int
    scriptId: NotRequired[ScriptId]
    url: NotRequired[str]
    stackTrace: NotRequired[StackTrace]
    exception: NotRequired[RemoteObject]
    executionContextId: NotRequired[ExecutionContextId]
    exceptionMetaData: NotRequired[dict[str, Any]]

Timestamp: TypeAlias = float
TimeDelta: TypeAlias = float

class CallFrame(TypedDict):
    functionName: str
    scriptId: ScriptId
    url: str
    lineNumber: int
    columnNumber: int

class StackTrace(TypedDict):
    description: NotRequired[str]
    callFrames: list[CallFrame]
    parent: NotRequired[StackTrace]
    parentId: NotRequired[StackTraceId]

UniqueDebuggerId: TypeAlias = str

class StackTraceId(TypedDict):
    id: str
    debuggerId: NotRequired[UniqueDebuggerId]

class AwaitPromiseResult(TypedDict):
    result: RemoteObject
    exceptionDetails: NotRequired[ExceptionDetails]

class CallFunctionOnResult(TypedDict):
    result: RemoteObject
    exceptionDetails: NotRequired[ExceptionDetails]

class CompileScriptResult(TypedDict):
    scriptId: NotRequired[ScriptId]
    exceptionDetails: NotRequired[ExceptionDetails]

class EvaluateResult(TypedDict):
    result: RemoteObject
    exceptionDetails: NotRequired[ExceptionDetails]

class GetIsolateIdResult(TypedDict):
    id: str

class GetHeapUsageResult(TypedDict):
    usedSize: float
    totalSize: float
    embedderHeapUsedSize: float
    backingStorageSize: float

class GetPropertiesResult(TypedDict):
    result: list[PropertyDescriptor]
    internalProperties: NotRequired[list[InternalPropertyDescriptor]]
    privateProperties: NotRequired[list[PrivatePropertyDescriptor]]
    exceptionDetails: NotRequired[ExceptionDetails]

class GlobalLexicalScopeNamesResult(TypedDict):
    names: list[str]

class QueryObjectsResult(TypedDict):
    objects: RemoteObject

class RunScriptResult(TypedDict):
    result: RemoteObject
    exceptionDetails: NotRequired[ExceptionDetails]

class GetExceptionDetailsResult(TypedDict):
    exceptionDetails: NotRequired[ExceptionDetails]

class BindingCalledEvent(TypedDict):
    name: str
    payload: str
    executionContextId: ExecutionContextId

class ConsoleAPICalledEvent(TypedDict):
    type: (
        Literal[
            "log",
            "debug",
            "info",
            "error",
            "warning",
            "dir",
            "dirxml",
            "table",
            "trace",
            "clear",
            "startGroup",
            "startGroupCollapsed",
            "endGroup",
            "assert",
            "profile",
            "profileEnd",
            "count",
            "timeEnd",
        ]
        | str
    )
    args: list[RemoteObject]
    executionContextId: ExecutionContextId
    timestamp: Timestamp
    stackTrace: NotRequired[StackTrace]
    context: NotRequired[str]

class ExceptionRevokedEvent(TypedDict):
    reason: str
    exceptionId: int

class ExceptionThrownEvent(TypedDict):
    timestamp: Timestamp
    exceptionDetails: ExceptionDetails

class ExecutionContextCreatedEvent(TypedDict):
    context: ExecutionContextDescription

class ExecutionContextDestroyedEvent(TypedDict):
    executionContextId: ExecutionContextId
    executionContextUniqueId: str

class InspectRequestedEvent(TypedDict):
    object: RemoteObject
    hints: dict[str, Any]
    executionContextId: NotRequired[ExecutionContextId]

BINDING_CALLED: ProtocolEvent[BindingCalledEvent]
CONSOLE_API_CALLED: ProtocolEvent[ConsoleAPICalledEvent]
EXCEPTION_REVOKED: ProtocolEvent[ExceptionRevokedEvent]
EXCEPTION_THROWN: ProtocolEvent[ExceptionThrownEvent]
EXECUTION_CONTEXT_CREATED: ProtocolEvent[ExecutionContextCreatedEvent]
EXECUTION_CONTEXT_DESTROYED: ProtocolEvent[ExecutionContextDestroyedEvent]
EXECUTION_CONTEXTS_CLEARED: ProtocolEvent[dict[str, Any]]
INSPECT_REQUESTED: ProtocolEvent[InspectRequestedEvent]

def await_promise(
    *, promise_object_id: RemoteObjectId, return_by_value: bool | None = None, generate_preview: bool | None = None
) -> Command[AwaitPromiseResult]: ...
def call_function_on(
    *,
    function_declaration: str,
    object_id: RemoteObjectId | None = None,
    arguments: list[CallArgument] | None = None,
    silent: bool | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    user_gesture: bool | None = None,
    await_promise: bool | None = None,
    execution_context_id: ExecutionContextId | None = None,
    object_group: str | None = None,
    throw_on_side_effect: bool | None = None,
    unique_context_id: str | None = None,
    serialization_options: SerializationOptions | None = None,
) -> Command[CallFunctionOnResult]: ...
def compile_script(
    *, expression: str, source_url: str, persist_script: bool, execution_context_id: ExecutionContextId | None = None
) -> Command[CompileScriptResult]: ...
def disable() -> Command[dict[str, Any]]: ...
def discard_console_entries() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def evaluate(
    *,
    expression: str,
    object_group: str | None = None,
    include_command_line_api: bool | None = None,
    silent: bool | None = None,
    context_id: ExecutionContextId | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    user_gesture: bool | None = None,
    await_promise: bool | None = None,
    throw_on_side_effect: bool | None = None,
    timeout: TimeDelta | None = None,
    disable_breaks: bool | None = None,
    repl_mode: bool | None = None,
    allow_unsafe_eval_blocked_by_csp: bool | None = None,
    unique_context_id: str | None = None,
    serialization_options: SerializationOptions | None = None,
) -> Command[EvaluateResult]: ...
def get_isolate_id() -> Command[GetIsolateIdResult]: ...
def get_heap_usage() -> Command[GetHeapUsageResult]: ...
def get_properties(
    *,
    object_id: RemoteObjectId,
    own_properties: bool | None = None,
    accessor_properties_only: bool | None = None,
    generate_preview: bool | None = None,
    non_indexed_properties_only: bool | None = None,
) -> Command[GetPropertiesResult]: ...
def global_lexical_scope_names(
    *, execution_context_id: ExecutionContextId | None = None
) -> Command[GlobalLexicalScopeNamesResult]: ...
def query_objects(
    *, prototype_object_id: RemoteObjectId, object_group: str | None = None
) -> Command[QueryObjectsResult]: ...
def release_object(*, object_id: RemoteObjectId) -> Command[dict[str, Any]]: ...
def release_object_group(*, object_group: str) -> Command[dict[str, Any]]: ...
def run_if_waiting_for_debugger() -> Command[dict[str, Any]]: ...
def run_script(
    *,
    script_id: ScriptId,
    execution_context_id: ExecutionContextId | None = None,
    object_group: str | None = None,
    silent: bool | None = None,
    include_command_line_api: bool | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    await_promise: bool | None = None,
) -> Command[RunScriptResult]: ...
def set_async_call_stack_depth(*, max_depth: int) -> Command[dict[str, Any]]: ...
def set_custom_object_formatter_enabled(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_max_call_stack_size_to_capture(*, size: int) -> Command[dict[str, Any]]: ...
def terminate_execution() -> Command[dict[str, Any]]: ...
def add_binding(
    *, name: str, execution_context_id: ExecutionContextId | None = None, execution_context_name: str | None = None
) -> Command[dict[str, Any]]: ...
def remove_binding(*, name: str) -> Command[dict[str, Any]]: ...
def get_exception_details(*, error_object_id: RemoteObjectId) -> Command[GetExceptionDetailsResult]: ...
