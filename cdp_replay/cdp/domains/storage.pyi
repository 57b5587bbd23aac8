"""The Storage domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import browser as _browser
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

SerializedStorageKey: TypeAlias = str
StorageType: TypeAlias = (
    Literal[
        "cookies",
        "file_systems",
        "indexeddb",
        "local_storage",
        "shader_cache",
        "websql",
        "service_workers",
        "cache_storage",
        "storage_buckets",
        "all",
        "other",
    ]
    | str
)

class UsageForType(TypedDict):
    storageType: StorageType
    usage: float

class TrustTokens(TypedDict):
    issuerOrigin: str
    count: float

class PrivateVerificationToken(TypedDict):
    id: str
    issuerOrigin: str
    keyId: int
    expiration: _network.TimeSinceEpoch
    creationTime: _network.TimeSinceEpoch
    version: int
    token: str

class PrivateVerificationTokensIssuerConfig(TypedDict):
    issuerOrigin: str
    redeemerOrigins: list[str]

StorageBucketsDurability: TypeAlias = Literal["relaxed", "strict"] | str

class StorageBucket(TypedDict):
    storageKey: SerializedStorageKey
    name: NotRequired[str]

class StorageBucketInfo(TypedDict):
    bucket: StorageBucket
    id: str
    expiration: _network.TimeSinceEpoch
    quota: float
    persistent: bool
    durability: StorageBucketsDurability

class GetStorageKeyForFrameResult(TypedDict):
    storageKey: SerializedStorageKey

class GetStorageKeyResult(TypedDict):
    storageKey: SerializedStorageKey

class GetCookiesResult(TypedDict):
    cookies: list[_network.Cookie]

class GetUsageAndQuotaResult(TypedDict):
    usage: float
    quota: float
    overrideActive: bool
    usageBreakdown: list[UsageForType]

class GetTrustTokensResult(TypedDict):
    tokens: list[TrustTokens]

class ClearTrustTokensResult(TypedDict):
    didDeleteTokens: bool

class GetPrivateVerificationTokensResult(TypedDict):
    tokens: list[PrivateVerificationToken]

class GetPrivateVerificationTokensIssuerConfigsResult(TypedDict):
    configs: list[PrivateVerificationTokensIssuerConfig]

class RunBounceTrackingMitigationsResult(TypedDict):
    deletedSites: list[str]

class CacheStorageContentUpdatedEvent(TypedDict):
    origin: str
    storageKey: str
    bucketId: str
    cacheName: str

class CacheStorageListUpdatedEvent(TypedDict):
    origin: str
    storageKey: str
    bucketId: str

class IndexedDBContentUpdatedEvent(TypedDict):
    origin: str
    storageKey: str
    bucketId: str
    databaseName: str
    objectStoreName: str

class IndexedDBListUpdatedEvent(TypedDict):
    origin: str
    storageKey: str
    bucketId: str

class StorageBucketCreatedOrUpdatedEvent(TypedDict):
    bucketInfo: StorageBucketInfo

class StorageBucketDeletedEvent(TypedDict):
    bucketId: str

CACHE_STORAGE_CONTENT_UPDATED: ProtocolEvent[CacheStorageContentUpdatedEvent]
CACHE_STORAGE_LIST_UPDATED: ProtocolEvent[CacheStorageListUpdatedEvent]
INDEXED_DB_CONTENT_UPDATED: ProtocolEvent[IndexedDBContentUpdatedEvent]
INDEXED_DB_LIST_UPDATED: ProtocolEvent[IndexedDBListUpdatedEvent]
STORAGE_BUCKET_CREATED_OR_UPDATED: ProtocolEvent[StorageBucketCreatedOrUpdatedEvent]
STORAGE_BUCKET_DELETED: ProtocolEvent[StorageBucketDeletedEvent]
PRIVATE_VERIFICATION_TOKENS_UPDATED: ProtocolEvent[dict[str, Any]]

def get_storage_key_for_frame(*, frame_id: _page.FrameId) -> Command[GetStorageKeyForFrameResult]: ...
def get_storage_key(*, frame_id: _page.FrameId | None = None) -> Command[GetStorageKeyResult]: ...
def clear_data_for_origin(*, origin: str, storage_types: str) -> Command[dict[str, Any]]: ...
def clear_data_for_storage_key(*, storage_key: str, storage_types: str) -> Command[dict[str, Any]]: ...
def get_cookies(*, browser_context_id: _browser.BrowserContextID | None = None) -> Command[GetCookiesResult]: ...
def set_cookies(
    *, cookies: list[_network.CookieParam], browser_context_id: _browser.BrowserContextID | None = None
) -> Command[dict[str, Any]]: ...
def clear_cookies(*, browser_context_id: _browser.BrowserContextID | None = None) -> Command[dict[str, Any]]: ...
def get_usage_and_quota(*, origin: str) -> Command[GetUsageAndQuotaResult]: ...
def override_quota_for_origin(*, origin: str, quota_size: float | None = None) -> Command[dict[str, Any]]: ...
def track_cache_storage_for_origin(*, origin: str) -> Command[dict[str, Any]]: ...
def track_cache_storage_for_storage_key(*, storage_key: str) -> Command[dict[str, Any]]: ...
def track_indexed_db_for_origin(*, origin: str) -> Command[dict[str, Any]]: ...
def track_indexed_db_for_storage_key(*, storage_key: str) -> Command[dict[str, Any]]: ...
def untrack_cache_storage_for_origin(*, origin: str) -> Command[dict[str, Any]]: ...
def untrack_cache_storage_for_storage_key(*, storage_key: str) -> Command[dict[str, Any]]: ...
def untrack_indexed_db_for_origin(*, origin: str) -> Command[dict[str, Any]]: ...
def untrack_indexed_db_for_storage_key(*, storage_key: str) -> Command[dict[str, Any]]: ...
def get_trust_tokens() -> Command[GetTrustTokensResult]: ...
def clear_trust_tokens(*, issuer_origin: str) -> Command[ClearTrustTokensResult]: ...
def get_private_verification_tokens() -> Command[GetPrivateVerificationTokensResult]: ...
def get_private_verification_tokens_issuer_configs() -> Command[GetPrivateVerificationTokensIssuerConfigsResult]: ...
def clear_private_verification_tokens(*, issuer_origin: str) -> Command[dict[str, Any]]: ...
def delete_private_verification_token(*, token_id: str) -> Command[dict[str, Any]]: ...
def set_private_verification_tokens_tracking(*, enable: bool) -> Command[dict[str, Any]]: ...
def set_storage_bucket_tracking(*, storage_key: str, enable: bool) -> Command[dict[str, Any]]: ...
def delete_storage_bucket(*, bucket: StorageBucket) -> Command[dict[str, Any]]: ...
def run_bounce_tracking_mitigations() -> Command[RunBounceTrackingMitigationsResult]: ...
