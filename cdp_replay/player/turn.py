"""One carrying-out of one step."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.player.activity import Activity
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Step, Verify
from cdp_replay.result import FoundBy, StepResult

if TYPE_CHECKING:
    from cdp_replay.player.run import Run


class Turn:
    def __init__(self, run: Run, step: Step, result: StepResult) -> None:
        self.run, self.step, self.result = run, step, result
        self.verify = step.verify or Verify()
        self.frame: Frame = run.page.main
        self.activity = Activity()
        self.judged: list[Exchange] = []
        """The writes that have been held against the demonstrated ones."""
        self.seconds = step.timeout_ms / 1000 if step.timeout_ms else run.options.step_timeout
        self.deadline = trio.current_time() + self.seconds
        """When to give up looking for the target."""
        self.hard_deadline = trio.CancelScope()
        """Ends the step even if the browser answers nothing."""
        self.input_at = time.time() * 1000
        """When the input was sent, by the page's clock."""
        self.changes_before = 0
        self.was_active = False
        """The target was selected or open already, so pressing it need not change anything."""
        self.stand_in: tuple[Step, FoundBy] | None = None
        """While it is being healed: the step whose target to find in place of its own, and who chose that."""

    def fill(self, template: str, place: templates.Place = "text") -> str:
        return templates.fill(template, self.run.values, place)

    def restart_clock(self) -> None:
        self.deadline = trio.current_time() + self.seconds

    @property
    def seconds_left(self) -> float:
        return self.deadline - trio.current_time()

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for an event to make `condition` true, but not past something that ends the run."""
        run = self.run
        held = await run.tabs.until(lambda: condition() or run.interruption or run.handover.is_asking, seconds)
        if run.handover.is_asking:
            await run.tabs.until(lambda: not run.handover.is_asking)
            return await self.until(condition, seconds)
        run.raise_interruption()
        return held

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clocks while a person thinks or a file arrives."""
        left = self.hard_deadline.deadline - trio.current_time()
        self.hard_deadline.deadline = float("inf")
        try:
            yield
        finally:
            self.hard_deadline.deadline = trio.current_time() + left
            self.restart_clock()
