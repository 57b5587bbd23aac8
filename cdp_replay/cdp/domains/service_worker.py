"""The ServiceWorker domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import Any


def enable() -> Command[dict[str, Any]]:
    return Command("ServiceWorker.enable")


def stop_all_workers() -> Command[dict[str, Any]]:
    return Command("ServiceWorker.stopAllWorkers")
