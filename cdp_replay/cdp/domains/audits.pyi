"""The Audits domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class AffectedCookie(TypedDict):
    name: str
    path: str
    domain: str

class AffectedRequest(TypedDict):
    requestId: NotRequired[_network.RequestId]
    url: str

class AffectedFrame(TypedDict):
    frameId: _page.FrameId

CookieExclusionReason: TypeAlias = (
    Literal[
        "ExcludeSameSiteUnspecifiedTreatedAsLax",
        "ExcludeSameSiteNoneInsecure",
        "ExcludeSameSiteLax",
        "ExcludeSameSiteStrict",
        "ExcludeDomainNonASCII",
        "ExcludeThirdPartyPhaseout",
        "ExcludePortMismatch",
        "ExcludeSchemeMismatch",
    ]
    | str
)
CookieWarningReason: TypeAlias = (
    Literal[
        "WarnSameSiteUnspecifiedCrossSiteContext",
        "WarnSameSiteNoneInsecure",
        "WarnSameSiteUnspecifiedLaxAllowUnsafe",
        "WarnSameSiteStrictLaxDowngradeStrict",
        "WarnSameSiteStrictCrossDowngradeStrict",
        "WarnSameSiteStrictCrossDowngradeLax",
        "WarnSameSiteLaxCrossDowngradeStrict",
        "WarnSameSiteLaxCrossDowngradeLax",
        "WarnAttributeValueExceedsMaxSize",
        "WarnDomainNonASCII",
        "WarnThirdPartyPhaseout",
        "WarnCrossSiteRedirectDowngradeChangesInclusion",
        "WarnDeprecationTrialMetadata",
        "WarnThirdPartyCookieHeuristic",
    ]
    | str
)
CookieOperation: TypeAlias = Literal["SetCookie", "ReadCookie"] | str
InsightType: TypeAlias = Literal["GitHubResource", "GracePeriod", "Heuristics"] | str

class CookieIssueInsight(TypedDict):
    type: InsightType
    tableEntryUrl: NotRequired[str]

class CookieIssueDetails(TypedDict):
    cookie: NotRequired[AffectedCookie]
    rawCookieLine: NotRequired[str]
    cookieWarningReasons: list[CookieWarningReason]
    cookieExclusionReasons: list[CookieExclusionReason]
    operation: CookieOperation
    siteForCookies: NotRequired[str]
    cookieUrl: NotRequired[str]
    request: NotRequired[AffectedRequest]
    insight: NotRequired[CookieIssueInsight]

PerformanceIssueType: TypeAlias = Literal["DocumentCookie"] | str

class PerformanceIssueDetails(TypedDict):
    performanceIssueType: PerformanceIssueType
    sourceCodeLocation: NotRequired[SourceCodeLocation]

MixedContentResolutionStatus: TypeAlias = (
    Literal["MixedContentBlocked", "MixedContentAutomaticallyUpgraded", "MixedContentWarning"] | str
)
MixedContentResourceType: TypeAlias = (
    Literal[
        "Audio",
        "Beacon",
        "CSPReport",
        "Download",
        "EventSource",
        "Favicon",
        "Font",
        "Form",
        "Frame",
        "Image",
        "Import",
        "JSON",
        "Manifest",
        "Ping",
        "PluginData",
        "PluginResource",
        "Prefetch",
        "Resource",
        "Script",
        "ServiceWorker",
        "SharedWorker",
        "SpeculationRules",
        "Stylesheet",
        "Track",
        "Video",
        "Worker",
        "XMLHttpRequest",
        "XSLT",
    ]
    | str
)

class MixedContentIssueDetails(TypedDict):
    resourceType: NotRequired[MixedContentResourceType]
    resolutionStatus: MixedContentResolutionStatus
    insecureURL: str
    mainResourceURL: str
    request: NotRequired[AffectedRequest]
    frame: NotRequired[AffectedFrame]

BlockedByResponseReason: TypeAlias = (
    Literal[
        "CoepFrameResourceNeedsCoepHeader",
        "CoopSandboxedIFrameCannotNavigateToCoopPage",
        "CorpNotSameOrigin",
        "CorpNotSameOriginAfterDefaultedToSameOriginByCoep",
        "CorpNotSameOriginAfterDefaultedToSameOriginByDip",
        "CorpNotSameOriginAfterDefaultedToSameOriginByCoepAndDip",
        "CorpNotSameSite",
        "SRIMessageSignatureMismatch",
    ]
    | str
)

class BlockedByResponseIssueDetails(TypedDict):
    request: AffectedRequest
    parentFrame: NotRequired[AffectedFrame]
    blockedFrame: NotRequired[AffectedFrame]
    reason: BlockedByResponseReason

HeavyAdResolutionStatus: TypeAlias = Literal["HeavyAdBlocked", "HeavyAdWarning"] | str
HeavyAdReason: TypeAlias = Literal["NetworkTotalLimit", "CpuTotalLimit", "CpuPeakLimit"] | str

class HeavyAdIssueDetails(TypedDict):
    resolution: HeavyAdResolutionStatus
    reason: HeavyAdReason
    frame: AffectedFrame

ContentSecurityPolicyViolationType: TypeAlias = (
    Literal[
        "kInlineViolation",
        "kEvalViolation",
        "kURLViolation",
        "kSRIViolation",
        "kTrustedTypesSinkViolation",
        "kTrustedTypesPolicyViolation",
        "kWasmEvalViolation",
    ]
    | str
)

class SourceCodeLocation(TypedDict):
    scriptId: NotRequired[_runtime.ScriptId]
    url: str
    lineNumber: int
    columnNumber: int

class ContentSecurityPolicyIssueDetails(TypedDict):
    blockedURL: NotRequired[str]
    violatedDirective: str
    isReportOnly: bool
    contentSecurityPolicyViolationType: ContentSecurityPolicyViolationType
    frameAncestor: NotRequired[AffectedFrame]
    sourceCodeLocation: NotRequired[SourceCodeLocation]
    violatingNodeId: NotRequired[_dom.BackendNodeId]

SharedArrayBufferIssueType: TypeAlias = Literal["TransferIssue", "CreationIssue"] | str

class SharedArrayBufferIssueDetails(TypedDict):
    sourceCodeLocation: SourceCodeLocation
    isWarning: bool
    type: SharedArrayBufferIssueType

class CorsIssueDetails(TypedDict):
    corsErrorStatus: _network.CorsErrorStatus
    isWarning: bool
    request: AffectedRequest
    location: NotRequired[SourceCodeLocation]
    initiatorOrigin: NotRequired[str]
    resourceIPAddressSpace: NotRequired[_network.IPAddressSpace]
    clientSecurityState: NotRequired[_network.ClientSecurityState]

SharedDictionaryError: TypeAlias = (
    Literal[
        "UseErrorCrossOriginNoCorsRequest",
        "UseErrorDictionaryLoadFailure",
        "UseErrorMatchingDictionaryNotUsed",
        "UseErrorUnexpectedContentDictionaryHeader",
        "WriteErrorCossOriginNoCorsRequest",
        "WriteErrorDisallowedBySettings",
        "WriteErrorExpiredResponse",
        "WriteErrorFeatureDisabled",
        "WriteErrorInsufficientResources",
        "WriteErrorInvalidMatchField",
        "WriteErrorInvalidStructuredHeader",
        "WriteErrorInvalidTTLField",
        "WriteErrorNavigationRequest",
        "WriteErrorNoMatchField",
        "WriteErrorNonIntegerTTLField",
        "WriteErrorNonListMatchDestField",
        "WriteErrorNonSecureContext",
        "WriteErrorNonStringIdField",
        "WriteErrorNonStringInMatchDestList",
        "WriteErrorInvalidMatchDestList",
        "WriteErrorNonStringMatchField",
        "WriteErrorNonTokenTypeField",
        "WriteErrorRequestAborted",
        "WriteErrorShuttingDown",
        "WriteErrorTooLongIdField",
        "WriteErrorUnsupportedType",
    ]
    | str
)
SRIMessageSignatureError: TypeAlias = (
    Literal[
        "MissingSignatureHeader",
        "MissingSignatureInputHeader",
        "InvalidSignatureHeader",
        "InvalidSignatureInputHeader",
        "SignatureHeaderValueIsNotByteSequence",
        "SignatureHeaderValueIsParameterized",
        "SignatureHeaderValueIsIncorrectLength",
        "SignatureInputHeaderMissingLabel",
        "SignatureInputHeaderValueNotInnerList",
        "SignatureInputHeaderValueMissingComponents",
        "SignatureInputHeaderInvalidComponentType",
        "SignatureInputHeaderInvalidComponentName",
        "SignatureInputHeaderInvalidHeaderComponentParameter",
        "SignatureInputHeaderInvalidDerivedComponentParameter",
        "SignatureInputHeaderKeyIdLength",
        "SignatureInputHeaderInvalidParameter",
        "SignatureInputHeaderMissingRequiredParameters",
        "ValidationFailedSignatureExpired",
        "ValidationFailedInvalidLength",
        "ValidationFailedSignatureMismatch",
        "ValidationFailedIntegrityMismatch",
        "SignatureBaseUnknownDerivedComponent",
        "SignatureBaseMissingHeader",
        "SignatureBaseInvalidUnencodedDigest",
        "SignatureBaseUnsupportedComponent",
    ]
    | str
)
UnencodedDigestError: TypeAlias = (
    Literal["MalformedDictionary", "UnknownAlgorithm", "IncorrectDigestType", "IncorrectDigestLength"] | str
)
ConnectionAllowlistError: TypeAlias = (
    Literal[
        "InvalidHeader",
        "MoreThanOneList",
        "ItemNotInnerList",
        "InvalidAllowlistItemType",
        "ReportingEndpointNotToken",
        "InvalidUrlPattern",
        "IFrameAttributeLoosensEmbeddingRequirement",
        "InvalidAllowConnectionAllowlistFrom",
        "EmbeddingRequirementNotSatisfied",
    ]
    | str
)

class QuirksModeIssueDetails(TypedDict):
    isLimitedQuirksMode: bool
    documentNodeId: _dom.BackendNodeId
    url: str
    frameId: _page.FrameId
    loaderId: _network.LoaderId

class NavigatorUserAgentIssueDetails(TypedDict):
    url: str
    location: NotRequired[SourceCodeLocation]

class SharedDictionaryIssueDetails(TypedDict):
    sharedDictionaryError: SharedDictionaryError
    request: AffectedRequest

class SRIMessageSignatureIssueDetails(TypedDict):
    error: SRIMessageSignatureError
    signatureBase: str
    integrityAssertions: list[str]
    request: AffectedRequest

class UnencodedDigestIssueDetails(TypedDict):
    error: UnencodedDigestError
    request: AffectedRequest

class ConnectionAllowlistIssueDetails(TypedDict):
    error: ConnectionAllowlistError
    request: AffectedRequest

GenericIssueErrorType: TypeAlias = (
    Literal[
        "FormLabelForNameError",
        "FormDuplicateIdForInputError",
        "FormInputWithNoLabelError",
        "FormAutocompleteAttributeEmptyError",
        "FormEmptyIdAndNameAttributesForInputError",
        "FormAriaLabelledByToNonExistingIdError",
        "FormInputAssignedAutocompleteValueToIdOrNameAttributeError",
        "FormLabelHasNeitherForNorNestedInputError",
        "FormLabelForMatchesNonExistingIdError",
        "FormInputHasWrongButWellIntendedAutocompleteValueError",
        "ResponseWasBlockedByORB",
        "NavigationEntryMarkedSkippable",
        "BackUINavigationWouldSkipAd",
        "AutofillAndManualTextPolicyControlledFeaturesInfo",
        "AutofillPolicyControlledFeatureInfo",
        "ManualTextPolicyControlledFeatureInfo",
        "FormModelContextParameterMissingTitleAndDescription",
        "FormModelContextMissingToolName",
        "FormModelContextMissingToolDescription",
        "FormModelContextRequiredParameterMissingName",
        "FormModelContextParameterMissingName",
    ]
    | str
)

class GenericIssueDetails(TypedDict):
    errorType: GenericIssueErrorType
    frameId: NotRequired[_page.FrameId]
    violatingNodeId: NotRequired[_dom.BackendNodeId]
    violatingNodeAttribute: NotRequired[str]
    request: NotRequired[AffectedRequest]

class DeprecationIssueDetails(TypedDict):
    affectedFrame: NotRequired[AffectedFrame]
    sourceCodeLocation: SourceCodeLocation
    type: str

class BounceTrackingIssueDetails(TypedDict):
    trackingSites: list[str]

class CookieDeprecationMetadataIssueDetails(TypedDict):
    allowedSites: list[str]
    optOutPercentage: float
    isOptOutTopLevel: bool
    operation: CookieOperation

ClientHintIssueReason: TypeAlias = Literal["MetaTagAllowListInvalidOrigin", "MetaTagModifiedHTML"] | str

class FederatedAuthRequestIssueDetails(TypedDict):
    federatedAuthRequestIssueReason: FederatedAuthRequestIssueReason

FederatedAuthRequestIssueReason: TypeAlias = (
    Literal[
        "ShouldEmbargo",
        "TooManyRequests",
        "WellKnownHttpNotFound",
        "WellKnownNoResponse",
        "WellKnownBlockedByConnectionAllowlist",
        "WellKnownInvalidResponse",
        "WellKnownListEmpty",
        "WellKnownInvalidContentType",
        "ConfigNotInWellKnown",
        "WellKnownTooBig",
        "ConfigHttpNotFound",
        "ConfigNoResponse",
        "ConfigBlockedByConnectionAllowlist",
        "ConfigInvalidResponse",
        "ConfigInvalidContentType",
        "IdpNotPotentiallyTrustworthy",
        "DisabledInSettings",
        "DisabledInFlags",
        "ErrorFetchingSignin",
        "InvalidSigninResponse",
        "AccountsHttpNotFound",
        "AccountsNoResponse",
        "AccountsBlockedByConnectionAllowlist",
        "AccountsInvalidResponse",
        "AccountsListEmpty",
        "AccountsInvalidContentType",
        "IdTokenHttpNotFound",
        "IdTokenNoResponse",
        "IdTokenBlockedByConnectionAllowlist",
        "IdTokenInvalidResponse",
        "IdTokenIdpErrorResponse",
        "IdTokenCrossSiteIdpErrorResponse",
        "IdTokenInvalidRequest",
        "IdTokenInvalidContentType",
        "ErrorIdToken",
        "Canceled",
        "RpPageNotVisible",
        "SilentMediationFailure",
        "NotSignedInWithIdp",
        "MissingTransientUserActivation",
        "ReplacedByActiveMode",
        "RelyingPartyOriginIsOpaque",
        "TypeNotMatching",
        "UiDismissedNoEmbargo",
        "CorsError",
        "SuppressedBySegmentationPlatform",
        "PopupBlockedByConnectionAllowlist",
    ]
    | str
)

class FederatedAuthUserInfoRequestIssueDetails(TypedDict):
    federatedAuthUserInfoRequestIssueReason: FederatedAuthUserInfoRequestIssueReason

FederatedAuthUserInfoRequestIssueReason: TypeAlias = (
    Literal[
        "NotSameOrigin",
        "NotIframe",
        "NotPotentiallyTrustworthy",
        "NoApiPermission",
        "NotSignedInWithIdp",
        "NoAccountSharingPermission",
        "InvalidConfigOrWellKnown",
        "InvalidAccountsResponse",
        "NoReturningUserFromFetchedAccounts",
    ]
    | str
)

class EmailVerificationRequestIssueDetails(TypedDict):
    emailVerificationRequestIssueReason: EmailVerificationRequestIssueReason

EmailVerificationRequestIssueReason: TypeAlias = (
    Literal[
        "InvalidEmail",
        "DnsFetchFailed",
        "DnsInvalidRecord",
        "WellKnownHttpNotFound",
        "WellKnownNoResponse",
        "WellKnownInvalidResponse",
        "WellKnownListEmpty",
        "WellKnownInvalidContentType",
        "WellKnownMissingIssuanceEndpoint",
        "WellKnownIssuanceEndpointCrossOrigin",
        "WellKnownUnsupportedSigningAlgorithm",
        "TokenHttpNotFound",
        "TokenNoResponse",
        "TokenInvalidResponse",
        "TokenInvalidContentType",
        "TokenMalformedSdJwt",
        "TokenInvalidSdJwt",
        "KeyBindingSigningFailed",
        "RpOriginIsOpaque",
        "WellKnownMissingAccountsEndpoint",
        "UserLoggedOut",
        "WellKnownAccountsEndpointCrossOrigin",
        "AccountsHttpNotFound",
        "AccountsNoResponse",
        "AccountsInvalidResponse",
        "AccountsInvalidContentType",
        "AccountsEmptyList",
        "EmailVerificationWellKnownHttpNotFound",
        "EmailVerificationWellKnownNoResponse",
        "EmailVerificationWellKnownInvalidResponse",
        "EmailVerificationWellKnownInvalidContentType",
        "JwksHttpNotFound",
        "JwksInvalidResponse",
        "TokenVerificationSdJwtUnsupportedHeaderAlg",
        "TokenVerificationSdJwtInvalidTyp",
        "TokenVerificationSdJwtMissingIss",
        "TokenVerificationSdJwtMissingIat",
        "TokenVerificationSdJwtMissingCnf",
        "TokenVerificationSdJwtMissingEmail",
        "TokenVerificationSdJwtInvalidIssuedAt",
        "TokenVerificationSdJwtInvalidIssuer",
        "TokenVerificationSdJwtJwksMissingKeys",
        "TokenVerificationSdJwtSignatureFailed",
        "TokenVerificationSdJwtInvalidEmailVerified",
        "TokenVerificationSdJwtInvalidEmail",
        "TokenVerificationSdJwtInvalidHolderKey",
        "TokenVerificationKbInvalidTyp",
        "TokenVerificationKbMissingAud",
        "TokenVerificationKbMissingNonce",
        "TokenVerificationKbMissingIat",
        "TokenVerificationKbMissingSdHash",
        "TokenVerificationKbInvalidIssuedAt",
        "TokenVerificationKbInvalidAudience",
        "TokenVerificationKbInvalidNonce",
        "TokenVerificationKbInvalidSdHash",
        "TokenVerificationKbMissingCnf",
        "TokenVerificationKbSignatureFailed",
        "CrossOriginIframeNotSupported",
    ]
    | str
)

class ClientHintIssueDetails(TypedDict):
    sourceCodeLocation: SourceCodeLocation
    clientHintIssueReason: ClientHintIssueReason

class FailedRequestInfo(TypedDict):
    url: str
    failureMessage: str
    requestId: NotRequired[_network.RequestId]

PartitioningBlobURLInfo: TypeAlias = Literal["BlockedCrossPartitionFetching", "EnforceNoopenerForNavigation"] | str

class PartitioningBlobURLIssueDetails(TypedDict):
    url: str
    partitioningBlobURLInfo: PartitioningBlobURLInfo

ElementAccessibilityIssueReason: TypeAlias = (
    Literal[
        "DisallowedSelectChild",
        "DisallowedOptGroupChild",
        "NonPhrasingContentOptionChild",
        "InteractiveContentOptionChild",
        "InteractiveContentLegendChild",
        "InteractiveContentSummaryDescendant",
    ]
    | str
)

class ElementAccessibilityIssueDetails(TypedDict):
    nodeId: _dom.BackendNodeId
    elementAccessibilityIssueReason: ElementAccessibilityIssueReason
    hasDisallowedAttributes: bool

StyleSheetLoadingIssueReason: TypeAlias = Literal["LateImportRule", "RequestFailed"] | str

class StylesheetLoadingIssueDetails(TypedDict):
    sourceCodeLocation: SourceCodeLocation
    styleSheetLoadingIssueReason: StyleSheetLoadingIssueReason
    failedRequestInfo: NotRequired[FailedRequestInfo]

PropertyRuleIssueReason: TypeAlias = (
    Literal["InvalidSyntax", "InvalidInitialValue", "InvalidInherits", "InvalidName"] | str
)

class PropertyRuleIssueDetails(TypedDict):
    sourceCodeLocation: SourceCodeLocation
    propertyRuleIssueReason: PropertyRuleIssueReason
    propertyValue: NotRequired[str]

UserReidentificationIssueType: TypeAlias = (
    Literal["BlockedFrameNavigation", "BlockedSubresource", "NoisedCanvasReadback"] | str
)

class UserReidentificationIssueDetails(TypedDict):
    type: UserReidentificationIssueType
    request: NotRequired[AffectedRequest]
    sourceCodeLocation: NotRequired[SourceCodeLocation]

PermissionElementIssueType: TypeAlias = (
    Literal[
        "InvalidType",
        "FencedFrameDisallowed",
        "CspFrameAncestorsMissing",
        "PermissionsPolicyBlocked",
        "PaddingRightUnsupported",
        "PaddingBottomUnsupported",
        "InsetBoxShadowUnsupported",
        "RequestInProgress",
        "UntrustedEvent",
        "RegistrationFailed",
        "TypeNotSupported",
        "InvalidTypeActivation",
        "SecurityChecksFailed",
        "ActivationDisabled",
        "GeolocationDeprecated",
        "InvalidDisplayStyle",
        "NonOpaqueColor",
        "LowContrast",
        "FontSizeTooSmall",
        "FontSizeTooLarge",
        "InvalidSizeValue",
        "NonSecureContext",
        "MissingTransientUserActivation",
    ]
    | str
)

class PermissionElementIssueDetails(TypedDict):
    issueType: PermissionElementIssueType
    type: NotRequired[str]
    nodeId: NotRequired[_dom.BackendNodeId]
    isWarning: NotRequired[bool]
    permissionName: NotRequired[str]
    occluderNodeInfo: NotRequired[str]
    occluderParentNodeInfo: NotRequired[str]
    disableReason: NotRequired[str]

WebInstallIssueReason: TypeAlias = (
    Literal[
        "ManifestParsingOrNetworkError",
        "StartUrlInvalid",
        "ManifestMissingNameOrShortName",
        "ManifestMissingId",
        "NoManifest",
    ]
    | str
)

class WebInstallIssueDetails(TypedDict):
    manifestUrl: NotRequired[str]
    reason: WebInstallIssueReason

class SelectivePermissionsInterventionIssueDetails(TypedDict):
    apiName: str
    adAncestry: _network.AdAncestry
    stackTrace: NotRequired[_runtime.StackTrace]

class LazyLoadImageIssueDetails(TypedDict):
    nodeId: _dom.BackendNodeId
    url: str
    frameId: _page.FrameId

InspectorIssueCode: TypeAlias = (
    Literal[
        "CookieIssue",
        "MixedContentIssue",
        "BlockedByResponseIssue",
        "HeavyAdIssue",
        "ContentSecurityPolicyIssue",
        "SharedArrayBufferIssue",
        "CorsIssue",
        "QuirksModeIssue",
        "PartitioningBlobURLIssue",
        "NavigatorUserAgentIssue",
        "GenericIssue",
        "DeprecationIssue",
        "ClientHintIssue",
        "FederatedAuthRequestIssue",
        "BounceTrackingIssue",
        "CookieDeprecationMetadataIssue",
        "StylesheetLoadingIssue",
        "FederatedAuthUserInfoRequestIssue",
        "PropertyRuleIssue",
        "SharedDictionaryIssue",
        "ElementAccessibilityIssue",
        "SRIMessageSignatureIssue",
        "UnencodedDigestIssue",
        "ConnectionAllowlistIssue",
        "UserReidentificationIssue",
        "PermissionElementIssue",
        "PerformanceIssue",
        "SelectivePermissionsInterventionIssue",
        "EmailVerificationRequestIssue",
        "LazyLoadImageIssue",
        "WebInstallIssue",
    ]
    | str
)

class InspectorIssueDetails(TypedDict):
    cookieIssueDetails: NotRequired[CookieIssueDetails]
    mixedContentIssueDetails: NotRequired[MixedContentIssueDetails]
    blockedByResponseIssueDetails: NotRequired[BlockedByResponseIssueDetails]
    heavyAdIssueDetails: NotRequired[HeavyAdIssueDetails]
    contentSecurityPolicyIssueDetails: NotRequired[ContentSecurityPolicyIssueDetails]
    sharedArrayBufferIssueDetails: NotRequired[SharedArrayBufferIssueDetails]
    corsIssueDetails: NotRequired[CorsIssueDetails]
    quirksModeIssueDetails: NotRequired[QuirksModeIssueDetails]
    partitioningBlobURLIssueDetails: NotRequired[PartitioningBlobURLIssueDetails]
    navigatorUserAgentIssueDetails: NotRequired[NavigatorUserAgentIssueDetails]
    genericIssueDetails: NotRequired[GenericIssueDetails]
    deprecationIssueDetails: NotRequired[DeprecationIssueDetails]
    clientHintIssueDetails: NotRequired[ClientHintIssueDetails]
    federatedAuthRequestIssueDetails: NotRequired[FederatedAuthRequestIssueDetails]
    bounceTrackingIssueDetails: NotRequired[BounceTrackingIssueDetails]
    cookieDeprecationMetadataIssueDetails: NotRequired[CookieDeprecationMetadataIssueDetails]
    stylesheetLoadingIssueDetails: NotRequired[StylesheetLoadingIssueDetails]
    propertyRuleIssueDetails: NotRequired[PropertyRuleIssueDetails]
    federatedAuthUserInfoRequestIssueDetails: NotRequired[FederatedAuthUserInfoRequestIssueDetails]
    sharedDictionaryIssueDetails: NotRequired[SharedDictionaryIssueDetails]
    elementAccessibilityIssueDetails: NotRequired[ElementAccessibilityIssueDetails]
    sriMessageSignatureIssueDetails: NotRequired[SRIMessageSignatureIssueDetails]
    unencodedDigestIssueDetails: NotRequired[UnencodedDigestIssueDetails]
    connectionAllowlistIssueDetails: NotRequired[ConnectionAllowlistIssueDetails]
    userReidentificationIssueDetails: NotRequired[UserReidentificationIssueDetails]
    permissionElementIssueDetails: NotRequired[PermissionElementIssueDetails]
    performanceIssueDetails: NotRequired[PerformanceIssueDetails]
    selectivePermissionsInterventionIssueDetails: NotRequired[SelectivePermissionsInterventionIssueDetails]
    emailVerificationRequestIssueDetails: NotRequired[EmailVerificationRequestIssueDetails]
    lazyLoadImageIssueDetails: NotRequired[LazyLoadImageIssueDetails]
    webInstallIssueDetails: NotRequired[WebInstallIssueDetails]

IssueId: TypeAlias = str

class InspectorIssue(TypedDict):
    code: InspectorIssueCode
    details: InspectorIssueDetails
    issueId: NotRequired[IssueId]

class GetEncodedResponseResult(TypedDict):
    body: NotRequired[str]
    originalSize: int
    encodedSize: int

class CheckFormsIssuesResult(TypedDict):
    formIssues: list[GenericIssueDetails]

class IssueAddedEvent(TypedDict):
    issue: InspectorIssue

ISSUE_ADDED: ProtocolEvent[IssueAddedEvent]

def get_encoded_response(
    *,
    request_id: _network.RequestId,
    encoding: Literal["webp", "jpeg", "png"] | str,
    quality: float | None = None,
    size_only: bool | None = None,
) -> Command[GetEncodedResponseResult]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def check_forms_issues() -> Command[CheckFormsIssuesResult]: ...
