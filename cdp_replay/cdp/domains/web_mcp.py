"""The WebMCP domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "WebMCP",
    commands={
        "enable": "enable",
        "disable": "disable",
        "invoke_tool": "invokeTool frameId toolName input",
        "cancel_invocation": "cancelInvocation invocationId",
    },
    events={
        "TOOLS_ADDED": "toolsAdded",
        "TOOLS_REMOVED": "toolsRemoved",
        "TOOL_INVOKED": "toolInvoked",
        "TOOL_RESPONDED": "toolResponded",
    },
    types={
        "Annotation": "readOnly? untrustedContent? consequential? debugging? autosubmit?",
        "InvocationStatus": str,
        "Tool": ("name description inputSchema? annotations? frameId backendNodeId? stackTrace?"),
        "RemovedTool": "name frameId",
        "InvokeToolResult": "invocationId",
        "ToolsAddedEvent": "tools",
        "ToolsRemovedEvent": "tools",
        "ToolInvokedEvent": "toolName frameId invocationId input",
        "ToolRespondedEvent": "invocationId status output? errorText? exception?",
    },
)
