"""The Emulation domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from cdp_replay.cdp.domains import page as _page

    class DevicePosture(TypedDict):
        type: str

    class DisplayFeature(TypedDict):
        orientation: str
        offset: int
        maskLength: int

    class ScreenOrientation(TypedDict):
        type: str
        angle: int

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
    scrollbar_type: str | None = None,
    screen_orientation_lock_emulation: bool | None = None,
    viewport_meta: str | None = None,
    text_layout_mode: str | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Emulation.setDeviceMetricsOverride",
        {
            "width": width,
            "height": height,
            "deviceScaleFactor": device_scale_factor,
            "mobile": mobile,
            "scale": scale,
            "screenWidth": screen_width,
            "screenHeight": screen_height,
            "positionX": position_x,
            "positionY": position_y,
            "dontSetVisibleSize": dont_set_visible_size,
            "screenOrientation": screen_orientation,
            "viewport": viewport,
            "displayFeature": display_feature,
            "devicePosture": device_posture,
            "scrollbarType": scrollbar_type,
            "screenOrientationLockEmulation": screen_orientation_lock_emulation,
            "viewportMeta": viewport_meta,
            "textLayoutMode": text_layout_mode,
        },
    )


def set_focus_emulation_enabled(*, enabled: bool) -> Command[dict[str, Any]]:
    return Command("Emulation.setFocusEmulationEnabled", {"enabled": enabled})


def set_locale_override(*, locale: str | None = None) -> Command[dict[str, Any]]:
    return Command("Emulation.setLocaleOverride", {"locale": locale})


def set_script_execution_disabled(*, value: bool) -> Command[dict[str, Any]]:
    return Command("Emulation.setScriptExecutionDisabled", {"value": value})


def set_timezone_override(*, timezone_id: str) -> Command[dict[str, Any]]:
    return Command("Emulation.setTimezoneOverride", {"timezoneId": timezone_id})


def set_user_agent_override(
    *,
    user_agent: str,
    accept_language: str | None = None,
    platform: str | None = None,
    user_agent_metadata: UserAgentMetadata | None = None,
) -> Command[dict[str, Any]]:
    return Command(
        "Emulation.setUserAgentOverride",
        {
            "userAgent": user_agent,
            "acceptLanguage": accept_language,
            "platform": platform,
            "userAgentMetadata": user_agent_metadata,
        },
    )
