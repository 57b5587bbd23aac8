"""A worker's ledger for one row. A worker's disk may be lost with it, so intents go to the row's workflow."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any

import attrs

from cdp_replay.effects.reruns import Earlier, Entry, EntryStatus, Witness

# Temporal allows a workflow 2,000 updates. After the first, a lost worker already means an unknown row.
_MOST_INTENTS_SENT = 1000


class RowLedger:
    """Both the `EffectLedger` and its claim. The batch's process keeps the lasting one, and sends `earlier`."""

    def __init__(self, keep: Callable[[str], None], earlier: Earlier | None = None) -> None:
        self._keep, self.earlier = keep, earlier
        self._entries: list[Entry] = []
        self._latest: dict[tuple[str, str], int] = {}
        self._resolved: list[dict[str, Any]] = []

    @property
    def effect(self) -> EntryStatus:
        """Of this run of the row as a whole."""
        outcomes = {entry.outcome for entry in self._entries}
        return "unknown" if "unknown" in outcomes else "done" if "done" in outcomes else "failed"

    def account(self) -> dict[str, Any]:
        """For the batch's ledger: what this run wrote or may have, and what it found out about earlier writes."""
        commits = [attrs.asdict(entry) for entry in self._entries if entry.outcome != "failed"]
        return {"commits": commits, "resolved": self._resolved}

    @contextlib.asynccontextmanager
    async def claim(self, key: str, **run: Any) -> AsyncIterator[RowLedger]:
        yield self

    def intend(
        self, step_id: str, item: str = "", *, intent: str = "", values: Mapping[str, Any] | None = None, **about: Any
    ) -> None:
        if len(self._entries) < _MOST_INTENTS_SENT:
            self._keep(intent[:200] or step_id)
        self._latest[step_id, item] = len(self._entries)
        self._entries.append(Entry(step_id=step_id, item=item, intent=intent, values=values or {}, **about))

    def settle(
        self, step_id: str, item: str, outcome: EntryStatus, *, values: Mapping[str, Any] | None = None, **evidence: Any
    ) -> None:
        at = self._latest[step_id, item]
        self._entries[at] = attrs.evolve(self._entries[at], outcome=outcome, values=values or {}, **evidence)

    def done_recently(self, step_id: str, item: str) -> Entry | None:
        return None

    def resolve(self, entry: Entry, *, happened: bool, evidence: str, by: Witness = "run") -> None:
        if self.earlier is None or entry not in self.earlier.unknown:
            return
        self._resolved.append({"id": entry.id, "happened": happened, "evidence": evidence})
        found = attrs.evolve(entry, outcome="done", values={**entry.values, "confirmed": True})
        entries = tuple(found if each == entry else each for each in self.earlier.entries if happened or each != entry)
        self.earlier = attrs.evolve(self.earlier, entries=entries) if entries else None

    def resume(self) -> None:
        """The batch's process joins this run to the earlier one."""

    def finish(self, status: str, outputs: Mapping[str, Any]) -> None:
        """The activity's result says this."""
