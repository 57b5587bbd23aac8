"""The IO domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "IO",
    commands={
        "close": "close handle",
        "read": "read handle offset? size?",
        "resolve_blob": "resolveBlob objectId",
    },
    events={},
    types={
        "StreamHandle": str,
        "ReadResult": "base64Encoded? data eof",
        "ResolveBlobResult": "uuid",
    },
)
