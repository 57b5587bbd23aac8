"""The WebMCP domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class Annotation(TypedDict):
    readOnly: NotRequired[bool]
    untrustedContent: NotRequired[bool]
    consequential: NotRequired[bool]
    debugging: NotRequired[bool]
    autosubmit: NotRequired[bool]

InvocationStatus: TypeAlias = Literal["Completed", "Canceled", "Error"] | str

class Tool(TypedDict):
    name: str
    description: str
    inputSchema: NotRequired[dict[str, Any]]
    annotations: NotRequired[Annotation]
    frameId: _page.FrameId
    backendNodeId: NotRequired[_dom.BackendNodeId]
    stackTrace: NotRequired[_runtime.StackTrace]

class RemovedTool(TypedDict):
    name: str
    frameId: _page.FrameId

class InvokeToolResult(TypedDict):
    invocationId: str

class ToolsAddedEvent(TypedDict):
    tools: list[Tool]

class ToolsRemovedEvent(TypedDict):
    tools: list[RemovedTool]

class ToolInvokedEvent(TypedDict):
    toolName: str
    frameId: _page.FrameId
    invocationId: str
    input: str

class ToolRespondedEvent(TypedDict):
    invocationId: str
    status: InvocationStatus
    output: NotRequired[Any]
    errorText: NotRequired[str]
    exception: NotRequired[_runtime.RemoteObject]

TOOLS_ADDED: ProtocolEvent[ToolsAddedEvent]
TOOLS_REMOVED: ProtocolEvent[ToolsRemovedEvent]
TOOL_INVOKED: ProtocolEvent[ToolInvokedEvent]
TOOL_RESPONDED: ProtocolEvent[ToolRespondedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def invoke_tool(*, frame_id: _page.FrameId, tool_name: str, input: dict[str, Any]) -> Command[InvokeToolResult]: ...
def cancel_invocation(*, invocation_id: str) -> Command[dict[str, Any]]: ...
