"""The Runtime domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class BindingCalledEvent(TypedDict):
        name: str
        payload: str
        executionContextId: int

    class CallArgument(TypedDict):
        value: NotRequired[Any]
        unserializableValue: NotRequired[str]
        objectId: NotRequired[str]

    class CallFrame(TypedDict):
        functionName: str
        scriptId: str
        url: str
        lineNumber: int
        columnNumber: int

    class CallFunctionOnResult(TypedDict):
        result: RemoteObject
        exceptionDetails: NotRequired[ExceptionDetails]

    class ConsoleAPICalledEvent(TypedDict):
        type: str
        args: list[RemoteObject]
        executionContextId: int
        timestamp: float
        stackTrace: NotRequired[StackTrace]
        context: NotRequired[str]

    class CustomPreview(TypedDict):
        header: str
        bodyGetterId: NotRequired[str]

    class DeepSerializedValue(TypedDict):
        type: str
        value: NotRequired[Any]
        objectId: NotRequired[str]
        weakLocalObjectReference: NotRequired[int]

    class EntryPreview(TypedDict):
        key: NotRequired[ObjectPreview]
        value: ObjectPreview

    class EvaluateResult(TypedDict):
        result: RemoteObject
        exceptionDetails: NotRequired[ExceptionDetails]

    class ExceptionDetails(TypedDict):
        exceptionId: int
        text: str
        lineNumber: int
        columnNumber: int
        scriptId: NotRequired[str]
        url: NotRequired[str]
        stackTrace: NotRequired[StackTrace]
        exception: NotRequired[RemoteObject]
        executionContextId: NotRequired[int]
        exceptionMetaData: NotRequired[dict[str, Any]]

    class ExceptionThrownEvent(TypedDict):
        timestamp: float
        exceptionDetails: ExceptionDetails

    class ExecutionContextCreatedEvent(TypedDict):
        context: ExecutionContextDescription

    class ExecutionContextDescription(TypedDict):
        id: int
        origin: str
        name: str
        uniqueId: str
        auxData: NotRequired[dict[str, Any]]

    class ExecutionContextDestroyedEvent(TypedDict):
        executionContextId: int
        executionContextUniqueId: str

    class GetPropertiesResult(TypedDict):
        result: list[PropertyDescriptor]
        internalProperties: NotRequired[list[InternalPropertyDescriptor]]
        privateProperties: NotRequired[list[PrivatePropertyDescriptor]]
        exceptionDetails: NotRequired[ExceptionDetails]

    class InternalPropertyDescriptor(TypedDict):
        name: str
        value: NotRequired[RemoteObject]

    class ObjectPreview(TypedDict):
        type: str
        subtype: NotRequired[str]
        description: NotRequired[str]
        overflow: bool
        properties: list[PropertyPreview]
        entries: NotRequired[list[EntryPreview]]

    class PrivatePropertyDescriptor(TypedDict):
        name: str
        value: NotRequired[RemoteObject]
        get: NotRequired[RemoteObject]
        set: NotRequired[RemoteObject]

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

    class PropertyPreview(TypedDict):
        name: str
        type: str
        value: NotRequired[str]
        valuePreview: NotRequired[ObjectPreview]
        subtype: NotRequired[str]

    class RemoteObject(TypedDict):
        type: str
        subtype: NotRequired[str]
        className: NotRequired[str]
        value: NotRequired[Any]
        unserializableValue: NotRequired[str]
        description: NotRequired[str]
        deepSerializedValue: NotRequired[DeepSerializedValue]
        objectId: NotRequired[str]
        preview: NotRequired[ObjectPreview]
        customPreview: NotRequired[CustomPreview]

    class SerializationOptions(TypedDict):
        serialization: str
        maxDepth: NotRequired[int]
        additionalParameters: NotRequired[dict[str, Any]]

    class StackTrace(TypedDict):
        description: NotRequired[str]
        callFrames: list[CallFrame]
        parent: NotRequired[StackTrace]
        parentId: NotRequired[StackTraceId]

    class StackTraceId(TypedDict):
        id: str
        debuggerId: NotRequired[str]


BINDING_CALLED: ProtocolEvent[BindingCalledEvent] = ProtocolEvent("Runtime.bindingCalled")
CONSOLE_API_CALLED: ProtocolEvent[ConsoleAPICalledEvent] = ProtocolEvent("Runtime.consoleAPICalled")
EXCEPTION_THROWN: ProtocolEvent[ExceptionThrownEvent] = ProtocolEvent("Runtime.exceptionThrown")
EXECUTION_CONTEXT_CREATED: ProtocolEvent[ExecutionContextCreatedEvent] = ProtocolEvent(
    "Runtime.executionContextCreated"
)
EXECUTION_CONTEXT_DESTROYED: ProtocolEvent[ExecutionContextDestroyedEvent] = ProtocolEvent(
    "Runtime.executionContextDestroyed"
)
EXECUTION_CONTEXTS_CLEARED: ProtocolEvent[dict[str, Any]] = ProtocolEvent("Runtime.executionContextsCleared")


def add_binding(
    *, name: str, execution_context_id: int | None = None, execution_context_name: str | None = None
) -> Command[dict[str, Any]]:
    return Command(
        "Runtime.addBinding",
        {"name": name, "executionContextId": execution_context_id, "executionContextName": execution_context_name},
    )


def call_function_on(
    *,
    function_declaration: str,
    object_id: str | None = None,
    arguments: list[CallArgument] | None = None,
    silent: bool | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    user_gesture: bool | None = None,
    await_promise: bool | None = None,
    execution_context_id: int | None = None,
    object_group: str | None = None,
    throw_on_side_effect: bool | None = None,
    unique_context_id: str | None = None,
    serialization_options: SerializationOptions | None = None,
) -> Command[CallFunctionOnResult]:
    return Command(
        "Runtime.callFunctionOn",
        {
            "functionDeclaration": function_declaration,
            "objectId": object_id,
            "arguments": arguments,
            "silent": silent,
            "returnByValue": return_by_value,
            "generatePreview": generate_preview,
            "userGesture": user_gesture,
            "awaitPromise": await_promise,
            "executionContextId": execution_context_id,
            "objectGroup": object_group,
            "throwOnSideEffect": throw_on_side_effect,
            "uniqueContextId": unique_context_id,
            "serializationOptions": serialization_options,
        },
    )


def enable() -> Command[dict[str, Any]]:
    return Command("Runtime.enable")


def evaluate(
    *,
    expression: str,
    object_group: str | None = None,
    include_command_line_api: bool | None = None,
    silent: bool | None = None,
    context_id: int | None = None,
    return_by_value: bool | None = None,
    generate_preview: bool | None = None,
    user_gesture: bool | None = None,
    await_promise: bool | None = None,
    throw_on_side_effect: bool | None = None,
    timeout: float | None = None,
    disable_breaks: bool | None = None,
    repl_mode: bool | None = None,
    allow_unsafe_eval_blocked_by_csp: bool | None = None,
    unique_context_id: str | None = None,
    serialization_options: SerializationOptions | None = None,
) -> Command[EvaluateResult]:
    return Command(
        "Runtime.evaluate",
        {
            "expression": expression,
            "objectGroup": object_group,
            "includeCommandLineAPI": include_command_line_api,
            "silent": silent,
            "contextId": context_id,
            "returnByValue": return_by_value,
            "generatePreview": generate_preview,
            "userGesture": user_gesture,
            "awaitPromise": await_promise,
            "throwOnSideEffect": throw_on_side_effect,
            "timeout": timeout,
            "disableBreaks": disable_breaks,
            "replMode": repl_mode,
            "allowUnsafeEvalBlockedByCSP": allow_unsafe_eval_blocked_by_csp,
            "uniqueContextId": unique_context_id,
            "serializationOptions": serialization_options,
        },
    )


def get_properties(
    *,
    object_id: str,
    own_properties: bool | None = None,
    accessor_properties_only: bool | None = None,
    generate_preview: bool | None = None,
    non_indexed_properties_only: bool | None = None,
) -> Command[GetPropertiesResult]:
    return Command(
        "Runtime.getProperties",
        {
            "objectId": object_id,
            "ownProperties": own_properties,
            "accessorPropertiesOnly": accessor_properties_only,
            "generatePreview": generate_preview,
            "nonIndexedPropertiesOnly": non_indexed_properties_only,
        },
    )


def release_object(*, object_id: str) -> Command[dict[str, Any]]:
    return Command("Runtime.releaseObject", {"objectId": object_id})


def release_object_group(*, object_group: str) -> Command[dict[str, Any]]:
    return Command("Runtime.releaseObjectGroup", {"objectGroup": object_group})


def run_if_waiting_for_debugger() -> Command[dict[str, Any]]:
    return Command("Runtime.runIfWaitingForDebugger")


def set_async_call_stack_depth(*, max_depth: int) -> Command[dict[str, Any]]:
    return Command("Runtime.setAsyncCallStackDepth", {"maxDepth": max_depth})


def terminate_execution() -> Command[dict[str, Any]]:
    return Command("Runtime.terminateExecution")
