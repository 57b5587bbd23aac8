"""The Inspector domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, Event

if TYPE_CHECKING:
    from typing import Any
TARGET_CRASHED: Event[dict[str, Any]] = Event("Inspector.targetCrashed")
TARGET_RELOADED_AFTER_CRASH: Event[dict[str, Any]] = Event("Inspector.targetReloadedAfterCrash")


def enable() -> Command[dict[str, Any]]:
    return Command("Inspector.enable")
