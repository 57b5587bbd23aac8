"""Record a browser task once, then replay it with new inputs."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

# A public name stands in three places: here for type checkers, in `_HOMES` to be imported on first use (so that the
# command starts quickly), and in `__all__`.
if TYPE_CHECKING:
    from cdp_replay.agent.backend import Backend
    from cdp_replay.agent.decisions import logged_decisions
    from cdp_replay.agent.toolbox import Toolbox
    from cdp_replay.errors import (
        BrowserError,
        CdpReplayError,
        ExpectationFailed,
        NeedsPerson,
        OutcomeUnknown,
        PageError,
        PageTimeout,
        RecipeError,
        ReplayFailed,
        RunError,
        StaleRef,
        StoreError,
        UsageError,
    )
    from cdp_replay.jobs.batch import batch
    from cdp_replay.jobs.batch_arguments import BatchArguments
    from cdp_replay.jobs.outcomes import BatchProgress, BatchResult
    from cdp_replay.page_api.assertions import LocatorAssertions, PageAssertions, expect
    from cdp_replay.page_api.browser import Browser, connect, launch
    from cdp_replay.page_api.context import BrowserContext
    from cdp_replay.page_api.devices import Keyboard, Mouse
    from cdp_replay.page_api.frames import Frame
    from cdp_replay.page_api.listeners import EventInfo
    from cdp_replay.page_api.locator import FrameLocator, Locator
    from cdp_replay.page_api.messages import APIResponse, Request, Response
    from cdp_replay.page_api.occurrences import ConsoleMessage, Dialog, Download, FileChooser
    from cdp_replay.page_api.page import Page
    from cdp_replay.page_api.routes import Route
    from cdp_replay.player.options import Confirmation
    from cdp_replay.player.replay import replay
    from cdp_replay.player.replay_arguments import ReplayArguments
    from cdp_replay.recipe.model import Recipe
    from cdp_replay.recorder.recorder import Recorder
    from cdp_replay.result import Progress, Result

__version__ = "0.4.0"

_HOMES = {
    "APIResponse": "page_api.messages",
    "Backend": "agent.backend",
    "BatchArguments": "jobs.batch_arguments",
    "BatchProgress": "jobs.outcomes",
    "BatchResult": "jobs.outcomes",
    "Browser": "page_api.browser",
    "BrowserContext": "page_api.context",
    "BrowserError": "errors",
    "CdpReplayError": "errors",
    "Confirmation": "player.options",
    "ConsoleMessage": "page_api.occurrences",
    "Dialog": "page_api.occurrences",
    "Download": "page_api.occurrences",
    "EventInfo": "page_api.listeners",
    "ExpectationFailed": "errors",
    "FileChooser": "page_api.occurrences",
    "Frame": "page_api.frames",
    "FrameLocator": "page_api.locator",
    "Keyboard": "page_api.devices",
    "Locator": "page_api.locator",
    "LocatorAssertions": "page_api.assertions",
    "Mouse": "page_api.devices",
    "NeedsPerson": "errors",
    "OutcomeUnknown": "errors",
    "Page": "page_api.page",
    "PageAssertions": "page_api.assertions",
    "PageError": "errors",
    "PageTimeout": "errors",
    "Progress": "result",
    "Recipe": "recipe.model",
    "RecipeError": "errors",
    "Recorder": "recorder.recorder",
    "ReplayArguments": "player.replay_arguments",
    "ReplayFailed": "errors",
    "Request": "page_api.messages",
    "Response": "page_api.messages",
    "Result": "result",
    "Route": "page_api.routes",
    "RunError": "errors",
    "StaleRef": "errors",
    "StoreError": "errors",
    "Toolbox": "agent.toolbox",
    "UsageError": "errors",
    "batch": "jobs.batch",
    "connect": "page_api.browser",
    "expect": "page_api.assertions",
    "launch": "page_api.browser",
    "logged_decisions": "agent.decisions",
    "replay": "player.replay",
}

__all__ = [
    "APIResponse",
    "Backend",
    "BatchArguments",
    "BatchProgress",
    "BatchResult",
    "Browser",
    "BrowserContext",
    "BrowserError",
    "CdpReplayError",
    "Confirmation",
    "ConsoleMessage",
    "Dialog",
    "Download",
    "EventInfo",
    "ExpectationFailed",
    "FileChooser",
    "Frame",
    "FrameLocator",
    "Keyboard",
    "Locator",
    "LocatorAssertions",
    "Mouse",
    "NeedsPerson",
    "OutcomeUnknown",
    "Page",
    "PageAssertions",
    "PageError",
    "PageTimeout",
    "Progress",
    "Recipe",
    "RecipeError",
    "Recorder",
    "ReplayArguments",
    "ReplayFailed",
    "Request",
    "Response",
    "Result",
    "Route",
    "RunError",
    "StaleRef",
    "StoreError",
    "Toolbox",
    "UsageError",
    "batch",
    "connect",
    "expect",
    "launch",
    "logged_decisions",
    "replay",
]

if not TYPE_CHECKING:  # A checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> Any:
        if name in ("aio", "sync"):
            return import_module(f"{__name__}.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
