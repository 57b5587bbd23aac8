"""The DOMStorage domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DOMStorage",
    commands={
        "clear": "clear storageId",
        "disable": "disable",
        "enable": "enable",
        "get_dom_storage_items": "getDOMStorageItems storageId",
        "remove_dom_storage_item": "removeDOMStorageItem storageId key",
        "set_dom_storage_item": "setDOMStorageItem storageId key value",
    },
    events={
        "DOM_STORAGE_ITEM_ADDED": "domStorageItemAdded",
        "DOM_STORAGE_ITEM_REMOVED": "domStorageItemRemoved",
        "DOM_STORAGE_ITEM_UPDATED": "domStorageItemUpdated",
        "DOM_STORAGE_ITEMS_CLEARED": "domStorageItemsCleared",
    },
    types={
        "SerializedStorageKey": str,
        "StorageId": "securityOrigin? storageKey? isLocalStorage",
        "Item": list,
        "GetDOMStorageItemsResult": "entries",
        "DomStorageItemAddedEvent": "storageId key newValue",
        "DomStorageItemRemovedEvent": "storageId key",
        "DomStorageItemUpdatedEvent": "storageId key oldValue newValue",
        "DomStorageItemsClearedEvent": "storageId",
    },
)
