"""The Browser domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import target as _target
from cdp_replay.cdp.messages import Command, ProtocolEvent

BrowserContextID: TypeAlias = str
WindowID: TypeAlias = int
WindowState: TypeAlias = Literal["normal", "minimized", "maximized", "fullscreen"] | str

class Bounds(TypedDict):
    left: NotRequired[int]
    top: NotRequired[int]
    width: NotRequired[int]
    height: NotRequired[int]
    windowState: NotRequired[WindowState]

PermissionType: TypeAlias = (
    Literal[
        "ar",
        "audioCapture",
        "automaticFullscreen",
        "backgroundFetch",
        "backgroundSync",
        "cameraPanTiltZoom",
        "capturedSurfaceControl",
        "clipboardReadWrite",
        "clipboardSanitizedWrite",
        "displayCapture",
        "durableStorage",
        "geolocation",
        "handTracking",
        "idleDetection",
        "keyboardLock",
        "localFonts",
        "localNetwork",
        "localNetworkAccess",
        "loopbackNetwork",
        "midi",
        "midiSysex",
        "nfc",
        "notifications",
        "paymentHandler",
        "periodicBackgroundSync",
        "pointerLock",
        "protectedMediaIdentifier",
        "sensors",
        "smartCard",
        "speakerSelection",
        "storageAccess",
        "topLevelStorageAccess",
        "videoCapture",
        "vr",
        "wakeLockScreen",
        "wakeLockSystem",
        "webAppInstallation",
        "webPrinting",
        "windowManagement",
    ]
    | str
)
PermissionSetting: TypeAlias = Literal["granted", "denied", "prompt"] | str

class PermissionDescriptor(TypedDict):
    name: str
    sysex: NotRequired[bool]
    userVisibleOnly: NotRequired[bool]
    allowWithoutSanitization: NotRequired[bool]
    allowWithoutGesture: NotRequired[bool]
    panTiltZoom: NotRequired[bool]

BrowserCommandId: TypeAlias = Literal["openTabSearch", "closeTabSearch", "openGlic"] | str

class Bucket(TypedDict):
    low: int
    high: int
    count: int

class Histogram(TypedDict):
    name: str
    sum: int
    count: int
    buckets: list[Bucket]

class GetVersionResult(TypedDict):
    protocolVersion: str
    product: str
    revision: str
    userAgent: str
    jsVersion: str

class GetBrowserCommandLineResult(TypedDict):
    arguments: list[str]

class GetHistogramsResult(TypedDict):
    histograms: list[Histogram]

class GetHistogramResult(TypedDict):
    histogram: Histogram

class GetWindowBoundsResult(TypedDict):
    bounds: Bounds

class GetWindowForTargetResult(TypedDict):
    windowId: WindowID
    bounds: Bounds

class GetGlobalPrivacyControlResult(TypedDict):
    gpc: bool

class SetGlobalPrivacyControlResult(TypedDict):
    gpc: bool

class DownloadWillBeginEvent(TypedDict):
    frameId: _page.FrameId
    guid: str
    url: str
    suggestedFilename: str

class DownloadProgressEvent(TypedDict):
    guid: str
    totalBytes: float
    receivedBytes: float
    state: Literal["inProgress", "completed", "canceled"] | str
    filePath: NotRequired[str]

DOWNLOAD_WILL_BEGIN: ProtocolEvent[DownloadWillBeginEvent]
DOWNLOAD_PROGRESS: ProtocolEvent[DownloadProgressEvent]

def set_permission(
    *,
    permission: PermissionDescriptor,
    setting: PermissionSetting,
    origin: str | None = None,
    embedded_origin: str | None = None,
    browser_context_id: BrowserContextID | None = None,
) -> Command[dict[str, Any]]: ...
def grant_permissions(
    *, permissions: list[PermissionType], origin: str | None = None, browser_context_id: BrowserContextID | None = None
) -> Command[dict[str, Any]]: ...
def reset_permissions(*, browser_context_id: BrowserContextID | None = None) -> Command[dict[str, Any]]: ...
def set_download_behavior(
    *,
    behavior: Literal["deny", "allow", "allowAndName", "default"] | str,
    browser_context_id: BrowserContextID | None = None,
    download_path: str | None = None,
    events_enabled: bool | None = None,
) -> Command[dict[str, Any]]: ...
def cancel_download(*, guid: str, browser_context_id: BrowserContextID | None = None) -> Command[dict[str, Any]]: ...
def close() -> Command[dict[str, Any]]: ...
def crash() -> Command[dict[str, Any]]: ...
def crash_gpu_process() -> Command[dict[str, Any]]: ...
def get_version() -> Command[GetVersionResult]: ...
def get_browser_command_line() -> Command[GetBrowserCommandLineResult]: ...
def add_mock_camera(*, device_id: str) -> Command[dict[str, Any]]: ...
def get_histograms(*, query: str | None = None, delta: bool | None = None) -> Command[GetHistogramsResult]: ...
def get_histogram(*, name: str, delta: bool | None = None) -> Command[GetHistogramResult]: ...
def get_window_bounds(*, window_id: WindowID) -> Command[GetWindowBoundsResult]: ...
def get_window_for_target(*, target_id: _target.TargetID | None = None) -> Command[GetWindowForTargetResult]: ...
def set_window_bounds(*, window_id: WindowID, bounds: Bounds) -> Command[dict[str, Any]]: ...
def set_contents_size(
    *, window_id: WindowID, width: int | None = None, height: int | None = None
) -> Command[dict[str, Any]]: ...
def set_dock_tile(*, badge_label: str | None = None, image: str | None = None) -> Command[dict[str, Any]]: ...
def execute_browser_command(*, command_id: BrowserCommandId) -> Command[dict[str, Any]]: ...
def add_privacy_sandbox_enrollment_override(*, url: str) -> Command[dict[str, Any]]: ...
def get_global_privacy_control() -> Command[GetGlobalPrivacyControlResult]: ...
def set_global_privacy_control(*, gpc: bool) -> Command[SetGlobalPrivacyControlResult]: ...
