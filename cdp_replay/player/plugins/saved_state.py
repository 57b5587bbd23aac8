"""Starts a session from a saved sign-in, and saves the one that it ends with."""

from __future__ import annotations

import trio

from cdp_replay.errors import CdpReplayError, UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.page.state import StateKeeper, StorageState
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.session import Plugin, Session

_SAVE_SECONDS = 20


class SavedState(Plugin):
    def __init__(self, state: StorageState | None) -> None:
        self._state = state
        self._keeper: StateKeeper | None = None

    async def opened(self, session: Session) -> None:
        self._keeper = StateKeeper(session.tabs, self._state)
        try:
            await self._keeper.restore()
        except UsageError as error:
            raise StepFailure("bad_input", str(error)) from None

    async def ended(self, session: Session) -> None:
        options = session.options
        if not (self._keeper and options.save_state and session.report.result.status == "done"):
            return
        try:
            with trio.fail_after(_SAVE_SECONDS):
                state = await self._keeper.read()
            storage_state.save_to(state, options.save_state, options.account)
        except (CdpReplayError, trio.TooSlowError) as error:
            session.report.warn(f"The sign-in state was not saved. {str(error) or 'The browser did not answer.'}")
