"""The Security domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Security",
    commands={
        "disable": "disable",
        "enable": "enable",
        "set_ignore_certificate_errors": "setIgnoreCertificateErrors ignore",
        "handle_certificate_error": "handleCertificateError eventId action",
        "set_override_certificate_errors": "setOverrideCertificateErrors override",
    },
    events={
        "CERTIFICATE_ERROR": "certificateError",
        "VISIBLE_SECURITY_STATE_CHANGED": "visibleSecurityStateChanged",
        "SECURITY_STATE_CHANGED": "securityStateChanged",
    },
    types={
        "CertificateId": int,
        "MixedContentType": str,
        "SecurityState": str,
        "CertificateSecurityState": (
            "protocol keyExchange keyExchangeGroup? cipher mac? certificate "
            "subjectName issuer validFrom validTo certificateNetworkError? "
            "certificateHasWeakSignature certificateHasSha1Signature modernSSL "
            "obsoleteSslProtocol obsoleteSslKeyExchange obsoleteSslCipher "
            "obsoleteSslSignature"
        ),
        "SafetyTipStatus": str,
        "SafetyTipInfo": "safetyTipStatus safeUrl?",
        "VisibleSecurityState": ("securityState certificateSecurityState? safetyTipInfo? securityStateIssueIds"),
        "SecurityStateExplanation": (
            "securityState title summary description mixedContentType certificate recommendations?"
        ),
        "InsecureContentStatus": (
            "ranMixedContent displayedMixedContent containedMixedForm "
            "ranContentWithCertErrors displayedContentWithCertErrors "
            "ranInsecureContentStyle displayedInsecureContentStyle"
        ),
        "CertificateErrorAction": str,
        "CertificateErrorEvent": "eventId errorType requestURL",
        "VisibleSecurityStateChangedEvent": "visibleSecurityState",
        "SecurityStateChangedEvent": (
            "securityState schemeIsCryptographic explanations insecureContentStatus summary?"
        ),
    },
)
