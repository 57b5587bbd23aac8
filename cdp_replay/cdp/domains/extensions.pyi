"""The Extensions domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command

StorageArea: TypeAlias = Literal["session", "local", "sync", "managed"] | str

class ExtensionInfo(TypedDict):
    id: str
    name: str
    version: str
    path: str
    enabled: bool

class LoadUnpackedResult(TypedDict):
    id: str

class GetExtensionsResult(TypedDict):
    extensions: list[ExtensionInfo]

class GetStorageItemsResult(TypedDict):
    data: dict[str, Any]

def trigger_action(*, id: str, target_id: str) -> Command[dict[str, Any]]: ...
def load_unpacked(*, path: str, enable_in_incognito: bool | None = None) -> Command[LoadUnpackedResult]: ...
def get_extensions() -> Command[GetExtensionsResult]: ...
def uninstall(*, id: str) -> Command[dict[str, Any]]: ...
def get_storage_items(
    *, id: str, storage_area: StorageArea, keys: list[str] | None = None
) -> Command[GetStorageItemsResult]: ...
def remove_storage_items(*, id: str, storage_area: StorageArea, keys: list[str]) -> Command[dict[str, Any]]: ...
def clear_storage_items(*, id: str, storage_area: StorageArea) -> Command[dict[str, Any]]: ...
def set_storage_items(*, id: str, storage_area: StorageArea, values: dict[str, Any]) -> Command[dict[str, Any]]: ...
