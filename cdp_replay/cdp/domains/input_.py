"""The Input domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Input",
    commands={
        "dispatch_drag_event": "dispatchDragEvent type x y data modifiers?",
        "dispatch_key_event": (
            "dispatchKeyEvent type modifiers? timestamp? text? unmodifiedText? "
            "keyIdentifier? code? key? windowsVirtualKeyCode? nativeVirtualKeyCode? "
            "autoRepeat? isKeypad? isSystemKey? location? commands?"
        ),
        "insert_text": "insertText text",
        "ime_set_composition": ("imeSetComposition text selectionStart selectionEnd replacementStart? replacementEnd?"),
        "dispatch_mouse_event": (
            "dispatchMouseEvent type x y modifiers? timestamp? button? buttons? "
            "clickCount? force? tangentialPressure? tiltX? tiltY? twist? deltaX? "
            "deltaY? pointerType?"
        ),
        "dispatch_touch_event": "dispatchTouchEvent type touchPoints modifiers? timestamp?",
        "cancel_dragging": "cancelDragging",
        "emulate_touch_from_mouse_event": (
            "emulateTouchFromMouseEvent type x y button timestamp? deltaX? deltaY? modifiers? clickCount?"
        ),
        "set_ignore_input_events": "setIgnoreInputEvents ignore",
        "set_intercept_drags": "setInterceptDrags enabled",
        "synthesize_pinch_gesture": ("synthesizePinchGesture x y scaleFactor relativeSpeed? gestureSourceType?"),
        "synthesize_scroll_gesture": (
            "synthesizeScrollGesture x y xDistance? yDistance? xOverscroll? "
            "yOverscroll? preventFling? speed? gestureSourceType? repeatCount? "
            "repeatDelayMs? interactionMarkerName?"
        ),
        "synthesize_tap_gesture": "synthesizeTapGesture x y duration? tapCount? gestureSourceType?",
    },
    events={
        "DRAG_INTERCEPTED": "dragIntercepted",
    },
    types={
        "TouchPoint": ("x y radiusX? radiusY? rotationAngle? force? tangentialPressure? tiltX? tiltY? twist? id?"),
        "GestureSourceType": str,
        "MouseButton": str,
        "TimeSinceEpoch": float,
        "DragDataItem": "mimeType data title? baseURL?",
        "DragData": "items files? dragOperationsMask",
        "DragInterceptedEvent": "data",
    },
)
