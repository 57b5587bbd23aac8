"""The Security domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.messages import Command, ProtocolEvent

CertificateId: TypeAlias = int
MixedContentType: TypeAlias = Literal["blockable", "optionally-blockable", "none"] | str
SecurityState: TypeAlias = Literal["unknown", "neutral", "insecure", "secure", "info", "insecure-broken"] | str

class CertificateSecurityState(TypedDict):
    protocol: str
    keyExchange: str
    keyExchangeGroup: NotRequired[str]
    cipher: str
    mac: NotRequired[str]
    certificate: list[str]
    subjectName: str
    issuer: str
    validFrom: _network.TimeSinceEpoch
    validTo: _network.TimeSinceEpoch
    certificateNetworkError: NotRequired[str]
    certificateHasWeakSignature: bool
    certificateHasSha1Signature: bool
    modernSSL: bool
    obsoleteSslProtocol: bool
    obsoleteSslKeyExchange: bool
    obsoleteSslCipher: bool
    obsoleteSslSignature: bool

SafetyTipStatus: TypeAlias = Literal["badReputation", "lookalike"] | str

class SafetyTipInfo(TypedDict):
    safetyTipStatus: SafetyTipStatus
    safeUrl: NotRequired[str]

class VisibleSecurityState(TypedDict):
    securityState: SecurityState
    certificateSecurityState: NotRequired[CertificateSecurityState]
    safetyTipInfo: NotRequired[SafetyTipInfo]
    securityStateIssueIds: list[str]

class SecurityStateExplanation(TypedDict):
    securityState: SecurityState
    title: str
    summary: str
    description: str
    mixedContentType: MixedContentType
    certificate: list[str]
    recommendations: NotRequired[list[str]]

class InsecureContentStatus(TypedDict):
    ranMixedContent: bool
    displayedMixedContent: bool
    containedMixedForm: bool
    ranContentWithCertErrors: bool
    displayedContentWithCertErrors: bool
    ranInsecureContentStyle: SecurityState
    displayedInsecureContentStyle: SecurityState

CertificateErrorAction: TypeAlias = Literal["continue", "cancel"] | str

class CertificateErrorEvent(TypedDict):
    eventId: int
    errorType: str
    requestURL: str

class VisibleSecurityStateChangedEvent(TypedDict):
    visibleSecurityState: VisibleSecurityState

class SecurityStateChangedEvent(TypedDict):
    securityState: SecurityState
    schemeIsCryptographic: bool
    explanations: list[SecurityStateExplanation]
    insecureContentStatus: InsecureContentStatus
    summary: NotRequired[str]

CERTIFICATE_ERROR: ProtocolEvent[CertificateErrorEvent]
VISIBLE_SECURITY_STATE_CHANGED: ProtocolEvent[VisibleSecurityStateChangedEvent]
SECURITY_STATE_CHANGED: ProtocolEvent[SecurityStateChangedEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def set_ignore_certificate_errors(*, ignore: bool) -> Command[dict[str, Any]]: ...
def handle_certificate_error(*, event_id: int, action: CertificateErrorAction) -> Command[dict[str, Any]]: ...
def set_override_certificate_errors(*, override: bool) -> Command[dict[str, Any]]: ...
