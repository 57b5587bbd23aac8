"""A step's two deadlines: when to give up on its target, and when to give up on the browser.

The second is the larger of 8 step time-outs and 2 navigation or answer time-outs.
"""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator
from typing import Final

import trio

from cdp_replay.player.failure import StepFailure
from cdp_replay.player.options import Options
from cdp_replay.recipe.steps import Step


class StepClock:
    def __init__(self, step: Step, options: Options, within: StepClock | None = None) -> None:
        """A step that healing adds is `within` the broken one, and shares its hard deadline."""
        self.seconds: Final = step.timeout_ms / 1000 if step.timeout_ms else options.step_timeout
        self._deadline = trio.current_time() + self.seconds
        self._hard: trio.CancelScope = within._hard if within else trio.CancelScope()
        self._page_seconds = options.navigation_timeout
        longest_wait = max(options.navigation_timeout, options.answer_timeout)
        # The steps of a loop or a call have a deadline each.
        self._limit = math.inf if step.runs_steps else max(8 * self.seconds, 2 * longest_wait)

    @property
    def left(self) -> float:
        """To look for the target."""
        return self._deadline - trio.current_time()

    @property
    def ran_out(self) -> bool:
        """Whether the hard deadline ended the step."""
        return self._hard.cancelled_caught

    def restart(self, seconds: float | None = None) -> None:
        self._deadline = trio.current_time() + (self.seconds if seconds is None else seconds)

    @contextlib.contextmanager
    def hard_deadline(self) -> Iterator[None]:
        """Ends the block even if the browser answers nothing."""
        self._hard.deadline = trio.current_time() + self._limit
        with self._hard:
            yield
        if self.ran_out:
            reason = f"the browser did not finish it in {self._limit:g} s"
            raise StepFailure("browser_error", reason, advice="The page may be stuck.")

    def allow_another_try(self) -> None:
        needed = trio.current_time() + max(4 * self.seconds, 2 * self._page_seconds)
        self._hard.deadline = max(self._hard.deadline, needed)
        self.restart()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clocks while a person thinks or a file arrives."""
        left = self._hard.deadline - trio.current_time()
        self._hard.deadline = math.inf
        try:
            yield
        finally:
            self._hard.deadline = trio.current_time() + left
            self.restart()
