"""What each action does. A new one is a class in `recipe/steps.py`, and a function with `@action` in a module here."""

from __future__ import annotations

from cdp_replay.player.actions import (
    call,
    choices,
    dates,
    extract,
    loops,
    navigation,
    pointer,
    text,
    transfers,
    waiting,
)
from cdp_replay.player.actions.registry import act

__all__ = [
    "act",
    "call",
    "choices",
    "dates",
    "extract",
    "loops",
    "navigation",
    "pointer",
    "text",
    "transfers",
    "waiting",
]
