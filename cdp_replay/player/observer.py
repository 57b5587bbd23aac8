"""The seam through which evidence, and anything else that only watches, follows a run."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cdp_replay.browser.tabs import Tabs
    from cdp_replay.player.finding import Found
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn


class Observer:
    """Each hook does nothing until it is overridden."""

    async def opened(self, run: Run) -> None:
        """The run's tabs exist, and the first is not open yet."""

    async def step_started(self, turn: Turn) -> None:
        """Nothing has been looked for yet."""

    async def before_input(self, turn: Turn, found: Found) -> None:
        """The target is ready and in view. A step that is tried again comes here again."""

    async def step_finished(self, turn: Turn) -> None:
        """The step is done or skipped. One that fails leads to `ended` instead."""

    async def opened_beside(self, tabs: Tabs) -> None:
        """The run has further tabs for a moment, to read a record in. None of them is open yet."""

    async def closing_beside(self, tabs: Tabs) -> None:
        """The record has been read, and its tabs are about to close."""

    async def ended(self, run: Run) -> None:
        """The result has its status, and the tabs are still open."""

    def logged(self, kind: str, data: Mapping[str, Any]) -> None:
        """Something worth a line in a log. `data` may hold secrets."""
