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
    from cdp_replay.browser.browser import Browser
    from cdp_replay.browser.launch import connect, launch
    from cdp_replay.errors import (
        BrowserError,
        CdpReplayError,
        NeedsPerson,
        OutcomeUnknown,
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
    from cdp_replay.player.options import Confirmation
    from cdp_replay.player.replay import replay
    from cdp_replay.player.replay_arguments import ReplayArguments
    from cdp_replay.recipe.model import Recipe
    from cdp_replay.recorder.recorder import Recorder
    from cdp_replay.result import Progress, Result

__version__ = "0.4.0"

_HOMES = {
    "Backend": "agent.backend",
    "BatchArguments": "jobs.batch_arguments",
    "BatchProgress": "jobs.outcomes",
    "BatchResult": "jobs.outcomes",
    "Browser": "browser.browser",
    "BrowserError": "errors",
    "CdpReplayError": "errors",
    "Confirmation": "player.options",
    "NeedsPerson": "errors",
    "OutcomeUnknown": "errors",
    "Progress": "result",
    "Recipe": "recipe.model",
    "RecipeError": "errors",
    "Recorder": "recorder.recorder",
    "ReplayArguments": "player.replay_arguments",
    "ReplayFailed": "errors",
    "Result": "result",
    "RunError": "errors",
    "StaleRef": "errors",
    "StoreError": "errors",
    "Toolbox": "agent.toolbox",
    "UsageError": "errors",
    "batch": "jobs.batch",
    "connect": "browser.launch",
    "launch": "browser.launch",
    "logged_decisions": "agent.decisions",
    "replay": "player.replay",
}

__all__ = [
    "Backend",
    "BatchArguments",
    "BatchProgress",
    "BatchResult",
    "Browser",
    "BrowserError",
    "CdpReplayError",
    "Confirmation",
    "NeedsPerson",
    "OutcomeUnknown",
    "Progress",
    "Recipe",
    "RecipeError",
    "Recorder",
    "ReplayArguments",
    "ReplayFailed",
    "Result",
    "RunError",
    "StaleRef",
    "StoreError",
    "Toolbox",
    "UsageError",
    "batch",
    "connect",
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
