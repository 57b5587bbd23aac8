"""The Network domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import debugger as _debugger
from cdp_replay.cdp.domains import emulation as _emulation
from cdp_replay.cdp.domains import io as _io
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.domains import security as _security
from cdp_replay.cdp.messages import Command, ProtocolEvent

ResourceType: TypeAlias = (
    Literal[
        "Document",
        "Stylesheet",
        "Image",
        "Media",
        "Font",
        "Script",
        "TextTrack",
        "XHR",
        "Fetch",
        "Prefetch",
        "EventSource",
        "WebSocket",
        "Manifest",
        "SignedExchange",
        "Ping",
        "CSPViolationReport",
        "Preflight",
        "FedCM",
        "Other",
    ]
    | str
)
LoaderId: TypeAlias = str
RequestId: TypeAlias = str
ErrorReason: TypeAlias = (
    Literal[
        "Failed",
        "Aborted",
        "TimedOut",
        "AccessDenied",
        "ConnectionClosed",
        "ConnectionReset",
        "ConnectionRefused",
        "ConnectionAborted",
        "ConnectionFailed",
        "NameNotResolved",
        "InternetDisconnected",
        "AddressUnreachable",
        "BlockedByClient",
        "BlockedByResponse",
    ]
    | str
)
TimeSinceEpoch: TypeAlias = float
MonotonicTime: TypeAlias = float
Headers: TypeAlias = dict[str, Any]
ConnectionType: TypeAlias = (
    Literal["none", "cellular2g", "cellular3g", "cellular4g", "bluetooth", "ethernet", "wifi", "wimax", "other"] | str
)
CookieSameSite: TypeAlias = Literal["Strict", "Lax", "None"] | str
CookiePriority: TypeAlias = Literal["Low", "Medium", "High"] | str
CookieSourceScheme: TypeAlias = Literal["Unset", "NonSecure", "Secure"] | str

class ResourceTiming(TypedDict):
    requestTime: float
    proxyStart: float
    proxyEnd: float
    dnsStart: float
    dnsEnd: float
    connectStart: float
    connectEnd: float
    sslStart: float
    sslEnd: float
    workerStart: float
    workerReady: float
    workerFetchStart: float
    workerRespondWithSettled: float
    workerRouterEvaluationStart: NotRequired[float]
    workerCacheLookupStart: NotRequired[float]
    sendStart: float
    sendEnd: float
    pushStart: float
    pushEnd: float
    receiveHeadersStart: float
    receiveHeadersEnd: float

ResourcePriority: TypeAlias = Literal["VeryLow", "Low", "Medium", "High", "VeryHigh"] | str
RenderBlockingBehavior: TypeAlias = (
    Literal["Blocking", "InBodyParserBlocking", "NonBlocking", "NonBlockingDynamic", "PotentiallyBlocking"] | str
)

class PostDataEntry(TypedDict):
    bytes: NotRequired[str]

class Request(TypedDict):
    url: str
    urlFragment: NotRequired[str]
    method: str
    headers: Headers
    postData: NotRequired[str]
    hasPostData: NotRequired[bool]
    postDataEntries: NotRequired[list[PostDataEntry]]
    mixedContentType: NotRequired[_security.MixedContentType]
    initialPriority: ResourcePriority
    referrerPolicy: (
        Literal[
            "unsafe-url",
            "no-referrer-when-downgrade",
            "no-referrer",
            "origin",
            "origin-when-cross-origin",
            "same-origin",
            "strict-origin",
            "strict-origin-when-cross-origin",
        ]
        | str
    )
    isLinkPreload: NotRequired[bool]
    trustTokenParams: NotRequired[TrustTokenParams]
    isSameSite: NotRequired[bool]
    isAdRelated: NotRequired[bool]

class SignedCertificateTimestamp(TypedDict):
    status: str
    origin: str
    logDescription: str
    logId: str
    timestamp: float
    hashAlgorithm: str
    signatureAlgorithm: str
    signatureData: str

class SecurityDetails(TypedDict):
    protocol: str
    keyExchange: str
    keyExchangeGroup: NotRequired[str]
    cipher: str
    mac: NotRequired[str]
    certificateId: _security.CertificateId
    subjectName: str
    sanList: list[str]
    issuer: str
    validFrom: TimeSinceEpoch
    validTo: TimeSinceEpoch
    signedCertificateTimestampList: list[SignedCertificateTimestamp]
    certificateTransparencyCompliance: CertificateTransparencyCompliance
    serverSignatureAlgorithm: NotRequired[int]
    encryptedClientHello: bool

CertificateTransparencyCompliance: TypeAlias = Literal["unknown", "not-compliant", "compliant"] | str
BlockedReason: TypeAlias = (
    Literal[
        "other",
        "csp",
        "mixed-content",
        "origin",
        "inspector",
        "integrity",
        "subresource-filter",
        "content-type",
        "coep-frame-resource-needs-coep-header",
        "coop-sandboxed-iframe-cannot-navigate-to-coop-page",
        "corp-not-same-origin",
        "corp-not-same-origin-after-defaulted-to-same-origin-by-coep",
        "corp-not-same-origin-after-defaulted-to-same-origin-by-dip",
        "corp-not-same-origin-after-defaulted-to-same-origin-by-coep-and-dip",
        "corp-not-same-site",
        "sri-message-signature-mismatch",
    ]
    | str
)
CorsError: TypeAlias = (
    Literal[
        "DisallowedByMode",
        "InvalidResponse",
        "WildcardOriginNotAllowed",
        "MissingAllowOriginHeader",
        "MultipleAllowOriginValues",
        "InvalidAllowOriginValue",
        "AllowOriginMismatch",
        "InvalidAllowCredentials",
        "CorsDisabledScheme",
        "PreflightInvalidStatus",
        "PreflightDisallowedRedirect",
        "PreflightWildcardOriginNotAllowed",
        "PreflightMissingAllowOriginHeader",
        "PreflightMultipleAllowOriginValues",
        "PreflightInvalidAllowOriginValue",
        "PreflightAllowOriginMismatch",
        "PreflightInvalidAllowCredentials",
        "PreflightMissingAllowExternal",
        "PreflightInvalidAllowExternal",
        "InvalidAllowMethodsPreflightResponse",
        "InvalidAllowHeadersPreflightResponse",
        "MethodDisallowedByPreflightResponse",
        "HeaderDisallowedByPreflightResponse",
        "RedirectContainsCredentials",
        "InsecureLocalNetwork",
        "InvalidLocalNetworkAccess",
        "NoCorsRedirectModeNotFollow",
        "LocalNetworkAccessPermissionDenied",
    ]
    | str
)

class CorsErrorStatus(TypedDict):
    corsError: CorsError
    failedParameter: str

ServiceWorkerResponseSource: TypeAlias = Literal["cache-storage", "http-cache", "fallback-code", "network"] | str

class TrustTokenParams(TypedDict):
    operation: TrustTokenOperationType
    refreshPolicy: Literal["UseCached", "Refresh"] | str
    issuers: NotRequired[list[str]]

TrustTokenOperationType: TypeAlias = Literal["Issuance", "Redemption", "Signing"] | str
AlternateProtocolUsage: TypeAlias = (
    Literal[
        "alternativeJobWonWithoutRace",
        "alternativeJobWonRace",
        "mainJobWonRace",
        "mappingMissing",
        "broken",
        "dnsAlpnH3JobWonWithoutRace",
        "dnsAlpnH3JobWonRace",
        "unspecifiedReason",
    ]
    | str
)
ServiceWorkerRouterSource: TypeAlias = (
    Literal["network", "cache", "fetch-event", "race-network-and-fetch-handler", "race-network-and-cache"] | str
)

class ServiceWorkerRouterInfo(TypedDict):
    ruleIdMatched: NotRequired[int]
    matchedSourceType: NotRequired[ServiceWorkerRouterSource]
    actualSourceType: NotRequired[ServiceWorkerRouterSource]

class Response(TypedDict):
    url: str
    status: int
    statusText: str
    headers: Headers
    headersText: NotRequired[str]
    mimeType: str
    charset: str
    requestHeaders: NotRequired[Headers]
    requestHeadersText: NotRequired[str]
    connectionReused: bool
    connectionId: float
    remoteIPAddress: NotRequired[str]
    remotePort: NotRequired[int]
    fromDiskCache: NotRequired[bool]
    fromServiceWorker: NotRequired[bool]
    fromPrefetchCache: NotRequired[bool]
    fromEarlyHints: NotRequired[bool]
    serviceWorkerRouterInfo: NotRequired[ServiceWorkerRouterInfo]
    encodedDataLength: float
    timing: NotRequired[ResourceTiming]
    serviceWorkerResponseSource: NotRequired[ServiceWorkerResponseSource]
    responseTime: NotRequired[TimeSinceEpoch]
    cacheStorageCacheName: NotRequired[str]
    protocol: NotRequired[str]
    alternateProtocolUsage: NotRequired[AlternateProtocolUsage]
    securityState: _security.SecurityState
    securityDetails: NotRequired[SecurityDetails]

class WebSocketRequest(TypedDict):
    headers: Headers

class WebSocketResponse(TypedDict):
    status: int
    statusText: str
    headers: Headers
    headersText: NotRequired[str]
    requestHeaders: NotRequired[Headers]
    requestHeadersText: NotRequired[str]

class WebSocketFrame(TypedDict):
    opcode: float
    mask: bool
    payloadData: str

class CachedResource(TypedDict):
    url: str
    type: ResourceType
    response: NotRequired[Response]
    bodySize: float

class Initiator(TypedDict):
    type: Literal["parser", "script", "preload", "SignedExchange", "preflight", "FedCM", "other"] | str
    stack: NotRequired[_runtime.StackTrace]
    url: NotRequired[str]
    lineNumber: NotRequired[float]
    columnNumber: NotRequired[float]
    requestId: NotRequired[RequestId]

class CookiePartitionKey(TypedDict):
    topLevelSite: str
    hasCrossSiteAncestor: bool

class Cookie(TypedDict):
    name: str
    value: str
    domain: str
    path: str
    expires: float
    size: int
    httpOnly: bool
    secure: bool
    session: bool
    sameSite: NotRequired[CookieSameSite]
    priority: CookiePriority
    sourceScheme: CookieSourceScheme
    sourcePort: int
    partitionKey: NotRequired[CookiePartitionKey]
    partitionKeyOpaque: NotRequired[bool]

SetCookieBlockedReason: TypeAlias = (
    Literal[
        "SecureOnly",
        "SameSiteStrict",
        "SameSiteLax",
        "SameSiteUnspecifiedTreatedAsLax",
        "SameSiteNoneInsecure",
        "UserPreferences",
        "ThirdPartyPhaseout",
        "SyntaxError",
        "SchemeNotSupported",
        "OverwriteSecure",
        "InvalidDomain",
        "InvalidPrefix",
        "UnknownError",
        "SchemefulSameSiteStrict",
        "SchemefulSameSiteLax",
        "SchemefulSameSiteUnspecifiedTreatedAsLax",
        "NameValuePairExceedsMaxSize",
        "DisallowedCharacter",
        "NoCookieContent",
    ]
    | str
)
CookieBlockedReason: TypeAlias = (
    Literal[
        "SecureOnly",
        "NotOnPath",
        "DomainMismatch",
        "SameSiteStrict",
        "SameSiteLax",
        "SameSiteUnspecifiedTreatedAsLax",
        "SameSiteNoneInsecure",
        "UserPreferences",
        "ThirdPartyPhaseout",
        "UnknownError",
        "SchemefulSameSiteStrict",
        "SchemefulSameSiteLax",
        "SchemefulSameSiteUnspecifiedTreatedAsLax",
        "NameValuePairExceedsMaxSize",
        "PortMismatch",
        "SchemeMismatch",
        "AnonymousContext",
    ]
    | str
)
CookieExemptionReason: TypeAlias = (
    Literal[
        "None",
        "UserSetting",
        "EnterprisePolicy",
        "StorageAccess",
        "TopLevelStorageAccess",
        "Scheme",
        "SameSiteNoneCookiesInSandbox",
    ]
    | str
)

class BlockedSetCookieWithReason(TypedDict):
    blockedReasons: list[SetCookieBlockedReason]
    cookieLine: str
    cookie: NotRequired[Cookie]

class ExemptedSetCookieWithReason(TypedDict):
    exemptionReason: CookieExemptionReason
    cookieLine: str
    cookie: Cookie

class AssociatedCookie(TypedDict):
    cookie: Cookie
    blockedReasons: list[CookieBlockedReason]
    exemptionReason: NotRequired[CookieExemptionReason]

class CookieParam(TypedDict):
    name: str
    value: str
    url: NotRequired[str]
    domain: NotRequired[str]
    path: NotRequired[str]
    secure: NotRequired[bool]
    httpOnly: NotRequired[bool]
    sameSite: NotRequired[CookieSameSite]
    expires: NotRequired[TimeSinceEpoch]
    priority: NotRequired[CookiePriority]
    sourceScheme: NotRequired[CookieSourceScheme]
    sourcePort: NotRequired[int]
    partitionKey: NotRequired[CookiePartitionKey]

class AuthChallenge(TypedDict):
    source: NotRequired[Literal["Server", "Proxy"] | str]
    origin: str
    scheme: str
    realm: str

class AuthChallengeResponse(TypedDict):
    response: Literal["Default", "CancelAuth", "ProvideCredentials"] | str
    username: NotRequired[str]
    password: NotRequired[str]

class SignedExchangeSignature(TypedDict):
    label: str
    signature: str
    integrity: str
    certUrl: NotRequired[str]
    certSha256: NotRequired[str]
    validityUrl: str
    date: int
    expires: int
    certificates: NotRequired[list[str]]

class SignedExchangeHeader(TypedDict):
    requestUrl: str
    responseCode: int
    responseHeaders: Headers
    signatures: list[SignedExchangeSignature]
    headerIntegrity: str

SignedExchangeErrorField: TypeAlias = (
    Literal[
        "signatureSig",
        "signatureIntegrity",
        "signatureCertUrl",
        "signatureCertSha256",
        "signatureValidityUrl",
        "signatureTimestamps",
    ]
    | str
)

class SignedExchangeError(TypedDict):
    message: str
    signatureIndex: NotRequired[int]
    errorField: NotRequired[SignedExchangeErrorField]

class SignedExchangeInfo(TypedDict):
    outerResponse: Response
    hasExtraInfo: bool
    header: NotRequired[SignedExchangeHeader]
    securityDetails: NotRequired[SecurityDetails]
    errors: NotRequired[list[SignedExchangeError]]

class NetworkConditions(TypedDict):
    urlPattern: str
    latency: float
    downloadThroughput: float
    uploadThroughput: float
    connectionType: NotRequired[ConnectionType]
    packetLoss: NotRequired[float]
    packetQueueLength: NotRequired[int]
    packetReordering: NotRequired[bool]
    offline: NotRequired[bool]

class BlockPattern(TypedDict):
    urlPattern: str
    block: bool

DirectSocketDnsQueryType: TypeAlias = Literal["ipv4", "ipv6"] | str

class DirectTCPSocketOptions(TypedDict):
    noDelay: bool
    keepAliveDelay: NotRequired[float]
    sendBufferSize: NotRequired[float]
    receiveBufferSize: NotRequired[float]
    dnsQueryType: NotRequired[DirectSocketDnsQueryType]

class DirectUDPSocketOptions(TypedDict):
    remoteAddr: NotRequired[str]
    remotePort: NotRequired[int]
    localAddr: NotRequired[str]
    localPort: NotRequired[int]
    dnsQueryType: NotRequired[DirectSocketDnsQueryType]
    sendBufferSize: NotRequired[float]
    receiveBufferSize: NotRequired[float]
    multicastLoopback: NotRequired[bool]
    multicastTimeToLive: NotRequired[int]
    multicastAllowAddressSharing: NotRequired[bool]

class DirectUDPMessage(TypedDict):
    data: str
    remoteAddr: NotRequired[str]
    remotePort: NotRequired[int]

LocalNetworkAccessRequestPolicy: TypeAlias = (
    Literal[
        "Allow", "BlockFromInsecureToMorePrivate", "WarnFromInsecureToMorePrivate", "PermissionBlock", "PermissionWarn"
    ]
    | str
)
IPAddressSpace: TypeAlias = Literal["Loopback", "Local", "Public", "Unknown"] | str

class ConnectTiming(TypedDict):
    requestTime: float

class ClientSecurityState(TypedDict):
    initiatorIsSecureContext: bool
    initiatorIPAddressSpace: IPAddressSpace
    localNetworkAccessRequestPolicy: LocalNetworkAccessRequestPolicy

class AdScriptIdentifier(TypedDict):
    scriptId: _runtime.ScriptId
    debuggerId: _runtime.UniqueDebuggerId
    name: str

class AdAncestry(TypedDict):
    ancestryChain: list[AdScriptIdentifier]
    rootScriptFilterlistRule: NotRequired[str]

class AdProvenance(TypedDict):
    filterlistRule: NotRequired[str]
    adScriptAncestry: NotRequired[AdAncestry]

CrossOriginOpenerPolicyValue: TypeAlias = (
    Literal[
        "SameOrigin",
        "SameOriginAllowPopups",
        "RestrictProperties",
        "UnsafeNone",
        "SameOriginPlusCoep",
        "RestrictPropertiesPlusCoep",
        "NoopenerAllowPopups",
    ]
    | str
)

class CrossOriginOpenerPolicyStatus(TypedDict):
    value: CrossOriginOpenerPolicyValue
    reportOnlyValue: CrossOriginOpenerPolicyValue
    reportingEndpoint: NotRequired[str]
    reportOnlyReportingEndpoint: NotRequired[str]

CrossOriginEmbedderPolicyValue: TypeAlias = Literal["None", "Credentialless", "RequireCorp"] | str

class CrossOriginEmbedderPolicyStatus(TypedDict):
    value: CrossOriginEmbedderPolicyValue
    reportOnlyValue: CrossOriginEmbedderPolicyValue
    reportingEndpoint: NotRequired[str]
    reportOnlyReportingEndpoint: NotRequired[str]

ContentSecurityPolicySource: TypeAlias = Literal["HTTP", "Meta"] | str

class ContentSecurityPolicyStatus(TypedDict):
    effectiveDirectives: str
    isEnforced: bool
    source: ContentSecurityPolicySource

class SecurityIsolationStatus(TypedDict):
    coop: NotRequired[CrossOriginOpenerPolicyStatus]
    coep: NotRequired[CrossOriginEmbedderPolicyStatus]
    csp: NotRequired[list[ContentSecurityPolicyStatus]]

ReportStatus: TypeAlias = Literal["Queued", "Pending", "MarkedForRemoval", "Success"] | str
ReportId: TypeAlias = str

class ReportingApiReport(TypedDict):
    id: ReportId
    initiatorUrl: str
    destination: str
    type: str
    timestamp: TimeSinceEpoch
    depth: int
    completedAttempts: int
    body: dict[str, Any]
    status: ReportStatus

class ReportingApiEndpoint(TypedDict):
    url: str
    groupName: str

class DeviceBoundSessionKey(TypedDict):
    site: str
    id: str

class DeviceBoundSessionWithUsage(TypedDict):
    sessionKey: DeviceBoundSessionKey
    usage: (
        Literal[
            "NotInScope",
            "InScopeRefreshNotYetNeeded",
            "InScopeRefreshNotAllowed",
            "ProactiveRefreshNotPossible",
            "ProactiveRefreshAttempted",
            "Deferred",
        ]
        | str
    )

class DeviceBoundSessionCookieCraving(TypedDict):
    name: str
    domain: str
    path: str
    secure: bool
    httpOnly: bool
    sameSite: NotRequired[CookieSameSite]

class DeviceBoundSessionUrlRule(TypedDict):
    ruleType: Literal["Exclude", "Include"] | str
    hostPattern: str
    pathPrefix: str

class DeviceBoundSessionInclusionRules(TypedDict):
    origin: str
    includeSite: bool
    urlRules: list[DeviceBoundSessionUrlRule]

class DeviceBoundSession(TypedDict):
    key: DeviceBoundSessionKey
    refreshUrl: str
    inclusionRules: DeviceBoundSessionInclusionRules
    cookieCravings: list[DeviceBoundSessionCookieCraving]
    expiryDate: TimeSinceEpoch
    cachedChallenge: NotRequired[str]
    allowedRefreshInitiators: list[str]

DeviceBoundSessionEventId: TypeAlias = str
DeviceBoundSessionFetchResult: TypeAlias = (
    Literal[
        "Success",
        "SigningKeyGenerationError",
        "AttestationKeyGenerationError",
        "SigningError",
        "TransientSigningError",
        "ServerRequestedTermination",
        "InvalidSessionId",
        "InvalidChallenge",
        "TooManyChallenges",
        "InvalidFetcherUrl",
        "InvalidRefreshUrl",
        "TransientHttpError",
        "ScopeOriginSameSiteMismatch",
        "RefreshUrlSameSiteMismatch",
        "MismatchedSessionId",
        "MissingScope",
        "NoCredentials",
        "SubdomainRegistrationWellKnownUnavailable",
        "SubdomainRegistrationUnauthorized",
        "SubdomainRegistrationWellKnownMalformed",
        "SessionProviderWellKnownUnavailable",
        "RelyingPartyWellKnownUnavailable",
        "FederatedKeyThumbprintMismatch",
        "InvalidFederatedSessionUrl",
        "InvalidFederatedKey",
        "TooManyRelyingOriginLabels",
        "BoundCookieSetForbidden",
        "NetError",
        "ProxyError",
        "EmptySessionConfig",
        "InvalidCredentialsConfig",
        "InvalidCredentialsType",
        "InvalidCredentialsEmptyName",
        "InvalidCredentialsCookie",
        "PersistentHttpError",
        "RegistrationAttemptedChallenge",
        "InvalidScopeOrigin",
        "ScopeOriginContainsPath",
        "RefreshInitiatorNotString",
        "RefreshInitiatorInvalidHostPattern",
        "InvalidScopeSpecification",
        "MissingScopeSpecificationType",
        "EmptyScopeSpecificationDomain",
        "EmptyScopeSpecificationPath",
        "InvalidScopeSpecificationType",
        "InvalidScopeIncludeSite",
        "MissingScopeIncludeSite",
        "FederatedNotAuthorizedByProvider",
        "FederatedNotAuthorizedByRelyingParty",
        "SessionProviderWellKnownMalformed",
        "SessionProviderWellKnownHasProviderOrigin",
        "RelyingPartyWellKnownMalformed",
        "RelyingPartyWellKnownHasRelyingOrigins",
        "InvalidFederatedSessionProviderSessionMissing",
        "InvalidFederatedSessionWrongProviderOrigin",
        "InvalidCredentialsCookieCreationTime",
        "InvalidCredentialsCookieName",
        "InvalidCredentialsCookieParsing",
        "InvalidCredentialsCookieUnpermittedAttribute",
        "InvalidCredentialsCookieInvalidDomain",
        "InvalidCredentialsCookiePrefix",
        "InvalidScopeRulePath",
        "InvalidScopeRuleHostPattern",
        "ScopeRuleOriginScopedHostPatternMismatch",
        "ScopeRuleSiteScopedHostPatternMismatch",
        "SigningQuotaExceeded",
        "InvalidConfigJson",
        "InvalidFederatedSessionProviderFailedToRestoreKey",
        "FailedToUnwrapKey",
        "SessionDeletedDuringRefresh",
        "CrossOriginRegistrationSiteNotIncluded",
        "InvalidPreProvisionedKeyInitiatorMissing",
        "PreProvisionedKeyAccessNotGranted",
        "PreProvisionedKeyNotFound",
        "AttestationCertificationError",
        "AttestationSigningError",
    ]
    | str
)

class DeviceBoundSessionFailedRequest(TypedDict):
    requestUrl: str
    netError: NotRequired[str]
    responseError: NotRequired[int]
    responseErrorBody: NotRequired[str]

class CreationEventDetails(TypedDict):
    fetchResult: DeviceBoundSessionFetchResult
    newSession: NotRequired[DeviceBoundSession]
    failedRequest: NotRequired[DeviceBoundSessionFailedRequest]

class RefreshEventDetails(TypedDict):
    refreshResult: (
        Literal[
            "Refreshed",
            "InitializedService",
            "Unreachable",
            "ServerError",
            "FatalError",
            "SigningQuotaExceeded",
            "RefreshedAsWaiter",
            "TransientSigningError",
            "InScopeRefreshNotYetNeeded",
        ]
        | str
    )
    fetchResult: NotRequired[DeviceBoundSessionFetchResult]
    newSession: NotRequired[DeviceBoundSession]
    wasFullyProactiveRefresh: bool
    failedRequest: NotRequired[DeviceBoundSessionFailedRequest]

class TerminationEventDetails(TypedDict):
    deletionReason: (
        Literal[
            "Expired",
            "FailedToRestoreKey",
            "FailedToUnwrapKey",
            "StoragePartitionCleared",
            "ClearBrowsingData",
            "ServerRequested",
            "InvalidSessionParams",
            "RefreshFatalError",
            "DevTools",
            "Replaced",
        ]
        | str
    )

class ChallengeEventDetails(TypedDict):
    challengeResult: Literal["Success", "NoSessionId", "NoSessionMatch", "CantSetBoundCookie"] | str
    challenge: str

class LoadNetworkResourcePageResult(TypedDict):
    success: bool
    netError: NotRequired[float]
    netErrorName: NotRequired[str]
    httpStatusCode: NotRequired[float]
    stream: NotRequired[_io.StreamHandle]
    headers: NotRequired[Headers]

class LoadNetworkResourceOptions(TypedDict):
    disableCache: bool
    includeCredentials: bool

class CanClearBrowserCacheResult(TypedDict):
    result: bool

class CanClearBrowserCookiesResult(TypedDict):
    result: bool

class CanEmulateNetworkConditionsResult(TypedDict):
    result: bool

class EmulateNetworkConditionsByRuleResult(TypedDict):
    ruleIds: list[str]

class GetAllCookiesResult(TypedDict):
    cookies: list[Cookie]

class GetCertificateResult(TypedDict):
    tableNames: list[str]

class GetCookiesResult(TypedDict):
    cookies: list[Cookie]

class GetResponseBodyResult(TypedDict):
    body: str
    base64Encoded: bool

class GetRequestPostDataResult(TypedDict):
    postData: str
    base64Encoded: bool

class SearchInResponseBodyResult(TypedDict):
    result: list[_debugger.SearchMatch]

class SetCookieResult(TypedDict):
    success: bool

class StreamResourceContentResult(TypedDict):
    bufferedData: str

class GetSecurityIsolationStatusResult(TypedDict):
    status: SecurityIsolationStatus

class FetchSchemefulSiteResult(TypedDict):
    schemefulSite: str

class LoadNetworkResourceResult(TypedDict):
    resource: LoadNetworkResourcePageResult

class DataReceivedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    dataLength: int
    encodedDataLength: int
    data: NotRequired[str]

class EventSourceMessageReceivedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    eventName: str
    eventId: str
    data: str

class LoadingFailedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    type: ResourceType
    errorText: str
    canceled: NotRequired[bool]
    blockedReason: NotRequired[BlockedReason]
    corsErrorStatus: NotRequired[CorsErrorStatus]

class LoadingFinishedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    encodedDataLength: float

class RequestServedFromCacheEvent(TypedDict):
    requestId: RequestId

class RequestWillBeSentEvent(TypedDict):
    requestId: RequestId
    loaderId: LoaderId
    documentURL: str
    request: Request
    timestamp: MonotonicTime
    wallTime: TimeSinceEpoch
    initiator: Initiator
    redirectHasExtraInfo: bool
    redirectResponse: NotRequired[Response]
    type: NotRequired[ResourceType]
    frameId: NotRequired[_page.FrameId]
    hasUserGesture: NotRequired[bool]
    renderBlockingBehavior: NotRequired[RenderBlockingBehavior]

class ResourceChangedPriorityEvent(TypedDict):
    requestId: RequestId
    newPriority: ResourcePriority
    timestamp: MonotonicTime

class SignedExchangeReceivedEvent(TypedDict):
    requestId: RequestId
    info: SignedExchangeInfo

class ResponseReceivedEvent(TypedDict):
    requestId: RequestId
    loaderId: LoaderId
    timestamp: MonotonicTime
    type: ResourceType
    response: Response
    hasExtraInfo: bool
    frameId: NotRequired[_page.FrameId]

class WebSocketClosedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime

class WebSocketCreatedEvent(TypedDict):
    requestId: RequestId
    url: str
    initiator: NotRequired[Initiator]

class WebSocketFrameErrorEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    errorMessage: str

class WebSocketFrameReceivedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    response: WebSocketFrame

class WebSocketFrameSentEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    response: WebSocketFrame

class WebSocketHandshakeResponseReceivedEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    response: WebSocketResponse

class WebSocketWillSendHandshakeRequestEvent(TypedDict):
    requestId: RequestId
    timestamp: MonotonicTime
    wallTime: TimeSinceEpoch
    request: WebSocketRequest

class WebTransportCreatedEvent(TypedDict):
    transportId: RequestId
    url: str
    timestamp: MonotonicTime
    initiator: NotRequired[Initiator]

class WebTransportConnectionEstablishedEvent(TypedDict):
    transportId: RequestId
    timestamp: MonotonicTime

class WebTransportClosedEvent(TypedDict):
    transportId: RequestId
    timestamp: MonotonicTime

class DirectTCPSocketCreatedEvent(TypedDict):
    identifier: RequestId
    remoteAddr: str
    remotePort: int
    options: DirectTCPSocketOptions
    timestamp: MonotonicTime
    initiator: NotRequired[Initiator]

class DirectTCPSocketOpenedEvent(TypedDict):
    identifier: RequestId
    remoteAddr: str
    remotePort: int
    timestamp: MonotonicTime
    localAddr: NotRequired[str]
    localPort: NotRequired[int]

class DirectTCPSocketAbortedEvent(TypedDict):
    identifier: RequestId
    errorMessage: ErrorReason
    timestamp: MonotonicTime

class DirectTCPSocketClosedEvent(TypedDict):
    identifier: RequestId
    timestamp: MonotonicTime

class DirectTCPSocketChunkSentEvent(TypedDict):
    identifier: RequestId
    data: str
    timestamp: MonotonicTime

class DirectTCPSocketChunkReceivedEvent(TypedDict):
    identifier: RequestId
    data: str
    timestamp: MonotonicTime

class DirectUDPSocketJoinedMulticastGroupEvent(TypedDict):
    identifier: RequestId
    IPAddress: str

class DirectUDPSocketLeftMulticastGroupEvent(TypedDict):
    identifier: RequestId
    IPAddress: str

class DirectUDPSocketCreatedEvent(TypedDict):
    identifier: RequestId
    options: DirectUDPSocketOptions
    timestamp: MonotonicTime
    initiator: NotRequired[Initiator]

class DirectUDPSocketOpenedEvent(TypedDict):
    identifier: RequestId
    localAddr: str
    localPort: int
    timestamp: MonotonicTime
    remoteAddr: NotRequired[str]
    remotePort: NotRequired[int]

class DirectUDPSocketAbortedEvent(TypedDict):
    identifier: RequestId
    errorMessage: ErrorReason
    timestamp: MonotonicTime

class DirectUDPSocketClosedEvent(TypedDict):
    identifier: RequestId
    timestamp: MonotonicTime

class DirectUDPSocketChunkSentEvent(TypedDict):
    identifier: RequestId
    message: DirectUDPMessage
    timestamp: MonotonicTime

class DirectUDPSocketChunkReceivedEvent(TypedDict):
    identifier: RequestId
    message: DirectUDPMessage
    timestamp: MonotonicTime

class RequestWillBeSentExtraInfoEvent(TypedDict):
    requestId: RequestId
    associatedCookies: list[AssociatedCookie]
    headers: Headers
    connectTiming: ConnectTiming
    deviceBoundSessionUsages: NotRequired[list[DeviceBoundSessionWithUsage]]
    clientSecurityState: NotRequired[ClientSecurityState]
    siteHasCookieInOtherPartition: NotRequired[bool]
    appliedNetworkConditionsId: NotRequired[str]

class ResponseReceivedExtraInfoEvent(TypedDict):
    requestId: RequestId
    blockedCookies: list[BlockedSetCookieWithReason]
    headers: Headers
    resourceIPAddressSpace: IPAddressSpace
    statusCode: int
    headersText: NotRequired[str]
    cookiePartitionKey: NotRequired[CookiePartitionKey]
    cookiePartitionKeyOpaque: NotRequired[bool]
    exemptedCookies: NotRequired[list[ExemptedSetCookieWithReason]]

class ResponseReceivedEarlyHintsEvent(TypedDict):
    requestId: RequestId
    headers: Headers

class TrustTokenOperationDoneEvent(TypedDict):
    status: (
        Literal[
            "Ok",
            "InvalidArgument",
            "MissingIssuerKeys",
            "FailedPrecondition",
            "ResourceExhausted",
            "AlreadyExists",
            "ResourceLimited",
            "Unauthorized",
            "BadResponse",
            "InternalError",
            "UnknownError",
            "FulfilledLocally",
            "SiteIssuerLimit",
        ]
        | str
    )
    type: TrustTokenOperationType
    requestId: RequestId
    topLevelOrigin: NotRequired[str]
    issuerOrigin: NotRequired[str]
    issuedTokenCount: NotRequired[int]

class ReportingApiReportAddedEvent(TypedDict):
    report: ReportingApiReport

class ReportingApiReportUpdatedEvent(TypedDict):
    report: ReportingApiReport

class ReportingApiEndpointsChangedForOriginEvent(TypedDict):
    origin: str
    endpoints: list[ReportingApiEndpoint]

class DeviceBoundSessionsAddedEvent(TypedDict):
    sessions: list[DeviceBoundSession]

class DeviceBoundSessionEventOccurredEvent(TypedDict):
    eventId: DeviceBoundSessionEventId
    site: str
    succeeded: bool
    sessionId: NotRequired[str]
    creationEventDetails: NotRequired[CreationEventDetails]
    refreshEventDetails: NotRequired[RefreshEventDetails]
    terminationEventDetails: NotRequired[TerminationEventDetails]
    challengeEventDetails: NotRequired[ChallengeEventDetails]

DATA_RECEIVED: ProtocolEvent[DataReceivedEvent]
EVENT_SOURCE_MESSAGE_RECEIVED: ProtocolEvent[EventSourceMessageReceivedEvent]
LOADING_FAILED: ProtocolEvent[LoadingFailedEvent]
LOADING_FINISHED: ProtocolEvent[LoadingFinishedEvent]
REQUEST_SERVED_FROM_CACHE: ProtocolEvent[RequestServedFromCacheEvent]
REQUEST_WILL_BE_SENT: ProtocolEvent[RequestWillBeSentEvent]
RESOURCE_CHANGED_PRIORITY: ProtocolEvent[ResourceChangedPriorityEvent]
SIGNED_EXCHANGE_RECEIVED: ProtocolEvent[SignedExchangeReceivedEvent]
RESPONSE_RECEIVED: ProtocolEvent[ResponseReceivedEvent]
WEB_SOCKET_CLOSED: ProtocolEvent[WebSocketClosedEvent]
WEB_SOCKET_CREATED: ProtocolEvent[WebSocketCreatedEvent]
WEB_SOCKET_FRAME_ERROR: ProtocolEvent[WebSocketFrameErrorEvent]
WEB_SOCKET_FRAME_RECEIVED: ProtocolEvent[WebSocketFrameReceivedEvent]
WEB_SOCKET_FRAME_SENT: ProtocolEvent[WebSocketFrameSentEvent]
WEB_SOCKET_HANDSHAKE_RESPONSE_RECEIVED: ProtocolEvent[WebSocketHandshakeResponseReceivedEvent]
WEB_SOCKET_WILL_SEND_HANDSHAKE_REQUEST: ProtocolEvent[WebSocketWillSendHandshakeRequestEvent]
WEB_TRANSPORT_CREATED: ProtocolEvent[WebTransportCreatedEvent]
WEB_TRANSPORT_CONNECTION_ESTABLISHED: ProtocolEvent[WebTransportConnectionEstablishedEvent]
WEB_TRANSPORT_CLOSED: ProtocolEvent[WebTransportClosedEvent]
DIRECT_TCP_SOCKET_CREATED: ProtocolEvent[DirectTCPSocketCreatedEvent]
DIRECT_TCP_SOCKET_OPENED: ProtocolEvent[DirectTCPSocketOpenedEvent]
DIRECT_TCP_SOCKET_ABORTED: ProtocolEvent[DirectTCPSocketAbortedEvent]
DIRECT_TCP_SOCKET_CLOSED: ProtocolEvent[DirectTCPSocketClosedEvent]
DIRECT_TCP_SOCKET_CHUNK_SENT: ProtocolEvent[DirectTCPSocketChunkSentEvent]
DIRECT_TCP_SOCKET_CHUNK_RECEIVED: ProtocolEvent[DirectTCPSocketChunkReceivedEvent]
DIRECT_UDP_SOCKET_JOINED_MULTICAST_GROUP: ProtocolEvent[DirectUDPSocketJoinedMulticastGroupEvent]
DIRECT_UDP_SOCKET_LEFT_MULTICAST_GROUP: ProtocolEvent[DirectUDPSocketLeftMulticastGroupEvent]
DIRECT_UDP_SOCKET_CREATED: ProtocolEvent[DirectUDPSocketCreatedEvent]
DIRECT_UDP_SOCKET_OPENED: ProtocolEvent[DirectUDPSocketOpenedEvent]
DIRECT_UDP_SOCKET_ABORTED: ProtocolEvent[DirectUDPSocketAbortedEvent]
DIRECT_UDP_SOCKET_CLOSED: ProtocolEvent[DirectUDPSocketClosedEvent]
DIRECT_UDP_SOCKET_CHUNK_SENT: ProtocolEvent[DirectUDPSocketChunkSentEvent]
DIRECT_UDP_SOCKET_CHUNK_RECEIVED: ProtocolEvent[DirectUDPSocketChunkReceivedEvent]
REQUEST_WILL_BE_SENT_EXTRA_INFO: ProtocolEvent[RequestWillBeSentExtraInfoEvent]
RESPONSE_RECEIVED_EXTRA_INFO: ProtocolEvent[ResponseReceivedExtraInfoEvent]
RESPONSE_RECEIVED_EARLY_HINTS: ProtocolEvent[ResponseReceivedEarlyHintsEvent]
TRUST_TOKEN_OPERATION_DONE: ProtocolEvent[TrustTokenOperationDoneEvent]
POLICY_UPDATED: ProtocolEvent[dict[str, Any]]
REPORTING_API_REPORT_ADDED: ProtocolEvent[ReportingApiReportAddedEvent]
REPORTING_API_REPORT_UPDATED: ProtocolEvent[ReportingApiReportUpdatedEvent]
REPORTING_API_ENDPOINTS_CHANGED_FOR_ORIGIN: ProtocolEvent[ReportingApiEndpointsChangedForOriginEvent]
DEVICE_BOUND_SESSIONS_ADDED: ProtocolEvent[DeviceBoundSessionsAddedEvent]
DEVICE_BOUND_SESSION_EVENT_OCCURRED: ProtocolEvent[DeviceBoundSessionEventOccurredEvent]

def can_clear_browser_cache() -> Command[CanClearBrowserCacheResult]: ...
def can_clear_browser_cookies() -> Command[CanClearBrowserCookiesResult]: ...
def can_emulate_network_conditions() -> Command[CanEmulateNetworkConditionsResult]: ...
def clear_browser_cache() -> Command[dict[str, Any]]: ...
def clear_browser_cookies() -> Command[dict[str, Any]]: ...
def delete_cookies(
    *,
    name: str,
    url: str | None = None,
    domain: str | None = None,
    path: str | None = None,
    partition_key: CookiePartitionKey | None = None,
) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def emulate_network_conditions(
    *,
    offline: bool,
    latency: float,
    download_throughput: float,
    upload_throughput: float,
    connection_type: ConnectionType | None = None,
    packet_loss: float | None = None,
    packet_queue_length: int | None = None,
    packet_reordering: bool | None = None,
) -> Command[dict[str, Any]]: ...
def emulate_network_conditions_by_rule(
    *,
    offline: bool | None = None,
    emulate_offline_service_worker: bool | None = None,
    matched_network_conditions: list[NetworkConditions],
) -> Command[EmulateNetworkConditionsByRuleResult]: ...
def override_network_state(
    *,
    offline: bool,
    latency: float,
    download_throughput: float,
    upload_throughput: float,
    connection_type: ConnectionType | None = None,
) -> Command[dict[str, Any]]: ...
def enable(
    *,
    max_total_buffer_size: int | None = None,
    max_resource_buffer_size: int | None = None,
    max_post_data_size: int | None = None,
    report_direct_socket_traffic: bool | None = None,
    enable_durable_messages: bool | None = None,
) -> Command[dict[str, Any]]: ...
def configure_durable_messages(
    *, max_total_buffer_size: int | None = None, max_resource_buffer_size: int | None = None
) -> Command[dict[str, Any]]: ...
def get_all_cookies() -> Command[GetAllCookiesResult]: ...
def get_certificate(*, origin: str) -> Command[GetCertificateResult]: ...
def get_cookies(*, urls: list[str] | None = None) -> Command[GetCookiesResult]: ...
def get_response_body(*, request_id: RequestId) -> Command[GetResponseBodyResult]: ...
def get_request_post_data(*, request_id: RequestId) -> Command[GetRequestPostDataResult]: ...
def replay_xhr(*, request_id: RequestId) -> Command[dict[str, Any]]: ...
def search_in_response_body(
    *, request_id: RequestId, query: str, case_sensitive: bool | None = None, is_regex: bool | None = None
) -> Command[SearchInResponseBodyResult]: ...
def set_blocked_ur_ls(
    *, url_patterns: list[BlockPattern] | None = None, urls: list[str] | None = None
) -> Command[dict[str, Any]]: ...
def set_bypass_service_worker(*, bypass: bool) -> Command[dict[str, Any]]: ...
def set_cache_disabled(*, cache_disabled: bool) -> Command[dict[str, Any]]: ...
def set_cookie(
    *,
    name: str,
    value: str,
    url: str | None = None,
    domain: str | None = None,
    path: str | None = None,
    secure: bool | None = None,
    http_only: bool | None = None,
    same_site: CookieSameSite | None = None,
    expires: TimeSinceEpoch | None = None,
    priority: CookiePriority | None = None,
    source_scheme: CookieSourceScheme | None = None,
    source_port: int | None = None,
    partition_key: CookiePartitionKey | None = None,
) -> Command[SetCookieResult]: ...
def set_cookies(*, cookies: list[CookieParam]) -> Command[dict[str, Any]]: ...
def set_extra_http_headers(*, headers: Headers) -> Command[dict[str, Any]]: ...
def set_attach_debug_stack(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_user_agent_override(
    *,
    user_agent: str,
    accept_language: str | None = None,
    platform: str | None = None,
    user_agent_metadata: _emulation.UserAgentMetadata | None = None,
) -> Command[dict[str, Any]]: ...
def stream_resource_content(*, request_id: RequestId) -> Command[StreamResourceContentResult]: ...
def get_security_isolation_status(
    *, frame_id: _page.FrameId | None = None
) -> Command[GetSecurityIsolationStatusResult]: ...
def enable_reporting_api(*, enable: bool) -> Command[dict[str, Any]]: ...
def enable_device_bound_sessions(*, enable: bool) -> Command[dict[str, Any]]: ...
def delete_device_bound_session(*, key: DeviceBoundSessionKey) -> Command[dict[str, Any]]: ...
def fetch_schemeful_site(*, origin: str) -> Command[FetchSchemefulSiteResult]: ...
def load_network_resource(
    *, frame_id: _page.FrameId | None = None, url: str, options: LoadNetworkResourceOptions
) -> Command[LoadNetworkResourceResult]: ...
def set_cookie_controls(*, enable_third_party_cookie_restriction: bool) -> Command[dict[str, Any]]: ...
