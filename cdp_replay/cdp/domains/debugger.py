"""The Debugger domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Debugger",
    commands={
        "continue_to_location": "continueToLocation location targetCallFrames?",
        "disable": "disable",
        "enable": "enable maxScriptsCacheSize?",
        "evaluate_on_call_frame": (
            "evaluateOnCallFrame callFrameId expression objectGroup? "
            "includeCommandLineAPI? silent? returnByValue? generatePreview? "
            "throwOnSideEffect? timeout? scopeNumber?"
        ),
        "get_possible_breakpoints": "getPossibleBreakpoints start end? restrictToFunction?",
        "get_script_source": "getScriptSource scriptId",
        "disassemble_wasm_module": "disassembleWasmModule scriptId",
        "next_wasm_disassembly_chunk": "nextWasmDisassemblyChunk streamId",
        "get_wasm_bytecode": "getWasmBytecode scriptId",
        "get_stack_trace": "getStackTrace stackTraceId",
        "pause": "pause",
        "pause_on_async_call": "pauseOnAsyncCall parentStackTraceId",
        "remove_breakpoint": "removeBreakpoint breakpointId",
        "restart_frame": "restartFrame callFrameId mode?",
        "resume": "resume terminateOnResume?",
        "search_in_content": "searchInContent scriptId query caseSensitive? isRegex?",
        "set_async_call_stack_depth": "setAsyncCallStackDepth maxDepth",
        "set_blackbox_execution_contexts": "setBlackboxExecutionContexts uniqueIds",
        "set_blackbox_patterns": "setBlackboxPatterns patterns skipAnonymous?",
        "set_blackboxed_ranges": "setBlackboxedRanges scriptId positions",
        "set_breakpoint": "setBreakpoint location condition?",
        "set_instrumentation_breakpoint": "setInstrumentationBreakpoint instrumentation",
        "set_breakpoint_by_url": ("setBreakpointByUrl lineNumber url? urlRegex? scriptHash? columnNumber? condition?"),
        "set_breakpoint_on_function_call": "setBreakpointOnFunctionCall objectId condition?",
        "set_breakpoints_active": "setBreakpointsActive active",
        "set_pause_on_exceptions": "setPauseOnExceptions state",
        "set_return_value": "setReturnValue newValue",
        "set_script_source": "setScriptSource scriptId scriptSource dryRun? allowTopFrameEditing?",
        "set_skip_all_pauses": "setSkipAllPauses skip",
        "set_variable_value": "setVariableValue scopeNumber variableName newValue callFrameId",
        "step_into": "stepInto breakOnAsyncCall? skipList?",
        "step_out": "stepOut",
        "step_over": "stepOver skipList?",
    },
    events={
        "BREAKPOINT_RESOLVED": "breakpointResolved",
        "PAUSED": "paused",
        "RESUMED": "resumed",
        "SCRIPT_FAILED_TO_PARSE": "scriptFailedToParse",
        "SCRIPT_PARSED": "scriptParsed",
    },
    types={
        "BreakpointId": str,
        "CallFrameId": str,
        "Location": "scriptId lineNumber columnNumber?",
        "ScriptPosition": "lineNumber columnNumber",
        "LocationRange": "scriptId start end",
        "CallFrame": (
            "callFrameId functionName functionLocation? location url scopeChain this returnValue? canBeRestarted?"
        ),
        "Scope": "type object name? startLocation? endLocation? empty?",
        "SearchMatch": "lineNumber lineContent",
        "BreakLocation": "scriptId lineNumber columnNumber? type?",
        "WasmDisassemblyChunk": "lines bytecodeOffsets",
        "ScriptLanguage": str,
        "DebugSymbols": "type externalURL?",
        "ResolvedBreakpoint": "breakpointId location",
        "EnableResult": "debuggerId",
        "EvaluateOnCallFrameResult": "result exceptionDetails?",
        "GetPossibleBreakpointsResult": "locations",
        "GetScriptSourceResult": "scriptSource bytecode?",
        "DisassembleWasmModuleResult": "streamId? totalNumberOfLines functionBodyOffsets chunk",
        "NextWasmDisassemblyChunkResult": "chunk",
        "GetWasmBytecodeResult": "bytecode",
        "GetStackTraceResult": "stackTrace",
        "RestartFrameResult": "callFrames asyncStackTrace? asyncStackTraceId?",
        "SearchInContentResult": "result",
        "SetBreakpointResult": "breakpointId actualLocation",
        "SetInstrumentationBreakpointResult": "breakpointId",
        "SetBreakpointByUrlResult": "breakpointId locations",
        "SetBreakpointOnFunctionCallResult": "breakpointId",
        "SetScriptSourceResult": (
            "callFrames? stackChanged? asyncStackTrace? asyncStackTraceId? status exceptionDetails?"
        ),
        "BreakpointResolvedEvent": "breakpointId location",
        "PausedEvent": (
            "callFrames reason data? hitBreakpoints? asyncStackTrace? asyncStackTraceId? asyncCallStackTraceId?"
        ),
        "ScriptFailedToParseEvent": (
            "scriptId url startLine startColumn endLine endColumn "
            "executionContextId hash buildId executionContextAuxData? sourceMapURL? "
            "hasSourceURL? isModule? length? stackTrace? codeOffset? "
            "scriptLanguage? embedderName?"
        ),
        "ScriptParsedEvent": (
            "scriptId url startLine startColumn endLine endColumn "
            "executionContextId hash buildId executionContextAuxData? isLiveEdit? "
            "sourceMapURL? hasSourceURL? isModule? length? stackTrace? codeOffset? "
            "scriptLanguage? debugSymbols? embedderName? resolvedBreakpoints?"
        ),
    },
)
