"""What became of a step's writes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from cdp_replay.recipe.model import Request


@attrs.frozen
class Outcome:
    """What became of everything that one try of a step wrote. `unsent` means that nothing left the browser."""

    kind: Literal["accepted", "refused", "unknown", "unsent"]
    reason: str
    reference: str = ""
    form_came_back: bool = False


def as_a_whole(outcomes: Sequence[Outcome]) -> Outcome:
    """A step is accepted or refused only if each of its writes is."""
    if len({outcome.kind for outcome in outcomes}) == 1:
        return outcomes[-1]
    reasons = "; ".join(dict.fromkeys(outcome.reason for outcome in outcomes))
    return Outcome("unknown", f"its writes were answered differently: {reasons}")


def is_same_kind(one: Request, other: Request) -> bool:
    return (one.method, one.url, one.operation) == (other.method, other.url, other.operation)
