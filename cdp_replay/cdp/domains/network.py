"""The Network domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Network",
    commands={
        "can_clear_browser_cache": "canClearBrowserCache",
        "can_clear_browser_cookies": "canClearBrowserCookies",
        "can_emulate_network_conditions": "canEmulateNetworkConditions",
        "clear_browser_cache": "clearBrowserCache",
        "clear_browser_cookies": "clearBrowserCookies",
        "delete_cookies": "deleteCookies name url? domain? path? partitionKey?",
        "disable": "disable",
        "emulate_network_conditions": (
            "emulateNetworkConditions offline latency downloadThroughput "
            "uploadThroughput connectionType? packetLoss? packetQueueLength? "
            "packetReordering?"
        ),
        "emulate_network_conditions_by_rule": (
            "emulateNetworkConditionsByRule offline? emulateOfflineServiceWorker? matchedNetworkConditions"
        ),
        "override_network_state": (
            "overrideNetworkState offline latency downloadThroughput uploadThroughput connectionType?"
        ),
        "enable": (
            "enable maxTotalBufferSize? maxResourceBufferSize? maxPostDataSize? "
            "reportDirectSocketTraffic? enableDurableMessages?"
        ),
        "configure_durable_messages": "configureDurableMessages maxTotalBufferSize? maxResourceBufferSize?",
        "get_all_cookies": "getAllCookies",
        "get_certificate": "getCertificate origin",
        "get_cookies": "getCookies urls?",
        "get_response_body": "getResponseBody requestId",
        "get_request_post_data": "getRequestPostData requestId",
        "replay_xhr": "replayXHR requestId",
        "search_in_response_body": "searchInResponseBody requestId query caseSensitive? isRegex?",
        "set_blocked_ur_ls": "setBlockedURLs urlPatterns? urls?",
        "set_bypass_service_worker": "setBypassServiceWorker bypass",
        "set_cache_disabled": "setCacheDisabled cacheDisabled",
        "set_cookie": (
            "setCookie name value url? domain? path? secure? httpOnly? sameSite? "
            "expires? priority? sourceScheme? sourcePort? partitionKey?"
        ),
        "set_cookies": "setCookies cookies",
        "set_extra_http_headers": "setExtraHTTPHeaders headers",
        "set_attach_debug_stack": "setAttachDebugStack enabled",
        "set_user_agent_override": ("setUserAgentOverride userAgent acceptLanguage? platform? userAgentMetadata?"),
        "stream_resource_content": "streamResourceContent requestId",
        "get_security_isolation_status": "getSecurityIsolationStatus frameId?",
        "enable_reporting_api": "enableReportingApi enable",
        "enable_device_bound_sessions": "enableDeviceBoundSessions enable",
        "delete_device_bound_session": "deleteDeviceBoundSession key",
        "fetch_schemeful_site": "fetchSchemefulSite origin",
        "load_network_resource": "loadNetworkResource frameId? url options",
        "set_cookie_controls": "setCookieControls enableThirdPartyCookieRestriction",
    },
    events={
        "DATA_RECEIVED": "dataReceived",
        "EVENT_SOURCE_MESSAGE_RECEIVED": "eventSourceMessageReceived",
        "LOADING_FAILED": "loadingFailed",
        "LOADING_FINISHED": "loadingFinished",
        "REQUEST_SERVED_FROM_CACHE": "requestServedFromCache",
        "REQUEST_WILL_BE_SENT": "requestWillBeSent",
        "RESOURCE_CHANGED_PRIORITY": "resourceChangedPriority",
        "SIGNED_EXCHANGE_RECEIVED": "signedExchangeReceived",
        "RESPONSE_RECEIVED": "responseReceived",
        "WEB_SOCKET_CLOSED": "webSocketClosed",
        "WEB_SOCKET_CREATED": "webSocketCreated",
        "WEB_SOCKET_FRAME_ERROR": "webSocketFrameError",
        "WEB_SOCKET_FRAME_RECEIVED": "webSocketFrameReceived",
        "WEB_SOCKET_FRAME_SENT": "webSocketFrameSent",
        "WEB_SOCKET_HANDSHAKE_RESPONSE_RECEIVED": "webSocketHandshakeResponseReceived",
        "WEB_SOCKET_WILL_SEND_HANDSHAKE_REQUEST": "webSocketWillSendHandshakeRequest",
        "WEB_TRANSPORT_CREATED": "webTransportCreated",
        "WEB_TRANSPORT_CONNECTION_ESTABLISHED": "webTransportConnectionEstablished",
        "WEB_TRANSPORT_CLOSED": "webTransportClosed",
        "DIRECT_TCP_SOCKET_CREATED": "directTCPSocketCreated",
        "DIRECT_TCP_SOCKET_OPENED": "directTCPSocketOpened",
        "DIRECT_TCP_SOCKET_ABORTED": "directTCPSocketAborted",
        "DIRECT_TCP_SOCKET_CLOSED": "directTCPSocketClosed",
        "DIRECT_TCP_SOCKET_CHUNK_SENT": "directTCPSocketChunkSent",
        "DIRECT_TCP_SOCKET_CHUNK_RECEIVED": "directTCPSocketChunkReceived",
        "DIRECT_UDP_SOCKET_JOINED_MULTICAST_GROUP": "directUDPSocketJoinedMulticastGroup",
        "DIRECT_UDP_SOCKET_LEFT_MULTICAST_GROUP": "directUDPSocketLeftMulticastGroup",
        "DIRECT_UDP_SOCKET_CREATED": "directUDPSocketCreated",
        "DIRECT_UDP_SOCKET_OPENED": "directUDPSocketOpened",
        "DIRECT_UDP_SOCKET_ABORTED": "directUDPSocketAborted",
        "DIRECT_UDP_SOCKET_CLOSED": "directUDPSocketClosed",
        "DIRECT_UDP_SOCKET_CHUNK_SENT": "directUDPSocketChunkSent",
        "DIRECT_UDP_SOCKET_CHUNK_RECEIVED": "directUDPSocketChunkReceived",
        "REQUEST_WILL_BE_SENT_EXTRA_INFO": "requestWillBeSentExtraInfo",
        "RESPONSE_RECEIVED_EXTRA_INFO": "responseReceivedExtraInfo",
        "RESPONSE_RECEIVED_EARLY_HINTS": "responseReceivedEarlyHints",
        "TRUST_TOKEN_OPERATION_DONE": "trustTokenOperationDone",
        "POLICY_UPDATED": "policyUpdated",
        "REPORTING_API_REPORT_ADDED": "reportingApiReportAdded",
        "REPORTING_API_REPORT_UPDATED": "reportingApiReportUpdated",
        "REPORTING_API_ENDPOINTS_CHANGED_FOR_ORIGIN": "reportingApiEndpointsChangedForOrigin",
        "DEVICE_BOUND_SESSIONS_ADDED": "deviceBoundSessionsAdded",
        "DEVICE_BOUND_SESSION_EVENT_OCCURRED": "deviceBoundSessionEventOccurred",
    },
    types={
        "ResourceType": str,
        "LoaderId": str,
        "RequestId": str,
        "ErrorReason": str,
        "TimeSinceEpoch": float,
        "MonotonicTime": float,
        "Headers": dict,
        "ConnectionType": str,
        "CookieSameSite": str,
        "CookiePriority": str,
        "CookieSourceScheme": str,
        "ResourceTiming": (
            "requestTime proxyStart proxyEnd dnsStart dnsEnd connectStart "
            "connectEnd sslStart sslEnd workerStart workerReady workerFetchStart "
            "workerRespondWithSettled workerRouterEvaluationStart? "
            "workerCacheLookupStart? sendStart sendEnd pushStart pushEnd "
            "receiveHeadersStart receiveHeadersEnd"
        ),
        "ResourcePriority": str,
        "RenderBlockingBehavior": str,
        "PostDataEntry": "bytes?",
        "Request": (
            "url urlFragment? method headers postData? hasPostData? "
            "postDataEntries? mixedContentType? initialPriority referrerPolicy "
            "isLinkPreload? trustTokenParams? isSameSite? isAdRelated?"
        ),
        "SignedCertificateTimestamp": (
            "status origin logDescription logId timestamp hashAlgorithm signatureAlgorithm signatureData"
        ),
        "SecurityDetails": (
            "protocol keyExchange keyExchangeGroup? cipher mac? certificateId "
            "subjectName sanList issuer validFrom validTo "
            "signedCertificateTimestampList certificateTransparencyCompliance "
            "serverSignatureAlgorithm? encryptedClientHello"
        ),
        "CertificateTransparencyCompliance": str,
        "BlockedReason": str,
        "CorsError": str,
        "CorsErrorStatus": "corsError failedParameter",
        "ServiceWorkerResponseSource": str,
        "TrustTokenParams": "operation refreshPolicy issuers?",
        "TrustTokenOperationType": str,
        "AlternateProtocolUsage": str,
        "ServiceWorkerRouterSource": str,
        "ServiceWorkerRouterInfo": "ruleIdMatched? matchedSourceType? actualSourceType?",
        "Response": (
            "url status statusText headers headersText? mimeType charset "
            "requestHeaders? requestHeadersText? connectionReused connectionId "
            "remoteIPAddress? remotePort? fromDiskCache? fromServiceWorker? "
            "fromPrefetchCache? fromEarlyHints? serviceWorkerRouterInfo? "
            "encodedDataLength timing? serviceWorkerResponseSource? responseTime? "
            "cacheStorageCacheName? protocol? alternateProtocolUsage? securityState "
            "securityDetails?"
        ),
        "WebSocketRequest": "headers",
        "WebSocketResponse": ("status statusText headers headersText? requestHeaders? requestHeadersText?"),
        "WebSocketFrame": "opcode mask payloadData",
        "CachedResource": "url type response? bodySize",
        "Initiator": "type stack? url? lineNumber? columnNumber? requestId?",
        "CookiePartitionKey": "topLevelSite hasCrossSiteAncestor",
        "Cookie": (
            "name value domain path expires size httpOnly secure session sameSite? "
            "priority sourceScheme sourcePort partitionKey? partitionKeyOpaque?"
        ),
        "SetCookieBlockedReason": str,
        "CookieBlockedReason": str,
        "CookieExemptionReason": str,
        "BlockedSetCookieWithReason": "blockedReasons cookieLine cookie?",
        "ExemptedSetCookieWithReason": "exemptionReason cookieLine cookie",
        "AssociatedCookie": "cookie blockedReasons exemptionReason?",
        "CookieParam": (
            "name value url? domain? path? secure? httpOnly? sameSite? expires? "
            "priority? sourceScheme? sourcePort? partitionKey?"
        ),
        "AuthChallenge": "source? origin scheme realm",
        "AuthChallengeResponse": "response username? password?",
        "SignedExchangeSignature": (
            "label signature integrity certUrl? certSha256? validityUrl date expires certificates?"
        ),
        "SignedExchangeHeader": "requestUrl responseCode responseHeaders signatures headerIntegrity",
        "SignedExchangeErrorField": str,
        "SignedExchangeError": "message signatureIndex? errorField?",
        "SignedExchangeInfo": "outerResponse hasExtraInfo header? securityDetails? errors?",
        "NetworkConditions": (
            "urlPattern latency downloadThroughput uploadThroughput connectionType? "
            "packetLoss? packetQueueLength? packetReordering? offline?"
        ),
        "BlockPattern": "urlPattern block",
        "DirectSocketDnsQueryType": str,
        "DirectTCPSocketOptions": ("noDelay keepAliveDelay? sendBufferSize? receiveBufferSize? dnsQueryType?"),
        "DirectUDPSocketOptions": (
            "remoteAddr? remotePort? localAddr? localPort? dnsQueryType? "
            "sendBufferSize? receiveBufferSize? multicastLoopback? "
            "multicastTimeToLive? multicastAllowAddressSharing?"
        ),
        "DirectUDPMessage": "data remoteAddr? remotePort?",
        "LocalNetworkAccessRequestPolicy": str,
        "IPAddressSpace": str,
        "ConnectTiming": "requestTime",
        "ClientSecurityState": ("initiatorIsSecureContext initiatorIPAddressSpace localNetworkAccessRequestPolicy"),
        "AdScriptIdentifier": "scriptId debuggerId name",
        "AdAncestry": "ancestryChain rootScriptFilterlistRule?",
        "AdProvenance": "filterlistRule? adScriptAncestry?",
        "CrossOriginOpenerPolicyValue": str,
        "CrossOriginOpenerPolicyStatus": "value reportOnlyValue reportingEndpoint? reportOnlyReportingEndpoint?",
        "CrossOriginEmbedderPolicyValue": str,
        "CrossOriginEmbedderPolicyStatus": "value reportOnlyValue reportingEndpoint? reportOnlyReportingEndpoint?",
        "ContentSecurityPolicySource": str,
        "ContentSecurityPolicyStatus": "effectiveDirectives isEnforced source",
        "SecurityIsolationStatus": "coop? coep? csp?",
        "ReportStatus": str,
        "ReportId": str,
        "ReportingApiReport": ("id initiatorUrl destination type timestamp depth completedAttempts body status"),
        "ReportingApiEndpoint": "url groupName",
        "DeviceBoundSessionKey": "site id",
        "DeviceBoundSessionWithUsage": "sessionKey usage",
        "DeviceBoundSessionCookieCraving": "name domain path secure httpOnly sameSite?",
        "DeviceBoundSessionUrlRule": "ruleType hostPattern pathPrefix",
        "DeviceBoundSessionInclusionRules": "origin includeSite urlRules",
        "DeviceBoundSession": (
            "key refreshUrl inclusionRules cookieCravings expiryDate cachedChallenge? allowedRefreshInitiators"
        ),
        "DeviceBoundSessionEventId": str,
        "DeviceBoundSessionFetchResult": str,
        "DeviceBoundSessionFailedRequest": "requestUrl netError? responseError? responseErrorBody?",
        "CreationEventDetails": "fetchResult newSession? failedRequest?",
        "RefreshEventDetails": ("refreshResult fetchResult? newSession? wasFullyProactiveRefresh failedRequest?"),
        "TerminationEventDetails": "deletionReason",
        "ChallengeEventDetails": "challengeResult challenge",
        "LoadNetworkResourcePageResult": "success netError? netErrorName? httpStatusCode? stream? headers?",
        "LoadNetworkResourceOptions": "disableCache includeCredentials",
        "CanClearBrowserCacheResult": "result",
        "CanClearBrowserCookiesResult": "result",
        "CanEmulateNetworkConditionsResult": "result",
        "EmulateNetworkConditionsByRuleResult": "ruleIds",
        "GetAllCookiesResult": "cookies",
        "GetCertificateResult": "tableNames",
        "GetCookiesResult": "cookies",
        "GetResponseBodyResult": "body base64Encoded",
        "GetRequestPostDataResult": "postData base64Encoded",
        "SearchInResponseBodyResult": "result",
        "SetCookieResult": "success",
        "StreamResourceContentResult": "bufferedData",
        "GetSecurityIsolationStatusResult": "status",
        "FetchSchemefulSiteResult": "schemefulSite",
        "LoadNetworkResourceResult": "resource",
        "DataReceivedEvent": "requestId timestamp dataLength encodedDataLength data?",
        "EventSourceMessageReceivedEvent": "requestId timestamp eventName eventId data",
        "LoadingFailedEvent": ("requestId timestamp type errorText canceled? blockedReason? corsErrorStatus?"),
        "LoadingFinishedEvent": "requestId timestamp encodedDataLength",
        "RequestServedFromCacheEvent": "requestId",
        "RequestWillBeSentEvent": (
            "requestId loaderId documentURL request timestamp wallTime initiator "
            "redirectHasExtraInfo redirectResponse? type? frameId? hasUserGesture? "
            "renderBlockingBehavior?"
        ),
        "ResourceChangedPriorityEvent": "requestId newPriority timestamp",
        "SignedExchangeReceivedEvent": "requestId info",
        "ResponseReceivedEvent": "requestId loaderId timestamp type response hasExtraInfo frameId?",
        "WebSocketClosedEvent": "requestId timestamp",
        "WebSocketCreatedEvent": "requestId url initiator?",
        "WebSocketFrameErrorEvent": "requestId timestamp errorMessage",
        "WebSocketFrameReceivedEvent": "requestId timestamp response",
        "WebSocketFrameSentEvent": "requestId timestamp response",
        "WebSocketHandshakeResponseReceivedEvent": "requestId timestamp response",
        "WebSocketWillSendHandshakeRequestEvent": "requestId timestamp wallTime request",
        "WebTransportCreatedEvent": "transportId url timestamp initiator?",
        "WebTransportConnectionEstablishedEvent": "transportId timestamp",
        "WebTransportClosedEvent": "transportId timestamp",
        "DirectTCPSocketCreatedEvent": "identifier remoteAddr remotePort options timestamp initiator?",
        "DirectTCPSocketOpenedEvent": "identifier remoteAddr remotePort timestamp localAddr? localPort?",
        "DirectTCPSocketAbortedEvent": "identifier errorMessage timestamp",
        "DirectTCPSocketClosedEvent": "identifier timestamp",
        "DirectTCPSocketChunkSentEvent": "identifier data timestamp",
        "DirectTCPSocketChunkReceivedEvent": "identifier data timestamp",
        "DirectUDPSocketJoinedMulticastGroupEvent": "identifier IPAddress",
        "DirectUDPSocketLeftMulticastGroupEvent": "identifier IPAddress",
        "DirectUDPSocketCreatedEvent": "identifier options timestamp initiator?",
        "DirectUDPSocketOpenedEvent": "identifier localAddr localPort timestamp remoteAddr? remotePort?",
        "DirectUDPSocketAbortedEvent": "identifier errorMessage timestamp",
        "DirectUDPSocketClosedEvent": "identifier timestamp",
        "DirectUDPSocketChunkSentEvent": "identifier message timestamp",
        "DirectUDPSocketChunkReceivedEvent": "identifier message timestamp",
        "RequestWillBeSentExtraInfoEvent": (
            "requestId associatedCookies headers connectTiming "
            "deviceBoundSessionUsages? clientSecurityState? "
            "siteHasCookieInOtherPartition? appliedNetworkConditionsId?"
        ),
        "ResponseReceivedExtraInfoEvent": (
            "requestId blockedCookies headers resourceIPAddressSpace statusCode "
            "headersText? cookiePartitionKey? cookiePartitionKeyOpaque? "
            "exemptedCookies?"
        ),
        "ResponseReceivedEarlyHintsEvent": "requestId headers",
        "TrustTokenOperationDoneEvent": "status type requestId topLevelOrigin? issuerOrigin? issuedTokenCount?",
        "ReportingApiReportAddedEvent": "report",
        "ReportingApiReportUpdatedEvent": "report",
        "ReportingApiEndpointsChangedForOriginEvent": "origin endpoints",
        "DeviceBoundSessionsAddedEvent": "sessions",
        "DeviceBoundSessionEventOccurredEvent": (
            "eventId site succeeded sessionId? creationEventDetails? "
            "refreshEventDetails? terminationEventDetails? challengeEventDetails?"
        ),
    },
)
