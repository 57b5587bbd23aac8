"""The Inspector domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command, ProtocolEvent

if TYPE_CHECKING:
    from typing import Any
TARGET_CRASHED: ProtocolEvent[dict[str, Any]] = ProtocolEvent("Inspector.targetCrashed")
TARGET_RELOADED_AFTER_CRASH: ProtocolEvent[dict[str, Any]] = ProtocolEvent("Inspector.targetReloadedAfterCrash")


def enable() -> Command[dict[str, Any]]:
    return Command("Inspector.enable")
