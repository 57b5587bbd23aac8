"""Which stage of a sign-in the site asks for, or whether it has let the run through to the task."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

import attrs
import trio

from cdp_replay import matching
from cdp_replay.browser.frame import DocumentGone, ScriptFailed
from cdp_replay.effects.sign_in_part import SignInPart
from cdp_replay.errors import TargetGone, UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.page import act, frames, notices, wait
from cdp_replay.player.failure import WrongPlace
from cdp_replay.player.step import challenges, conditions, location
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe import addresses
from cdp_replay.recipe.steps import Step, TargetedStep
from cdp_replay.text import wording

SETTLED_SECONDS = 0.3
"""An application may draw its page first, and its sign-in over that when a request has been refused."""
PATIENT_SECONDS = 1.5
"""Before a stage is called absent with nothing to show for it but its absence."""
_RESTLESS_SECONDS = 4.0


@attrs.define
class SignInProgress:
    """One recipe's way through its sign-in."""

    part: SignInPart
    next: int = -1
    """The steps before this one are not asked for. It is the first of its stage that the site was seen to ask for."""
    has_submitted: bool = False
    form_stays: bool = False
    """The page keeps its form after a sign-in, so the form is no sign of anything."""


class StageFinder:
    def __init__(self, context: StepContext, part: SignInPart) -> None:
        self._context, self._part = context, part

    async def find(self, expected: int, *, is_wary: bool = False, gives_up_after: float | None = None) -> int | None:
        """The index of the step to go on with, which is `expected` or a later one. None if the page shows none of them.

        It waits the step's time, or only until the page has been still for `gives_up_after` seconds.
        """
        context, began = self._context, trio.current_time()
        seen, since, looked_at, has_asked = None, began, -1.0, False
        while True:
            await location.arrive(context)
            context.tab.leave_if_closed()
            main = context.frame = context.tab.main
            elapsed = trio.current_time() - began
            if not main.loaded and elapsed < location.load_patience(context):
                context.clock.restart()
            is_last, loading, changes = context.clock.left <= 0, self._loading(), None
            with contextlib.suppress(DocumentGone, *([TargetGone] if context.tab.page.opener else [])):
                changes = await wait.changes(main)  # Before the glance, so that the pause ends on any that it missed.
                has_asked |= bool(context.traffic.in_flight())
                place = await self._at_a_glance(expected, is_wary)
                if has_asked and place == self._part.end:
                    await wait.next_frame(main)  # The answer that has just come may be a refusal, still to be shown.
                    place = await self._at_a_glance(expected, is_wary)
                if place is not None:
                    return place
                now = main, main.documents, changes
                is_busy = context.traffic.in_flight() or not (main.loaded or elapsed > location.load_patience(context))
                if is_busy or (now != seen and elapsed < _RESTLESS_SECONDS):
                    seen, since, looked_at = now, trio.current_time(), -1.0
                still = float("inf") if is_last else trio.current_time() - since
                if still >= max(SETTLED_SECONDS, looked_at + SETTLED_SECONDS):
                    looked_at = still
                    place = await self._on_a_still_page(expected, still / (3 if is_wary else 1))
                    if place is not None or (gives_up_after is not None and still >= gives_up_after):
                        return place
            if is_last:
                return None
            await self._pause(changes, loading)

    async def shown_stage(self, *, forms_only: bool) -> int | None:
        """A link that says "Sign in" is on some sites' every page, so it can be left out."""
        with contextlib.suppress(DocumentGone):  # A page that is being left asks for nothing.
            for stage in self._part.stages:
                sign = self._part.sign_of(stage)
                if sign and (sign.enters_value or not forms_only) and await self._shows(sign):
                    return stage
        return None

    def is_on_its_pages(self) -> bool:
        """Hand-written steps may be on any."""
        scope, url = self._context.scope, self._context.tab.page.url
        return any(not page or addresses.matches(page, url, scope.home, scope.values) for page in self._part.pages)

    def _loading(self) -> tuple[bool, bool]:
        return self._context.tab.main.loaded, bool(self._context.traffic.in_flight())

    async def _pause(self, changes: int | None, loading: tuple[bool, bool]) -> None:
        """A page can finish loading, or get its last answer, with no change to its document."""

        async def end_on_news() -> None:
            await self._context.tab.group.until(lambda: self._loading() != loading)
            nursery.cancel_scope.cancel()

        async with open_nursery() as nursery:
            nursery.start_soon(end_on_news)
            await location.pause(self._context, changes)
            nursery.cancel_scope.cancel()

    async def _at_a_glance(self, expected: int, is_wary: bool) -> int | None:
        context, part = self._context, self._part
        if expected < part.end and await self._shows(part.sign_of(expected)):
            return expected
        main = context.tab.main
        is_busy = context.traffic.in_flight() or main.requested or main.navigation or not main.loaded
        is_clear = not (is_wary or is_busy or self.is_on_its_pages())
        return part.end if is_clear and await self._shows(part.next_step) and not await self._is_invited() else None

    async def _on_a_still_page(self, expected: int, still: float) -> int | None:
        context, part = self._context, self._part
        await frames.find_closed_roots(context.tab.main)
        if expected < part.end and await self._shows(part.sign_of(expected), thorough=True):
            return expected
        # On the page that the expected stage was seen on, it may yet be drawn.
        is_due = expected < part.end and self._is_at(part.steps[expected].page)
        for stage in (stage for stage in part.stages if stage > expected):
            if await self._shows(part.sign_of(stage)):
                return stage if still >= PATIENT_SECONDS or not is_due else None
        has_target = await self._shows(part.next_step, thorough=True)
        if not has_target and await challenges.get_past(context):
            return None
        if still < (SETTLED_SECONDS if has_target or not is_due else PATIENT_SECONDS):
            return None
        if not (has_target or await self._has_landed()) or await self._is_invited():
            return None
        is_elsewhere = has_target and not self.is_on_its_pages()  # The task may ask for a password of its own.
        return part.end if is_elsewhere or not (await notices.read(context.tab.main))["signIn"] else None

    async def _has_landed(self) -> bool:
        """The task's first target may be missing for a reason of its own, which its step will tell."""
        context, part = self._context, self._part
        if part.landing:
            return self._is_at(part.landing)
        checks = part.steps[part.end - 1].verify
        if checks and checks.text:
            return await conditions.wait_for_text(context, conditions.exact_text(context.fill(checks.text)), 0)
        return bool(checks and checks.exists) and await conditions.wait_for_element(
            context, checks.exists if checks else "", 0
        )

    async def _is_invited(self) -> bool:
        """A page that anyone may see can have the task's controls too. It then offers to sign in."""
        labels = await notices.sign_in_offers(self._context.tab.main)
        return any(wording.says_only_sign_in(each.strip()) for label in labels for each in re.split("[/|]", label))

    def _is_at(self, page: str) -> bool:
        return not page or location.is_like(self._context.scope, page, self._context.tab.page.url)

    async def _shows(self, step: Step | None, *, thorough: bool = False) -> bool:
        """Only a `thorough` look takes a near match."""
        context, scope = self._context, self._context.scope
        if not (isinstance(step, TargetedStep) and step.has_target and step.tab in (None, context.tab.number)):
            return False
        # What is wrong with the step itself is for it to report.
        with contextlib.suppress(WrongPlace, ScriptFailed, UsageError, KeyError), self._as_if_at(step):
            look = await act.look(await location.enter_frame(context), matching.query_for(step, scope.values, thorough))
            verdict = matching.match(step, look["candidates"], scope.values, "plain", scope.demonstrated)
            return isinstance(verdict, matching.Match) and (verdict.exact or thorough)
        return False

    @contextlib.contextmanager
    def _as_if_at(self, step: Step) -> Iterator[None]:
        context = self._context
        own, context.step = (context.step, context.frame), step
        try:
            yield
        finally:
            context.step, context.frame = own
