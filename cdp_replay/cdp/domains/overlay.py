"""The Overlay domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Overlay",
    commands={
        "disable": "disable",
        "enable": "enable",
        "get_highlight_object_for_test": (
            "getHighlightObjectForTest nodeId includeDistance? includeStyle? colorFormat? showAccessibilityInfo?"
        ),
        "get_grid_highlight_objects_for_test": "getGridHighlightObjectsForTest nodeIds",
        "get_source_order_highlight_object_for_test": "getSourceOrderHighlightObjectForTest nodeId",
        "hide_highlight": "hideHighlight",
        "highlight_frame": "highlightFrame frameId contentColor? contentOutlineColor?",
        "highlight_node": ("highlightNode highlightConfig nodeId? backendNodeId? objectId? selector?"),
        "highlight_quad": "highlightQuad quad color? outlineColor?",
        "highlight_rect": "highlightRect x y width height color? outlineColor?",
        "highlight_source_order": ("highlightSourceOrder sourceOrderConfig nodeId? backendNodeId? objectId?"),
        "set_inspect_mode": "setInspectMode mode highlightConfig?",
        "set_show_ad_highlights": "setShowAdHighlights show",
        "set_paused_in_debugger_message": "setPausedInDebuggerMessage message?",
        "set_show_debug_borders": "setShowDebugBorders show",
        "set_show_fps_counter": "setShowFPSCounter show",
        "set_show_grid_overlays": "setShowGridOverlays gridNodeHighlightConfigs",
        "set_show_flex_overlays": "setShowFlexOverlays flexNodeHighlightConfigs",
        "set_show_scroll_snap_overlays": "setShowScrollSnapOverlays scrollSnapHighlightConfigs",
        "set_show_container_query_overlays": "setShowContainerQueryOverlays containerQueryHighlightConfigs",
        "set_show_inspected_element_anchor": "setShowInspectedElementAnchor inspectedElementAnchorConfig",
        "set_show_paint_rects": "setShowPaintRects result",
        "set_show_layout_shift_regions": "setShowLayoutShiftRegions result",
        "set_show_scroll_bottleneck_rects": "setShowScrollBottleneckRects show",
        "set_show_hit_test_borders": "setShowHitTestBorders show",
        "set_show_web_vitals": "setShowWebVitals show",
        "set_show_viewport_size_on_resize": "setShowViewportSizeOnResize show",
        "set_show_hinge": "setShowHinge hingeConfig?",
        "set_show_display_cutout": "setShowDisplayCutout displayCutoutConfig?",
        "set_show_isolated_elements": "setShowIsolatedElements isolatedElementHighlightConfigs",
        "set_show_window_controls_overlay": "setShowWindowControlsOverlay windowControlsOverlayConfig?",
    },
    events={
        "INSPECT_NODE_REQUESTED": "inspectNodeRequested",
        "NODE_HIGHLIGHT_REQUESTED": "nodeHighlightRequested",
        "SCREENSHOT_REQUESTED": "screenshotRequested",
        "INSPECT_PANEL_SHOW_REQUESTED": "inspectPanelShowRequested",
        "INSPECTED_ELEMENT_WINDOW_RESTORED": "inspectedElementWindowRestored",
        "INSPECT_MODE_CANCELED": "inspectModeCanceled",
    },
    types={
        "SourceOrderConfig": "parentOutlineColor childOutlineColor",
        "GridHighlightConfig": (
            "showGridExtensionLines? showPositiveLineNumbers? "
            "showNegativeLineNumbers? showAreaNames? showLineNames? showTrackSizes? "
            "gridBorderColor? cellBorderColor? rowLineColor? columnLineColor? "
            "gridBorderDash? cellBorderDash? rowLineDash? columnLineDash? "
            "rowGapColor? rowHatchColor? columnGapColor? columnHatchColor? "
            "areaBorderColor? gridBackgroundColor?"
        ),
        "FlexContainerHighlightConfig": (
            "containerBorder? lineSeparator? itemSeparator? mainDistributedSpace? "
            "crossDistributedSpace? rowGapSpace? columnGapSpace? crossAlignment?"
        ),
        "FlexItemHighlightConfig": "baseSizeBox? baseSizeBorder? flexibilityArrow?",
        "LineStyle": "color? pattern?",
        "BoxStyle": "fillColor? hatchColor?",
        "ContrastAlgorithm": str,
        "ImcbHighlightConfig": (
            "imcbBorderColor? imcbBackgroundColor? insetsBackgroundColor? "
            "insetsHatchColor? anchorBorderColor? anchorBackgroundColor? "
            "showPositionAreaGrid? positionAreaGridLineColor? "
            "positionAreaActiveRegionColor?"
        ),
        "HighlightConfig": (
            "showInfo? showStyles? showRulers? showAccessibilityInfo? "
            "showExtensionLines? contentColor? paddingColor? borderColor? "
            "marginColor? eventTargetColor? shapeColor? shapeMarginColor? "
            "cssGridColor? colorFormat? gridHighlightConfig? "
            "flexContainerHighlightConfig? flexItemHighlightConfig? "
            "contrastAlgorithm? containerQueryContainerHighlightConfig? "
            "imcbHighlightConfig?"
        ),
        "ColorFormat": str,
        "GridNodeHighlightConfig": "gridHighlightConfig nodeId",
        "FlexNodeHighlightConfig": "flexContainerHighlightConfig nodeId",
        "ScrollSnapContainerHighlightConfig": "snapportBorder? snapAreaBorder? scrollMarginColor? scrollPaddingColor?",
        "ScrollSnapHighlightConfig": "scrollSnapContainerHighlightConfig nodeId",
        "HingeConfig": "rect contentColor? outlineColor?",
        "DisplayCutoutShape": str,
        "DisplayCutoutConfig": ("rect shape borderRadius? upperRadius? lowerRadius? cx? cy? radius? contentColor?"),
        "WindowControlsOverlayConfig": "showCSS selectedPlatform themeColor",
        "ContainerQueryHighlightConfig": "containerQueryContainerHighlightConfig nodeId",
        "ContainerQueryContainerHighlightConfig": "containerBorder? descendantBorder?",
        "IsolatedElementHighlightConfig": "isolationModeHighlightConfig nodeId",
        "IsolationModeHighlightConfig": "resizerColor? resizerHandleColor? maskColor?",
        "InspectMode": str,
        "InspectedElementAnchorConfig": "nodeId? backendNodeId?",
        "GetHighlightObjectForTestResult": "highlight",
        "GetGridHighlightObjectsForTestResult": "highlights",
        "GetSourceOrderHighlightObjectForTestResult": "highlight",
        "InspectNodeRequestedEvent": "backendNodeId",
        "NodeHighlightRequestedEvent": "nodeId",
        "ScreenshotRequestedEvent": "viewport",
        "InspectPanelShowRequestedEvent": "backendNodeId",
        "InspectedElementWindowRestoredEvent": "backendNodeId",
    },
)
