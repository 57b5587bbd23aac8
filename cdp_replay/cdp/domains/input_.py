"""The Input domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class DragData(TypedDict):
        items: list[DragDataItem]
        files: NotRequired[list[str]]
        dragOperationsMask: int

    class DragDataItem(TypedDict):
        mimeType: str
        data: str
        title: NotRequired[str]
        baseURL: NotRequired[str]

    class DragInterceptedEvent(TypedDict):
        data: DragData


DRAG_INTERCEPTED: ProtocolEvent[DragInterceptedEvent] = ProtocolEvent("Input.dragIntercepted")


def dispatch_drag_event(
    *, type: str, x: float, y: float, data: DragData, modifiers: int | None = None
) -> Command[dict[str, Any]]:
    return Command("Input.dispatchDragEvent", {"type": type, "x": x, "y": y, "data": data, "modifiers": modifiers})


def dispatch_key_event(
    *,
    type: str,
    modifiers: int | None = None,
    timestamp: float | None = None,
    text: str | None = None,
    unmodified_text: str | None = None,
    key_identifier: str | None = None,
    code: str | None = None,
    key: str | None = None,
    windows_virtual_key_code: int | None = None,
    native_virtual_key_code: int | None = None,
    auto_repeat: bool | None = None,
    is_keypad: bool | None = None,
    is_system_key: bool | None = None,
    location: int | None = None,
    commands: list[str] | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Input.dispatchKeyEvent",
        {
            "type": type,
            "modifiers": modifiers,
            "timestamp": timestamp,
            "text": text,
            "unmodifiedText": unmodified_text,
            "keyIdentifier": key_identifier,
            "code": code,
            "key": key,
            "windowsVirtualKeyCode": windows_virtual_key_code,
            "nativeVirtualKeyCode": native_virtual_key_code,
            "autoRepeat": auto_repeat,
            "isKeypad": is_keypad,
            "isSystemKey": is_system_key,
            "location": location,
            "commands": commands,
        },
    )


def dispatch_mouse_event(
    *,
    type: str,
    x: float,
    y: float,
    modifiers: int | None = None,
    timestamp: float | None = None,
    button: str | None = None,
    buttons: int | None = None,
    click_count: int | None = None,
    force: float | None = None,
    tangential_pressure: float | None = None,
    tilt_x: float | None = None,
    tilt_y: float | None = None,
    twist: int | None = None,
    delta_x: float | None = None,
    delta_y: float | None = None,
    pointer_type: str | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Input.dispatchMouseEvent",
        {
            "type": type,
            "x": x,
            "y": y,
            "modifiers": modifiers,
            "timestamp": timestamp,
            "button": button,
            "buttons": buttons,
            "clickCount": click_count,
            "force": force,
            "tangentialPressure": tangential_pressure,
            "tiltX": tilt_x,
            "tiltY": tilt_y,
            "twist": twist,
            "deltaX": delta_x,
            "deltaY": delta_y,
            "pointerType": pointer_type,
        },
    )


def insert_text(*, text: str) -> Command[dict[str, Any]]:
    return Command("Input.insertText", {"text": text})


def set_intercept_drags(*, enabled: bool) -> Command[dict[str, Any]]:
    return Command("Input.setInterceptDrags", {"enabled": enabled})
