"""The Preload domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

RuleSetId: TypeAlias = str

class RuleSet(TypedDict):
    id: RuleSetId
    loaderId: _network.LoaderId
    sourceText: str
    backendNodeId: NotRequired[_dom.BackendNodeId]
    url: NotRequired[str]
    requestId: NotRequired[_network.RequestId]
    errorType: NotRequired[RuleSetErrorType]
    errorMessage: NotRequired[str]
    tag: NotRequired[str]

RuleSetErrorType: TypeAlias = Literal["SourceIsNotJsonObject", "InvalidRulesSkipped", "InvalidRulesetLevelTag"] | str
SpeculationAction: TypeAlias = Literal["Prefetch", "Prerender", "PrerenderUntilScript"] | str
SpeculationTargetHint: TypeAlias = Literal["Blank", "Self"] | str

class PreloadingAttemptKey(TypedDict):
    loaderId: _network.LoaderId
    action: SpeculationAction
    url: str
    formSubmission: NotRequired[bool]
    targetHint: NotRequired[SpeculationTargetHint]

class PreloadingAttemptSource(TypedDict):
    key: PreloadingAttemptKey
    ruleSetIds: list[RuleSetId]
    nodeIds: list[_dom.BackendNodeId]

PreloadPipelineId: TypeAlias = str
PrerenderFinalStatus: TypeAlias = (
    Literal[
        "Activated",
        "Destroyed",
        "LowEndDevice",
        "InvalidSchemeRedirect",
        "InvalidSchemeNavigation",
        "NavigationRequestBlockedByCsp",
        "MojoBinderPolicy",
        "RendererProcessCrashed",
        "RendererProcessKilled",
        "Download",
        "TriggerDestroyed",
        "NavigationNotCommitted",
        "NavigationBadHttpStatus",
        "ClientCertRequested",
        "NavigationRequestNetworkError",
        "CancelAllHostsForTesting",
        "DidFailLoad",
        "Stop",
        "SslCertificateError",
        "LoginAuthRequested",
        "UaChangeRequiresReload",
        "BlockedByClient",
        "AudioOutputDeviceRequested",
        "MixedContent",
        "TriggerBackgrounded",
        "MemoryLimitExceeded",
        "DataSaverEnabled",
        "TriggerUrlHasEffectiveUrl",
        "ActivatedBeforeStarted",
        "InactivePageRestriction",
        "StartFailed",
        "TimeoutBackgrounded",
        "CrossSiteRedirectInInitialNavigation",
        "CrossSiteNavigationInInitialNavigation",
        "SameSiteCrossOriginRedirectNotOptInInInitialNavigation",
        "SameSiteCrossOriginNavigationNotOptInInInitialNavigation",
        "ActivationNavigationParameterMismatch",
        "ActivatedInBackground",
        "EmbedderHostDisallowed",
        "ActivationNavigationDestroyedBeforeSuccess",
        "TabClosedByUserGesture",
        "TabClosedWithoutUserGesture",
        "PrimaryMainFrameRendererProcessCrashed",
        "PrimaryMainFrameRendererProcessKilled",
        "ActivationFramePolicyNotCompatible",
        "PreloadingDisabled",
        "BatterySaverEnabled",
        "ActivatedDuringMainFrameNavigation",
        "PreloadingUnsupportedByWebContents",
        "CrossSiteRedirectInMainFrameNavigation",
        "CrossSiteNavigationInMainFrameNavigation",
        "SameSiteCrossOriginRedirectNotOptInInMainFrameNavigation",
        "SameSiteCrossOriginNavigationNotOptInInMainFrameNavigation",
        "MemoryPressureOnTrigger",
        "MemoryPressureAfterTriggered",
        "PrerenderingDisabledByDevTools",
        "SpeculationRuleRemoved",
        "ActivatedWithAuxiliaryBrowsingContexts",
        "MaxNumOfRunningEagerPrerendersExceeded",
        "MaxNumOfRunningNonEagerPrerendersExceeded",
        "MaxNumOfRunningEmbedderPrerendersExceeded",
        "PrerenderingUrlHasEffectiveUrl",
        "RedirectedPrerenderingUrlHasEffectiveUrl",
        "ActivationUrlHasEffectiveUrl",
        "JavaScriptInterfaceAdded",
        "JavaScriptInterfaceRemoved",
        "AllPrerenderingCanceled",
        "WindowClosed",
        "SlowNetwork",
        "OtherPrerenderedPageActivated",
        "V8OptimizerDisabled",
        "PrerenderFailedDuringPrefetch",
        "BrowsingDataRemoved",
        "PrerenderHostReused",
        "FormSubmitWhenPrerendering",
        "CrossDocumentRestart",
    ]
    | str
)
PreloadingStatus: TypeAlias = Literal["Pending", "Running", "Ready", "Success", "Failure", "NotSupported"] | str
PrefetchStatus: TypeAlias = (
    Literal[
        "PrefetchAllowed",
        "PrefetchFailedIneligibleRedirect",
        "PrefetchFailedInvalidRedirect",
        "PrefetchFailedMIMENotSupported",
        "PrefetchFailedNetError",
        "PrefetchFailedNon2XX",
        "PrefetchEvictedAfterBrowsingDataRemoved",
        "PrefetchEvictedAfterCandidateRemoved",
        "PrefetchEvictedForNewerPrefetch",
        "PrefetchHeldback",
        "PrefetchIneligibleRetryAfter",
        "PrefetchIsPrivacyDecoy",
        "PrefetchIsStale",
        "PrefetchNotEligibleBlockedByConnectionAllowlist",
        "PrefetchNotEligibleBrowserContextOffTheRecord",
        "PrefetchNotEligibleCrossOrigin",
        "PrefetchNotEligibleDataSaverEnabled",
        "PrefetchNotEligibleExistingProxy",
        "PrefetchNotEligibleHostIsNonUnique",
        "PrefetchNotEligibleNonDefaultStoragePartition",
        "PrefetchNotEligibleSameSiteCrossOriginPrefetchRequiredProxy",
        "PrefetchNotEligibleSchemeIsNotHttps",
        "PrefetchNotEligibleUserHasCookies",
        "PrefetchNotEligibleUserHasServiceWorker",
        "PrefetchNotEligibleUserHasServiceWorkerNoFetchHandler",
        "PrefetchNotEligibleRedirectFromServiceWorker",
        "PrefetchNotEligibleRedirectToServiceWorker",
        "PrefetchNotEligibleBatterySaverEnabled",
        "PrefetchNotEligiblePreloadingDisabled",
        "PrefetchNotFinishedInTime",
        "PrefetchNotStarted",
        "PrefetchNotUsedCookiesChanged",
        "PrefetchProxyNotAvailable",
        "PrefetchResponseUsed",
        "PrefetchSuccessfulButNotUsed",
        "PrefetchNotUsedProbeFailed",
        "PrefetchCancelledOnUserNavigation",
    ]
    | str
)

class PrerenderMismatchedHeaders(TypedDict):
    headerName: str
    initialValue: NotRequired[str]
    activationValue: NotRequired[str]

class RuleSetUpdatedEvent(TypedDict):
    ruleSet: RuleSet

class RuleSetRemovedEvent(TypedDict):
    id: RuleSetId

class PreloadEnabledStateUpdatedEvent(TypedDict):
    disabledByPreference: bool
    disabledByDataSaver: bool
    disabledByBatterySaver: bool
    disabledByHoldbackPrefetchSpeculationRules: bool
    disabledByHoldbackPrerenderSpeculationRules: bool

class PrefetchStatusUpdatedEvent(TypedDict):
    key: PreloadingAttemptKey
    pipelineId: PreloadPipelineId
    initiatingFrameId: _page.FrameId
    prefetchUrl: str
    status: PreloadingStatus
    prefetchStatus: PrefetchStatus
    requestId: _network.RequestId

class PrerenderStatusUpdatedEvent(TypedDict):
    key: PreloadingAttemptKey
    pipelineId: PreloadPipelineId
    status: PreloadingStatus
    effectiveAction: NotRequired[SpeculationAction]
    prerenderStatus: NotRequired[PrerenderFinalStatus]
    disallowedMojoInterface: NotRequired[str]
    mismatchedHeaders: NotRequired[list[PrerenderMismatchedHeaders]]

class PreloadingAttemptSourcesUpdatedEvent(TypedDict):
    loaderId: _network.LoaderId
    preloadingAttemptSources: list[PreloadingAttemptSource]

RULE_SET_UPDATED: ProtocolEvent[RuleSetUpdatedEvent]
RULE_SET_REMOVED: ProtocolEvent[RuleSetRemovedEvent]
PRELOAD_ENABLED_STATE_UPDATED: ProtocolEvent[PreloadEnabledStateUpdatedEvent]
PREFETCH_STATUS_UPDATED: ProtocolEvent[PrefetchStatusUpdatedEvent]
PRERENDER_STATUS_UPDATED: ProtocolEvent[PrerenderStatusUpdatedEvent]
PRELOADING_ATTEMPT_SOURCES_UPDATED: ProtocolEvent[PreloadingAttemptSourcesUpdatedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
