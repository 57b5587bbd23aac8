"""The FileSystem domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "FileSystem",
    commands={
        "get_directory": "getDirectory bucketFileSystemLocator",
    },
    events={},
    types={
        "File": "name lastModified size type",
        "Directory": "name nestedDirectories nestedFiles",
        "BucketFileSystemLocator": "storageKey bucketName? pathComponents",
        "GetDirectoryResult": "directory",
    },
)
