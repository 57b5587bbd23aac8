"""The Autofill domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Autofill",
    commands={
        "trigger": "trigger fieldId frameId? card? address?",
        "set_addresses": "setAddresses addresses",
        "disable": "disable",
        "enable": "enable",
    },
    events={
        "ADDRESS_FORM_FILLED": "addressFormFilled",
    },
    types={
        "CreditCard": "number name expiryMonth expiryYear cvc",
        "AddressField": "name value",
        "AddressFields": "fields",
        "Address": "fields",
        "AddressUI": "addressFields",
        "FillingStrategy": str,
        "FilledField": "htmlType id name value autofillType fillingStrategy frameId fieldId",
        "AddressFormFilledEvent": "filledFields addressUi",
    },
)
