"""The Network domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from cdp_replay.cdp.domains import runtime as _runtime

    class AdAncestry(TypedDict):
        ancestryChain: list[AdScriptIdentifier]
        rootScriptFilterlistRule: NotRequired[str]

    class AdProvenance(TypedDict):
        filterlistRule: NotRequired[str]
        adScriptAncestry: NotRequired[AdAncestry]

    class AdScriptIdentifier(TypedDict):
        scriptId: str
        debuggerId: str
        name: str

    class AssociatedCookie(TypedDict):
        cookie: Cookie
        blockedReasons: list[str]
        exemptionReason: NotRequired[str]

    class BlockedSetCookieWithReason(TypedDict):
        blockedReasons: list[str]
        cookieLine: str
        cookie: NotRequired[Cookie]

    class ClientSecurityState(TypedDict):
        initiatorIsSecureContext: bool
        initiatorIPAddressSpace: str
        localNetworkAccessRequestPolicy: str

    class ConnectTiming(TypedDict):
        requestTime: float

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
        sameSite: NotRequired[str]
        priority: str
        sourceScheme: str
        sourcePort: int
        partitionKey: NotRequired[CookiePartitionKey]
        partitionKeyOpaque: NotRequired[bool]

    class CookieParam(TypedDict):
        name: str
        value: str
        url: NotRequired[str]
        domain: NotRequired[str]
        path: NotRequired[str]
        secure: NotRequired[bool]
        httpOnly: NotRequired[bool]
        sameSite: NotRequired[str]
        expires: NotRequired[float]
        priority: NotRequired[str]
        sourceScheme: NotRequired[str]
        sourcePort: NotRequired[int]
        partitionKey: NotRequired[CookiePartitionKey]

    class CookiePartitionKey(TypedDict):
        topLevelSite: str
        hasCrossSiteAncestor: bool

    class CorsErrorStatus(TypedDict):
        corsError: str
        failedParameter: str

    class DataReceivedEvent(TypedDict):
        requestId: str
        timestamp: float
        dataLength: int
        encodedDataLength: int
        data: NotRequired[str]

    class DeviceBoundSessionKey(TypedDict):
        site: str
        id: str

    class DeviceBoundSessionWithUsage(TypedDict):
        sessionKey: DeviceBoundSessionKey
        usage: str

    class ExemptedSetCookieWithReason(TypedDict):
        exemptionReason: str
        cookieLine: str
        cookie: Cookie

    class GetRequestPostDataResult(TypedDict):
        postData: str
        base64Encoded: bool

    class GetResponseBodyResult(TypedDict):
        body: str
        base64Encoded: bool

    class Initiator(TypedDict):
        type: str
        stack: NotRequired[_runtime.StackTrace]
        url: NotRequired[str]
        lineNumber: NotRequired[float]
        columnNumber: NotRequired[float]
        requestId: NotRequired[str]

    class LoadingFailedEvent(TypedDict):
        requestId: str
        timestamp: float
        type: str
        errorText: str
        canceled: NotRequired[bool]
        blockedReason: NotRequired[str]
        corsErrorStatus: NotRequired[CorsErrorStatus]

    class LoadingFinishedEvent(TypedDict):
        requestId: str
        timestamp: float
        encodedDataLength: float

    class PostDataEntry(TypedDict):
        bytes: NotRequired[str]

    class Request(TypedDict):
        url: str
        urlFragment: NotRequired[str]
        method: str
        headers: dict[str, Any]
        postData: NotRequired[str]
        hasPostData: NotRequired[bool]
        postDataEntries: NotRequired[list[PostDataEntry]]
        mixedContentType: NotRequired[str]
        initialPriority: str
        referrerPolicy: str
        isLinkPreload: NotRequired[bool]
        trustTokenParams: NotRequired[TrustTokenParams]
        isSameSite: NotRequired[bool]
        isAdRelated: NotRequired[bool]

    class RequestWillBeSentEvent(TypedDict):
        requestId: str
        loaderId: str
        documentURL: str
        request: Request
        timestamp: float
        wallTime: float
        initiator: Initiator
        redirectHasExtraInfo: bool
        redirectResponse: NotRequired[Response]
        type: NotRequired[str]
        frameId: NotRequired[str]
        hasUserGesture: NotRequired[bool]
        renderBlockingBehavior: NotRequired[str]

    class RequestWillBeSentExtraInfoEvent(TypedDict):
        requestId: str
        associatedCookies: list[AssociatedCookie]
        headers: dict[str, Any]
        connectTiming: ConnectTiming
        deviceBoundSessionUsages: NotRequired[list[DeviceBoundSessionWithUsage]]
        clientSecurityState: NotRequired[ClientSecurityState]
        siteHasCookieInOtherPartition: NotRequired[bool]
        appliedNetworkConditionsId: NotRequired[str]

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

    class Response(TypedDict):
        url: str
        status: int
        statusText: str
        headers: dict[str, Any]
        headersText: NotRequired[str]
        mimeType: str
        charset: str
        requestHeaders: NotRequired[dict[str, Any]]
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
        serviceWorkerResponseSource: NotRequired[str]
        responseTime: NotRequired[float]
        cacheStorageCacheName: NotRequired[str]
        protocol: NotRequired[str]
        alternateProtocolUsage: NotRequired[str]
        securityState: str
        securityDetails: NotRequired[SecurityDetails]

    class ResponseReceivedEvent(TypedDict):
        requestId: str
        loaderId: str
        timestamp: float
        type: str
        response: Response
        hasExtraInfo: bool
        frameId: NotRequired[str]

    class ResponseReceivedExtraInfoEvent(TypedDict):
        requestId: str
        blockedCookies: list[BlockedSetCookieWithReason]
        headers: dict[str, Any]
        resourceIPAddressSpace: str
        statusCode: int
        headersText: NotRequired[str]
        cookiePartitionKey: NotRequired[CookiePartitionKey]
        cookiePartitionKeyOpaque: NotRequired[bool]
        exemptedCookies: NotRequired[list[ExemptedSetCookieWithReason]]

    class SecurityDetails(TypedDict):
        protocol: str
        keyExchange: str
        keyExchangeGroup: NotRequired[str]
        cipher: str
        mac: NotRequired[str]
        certificateId: int
        subjectName: str
        sanList: list[str]
        issuer: str
        validFrom: float
        validTo: float
        signedCertificateTimestampList: list[SignedCertificateTimestamp]
        certificateTransparencyCompliance: str
        serverSignatureAlgorithm: NotRequired[int]
        encryptedClientHello: bool

    class ServiceWorkerRouterInfo(TypedDict):
        ruleIdMatched: NotRequired[int]
        matchedSourceType: NotRequired[str]
        actualSourceType: NotRequired[str]

    class SignedCertificateTimestamp(TypedDict):
        status: str
        origin: str
        logDescription: str
        logId: str
        timestamp: float
        hashAlgorithm: str
        signatureAlgorithm: str
        signatureData: str

    class StreamResourceContentResult(TypedDict):
        bufferedData: str

    class TrustTokenParams(TypedDict):
        operation: str
        refreshPolicy: str
        issuers: NotRequired[list[str]]

    class WebSocketClosedEvent(TypedDict):
        requestId: str
        timestamp: float

    class WebSocketCreatedEvent(TypedDict):
        requestId: str
        url: str
        initiator: NotRequired[Initiator]

    class WebSocketFrame(TypedDict):
        opcode: float
        mask: bool
        payloadData: str

    class WebSocketFrameReceivedEvent(TypedDict):
        requestId: str
        timestamp: float
        response: WebSocketFrame

    class WebSocketFrameSentEvent(TypedDict):
        requestId: str
        timestamp: float
        response: WebSocketFrame


DATA_RECEIVED: ProtocolEvent[DataReceivedEvent] = ProtocolEvent("Network.dataReceived")
LOADING_FAILED: ProtocolEvent[LoadingFailedEvent] = ProtocolEvent("Network.loadingFailed")
LOADING_FINISHED: ProtocolEvent[LoadingFinishedEvent] = ProtocolEvent("Network.loadingFinished")
REQUEST_WILL_BE_SENT: ProtocolEvent[RequestWillBeSentEvent] = ProtocolEvent("Network.requestWillBeSent")
REQUEST_WILL_BE_SENT_EXTRA_INFO: ProtocolEvent[RequestWillBeSentExtraInfoEvent] = ProtocolEvent(
    "Network.requestWillBeSentExtraInfo"
)
RESPONSE_RECEIVED: ProtocolEvent[ResponseReceivedEvent] = ProtocolEvent("Network.responseReceived")
RESPONSE_RECEIVED_EXTRA_INFO: ProtocolEvent[ResponseReceivedExtraInfoEvent] = ProtocolEvent(
    "Network.responseReceivedExtraInfo"
)
WEB_SOCKET_CLOSED: ProtocolEvent[WebSocketClosedEvent] = ProtocolEvent("Network.webSocketClosed")
WEB_SOCKET_CREATED: ProtocolEvent[WebSocketCreatedEvent] = ProtocolEvent("Network.webSocketCreated")
WEB_SOCKET_FRAME_RECEIVED: ProtocolEvent[WebSocketFrameReceivedEvent] = ProtocolEvent("Network.webSocketFrameReceived")
WEB_SOCKET_FRAME_SENT: ProtocolEvent[WebSocketFrameSentEvent] = ProtocolEvent("Network.webSocketFrameSent")


def configure_durable_messages(
    *, max_total_buffer_size: int | None = None, max_resource_buffer_size: int | None = None
) -> Command[dict[str, Any]]:
    return Command(
        "Network.configureDurableMessages",
        {"maxTotalBufferSize": max_total_buffer_size, "maxResourceBufferSize": max_resource_buffer_size},
    )


def enable(
    *,
    max_total_buffer_size: int | None = None,
    max_resource_buffer_size: int | None = None,
    max_post_data_size: int | None = None,
    report_direct_socket_traffic: bool | None = None,
    enable_durable_messages: bool | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Network.enable",
        {
            "maxTotalBufferSize": max_total_buffer_size,
            "maxResourceBufferSize": max_resource_buffer_size,
            "maxPostDataSize": max_post_data_size,
            "reportDirectSocketTraffic": report_direct_socket_traffic,
            "enableDurableMessages": enable_durable_messages,
        },
    )


def get_request_post_data(*, request_id: str) -> Command[GetRequestPostDataResult]:
    return Command("Network.getRequestPostData", {"requestId": request_id})


def get_response_body(*, request_id: str) -> Command[GetResponseBodyResult]:
    return Command("Network.getResponseBody", {"requestId": request_id})


def set_bypass_service_worker(*, bypass: bool) -> Command[dict[str, Any]]:
    return Command("Network.setBypassServiceWorker", {"bypass": bypass})


def set_cache_disabled(*, cache_disabled: bool) -> Command[dict[str, Any]]:
    return Command("Network.setCacheDisabled", {"cacheDisabled": cache_disabled})


def stream_resource_content(*, request_id: str) -> Command[StreamResourceContentResult]:
    return Command("Network.streamResourceContent", {"requestId": request_id})
