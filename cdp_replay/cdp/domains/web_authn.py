"""The WebAuthn domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "WebAuthn",
    commands={
        "enable": "enable enableUI?",
        "disable": "disable",
        "add_virtual_authenticator": "addVirtualAuthenticator options",
        "set_response_override_bits": ("setResponseOverrideBits authenticatorId isBogusSignature? isBadUV? isBadUP?"),
        "remove_virtual_authenticator": "removeVirtualAuthenticator authenticatorId",
        "add_credential": "addCredential authenticatorId credential",
        "get_credential": "getCredential authenticatorId credentialId",
        "get_credentials": "getCredentials authenticatorId",
        "remove_credential": "removeCredential authenticatorId credentialId",
        "clear_credentials": "clearCredentials authenticatorId",
        "set_user_verified": "setUserVerified authenticatorId isUserVerified",
        "set_automatic_presence_simulation": "setAutomaticPresenceSimulation authenticatorId enabled",
        "set_credential_properties": (
            "setCredentialProperties authenticatorId credentialId "
            "backupEligibility? backupState? activeCmtgKeyIndex? "
            "generateCmtgKeyOnNextOperation? signCount?"
        ),
    },
    events={
        "CREDENTIAL_ADDED": "credentialAdded",
        "CREDENTIAL_DELETED": "credentialDeleted",
        "CREDENTIAL_UPDATED": "credentialUpdated",
        "CREDENTIAL_ASSERTED": "credentialAsserted",
    },
    types={
        "AuthenticatorId": str,
        "AuthenticatorProtocol": str,
        "Ctap2Version": str,
        "AuthenticatorTransport": str,
        "VirtualAuthenticatorOptions": (
            "protocol ctap2Version? transport hasResidentKey? hasUserVerification? "
            "hasLargeBlob? hasCredBlob? hasMinPinLength? hasPrf? hasHmacSecret? "
            "hasHmacSecretMc? hasCmtgKey? automaticPresenceSimulation? "
            "isUserVerified? defaultBackupEligibility? defaultBackupState?"
        ),
        "Credential": (
            "credentialId isResidentCredential rpId? privateKey userHandle? "
            "signCount largeBlob? backupEligibility? backupState? userName? "
            "userDisplayName? cmtgKeys? activeCmtgKeyIndex? "
            "generateCmtgKeyOnNextOperation?"
        ),
        "AddVirtualAuthenticatorResult": "authenticatorId",
        "GetCredentialResult": "credential",
        "GetCredentialsResult": "credentials",
        "CredentialAddedEvent": "authenticatorId credential",
        "CredentialDeletedEvent": "authenticatorId credentialId",
        "CredentialUpdatedEvent": "authenticatorId credential",
        "CredentialAssertedEvent": "authenticatorId credential",
    },
)
