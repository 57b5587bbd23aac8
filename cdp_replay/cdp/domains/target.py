"""The Target domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class AttachToBrowserTargetResult(TypedDict):
        sessionId: str

    class AttachToTargetResult(TypedDict):
        sessionId: str

    class AttachedToTargetEvent(TypedDict):
        sessionId: str
        targetInfo: TargetInfo
        waitingForDebugger: bool

    class CloseTargetResult(TypedDict):
        success: bool

    class CreateBrowserContextResult(TypedDict):
        browserContextId: str

    class CreateTargetResult(TypedDict):
        targetId: str

    class DetachedFromTargetEvent(TypedDict):
        sessionId: str
        targetId: NotRequired[str]

    class FilterEntry(TypedDict):
        exclude: NotRequired[bool]
        type: NotRequired[str]

    class GetTargetInfoResult(TypedDict):
        targetInfo: TargetInfo

    class GetTargetsResult(TypedDict):
        targetInfos: list[TargetInfo]

    class TargetCrashedEvent(TypedDict):
        targetId: str
        status: str
        errorCode: int

    class TargetCreatedEvent(TypedDict):
        targetInfo: TargetInfo

    class TargetInfo(TypedDict):
        targetId: str
        type: str
        title: str
        url: str
        attached: bool
        parentId: NotRequired[str]
        openerId: NotRequired[str]
        canAccessOpener: bool
        openerFrameId: NotRequired[str]
        parentFrameId: NotRequired[str]
        browserContextId: NotRequired[str]
        subtype: NotRequired[str]
        embedderData: NotRequired[dict[str, Any]]

    class TargetInfoChangedEvent(TypedDict):
        targetInfo: TargetInfo


ATTACHED_TO_TARGET: ProtocolEvent[AttachedToTargetEvent] = ProtocolEvent("Target.attachedToTarget")
DETACHED_FROM_TARGET: ProtocolEvent[DetachedFromTargetEvent] = ProtocolEvent("Target.detachedFromTarget")
TARGET_CRASHED: ProtocolEvent[TargetCrashedEvent] = ProtocolEvent("Target.targetCrashed")
TARGET_CREATED: ProtocolEvent[TargetCreatedEvent] = ProtocolEvent("Target.targetCreated")
TARGET_INFO_CHANGED: ProtocolEvent[TargetInfoChangedEvent] = ProtocolEvent("Target.targetInfoChanged")


def activate_target(*, target_id: str) -> Command[dict[str, Any]]:
    return Command("Target.activateTarget", {"targetId": target_id})


def attach_to_browser_target() -> Command[AttachToBrowserTargetResult]:
    return Command("Target.attachToBrowserTarget")


def attach_to_target(*, target_id: str, flatten: bool | None = None) -> Command[AttachToTargetResult]:
    return Command("Target.attachToTarget", {"targetId": target_id, "flatten": flatten})


def close_target(*, target_id: str) -> Command[CloseTargetResult]:
    return Command("Target.closeTarget", {"targetId": target_id})


def create_browser_context(
    *,
    dispose_on_detach: bool | None = None,
    proxy_server: str | None = None,
    proxy_bypass_list: str | None = None,
    origins_with_universal_network_access: list[str] | None = None,
) -> Command[CreateBrowserContextResult]:
    return Command(
        "Target.createBrowserContext",
        {
            "disposeOnDetach": dispose_on_detach,
            "proxyServer": proxy_server,
            "proxyBypassList": proxy_bypass_list,
            "originsWithUniversalNetworkAccess": origins_with_universal_network_access,
        },
    )


def create_target(
    *,
    url: str,
    left: int | None = None,
    top: int | None = None,
    width: int | None = None,
    height: int | None = None,
    window_state: str | None = None,
    browser_context_id: str | None = None,
    enable_begin_frame_control: bool | None = None,
    new_window: bool | None = None,
    background: bool | None = None,
    for_tab: bool | None = None,
    hidden: bool | None = None,
    focus: bool | None = None,
) -> Command[CreateTargetResult]:
    return Command(
        "Target.createTarget",
        {
            "url": url,
            "left": left,
            "top": top,
            "width": width,
            "height": height,
            "windowState": window_state,
            "browserContextId": browser_context_id,
            "enableBeginFrameControl": enable_begin_frame_control,
            "newWindow": new_window,
            "background": background,
            "forTab": for_tab,
            "hidden": hidden,
            "focus": focus,
        },
    )


def detach_from_target(*, session_id: str | None = None, target_id: str | None = None) -> Command[dict[str, Any]]:
    return Command("Target.detachFromTarget", {"sessionId": session_id, "targetId": target_id})


def dispose_browser_context(*, browser_context_id: str) -> Command[dict[str, Any]]:
    return Command("Target.disposeBrowserContext", {"browserContextId": browser_context_id})


def get_target_info(*, target_id: str | None = None) -> Command[GetTargetInfoResult]:
    return Command("Target.getTargetInfo", {"targetId": target_id})


def get_targets(*, filter: list[FilterEntry] | None = None) -> Command[GetTargetsResult]:
    return Command("Target.getTargets", {"filter": filter})


def set_auto_attach(
    *,
    auto_attach: bool,
    wait_for_debugger_on_start: bool,
    flatten: bool | None = None,
    filter: list[FilterEntry] | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Target.setAutoAttach",
        {
            "autoAttach": auto_attach,
            "waitForDebuggerOnStart": wait_for_debugger_on_start,
            "flatten": flatten,
            "filter": filter,
        },
    )


def set_discover_targets(*, discover: bool, filter: list[FilterEntry] | None = None) -> Command[dict[str, Any]]:
    return Command("Target.setDiscoverTargets", {"discover": discover, "filter": filter})
