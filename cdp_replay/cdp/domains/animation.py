"""The Animation domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "Animation",
    commands={
        "disable": "disable",
        "enable": "enable",
        "get_current_time": "getCurrentTime id",
        "get_playback_rate": "getPlaybackRate",
        "release_animations": "releaseAnimations animations",
        "resolve_animation": "resolveAnimation animationId",
        "seek_animations": "seekAnimations animations currentTime? currentTimes?",
        "set_paused": "setPaused animations paused",
        "set_playback_rate": "setPlaybackRate playbackRate",
        "set_timing": "setTiming animationId duration delay",
    },
    events={
        "ANIMATION_CANCELED": "animationCanceled",
        "ANIMATION_CREATED": "animationCreated",
        "ANIMATION_STARTED": "animationStarted",
        "ANIMATION_UPDATED": "animationUpdated",
    },
    types={
        "Animation": (
            "id name pausedState playState playbackRate startTime currentTime type source? cssId? viewOrScrollTimeline?"
        ),
        "ViewOrScrollTimeline": "sourceNodeId? startOffset? endOffset? subjectNodeId? axis",
        "AnimationEffect": (
            "delay endDelay iterationStart iterations? duration direction fill backendNodeId? keyframesRule? easing"
        ),
        "KeyframesRule": "name? keyframes",
        "KeyframeStyle": "offset easing",
        "GetCurrentTimeResult": "currentTime",
        "GetPlaybackRateResult": "playbackRate",
        "ResolveAnimationResult": "remoteObject",
        "AnimationCanceledEvent": "id",
        "AnimationCreatedEvent": "id",
        "AnimationStartedEvent": "animation",
        "AnimationUpdatedEvent": "animation",
    },
)
