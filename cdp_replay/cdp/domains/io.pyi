"""The IO domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command

StreamHandle: TypeAlias = str

class ReadResult(TypedDict):
    base64Encoded: NotRequired[bool]
    data: str
    eof: bool

class ResolveBlobResult(TypedDict):
    uuid: str

def close(*, handle: StreamHandle) -> Command[dict[str, Any]]: ...
def read(*, handle: StreamHandle, offset: int | None = None, size: int | None = None) -> Command[ReadResult]: ...
def resolve_blob(*, object_id: _runtime.RemoteObjectId) -> Command[ResolveBlobResult]: ...
