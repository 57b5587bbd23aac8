"""In a visible browser, waits for the person to deal with a bot check, a sign-in or a question."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.page import input_guard, notices
from cdp_replay.player.failure import NotFound, StepFailure, WrongPlace
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step import challenges
from cdp_replay.player.step.context import StepContext
from cdp_replay.result import Fact

WAIT_SECONDS = 300.0
_LOOK_AGAIN_SECONDS = 0.25


class Handover(Plugin):
    """It is also the session's `Person`."""

    _session: Session

    async def opened(self, session: Session) -> None:
        self._session = session

    async def recovers(self, context: StepContext, failure: StepFailure) -> bool:
        """If a wall kept the step from its target, let the person through and begin again."""
        is_untouched = context.result.input_reached == Fact() and failure.failure.step is None
        if not isinstance(failure, NotFound | WrongPlace) or not is_untouched or context.step.optional:
            return False
        if not (wall := await challenges.wall(context)):
            return False
        await self.deal_with(context, wall, signing_in=True)
        await self._session.attempt(context, without=self)
        return True

    async def deal_with(self, context: StepContext, obstacle: str, *, signing_in: bool) -> None:
        """Nothing on the page is pressed or tried again meanwhile."""
        input_guard.disarm(context.frame)
        context.tab.page.bring_to_front()
        context.note(f"{obstacle}. Deal with it in the browser, and the run will go on")
        with context.clock.paused(), trio.move_on_after(WAIT_SECONDS):
            while await _is_in_the_way(context, signing_in=signing_in):
                await trio.sleep(_LOOK_AGAIN_SECONDS)
            return
        raise StepFailure("challenge", f"{obstacle}, and nobody dealt with it in {WAIT_SECONDS:g} s")

    async def answer(self, context: StepContext, dialog: events.DialogOpened) -> None:
        """Anything but a yes ends the run."""
        tab, answers, question = context.tab, list[bool](), dialog.message[:300]

        def hear(event: events.TabEvent) -> None:
            if isinstance(event, events.DialogClosed) and event.page is dialog.page:
                answers.append(event.accepted)

        unsubscribe = tab.group.subscribe(hear)
        context.note(f'the page asks "{question}". Answer it in the browser')
        try:
            with context.clock.paused():
                if not await tab.group.until(lambda: dialog.page.dialog is not dialog, WAIT_SECONDS):
                    dialog.page.answer_dialog(False)
        finally:
            unsubscribe()
        if answers != [True] and not tab.interruption:
            tab.interrupt(StepFailure("question", f'the page asked "{question}", and nobody agreed'))


async def _is_in_the_way(context: StepContext, *, signing_in: bool) -> bool:
    tab = context.tab
    tab.raise_interruption()
    tab.leave_if_closed()
    if not tab.page.gone and (tab.main.navigation or not tab.main.loaded):
        return True
    with contextlib.suppress(DocumentGone):
        shown = await notices.read(tab.main)
        return bool(shown["challenge"] or (signing_in and shown["signIn"]))
    return True
