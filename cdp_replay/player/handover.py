"""What only a person may answer. In a visible browser the run waits for them; otherwise it stops."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import DocumentGone, Frame
from cdp_replay.errors import BrowserError
from cdp_replay.player.places import WrongPlace
from cdp_replay.player.stop import NotFound, Stop
from cdp_replay.recipe import templates
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

WAIT_SECONDS = 300.0
ADVICE = "That is for a person. Replay with --headed and deal with it there, or sign in first with `cdp-replay login`."

_LOOK_AGAIN_SECONDS = 0.25


def wall_in(turn: Turn, notices: dict[str, Any]) -> str:
    if notices.get("challenge"):
        return f"the page shows a {notices['challenge']}"
    run = turn.run
    on_this_page = (step for step in run.recipe.all_steps() if step.page == turn.step.page)
    signs_in_here = any(run.job.secrets & set(templates.names_in(step.value or "")) for step in on_this_page)
    return "the site asks for a sign-in" if notices.get("signIn") and not signs_in_here else ""


class Handover:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._searched: tuple[Frame, int] | None = None
        self.is_asking = False
        """A dialog is open for the person, and the step's clocks do not run."""

    @property
    def has_person(self) -> bool:
        return not self._run.browser.headless and self._run.job.archive is None

    def has_searched(self) -> bool:
        """Whether the tab's document has been searched for a bot check."""
        return self._searched == (self._run.page.main, self._run.page.main.documents)

    def note_searched(self) -> None:
        self._searched = self._run.page.main, self._run.page.main.documents

    async def check(self, turn: Turn, *, once: bool = False, ref: int | None = None) -> bool:
        """Get past a bot check, or raise. Says whether there was one, after which the page must be read again.

        `once` asks only of a document that has not been asked. A captcha in a form other than that of the element
        `ref` does not concern this step.
        """
        frame = self._run.page.main
        if once and self.has_searched():
            return False
        self.note_searched()
        ref = ref if turn.frame is frame else None
        challenge = ""
        with contextlib.suppress(DocumentGone):
            challenge = await frame.call("notices.challenge", ref)
        if challenge:
            await self.wait(turn, f"the page shows a {challenge}", signing_in=False)
        return bool(challenge)

    async def wait(self, turn: Turn, reason: str, *, signing_in: bool) -> None:
        """Until the person has dealt with it. Nothing on the page is pressed or tried again meanwhile."""
        run = self._run
        if not self.has_person:
            raise Stop(reason, status="needs_person", suspect=None, advice=ADVICE)
        turn.frame.post("guard.disarm")
        run.page.bring_to_front()
        run.note(turn, f"{reason}. Deal with it in the browser, and the run will go on")
        with turn.paused(), trio.move_on_after(WAIT_SECONDS):
            while await self._is_in_the_way(signing_in):
                await trio.sleep(_LOOK_AGAIN_SECONDS)
            return
        raise Stop(f"{reason}, and nobody dealt with it in {WAIT_SECONDS:g} s", status="needs_person", suspect=None)

    async def around(self, turn: Turn, action: Callable[[Turn], Awaitable[None]]) -> None:
        """Carry out `action`. If a wall kept it from its target, let the person through first and begin again."""
        try:
            await action(turn)
        except (NotFound, WrongPlace) as stop:
            untouched = turn.result.input_reached == Fact() and stop.failure.step is None
            wall = await self.wall(turn) if self.has_person and untouched and not turn.step.optional else ""
            if not wall:
                raise
            await self.wait(turn, wall, signing_in=True)
            await action(turn)

    async def wall(self, turn: Turn) -> str:
        """What stands in place of the step's page, if that is for a person."""
        with trio.move_on_after(turn.seconds), contextlib.suppress(BrowserError):
            return wall_in(turn, await self._run.page.main.call("notices.read"))
        return ""

    def leave_open(self, turn: Turn, dialog: events.DialogOpened) -> None:
        """Let the person answer a question that the recipe does not know. Anything but a yes ends the run."""
        self.is_asking = True
        self._run.tabs.start_soon(self._await_answer, turn, dialog)

    async def _await_answer(self, turn: Turn, dialog: events.DialogOpened) -> None:
        run, answers = self._run, list[bool]()

        def hear(event: events.TabEvent) -> None:
            if isinstance(event, events.DialogClosed) and event.page is dialog.page:
                answers.append(event.accepted)

        unsubscribe = run.tabs.subscribe(hear)
        run.note(turn, f'the page asks "{dialog.message[:300]}". Answer it in the browser')
        try:
            with turn.paused():
                if not await run.tabs.until(lambda: dialog.page.dialog is not dialog, WAIT_SECONDS):
                    dialog.page.answer_dialog(False)
        finally:
            unsubscribe()
            self.is_asking = False
        if answers != [True]:
            run.interruption = run.interruption or Stop(
                f'the page asked "{dialog.message[:300]}", and got no yes', status="needs_person", suspect=None
            )
        run.tabs.wake()

    async def _is_in_the_way(self, signing_in: bool) -> bool:
        run = self._run
        run.raise_interruption()
        run.page = run.living_page()
        frame = run.page.main
        if not run.page.gone and (frame.navigation or not frame.loaded):
            return True
        with contextlib.suppress(DocumentGone):
            notices = await frame.call("notices.read")
            return bool(notices["challenge"] or (signing_in and notices["signIn"]))
        return True
