"""The Overlay domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class SourceOrderConfig(TypedDict):
    parentOutlineColor: _dom.RGBA
    childOutlineColor: _dom.RGBA

class GridHighlightConfig(TypedDict):
    showGridExtensionLines: NotRequired[bool]
    showPositiveLineNumbers: NotRequired[bool]
    showNegativeLineNumbers: NotRequired[bool]
    showAreaNames: NotRequired[bool]
    showLineNames: NotRequired[bool]
    showTrackSizes: NotRequired[bool]
    gridBorderColor: NotRequired[_dom.RGBA]
    cellBorderColor: NotRequired[_dom.RGBA]
    rowLineColor: NotRequired[_dom.RGBA]
    columnLineColor: NotRequired[_dom.RGBA]
    gridBorderDash: NotRequired[bool]
    cellBorderDash: NotRequired[bool]
    rowLineDash: NotRequired[bool]
    columnLineDash: NotRequired[bool]
    rowGapColor: NotRequired[_dom.RGBA]
    rowHatchColor: NotRequired[_dom.RGBA]
    columnGapColor: NotRequired[_dom.RGBA]
    columnHatchColor: NotRequired[_dom.RGBA]
    areaBorderColor: NotRequired[_dom.RGBA]
    gridBackgroundColor: NotRequired[_dom.RGBA]

class FlexContainerHighlightConfig(TypedDict):
    containerBorder: NotRequired[LineStyle]
    lineSeparator: NotRequired[LineStyle]
    itemSeparator: NotRequired[LineStyle]
    mainDistributedSpace: NotRequired[BoxStyle]
    crossDistributedSpace: NotRequired[BoxStyle]
    rowGapSpace: NotRequired[BoxStyle]
    columnGapSpace: NotRequired[BoxStyle]
    crossAlignment: NotRequired[LineStyle]

class FlexItemHighlightConfig(TypedDict):
    baseSizeBox: NotRequired[BoxStyle]
    baseSizeBorder: NotRequired[LineStyle]
    flexibilityArrow: NotRequired[LineStyle]

class LineStyle(TypedDict):
    color: NotRequired[_dom.RGBA]
    pattern: NotRequired[Literal["dashed", "dotted"] | str]

class BoxStyle(TypedDict):
    fillColor: NotRequired[_dom.RGBA]
    hatchColor: NotRequired[_dom.RGBA]

ContrastAlgorithm: TypeAlias = Literal["aa", "aaa", "apca"] | str

class ImcbHighlightConfig(TypedDict):
    imcbBorderColor: NotRequired[_dom.RGBA]
    imcbBackgroundColor: NotRequired[_dom.RGBA]
    insetsBackgroundColor: NotRequired[_dom.RGBA]
    insetsHatchColor: NotRequired[_dom.RGBA]
    anchorBorderColor: NotRequired[_dom.RGBA]
    anchorBackgroundColor: NotRequired[_dom.RGBA]
    showPositionAreaGrid: NotRequired[bool]
    positionAreaGridLineColor: NotRequired[_dom.RGBA]
    positionAreaActiveRegionColor: NotRequired[_dom.RGBA]

class HighlightConfig(TypedDict):
    showInfo: NotRequired[bool]
    showStyles: NotRequired[bool]
    showRulers: NotRequired[bool]
    showAccessibilityInfo: NotRequired[bool]
    showExtensionLines: NotRequired[bool]
    contentColor: NotRequired[_dom.RGBA]
    paddingColor: NotRequired[_dom.RGBA]
    borderColor: NotRequired[_dom.RGBA]
    marginColor: NotRequired[_dom.RGBA]
    eventTargetColor: NotRequired[_dom.RGBA]
    shapeColor: NotRequired[_dom.RGBA]
    shapeMarginColor: NotRequired[_dom.RGBA]
    cssGridColor: NotRequired[_dom.RGBA]
    colorFormat: NotRequired[ColorFormat]
    gridHighlightConfig: NotRequired[GridHighlightConfig]
    flexContainerHighlightConfig: NotRequired[FlexContainerHighlightConfig]
    flexItemHighlightConfig: NotRequired[FlexItemHighlightConfig]
    contrastAlgorithm: NotRequired[ContrastAlgorithm]
    containerQueryContainerHighlightConfig: NotRequired[ContainerQueryContainerHighlightConfig]
    imcbHighlightConfig: NotRequired[ImcbHighlightConfig]

ColorFormat: TypeAlias = Literal["rgb", "hsl", "hwb", "hex"] | str

class GridNodeHighlightConfig(TypedDict):
    gridHighlightConfig: GridHighlightConfig
    nodeId: _dom.NodeId

class FlexNodeHighlightConfig(TypedDict):
    flexContainerHighlightConfig: FlexContainerHighlightConfig
    nodeId: _dom.NodeId

class ScrollSnapContainerHighlightConfig(TypedDict):
    snapportBorder: NotRequired[LineStyle]
    snapAreaBorder: NotRequired[LineStyle]
    scrollMarginColor: NotRequired[_dom.RGBA]
    scrollPaddingColor: NotRequired[_dom.RGBA]

class ScrollSnapHighlightConfig(TypedDict):
    scrollSnapContainerHighlightConfig: ScrollSnapContainerHighlightConfig
    nodeId: _dom.NodeId

class HingeConfig(TypedDict):
    rect: _dom.Rect
    contentColor: NotRequired[_dom.RGBA]
    outlineColor: NotRequired[_dom.RGBA]

DisplayCutoutShape: TypeAlias = Literal["pill", "notch", "circle", "rectangle"] | str

class DisplayCutoutConfig(TypedDict):
    rect: _dom.Rect
    shape: DisplayCutoutShape
    borderRadius: NotRequired[int]
    upperRadius: NotRequired[int]
    lowerRadius: NotRequired[int]
    cx: NotRequired[int]
    cy: NotRequired[int]
    radius: NotRequired[int]
    contentColor: NotRequired[_dom.RGBA]

class WindowControlsOverlayConfig(TypedDict):
    showCSS: bool
    selectedPlatform: str
    themeColor: str

class ContainerQueryHighlightConfig(TypedDict):
    containerQueryContainerHighlightConfig: ContainerQueryContainerHighlightConfig
    nodeId: _dom.NodeId

class ContainerQueryContainerHighlightConfig(TypedDict):
    containerBorder: NotRequired[LineStyle]
    descendantBorder: NotRequired[LineStyle]

class IsolatedElementHighlightConfig(TypedDict):
    isolationModeHighlightConfig: IsolationModeHighlightConfig
    nodeId: _dom.NodeId

class IsolationModeHighlightConfig(TypedDict):
    resizerColor: NotRequired[_dom.RGBA]
    resizerHandleColor: NotRequired[_dom.RGBA]
    maskColor: NotRequired[_dom.RGBA]

InspectMode: TypeAlias = Literal["searchForNode", "searchForUAShadowDOM", "captureAreaScreenshot", "none"] | str

class InspectedElementAnchorConfig(TypedDict):
    nodeId: NotRequired[_dom.NodeId]
    backendNodeId: NotRequired[_dom.BackendNodeId]

class GetHighlightObjectForTestResult(TypedDict):
    highlight: dict[str, Any]

class GetGridHighlightObjectsForTestResult(TypedDict):
    highlights: dict[str, Any]

class GetSourceOrderHighlightObjectForTestResult(TypedDict):
    highlight: dict[str, Any]

class InspectNodeRequestedEvent(TypedDict):
    backendNodeId: _dom.BackendNodeId

class NodeHighlightRequestedEvent(TypedDict):
    nodeId: _dom.NodeId

class ScreenshotRequestedEvent(TypedDict):
    viewport: _page.Viewport

class InspectPanelShowRequestedEvent(TypedDict):
    backendNodeId: _dom.BackendNodeId

class InspectedElementWindowRestoredEvent(TypedDict):
    backendNodeId: _dom.BackendNodeId

INSPECT_NODE_REQUESTED: ProtocolEvent[InspectNodeRequestedEvent]
NODE_HIGHLIGHT_REQUESTED: ProtocolEvent[NodeHighlightRequestedEvent]
SCREENSHOT_REQUESTED: ProtocolEvent[ScreenshotRequestedEvent]
INSPECT_PANEL_SHOW_REQUESTED: ProtocolEvent[InspectPanelShowRequestedEvent]
INSPECTED_ELEMENT_WINDOW_RESTORED: ProtocolEvent[InspectedElementWindowRestoredEvent]
INSPECT_MODE_CANCELED: ProtocolEvent[dict[str, Any]]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_highlight_object_for_test(
    *,
    node_id: _dom.NodeId,
    include_distance: bool | None = None,
    include_style: bool | None = None,
    color_format: ColorFormat | None = None,
    show_accessibility_info: bool | None = None,
) -> Command[GetHighlightObjectForTestResult]: ...
def get_grid_highlight_objects_for_test(
    *, node_ids: list[_dom.NodeId]
) -> Command[GetGridHighlightObjectsForTestResult]: ...
def get_source_order_highlight_object_for_test(
    *, node_id: _dom.NodeId
) -> Command[GetSourceOrderHighlightObjectForTestResult]: ...
def hide_highlight() -> Command[dict[str, Any]]: ...
def highlight_frame(
    *, frame_id: _page.FrameId, content_color: _dom.RGBA | None = None, content_outline_color: _dom.RGBA | None = None
) -> Command[dict[str, Any]]: ...
def highlight_node(
    *,
    highlight_config: HighlightConfig,
    node_id: _dom.NodeId | None = None,
    backend_node_id: _dom.BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
    selector: str | None = None,
) -> Command[dict[str, Any]]: ...
def highlight_quad(
    *, quad: _dom.Quad, color: _dom.RGBA | None = None, outline_color: _dom.RGBA | None = None
) -> Command[dict[str, Any]]: ...
def highlight_rect(
    *, x: int, y: int, width: int, height: int, color: _dom.RGBA | None = None, outline_color: _dom.RGBA | None = None
) -> Command[dict[str, Any]]: ...
def highlight_source_order(
    *,
    source_order_config: SourceOrderConfig,
    node_id: _dom.NodeId | None = None,
    backend_node_id: _dom.BackendNodeId | None = None,
    object_id: _runtime.RemoteObjectId | None = None,
) -> Command[dict[str, Any]]: ...
def set_inspect_mode(
    *, mode: InspectMode, highlight_config: HighlightConfig | None = None
) -> Command[dict[str, Any]]: ...
def set_show_ad_highlights(*, show: bool) -> Command[dict[str, Any]]: ...
def set_paused_in_debugger_message(*, message: str | None = None) -> Command[dict[str, Any]]: ...
def set_show_debug_borders(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_fps_counter(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_grid_overlays(
    *, grid_node_highlight_configs: list[GridNodeHighlightConfig]
) -> Command[dict[str, Any]]: ...
def set_show_flex_overlays(
    *, flex_node_highlight_configs: list[FlexNodeHighlightConfig]
) -> Command[dict[str, Any]]: ...
def set_show_scroll_snap_overlays(
    *, scroll_snap_highlight_configs: list[ScrollSnapHighlightConfig]
) -> Command[dict[str, Any]]: ...
def set_show_container_query_overlays(
    *, container_query_highlight_configs: list[ContainerQueryHighlightConfig]
) -> Command[dict[str, Any]]: ...
def set_show_inspected_element_anchor(
    *, inspected_element_anchor_config: InspectedElementAnchorConfig
) -> Command[dict[str, Any]]: ...
def set_show_paint_rects(*, result: bool) -> Command[dict[str, Any]]: ...
def set_show_layout_shift_regions(*, result: bool) -> Command[dict[str, Any]]: ...
def set_show_scroll_bottleneck_rects(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_hit_test_borders(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_web_vitals(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_viewport_size_on_resize(*, show: bool) -> Command[dict[str, Any]]: ...
def set_show_hinge(*, hinge_config: HingeConfig | None = None) -> Command[dict[str, Any]]: ...
def set_show_display_cutout(*, display_cutout_config: DisplayCutoutConfig | None = None) -> Command[dict[str, Any]]: ...
def set_show_isolated_elements(
    *, isolated_element_highlight_configs: list[IsolatedElementHighlightConfig]
) -> Command[dict[str, Any]]: ...
def set_show_window_controls_overlay(
    *, window_controls_overlay_config: WindowControlsOverlayConfig | None = None
) -> Command[dict[str, Any]]: ...
