"""The IndexedDB domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "IndexedDB",
    commands={
        "clear_object_store": (
            "clearObjectStore securityOrigin? storageKey? storageBucket? databaseName objectStoreName"
        ),
        "delete_database": "deleteDatabase securityOrigin? storageKey? storageBucket? databaseName",
        "delete_object_store_entries": (
            "deleteObjectStoreEntries securityOrigin? storageKey? storageBucket? databaseName objectStoreName keyRange"
        ),
        "disable": "disable",
        "enable": "enable",
        "request_data": (
            "requestData securityOrigin? storageKey? storageBucket? databaseName "
            "objectStoreName indexName? skipCount pageSize keyRange?"
        ),
        "get_metadata": ("getMetadata securityOrigin? storageKey? storageBucket? databaseName objectStoreName"),
        "request_database": ("requestDatabase securityOrigin? storageKey? storageBucket? databaseName"),
        "request_database_names": "requestDatabaseNames securityOrigin? storageKey? storageBucket?",
    },
    events={},
    types={
        "DatabaseWithObjectStores": "name version objectStores",
        "ObjectStore": "name keyPath autoIncrement indexes",
        "ObjectStoreIndex": "name keyPath unique multiEntry",
        "Key": "type number? string? date? array?",
        "KeyRange": "lower? upper? lowerOpen upperOpen",
        "DataEntry": "key primaryKey value",
        "KeyPath": "type string? array?",
        "RequestDataResult": "objectStoreDataEntries hasMore",
        "GetMetadataResult": "entriesCount keyGeneratorValue",
        "RequestDatabaseResult": "databaseWithObjectStores",
        "RequestDatabaseNamesResult": "databaseNames",
    },
)
