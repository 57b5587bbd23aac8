"""The Extensions domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Extensions",
    commands={
        "trigger_action": "triggerAction id targetId",
        "load_unpacked": "loadUnpacked path enableInIncognito?",
        "get_extensions": "getExtensions",
        "uninstall": "uninstall id",
        "get_storage_items": "getStorageItems id storageArea keys?",
        "remove_storage_items": "removeStorageItems id storageArea keys",
        "clear_storage_items": "clearStorageItems id storageArea",
        "set_storage_items": "setStorageItems id storageArea values",
    },
    events={},
    types={
        "StorageArea": str,
        "ExtensionInfo": "id name version path enabled",
        "LoadUnpackedResult": "id",
        "GetExtensionsResult": "extensions",
        "GetStorageItemsResult": "data",
    },
)
