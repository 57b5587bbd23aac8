"""The HeadlessExperimental domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.cdp.messages import Command

class ScreenshotParams(TypedDict):
    format: NotRequired[Literal["jpeg", "png", "webp"] | str]
    quality: NotRequired[int]
    optimizeForSpeed: NotRequired[bool]

class BeginFrameResult(TypedDict):
    hasDamage: bool
    screenshotData: NotRequired[str]

def begin_frame(
    *,
    frame_time_ticks: float | None = None,
    interval: float | None = None,
    no_display_updates: bool | None = None,
    screenshot: ScreenshotParams | None = None,
) -> Command[BeginFrameResult]: ...
def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
