"""The ways in which a step ends a run. They become a `Failure` in the result, and never reach a caller."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from cdp_replay.result import Failure, Status

Suspect = Literal["capture", "compile", "page", "server", "browser"]


class Stop(Exception):
    def __init__(
        self,
        reason: str,
        *,
        status: Status = "failed",
        expected: str = "",
        seen: Sequence[str] = (),
        candidates: Sequence[str] = (),
        suspect: Suspect | None = "page",
        advice: str = "",
    ) -> None:
        super().__init__(reason)
        self.status = status
        self.failure = Failure(None, reason, expected, list(seen), list(candidates), suspect, advice)


class NotFound(Stop):
    """No element, or more than one, is the step's target. No input was sent."""


class NotReady(Stop):
    """The target is there, but could not take input."""


class CheckFailed(Stop):
    """The input was sent, and what should have followed did not."""


class Finished(Exception):
    """The run is over before its last step, and the result says how: a dry run has held its write, say."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status
