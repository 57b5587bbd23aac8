"""Tells of a run as it goes: to its result, its caller's `on_progress` and its log."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from itertools import takewhile
from typing import Any, Final, Literal

import attrs

from cdp_replay.evidence.redact import Redactor
from cdp_replay.player.masking import masked
from cdp_replay.result import Progress, Result, StepResult

_MOST_WARNINGS = 100

Log = Callable[[str, Mapping[str, Any]], object]
"""Takes a kind of event and its data, which may hold secrets."""


class Reporter:
    def __init__(
        self, result: Result, redactor: Redactor, on_progress: Callable[[Progress], object] | None, log: Log
    ) -> None:
        self.result: Final = result
        self.redactor: Final = redactor
        self.log: Final = log
        self._on_progress, self._total = on_progress, 0

    def started(self, step: StepResult, total: int) -> None:
        self._total = total
        self.result.steps.append(step)
        self._tell("started", step)

    def finished(self, step: StepResult, total: int) -> None:
        self._total = total
        self._tell("finished", step)

    def note(self, step: StepResult, message: str) -> None:
        """Something that happens during a step."""
        self.log("note", {"step": step.id, "message": message})
        self._tell("note", step, message)

    def warn(self, message: str) -> None:
        if message not in self.result.warnings and len(self.result.warnings) < _MOST_WARNINGS:
            self.result.warnings.append(message)
            self.log("warning", {"message": message})

    def count_model_call(self, cost: float) -> None:
        self.result.model_calls += 1
        self.result.model_cost += cost

    def steps_since(self, step: StepResult) -> list[StepResult]:
        """Those inside a loop or a call, last first."""
        return list(takewhile(lambda other: other is not step, reversed(self.result.steps)))

    def _tell(self, kind: Literal["started", "finished", "note"], step: StepResult, message: str = "") -> None:
        if self._on_progress:
            shown = masked(attrs.evolve(step), self.redactor)
            self._on_progress(Progress(kind, shown, self._total, self.redactor.text(message)))
