"""The sessions that the rows of a batch or a worker share. They are kept in memory alone.

Each is the cookies and storage, session storage too, as they were when the sign-in had ended. When it expires, one row
signs in and the others wait. Rows sign in one by one if sharing would be wrong: the recipe signs out, commits first or
has several sign-ins, or a step before the sign-in has failed twice for a signed-in visitor.
"""

from __future__ import annotations

from collections.abc import Hashable

import attrs
import trio

from cdp_replay.page.state import StorageState

_MOST_KEPT = 100


@attrs.define(eq=False)
class SharedSession:
    """One person's, on one site."""

    turn: trio.Semaphore = attrs.Factory(lambda: trio.Semaphore(1))
    """Held while a run signs in, so that the others can use what comes of it."""
    state: StorageState | None = None
    """As it was when the sign-in had ended, so that it holds nothing of any row."""
    landings: dict[str, str] = attrs.Factory(dict)
    """By a recipe's id, where its sign-in led."""
    refusal: str = ""
    dead_ends: int = 0
    """How many runs in a row sent the credentials and never reached the task. A refusal need not look like one."""
    misfits: int = 0
    """How many runs could not find their way with it, and could without."""


@attrs.define
class SharedSessions:
    shares: bool = True
    """Without it the runs only take turns, and heed a refusal."""
    has_several_people: bool = False
    """A saved state cannot be theirs all, so none starts from it."""
    _sessions: dict[Hashable, SharedSession] = attrs.Factory(dict)

    def of(self, person: Hashable) -> SharedSession:
        session = self._sessions.pop(person, None) or SharedSession()
        if len(self._sessions) >= _MOST_KEPT:
            idle = (other for other, kept in self._sessions.items() if kept.turn.value and not kept.refusal)
            self._sessions.pop(next(idle, None), None)
        self._sessions[person] = session
        return session
