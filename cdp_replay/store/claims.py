"""What a run needs of a ledger, be it ours or one that a host keeps."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

from cdp_replay.effects.reruns import Earlier, Entry, EntryStatus, Witness


class EffectClaim(Protocol):
    """One run's exclusive hold on its key. Nothing given to it may hold a secret."""

    @property
    def earlier(self) -> Earlier | None:
        """The run to judge this one by. None under `again`."""

    def resolve(self, entry: Entry, *, happened: bool, evidence: str, by: Witness = "run") -> None:
        """Settle one of `earlier.unknown`, as a record check does. `earlier` changes to suit."""

    def resume(self) -> None:
        """Carry on the earlier run: its entries become this one's, and `finish` finishes both."""

    def done_recently(self, step_id: str, item: str) -> Entry | None:
        """The effect of this step and loop item that an earlier run had within 20 hours, if any."""

    def intend(
        self,
        step_id: str,
        item: str = "",
        *,
        destructive: bool = False,
        intent: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        """Write down, durably, that a commit's input is about to be sent. If this raises, do not send it."""

    def settle(
        self,
        step_id: str,
        item: str,
        outcome: EntryStatus,
        *,
        evidence: str = "",
        reference: str = "",
        url_after: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        """Say what became of the last `intend` of this step and item. A later call overrules an earlier one."""

    def finish(self, status: str, outputs: Mapping[str, Any]) -> None:
        """Record the status that the run reports."""


class EffectLedger(Protocol):
    """What the player needs of a ledger, for a host that keeps its own."""

    def claim(
        self, key: str, *, recipe: str, run_id: str, account: str = "", summary: str = "", again: bool = False
    ) -> AbstractAsyncContextManager[EffectClaim]:
        """Wait until no other live run holds `key`, and hold it."""
