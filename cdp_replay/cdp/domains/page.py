"""The Page domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from cdp_replay.cdp.domains import dom as _dom
    from cdp_replay.cdp.domains import runtime as _runtime

    class AdFrameStatus(TypedDict):
        adFrameType: str
        explanations: NotRequired[list[str]]

    class AddScriptToEvaluateOnNewDocumentResult(TypedDict):
        identifier: str

    class CaptureScreenshotResult(TypedDict):
        data: str

    class CreateIsolatedWorldResult(TypedDict):
        executionContextId: int

    class DocumentOpenedEvent(TypedDict):
        frame: Frame

    class DownloadWillBeginEvent(TypedDict):
        frameId: str
        guid: str
        url: str
        suggestedFilename: str

    class FileChooserOpenedEvent(TypedDict):
        frameId: str
        mode: str
        backendNodeId: NotRequired[int]

    class Frame(TypedDict):
        id: str
        parentId: NotRequired[str]
        loaderId: str
        name: NotRequired[str]
        url: str
        urlFragment: NotRequired[str]
        domainAndRegistry: str
        securityOrigin: str
        securityOriginDetails: NotRequired[SecurityOriginDetails]
        mimeType: str
        unreachableUrl: NotRequired[str]
        adFrameStatus: NotRequired[AdFrameStatus]
        secureContextType: str
        crossOriginIsolatedContextType: str
        gatedAPIFeatures: list[str]

    class FrameAttachedEvent(TypedDict):
        frameId: str
        parentFrameId: str
        stack: NotRequired[_runtime.StackTrace]

    class FrameDetachedEvent(TypedDict):
        frameId: str
        reason: str

    class FrameNavigatedEvent(TypedDict):
        frame: Frame
        type: str

    class FrameRequestedNavigationEvent(TypedDict):
        frameId: str
        reason: str
        url: str
        disposition: str

    class FrameStartedNavigatingEvent(TypedDict):
        frameId: str
        url: str
        loaderId: str
        navigationType: str

    class FrameStoppedLoadingEvent(TypedDict):
        frameId: str

    class FrameTree(TypedDict):
        frame: Frame
        childFrames: NotRequired[list[FrameTree]]

    class GetFrameTreeResult(TypedDict):
        frameTree: FrameTree

    class GetLayoutMetricsResult(TypedDict):
        layoutViewport: LayoutViewport
        visualViewport: VisualViewport
        contentSize: _dom.Rect
        cssLayoutViewport: LayoutViewport
        cssVisualViewport: VisualViewport
        cssContentSize: _dom.Rect

    class GetNavigationHistoryResult(TypedDict):
        currentIndex: int
        entries: list[NavigationEntry]

    class JavascriptDialogClosedEvent(TypedDict):
        frameId: str
        result: bool
        userInput: str

    class JavascriptDialogOpeningEvent(TypedDict):
        url: str
        frameId: str
        message: str
        type: str
        hasBrowserHandler: bool
        defaultPrompt: NotRequired[str]

    class LayoutViewport(TypedDict):
        pageX: int
        pageY: int
        clientWidth: int
        clientHeight: int

    class LifecycleEventEvent(TypedDict):
        frameId: str
        loaderId: str
        name: str
        timestamp: float

    class NavigateResult(TypedDict):
        frameId: str
        loaderId: NotRequired[str]
        errorText: NotRequired[str]
        isDownload: NotRequired[bool]

    class NavigatedWithinDocumentEvent(TypedDict):
        frameId: str
        url: str
        navigationType: str

    class NavigationEntry(TypedDict):
        id: int
        url: str
        userTypedURL: str
        title: str
        transitionType: str

    class SecurityOriginDetails(TypedDict):
        isLocalhost: bool

    class Viewport(TypedDict):
        x: float
        y: float
        width: float
        height: float
        scale: float

    class VisualViewport(TypedDict):
        offsetX: float
        offsetY: float
        pageX: float
        pageY: float
        clientWidth: float
        clientHeight: float
        scale: float
        zoom: NotRequired[float]

    class WindowOpenEvent(TypedDict):
        url: str
        windowName: str
        windowFeatures: list[str]
        userGesture: bool


DOCUMENT_OPENED: ProtocolEvent[DocumentOpenedEvent] = ProtocolEvent("Page.documentOpened")
DOWNLOAD_WILL_BEGIN: ProtocolEvent[DownloadWillBeginEvent] = ProtocolEvent("Page.downloadWillBegin")
FILE_CHOOSER_OPENED: ProtocolEvent[FileChooserOpenedEvent] = ProtocolEvent("Page.fileChooserOpened")
FRAME_ATTACHED: ProtocolEvent[FrameAttachedEvent] = ProtocolEvent("Page.frameAttached")
FRAME_DETACHED: ProtocolEvent[FrameDetachedEvent] = ProtocolEvent("Page.frameDetached")
FRAME_NAVIGATED: ProtocolEvent[FrameNavigatedEvent] = ProtocolEvent("Page.frameNavigated")
FRAME_REQUESTED_NAVIGATION: ProtocolEvent[FrameRequestedNavigationEvent] = ProtocolEvent(
    "Page.frameRequestedNavigation"
)
FRAME_STARTED_NAVIGATING: ProtocolEvent[FrameStartedNavigatingEvent] = ProtocolEvent("Page.frameStartedNavigating")
FRAME_STOPPED_LOADING: ProtocolEvent[FrameStoppedLoadingEvent] = ProtocolEvent("Page.frameStoppedLoading")
JAVASCRIPT_DIALOG_CLOSED: ProtocolEvent[JavascriptDialogClosedEvent] = ProtocolEvent("Page.javascriptDialogClosed")
JAVASCRIPT_DIALOG_OPENING: ProtocolEvent[JavascriptDialogOpeningEvent] = ProtocolEvent("Page.javascriptDialogOpening")
LIFECYCLE_EVENT: ProtocolEvent[LifecycleEventEvent] = ProtocolEvent("Page.lifecycleEvent")
NAVIGATED_WITHIN_DOCUMENT: ProtocolEvent[NavigatedWithinDocumentEvent] = ProtocolEvent("Page.navigatedWithinDocument")
WINDOW_OPEN: ProtocolEvent[WindowOpenEvent] = ProtocolEvent("Page.windowOpen")


def add_script_to_evaluate_on_new_document(
    *,
    source: str,
    world_name: str | None = None,
    include_command_line_api: bool | None = None,
    run_immediately: bool | None = None,
) -> Command[AddScriptToEvaluateOnNewDocumentResult]:
    return Command(
        "Page.addScriptToEvaluateOnNewDocument",
        {
            "source": source,
            "worldName": world_name,
            "includeCommandLineAPI": include_command_line_api,
            "runImmediately": run_immediately,
        },
    )


def bring_to_front() -> Command[dict[str, Any]]:
    return Command("Page.bringToFront")


def capture_screenshot(
    *,
    format: str | None = None,
    quality: int | None = None,
    clip: Viewport | None = None,
    from_surface: bool | None = None,
    capture_beyond_viewport: bool | None = None,
    optimize_for_speed: bool | None = None,
) -> Command[CaptureScreenshotResult]:
    return Command(
        "Page.captureScreenshot",
        {
            "format": format,
            "quality": quality,
            "clip": clip,
            "fromSurface": from_surface,
            "captureBeyondViewport": capture_beyond_viewport,
            "optimizeForSpeed": optimize_for_speed,
        },
    )


def close() -> Command[dict[str, Any]]:
    return Command("Page.close")


def create_isolated_world(
    *,
    frame_id: str,
    world_name: str | None = None,
    grant_univeral_access: bool | None = None,
    content_security_policy: str | None = None,
) -> Command[CreateIsolatedWorldResult]:
    return Command(
        "Page.createIsolatedWorld",
        {
            "frameId": frame_id,
            "worldName": world_name,
            "grantUniveralAccess": grant_univeral_access,
            "contentSecurityPolicy": content_security_policy,
        },
    )


def enable(*, enable_file_chooser_opened_event: bool | None = None) -> Command[dict[str, Any]]:
    return Command("Page.enable", {"enableFileChooserOpenedEvent": enable_file_chooser_opened_event})


def get_frame_tree() -> Command[GetFrameTreeResult]:
    return Command("Page.getFrameTree")


def get_layout_metrics() -> Command[GetLayoutMetricsResult]:
    return Command("Page.getLayoutMetrics")


def get_navigation_history() -> Command[GetNavigationHistoryResult]:
    return Command("Page.getNavigationHistory")


def handle_java_script_dialog(*, accept: bool, prompt_text: str | None = None) -> Command[dict[str, Any]]:
    return Command("Page.handleJavaScriptDialog", {"accept": accept, "promptText": prompt_text})


def navigate(
    *,
    url: str,
    referrer: str | None = None,
    transition_type: str | None = None,
    frame_id: str | None = None,
    referrer_policy: str | None = None,
) -> Command[NavigateResult]:
    return Command(
        "Page.navigate",
        {
            "url": url,
            "referrer": referrer,
            "transitionType": transition_type,
            "frameId": frame_id,
            "referrerPolicy": referrer_policy,
        },
    )


def navigate_to_history_entry(*, entry_id: int) -> Command[dict[str, Any]]:
    return Command("Page.navigateToHistoryEntry", {"entryId": entry_id})


def reload(
    *, ignore_cache: bool | None = None, script_to_evaluate_on_load: str | None = None, loader_id: str | None = None
) -> Command[dict[str, Any]]:
    return Command(
        "Page.reload",
        {"ignoreCache": ignore_cache, "scriptToEvaluateOnLoad": script_to_evaluate_on_load, "loaderId": loader_id},
    )


def remove_script_to_evaluate_on_new_document(*, identifier: str) -> Command[dict[str, Any]]:
    return Command("Page.removeScriptToEvaluateOnNewDocument", {"identifier": identifier})


def set_intercept_file_chooser_dialog(*, enabled: bool, cancel: bool | None = None) -> Command[dict[str, Any]]:
    return Command("Page.setInterceptFileChooserDialog", {"enabled": enabled, "cancel": cancel})


def set_lifecycle_events_enabled(*, enabled: bool) -> Command[dict[str, Any]]:
    return Command("Page.setLifecycleEventsEnabled", {"enabled": enabled})


def stop_loading() -> Command[dict[str, Any]]:
    return Command("Page.stopLoading")
