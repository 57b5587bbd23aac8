"""The DOM domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

NodeId: TypeAlias = int
BackendNodeId: TypeAlias = int
StyleSheetId: TypeAlias = str

class BackendNode(TypedDict):
    nodeType: int
    nodeName: str
    backendNodeId: BackendNodeId

PseudoType: TypeAlias = (
    Literal[
        "first-line",
        "first-letter",
        "checkmark",
        "before",
        "after",
        "expand-icon",
        "picker-icon",
        "interest-button",
        "marker",
        "backdrop",
        "column",
        "selection",
        "search-text",
        "target-text",
        "spelling-error",
        "grammar-error",
        "highlight",
        "first-line-inherited",
        "scroll-marker",
        "scroll-marker-group",
        "scroll-button",
        "scrollbar",
        "scrollbar-thumb",
        "scrollbar-button",
        "scrollbar-track",
        "scrollbar-track-piece",
        "scrollbar-corner",
        "resizer",
        "input-list-button",
        "view-transition",
        "view-transition-group",
        "view-transition-image-pair",
        "view-transition-group-children",
        "view-transition-old",
        "view-transition-new",
        "placeholder",
        "file-selector-button",
        "details-content",
        "picker",
        "select-listbox",
        "permission-icon",
        "overscroll-area-parent",
        "overscroll-backdrop",
        "skeleton",
    ]
    | str
)
ShadowRootType: TypeAlias = Literal["user-agent", "open", "closed"] | str
CompatibilityMode: TypeAlias = Literal["QuirksMode", "LimitedQuirksMode", "NoQuirksMode"] | str
PhysicalAxes: TypeAlias = Literal["Horizontal", "Vertical", "Both"] | str
LogicalAxes: TypeAlias = Literal["Inline", "Block", "Both"] | str
ScrollOrientation: TypeAlias = Literal["horizontal", "vertical"] | str

class Node(TypedDict):
    nodeId: NodeId
    parentId: NotRequired[NodeId]
    backendNodeId: BackendNodeId
    nodeType: int
    nodeName: str
    localName: str
    nodeValue: str
    childNodeCount: NotRequired[int]
    children: NotRequired[list[Node]]
    attributes: NotRequired[list[str]]
    documentURL: NotRequired[str]
    baseURL: NotRequired[str]
    publicId: NotRequired[str]
    systemId: NotRequired[str]
    internalSubset: NotRequired[str]
    xmlVersion: NotRequired[str]
    name: NotRequired[str]
    value: NotRequired[str]
    pseudoType: NotRequired[PseudoType]
    pseudoIdentifier: NotRequired[str]
    shadowRootType: NotRequired[ShadowRootType]
    frameId: NotRequired[_page.FrameId]
    contentDocument: NotRequired[Node]
    shadowRoots: NotRequired[list[Node]]
    templateContent: NotRequired[Node]
    pseudoElements: NotRequired[list[Node]]
    importedDocument: NotRequired[Node]
    distributedNodes: NotRequired[list[BackendNode]]
    isSVG: NotRequired[bool]
    compatibilityMode: NotRequired[CompatibilityMode]
    assignedSlot: NotRequired[BackendNode]
    isScrollable: NotRequired[bool]
    affectedByStartingStyles: NotRequired[bool]
    adoptedStyleSheets: NotRequired[list[StyleSheetId]]
    adProvenance: NotRequired[_network.AdProvenance]

class DetachedElementInfo(TypedDict):
    treeNode: Node
    retainedNodeIds: list[NodeId]

class RGBA(TypedDict):
    r: int
    g: int
    b: int
    a: NotRequired[float]

Quad: TypeAlias = list[float]

class BoxModel(TypedDict):
    content: Quad
    padding: Quad
    border: Quad
    margin: Quad
    width: int
    height: int
    shapeOutside: NotRequired[ShapeOutsideInfo]

class ShapeOutsideInfo(TypedDict):
    bounds: Quad
    shape: list[Any]
    marginShape: list[Any]

class Rect(TypedDict):
    x: float
    y: float
    width: float
    height: float

class CSSComputedStyleProperty(TypedDict):
    name: str
    value: str

class CollectClassNamesFromSubtreeResult(TypedDict):
    classNames: list[str]

class CopyToResult(TypedDict):
    nodeId: NodeId

class DescribeNodeResult(TypedDict):
    node: Node

class GetAttributesResult(TypedDict):
    attributes: list[str]

class GetBoxModelResult(TypedDict):
    model: BoxModel

class GetContentQuadsResult(TypedDict):
    quads: list[Quad]

class GetDocumentResult(TypedDict):
    root: Node

class GetFlattenedDocumentResult(TypedDict):
    nodes: list[Node]

class GetNodesForSubtreeByStyleResult(TypedDict):
    nodeIds: list[NodeId]

class GetNodeForLocationResult(TypedDict):
    backendNodeId: BackendNodeId
    frameId: _page.FrameId
    nodeId: NotRequired[NodeId]

class GetOuterHTMLResult(TypedDict):
    outerHTML: str

class GetRelayoutBoundaryResult(TypedDict):
    nodeId: NodeId

class GetSearchResultsResult(TypedDict):
    nodeIds: list[NodeId]

class MoveToResult(TypedDict):
    nodeId: NodeId

class PerformSearchResult(TypedDict):
    searchId: str
    resultCount: int

class PushNodeByPathToFrontendResult(TypedDict):
    nodeId: NodeId

class PushNodesByBackendIdsToFrontendResult(TypedDict):
    nodeIds: list[NodeId]

class QuerySelectorResult(TypedDict):
    nodeId: NodeId

class QuerySelectorAllResult(TypedDict):
    nodeIds: list[NodeId]

class GetTopLayerElementsResult(TypedDict):
    nodeIds: list[NodeId]

class GetElementByRelationResult(TypedDict):
    nodeId: NodeId

class RequestNodeResult(TypedDict):
    nodeId: NodeId

class ResolveNodeResult(TypedDict):
    object: _runtime.RemoteObject

class GetNodeStackTracesResult(TypedDict):
    creation: NotRequired[_runtime.StackTrace]

class GetFileInfoResult(TypedDict):
    path: str

class GetDetachedDomNodesResult(TypedDict):
    detachedNodes: list[DetachedElementInfo]

class SetNodeNameResult(TypedDict):
    nodeId: NodeId

class GetFrameOwnerResult(TypedDict):
    backendNodeId: BackendNodeId
    nodeId: NotRequired[NodeId]

class GetContainerForNodeResult(TypedDict):
    nodeId: NotRequired[NodeId]

class GetQueryingDescendantsForContainerResult(TypedDict):
    nodeIds: list[NodeId]

class GetAnchorElementResult(TypedDict):
    nodeId: NodeId

class ForceShowPopoverResult(TypedDict):
    nodeIds: list[NodeId]

class GetImplicitAnchorCandidatesResult(TypedDict):
    backendNodeIds: list[BackendNodeId]

class AttributeModifiedEvent(TypedDict):
    nodeId: NodeId
    name: str
    value: str

class AdoptedStyleSheetsModifiedEvent(TypedDict):
    nodeId: NodeId
    adoptedStyleSheets: list[StyleSheetId]

class AttributeRemovedEvent(TypedDict):
    nodeId: NodeId
    name: str

class CharacterDataModifiedEvent(TypedDict):
    nodeId: NodeId
    characterData: str

class ChildNodeCountUpdatedEvent(TypedDict):
    nodeId: NodeId
    childNodeCount: int

class ChildNodeInsertedEvent(TypedDict):
    parentNodeId: NodeId
    previousNodeId: NodeId
    node: Node

class ChildNodeRemovedEvent(TypedDict):
    parentNodeId: NodeId
    nodeId: NodeId

class DistributedNodesUpdatedEvent(TypedDict):
    insertionPointId: NodeId
    distributedNodes: list[BackendNode]

class InlineStyleInvalidatedEvent(TypedDict):
    nodeIds: list[NodeId]

class PseudoElementAddedEvent(TypedDict):
    parentId: NodeId
    pseudoElement: Node

class ScrollableFlagUpdatedEvent(TypedDict):
    nodeId: NodeId
    isScrollable: bool

class AdRelatedStateUpdatedEvent(TypedDict):
    nodeId: NodeId
    adProvenance: NotRequired[_network.AdProvenance]

class AffectedByStartingStylesFlagUpdatedEvent(TypedDict):
    nodeId: NodeId
    affectedByStartingStyles: bool

class PseudoElementRemovedEvent(TypedDict):
    parentId: NodeId
    pseudoElementId: NodeId

class SetChildNodesEvent(TypedDict):
    parentId: NodeId
    nodes: list[Node]

class ShadowRootPoppedEvent(TypedDict):
    hostId: NodeId
    rootId: NodeId

class ShadowRootPushedEvent(TypedDict):
    hostId: NodeId
    root: Node

ATTRIBUTE_MODIFIED: ProtocolEvent[AttributeModifiedEvent]
ADOPTED_STYLE_SHEETS_MODIFIED: ProtocolEvent[AdoptedStyleSheetsModifiedEvent]
ATTRIBUTE_REMOVED: ProtocolEvent[AttributeRemovedEvent]
CHARACTER_DATA_MODIFIED: ProtocolEvent[CharacterDataModifiedEvent]
CHILD_NODE_COUNT_UPDATED: ProtocolEvent[ChildNodeCountUpdatedEvent]
CHILD_NODE_INSERTED: ProtocolEvent[ChildNodeInsertedEvent]
CHILD_NODE_REMOVED: ProtocolEvent[ChildNodeRemovedEvent]
DISTRIBUTED_NODES_UPDATED: ProtocolEvent[DistributedNodesUpdatedEvent]
DOCUMENT_UPDATED: ProtocolEvent[dict[str, Any]]
INLINE_STYLE_INVALIDATED: ProtocolEvent[InlineStyleInvalidatedEvent]
PSEUDO_ELEMENT_ADDED: ProtocolEvent[PseudoElementAddedEvent]
TOP_LAYER_ELEMENTS_UPDATED: ProtocolEvent[dict[str, Any]]
SCROLLABLE_FLAG_UPDATED: ProtocolEvent[ScrollableFlagUpdatedEvent]
AD_RELATED_STATE_UPDATED: ProtocolEvent[AdRelatedStateUpdatedEvent]
AFFECTED_BY_STARTING_STYLES_FLAG_UPDATED: ProtocolEvent[AffectedByStartingStylesFlagUpdatedEvent]
PSEUDO_ELEMENT_REMOVED: ProtocolEvent[PseudoElementRemovedEvent]
SET_CHILD_NODES: ProtocolEvent[SetChildNodesEvent]
SHADOW_ROOT_POPPED: ProtocolEvent[ShadowRootPoppedEvent]
SHADOW_ROOT_PUSHED: ProtocolEvent[ShadowRootPushedEvent]

def collect_class_names_from_subtree(*, node_id: NodeId) -> Command[CollectClassNamesFromSubtreeResult]: ...
def copy_to(
    *, node_id: NodeId, target_node_id: NodeId, insert_before_node_id: NodeId | None = None
) -> Command[CopyToResult]: ...
def describe_node(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    depth: int | None = None,
    pierce: bool | None = None,
) -> Command[DescribeNodeResult]: ...
def scroll_into_view_if_needed(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    rect: Rect | None = None,
) -> Command[dict[str, Any]]: ...
def disable() -> Command[dict[str, Any]]: ...
def discard_search_results(*, search_id: str) -> Command[dict[str, Any]]: ...
def enable(*, include_whitespace: Literal["none", "all"] | str | None = None) -> Command[dict[str, Any]]: ...
def focus(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[dict[str, Any]]: ...
def get_attributes(*, node_id: NodeId) -> Command[GetAttributesResult]: ...
def get_box_model(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[GetBoxModelResult]: ...
def get_content_quads(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[GetContentQuadsResult]: ...
def get_document(*, depth: int | None = None, pierce: bool | None = None) -> Command[GetDocumentResult]: ...
def get_flattened_document(
    *, depth: int | None = None, pierce: bool | None = None
) -> Command[GetFlattenedDocumentResult]: ...
def get_nodes_for_subtree_by_style(
    *, node_id: NodeId, computed_styles: list[CSSComputedStyleProperty], pierce: bool | None = None
) -> Command[GetNodesForSubtreeByStyleResult]: ...
def get_node_for_location(
    *, x: int, y: int, include_user_agent_shadow_dom: bool | None = None, ignore_pointer_events_none: bool | None = None
) -> Command[GetNodeForLocationResult]: ...
def get_outer_html(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    include_shadow_dom: bool | None = None,
) -> Command[GetOuterHTMLResult]: ...
def get_relayout_boundary(*, node_id: NodeId) -> Command[GetRelayoutBoundaryResult]: ...
def get_search_results(*, search_id: str, from_index: int, to_index: int) -> Command[GetSearchResultsResult]: ...
def hide_highlight() -> Command[dict[str, Any]]: ...
def highlight_node() -> Command[dict[str, Any]]: ...
def highlight_rect() -> Command[dict[str, Any]]: ...
def mark_undoable_state() -> Command[dict[str, Any]]: ...
def move_to(
    *, node_id: NodeId, target_node_id: NodeId, insert_before_node_id: NodeId | None = None
) -> Command[MoveToResult]: ...
def perform_search(
    *, query: str, include_user_agent_shadow_dom: bool | None = None
) -> Command[PerformSearchResult]: ...
def push_node_by_path_to_frontend(*, path: str) -> Command[PushNodeByPathToFrontendResult]: ...
def push_nodes_by_backend_ids_to_frontend(
    *, backend_node_ids: list[BackendNodeId]
) -> Command[PushNodesByBackendIdsToFrontendResult]: ...
def query_selector(*, node_id: NodeId, selector: str) -> Command[QuerySelectorResult]: ...
def query_selector_all(*, node_id: NodeId, selector: str) -> Command[QuerySelectorAllResult]: ...
def get_top_layer_elements() -> Command[GetTopLayerElementsResult]: ...
def get_element_by_relation(
    *, node_id: NodeId, relation: Literal["PopoverTarget", "InterestTarget", "CommandFor"] | str
) -> Command[GetElementByRelationResult]: ...
def redo() -> Command[dict[str, Any]]: ...
def remove_attribute(*, node_id: NodeId, name: str) -> Command[dict[str, Any]]: ...
def remove_node(*, node_id: NodeId) -> Command[dict[str, Any]]: ...
def request_child_nodes(
    *, node_id: NodeId, depth: int | None = None, pierce: bool | None = None
) -> Command[dict[str, Any]]: ...
def request_node(*, object_id: _runtime.RemoteObjectId) -> Command[RequestNodeResult]: ...
def resolve_node(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_group: str | None = None,
    execution_context_id: _runtime.ExecutionContextId | None = None,
) -> Command[ResolveNodeResult]: ...
def set_attribute_value(*, node_id: NodeId, name: str, value: str) -> Command[dict[str, Any]]: ...
def set_attributes_as_text(*, node_id: NodeId, text: str, name: str | None = None) -> Command[dict[str, Any]]: ...
def set_file_input_files(
    *,
    files: list[str],
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[dict[str, Any]]: ...
def set_node_stack_traces_enabled(*, enable: bool) -> Command[dict[str, Any]]: ...
def get_node_stack_traces(*, node_id: NodeId) -> Command[GetNodeStackTracesResult]: ...
def get_file_info(*, object_id: _runtime.RemoteObjectId) -> Command[GetFileInfoResult]: ...
def get_detached_dom_nodes() -> Command[GetDetachedDomNodesResult]: ...
def set_inspected_node(*, node_id: NodeId) -> Command[dict[str, Any]]: ...
def set_node_name(*, node_id: NodeId, name: str) -> Command[SetNodeNameResult]: ...
def set_node_value(*, node_id: NodeId, value: str) -> Command[dict[str, Any]]: ...
def set_outer_html(*, node_id: NodeId, outer_html: str) -> Command[dict[str, Any]]: ...
def undo() -> Command[dict[str, Any]]: ...
def get_frame_owner(*, frame_id: _page.FrameId) -> Command[GetFrameOwnerResult]: ...
def get_container_for_node(
    *,
    node_id: NodeId,
    container_name: str | None = None,
    physical_axes: PhysicalAxes | None = None,
    logical_axes: LogicalAxes | None = None,
    queries_scroll_state: bool | None = None,
    queries_anchored: bool | None = None,
) -> Command[GetContainerForNodeResult]: ...
def get_querying_descendants_for_container(*, node_id: NodeId) -> Command[GetQueryingDescendantsForContainerResult]: ...
def get_anchor_element(*, node_id: NodeId, anchor_specifier: str | None = None) -> Command[GetAnchorElementResult]: ...
def force_show_popover(
    *, node_id: NodeId, enable: bool, invoker_node_id: BackendNodeId | None = None
) -> Command[ForceShowPopoverResult]: ...
def get_implicit_anchor_candidates(*, node_id: NodeId) -> Command[GetImplicitAnchorCandidatesResult]: ...
def force_show_interest(*, node_id: NodeId, enable: bool) -> Command[dict[str, Any]]: ...
def set_text_marker(
    *,
    node_id: NodeId | None = None,
    backend_node_id: BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    type: Literal["spelling", "grammar"] | str,
    start: int,
    end: int,
) -> Command[dict[str, Any]]: ...
def clear_text_markers() -> Command[dict[str, Any]]: ...
