"""The SmartCardEmulation domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

ResultCode: TypeAlias = (
    Literal[
        "success",
        "removed-card",
        "reset-card",
        "unpowered-card",
        "unresponsive-card",
        "unsupported-card",
        "reader-unavailable",
        "sharing-violation",
        "not-transacted",
        "no-smartcard",
        "proto-mismatch",
        "system-cancelled",
        "not-ready",
        "cancelled",
        "insufficient-buffer",
        "invalid-handle",
        "invalid-parameter",
        "invalid-value",
        "no-memory",
        "timeout",
        "unknown-reader",
        "unsupported-feature",
        "no-readers-available",
        "service-stopped",
        "no-service",
        "comm-error",
        "internal-error",
        "server-too-busy",
        "unexpected",
        "shutdown",
        "unknown-card",
        "unknown",
    ]
    | str
)
ShareMode: TypeAlias = Literal["shared", "exclusive", "direct"] | str
Disposition: TypeAlias = Literal["leave-card", "reset-card", "unpower-card", "eject-card"] | str
ConnectionState: TypeAlias = Literal["absent", "present", "swallowed", "powered", "negotiable", "specific"] | str

class ReaderStateFlags(TypedDict):
    unaware: NotRequired[bool]
    ignore: NotRequired[bool]
    changed: NotRequired[bool]
    unknown: NotRequired[bool]
    unavailable: NotRequired[bool]
    empty: NotRequired[bool]
    present: NotRequired[bool]
    exclusive: NotRequired[bool]
    inuse: NotRequired[bool]
    mute: NotRequired[bool]
    unpowered: NotRequired[bool]

class ProtocolSet(TypedDict):
    t0: NotRequired[bool]
    t1: NotRequired[bool]
    raw: NotRequired[bool]

Protocol: TypeAlias = Literal["t0", "t1", "raw"] | str

class ReaderStateIn(TypedDict):
    reader: str
    currentState: ReaderStateFlags
    currentInsertionCount: int

class ReaderStateOut(TypedDict):
    reader: str
    eventState: ReaderStateFlags
    eventCount: int
    atr: str

class EstablishContextRequestedEvent(TypedDict):
    requestId: str

class ReleaseContextRequestedEvent(TypedDict):
    requestId: str
    contextId: int

class ListReadersRequestedEvent(TypedDict):
    requestId: str
    contextId: int

class GetStatusChangeRequestedEvent(TypedDict):
    requestId: str
    contextId: int
    readerStates: list[ReaderStateIn]
    timeout: NotRequired[int]

class CancelRequestedEvent(TypedDict):
    requestId: str
    contextId: int

class ConnectRequestedEvent(TypedDict):
    requestId: str
    contextId: int
    reader: str
    shareMode: ShareMode
    preferredProtocols: ProtocolSet

class DisconnectRequestedEvent(TypedDict):
    requestId: str
    handle: int
    disposition: Disposition

class TransmitRequestedEvent(TypedDict):
    requestId: str
    handle: int
    data: str
    protocol: NotRequired[Protocol]

class ControlRequestedEvent(TypedDict):
    requestId: str
    handle: int
    controlCode: int
    data: str

class GetAttribRequestedEvent(TypedDict):
    requestId: str
    handle: int
    attribId: int

class SetAttribRequestedEvent(TypedDict):
    requestId: str
    handle: int
    attribId: int
    data: str

class StatusRequestedEvent(TypedDict):
    requestId: str
    handle: int

class BeginTransactionRequestedEvent(TypedDict):
    requestId: str
    handle: int

class EndTransactionRequestedEvent(TypedDict):
    requestId: str
    handle: int
    disposition: Disposition

ESTABLISH_CONTEXT_REQUESTED: ProtocolEvent[EstablishContextRequestedEvent]
RELEASE_CONTEXT_REQUESTED: ProtocolEvent[ReleaseContextRequestedEvent]
LIST_READERS_REQUESTED: ProtocolEvent[ListReadersRequestedEvent]
GET_STATUS_CHANGE_REQUESTED: ProtocolEvent[GetStatusChangeRequestedEvent]
CANCEL_REQUESTED: ProtocolEvent[CancelRequestedEvent]
CONNECT_REQUESTED: ProtocolEvent[ConnectRequestedEvent]
DISCONNECT_REQUESTED: ProtocolEvent[DisconnectRequestedEvent]
TRANSMIT_REQUESTED: ProtocolEvent[TransmitRequestedEvent]
CONTROL_REQUESTED: ProtocolEvent[ControlRequestedEvent]
GET_ATTRIB_REQUESTED: ProtocolEvent[GetAttribRequestedEvent]
SET_ATTRIB_REQUESTED: ProtocolEvent[SetAttribRequestedEvent]
STATUS_REQUESTED: ProtocolEvent[StatusRequestedEvent]
BEGIN_TRANSACTION_REQUESTED: ProtocolEvent[BeginTransactionRequestedEvent]
END_TRANSACTION_REQUESTED: ProtocolEvent[EndTransactionRequestedEvent]

def enable() -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def report_establish_context_result(*, request_id: str, context_id: int) -> Command[dict[str, Any]]: ...
def report_release_context_result(*, request_id: str) -> Command[dict[str, Any]]: ...
def report_list_readers_result(*, request_id: str, readers: list[str]) -> Command[dict[str, Any]]: ...
def report_get_status_change_result(
    *, request_id: str, reader_states: list[ReaderStateOut]
) -> Command[dict[str, Any]]: ...
def report_begin_transaction_result(*, request_id: str, handle: int) -> Command[dict[str, Any]]: ...
def report_plain_result(*, request_id: str) -> Command[dict[str, Any]]: ...
def report_connect_result(
    *, request_id: str, handle: int, active_protocol: Protocol | None = None
) -> Command[dict[str, Any]]: ...
def report_data_result(*, request_id: str, data: str) -> Command[dict[str, Any]]: ...
def report_status_result(
    *, request_id: str, reader_name: str, state: ConnectionState, atr: str, protocol: Protocol | None = None
) -> Command[dict[str, Any]]: ...
def report_error(*, request_id: str, result_code: ResultCode) -> Command[dict[str, Any]]: ...
