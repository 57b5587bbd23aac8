"""The DOMStorage domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

SerializedStorageKey: TypeAlias = str

class StorageId(TypedDict):
    securityOrigin: NotRequired[str]
    storageKey: NotRequired[SerializedStorageKey]
    isLocalStorage: bool

Item: TypeAlias = list[str]

class GetDOMStorageItemsResult(TypedDict):
    entries: list[Item]

class DomStorageItemAddedEvent(TypedDict):
    storageId: StorageId
    key: str
    newValue: str

class DomStorageItemRemovedEvent(TypedDict):
    storageId: StorageId
    key: str

class DomStorageItemUpdatedEvent(TypedDict):
    storageId: StorageId
    key: str
    oldValue: str
    newValue: str

class DomStorageItemsClearedEvent(TypedDict):
    storageId: StorageId

DOM_STORAGE_ITEM_ADDED: ProtocolEvent[DomStorageItemAddedEvent]
DOM_STORAGE_ITEM_REMOVED: ProtocolEvent[DomStorageItemRemovedEvent]
DOM_STORAGE_ITEM_UPDATED: ProtocolEvent[DomStorageItemUpdatedEvent]
DOM_STORAGE_ITEMS_CLEARED: ProtocolEvent[DomStorageItemsClearedEvent]

def clear(*, storage_id: StorageId) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_dom_storage_items(*, storage_id: StorageId) -> Command[GetDOMStorageItemsResult]: ...
def remove_dom_storage_item(*, storage_id: StorageId, key: str) -> Command[dict[str, Any]]: ...
def set_dom_storage_item(*, storage_id: StorageId, key: str, value: str) -> Command[dict[str, Any]]: ...
