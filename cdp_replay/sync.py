"""The library as plain blocking calls. They work in any thread, and inside a running event loop.

Each name takes the arguments of its namesake in `cdp_replay`. docs/event-loops.md has the details.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import cdp_replay
from cdp_replay.bridge.callers import BlockingCaller
from cdp_replay.bridge.proxies import BlockingResource, Proxy, for_trio_thread, unwrap
from cdp_replay.player.job import RecipeSource, prepare
from cdp_replay.player.options import Options
from cdp_replay.player.replay import succeed

if TYPE_CHECKING:
    from cdp_replay.jobs.rows import RowsSource

__all__ = ["Backend", "Recorder", "Toolbox", "batch", "connect", "launch", "replay"]


def replay(
    recipe: RecipeSource, params: Mapping[str, object] | None = None, *, browser: Any = None, **options: Any
) -> cdp_replay.Result:
    """Carry out a recipe. Returns only on success."""
    caller = BlockingCaller()
    # Prepared here, so that `ask_secret` is asked on the caller's side.
    job = prepare(recipe, params or {}, Options.of(for_trio_thread(options, caller)))
    result: cdp_replay.Result = caller.run(lambda: succeed(job, unwrap(browser)))
    return result


def batch(
    recipe: RecipeSource, rows: RowsSource, results: str | os.PathLike[str], *, browser: Any = None, **options: Any
) -> cdp_replay.BatchResult:
    """Replay a recipe for each row, and write what became of each to `results`."""
    from cdp_replay.jobs.batch import Batch

    caller = BlockingCaller()
    checked = Batch(recipe, rows, results, **for_trio_thread(options, caller))
    result: cdp_replay.BatchResult = caller.run(lambda: checked.run(unwrap(browser)))
    return result


def launch(**options: Any) -> BlockingResource:
    """A browser that starts when its `with` block does, and ends with it."""
    return BlockingResource(cdp_replay.launch(**options))


def connect(address: str | os.PathLike[str]) -> BlockingResource:
    """A running browser, joined for the length of the `with` block."""
    return BlockingResource(cdp_replay.connect(address))


class Recorder(BlockingResource):
    """Records what is done in a new tab of `browser`."""

    def __init__(self, browser: Any, url: str, **options: Any) -> None:
        recorder = cdp_replay.Recorder(unwrap(browser), url, **for_trio_thread(options, BlockingCaller()))
        super().__init__(recorder, is_its_own_value=True)


class Backend(BlockingResource):
    """The browser as an agent drives it."""

    def __init__(self, browser: Any = None, **options: Any) -> None:
        super().__init__(
            cdp_replay.Backend(unwrap(browser), **for_trio_thread(options, BlockingCaller())), is_its_own_value=True
        )


class Toolbox(Proxy):
    """A backend and the stored recipes as tools for a model."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(cdp_replay.Toolbox(unwrap(backend)), BlockingCaller)
