"""The Browser domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class DownloadProgressEvent(TypedDict):
        guid: str
        totalBytes: float
        receivedBytes: float
        state: str
        filePath: NotRequired[str]

    class DownloadWillBeginEvent(TypedDict):
        frameId: str
        guid: str
        url: str
        suggestedFilename: str

    class GetVersionResult(TypedDict):
        protocolVersion: str
        product: str
        revision: str
        userAgent: str
        jsVersion: str

    class PermissionDescriptor(TypedDict):
        name: str
        sysex: NotRequired[bool]
        userVisibleOnly: NotRequired[bool]
        allowWithoutSanitization: NotRequired[bool]
        allowWithoutGesture: NotRequired[bool]
        panTiltZoom: NotRequired[bool]


DOWNLOAD_PROGRESS: ProtocolEvent[DownloadProgressEvent] = ProtocolEvent("Browser.downloadProgress")
DOWNLOAD_WILL_BEGIN: ProtocolEvent[DownloadWillBeginEvent] = ProtocolEvent("Browser.downloadWillBegin")


def cancel_download(*, guid: str, browser_context_id: str | None = None) -> Command[dict[str, Any]]:
    return Command("Browser.cancelDownload", {"guid": guid, "browserContextId": browser_context_id})


def close() -> Command[dict[str, Any]]:
    return Command("Browser.close")


def get_version() -> Command[GetVersionResult]:
    return Command("Browser.getVersion")


def grant_permissions(
    *, permissions: list[str], origin: str | None = None, browser_context_id: str | None = None
) -> Command[dict[str, Any]]:
    return Command(
        "Browser.grantPermissions",
        {"permissions": permissions, "origin": origin, "browserContextId": browser_context_id},
    )


def reset_permissions(*, browser_context_id: str | None = None) -> Command[dict[str, Any]]:
    return Command("Browser.resetPermissions", {"browserContextId": browser_context_id})


def set_download_behavior(
    *,
    behavior: str,
    browser_context_id: str | None = None,
    download_path: str | None = None,
    events_enabled: bool | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Browser.setDownloadBehavior",
        {
            "behavior": behavior,
            "browserContextId": browser_context_id,
            "downloadPath": download_path,
            "eventsEnabled": events_enabled,
        },
    )


def set_permission(
    *,
    permission: PermissionDescriptor,
    setting: str,
    origin: str | None = None,
    embedded_origin: str | None = None,
    browser_context_id: str | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Browser.setPermission",
        {
            "permission": permission,
            "setting": setting,
            "origin": origin,
            "embeddedOrigin": embedded_origin,
            "browserContextId": browser_context_id,
        },
    )
