"""One call of the page API, with its deadline and what it has been waiting for."""

from __future__ import annotations

import contextlib
import datetime
import math
from collections.abc import Callable, Iterator, Sequence

import trio

from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.browser.page import Page
from cdp_replay.errors import TargetGone, UsageError
from cdp_replay.page import wait
from cdp_replay.page_api.values import Timeout
from cdp_replay.player.failure import StepFailure
from cdp_replay.result import FailureCode

_LOOK_AGAIN_SECONDS = 0.1
_LAST_LOOK_SECONDS = 3.0
"""A look that began in time may end, so that a short timeout on a busy machine still sees what is there."""


def seconds_in(timeout: Timeout, default: float) -> float:
    if timeout is None:
        return default
    given = timeout.total_seconds() * 1000 if isinstance(timeout, datetime.timedelta) else timeout
    if isinstance(given, bool) or not isinstance(given, int | float) or not given >= 0:
        raise UsageError(
            f"`timeout` is a number of milliseconds or a timedelta, and 0 is no limit. It is not {timeout!r}."
        )
    return given / 1000 or math.inf


class Overdue(StepFailure):
    """The call's time ran out."""


class Refused(StepFailure):
    """One whose advice is for a program. What the player's own code advises is about recipes."""


class Attempt:
    def __init__(self, tab: Page, call: str, seconds: float) -> None:
        """`call` is how the program wrote it, without any value that it types."""
        self.tab, self.call, self.seconds = tab, call, seconds
        self._deadline = trio.current_time() + seconds
        self._code: FailureCode = "browser_error"
        self._reason, self._seen = "the page did not answer", list[str]()

    @property
    def left(self) -> float:
        return self._deadline - trio.current_time()

    def note(self, code: FailureCode, reason: str, seen: Sequence[str] = ()) -> None:
        """What the failure is to say, should the time run out now."""
        self._code, self._reason, self._seen = code, reason, list(seen)

    def allow_for_evidence(self) -> None:
        """The call has failed, and what is left to do is no part of its time."""
        self._deadline = trio.current_time() + _LAST_LOOK_SECONDS

    def overdue(self) -> Overdue:
        return Overdue(self._code, self._reason, seen=self._seen)

    @contextlib.contextmanager
    def hard_deadline(self) -> Iterator[None]:
        """Ends the block even if the browser answers nothing."""
        with trio.move_on_at(self._deadline + _LAST_LOOK_SECONDS):
            yield
            return
        raise self.overdue()

    @contextlib.contextmanager
    def deadline(self) -> Iterator[None]:
        with trio.move_on_at(self._deadline):
            yield
            return
        raise self.overdue()

    async def until(self, condition: Callable[[], object]) -> None:
        """Wait for an event to make `condition` true."""
        if not await self.tab.tabs.until(lambda: condition() or self.tab.gone, self.left):
            raise self.overdue()
        if not condition():
            raise self.closed()

    async def pause(self, frame: Frame | None = None, changes: int = 0) -> None:
        """Before another look: until the document's count of changes is not `changes`, or briefly."""
        if self.tab.gone:
            raise self.closed()
        if self.left <= 0:
            raise self.overdue()
        seconds = min(_LOOK_AGAIN_SECONDS, self.left)
        with trio.move_on_after(2 * seconds), contextlib.suppress(DocumentGone):
            if frame:
                await wait.change(frame, changes, seconds)
        await trio.sleep(0.01)  # A page that never stops changing must have time for its own work.

    def closed(self) -> TargetGone:
        return TargetGone(f"{self.call} failed: the tab is gone, as it {self.tab.gone or 'closed'}.")
