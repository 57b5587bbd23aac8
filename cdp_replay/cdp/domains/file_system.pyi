"""The FileSystem domain. Written by `python -m protocol`; do not edit."""

from typing import NotRequired, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import storage as _storage
from cdp_replay.cdp.messages import Command

class File(TypedDict):
    name: str
    lastModified: _network.TimeSinceEpoch
    size: float
    type: str

class Directory(TypedDict):
    name: str
    nestedDirectories: list[str]
    nestedFiles: list[File]

class BucketFileSystemLocator(TypedDict):
    storageKey: _storage.SerializedStorageKey
    bucketName: NotRequired[str]
    pathComponents: list[str]

class GetDirectoryResult(TypedDict):
    directory: Directory

def get_directory(*, bucket_file_system_locator: BucketFileSystemLocator) -> Command[GetDirectoryResult]: ...
