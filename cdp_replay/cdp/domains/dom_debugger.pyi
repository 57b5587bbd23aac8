"""The DOMDebugger domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command

DOMBreakpointType: TypeAlias = Literal["subtree-modified", "attribute-modified", "node-removed"] | str
CSPViolationType: TypeAlias = Literal["trustedtype-sink-violation", "trustedtype-policy-violation"] | str

class EventListener(TypedDict):
    type: str
    useCapture: bool
    passive: bool
    once: bool
    scriptId: _runtime.ScriptId
    lineNumber: int
    columnNumber: int
    handler: NotRequired[_runtime.RemoteObject]
    originalHandler: NotRequired[_runtime.RemoteObject]
    backendNodeId: NotRequired[_dom.BackendNodeId]

class GetEventListenersResult(TypedDict):
    listeners: list[EventListener]

def get_event_listeners(
    *, object_id: _runtime.RemoteObjectId, depth: int | None = None, pierce: bool | None = None
) -> Command[GetEventListenersResult]: ...
def remove_dom_breakpoint(*, node_id: _dom.NodeId, type: DOMBreakpointType) -> Command[dict[str, Any]]: ...
def remove_event_listener_breakpoint(*, event_name: str, target_name: str | None = None) -> Command[dict[str, Any]]: ...
def remove_instrumentation_breakpoint(*, event_name: str) -> Command[dict[str, Any]]: ...
def remove_xhr_breakpoint(*, url: str) -> Command[dict[str, Any]]: ...
def set_break_on_csp_violation(*, violation_types: list[CSPViolationType]) -> Command[dict[str, Any]]: ...
def set_dom_breakpoint(*, node_id: _dom.NodeId, type: DOMBreakpointType) -> Command[dict[str, Any]]: ...
def set_event_listener_breakpoint(*, event_name: str, target_name: str | None = None) -> Command[dict[str, Any]]: ...
def set_instrumentation_breakpoint(*, event_name: str) -> Command[dict[str, Any]]: ...
def set_xhr_breakpoint(*, url: str) -> Command[dict[str, Any]]: ...
