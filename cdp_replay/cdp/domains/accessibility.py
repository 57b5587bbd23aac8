"""The Accessibility domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    class AXNode(TypedDict):
        nodeId: str
        ignored: bool
        ignoredReasons: NotRequired[list[AXProperty]]
        role: NotRequired[AXValue]
        chromeRole: NotRequired[AXValue]
        name: NotRequired[AXValue]
        description: NotRequired[AXValue]
        value: NotRequired[AXValue]
        properties: NotRequired[list[AXProperty]]
        parentId: NotRequired[str]
        childIds: NotRequired[list[str]]
        backendDOMNodeId: NotRequired[int]
        frameId: NotRequired[str]

    class AXProperty(TypedDict):
        name: str
        value: AXValue

    class AXRelatedNode(TypedDict):
        backendDOMNodeId: int
        idref: NotRequired[str]
        text: NotRequired[str]

    class AXValue(TypedDict):
        type: str
        value: NotRequired[Any]
        relatedNodes: NotRequired[list[AXRelatedNode]]
        sources: NotRequired[list[AXValueSource]]

    class AXValueSource(TypedDict):
        type: str
        value: NotRequired[AXValue]
        attribute: NotRequired[str]
        attributeValue: NotRequired[AXValue]
        superseded: NotRequired[bool]
        nativeSource: NotRequired[str]
        nativeSourceValue: NotRequired[AXValue]
        invalid: NotRequired[bool]
        invalidReason: NotRequired[str]

    class GetFullAXTreeResult(TypedDict):
        nodes: list[AXNode]


def get_full_ax_tree(*, depth: int | None = None, frame_id: str | None = None) -> Command[GetFullAXTreeResult]:
    return Command("Accessibility.getFullAXTree", {"depth": depth, "frameId": frame_id})
