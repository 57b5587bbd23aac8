"""The BluetoothEmulation domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

CentralState: TypeAlias = Literal["absent", "powered-off", "powered-on"] | str
GATTOperationType: TypeAlias = Literal["connection", "discovery"] | str
CharacteristicWriteType: TypeAlias = (
    Literal["write-default-deprecated", "write-with-response", "write-without-response"] | str
)
CharacteristicOperationType: TypeAlias = (
    Literal["read", "write", "subscribe-to-notifications", "unsubscribe-from-notifications"] | str
)
DescriptorOperationType: TypeAlias = Literal["read", "write"] | str

class ManufacturerData(TypedDict):
    key: int
    data: str

class ScanRecord(TypedDict):
    name: NotRequired[str]
    uuids: NotRequired[list[str]]
    appearance: NotRequired[int]
    txPower: NotRequired[int]
    manufacturerData: NotRequired[list[ManufacturerData]]

class ScanEntry(TypedDict):
    deviceAddress: str
    rssi: int
    scanRecord: ScanRecord

class CharacteristicProperties(TypedDict):
    broadcast: NotRequired[bool]
    read: NotRequired[bool]
    writeWithoutResponse: NotRequired[bool]
    write: NotRequired[bool]
    notify: NotRequired[bool]
    indicate: NotRequired[bool]
    authenticatedSignedWrites: NotRequired[bool]
    extendedProperties: NotRequired[bool]

class AddServiceResult(TypedDict):
    serviceId: str

class AddCharacteristicResult(TypedDict):
    characteristicId: str

class AddDescriptorResult(TypedDict):
    descriptorId: str

class GattOperationReceivedEvent(TypedDict):
    address: str
    type: GATTOperationType

class CharacteristicOperationReceivedEvent(TypedDict):
    characteristicId: str
    type: CharacteristicOperationType
    data: NotRequired[str]
    writeType: NotRequired[CharacteristicWriteType]

class DescriptorOperationReceivedEvent(TypedDict):
    descriptorId: str
    type: DescriptorOperationType
    data: NotRequired[str]

GATT_OPERATION_RECEIVED: ProtocolEvent[GattOperationReceivedEvent]
CHARACTERISTIC_OPERATION_RECEIVED: ProtocolEvent[CharacteristicOperationReceivedEvent]
DESCRIPTOR_OPERATION_RECEIVED: ProtocolEvent[DescriptorOperationReceivedEvent]

def enable(*, state: CentralState, le_supported: bool) -> Command[dict[str, Any]]: ...
def set_simulated_central_state(*, state: CentralState) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def simulate_preconnected_peripheral(
    *, address: str, name: str, manufacturer_data: list[ManufacturerData], known_service_uuids: list[str]
) -> Command[dict[str, Any]]: ...
def simulate_advertisement(*, entry: ScanEntry) -> Command[dict[str, Any]]: ...
def simulate_gatt_operation_response(
    *, address: str, type: GATTOperationType, code: int
) -> Command[dict[str, Any]]: ...
def simulate_characteristic_operation_response(
    *, characteristic_id: str, type: CharacteristicOperationType, code: int, data: str | None = None
) -> Command[dict[str, Any]]: ...
def simulate_descriptor_operation_response(
    *, descriptor_id: str, type: DescriptorOperationType, code: int, data: str | None = None
) -> Command[dict[str, Any]]: ...
def add_service(*, address: str, service_uuid: str) -> Command[AddServiceResult]: ...
def remove_service(*, service_id: str) -> Command[dict[str, Any]]: ...
def add_characteristic(
    *, service_id: str, characteristic_uuid: str, properties: CharacteristicProperties
) -> Command[AddCharacteristicResult]: ...
def remove_characteristic(*, characteristic_id: str) -> Command[dict[str, Any]]: ...
def add_descriptor(*, characteristic_id: str, descriptor_uuid: str) -> Command[AddDescriptorResult]: ...
def remove_descriptor(*, descriptor_id: str) -> Command[dict[str, Any]]: ...
def simulate_gatt_disconnection(*, address: str) -> Command[dict[str, Any]]: ...
