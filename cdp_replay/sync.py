"""The library as plain blocking calls. They work in any thread, and inside a running event loop.

Each name takes the arguments of its namesake in `cdp_replay`. Type checkers read sync.pyi, and the classes are
made when they are first used. docs/event-loops.md has the details.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import cdp_replay
from cdp_replay.bridge.blocking import stand_in_named, unopened_browser
from cdp_replay.bridge.callers import BlockingCaller
from cdp_replay.bridge.classes import HOMES
from cdp_replay.bridge.proxies import called_on, for_trio_thread, unwrap
from cdp_replay.player.job import RecipeSource
from cdp_replay.player.replay import prepare_replay

if TYPE_CHECKING:
    from cdp_replay.jobs.rows import RowsSource

__all__ = [*HOMES, "batch", "connect", "expect", "launch", "replay"]


def replay(
    recipe: RecipeSource,
    params: Mapping[str, object] | None = None,
    *,
    browser: Any = None,
    page: Any = None,
    **options: Any,
) -> cdp_replay.Result:
    """Carry out a recipe. Returns only on success."""
    caller = BlockingCaller()
    crossed = for_trio_thread(options, caller)
    return caller.run(prepare_replay(recipe, params, unwrap(browser), unwrap(page), crossed))


def batch(
    recipe: RecipeSource, rows: RowsSource, results: str | os.PathLike[str], *, browser: Any = None, **options: Any
) -> cdp_replay.BatchResult:
    """Replay a recipe for each row, and write what became of each to `results`."""
    from cdp_replay.jobs.batch import Batch

    caller = BlockingCaller()
    checked = Batch(recipe, rows, results, **for_trio_thread(options, caller))
    return caller.run(lambda: checked.run(unwrap(browser)))


def launch(**options: Any) -> Any:
    """A browser that starts when its `with` block does, and ends with it."""
    return unopened_browser(cdp_replay.launch(**options))


def connect(address: str | os.PathLike[str]) -> Any:
    """A running browser, joined for the length of the `with` block."""
    return unopened_browser(cdp_replay.connect(address))


def expect(actual: Any, message: str | None = None) -> Any:
    """Assertions on a locator or a page, which wait until they hold."""
    return called_on(actual, cdp_replay.expect, message)


__getattr__ = stand_in_named


def __dir__() -> list[str]:
    return [*globals(), *HOMES]
