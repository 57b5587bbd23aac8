"""The Audits domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Audits",
    commands={
        "get_encoded_response": "getEncodedResponse requestId encoding quality? sizeOnly?",
        "disable": "disable",
        "enable": "enable",
        "check_forms_issues": "checkFormsIssues",
    },
    events={
        "ISSUE_ADDED": "issueAdded",
    },
    types={
        "AffectedCookie": "name path domain",
        "AffectedRequest": "requestId? url",
        "AffectedFrame": "frameId",
        "CookieExclusionReason": str,
        "CookieWarningReason": str,
        "CookieOperation": str,
        "InsightType": str,
        "CookieIssueInsight": "type tableEntryUrl?",
        "CookieIssueDetails": (
            "cookie? rawCookieLine? cookieWarningReasons cookieExclusionReasons "
            "operation siteForCookies? cookieUrl? request? insight?"
        ),
        "PerformanceIssueType": str,
        "PerformanceIssueDetails": "performanceIssueType sourceCodeLocation?",
        "MixedContentResolutionStatus": str,
        "MixedContentResourceType": str,
        "MixedContentIssueDetails": ("resourceType? resolutionStatus insecureURL mainResourceURL request? frame?"),
        "BlockedByResponseReason": str,
        "BlockedByResponseIssueDetails": "request parentFrame? blockedFrame? reason",
        "HeavyAdResolutionStatus": str,
        "HeavyAdReason": str,
        "HeavyAdIssueDetails": "resolution reason frame",
        "ContentSecurityPolicyViolationType": str,
        "SourceCodeLocation": "scriptId? url lineNumber columnNumber",
        "ContentSecurityPolicyIssueDetails": (
            "blockedURL? violatedDirective isReportOnly "
            "contentSecurityPolicyViolationType frameAncestor? sourceCodeLocation? "
            "violatingNodeId?"
        ),
        "SharedArrayBufferIssueType": str,
        "SharedArrayBufferIssueDetails": "sourceCodeLocation isWarning type",
        "CorsIssueDetails": (
            "corsErrorStatus isWarning request location? initiatorOrigin? resourceIPAddressSpace? clientSecurityState?"
        ),
        "SharedDictionaryError": str,
        "SRIMessageSignatureError": str,
        "UnencodedDigestError": str,
        "ConnectionAllowlistError": str,
        "QuirksModeIssueDetails": "isLimitedQuirksMode documentNodeId url frameId loaderId",
        "NavigatorUserAgentIssueDetails": "url location?",
        "SharedDictionaryIssueDetails": "sharedDictionaryError request",
        "SRIMessageSignatureIssueDetails": "error signatureBase integrityAssertions request",
        "UnencodedDigestIssueDetails": "error request",
        "ConnectionAllowlistIssueDetails": "error request",
        "GenericIssueErrorType": str,
        "GenericIssueDetails": "errorType frameId? violatingNodeId? violatingNodeAttribute? request?",
        "DeprecationIssueDetails": "affectedFrame? sourceCodeLocation type",
        "BounceTrackingIssueDetails": "trackingSites",
        "CookieDeprecationMetadataIssueDetails": "allowedSites optOutPercentage isOptOutTopLevel operation",
        "ClientHintIssueReason": str,
        "FederatedAuthRequestIssueDetails": "federatedAuthRequestIssueReason",
        "FederatedAuthRequestIssueReason": str,
        "FederatedAuthUserInfoRequestIssueDetails": "federatedAuthUserInfoRequestIssueReason",
        "FederatedAuthUserInfoRequestIssueReason": str,
        "EmailVerificationRequestIssueDetails": "emailVerificationRequestIssueReason",
        "EmailVerificationRequestIssueReason": str,
        "ClientHintIssueDetails": "sourceCodeLocation clientHintIssueReason",
        "FailedRequestInfo": "url failureMessage requestId?",
        "PartitioningBlobURLInfo": str,
        "PartitioningBlobURLIssueDetails": "url partitioningBlobURLInfo",
        "ElementAccessibilityIssueReason": str,
        "ElementAccessibilityIssueDetails": "nodeId elementAccessibilityIssueReason hasDisallowedAttributes",
        "StyleSheetLoadingIssueReason": str,
        "StylesheetLoadingIssueDetails": "sourceCodeLocation styleSheetLoadingIssueReason failedRequestInfo?",
        "PropertyRuleIssueReason": str,
        "PropertyRuleIssueDetails": "sourceCodeLocation propertyRuleIssueReason propertyValue?",
        "UserReidentificationIssueType": str,
        "UserReidentificationIssueDetails": "type request? sourceCodeLocation?",
        "PermissionElementIssueType": str,
        "PermissionElementIssueDetails": (
            "issueType type? nodeId? isWarning? permissionName? occluderNodeInfo? "
            "occluderParentNodeInfo? disableReason?"
        ),
        "WebInstallIssueReason": str,
        "WebInstallIssueDetails": "manifestUrl? reason",
        "SelectivePermissionsInterventionIssueDetails": "apiName adAncestry stackTrace?",
        "LazyLoadImageIssueDetails": "nodeId url frameId",
        "InspectorIssueCode": str,
        "InspectorIssueDetails": (
            "cookieIssueDetails? mixedContentIssueDetails? "
            "blockedByResponseIssueDetails? heavyAdIssueDetails? "
            "contentSecurityPolicyIssueDetails? sharedArrayBufferIssueDetails? "
            "corsIssueDetails? quirksModeIssueDetails? "
            "partitioningBlobURLIssueDetails? navigatorUserAgentIssueDetails? "
            "genericIssueDetails? deprecationIssueDetails? clientHintIssueDetails? "
            "federatedAuthRequestIssueDetails? bounceTrackingIssueDetails? "
            "cookieDeprecationMetadataIssueDetails? stylesheetLoadingIssueDetails? "
            "propertyRuleIssueDetails? federatedAuthUserInfoRequestIssueDetails? "
            "sharedDictionaryIssueDetails? elementAccessibilityIssueDetails? "
            "sriMessageSignatureIssueDetails? unencodedDigestIssueDetails? "
            "connectionAllowlistIssueDetails? userReidentificationIssueDetails? "
            "permissionElementIssueDetails? performanceIssueDetails? "
            "selectivePermissionsInterventionIssueDetails? "
            "emailVerificationRequestIssueDetails? lazyLoadImageIssueDetails? "
            "webInstallIssueDetails?"
        ),
        "IssueId": str,
        "InspectorIssue": "code details issueId?",
        "GetEncodedResponseResult": "body? originalSize encodedSize",
        "CheckFormsIssuesResult": "formIssues",
        "IssueAddedEvent": "issue",
    },
)
