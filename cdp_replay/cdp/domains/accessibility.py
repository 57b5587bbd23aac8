"""The Accessibility domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Accessibility",
    commands={
        "disable": "disable",
        "enable": "enable",
        "get_partial_ax_tree": "getPartialAXTree nodeId? backendNodeId? objectId? fetchRelatives?",
        "get_full_ax_tree": "getFullAXTree depth? frameId?",
        "get_root_ax_node": "getRootAXNode frameId?",
        "get_ax_node_and_ancestors": "getAXNodeAndAncestors nodeId? backendNodeId? objectId?",
        "get_child_ax_nodes": "getChildAXNodes id frameId?",
        "query_ax_tree": "queryAXTree nodeId? backendNodeId? objectId? accessibleName? role?",
    },
    events={
        "LOAD_COMPLETE": "loadComplete",
        "NODES_UPDATED": "nodesUpdated",
    },
    types={
        "AXNodeId": str,
        "AXValueType": str,
        "AXValueSourceType": str,
        "AXValueNativeSourceType": str,
        "AXValueSource": (
            "type value? attribute? attributeValue? superseded? nativeSource? "
            "nativeSourceValue? invalid? invalidReason?"
        ),
        "AXRelatedNode": "backendDOMNodeId idref? text?",
        "AXProperty": "name value",
        "AXValue": "type value? relatedNodes? sources?",
        "AXPropertyName": str,
        "AXNode": (
            "nodeId ignored ignoredReasons? role? chromeRole? name? description? "
            "value? properties? parentId? childIds? backendDOMNodeId? frameId?"
        ),
        "GetPartialAXTreeResult": "nodes",
        "GetFullAXTreeResult": "nodes",
        "GetRootAXNodeResult": "node",
        "GetAXNodeAndAncestorsResult": "nodes",
        "GetChildAXNodesResult": "nodes",
        "QueryAXTreeResult": "nodes",
        "LoadCompleteEvent": "root",
        "NodesUpdatedEvent": "nodes",
    },
)
