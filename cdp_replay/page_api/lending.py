"""A page's tab as a replay gets it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

from cdp_replay.browser.page import Page
from cdp_replay.effects.write import Write
from cdp_replay.page_api.lingering_gate import LingeringGate, LingeringGates
from cdp_replay.page_api.standing import Standing
from cdp_replay.player.commit import get_writes
from cdp_replay.player.lent_tab import LentTab
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Navigate


class LentPage(LentTab, Plugin):
    """`gates` are what earlier runs have left, and this one may add to them."""

    is_blank = False

    def __init__(self, tab: Page, gates: LingeringGates, standing: Standing) -> None:
        super().__init__(tab, stands_at=tab.url if tab.url.startswith(("http://", "https://", "file://")) else "")
        self.known_by = standing.known_by if self.stands_at else ""
        self._gates, self._standing = gates, standing
        self._session: Session | None = None
        self._pressed: Found | None = None
        self._commit: StepContext | None = None
        """The last step that may have committed."""
        self._documents = 0
        """How many the tab had had by then."""
        self._in_step = contextlib.ExitStack()

    def has(self, tab: Page) -> bool:
        return self._session is not None and tab in self._session.tabs.pages

    def standing_for(self, recipe: Recipe, own: str) -> str:
        is_as_opened = self.stands_at == own and not self._standing.was_handled
        return self._standing.digest if self.goes_on_with(recipe) and not is_as_opened else ""

    async def opened(self, session: Session) -> None:
        self._session = session

    async def skips(self, context: StepContext) -> bool:
        recipe = context.scope.recipe
        is_opening = context.scope.caller is None and context.as_written is recipe.steps[0]
        return is_opening and isinstance(context.step, Navigate) and self.goes_on_with(recipe)

    async def step_started(self, context: StepContext) -> None:
        self._in_step.close()
        if context.step.is_gesture:
            self._in_step.enter_context(self._gates.prompted())
        if context.step.may_commit:
            self._commit, self._documents, self._pressed = context, self.page.main.documents, None

    async def before_input(self, context: StepContext, found: Found) -> None:
        if context.step.may_commit:
            if not context.options.dry_run:
                self._gates.note_press(found)
            self._pressed = found

    async def take_back(self, session: Session) -> None:
        self._in_step.close()
        self._session = None
        is_held = self._still_held(session)
        if is_held is None or self.page.gone:
            await session.gate.close_pages()
            await session.gate.aclose()
            return
        # An earlier run's hold goes on beside this one, and ends with the same document.
        await self._gates.add(LingeringGate(self.page, session.gate, is_held, self._pressed))

    def _still_held(self, session: Session) -> Callable[[Write], bool] | None:
        commit = self._commit
        if not (session.gate.holds_writes and session.inputs_sent):
            return None

        def is_the_commits(write: Write) -> bool:
            if commit is None:
                return False
            may_be_its_get = get_writes.may_have(commit) and write.resource_type in ("XHR", "Fetch")
            return may_be_its_get or any(commit.scope.fits(shown, write) for shown in commit.demonstrated)

        if session.report.result.status != "done":
            return lambda write: session.traffic.may_write(write) or is_the_commits(write)
        return is_the_commits if commit and self._documents == self.page.main.documents else None
