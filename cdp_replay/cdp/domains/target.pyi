"""The Target domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import browser as _browser
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

TargetID: TypeAlias = str
SessionID: TypeAlias = str

class TargetInfo(TypedDict):
    targetId: TargetID
    type: str
    title: str
    url: str
    attached: bool
    parentId: NotRequired[TargetID]
    openerId: NotRequired[TargetID]
    canAccessOpener: bool
    openerFrameId: NotRequired[_page.FrameId]
    parentFrameId: NotRequired[_page.FrameId]
    browserContextId: NotRequired[_browser.BrowserContextID]
    subtype: NotRequired[str]
    embedderData: NotRequired[dict[str, Any]]

class FilterEntry(TypedDict):
    exclude: NotRequired[bool]
    type: NotRequired[str]

TargetFilter: TypeAlias = list[FilterEntry]

class RemoteLocation(TypedDict):
    host: str
    port: int

WindowState: TypeAlias = Literal["normal", "minimized", "maximized", "fullscreen"] | str

class AttachToTargetResult(TypedDict):
    sessionId: SessionID

class AttachToBrowserTargetResult(TypedDict):
    sessionId: SessionID

class CloseTargetResult(TypedDict):
    success: bool

class CreateBrowserContextResult(TypedDict):
    browserContextId: _browser.BrowserContextID

class GetBrowserContextsResult(TypedDict):
    browserContextIds: list[_browser.BrowserContextID]
    defaultBrowserContextId: NotRequired[_browser.BrowserContextID]

class CreateTargetResult(TypedDict):
    targetId: TargetID

class GetTargetInfoResult(TypedDict):
    targetInfo: TargetInfo

class GetTargetsResult(TypedDict):
    targetInfos: list[TargetInfo]

class GetDevToolsTargetResult(TypedDict):
    targetId: NotRequired[TargetID]

class OpenDevToolsResult(TypedDict):
    targetId: TargetID

class AttachedToTargetEvent(TypedDict):
    sessionId: SessionID
    targetInfo: TargetInfo
    waitingForDebugger: bool

class DetachedFromTargetEvent(TypedDict):
    sessionId: SessionID
    targetId: NotRequired[TargetID]

class ReceivedMessageFromTargetEvent(TypedDict):
    sessionId: SessionID
    message: str
    targetId: NotRequired[TargetID]

class TargetCreatedEvent(TypedDict):
    targetInfo: TargetInfo

class TargetDestroyedEvent(TypedDict):
    targetId: TargetID

class TargetCrashedEvent(TypedDict):
    targetId: TargetID
    status: str
    errorCode: int

class TargetInfoChangedEvent(TypedDict):
    targetInfo: TargetInfo

ATTACHED_TO_TARGET: ProtocolEvent[AttachedToTargetEvent]
DETACHED_FROM_TARGET: ProtocolEvent[DetachedFromTargetEvent]
RECEIVED_MESSAGE_FROM_TARGET: ProtocolEvent[ReceivedMessageFromTargetEvent]
TARGET_CREATED: ProtocolEvent[TargetCreatedEvent]
TARGET_DESTROYED: ProtocolEvent[TargetDestroyedEvent]
TARGET_CRASHED: ProtocolEvent[TargetCrashedEvent]
TARGET_INFO_CHANGED: ProtocolEvent[TargetInfoChangedEvent]

def activate_target(*, target_id: TargetID) -> Command[dict[str, Any]]: ...
def attach_to_target(*, target_id: TargetID, flatten: bool | None = None) -> Command[AttachToTargetResult]: ...
def attach_to_browser_target() -> Command[AttachToBrowserTargetResult]: ...
def close_target(*, target_id: TargetID) -> Command[CloseTargetResult]: ...
def expose_dev_tools_protocol(
    *, target_id: TargetID, binding_name: str | None = None, inherit_permissions: bool | None = None
) -> Command[dict[str, Any]]: ...
def create_browser_context(
    *,
    dispose_on_detach: bool | None = None,
    proxy_server: str | None = None,
    proxy_bypass_list: str | None = None,
    origins_with_universal_network_access: list[str] | None = None,
) -> Command[CreateBrowserContextResult]: ...
def get_browser_contexts() -> Command[GetBrowserContextsResult]: ...
def create_target(
    *,
    url: str,
    left: int | None = None,
    top: int | None = None,
    width: int | None = None,
    height: int | None = None,
    window_state: WindowState | None = None,
    browser_context_id: _browser.BrowserContextID | None = None,
    enable_begin_frame_control: bool | None = None,
    new_window: bool | None = None,
    background: bool | None = None,
    for_tab: bool | None = None,
    hidden: bool | None = None,
    focus: bool | None = None,
) -> Command[CreateTargetResult]: ...
def detach_from_target(
    *, session_id: SessionID | None = None, target_id: TargetID | None = None
) -> Command[dict[str, Any]]: ...
def dispose_browser_context(*, browser_context_id: _browser.BrowserContextID) -> Command[dict[str, Any]]: ...
def get_target_info(*, target_id: TargetID | None = None) -> Command[GetTargetInfoResult]: ...
def get_targets(*, filter: TargetFilter | None = None) -> Command[GetTargetsResult]: ...
def send_message_to_target(
    *, message: str, session_id: SessionID | None = None, target_id: TargetID | None = None
) -> Command[dict[str, Any]]: ...
def set_auto_attach(
    *,
    auto_attach: bool,
    wait_for_debugger_on_start: bool,
    flatten: bool | None = None,
    filter: TargetFilter | None = None,
) -> Command[dict[str, Any]]: ...
def auto_attach_related(
    *, target_id: TargetID, wait_for_debugger_on_start: bool, filter: TargetFilter | None = None
) -> Command[dict[str, Any]]: ...
def set_discover_targets(*, discover: bool, filter: TargetFilter | None = None) -> Command[dict[str, Any]]: ...
def set_remote_locations(*, locations: list[RemoteLocation]) -> Command[dict[str, Any]]: ...
def get_dev_tools_target(*, target_id: TargetID) -> Command[GetDevToolsTargetResult]: ...
def open_dev_tools(*, target_id: TargetID, panel_id: str | None = None) -> Command[OpenDevToolsResult]: ...
