"""The Emulation domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import network as _network
from cdp_replay.cdp.domains import page as _page
from cdp_replay.cdp.messages import Command, ProtocolEvent

class SafeAreaInsets(TypedDict):
    top: NotRequired[int]
    topMax: NotRequired[int]
    left: NotRequired[int]
    leftMax: NotRequired[int]
    bottom: NotRequired[int]
    bottomMax: NotRequired[int]
    right: NotRequired[int]
    rightMax: NotRequired[int]

class ScreenOrientation(TypedDict):
    type: Literal["portraitPrimary", "portraitSecondary", "landscapePrimary", "landscapeSecondary"] | str
    angle: int

class DisplayFeature(TypedDict):
    orientation: Literal["vertical", "horizontal"] | str
    offset: int
    maskLength: int

class DevicePosture(TypedDict):
    type: Literal["continuous", "folded"] | str

class MediaFeature(TypedDict):
    name: str
    value: str

VirtualTimePolicy: TypeAlias = Literal["advance", "pause", "pauseIfNetworkFetchesPending"] | str

class UserAgentBrandVersion(TypedDict):
    brand: str
    version: str

class UserAgentMetadata(TypedDict):
    brands: NotRequired[list[UserAgentBrandVersion]]
    fullVersionList: NotRequired[list[UserAgentBrandVersion]]
    fullVersion: NotRequired[str]
    platform: str
    platformVersion: str
    architecture: str
    model: str
    mobile: bool
    bitness: NotRequired[str]
    wow64: NotRequired[bool]
    formFactors: NotRequired[list[str]]

SensorType: TypeAlias = (
    Literal[
        "absolute-orientation",
        "accelerometer",
        "ambient-light",
        "gravity",
        "gyroscope",
        "linear-acceleration",
        "magnetometer",
        "relative-orientation",
    ]
    | str
)

class SensorMetadata(TypedDict):
    available: NotRequired[bool]
    minimumFrequency: NotRequired[float]
    maximumFrequency: NotRequired[float]

class SensorReadingSingle(TypedDict):
    value: float

class SensorReadingXYZ(TypedDict):
    x: float
    y: float
    z: float

class SensorReadingQuaternion(TypedDict):
    x: float
    y: float
    z: float
    w: float

class SensorReading(TypedDict):
    single: NotRequired[SensorReadingSingle]
    xyz: NotRequired[SensorReadingXYZ]
    quaternion: NotRequired[SensorReadingQuaternion]

PressureSource: TypeAlias = Literal["cpu"] | str
PressureState: TypeAlias = Literal["nominal", "fair", "serious", "critical"] | str

class PressureMetadata(TypedDict):
    available: NotRequired[bool]

class WorkAreaInsets(TypedDict):
    top: NotRequired[int]
    left: NotRequired[int]
    bottom: NotRequired[int]
    right: NotRequired[int]

ScreenId: TypeAlias = str

class ScreenInfo(TypedDict):
    left: int
    top: int
    width: int
    height: int
    availLeft: int
    availTop: int
    availWidth: int
    availHeight: int
    devicePixelRatio: float
    orientation: ScreenOrientation
    colorDepth: int
    isExtended: bool
    isInternal: bool
    isPrimary: bool
    label: str
    id: ScreenId

DisabledImageType: TypeAlias = Literal["avif", "jxl", "webp"] | str

class CanEmulateResult(TypedDict):
    result: bool

class GetOverriddenSensorInformationResult(TypedDict):
    requestedSamplingFrequency: float

class SetVirtualTimePolicyResult(TypedDict):
    virtualTimeTicksBase: float

class GetScreenInfosResult(TypedDict):
    screenInfos: list[ScreenInfo]

class AddScreenResult(TypedDict):
    screenInfo: ScreenInfo

class UpdateScreenResult(TypedDict):
    screenInfo: ScreenInfo

class ScreenOrientationLockChangedEvent(TypedDict):
    locked: bool
    orientation: NotRequired[ScreenOrientation]

VIRTUAL_TIME_BUDGET_EXPIRED: ProtocolEvent[dict[str, Any]]
SCREEN_ORIENTATION_LOCK_CHANGED: ProtocolEvent[ScreenOrientationLockChangedEvent]

def can_emulate() -> Command[CanEmulateResult]: ...
def clear_device_metrics_override() -> Command[dict[str, Any]]: ...
def clear_geolocation_override() -> Command[dict[str, Any]]: ...
def reset_page_scale_factor() -> Command[dict[str, Any]]: ...
def set_focus_emulation_enabled(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_auto_dark_mode_override(*, enabled: bool | None = None) -> Command[dict[str, Any]]: ...
def set_cpu_throttling_rate(*, rate: float) -> Command[dict[str, Any]]: ...
def set_default_background_color_override(*, color: _dom.RGBA | None = None) -> Command[dict[str, Any]]: ...
def set_safe_area_insets_override(*, insets: SafeAreaInsets) -> Command[dict[str, Any]]: ...
def set_virtual_keyboard_geometry_override(*, keyboard_rect: _dom.Rect | None = None) -> Command[dict[str, Any]]: ...
def set_device_metrics_override(
    *,
    width: int,
    height: int,
    device_scale_factor: float,
    mobile: bool,
    scale: float | None = None,
    screen_width: int | None = None,
    screen_height: int | None = None,
    position_x: int | None = None,
    position_y: int | None = None,
    dont_set_visible_size: bool | None = None,
    screen_orientation: ScreenOrientation | None = None,
    viewport: _page.Viewport | None = None,
    display_feature: DisplayFeature | None = None,
    device_posture: DevicePosture | None = None,
    scrollbar_type: Literal["overlay", "default"] | str | None = None,
    screen_orientation_lock_emulation: bool | None = None,
    viewport_meta: Literal["enable", "default"] | str | None = None,
    text_layout_mode: Literal["mobile", "default"] | str | None = None,
) -> Command[dict[str, Any]]: ...
def set_device_posture_override(*, posture: DevicePosture) -> Command[dict[str, Any]]: ...
def clear_device_posture_override() -> Command[dict[str, Any]]: ...
def set_display_features_override(*, features: list[DisplayFeature]) -> Command[dict[str, Any]]: ...
def clear_display_features_override() -> Command[dict[str, Any]]: ...
def set_scrollbars_hidden(*, hidden: bool) -> Command[dict[str, Any]]: ...
def set_document_cookie_disabled(*, disabled: bool) -> Command[dict[str, Any]]: ...
def set_emit_touch_events_for_mouse(
    *, enabled: bool, configuration: Literal["mobile", "desktop"] | str | None = None
) -> Command[dict[str, Any]]: ...
def set_emulated_media(
    *, media: str | None = None, features: list[MediaFeature] | None = None
) -> Command[dict[str, Any]]: ...
def set_emulated_vision_deficiency(
    *,
    type: Literal[
        "none", "blurredVision", "reducedContrast", "achromatopsia", "deuteranopia", "protanopia", "tritanopia"
    ]
    | str,
) -> Command[dict[str, Any]]: ...
def set_emulated_os_text_scale(*, scale: float | None = None) -> Command[dict[str, Any]]: ...
def set_geolocation_override(
    *,
    latitude: float | None = None,
    longitude: float | None = None,
    accuracy: float | None = None,
    altitude: float | None = None,
    altitude_accuracy: float | None = None,
    heading: float | None = None,
    speed: float | None = None,
) -> Command[dict[str, Any]]: ...
def get_overridden_sensor_information(*, type: SensorType) -> Command[GetOverriddenSensorInformationResult]: ...
def set_sensor_override_enabled(
    *, enabled: bool, type: SensorType, metadata: SensorMetadata | None = None
) -> Command[dict[str, Any]]: ...
def set_sensor_override_readings(*, type: SensorType, reading: SensorReading) -> Command[dict[str, Any]]: ...
def set_pressure_source_override_enabled(
    *, enabled: bool, source: PressureSource, metadata: PressureMetadata | None = None
) -> Command[dict[str, Any]]: ...
def set_pressure_state_override(*, source: PressureSource, state: PressureState) -> Command[dict[str, Any]]: ...
def set_idle_override(*, is_user_active: bool, is_screen_unlocked: bool) -> Command[dict[str, Any]]: ...
def clear_idle_override() -> Command[dict[str, Any]]: ...
def set_navigator_overrides(*, platform: str) -> Command[dict[str, Any]]: ...
def set_page_scale_factor(*, page_scale_factor: float) -> Command[dict[str, Any]]: ...
def set_script_execution_disabled(*, value: bool) -> Command[dict[str, Any]]: ...
def set_touch_emulation_enabled(*, enabled: bool, max_touch_points: int | None = None) -> Command[dict[str, Any]]: ...
def set_virtual_time_policy(
    *,
    policy: VirtualTimePolicy,
    budget: float | None = None,
    max_virtual_time_task_starvation_count: int | None = None,
    initial_virtual_time: _network.TimeSinceEpoch | None = None,
) -> Command[SetVirtualTimePolicyResult]: ...
def set_locale_override(*, locale: str | None = None) -> Command[dict[str, Any]]: ...
def set_timezone_override(*, timezone_id: str) -> Command[dict[str, Any]]: ...
def set_visible_size(*, width: int, height: int) -> Command[dict[str, Any]]: ...
def set_disabled_image_types(*, image_types: list[DisabledImageType]) -> Command[dict[str, Any]]: ...
def set_data_saver_override(*, data_saver_enabled: bool | None = None) -> Command[dict[str, Any]]: ...
def set_hardware_concurrency_override(*, hardware_concurrency: int) -> Command[dict[str, Any]]: ...
def set_cpu_performance_override(
    *, performance_tier: Literal["unknown", "low", "mid", "high", "ultra"] | str | None = None
) -> Command[dict[str, Any]]: ...
def set_user_agent_override(
    *,
    user_agent: str,
    accept_language: str | None = None,
    platform: str | None = None,
    user_agent_metadata: UserAgentMetadata | None = None,
) -> Command[dict[str, Any]]: ...
def set_automation_override(*, enabled: bool) -> Command[dict[str, Any]]: ...
def set_small_viewport_height_difference_override(*, difference: int) -> Command[dict[str, Any]]: ...
def get_screen_infos() -> Command[GetScreenInfosResult]: ...
def add_screen(
    *,
    left: int,
    top: int,
    width: int,
    height: int,
    work_area_insets: WorkAreaInsets | None = None,
    device_pixel_ratio: float | None = None,
    rotation: int | None = None,
    color_depth: int | None = None,
    label: str | None = None,
    is_internal: bool | None = None,
) -> Command[AddScreenResult]: ...
def update_screen(
    *,
    screen_id: ScreenId,
    left: int | None = None,
    top: int | None = None,
    width: int | None = None,
    height: int | None = None,
    work_area_insets: WorkAreaInsets | None = None,
    device_pixel_ratio: float | None = None,
    rotation: int | None = None,
    color_depth: int | None = None,
    label: str | None = None,
    is_internal: bool | None = None,
) -> Command[UpdateScreenResult]: ...
def remove_screen(*, screen_id: ScreenId) -> Command[dict[str, Any]]: ...
def set_primary_screen(*, screen_id: ScreenId) -> Command[dict[str, Any]]: ...
