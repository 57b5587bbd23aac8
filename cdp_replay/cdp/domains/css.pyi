"""The CSS domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

StyleSheetOrigin: TypeAlias = Literal["injected", "user-agent", "inspector", "regular"] | str

class PseudoElementMatches(TypedDict):
    pseudoType: _dom.PseudoType
    pseudoIdentifier: NotRequired[str]
    matches: list[RuleMatch]

class CSSAnimationStyle(TypedDict):
    name: NotRequired[str]
    style: CSSStyle

class InheritedStyleEntry(TypedDict):
    inlineStyle: NotRequired[CSSStyle]
    matchedCSSRules: list[RuleMatch]

class InheritedAnimatedStyleEntry(TypedDict):
    animationStyles: NotRequired[list[CSSAnimationStyle]]
    transitionsStyle: NotRequired[CSSStyle]

class InheritedPseudoElementMatches(TypedDict):
    pseudoElements: list[PseudoElementMatches]

class RuleMatch(TypedDict):
    rule: CSSRule
    matchingSelectors: list[int]

class Value(TypedDict):
    text: str
    range: NotRequired[SourceRange]
    specificity: NotRequired[Specificity]

class SpecificityComponent(TypedDict):
    text: str
    a: int
    b: int
    c: int

class Specificity(TypedDict):
    a: int
    b: int
    c: int
    components: NotRequired[list[SpecificityComponent]]

class SelectorList(TypedDict):
    selectors: list[Value]
    text: str

class CSSStyleSheetHeader(TypedDict):
    styleSheetId: _dom.StyleSheetId
    frameId: _page.FrameId
    sourceURL: str
    sourceMapURL: NotRequired[str]
    origin: StyleSheetOrigin
    title: str
    ownerNode: NotRequired[_dom.BackendNodeId]
    disabled: bool
    hasSourceURL: NotRequired[bool]
    isInline: bool
    isMutable: bool
    isConstructed: bool
    startLine: float
    startColumn: float
    length: float
    endLine: float
    endColumn: float
    loadingFailed: NotRequired[bool]

class CSSRule(TypedDict):
    styleSheetId: NotRequired[_dom.StyleSheetId]
    selectorList: SelectorList
    nestingSelectors: NotRequired[list[str]]
    origin: StyleSheetOrigin
    style: CSSStyle
    originTreeScopeNodeId: NotRequired[_dom.BackendNodeId]
    media: NotRequired[list[CSSMedia]]
    containerQueries: NotRequired[list[CSSContainerQuery]]
    supports: NotRequired[list[CSSSupports]]
    layers: NotRequired[list[CSSLayer]]
    scopes: NotRequired[list[CSSScope]]
    ruleTypes: NotRequired[list[CSSRuleType]]
    startingStyles: NotRequired[list[CSSStartingStyle]]
    navigations: NotRequired[list[CSSNavigation]]

CSSRuleType: TypeAlias = (
    Literal[
        "MediaRule",
        "SupportsRule",
        "ContainerRule",
        "LayerRule",
        "ScopeRule",
        "StyleRule",
        "StartingStyleRule",
        "NavigationRule",
    ]
    | str
)

class RuleUsage(TypedDict):
    styleSheetId: _dom.StyleSheetId
    startOffset: float
    endOffset: float
    used: bool

class SourceRange(TypedDict):
    startLine: int
    startColumn: int
    endLine: int
    endColumn: int

class ShorthandEntry(TypedDict):
    name: str
    value: str
    important: NotRequired[bool]

class CSSComputedStyleProperty(TypedDict):
    name: str
    value: str

class ComputedStyleExtraFields(TypedDict):
    isAppearanceBase: bool

class CSSStyle(TypedDict):
    styleSheetId: NotRequired[_dom.StyleSheetId]
    cssProperties: list[CSSProperty]
    shorthandEntries: list[ShorthandEntry]
    cssText: NotRequired[str]
    range: NotRequired[SourceRange]

class CSSProperty(TypedDict):
    name: str
    value: str
    important: NotRequired[bool]
    implicit: NotRequired[bool]
    text: NotRequired[str]
    parsedOk: NotRequired[bool]
    disabled: NotRequired[bool]
    range: NotRequired[SourceRange]
    longhandProperties: NotRequired[list[CSSProperty]]

class CSSMedia(TypedDict):
    text: str
    source: Literal["mediaRule", "importRule", "linkedSheet", "inlineSheet"] | str
    sourceURL: NotRequired[str]
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]
    mediaList: NotRequired[list[MediaQuery]]

class MediaQuery(TypedDict):
    expressions: list[MediaQueryExpression]
    active: bool

class MediaQueryExpression(TypedDict):
    value: float
    unit: str
    feature: str
    valueRange: NotRequired[SourceRange]
    computedLength: NotRequired[float]

class CSSContainerQuery(TypedDict):
    text: str
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]
    name: NotRequired[str]
    physicalAxes: NotRequired[_dom.PhysicalAxes]
    logicalAxes: NotRequired[_dom.LogicalAxes]
    queriesScrollState: NotRequired[bool]
    queriesAnchored: NotRequired[bool]
    conditionText: str

class CSSSupports(TypedDict):
    text: str
    active: bool
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]

class CSSNavigation(TypedDict):
    text: str
    active: NotRequired[bool]
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]

class CSSScope(TypedDict):
    text: str
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]

class CSSLayer(TypedDict):
    text: str
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]

class CSSStartingStyle(TypedDict):
    range: NotRequired[SourceRange]
    styleSheetId: NotRequired[_dom.StyleSheetId]

class CSSLayerData(TypedDict):
    name: str
    subLayers: NotRequired[list[CSSLayerData]]
    order: float

class PlatformFontUsage(TypedDict):
    familyName: str
    postScriptName: str
    isCustomFont: bool
    glyphCount: float

class FontVariationAxis(TypedDict):
    tag: str
    name: str
    minValue: float
    maxValue: float
    defaultValue: float

class FontFace(TypedDict):
    fontFamily: str
    fontStyle: str
    fontVariant: str
    fontWeight: str
    fontStretch: str
    fontDisplay: str
    unicodeRange: str
    src: str
    platformFontFamily: str
    fontVariationAxes: NotRequired[list[FontVariationAxis]]

class CSSTryRule(TypedDict):
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    style: CSSStyle

class CSSPositionTryRule(TypedDict):
    name: Value
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    style: CSSStyle
    active: bool

class CSSKeyframesRule(TypedDict):
    animationName: Value
    keyframes: list[CSSKeyframeRule]

class CSSPropertyRegistration(TypedDict):
    propertyName: str
    initialValue: NotRequired[Value]
    inherits: bool
    syntax: str

class CSSAtRule(TypedDict):
    type: Literal["font-face", "font-feature-values", "font-palette-values", "counter-style"] | str
    subsection: NotRequired[
        Literal["swash", "annotation", "ornaments", "stylistic", "styleset", "character-variant"] | str
    ]
    name: NotRequired[Value]
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    style: CSSStyle

class CSSPropertyRule(TypedDict):
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    propertyName: Value
    style: CSSStyle

class CSSFunctionParameter(TypedDict):
    name: str
    type: str

class CSSFunctionConditionNode(TypedDict):
    media: NotRequired[CSSMedia]
    containerQueries: NotRequired[CSSContainerQuery]
    supports: NotRequired[CSSSupports]
    navigation: NotRequired[CSSNavigation]
    children: list[CSSFunctionNode]
    conditionText: str

class CSSFunctionNode(TypedDict):
    condition: NotRequired[CSSFunctionConditionNode]
    style: NotRequired[CSSStyle]

class CSSFunctionRule(TypedDict):
    name: Value
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    parameters: list[CSSFunctionParameter]
    children: list[CSSFunctionNode]
    originTreeScopeNodeId: NotRequired[_dom.BackendNodeId]

class CSSKeyframeRule(TypedDict):
    styleSheetId: NotRequired[_dom.StyleSheetId]
    origin: StyleSheetOrigin
    keyText: Value
    style: CSSStyle

class StyleDeclarationEdit(TypedDict):
    styleSheetId: _dom.StyleSheetId
    range: SourceRange
    text: str

class AddRuleResult(TypedDict):
    rule: CSSRule

class CollectClassNamesResult(TypedDict):
    classNames: list[str]

class CreateStyleSheetResult(TypedDict):
    styleSheetId: _dom.StyleSheetId

class GetBackgroundColorsResult(TypedDict):
    backgroundColors: NotRequired[list[str]]
    computedFontSize: NotRequired[str]
    computedFontWeight: NotRequired[str]

class GetComputedStyleForNodeResult(TypedDict):
    computedStyle: list[CSSComputedStyleProperty]
    extraFields: ComputedStyleExtraFields

class ResolveValuesResult(TypedDict):
    results: list[str]

class GetLonghandPropertiesResult(TypedDict):
    longhandProperties: list[CSSProperty]

class GetInlineStylesForNodeResult(TypedDict):
    inlineStyle: NotRequired[CSSStyle]
    attributesStyle: NotRequired[CSSStyle]

class GetAnimatedStylesForNodeResult(TypedDict):
    animationStyles: NotRequired[list[CSSAnimationStyle]]
    transitionsStyle: NotRequired[CSSStyle]
    inherited: NotRequired[list[InheritedAnimatedStyleEntry]]

class GetMatchedStylesForNodeResult(TypedDict):
    inlineStyle: NotRequired[CSSStyle]
    attributesStyle: NotRequired[CSSStyle]
    matchedCSSRules: NotRequired[list[RuleMatch]]
    pseudoElements: NotRequired[list[PseudoElementMatches]]
    inherited: NotRequired[list[InheritedStyleEntry]]
    inheritedPseudoElements: NotRequired[list[InheritedPseudoElementMatches]]
    cssKeyframesRules: NotRequired[list[CSSKeyframesRule]]
    cssPositionTryRules: NotRequired[list[CSSPositionTryRule]]
    activePositionFallbackIndex: NotRequired[int]
    cssPropertyRules: NotRequired[list[CSSPropertyRule]]
    cssPropertyRegistrations: NotRequired[list[CSSPropertyRegistration]]
    cssAtRules: NotRequired[list[CSSAtRule]]
    parentLayoutNodeId: NotRequired[_dom.NodeId]
    cssFunctionRules: NotRequired[list[CSSFunctionRule]]

class GetEnvironmentVariablesResult(TypedDict):
    environmentVariables: dict[str, Any]

class GetMediaQueriesResult(TypedDict):
    medias: list[CSSMedia]

class GetPlatformFontsForNodeResult(TypedDict):
    fonts: list[PlatformFontUsage]

class GetStyleSheetTextResult(TypedDict):
    text: str

class GetLayersForNodeResult(TypedDict):
    rootLayer: CSSLayerData

class GetLocationForSelectorResult(TypedDict):
    ranges: list[SourceRange]

class TakeComputedStyleUpdatesResult(TypedDict):
    nodeIds: list[_dom.NodeId]

class SetPropertyRulePropertyNameResult(TypedDict):
    propertyName: Value

class SetKeyframeKeyResult(TypedDict):
    keyText: Value

class SetMediaTextResult(TypedDict):
    media: CSSMedia

class SetContainerQueryTextResult(TypedDict):
    containerQuery: CSSContainerQuery

class SetContainerQueryConditionTextResult(TypedDict):
    containerQuery: CSSContainerQuery

class SetSupportsTextResult(TypedDict):
    supports: CSSSupports

class SetNavigationTextResult(TypedDict):
    navigation: CSSNavigation

class SetScopeTextResult(TypedDict):
    scope: CSSScope

class SetRuleSelectorResult(TypedDict):
    selectorList: SelectorList

class SetStyleSheetTextResult(TypedDict):
    sourceMapURL: NotRequired[str]

class SetStyleTextsResult(TypedDict):
    styles: list[CSSStyle]

class StopRuleUsageTrackingResult(TypedDict):
    ruleUsage: list[RuleUsage]

class TakeCoverageDeltaResult(TypedDict):
    coverage: list[RuleUsage]
    timestamp: float

class FontsUpdatedEvent(TypedDict):
    font: NotRequired[FontFace]

class StyleSheetAddedEvent(TypedDict):
    header: CSSStyleSheetHeader

class StyleSheetChangedEvent(TypedDict):
    styleSheetId: _dom.StyleSheetId

class StyleSheetRemovedEvent(TypedDict):
    styleSheetId: _dom.StyleSheetId

class ComputedStyleUpdatedEvent(TypedDict):
    nodeId: _dom.NodeId

FONTS_UPDATED: ProtocolEvent[FontsUpdatedEvent]
MEDIA_QUERY_RESULT_CHANGED: ProtocolEvent[dict[str, Any]]
STYLE_SHEET_ADDED: ProtocolEvent[StyleSheetAddedEvent]
STYLE_SHEET_CHANGED: ProtocolEvent[StyleSheetChangedEvent]
STYLE_SHEET_REMOVED: ProtocolEvent[StyleSheetRemovedEvent]
COMPUTED_STYLE_UPDATED: ProtocolEvent[ComputedStyleUpdatedEvent]

def add_rule(
    *,
    style_sheet_id: _dom.StyleSheetId,
    rule_text: str,
    location: SourceRange,
    node_for_property_syntax_validation: _dom.NodeId | None = None,
) -> Command[AddRuleResult]: ...
def collect_class_names(*, style_sheet_id: _dom.StyleSheetId) -> Command[CollectClassNamesResult]: ...
def create_style_sheet(*, frame_id: _page.FrameId, force: bool | None = None) -> Command[CreateStyleSheetResult]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def force_pseudo_state(*, node_id: _dom.NodeId, forced_pseudo_classes: list[str]) -> Command[dict[str, Any]]: ...
def force_starting_style(*, node_id: _dom.NodeId, forced: bool) -> Command[dict[str, Any]]: ...
def get_background_colors(*, node_id: _dom.NodeId) -> Command[GetBackgroundColorsResult]: ...
def get_computed_style_for_node(*, node_id: _dom.NodeId) -> Command[GetComputedStyleForNodeResult]: ...
def resolve_values(
    *,
    values: list[str],
    node_id: _dom.NodeId,
    property_name: str | None = None,
    pseudo_type: _dom.PseudoType | None = None,
    pseudo_identifier: str | None = None,
) -> Command[ResolveValuesResult]: ...
def get_longhand_properties(*, shorthand_name: str, value: str) -> Command[GetLonghandPropertiesResult]: ...
def get_inline_styles_for_node(*, node_id: _dom.NodeId) -> Command[GetInlineStylesForNodeResult]: ...
def get_animated_styles_for_node(*, node_id: _dom.NodeId) -> Command[GetAnimatedStylesForNodeResult]: ...
def get_matched_styles_for_node(*, node_id: _dom.NodeId) -> Command[GetMatchedStylesForNodeResult]: ...
def get_environment_variables() -> Command[GetEnvironmentVariablesResult]: ...
def get_media_queries() -> Command[GetMediaQueriesResult]: ...
def get_platform_fonts_for_node(*, node_id: _dom.NodeId) -> Command[GetPlatformFontsForNodeResult]: ...
def get_style_sheet_text(*, style_sheet_id: _dom.StyleSheetId) -> Command[GetStyleSheetTextResult]: ...
def get_layers_for_node(*, node_id: _dom.NodeId) -> Command[GetLayersForNodeResult]: ...
def get_location_for_selector(
    *, style_sheet_id: _dom.StyleSheetId, selector_text: str
) -> Command[GetLocationForSelectorResult]: ...
def track_computed_style_updates_for_node(*, node_id: _dom.NodeId | None = None) -> Command[dict[str, Any]]: ...
def track_computed_style_updates(*, properties_to_track: list[CSSComputedStyleProperty]) -> Command[dict[str, Any]]: ...
def take_computed_style_updates() -> Command[TakeComputedStyleUpdatesResult]: ...
def set_effective_property_value_for_node(
    *, node_id: _dom.NodeId, property_name: str, value: str
) -> Command[dict[str, Any]]: ...
def set_property_rule_property_name(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, property_name: str
) -> Command[SetPropertyRulePropertyNameResult]: ...
def set_keyframe_key(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, key_text: str
) -> Command[SetKeyframeKeyResult]: ...
def set_media_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetMediaTextResult]: ...
def set_container_query_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetContainerQueryTextResult]: ...
def set_container_query_condition_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetContainerQueryConditionTextResult]: ...
def set_supports_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetSupportsTextResult]: ...
def set_navigation_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetNavigationTextResult]: ...
def set_scope_text(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, text: str
) -> Command[SetScopeTextResult]: ...
def set_rule_selector(
    *, style_sheet_id: _dom.StyleSheetId, range: SourceRange, selector: str
) -> Command[SetRuleSelectorResult]: ...
def set_style_sheet_text(*, style_sheet_id: _dom.StyleSheetId, text: str) -> Command[SetStyleSheetTextResult]: ...
def set_style_texts(
    *, edits: list[StyleDeclarationEdit], node_for_property_syntax_validation: _dom.NodeId | None = None
) -> Command[SetStyleTextsResult]: ...
def start_rule_usage_tracking() -> Command[dict[str, Any]]: ...
def stop_rule_usage_tracking() -> Command[StopRuleUsageTrackingResult]: ...
def take_coverage_delta() -> Command[TakeCoverageDeltaResult]: ...
def set_local_fonts_enabled(*, enabled: bool) -> Command[dict[str, Any]]: ...
