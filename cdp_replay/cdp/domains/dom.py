"""The DOM domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from cdp_replay.cdp.domains import network as _network
    from cdp_replay.cdp.domains import runtime as _runtime

    class BackendNode(TypedDict):
        nodeType: int
        nodeName: str
        backendNodeId: int

    class DescribeNodeResult(TypedDict):
        node: Node

    class GetDocumentResult(TypedDict):
        root: Node

    class GetFileInfoResult(TypedDict):
        path: str

    class GetFrameOwnerResult(TypedDict):
        backendNodeId: int
        nodeId: NotRequired[int]

    class GetNodeForLocationResult(TypedDict):
        backendNodeId: int
        frameId: str
        nodeId: NotRequired[int]

    class Node(TypedDict):
        nodeId: int
        parentId: NotRequired[int]
        backendNodeId: int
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
        pseudoType: NotRequired[str]
        pseudoIdentifier: NotRequired[str]
        shadowRootType: NotRequired[str]
        frameId: NotRequired[str]
        contentDocument: NotRequired[Node]
        shadowRoots: NotRequired[list[Node]]
        templateContent: NotRequired[Node]
        pseudoElements: NotRequired[list[Node]]
        importedDocument: NotRequired[Node]
        distributedNodes: NotRequired[list[BackendNode]]
        isSVG: NotRequired[bool]
        compatibilityMode: NotRequired[str]
        assignedSlot: NotRequired[BackendNode]
        isScrollable: NotRequired[bool]
        affectedByStartingStyles: NotRequired[bool]
        adoptedStyleSheets: NotRequired[list[str]]
        adProvenance: NotRequired[_network.AdProvenance]

    class Rect(TypedDict):
        x: float
        y: float
        width: float
        height: float

    class ResolveNodeResult(TypedDict):
        object: _runtime.RemoteObject


def describe_node(
    *,
    node_id: int | None = None,
    backend_node_id: int | None = None,
    object_id: str | None = None,
    depth: int | None = None,
    pierce: bool | None = None,
) -> Command[DescribeNodeResult]:
    return Command(
        "DOM.describeNode",
        {"nodeId": node_id, "backendNodeId": backend_node_id, "objectId": object_id, "depth": depth, "pierce": pierce},
    )


def get_document(*, depth: int | None = None, pierce: bool | None = None) -> Command[GetDocumentResult]:
    return Command("DOM.getDocument", {"depth": depth, "pierce": pierce})


def get_file_info(*, object_id: str) -> Command[GetFileInfoResult]:
    return Command("DOM.getFileInfo", {"objectId": object_id})


def get_frame_owner(*, frame_id: str) -> Command[GetFrameOwnerResult]:
    return Command("DOM.getFrameOwner", {"frameId": frame_id})


def get_node_for_location(
    *, x: int, y: int, include_user_agent_shadow_dom: bool | None = None, ignore_pointer_events_none: bool | None = None
) -> Command[GetNodeForLocationResult]:
    return Command(
        "DOM.getNodeForLocation",
        {
            "x": x,
            "y": y,
            "includeUserAgentShadowDOM": include_user_agent_shadow_dom,
            "ignorePointerEventsNone": ignore_pointer_events_none,
        },
    )


def resolve_node(
    *,
    node_id: int | None = None,
    backend_node_id: int | None = None,
    object_group: str | None = None,
    execution_context_id: int | None = None,
) -> Command[ResolveNodeResult]:
    return Command(
        "DOM.resolveNode",
        {
            "nodeId": node_id,
            "backendNodeId": backend_node_id,
            "objectGroup": object_group,
            "executionContextId": execution_context_id,
        },
    )


def set_file_input_files(
    *, files: list[str], node_id: int | None = None, backend_node_id: int | None = None, object_id: str | None = None
) -> Command[dict[str, Any]]:
    return Command(
        "DOM.setFileInputFiles",
        {"files": files, "nodeId": node_id, "backendNodeId": backend_node_id, "objectId": object_id},
    )
