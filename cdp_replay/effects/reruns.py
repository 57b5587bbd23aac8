"""What an earlier run of the same inputs means for the next."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from attrs import field, frozen

EntryStatus = Literal["done", "failed", "unknown"]
Witness = Literal["person", "worker", "run"]
"""Whose word settles an entry: a person's, a Temporal worker's, or that of a later run."""
RerunVerdict = Literal["run", "already_done", "unknown", "half_done"]

ALREADY_DONE_SECONDS = 24 * 3600


@frozen(kw_only=True)
class Entry:
    """One commit's input, written down before it was sent. It is `unknown` until something settles it."""

    id: int = 0
    step_id: str
    item: str = ""
    destructive: bool = False
    intent: str = ""
    outcome: EntryStatus = "unknown"
    evidence: str = ""
    reference: str = ""
    url_after: str = ""
    values: Mapping[str, Any] = field(factory=dict)
    """What a later run needs from this one, as JSON. `resolve` sets `confirmed` and `settled_by` in it."""
    run_id: str = ""
    sent_at: float = 0.0

    @property
    def settled_by(self) -> tuple[Witness, ...]:
        """Those besides its own run who have said what became of it. A worker can say that it does not know."""
        return tuple(self.values.get("settled_by", ()))


@frozen(kw_only=True)
class Earlier:
    """The last run of a key that wrote something, or may have. `entries` leaves out those that failed."""

    run_id: str
    entries: tuple[Entry, ...]
    succeeded: bool = False
    outputs: Mapping[str, Any] = field(factory=dict)

    @property
    def at(self) -> float:
        """When it last sent a commit, in seconds since 1970."""
        return max(entry.sent_at for entry in self.entries)

    @property
    def unknown(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.outcome == "unknown")


def verdict(earlier: Earlier | None, now: float) -> RerunVerdict:
    """What becomes of the same inputs, run again at `now`."""
    if earlier is None:
        return "run"
    if earlier.unknown:
        return "unknown"
    if not earlier.succeeded:
        return "half_done"
    recent = any(entry.destructive and now - entry.sent_at < ALREADY_DONE_SECONDS for entry in earlier.entries)
    return "already_done" if recent else "run"
