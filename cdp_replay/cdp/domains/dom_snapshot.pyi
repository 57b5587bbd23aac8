"""The DOMSnapshot domain. Written by `python -m protocol`; do not edit."""

from typing import Any, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import dom_debugger as _dom_debugger
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command

class DOMNode(TypedDict):
    nodeType: int
    nodeName: str
    nodeValue: str
    textValue: NotRequired[str]
    inputValue: NotRequired[str]
    inputChecked: NotRequired[bool]
    optionSelected: NotRequired[bool]
    backendNodeId: _dom.BackendNodeId
    childNodeIndexes: NotRequired[list[int]]
    attributes: NotRequired[list[NameValue]]
    pseudoElementIndexes: NotRequired[list[int]]
    layoutNodeIndex: NotRequired[int]
    documentURL: NotRequired[str]
    baseURL: NotRequired[str]
    contentLanguage: NotRequired[str]
    documentEncoding: NotRequired[str]
    publicId: NotRequired[str]
    systemId: NotRequired[str]
    frameId: NotRequired[_page.FrameId]
    contentDocumentIndex: NotRequired[int]
    pseudoType: NotRequired[_dom.PseudoType]
    shadowRootType: NotRequired[_dom.ShadowRootType]
    isClickable: NotRequired[bool]
    eventListeners: NotRequired[list[_dom_debugger.EventListener]]
    currentSourceURL: NotRequired[str]
    originURL: NotRequired[str]
    scrollOffsetX: NotRequired[float]
    scrollOffsetY: NotRequired[float]

class InlineTextBox(TypedDict):
    boundingBox: _dom.Rect
    startCharacterIndex: int
    numCharacters: int

class LayoutTreeNode(TypedDict):
    domNodeIndex: int
    boundingBox: _dom.Rect
    layoutText: NotRequired[str]
    inlineTextNodes: NotRequired[list[InlineTextBox]]
    styleIndex: NotRequired[int]
    paintOrder: NotRequired[int]
    isStackingContext: NotRequired[bool]

class ComputedStyle(TypedDict):
    properties: list[NameValue]

class NameValue(TypedDict):
    name: str
    value: str

StringIndex: TypeAlias = int
ArrayOfStrings: TypeAlias = list[StringIndex]

class RareStringData(TypedDict):
    index: list[int]
    value: list[StringIndex]

class RareBooleanData(TypedDict):
    index: list[int]

class RareIntegerData(TypedDict):
    index: list[int]
    value: list[int]

Rectangle: TypeAlias = list[float]

class DocumentSnapshot(TypedDict):
    documentURL: StringIndex
    title: StringIndex
    baseURL: StringIndex
    contentLanguage: StringIndex
    encodingName: StringIndex
    publicId: StringIndex
    systemId: StringIndex
    frameId: StringIndex
    nodes: NodeTreeSnapshot
    layout: LayoutTreeSnapshot
    textBoxes: TextBoxSnapshot
    scrollOffsetX: NotRequired[float]
    scrollOffsetY: NotRequired[float]
    contentWidth: NotRequired[float]
    contentHeight: NotRequired[float]

class NodeTreeSnapshot(TypedDict):
    parentIndex: NotRequired[list[int]]
    nodeType: NotRequired[list[int]]
    shadowRootType: NotRequired[RareStringData]
    nodeName: NotRequired[list[StringIndex]]
    nodeValue: NotRequired[list[StringIndex]]
    backendNodeId: NotRequired[list[_dom.BackendNodeId]]
    attributes: NotRequired[list[ArrayOfStrings]]
    textValue: NotRequired[RareStringData]
    inputValue: NotRequired[RareStringData]
    inputChecked: NotRequired[RareBooleanData]
    optionSelected: NotRequired[RareBooleanData]
    contentDocumentIndex: NotRequired[RareIntegerData]
    pseudoType: NotRequired[RareStringData]
    pseudoIdentifier: NotRequired[RareStringData]
    isClickable: NotRequired[RareBooleanData]
    currentSourceURL: NotRequired[RareStringData]
    originURL: NotRequired[RareStringData]

class LayoutTreeSnapshot(TypedDict):
    nodeIndex: list[int]
    styles: list[ArrayOfStrings]
    bounds: list[Rectangle]
    text: list[StringIndex]
    stackingContexts: RareBooleanData
    paintOrders: NotRequired[list[int]]
    offsetRects: NotRequired[list[Rectangle]]
    scrollRects: NotRequired[list[Rectangle]]
    clientRects: NotRequired[list[Rectangle]]
    blendedBackgroundColors: NotRequired[list[StringIndex]]
    textColorOpacities: NotRequired[list[float]]

class TextBoxSnapshot(TypedDict):
    layoutIndex: list[int]
    bounds: list[Rectangle]
    start: list[int]
    length: list[int]

class GetSnapshotResult(TypedDict):
    domNodes: list[DOMNode]
    layoutTreeNodes: list[LayoutTreeNode]
    computedStyles: list[ComputedStyle]

class CaptureSnapshotResult(TypedDict):
    documents: list[DocumentSnapshot]
    strings: list[str]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_snapshot(
    *,
    computed_style_whitelist: list[str],
    include_event_listeners: bool | None = None,
    include_paint_order: bool | None = None,
    include_user_agent_shadow_tree: bool | None = None,
) -> Command[GetSnapshotResult]: ...
def capture_snapshot(
    *,
    computed_styles: list[str],
    include_paint_order: bool | None = None,
    include_dom_rects: bool | None = None,
    include_blended_background_colors: bool | None = None,
    include_text_color_opacities: bool | None = None,
) -> Command[CaptureSnapshotResult]: ...
