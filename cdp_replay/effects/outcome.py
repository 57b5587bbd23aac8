"""What became of a write, or of all that a step wrote."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from attrs import frozen


@frozen
class Outcome:
    """`unsent` means that nothing left the browser, and `refused` that the server stored nothing."""

    kind: Literal["accepted", "refused", "unknown", "unsent"]
    reason: str
    reference: str = ""
    """Where the answer says that the record is."""
    form_came_back: bool = False
    """The page that was filled in is gone, so another click would send whatever the new one holds."""

    @property
    def stored_nothing(self) -> bool:
        return self.kind in ("refused", "unsent")


def as_a_whole(outcomes: Sequence[Outcome]) -> Outcome:
    """A step is accepted or refused only if each of its writes is."""
    if len({outcome.kind for outcome in outcomes}) == 1:
        return outcomes[-1]
    reasons = "; ".join(dict.fromkeys(outcome.reason for outcome in outcomes))
    return Outcome("unknown", f"its writes were answered differently: {reasons}")
