"""The IndexedDB domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.domains import storage as _storage
from cdp_replay.cdp.messages import Command

class DatabaseWithObjectStores(TypedDict):
    name: str
    version: float
    objectStores: list[ObjectStore]

class ObjectStore(TypedDict):
    name: str
    keyPath: KeyPath
    autoIncrement: bool
    indexes: list[ObjectStoreIndex]

class ObjectStoreIndex(TypedDict):
    name: str
    keyPath: KeyPath
    unique: bool
    multiEntry: bool

class Key(TypedDict):
    type: Literal["number", "string", "date", "array"] | str
    number: NotRequired[float]
    string: NotRequired[str]
    date: NotRequired[float]
    array: NotRequired[list[Key]]

class KeyRange(TypedDict):
    lower: NotRequired[Key]
    upper: NotRequired[Key]
    lowerOpen: bool
    upperOpen: bool

class DataEntry(TypedDict):
    key: _runtime.RemoteObject
    primaryKey: _runtime.RemoteObject
    value: _runtime.RemoteObject

class KeyPath(TypedDict):
    type: Literal["null", "string", "array"] | str
    string: NotRequired[str]
    array: NotRequired[list[str]]

class RequestDataResult(TypedDict):
    objectStoreDataEntries: list[DataEntry]
    hasMore: bool

class GetMetadataResult(TypedDict):
    entriesCount: float
    keyGeneratorValue: float

class RequestDatabaseResult(TypedDict):
    databaseWithObjectStores: DatabaseWithObjectStores

class RequestDatabaseNamesResult(TypedDict):
    databaseNames: list[str]

def clear_object_store(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
    object_store_name: str,
) -> Command[dict[str, Any]]: ...
def delete_database(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
) -> Command[dict[str, Any]]: ...
def delete_object_store_entries(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
    object_store_name: str,
    key_range: KeyRange,
) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def request_data(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
    object_store_name: str,
    index_name: str | None = None,
    skip_count: int,
    page_size: int,
    key_range: KeyRange | None = None,
) -> Command[RequestDataResult]: ...
def get_metadata(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
    object_store_name: str,
) -> Command[GetMetadataResult]: ...
def request_database(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
    database_name: str,
) -> Command[RequestDatabaseResult]: ...
def request_database_names(
    *,
    security_origin: str | None = None,
    storage_key: str | None = None,
    storage_bucket: _storage.StorageBucket | None = None,
) -> Command[RequestDatabaseNamesResult]: ...
