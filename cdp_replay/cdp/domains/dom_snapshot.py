"""The DOMSnapshot domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "DOMSnapshot",
    commands={
        "disable": "disable",
        "enable": "enable",
        "get_snapshot": (
            "getSnapshot computedStyleWhitelist includeEventListeners? includePaintOrder? includeUserAgentShadowTree?"
        ),
        "capture_snapshot": (
            "captureSnapshot computedStyles includePaintOrder? includeDOMRects? "
            "includeBlendedBackgroundColors? includeTextColorOpacities?"
        ),
    },
    events={},
    types={
        "DOMNode": (
            "nodeType nodeName nodeValue textValue? inputValue? inputChecked? "
            "optionSelected? backendNodeId childNodeIndexes? attributes? "
            "pseudoElementIndexes? layoutNodeIndex? documentURL? baseURL? "
            "contentLanguage? documentEncoding? publicId? systemId? frameId? "
            "contentDocumentIndex? pseudoType? shadowRootType? isClickable? "
            "eventListeners? currentSourceURL? originURL? scrollOffsetX? "
            "scrollOffsetY?"
        ),
        "InlineTextBox": "boundingBox startCharacterIndex numCharacters",
        "LayoutTreeNode": (
            "domNodeIndex boundingBox layoutText? inlineTextNodes? styleIndex? paintOrder? isStackingContext?"
        ),
        "ComputedStyle": "properties",
        "NameValue": "name value",
        "StringIndex": int,
        "ArrayOfStrings": list,
        "RareStringData": "index value",
        "RareBooleanData": "index",
        "RareIntegerData": "index value",
        "Rectangle": list,
        "DocumentSnapshot": (
            "documentURL title baseURL contentLanguage encodingName publicId "
            "systemId frameId nodes layout textBoxes scrollOffsetX? scrollOffsetY? "
            "contentWidth? contentHeight?"
        ),
        "NodeTreeSnapshot": (
            "parentIndex? nodeType? shadowRootType? nodeName? nodeValue? "
            "backendNodeId? attributes? textValue? inputValue? inputChecked? "
            "optionSelected? contentDocumentIndex? pseudoType? pseudoIdentifier? "
            "isClickable? currentSourceURL? originURL?"
        ),
        "LayoutTreeSnapshot": (
            "nodeIndex styles bounds text stackingContexts paintOrders? "
            "offsetRects? scrollRects? clientRects? blendedBackgroundColors? "
            "textColorOpacities?"
        ),
        "TextBoxSnapshot": "layoutIndex bounds start length",
        "GetSnapshotResult": "domNodes layoutTreeNodes computedStyles",
        "CaptureSnapshotResult": "documents strings",
    },
)
