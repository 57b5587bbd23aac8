"""The ways in which a step ends a run. They become the result's `Failure`, and never reach a caller."""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.browser.page import NavigationFailed
from cdp_replay.errors import BrowserError
from cdp_replay.result import Failure, FailureCode, Status, Suspect

_MEANINGS: dict[FailureCode, tuple[Status, Suspect | None]] = {
    "not_found": ("failed", "page"),
    "no_drop_target": ("failed", "page"),
    "no_option": ("failed", None),
    "no_value": ("failed", "page"),
    "stale_ref": ("failed", "page"),
    "not_ready": ("failed", "page"),
    "wrong_place": ("failed", "page"),
    "check_failed": ("failed", "page"),
    "unreadable_value": ("failed", "page"),
    "wrong_value": ("failed", "page"),
    "write_unsent": ("failed", "page"),
    "write_refused": ("failed", "server"),
    "write_unknown": ("failed", "server"),
    "server_error": ("failed", "server"),
    "browser_error": ("failed", "browser"),
    "bad_step": ("failed", "compile"),
    "bad_recording": ("failed", "capture"),
    "bad_input": ("failed", None),
    "stopped": ("failed", None),
    "needs_yes": ("needs_person", None),
    "terms_changed": ("needs_person", None),
    "wrong_account": ("needs_person", None),
    "challenge": ("needs_person", None),
    "question": ("needs_person", None),
    "manual": ("needs_person", None),
    "no_secret": ("needs_person", None),
    "sign_in_refused": ("needs_person", None),
    "signed_out": ("needs_person", None),
    "earlier_unknown": ("unknown", None),
    "half_done": ("unknown", None),
    "other_secret": ("unknown", None),
    "other_page": ("unknown", None),
    "already_done": ("already_done", None),
}
"""How a run ends on each, and what is to blame. A commit of unknown outcome makes any of them `unknown`."""


class StepFailure(Exception):
    """Code acts on `code` and the class. The sentences are for people."""

    def __init__(
        self,
        code: FailureCode,
        reason: str,
        *,
        expected: str = "",
        seen: Sequence[str] = (),
        candidates: Sequence[str] = (),
        advice: str = "",
    ) -> None:
        super().__init__(reason)
        self.status, suspect = _MEANINGS[code]
        self.failure = Failure(None, reason, expected, list(seen), list(candidates), suspect, advice, code)
        self.remarks: list[str] = []
        """What was tried about it. That is told after all that was seen, and not at all if the site is the cause."""
        self.blames_fields = False
        """The page objects to some of its fields, and that is the likely cause."""

    @property
    def code(self) -> FailureCode:
        return self.failure.code

    def becomes(self, code: FailureCode, reason: str, advice: str) -> None:
        """The page has shown a cause behind the symptom."""
        self.status, self.failure.suspect = _MEANINGS[code]
        self.failure.code, self.failure.reason, self.failure.advice = code, reason, advice


class NotFound(StepFailure):
    """No element, or more than one, is what the step wants. No input was sent."""


class NotReady(StepFailure):
    """The target is there, but could not take input."""

    is_disabled = False


class WrongPlace(StepFailure):
    """The tab is not where the step belongs, or its frame is not there."""


class CheckFailed(StepFailure):
    """The input was sent, and what should have followed did not."""


class EndOfRun(Exception):
    """The run is over before its last step with nothing wrong: a dry run has held its write, say."""

    def __init__(self, status: Status) -> None:
        super().__init__(status)
        self.status = status


class StartOver(Exception):
    """Nothing has been stored, and the run is to begin again from another sign-in state."""


def browser_failed(error: BrowserError) -> StepFailure:
    if isinstance(error, NavigationFailed):
        advice = "Check the address. If the site is down, wait and replay again."
        return StepFailure("server_error", str(error), advice=advice)
    return StepFailure("browser_error", str(error), advice="Replay again. `cdp-replay doctor` checks the browser.")
