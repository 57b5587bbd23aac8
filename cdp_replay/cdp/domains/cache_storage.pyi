"""The CacheStorage domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import storage as _storage
from cdp_replay.cdp.messages import Command

CacheId: TypeAlias = str
CachedResponseType: TypeAlias = Literal["basic", "cors", "default", "error", "opaqueResponse", "opaqueRedirect"] | str

class DataEntry(TypedDict):
    requestURL: str
    requestMethod: str
    requestHeaders: list[Header]
    responseTime: float
    responseStatus: int
    responseStatusText: str
    responseType: CachedResponseType
    responseHeaders: list[Header]

class Cache(TypedDict):
    cacheId: CacheId
    securityOrigin: str
    storageKey: str
    storageBucket: NotRequired[_storage.StorageBucket]
    cacheName: str

class Header(TypedDict):
    name: str
    value: str

class CachedResponse(TypedDict):
    body: str

class RequestCacheNamesResult(TypedDict):
    caches: list[Cache]

class RequestCachedResponseResult(TypedDict):
    response: CachedResponse

class RequestEntriesResult(TypedDict):
    cacheDataEntries: list[DataEntry]
    returnCount: float

def delete_cache(*, cache_id: CacheId) -> Command[dict[str, Any]]: ...
def delete_entry(*, cache_id: CacheId, request: str) -> Command[dict[str, Any]]: ...
def request_cache_names(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
) -> Command[RequestCacheNamesResult]: ...
def request_cached_response(
    *, cache_id: CacheId, request_url: str, request_headers: list[Header]
) -> Command[RequestCachedResponseResult]: ...
def request_entries(
    *, cache_id: CacheId, skip_count: int | None = None, page_size: int | None = None, path_filter: str | None = None
) -> Command[RequestEntriesResult]: ...
