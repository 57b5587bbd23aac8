"""One run's part in a `SharedSession`: it borrows the state, takes its turn to sign in, and says what came of that."""

from __future__ import annotations

from cdp_replay.browser.tabs import Tabs
from cdp_replay.effects.resuming import ResumePlanner
from cdp_replay.effects.sign_in_part import (
    part_of,
    signs_out,
    who_signs_in,
)
from cdp_replay.evidence import storage_state
from cdp_replay.page.state import StateKeeper, StorageState
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.shared_sessions import SharedSession, SharedSessions
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe import addresses
from cdp_replay.recipe.origins import home_of

REFUSAL_ADVICE = (
    "It is not tried again, since that could lock the account. Check the name and the secrets by signing in by hand."
)

_MOST_MISFITS = 2
_MOST_DEAD_ENDS = 2


class SessionSharing:
    def __init__(self, job: Job, sessions: SharedSessions) -> None:
        self._job = job
        recipes, home = job.recipes, home_of(job.recipe, job.values)
        opening = ResumePlanner(job.recipe, job.called).opening(())
        told = who_signs_in(job.recipe, opening or len(job.recipe.steps), job.values, home)
        # On a worker, two recipes may call other files by one name, each with a user of its own.
        files = tuple(job.callees[step.id].path for step in job.recipe.steps[:opening] if step.id in job.callees)
        self._shared: SharedSession = sessions.of((addresses.origin_of(home), job.options.account, told, files))
        is_one_session = sum(part_of(recipe) is not None for recipe in recipes) == 1 and not signs_out(recipes)
        # After a commit the state would hold that row's work, such as its basket.
        self._may_share = sessions.shares and is_one_session and opening > 0
        self.borrowed: StorageState | None = None
        self.has_turn = self._has_misfit = False
        self._keeper: StateKeeper | None = None

    @property
    def is_on(self) -> bool:
        return self._may_share and not self._has_misfit and self._shared.misfits < _MOST_MISFITS

    @property
    def is_outdated(self) -> bool:
        """Another run has signed in since this one borrowed."""
        return self.is_on and self._shared.state is not self.borrowed

    @property
    def landing(self) -> str | None:
        """Where the borrowed session's sign-in led."""
        return self._shared.landings.get(self._job.recipe.id) if self.borrowed else None

    def borrow_newest(self) -> None:
        self.borrowed = self._shared.state if self.is_on else None
        if self.borrowed:
            storage_state.teach(self._job.redactor, self.borrowed)

    def follow(self, tabs: Tabs) -> None:
        self._keeper = StateKeeper(tabs) if self._may_share else None

    async def take_turn(self, context: StepContext) -> None:
        if not self.has_turn:
            with context.clock.paused():
                await self._shared.turn.acquire()
            self.has_turn = True
        if self._shared.refusal:
            raise StepFailure("sign_in_refused", f"it was not tried, as {self._shared.refusal}", advice=REFUSAL_ADVICE)

    def end_turn(self) -> None:
        if self.has_turn:
            self.has_turn = False
            self._shared.turn.release()

    async def publish(
        self, context: StepContext, own_state: StorageState | None, landed_at: str, *, is_reached: bool
    ) -> None:
        """Give the other runs the session that this one has made in its turn."""
        shared = self._shared
        if self._keeper and self.is_on:
            state = await self._keeper.read(thorough=False, with_tab=True)
            shared.state = self.borrowed = state.over(self.borrowed or own_state or StorageState())
            shared.landings[self._job.recipe.id] = landed_at
        elif self._has_misfit and is_reached:
            shared.misfits += 1
            context.report.warn(
                "This run signed in by itself, as its first steps did not fit a session that was signed in. "
                "Give `optional: true` to a step that only a new visitor needs."
            )

    def note_misfit(self) -> None:
        self._has_misfit = True

    def note_task_reached(self) -> None:
        self._shared.dead_ends = 0

    def note_dead_end(self) -> None:
        self._shared.dead_ends += 1
        if self._shared.dead_ends >= _MOST_DEAD_ENDS:
            self._shared.refusal = f"the sign-in of run {self._job.result.run_id} led nowhere, like the one before"

    def note_refusal(self) -> None:
        self._shared.refusal = f"the site refused the sign-in of run {self._job.result.run_id}"
