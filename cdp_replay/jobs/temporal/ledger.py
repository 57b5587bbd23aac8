"""A worker's ledger for one row. A worker's disk may be lost with it, so intents go to the row's workflow."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

from cdp_replay.store.effects import Entry, Outcome

# Temporal allows a workflow 2,000 updates. After the first, a lost worker already means an unknown row.
_MOST_INTENTS_SENT = 1000


class RowLedger:
    """Both the `EffectLedger` and its claim. Earlier runs are judged by the batch's process, before it sends a row."""

    earlier = None

    def __init__(self, keep: Callable[[str], None]) -> None:
        self._keep, self._sent = keep, 0
        self._outcomes: dict[tuple[str, str], Outcome] = {}

    @property
    def effect(self) -> Outcome:
        """Of the row as a whole."""
        outcomes = self._outcomes.values()
        return "unknown" if "unknown" in outcomes else "done" if "done" in outcomes else "failed"

    @contextlib.asynccontextmanager
    async def claim(self, key: str, **run: Any) -> AsyncIterator[RowLedger]:
        yield self

    def intend(self, step_id: str, item: str = "", *, intent: str = "", **details: Any) -> None:
        if self._sent < _MOST_INTENTS_SENT:
            self._keep(intent[:200] or step_id)
            self._sent += 1
        self._outcomes[step_id, item] = "unknown"

    def settle(self, step_id: str, item: str, outcome: Outcome, **evidence: Any) -> None:
        self._outcomes[step_id, item] = outcome

    def done_recently(self, step_id: str, item: str) -> Entry | None:
        return None

    def resolve(self, entry: Entry, *, happened: bool, evidence: str) -> None:
        """There is no earlier run here to settle."""

    def resume(self) -> None:
        """There is no earlier run here to carry on."""

    def finish(self, status: str, outputs: Mapping[str, Any]) -> None:
        """The activity's result says this."""
