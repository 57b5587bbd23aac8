"""The WebAuthn domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

AuthenticatorId: TypeAlias = str
AuthenticatorProtocol: TypeAlias = Literal["u2f", "ctap2"] | str
Ctap2Version: TypeAlias = Literal["ctap2_0", "ctap2_1", "ctap2_2"] | str
AuthenticatorTransport: TypeAlias = Literal["usb", "nfc", "ble", "cable", "hybrid", "smart-card", "internal"] | str

class VirtualAuthenticatorOptions(TypedDict):
    protocol: AuthenticatorProtocol
    ctap2Version: NotRequired[Ctap2Version]
    transport: AuthenticatorTransport
    hasResidentKey: NotRequired[bool]
    hasUserVerification: NotRequired[bool]
    hasLargeBlob: NotRequired[bool]
    hasCredBlob: NotRequired[bool]
    hasMinPinLength: NotRequired[bool]
    hasPrf: NotRequired[bool]
    hasHmacSecret: NotRequired[bool]
    hasHmacSecretMc: NotRequired[bool]
    hasCmtgKey: NotRequired[bool]
    automaticPresenceSimulation: NotRequired[bool]
    isUserVerified: NotRequired[bool]
    defaultBackupEligibility: NotRequired[bool]
    defaultBackupState: NotRequired[bool]

class Credential(TypedDict):
    credentialId: str
    isResidentCredential: bool
    rpId: NotRequired[str]
    privateKey: str
    userHandle: NotRequired[str]
    signCount: float
    largeBlob: NotRequired[str]
    backupEligibility: NotRequired[bool]
    backupState: NotRequired[bool]
    userName: NotRequired[str]
    userDisplayName: NotRequired[str]
    cmtgKeys: NotRequired[list[str]]
    activeCmtgKeyIndex: NotRequired[int]
    generateCmtgKeyOnNextOperation: NotRequired[bool]

class AddVirtualAuthenticatorResult(TypedDict):
    authenticatorId: AuthenticatorId

class GetCredentialResult(TypedDict):
    credential: Credential

class GetCredentialsResult(TypedDict):
    credentials: list[Credential]

class CredentialAddedEvent(TypedDict):
    authenticatorId: AuthenticatorId
    credential: Credential

class CredentialDeletedEvent(TypedDict):
    authenticatorId: AuthenticatorId
    credentialId: str

class CredentialUpdatedEvent(TypedDict):
    authenticatorId: AuthenticatorId
    credential: Credential

class CredentialAssertedEvent(TypedDict):
    authenticatorId: AuthenticatorId
    credential: Credential

CREDENTIAL_ADDED: ProtocolEvent[CredentialAddedEvent]
CREDENTIAL_DELETED: ProtocolEvent[CredentialDeletedEvent]
CREDENTIAL_UPDATED: ProtocolEvent[CredentialUpdatedEvent]
CREDENTIAL_ASSERTED: ProtocolEvent[CredentialAssertedEvent]

def enable(*, enable_ui: bool | None = None) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def add_virtual_authenticator(*, options: VirtualAuthenticatorOptions) -> Command[AddVirtualAuthenticatorResult]: ...
def set_response_override_bits(
    *,
    authenticator_id: AuthenticatorId,
    is_bogus_signature: bool | None = None,
    is_bad_uv: bool | None = None,
    is_bad_up: bool | None = None,
) -> Command[dict[str, Any]]: ...
def remove_virtual_authenticator(*, authenticator_id: AuthenticatorId) -> Command[dict[str, Any]]: ...
def add_credential(*, authenticator_id: AuthenticatorId, credential: Credential) -> Command[dict[str, Any]]: ...
def get_credential(*, authenticator_id: AuthenticatorId, credential_id: str) -> Command[GetCredentialResult]: ...
def get_credentials(*, authenticator_id: AuthenticatorId) -> Command[GetCredentialsResult]: ...
def remove_credential(*, authenticator_id: AuthenticatorId, credential_id: str) -> Command[dict[str, Any]]: ...
def clear_credentials(*, authenticator_id: AuthenticatorId) -> Command[dict[str, Any]]: ...
def set_user_verified(*, authenticator_id: AuthenticatorId, is_user_verified: bool) -> Command[dict[str, Any]]: ...
def set_automatic_presence_simulation(
    *, authenticator_id: AuthenticatorId, enabled: bool
) -> Command[dict[str, Any]]: ...
def set_credential_properties(
    *,
    authenticator_id: AuthenticatorId,
    credential_id: str,
    backup_eligibility: bool | None = None,
    backup_state: bool | None = None,
    active_cmtg_key_index: int | None = None,
    generate_cmtg_key_on_next_operation: bool | None = None,
    sign_count: float | None = None,
) -> Command[dict[str, Any]]: ...
