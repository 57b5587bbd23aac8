"""The Autofill domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

class CreditCard(TypedDict):
    number: str
    name: str
    expiryMonth: str
    expiryYear: str
    cvc: str

class AddressField(TypedDict):
    name: str
    value: str

class AddressFields(TypedDict):
    fields: list[AddressField]

class Address(TypedDict):
    fields: list[AddressField]

class AddressUI(TypedDict):
    addressFields: list[AddressFields]

FillingStrategy: TypeAlias = Literal["autocompleteAttribute", "autofillInferred"] | str

class FilledField(TypedDict):
    htmlType: str
    id: str
    name: str
    value: str
    autofillType: str
    fillingStrategy: FillingStrategy
    frameId: _page.FrameId
    fieldId: _dom.BackendNodeId

class AddressFormFilledEvent(TypedDict):
    filledFields: list[FilledField]
    addressUi: AddressUI

ADDRESS_FORM_FILLED: ProtocolEvent[AddressFormFilledEvent]

def trigger(
    *,
    field_id: _dom.BackendNodeId,
    frame_id: _page.FrameId | None = None,
    card: CreditCard | None = None,
    address: Address | None = None,
) -> Command[dict[str, Any]]: ...
def set_addresses(*, addresses: list[Address]) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
