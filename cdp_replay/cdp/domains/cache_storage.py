"""The CacheStorage domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "CacheStorage",
    commands={
        "delete_cache": "deleteCache cacheId",
        "delete_entry": "deleteEntry cacheId request",
        "request_cache_names": "requestCacheNames securityOrigin? storageKey? storageBucket?",
        "request_cached_response": "requestCachedResponse cacheId requestURL requestHeaders",
        "request_entries": "requestEntries cacheId skipCount? pageSize? pathFilter?",
    },
    events={},
    types={
        "CacheId": str,
        "CachedResponseType": str,
        "DataEntry": (
            "requestURL requestMethod requestHeaders responseTime responseStatus "
            "responseStatusText responseType responseHeaders"
        ),
        "Cache": "cacheId securityOrigin storageKey storageBucket? cacheName",
        "Header": "name value",
        "CachedResponse": "body",
        "RequestCacheNamesResult": "caches",
        "RequestCachedResponseResult": "response",
        "RequestEntriesResult": "cacheDataEntries returnCount",
    },
)
