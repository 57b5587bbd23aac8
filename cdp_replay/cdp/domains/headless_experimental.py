"""The HeadlessExperimental domain. Written by `python -m protocol`; do not edit."""

from cdp_replay.cdp.bindings import bind as _bind

_bind(
    globals(),
    "HeadlessExperimental",
    commands={
        "begin_frame": "beginFrame frameTimeTicks? interval? noDisplayUpdates? screenshot?",
        "disable": "disable",
        "enable": "enable",
    },
    events={},
    types={
        "ScreenshotParams": "format? quality? optimizeForSpeed?",
        "BeginFrameResult": "hasDamage screenshotData?",
    },
)
