"""The Runtime domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Runtime",
    commands={
        "await_promise": "awaitPromise promiseObjectId returnByValue? generatePreview?",
        "call_function_on": (
            "callFunctionOn functionDeclaration objectId? arguments? silent? "
            "returnByValue? generatePreview? userGesture? awaitPromise? "
            "executionContextId? objectGroup? throwOnSideEffect? uniqueContextId? "
            "serializationOptions?"
        ),
        "compile_script": "compileScript expression sourceURL persistScript executionContextId?",
        "disable": "disable",
        "discard_console_entries": "discardConsoleEntries",
        "enable": "enable",
        "evaluate": (
            "evaluate expression objectGroup? includeCommandLineAPI? silent? "
            "contextId? returnByValue? generatePreview? userGesture? awaitPromise? "
            "throwOnSideEffect? timeout? disableBreaks? replMode? "
            "allowUnsafeEvalBlockedByCSP? uniqueContextId? serializationOptions?"
        ),
        "get_isolate_id": "getIsolateId",
        "get_heap_usage": "getHeapUsage",
        "get_properties": (
            "getProperties objectId ownProperties? accessorPropertiesOnly? generatePreview? nonIndexedPropertiesOnly?"
        ),
        "global_lexical_scope_names": "globalLexicalScopeNames executionContextId?",
        "query_objects": "queryObjects prototypeObjectId objectGroup?",
        "release_object": "releaseObject objectId",
        "release_object_group": "releaseObjectGroup objectGroup",
        "run_if_waiting_for_debugger": "runIfWaitingForDebugger",
        "run_script": (
            "runScript scriptId executionContextId? objectGroup? silent? "
            "includeCommandLineAPI? returnByValue? generatePreview? awaitPromise?"
        ),
        "set_async_call_stack_depth": "setAsyncCallStackDepth maxDepth",
        "set_custom_object_formatter_enabled": "setCustomObjectFormatterEnabled enabled",
        "set_max_call_stack_size_to_capture": "setMaxCallStackSizeToCapture size",
        "terminate_execution": "terminateExecution",
        "add_binding": "addBinding name executionContextId? executionContextName?",
        "remove_binding": "removeBinding name",
        "get_exception_details": "getExceptionDetails errorObjectId",
    },
    events={
        "BINDING_CALLED": "bindingCalled",
        "CONSOLE_API_CALLED": "consoleAPICalled",
        "EXCEPTION_REVOKED": "exceptionRevoked",
        "EXCEPTION_THROWN": "exceptionThrown",
        "EXECUTION_CONTEXT_CREATED": "executionContextCreated",
        "EXECUTION_CONTEXT_DESTROYED": "executionContextDestroyed",
        "EXECUTION_CONTEXTS_CLEARED": "executionContextsCleared",
        "INSPECT_REQUESTED": "inspectRequested",
    },
    types={
        "ScriptId": str,
        "SerializationOptions": "serialization maxDepth? additionalParameters?",
        "DeepSerializedValue": "type value? objectId? weakLocalObjectReference?",
        "RemoteObjectId": str,
        "UnserializableValue": str,
        "RemoteObject": (
            "type subtype? className? value? unserializableValue? description? "
            "deepSerializedValue? objectId? preview? customPreview?"
        ),
        "CustomPreview": "header bodyGetterId?",
        "ObjectPreview": "type subtype? description? overflow properties entries?",
        "PropertyPreview": "name type value? valuePreview? subtype?",
        "EntryPreview": "key? value",
        "PropertyDescriptor": ("name value? writable? get? set? configurable enumerable wasThrown? isOwn? symbol?"),
        "InternalPropertyDescriptor": "name value?",
        "PrivatePropertyDescriptor": "name value? get? set?",
        "CallArgument": "value? unserializableValue? objectId?",
        "ExecutionContextId": int,
        "ExecutionContextDescription": "id origin name uniqueId auxData?",
        "ExceptionDetails": (
            "exceptionId text lineNumber columnNumber scriptId? url? stackTrace? "
            "exception? executionContextId? exceptionMetaData?"
        ),
        "Timestamp": float,
        "TimeDelta": float,
        "CallFrame": "functionName scriptId url lineNumber columnNumber",
        "StackTrace": "description? callFrames parent? parentId?",
        "UniqueDebuggerId": str,
        "StackTraceId": "id debuggerId?",
        "AwaitPromiseResult": "result exceptionDetails?",
        "CallFunctionOnResult": "result exceptionDetails?",
        "CompileScriptResult": "scriptId? exceptionDetails?",
        "EvaluateResult": "result exceptionDetails?",
        "GetIsolateIdResult": "id",
        "GetHeapUsageResult": "usedSize totalSize embedderHeapUsedSize backingStorageSize",
        "GetPropertiesResult": "result internalProperties? privateProperties? exceptionDetails?",
        "GlobalLexicalScopeNamesResult": "names",
        "QueryObjectsResult": "objects",
        "RunScriptResult": "result exceptionDetails?",
        "GetExceptionDetailsResult": "exceptionDetails?",
        "BindingCalledEvent": "name payload executionContextId",
        "ConsoleAPICalledEvent": "type args executionContextId timestamp stackTrace? context?",
        "ExceptionRevokedEvent": "reason exceptionId",
        "ExceptionThrownEvent": "timestamp exceptionDetails",
        "ExecutionContextCreatedEvent": "context",
        "ExecutionContextDestroyedEvent": "executionContextId executionContextUniqueId",
        "InspectRequestedEvent": "object hints executionContextId?",
    },
)
