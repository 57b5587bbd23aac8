"""The Accessibility domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

AXNodeId: TypeAlias = str
AXValueType: TypeAlias = (
    Literal[
        "boolean",
        "tristate",
        "booleanOrUndefined",
        "idref",
        "idrefList",
        "integer",
        "node",
        "nodeList",
        "number",
        "string",
        "computedString",
        "token",
        "tokenList",
        "domRelation",
        "role",
        "internalRole",
        "valueUndefined",
    ]
    | str
)
AXValueSourceType: TypeAlias = (
    Literal["attribute", "implicit", "style", "contents", "placeholder", "relatedElement"] | str
)
AXValueNativeSourceType: TypeAlias = (
    Literal[
        "description",
        "figcaption",
        "label",
        "labelfor",
        "labelwrapped",
        "legend",
        "rubyannotation",
        "tablecaption",
        "title",
        "other",
    ]
    | str
)

class AXValueSource(TypedDict):
    type: AXValueSourceType
    value: NotRequired[AXValue]
    attribute: NotRequired[str]
    attributeValue: NotRequired[AXValue]
    superseded: NotRequired[bool]
    nativeSource: NotRequired[AXValueNativeSourceType]
    nativeSourceValue: NotRequired[AXValue]
    invalid: NotRequired[bool]
    invalidReason: NotRequired[str]

class AXRelatedNode(TypedDict):
    backendDOMNodeId: _dom.BackendNodeId
    idref: NotRequired[str]
    text: NotRequired[str]

class AXProperty(TypedDict):
    name: AXPropertyName
    value: AXValue

class AXValue(TypedDict):
    type: AXValueType
    value: NotRequired[Any]
    relatedNodes: NotRequired[list[AXRelatedNode]]
    sources: NotRequired[list[AXValueSource]]

AXPropertyName: TypeAlias = (
    Literal[
        "actions",
        "busy",
        "disabled",
        "editable",
        "focusable",
        "focused",
        "hidden",
        "hiddenRoot",
        "invalid",
        "keyshortcuts",
        "settable",
        "roledescription",
        "live",
        "atomic",
        "relevant",
        "root",
        "autocomplete",
        "hasPopup",
        "level",
        "multiselectable",
        "orientation",
        "multiline",
        "readonly",
        "required",
        "valuemin",
        "valuemax",
        "valuetext",
        "checked",
        "expanded",
        "modal",
        "pressed",
        "selected",
        "activedescendant",
        "controls",
        "describedby",
        "details",
        "errormessage",
        "flowto",
        "labelledby",
        "owns",
        "url",
        "activeFullscreenElement",
        "activeModalDialog",
        "activeAriaModalDialog",
        "ariaHiddenElement",
        "ariaHiddenSubtree",
        "emptyAlt",
        "emptyText",
        "inertElement",
        "inertSubtree",
        "labelContainer",
        "labelFor",
        "notRendered",
        "notVisible",
        "presentationalRole",
        "probablyPresentational",
        "inactiveCarouselTabContent",
        "uninteresting",
    ]
    | str
)

class AXNode(TypedDict):
    nodeId: AXNodeId
    ignored: bool
    ignoredReasons: NotRequired[list[AXProperty]]
    role: NotRequired[AXValue]
    chromeRole: NotRequired[AXValue]
    name: NotRequired[AXValue]
    description: NotRequired[AXValue]
    value: NotRequired[AXValue]
    properties: NotRequired[list[AXProperty]]
    parentId: NotRequired[AXNodeId]
    childIds: NotRequired[list[AXNodeId]]
    backendDOMNodeId: NotRequired[_dom.BackendNodeId]
    frameId: NotRequired[_page.FrameId]

class GetPartialAXTreeResult(TypedDict):
    nodes: list[AXNode]

class GetFullAXTreeResult(TypedDict):
    nodes: list[AXNode]

class GetRootAXNodeResult(TypedDict):
    node: AXNode

class GetAXNodeAndAncestorsResult(TypedDict):
    nodes: list[AXNode]

class GetChildAXNodesResult(TypedDict):
    nodes: list[AXNode]

class QueryAXTreeResult(TypedDict):
    nodes: list[AXNode]

class LoadCompleteEvent(TypedDict):
    root: AXNode

class NodesUpdatedEvent(TypedDict):
    nodes: list[AXNode]

LOAD_COMPLETE: ProtocolEvent[LoadCompleteEvent]
NODES_UPDATED: ProtocolEvent[NodesUpdatedEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_partial_ax_tree(
    *,
    node_id: _dom.NodeId | None = None,
    backend_node_id: _dom.BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    fetch_relatives: bool | None = None,
) -> Command[GetPartialAXTreeResult]: ...
def get_full_ax_tree(
    *, depth: int | None = None, frame_id: _page.FrameId | None = None
) -> Command[GetFullAXTreeResult]: ...
def get_root_ax_node(*, frame_id: _page.FrameId | None = None) -> Command[GetRootAXNodeResult]: ...
def get_ax_node_and_ancestors(
    *,
    node_id: _dom.NodeId | None = None,
    backend_node_id: _dom.BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[GetAXNodeAndAncestorsResult]: ...
def get_child_ax_nodes(*, id: AXNodeId, frame_id: _page.FrameId | None = None) -> Command[GetChildAXNodesResult]: ...
def query_ax_tree(
    *,
    node_id: _dom.NodeId | None = None,
    backend_node_id: _dom.BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    accessible_name: str | None = None,
    role: str | None = None,
) -> Command[QueryAXTreeResult]: ...
