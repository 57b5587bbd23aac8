"""Every exception that a caller can meet, each with the exit code that the command gives it.

CdpReplayError
├── UsageError          bad input; nothing was done
│   ├── RecipeError     a bad recipe or bad parameters, with every fault found
│   └── StaleRef        an agent's ref no longer stands for its element
├── BrowserError        the browser would not start, or stopped answering
│   ├── CommandFailed   it refused one protocol command
│   └── TargetGone      a tab closed or crashed, or the socket closed
├── PageError           a call of the page API failed; `.bundle` has the evidence
│   ├── PageTimeout     what it waited for did not come; also a `TimeoutError`
│   └── ExpectationFailed   what `expect()` asserts never held; also an `AssertionError`
├── StoreError          the store or its ledger cannot be read or written
└── RunError            a replay did not succeed; `.result` says how far it got
    ├── ReplayFailed
    ├── OutcomeUnknown
    └── NeedsPerson
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cdp_replay.result import Result


class CdpReplayError(Exception):
    """The root of our exceptions. The message names the cause and the next step."""

    exit_code = 1


class UsageError(CdpReplayError):
    """An argument or an input file is wrong. Nothing was done."""

    exit_code = 2


class RecipeError(UsageError):
    """A recipe or its parameters are wrong. `problems` has one line for each fault."""

    def __init__(self, message: str, problems: Sequence[str] = ()) -> None:
        super().__init__("\n".join([message, *(f"  {problem}" for problem in problems)]))
        self.problems = tuple(problems)


class StaleRef(UsageError):
    """The element that a snapshot gave this ref has gone or changed. Nothing was done."""


class BrowserError(CdpReplayError):
    """The browser would not start, could not be reached, or stopped answering."""


class CommandFailed(BrowserError):
    """The browser answered one protocol command with an error."""


class TargetGone(BrowserError):
    """The tab closed or crashed, or the connection ended, so no answer will come."""


class PageError(CdpReplayError):
    """A call of the page API failed. `code` is one of a replay's failure codes, and `bundle` the evidence's folder."""

    def __init__(self, message: str, code: str = "check_failed", bundle: str | None = None) -> None:
        super().__init__(message)
        self.message, self.code, self.bundle = message, code, bundle


class PageTimeout(PageError, TimeoutError):
    """What the call waited for did not come in its time."""


class ExpectationFailed(PageError, AssertionError):
    """What `expect()` asserts did not come to hold in its time."""


class StoreError(CdpReplayError):
    """The store or its ledger cannot be read or written."""


class RunError(CdpReplayError):
    """A replay did not succeed."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message)
        self.result = result


class ReplayFailed(RunError):
    """A step failed, and it is known what was and was not written."""


class OutcomeUnknown(RunError):
    """A write may or may not have happened. The same run does not start again until that is settled."""

    exit_code = 3


class NeedsPerson(RunError):
    """The next move is a person's: permission, a changed total, a sign-in or a bot check."""

    exit_code = 4


def error_report(error: BaseException) -> dict[str, Any]:
    """What `--json` prints of it, and what the program for failures is told."""
    report = error.result.to_json() if isinstance(error, RunError) else {"status": "error"}
    problems = list(error.problems) if isinstance(error, RecipeError) else []
    return {**report, "error": {"type": type(error).__name__, "message": str(error), "problems": problems}}
