"""The Input domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.messages import Command, ProtocolEvent

class TouchPoint(TypedDict):
    x: float
    y: float
    radiusX: NotRequired[float]
    radiusY: NotRequired[float]
    rotationAngle: NotRequired[float]
    force: NotRequired[float]
    tangentialPressure: NotRequired[float]
    tiltX: NotRequired[float]
    tiltY: NotRequired[float]
    twist: NotRequired[int]
    id: NotRequired[float]

GestureSourceType: TypeAlias = Literal["default", "touch", "mouse"] | str
MouseButton: TypeAlias = Literal["none", "left", "middle", "right", "back", "forward"] | str
TimeSinceEpoch: TypeAlias = float

class DragDataItem(TypedDict):
    mimeType: str
    data: str
    title: NotRequired[str]
    baseURL: NotRequired[str]

class DragData(TypedDict):
    items: list[DragDataItem]
    files: NotRequired[list[str]]
    dragOperationsMask: int

class DragInterceptedEvent(TypedDict):
    data: DragData

DRAG_INTERCEPTED: ProtocolEvent[DragInterceptedEvent]

def dispatch_drag_event(
    *,
    type: Literal["dragEnter", "dragOver", "drop", "dragCancel"] | str,
    x: float,
    y: float,
    data: DragData,
    modifiers: int | None = None,
) -> Command[dict[str, Any]]: ...
def dispatch_key_event(
    *,
    type: Literal["keyDown", "keyUp", "rawKeyDown", "char"] | str,
    modifiers: int | None = None,
    timestamp: TimeSinceEpoch | None = None,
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
) -> Command[dict[str, Any]]: ...
def insert_text(*, text: str) -> Command[dict[str, Any]]: ...
def ime_set_composition(
    *,
    text: str,
    selection_start: int,
    selection_end: int,
    replacement_start: int | None = None,
    replacement_end: int | None = None,
) -> Command[dict[str, Any]]: ...
def dispatch_mouse_event(
    *,
    type: Literal["mousePressed", "mouseReleased", "mouseMoved", "mouseWheel"] | str,
    x: float,
    y: float,
    modifiers: int | None = None,
    timestamp: TimeSinceEpoch | None = None,
    button: MouseButton | None = None,
    buttons: int | None = None,
    click_count: int | None = None,
    force: float | None = None,
    tangential_pressure: float | None = None,
    tilt_x: float | None = None,
    tilt_y: float | None = None,
    twist: int | None = None,
    delta_x: float | None = None,
    delta_y: float | None = None,
    pointer_type: Literal["mouse", "pen"] | str | None = None,
) -> Command[dict[str, Any]]: ...
def dispatch_touch_event(
    *,
    type: Literal["touchStart", "touchEnd", "touchMove", "touchCancel"] | str,
    touch_points: list[TouchPoint],
    modifiers: int | None = None,
    timestamp: TimeSinceEpoch | None = None,
) -> Command[dict[str, Any]]: ...
def cancel_dragging() -> Command[dict[str, Any]]: ...
def emulate_touch_from_mouse_event(
    *,
    type: Literal["mousePressed", "mouseReleased", "mouseMoved", "mouseWheel"] | str,
    x: int,
    y: int,
    button: MouseButton,
    timestamp: TimeSinceEpoch | None = None,
    delta_x: float | None = None,
    delta_y: float | None = None,
    modifiers: int | None = None,
    click_count: int | None = None,
) -> Command[dict[str, Any]]: ...
def set_ignore_input_events(*, ignore: bool) -> Command[dict[str, Any]]: ...
def set_intercept_drags(*, enabled: bool) -> Command[dict[str, Any]]: ...
def synthesize_pinch_gesture(
    *,
    x: float,
    y: float,
    scale_factor: float,
    relative_speed: int | None = None,
    gesture_source_type: GestureSourceType | None = None,
) -> Command[dict[str, Any]]: ...
def synthesize_scroll_gesture(
    *,
    x: float,
    y: float,
    x_distance: float | None = None,
    y_distance: float | None = None,
    x_overscroll: float | None = None,
    y_overscroll: float | None = None,
    prevent_fling: bool | None = None,
    speed: int | None = None,
    gesture_source_type: GestureSourceType | None = None,
    repeat_count: int | None = None,
    repeat_delay_ms: int | None = None,
    interaction_marker_name: str | None = None,
) -> Command[dict[str, Any]]: ...
def synthesize_tap_gesture(
    *,
    x: float,
    y: float,
    duration: int | None = None,
    tap_count: int | None = None,
    gesture_source_type: GestureSourceType | None = None,
) -> Command[dict[str, Any]]: ...
