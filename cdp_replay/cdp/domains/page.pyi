"""The Page domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import debugger as _debugger
from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import emulation as _emulation
from cdp_replay.cdp.domains import io as _io
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

FrameId: TypeAlias = str
AdFrameType: TypeAlias = Literal["none", "child", "root"] | str
AdFrameExplanation: TypeAlias = Literal["ParentIsAd", "CreatedByAdScript", "MatchedBlockingRule"] | str

class AdFrameStatus(TypedDict):
    adFrameType: AdFrameType
    explanations: NotRequired[list[AdFrameExplanation]]

SecureContextType: TypeAlias = Literal["Secure", "SecureLocalhost", "InsecureScheme", "InsecureAncestor"] | str
CrossOriginIsolatedContextType: TypeAlias = Literal["Isolated", "NotIsolated", "NotIsolatedFeatureDisabled"] | str
GatedAPIFeatures: TypeAlias = (
    Literal["SharedArrayBuffers", "SharedArrayBuffersTransferAllowed", "PerformanceMeasureMemory", "PerformanceProfile"]
    | str
)
PermissionsPolicyFeature: TypeAlias = (
    Literal[
        "accelerometer",
        "all-screens-capture",
        "ambient-light-sensor",
        "aria-notify",
        "autofill",
        "autoplay",
        "bluetooth",
        "browsing-topics",
        "camera",
        "captured-surface-control",
        "ch-dpr",
        "ch-device-memory",
        "ch-downlink",
        "ch-ect",
        "ch-prefers-color-scheme",
        "ch-prefers-reduced-motion",
        "ch-prefers-reduced-transparency",
        "ch-rtt",
        "ch-save-data",
        "ch-ua",
        "ch-ua-arch",
        "ch-ua-bitness",
        "ch-ua-high-entropy-values",
        "ch-ua-platform",
        "ch-ua-model",
        "ch-ua-mobile",
        "ch-ua-form-factors",
        "ch-ua-full-version",
        "ch-ua-full-version-list",
        "ch-ua-platform-version",
        "ch-ua-wow64",
        "ch-viewport-height",
        "ch-viewport-width",
        "ch-width",
        "clipboard-read",
        "clipboard-write",
        "compute-pressure",
        "controlled-frame",
        "cross-origin-isolated",
        "deferred-fetch",
        "deferred-fetch-minimal",
        "device-attributes",
        "digital-credentials-create",
        "digital-credentials-get",
        "direct-sockets",
        "direct-sockets-multicast",
        "display-capture",
        "document-domain",
        "encrypted-media",
        "execution-while-out-of-viewport",
        "execution-while-not-rendered",
        "focus-without-user-activation",
        "fullscreen",
        "frobulate",
        "gamepad",
        "geolocation",
        "gyroscope",
        "haptics",
        "hid",
        "identity-credentials-get",
        "idle-detection",
        "interest-cohort",
        "keyboard-map",
        "language-detector",
        "language-model",
        "local-fonts",
        "local-network",
        "local-network-access",
        "loopback-network",
        "magnetometer",
        "manual-text",
        "media-playback-while-not-visible",
        "microphone",
        "midi",
        "on-device-speech-recognition",
        "otp-credentials",
        "payment",
        "picture-in-picture",
        "private-state-token-issuance",
        "private-state-token-redemption",
        "publickey-credentials-create",
        "publickey-credentials-get",
        "publickey-credentials-remote-client-data-json",
        "rewriter",
        "screen-wake-lock",
        "serial",
        "shared-storage",
        "shared-storage-select-url",
        "smart-card",
        "speaker-selection",
        "storage-access",
        "sub-apps",
        "summarizer",
        "sync-xhr",
        "tools",
        "translator",
        "unload",
        "usb",
        "usb-unrestricted",
        "vertical-scroll",
        "web-app-installation",
        "webnn",
        "web-printing",
        "web-share",
        "window-management",
        "writer",
        "xr-spatial-tracking",
    ]
    | str
)
PermissionsPolicyBlockReason: TypeAlias = (
    Literal["Header", "IframeAttribute", "InFencedFrameTree", "InIsolatedApp"] | str
)

class PermissionsPolicyBlockLocator(TypedDict):
    frameId: FrameId
    blockReason: PermissionsPolicyBlockReason

class PermissionsPolicyFeatureState(TypedDict):
    feature: PermissionsPolicyFeature
    allowed: bool
    locator: NotRequired[PermissionsPolicyBlockLocator]

OriginTrialTokenStatus: TypeAlias = (
    Literal[
        "Success",
        "NotSupported",
        "Insecure",
        "Expired",
        "WrongOrigin",
        "InvalidSignature",
        "Malformed",
        "WrongVersion",
        "FeatureDisabled",
        "TokenDisabled",
        "FeatureDisabledForUser",
        "UnknownTrial",
    ]
    | str
)
OriginTrialStatus: TypeAlias = Literal["Enabled", "ValidTokenNotProvided", "OSNotSupported", "TrialNotAllowed"] | str
OriginTrialUsageRestriction: TypeAlias = Literal["None", "Subset"] | str

class OriginTrialToken(TypedDict):
    origin: str
    matchSubDomains: bool
    trialName: str
    expiryTime: _network.TimeSinceEpoch
    isThirdParty: bool
    usageRestriction: OriginTrialUsageRestriction

class OriginTrialTokenWithStatus(TypedDict):
    rawTokenText: str
    parsedToken: NotRequired[OriginTrialToken]
    status: OriginTrialTokenStatus

class OriginTrial(TypedDict):
    trialName: str
    status: OriginTrialStatus
    tokensWithStatus: list[OriginTrialTokenWithStatus]

class SecurityOriginDetails(TypedDict):
    isLocalhost: bool

class Frame(TypedDict):
    id: FrameId
    parentId: NotRequired[FrameId]
    loaderId: _network.LoaderId
    name: NotRequired[str]
    url: str
    urlFragment: NotRequired[str]
    domainAndRegistry: str
    securityOrigin: str
    securityOriginDetails: NotRequired[SecurityOriginDetails]
    mimeType: str
    unreachableUrl: NotRequired[str]
    adFrameStatus: NotRequired[AdFrameStatus]
    secureContextType: SecureContextType
    crossOriginIsolatedContextType: CrossOriginIsolatedContextType
    gatedAPIFeatures: list[GatedAPIFeatures]

class FrameResource(TypedDict):
    url: str
    type: _network.ResourceType
    mimeType: str
    lastModified: NotRequired[_network.TimeSinceEpoch]
    contentSize: NotRequired[float]
    failed: NotRequired[bool]
    canceled: NotRequired[bool]

class FrameResourceTree(TypedDict):
    frame: Frame
    childFrames: NotRequired[list[FrameResourceTree]]
    resources: list[FrameResource]

class FrameTree(TypedDict):
    frame: Frame
    childFrames: NotRequired[list[FrameTree]]

ScriptIdentifier: TypeAlias = str
TransitionType: TypeAlias = (
    Literal[
        "link",
        "typed",
        "address_bar",
        "auto_bookmark",
        "auto_subframe",
        "manual_subframe",
        "generated",
        "auto_toplevel",
        "form_submit",
        "reload",
        "keyword",
        "keyword_generated",
        "other",
    ]
    | str
)

class NavigationEntry(TypedDict):
    id: int
    url: str
    userTypedURL: str
    title: str
    transitionType: TransitionType

class ScreencastFrameMetadata(TypedDict):
    offsetTop: float
    pageScaleFactor: float
    deviceWidth: float
    deviceHeight: float
    scrollOffsetX: float
    scrollOffsetY: float
    timestamp: NotRequired[_network.TimeSinceEpoch]
    monotonicTimestamp: NotRequired[_network.MonotonicTime]

DialogType: TypeAlias = Literal["alert", "confirm", "prompt", "beforeunload"] | str

class AppManifestError(TypedDict):
    message: str
    critical: int
    line: int
    column: int

class AppManifestParsedProperties(TypedDict):
    scope: str

class LayoutViewport(TypedDict):
    pageX: int
    pageY: int
    clientWidth: int
    clientHeight: int

class VisualViewport(TypedDict):
    offsetX: float
    offsetY: float
    pageX: float
    pageY: float
    clientWidth: float
    clientHeight: float
    scale: float
    zoom: NotRequired[float]

class Viewport(TypedDict):
    x: float
    y: float
    width: float
    height: float
    scale: float

class FontFamilies(TypedDict):
    standard: NotRequired[str]
    fixed: NotRequired[str]
    serif: NotRequired[str]
    sansSerif: NotRequired[str]
    cursive: NotRequired[str]
    fantasy: NotRequired[str]
    math: NotRequired[str]

class ScriptFontFamilies(TypedDict):
    script: str
    fontFamilies: FontFamilies

class FontSizes(TypedDict):
    standard: NotRequired[int]
    fixed: NotRequired[int]

ClientNavigationReason: TypeAlias = (
    Literal[
        "anchorClick",
        "formSubmissionGet",
        "formSubmissionPost",
        "httpHeaderRefresh",
        "initialFrameNavigation",
        "metaTagRefresh",
        "other",
        "pageBlockInterstitial",
        "reload",
        "scriptInitiated",
    ]
    | str
)
ClientNavigationDisposition: TypeAlias = Literal["currentTab", "newTab", "newWindow", "download"] | str

class InstallabilityErrorArgument(TypedDict):
    name: str
    value: str

class InstallabilityError(TypedDict):
    errorId: str
    errorArguments: list[InstallabilityErrorArgument]

ReferrerPolicy: TypeAlias = (
    Literal[
        "noReferrer",
        "noReferrerWhenDowngrade",
        "origin",
        "originWhenCrossOrigin",
        "sameOrigin",
        "strictOrigin",
        "strictOriginWhenCrossOrigin",
        "unsafeUrl",
    ]
    | str
)

class CompilationCacheParams(TypedDict):
    url: str
    eager: NotRequired[bool]

class FileFilter(TypedDict):
    name: NotRequired[str]
    accepts: NotRequired[list[str]]

class FileHandler(TypedDict):
    action: str
    name: str
    accepts: NotRequired[list[FileFilter]]
    launchType: str

class ImageResource(TypedDict):
    url: str
    sizes: NotRequired[str]
    type: NotRequired[str]

class LaunchHandler(TypedDict):
    clientMode: str

class ProtocolHandler(TypedDict):
    protocol: str
    url: str

class RelatedApplication(TypedDict):
    id: NotRequired[str]
    url: str

class ScopeExtension(TypedDict):
    origin: str
    hasOriginWildcard: bool

class Screenshot(TypedDict):
    image: ImageResource
    formFactor: str
    label: NotRequired[str]

class ShareTarget(TypedDict):
    action: str
    method: str
    enctype: str
    title: NotRequired[str]
    text: NotRequired[str]
    url: NotRequired[str]
    files: NotRequired[list[FileFilter]]

class Shortcut(TypedDict):
    name: str
    url: str

class WebAppManifest(TypedDict):
    backgroundColor: NotRequired[str]
    description: NotRequired[str]
    dir: NotRequired[str]
    display: NotRequired[str]
    displayOverrides: NotRequired[list[str]]
    fileHandlers: NotRequired[list[FileHandler]]
    icons: NotRequired[list[ImageResource]]
    id: NotRequired[str]
    lang: NotRequired[str]
    launchHandler: NotRequired[LaunchHandler]
    name: NotRequired[str]
    orientation: NotRequired[str]
    preferRelatedApplications: NotRequired[bool]
    protocolHandlers: NotRequired[list[ProtocolHandler]]
    relatedApplications: NotRequired[list[RelatedApplication]]
    scope: NotRequired[str]
    scopeExtensions: NotRequired[list[ScopeExtension]]
    screenshots: NotRequired[list[Screenshot]]
    shareTarget: NotRequired[ShareTarget]
    shortName: NotRequired[str]
    shortcuts: NotRequired[list[Shortcut]]
    startUrl: NotRequired[str]
    themeColor: NotRequired[str]

class SubApp(TypedDict):
    name: str
    scope: str
    manifestId: str
    startUrl: str

NavigationType: TypeAlias = Literal["Navigation", "BackForwardCacheRestore"] | str
BackForwardCacheNotRestoredReason: TypeAlias = (
    Literal[
        "NotPrimaryMainFrame",
        "BackForwardCacheDisabled",
        "RelatedActiveContentsExist",
        "HTTPStatusNotOK",
        "SchemeNotHTTPOrHTTPS",
        "Loading",
        "WasGrantedMediaAccess",
        "DisableForRenderFrameHostCalled",
        "DomainNotAllowed",
        "HTTPMethodNotGET",
        "SubframeIsNavigating",
        "Timeout",
        "CacheLimit",
        "JavaScriptExecution",
        "RendererProcessKilled",
        "RendererProcessCrashed",
        "SchedulerTrackedFeatureUsed",
        "ConflictingBrowsingInstance",
        "CacheFlushed",
        "ServiceWorkerVersionActivation",
        "SessionRestored",
        "ServiceWorkerPostMessage",
        "EnteredBackForwardCacheBeforeServiceWorkerHostAdded",
        "RenderFrameHostReused_SameSite",
        "RenderFrameHostReused_CrossSite",
        "ServiceWorkerClaim",
        "IgnoreEventAndEvict",
        "HaveInnerContents",
        "TimeoutPuttingInCache",
        "BackForwardCacheDisabledByLowMemory",
        "BackForwardCacheDisabledByCommandLine",
        "NetworkRequestDatapipeDrainedAsBytesConsumer",
        "NetworkRequestRedirected",
        "NetworkRequestTimeout",
        "NetworkExceedsBufferLimit",
        "NavigationCancelledWhileRestoring",
        "NotMostRecentNavigationEntry",
        "BackForwardCacheDisabledForPrerender",
        "UserAgentOverrideDiffers",
        "ForegroundCacheLimit",
        "ForwardCacheDisabled",
        "BrowsingInstanceNotSwapped",
        "BackForwardCacheDisabledForDelegate",
        "UnloadHandlerExistsInMainFrame",
        "UnloadHandlerExistsInSubFrame",
        "ServiceWorkerUnregistration",
        "CacheControlNoStore",
        "CacheControlNoStoreCookieModified",
        "CacheControlNoStoreHTTPOnlyCookieModified",
        "NoResponseHead",
        "Unknown",
        "ActivationNavigationsDisallowedForBug1234857",
        "ErrorDocument",
        "FencedFramesEmbedder",
        "CookieDisabled",
        "HTTPAuthRequired",
        "CookieFlushed",
        "BroadcastChannelOnMessage",
        "WebViewSettingsChanged",
        "WebViewJavaScriptObjectChanged",
        "WebViewMessageListenerInjected",
        "WebViewSafeBrowsingAllowlistChanged",
        "WebViewDocumentStartJavascriptChanged",
        "WebSocket",
        "WebTransport",
        "WebRTC",
        "MainResourceHasCacheControlNoStore",
        "MainResourceHasCacheControlNoCache",
        "SubresourceHasCacheControlNoStore",
        "SubresourceHasCacheControlNoCache",
        "ContainsPlugins",
        "DocumentLoaded",
        "OutstandingNetworkRequestOthers",
        "RequestedMIDIPermission",
        "RequestedAudioCapturePermission",
        "RequestedVideoCapturePermission",
        "RequestedBackForwardCacheBlockedSensors",
        "RequestedBackgroundWorkPermission",
        "BroadcastChannel",
        "WebXR",
        "SharedWorker",
        "SharedWorkerMessage",
        "SharedWorkerWithNoActiveClient",
        "WebLocks",
        "WebLocksContention",
        "WebHID",
        "WebBluetooth",
        "WebShare",
        "RequestedStorageAccessGrant",
        "WebNfc",
        "OutstandingNetworkRequestFetch",
        "OutstandingNetworkRequestXHR",
        "AppBanner",
        "Printing",
        "WebDatabase",
        "PictureInPicture",
        "SpeechRecognizer",
        "IdleManager",
        "PaymentManager",
        "SpeechSynthesis",
        "KeyboardLock",
        "WebOTPService",
        "OutstandingNetworkRequestDirectSocket",
        "InjectedJavascript",
        "InjectedStyleSheet",
        "KeepaliveRequest",
        "IndexedDBEvent",
        "Dummy",
        "JsNetworkRequestReceivedCacheControlNoStoreResource",
        "WebRTCUsedWithCCNS",
        "WebTransportUsedWithCCNS",
        "WebSocketUsedWithCCNS",
        "SmartCard",
        "LiveMediaStreamTrack",
        "UnloadHandler",
        "ParserAborted",
        "ContentSecurityHandler",
        "ContentWebAuthenticationAPI",
        "ContentFileChooser",
        "ContentSerial",
        "ContentFileSystemAccess",
        "ContentMediaDevicesDispatcherHost",
        "ContentWebBluetooth",
        "ContentWebUSB",
        "ContentMediaSessionService",
        "ContentScreenReader",
        "ContentDiscarded",
        "EmbedderPopupBlockerTabHelper",
        "EmbedderSafeBrowsingTriggeredPopupBlocker",
        "EmbedderSafeBrowsingThreatDetails",
        "EmbedderAppBannerManager",
        "EmbedderDomDistillerViewerSource",
        "EmbedderDomDistillerSelfDeletingRequestDelegate",
        "EmbedderOomInterventionTabHelper",
        "EmbedderOfflinePage",
        "EmbedderChromePasswordManagerClientBindCredentialManager",
        "EmbedderPermissionRequestManager",
        "EmbedderModalDialog",
        "EmbedderExtensions",
        "EmbedderExtensionMessaging",
        "EmbedderExtensionMessagingForOpenPort",
        "EmbedderExtensionSentMessageToCachedFrame",
        "EmbedderExtensionFrame",
        "EmbedderPrivilegedWebContents",
        "RequestedByWebViewClient",
        "PostMessageByWebViewClient",
        "CacheControlNoStoreDeviceBoundSessionTerminated",
        "CacheLimitPrunedOnModerateMemoryPressure",
        "CacheLimitPrunedOnCriticalMemoryPressure",
    ]
    | str
)
BackForwardCacheNotRestoredReasonType: TypeAlias = (
    Literal["SupportPending", "PageSupportNeeded", "Circumstantial"] | str
)

class BackForwardCacheBlockingDetails(TypedDict):
    url: NotRequired[str]
    function: NotRequired[str]
    lineNumber: int
    columnNumber: int

class BackForwardCacheNotRestoredExplanation(TypedDict):
    type: BackForwardCacheNotRestoredReasonType
    reason: BackForwardCacheNotRestoredReason
    context: NotRequired[str]
    details: NotRequired[list[BackForwardCacheBlockingDetails]]

class BackForwardCacheNotRestoredExplanationTree(TypedDict):
    url: str
    explanations: list[BackForwardCacheNotRestoredExplanation]
    children: list[BackForwardCacheNotRestoredExplanationTree]

class AddScriptToEvaluateOnLoadResult(TypedDict):
    identifier: ScriptIdentifier

class AddScriptToEvaluateOnNewDocumentResult(TypedDict):
    identifier: ScriptIdentifier

class CaptureScreenshotResult(TypedDict):
    data: str

class CaptureSnapshotResult(TypedDict):
    data: str

class CreateIsolatedWorldResult(TypedDict):
    executionContextId: _runtime.ExecutionContextId

class GetAppManifestResult(TypedDict):
    url: str
    errors: list[AppManifestError]
    data: NotRequired[str]
    parsed: NotRequired[AppManifestParsedProperties]
    manifest: WebAppManifest

class GetInstallabilityErrorsResult(TypedDict):
    installabilityErrors: list[InstallabilityError]

class GetManifestIconsResult(TypedDict):
    primaryIcon: NotRequired[str]

class GetAppIdResult(TypedDict):
    appId: NotRequired[str]
    recommendedId: NotRequired[str]
    bundleId: NotRequired[str]
    parentAppName: NotRequired[str]

class GetSubAppsResult(TypedDict):
    subApps: list[SubApp]

class GetSiblingSubAppsResult(TypedDict):
    subApps: list[SubApp]

class GetAdScriptAncestryResult(TypedDict):
    adScriptAncestry: NotRequired[_network.AdAncestry]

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

class GetResourceContentResult(TypedDict):
    content: str
    base64Encoded: bool

class GetResourceTreeResult(TypedDict):
    frameTree: FrameResourceTree

class NavigateResult(TypedDict):
    frameId: FrameId
    loaderId: NotRequired[_network.LoaderId]
    errorText: NotRequired[str]
    isDownload: NotRequired[bool]

class PrintToPDFResult(TypedDict):
    data: str
    stream: NotRequired[_io.StreamHandle]

class SearchInResourceResult(TypedDict):
    result: list[_debugger.SearchMatch]

class GetPermissionsPolicyStateResult(TypedDict):
    states: list[PermissionsPolicyFeatureState]

class GetOriginTrialsResult(TypedDict):
    originTrials: list[OriginTrial]

class StartScreenRecordingResult(TypedDict):
    stream: _io.StreamHandle

class StopScreenRecordingResult(TypedDict):
    stream: _io.StreamHandle

class GetAnnotatedPageContentResult(TypedDict):
    content: str

class DomContentEventFiredEvent(TypedDict):
    timestamp: _network.MonotonicTime

class FileChooserOpenedEvent(TypedDict):
    frameId: FrameId
    mode: Literal["selectSingle", "selectMultiple"] | str
    backendNodeId: NotRequired[_dom.BackendNodeId]

class FrameAttachedEvent(TypedDict):
    frameId: FrameId
    parentFrameId: FrameId
    stack: NotRequired[_runtime.StackTrace]

class FrameClearedScheduledNavigationEvent(TypedDict):
    frameId: FrameId

class FrameDetachedEvent(TypedDict):
    frameId: FrameId
    reason: Literal["remove", "swap"] | str

class FrameSubtreeWillBeDetachedEvent(TypedDict):
    frameId: FrameId

class FrameNavigatedEvent(TypedDict):
    frame: Frame
    type: NavigationType

class DocumentOpenedEvent(TypedDict):
    frame: Frame

class FrameStartedNavigatingEvent(TypedDict):
    frameId: FrameId
    url: str
    loaderId: _network.LoaderId
    navigationType: (
        Literal[
            "reload",
            "reloadBypassingCache",
            "restore",
            "restoreWithPost",
            "historySameDocument",
            "historyDifferentDocument",
            "sameDocument",
            "differentDocument",
        ]
        | str
    )

class FrameRequestedNavigationEvent(TypedDict):
    frameId: FrameId
    reason: ClientNavigationReason
    url: str
    disposition: ClientNavigationDisposition

class FrameScheduledNavigationEvent(TypedDict):
    frameId: FrameId
    delay: float
    reason: ClientNavigationReason
    url: str

class FrameStartedLoadingEvent(TypedDict):
    frameId: FrameId

class FrameStoppedLoadingEvent(TypedDict):
    frameId: FrameId

class DownloadWillBeginEvent(TypedDict):
    frameId: FrameId
    guid: str
    url: str
    suggestedFilename: str

class DownloadProgressEvent(TypedDict):
    guid: str
    totalBytes: float
    receivedBytes: float
    state: Literal["inProgress", "completed", "canceled"] | str

class JavascriptDialogClosedEvent(TypedDict):
    frameId: FrameId
    result: bool
    userInput: str

class JavascriptDialogOpeningEvent(TypedDict):
    url: str
    frameId: FrameId
    message: str
    type: DialogType
    hasBrowserHandler: bool
    defaultPrompt: NotRequired[str]

class LifecycleEventEvent(TypedDict):
    frameId: FrameId
    loaderId: _network.LoaderId
    name: str
    timestamp: _network.MonotonicTime

class BackForwardCacheNotUsedEvent(TypedDict):
    loaderId: _network.LoaderId
    frameId: FrameId
    notRestoredExplanations: list[BackForwardCacheNotRestoredExplanation]
    notRestoredExplanationsTree: NotRequired[BackForwardCacheNotRestoredExplanationTree]

class LoadEventFiredEvent(TypedDict):
    timestamp: _network.MonotonicTime

class NavigatedWithinDocumentEvent(TypedDict):
    frameId: FrameId
    url: str
    navigationType: Literal["fragment", "historyApi", "other"] | str

class ScreencastFrameEvent(TypedDict):
    data: str
    metadata: ScreencastFrameMetadata
    sessionId: int

class ScreencastVisibilityChangedEvent(TypedDict):
    visible: bool

class WindowOpenEvent(TypedDict):
    url: str
    windowName: str
    windowFeatures: list[str]
    userGesture: bool

class CompilationCacheProducedEvent(TypedDict):
    url: str
    data: str

DOM_CONTENT_EVENT_FIRED: ProtocolEvent[DomContentEventFiredEvent]
FILE_CHOOSER_OPENED: ProtocolEvent[FileChooserOpenedEvent]
FRAME_ATTACHED: ProtocolEvent[FrameAttachedEvent]
FRAME_CLEARED_SCHEDULED_NAVIGATION: ProtocolEvent[FrameClearedScheduledNavigationEvent]
FRAME_DETACHED: ProtocolEvent[FrameDetachedEvent]
FRAME_SUBTREE_WILL_BE_DETACHED: ProtocolEvent[FrameSubtreeWillBeDetachedEvent]
FRAME_NAVIGATED: ProtocolEvent[FrameNavigatedEvent]
DOCUMENT_OPENED: ProtocolEvent[DocumentOpenedEvent]
FRAME_RESIZED: ProtocolEvent[dict[str, Any]]
FRAME_STARTED_NAVIGATING: ProtocolEvent[FrameStartedNavigatingEvent]
FRAME_REQUESTED_NAVIGATION: ProtocolEvent[FrameRequestedNavigationEvent]
FRAME_SCHEDULED_NAVIGATION: ProtocolEvent[FrameScheduledNavigationEvent]
FRAME_STARTED_LOADING: ProtocolEvent[FrameStartedLoadingEvent]
FRAME_STOPPED_LOADING: ProtocolEvent[FrameStoppedLoadingEvent]
DOWNLOAD_WILL_BEGIN: ProtocolEvent[DownloadWillBeginEvent]
DOWNLOAD_PROGRESS: ProtocolEvent[DownloadProgressEvent]
INTERSTITIAL_HIDDEN: ProtocolEvent[dict[str, Any]]
INTERSTITIAL_SHOWN: ProtocolEvent[dict[str, Any]]
JAVASCRIPT_DIALOG_CLOSED: ProtocolEvent[JavascriptDialogClosedEvent]
JAVASCRIPT_DIALOG_OPENING: ProtocolEvent[JavascriptDialogOpeningEvent]
LIFECYCLE_EVENT: ProtocolEvent[LifecycleEventEvent]
BACK_FORWARD_CACHE_NOT_USED: ProtocolEvent[BackForwardCacheNotUsedEvent]
LOAD_EVENT_FIRED: ProtocolEvent[LoadEventFiredEvent]
NAVIGATED_WITHIN_DOCUMENT: ProtocolEvent[NavigatedWithinDocumentEvent]
SCREENCAST_FRAME: ProtocolEvent[ScreencastFrameEvent]
SCREENCAST_VISIBILITY_CHANGED: ProtocolEvent[ScreencastVisibilityChangedEvent]
WINDOW_OPEN: ProtocolEvent[WindowOpenEvent]
COMPILATION_CACHE_PRODUCED: ProtocolEvent[CompilationCacheProducedEvent]

def add_script_to_evaluate_on_load(*, script_source: str) -> Command[AddScriptToEvaluateOnLoadResult]: ...
def add_script_to_evaluate_on_new_document(
    *,
    source: str,
    world_name: str | None = None,
    include_command_line_api: bool | None = None,
    run_immediately: bool | None = None,
) -> Command[AddScriptToEvaluateOnNewDocumentResult]: ...
def bring_to_front() -> Command[dict[str, Any]]: ...
def capture_screenshot(
    *,
    format: Literal["jpeg", "png", "webp"] | str | None = None,
    quality: int | None = None,
    clip: Viewport | None = None,
    from_surface: bool | None = None,
    capture_beyond_viewport: bool | None = None,
    optimize_for_speed: bool | None = None,
) -> Command[CaptureScreenshotResult]: ...
def capture_snapshot(*, format: Literal["mhtml"] | str | None = None) -> Command[CaptureSnapshotResult]: ...
def clear_device_metrics_override() -> Command[dict[str, Any]]: ...
def clear_device_orientation_override() -> Command[dict[str, Any]]: ...
def clear_geolocation_override() -> Command[dict[str, Any]]: ...
def create_isolated_world(
    *,
    frame_id: FrameId,
    world_name: str | None = None,
    grant_univeral_access: bool | None = None,
    content_security_policy: str | None = None,
) -> Command[CreateIsolatedWorldResult]: ...
def delete_cookie(*, cookie_name: str, url: str) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable(*, enable_file_chooser_opened_event: bool | None = None) -> Command[dict[str, Any]]: ...
def get_app_manifest(*, manifest_id: str | None = None) -> Command[GetAppManifestResult]: ...
def get_installability_errors() -> Command[GetInstallabilityErrorsResult]: ...
def get_manifest_icons() -> Command[GetManifestIconsResult]: ...
def get_app_id() -> Command[GetAppIdResult]: ...
def get_sub_apps() -> Command[GetSubAppsResult]: ...
def get_sibling_sub_apps() -> Command[GetSiblingSubAppsResult]: ...
def get_ad_script_ancestry(*, frame_id: FrameId) -> Command[GetAdScriptAncestryResult]: ...
def get_frame_tree() -> Command[GetFrameTreeResult]: ...
def get_layout_metrics() -> Command[GetLayoutMetricsResult]: ...
def get_navigation_history() -> Command[GetNavigationHistoryResult]: ...
def reset_navigation_history() -> Command[dict[str, Any]]: ...
def get_resource_content(*, frame_id: FrameId, url: str) -> Command[GetResourceContentResult]: ...
def get_resource_tree() -> Command[GetResourceTreeResult]: ...
def handle_java_script_dialog(*, accept: bool, prompt_text: str | None = None) -> Command[dict[str, Any]]: ...
def navigate(
    *,
    url: str,
    referrer: str | None = None,
    transition_type: TransitionType | None = None,
    frame_id: FrameId | None = None,
    referrer_policy: ReferrerPolicy | None = None,
) -> Command[NavigateResult]: ...
def navigate_to_history_entry(*, entry_id: int) -> Command[dict[str, Any]]: ...
def print_to_pdf(
    *,
    landscape: bool | None = None,
    display_header_footer: bool | None = None,
    print_background: bool | None = None,
    scale: float | None = None,
    paper_width: float | None = None,
    paper_height: float | None = None,
    margin_top: float | None = None,
    margin_bottom: float | None = None,
    margin_left: float | None = None,
    margin_right: float | None = None,
    page_ranges: str | None = None,
    header_template: str | None = None,
    footer_template: str | None = None,
    prefer_css_page_size: bool | None = None,
    transfer_mode: Literal["ReturnAsBase64", "ReturnAsStream"] | str | None = None,
    generate_tagged_pdf: bool | None = None,
    generate_document_outline: bool | None = None,
) -> Command[PrintToPDFResult]: ...
def reload(
    *,
    ignore_cache: bool | None = None,
    script_to_evaluate_on_load: str | None = None,
    loader_id: _network.LoaderId | None = None,
) -> Command[dict[str, Any]]: ...
def remove_script_to_evaluate_on_load(*, identifier: ScriptIdentifier) -> Command[dict[str, Any]]: ...
def remove_script_to_evaluate_on_new_document(*, identifier: ScriptIdentifier) -> Command[dict[str, Any]]: ...
def screencast_frame_ack(*, session_id: int) -> Command[dict[str, Any]]: ...
def search_in_resource(
    *, frame_id: FrameId, url: str, query: str, case_sensitive: bool | None = None, is_regex: bool | None = None
) -> Command[SearchInResourceResult]: ...
def set_ad_blocking_enabled(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_bypass_csp(*, enabled: bool) -> Command[dict[str, Any]]: ...
def get_permissions_policy_state(*, frame_id: FrameId) -> Command[GetPermissionsPolicyStateResult]: ...
def get_origin_trials(*, frame_id: FrameId) -> Command[GetOriginTrialsResult]: ...
def set_device_metrics_override(
    *,
    width: int,
    height: int,
    device_scale_factor: float,
    mobile: bool,
    scale: float | None = None,
    screen_width: int | None = None,
    screen_height: int | None = None,
    position_x: int | None = None,
    position_y: int | None = None,
    dont_set_visible_size: bool | None = None,
    screen_orientation: _emulation.ScreenOrientation | None = None,
    viewport: Viewport | None = None,
) -> Command[dict[str, Any]]: ...
def set_device_orientation_override(*, alpha: float, beta: float, gamma: float) -> Command[dict[str, Any]]: ...
def set_font_families(
    *, font_families: FontFamilies, for_scripts: list[ScriptFontFamilies] | None = None
) -> Command[dict[str, Any]]: ...
def set_font_sizes(*, font_sizes: FontSizes) -> Command[dict[str, Any]]: ...
def set_document_content(*, frame_id: FrameId, html: str) -> Command[dict[str, Any]]: ...
def set_download_behavior(
    *, behavior: Literal["deny", "allow", "default"] | str, download_path: str | None = None
) -> Command[dict[str, Any]]: ...
def set_geolocation_override(
    *, latitude: float | None = None, longitude: float | None = None, accuracy: float | None = None
) -> Command[dict[str, Any]]: ...
def set_lifecycle_events_enabled(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_touch_emulation_enabled(
    *, enabled: bool, configuration: Literal["mobile", "desktop"] | str | None = None
) -> Command[dict[str, Any]]: ...
def start_screencast(
    *,
    format: Literal["jpeg", "png"] | str | None = None,
    quality: int | None = None,
    max_width: int | None = None,
    max_height: int | None = None,
    every_nth_frame: int | None = None,
    max_frames_in_flight: int | None = None,
    send_last_frame: bool | None = None,
) -> Command[dict[str, Any]]: ...
def start_screen_recording(
    *,
    audio: bool | None = None,
    max_width: int | None = None,
    max_height: int | None = None,
    frame_rate: int | None = None,
) -> Command[StartScreenRecordingResult]: ...
def stop_screen_recording() -> Command[StopScreenRecordingResult]: ...
def stop_loading() -> Command[dict[str, Any]]: ...
def crash() -> Command[dict[str, Any]]: ...
def close() -> Command[dict[str, Any]]: ...
def set_web_lifecycle_state(*, state: Literal["frozen", "active"] | str) -> Command[dict[str, Any]]: ...
def stop_screencast() -> Command[dict[str, Any]]: ...
def produce_compilation_cache(*, scripts: list[CompilationCacheParams]) -> Command[dict[str, Any]]: ...
def add_compilation_cache(*, url: str, data: str) -> Command[dict[str, Any]]: ...
def clear_compilation_cache() -> Command[dict[str, Any]]: ...
def set_spc_transaction_mode(
    *, mode: Literal["none", "autoAccept", "autoChooseToAuthAnotherWay", "autoReject", "autoOptOut"] | str
) -> Command[dict[str, Any]]: ...
def set_rph_registration_mode(
    *, mode: Literal["none", "autoAccept", "autoReject"] | str
) -> Command[dict[str, Any]]: ...
def generate_test_report(*, message: str, group: str | None = None) -> Command[dict[str, Any]]: ...
def wait_for_debugger() -> Command[dict[str, Any]]: ...
def set_intercept_file_chooser_dialog(*, enabled: bool, cancel: bool | None = None) -> Command[dict[str, Any]]: ...
def set_prerendering_allowed(*, is_allowed: bool) -> Command[dict[str, Any]]: ...
def get_annotated_page_content(
    *, include_actionable_information: bool | None = None
) -> Command[GetAnnotatedPageContentResult]: ...
