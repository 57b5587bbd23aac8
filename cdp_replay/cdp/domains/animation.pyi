"""The Animation domain. Written by `python -m protocol`; do not edit."""

from typing import Any, Literal, NotRequired, TypedDict

from cdp_replay.cdp.domains import dom as _dom
from cdp_replay.cdp.domains import runtime as _runtime
from cdp_replay.cdp.messages import Command, ProtocolEvent

class Animation(TypedDict):
    id: str
    name: str
    pausedState: bool
    playState: str
    playbackRate: float
    startTime: float
    currentTime: float
    type: Literal["CSSTransition", "CSSAnimation", "WebAnimation"] | str
    source: NotRequired[AnimationEffect]
    cssId: NotRequired[str]
    viewOrScrollTimeline: NotRequired[ViewOrScrollTimeline]

class ViewOrScrollTimeline(TypedDict):
    sourceNodeId: NotRequired[_dom.BackendNodeId]
    startOffset: NotRequired[float]
    endOffset: NotRequired[float]
    subjectNodeId: NotRequired[_dom.BackendNodeId]
    axis: _dom.ScrollOrientation

class AnimationEffect(TypedDict):
    delay: float
    endDelay: float
    iterationStart: float
    iterations: NotRequired[float]
    duration: float
    direction: str
    fill: str
    backendNodeId: NotRequired[_dom.BackendNodeId]
    keyframesRule: NotRequired[KeyframesRule]
    easing: str

class KeyframesRule(TypedDict):
    name: NotRequired[str]
    keyframes: list[KeyframeStyle]

class KeyframeStyle(TypedDict):
    offset: str
    easing: str

class GetCurrentTimeResult(TypedDict):
    currentTime: float

class GetPlaybackRateResult(TypedDict):
    playbackRate: float

class ResolveAnimationResult(TypedDict):
    remoteObject: _runtime.RemoteObject

class AnimationCanceledEvent(TypedDict):
    id: str

class AnimationCreatedEvent(TypedDict):
    id: str

class AnimationStartedEvent(TypedDict):
    animation: Animation

class AnimationUpdatedEvent(TypedDict):
    animation: Animation

ANIMATION_CANCELED: ProtocolEvent[AnimationCanceledEvent]
ANIMATION_CREATED: ProtocolEvent[AnimationCreatedEvent]
ANIMATION_STARTED: ProtocolEvent[AnimationStartedEvent]
ANIMATION_UPDATED: ProtocolEvent[AnimationUpdatedEvent]

def disable() -> Command[dict[str, Any]]: ...
def enable() -> Command[dict[str, Any]]: ...
def get_current_time(*, id: str) -> Command[GetCurrentTimeResult]: ...
def get_playback_rate() -> Command[GetPlaybackRateResult]: ...
def release_animations(*, animations: list[str]) -> Command[dict[str, Any]]: ...
def resolve_animation(*, animation_id: str) -> Command[ResolveAnimationResult]: ...
def seek_animations(
    *, animations: list[str], current_time: float | None = None, current_times: list[float] | None = None
) -> Command[dict[str, Any]]: ...
def set_paused(*, animations: list[str], paused: bool) -> Command[dict[str, Any]]: ...
def set_playback_rate(*, playback_rate: float) -> Command[dict[str, Any]]: ...
def set_timing(*, animation_id: str, duration: float, delay: float) -> Command[dict[str, Any]]: ...
