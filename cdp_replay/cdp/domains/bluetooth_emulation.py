"""The BluetoothEmulation domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "BluetoothEmulation",
    commands={
        "enable": "enable state leSupported",
        "set_simulated_central_state": "setSimulatedCentralState state",
        "disable": "disable",
        "simulate_preconnected_peripheral": (
            "simulatePreconnectedPeripheral address name manufacturerData knownServiceUuids"
        ),
        "simulate_advertisement": "simulateAdvertisement entry",
        "simulate_gatt_operation_response": "simulateGATTOperationResponse address type code",
        "simulate_characteristic_operation_response": (
            "simulateCharacteristicOperationResponse characteristicId type code data?"
        ),
        "simulate_descriptor_operation_response": "simulateDescriptorOperationResponse descriptorId type code data?",
        "add_service": "addService address serviceUuid",
        "remove_service": "removeService serviceId",
        "add_characteristic": "addCharacteristic serviceId characteristicUuid properties",
        "remove_characteristic": "removeCharacteristic characteristicId",
        "add_descriptor": "addDescriptor characteristicId descriptorUuid",
        "remove_descriptor": "removeDescriptor descriptorId",
        "simulate_gatt_disconnection": "simulateGATTDisconnection address",
    },
    events={
        "GATT_OPERATION_RECEIVED": "gattOperationReceived",
        "CHARACTERISTIC_OPERATION_RECEIVED": "characteristicOperationReceived",
        "DESCRIPTOR_OPERATION_RECEIVED": "descriptorOperationReceived",
    },
    types={
        "CentralState": str,
        "GATTOperationType": str,
        "CharacteristicWriteType": str,
        "CharacteristicOperationType": str,
        "DescriptorOperationType": str,
        "ManufacturerData": "key data",
        "ScanRecord": "name? uuids? appearance? txPower? manufacturerData?",
        "ScanEntry": "deviceAddress rssi scanRecord",
        "CharacteristicProperties": (
            "broadcast? read? writeWithoutResponse? write? notify? indicate? "
            "authenticatedSignedWrites? extendedProperties?"
        ),
        "AddServiceResult": "serviceId",
        "AddCharacteristicResult": "characteristicId",
        "AddDescriptorResult": "descriptorId",
        "GattOperationReceivedEvent": "address type",
        "CharacteristicOperationReceivedEvent": "characteristicId type data? writeType?",
        "DescriptorOperationReceivedEvent": "descriptorId type data?",
    },
)
