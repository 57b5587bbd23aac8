"""Runs a recipe's sign-in as far as the site asks, and has the run begin again if its session does not serve.

Each form or prompt is a stage, and before each the run looks at what the page asks for. A session that ends after the
last step, with that commit's confirmation still shown, leaves the run done with a warning.

A session that the run did not make is used if the page shows the run's user name, or that name is the account.
Otherwise it is used only for the demonstrated user, with a warning if it is a browser's own. For another user the run
signs in anew if it can, and else stops with `wrong_account`. A `signed_in` condition takes the place of these rules for
a browser's own session, and for a saved one if it names the user.
"""

from __future__ import annotations

import contextlib
import weakref
from urllib.parse import urljoin

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.effects.sign_in_part import (
    SignInPart,
    part_of,
    submits,
)
from cdp_replay.errors import BrowserError
from cdp_replay.page import notices
from cdp_replay.page.state import StorageState
from cdp_replay.player.failure import StartOver, StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.plugins import signed_out
from cdp_replay.player.plugins.sign_in_sharing import REFUSAL_ADVICE, SessionSharing
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.shared_sessions import SharedSessions
from cdp_replay.player.step import conditions
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.sign_in_stage import PATIENT_SECONDS, SETTLED_SECONDS, SignInProgress, StageFinder
from cdp_replay.recipe.template_fields import names_used
from cdp_replay.remedies import Remedy
from cdp_replay.result import Fact

_MOST_ENDINGS = 2


class SignIn(Plugin):
    """It lasts through all the sessions of a run."""

    _session: Session

    def __init__(self, job: Job, sessions: SharedSessions, *, is_fresh: bool) -> None:
        self._job, self._is_fresh = job, is_fresh
        self._sharing = SessionSharing(job, sessions)
        self._own_state = None if sessions.has_several_people else job.state
        self._is_wary = self._is_anothers_state = False
        self._endings = 0
        self._progress = weakref.WeakKeyDictionary[object, SignInProgress | None]()
        self._context: StepContext | None = None
        self._passed: tuple[StepContext, SignInProgress] | None = None
        """The sign-in that is behind the run."""
        self._is_unproved = False
        """Credentials were sent, and nothing of the task has been reached since."""
        self._landed_at = ""

    def next_job(self) -> Job:
        """With the state that the next session starts from."""
        before = self._sharing.borrowed
        self._sharing.borrow_newest()
        self._is_wary &= self._sharing.borrowed is before
        options = self._job.options
        if self._is_anothers_state and options.save_state is True:
            options = attrs.evolve(options, save_state=False)
        return attrs.evolve(self._job, state=self._sharing.borrowed or self._own_state, options=options)

    def starts_over_after(self, stop: StepFailure) -> bool:
        if stop.code != "signed_out" or self._has_stored or self._endings >= _MOST_ENDINGS:
            return False
        self._endings, self._is_wary = self._endings + 1, True
        self._session.report.warn("The session ended before anything was stored, so the run began again.")
        return True

    def end_turn(self) -> None:
        self._sharing.end_turn()

    async def opened(self, session: Session) -> None:
        self._session, self._passed, self._is_unproved = session, None, False
        self._sharing.follow(session.tabs)
        session.tabs.subscribe(self._on_event)

    async def skips(self, context: StepContext) -> bool:
        self._context = context
        progress, index = self._place_of(context)
        if progress is None or not progress.part.start <= index < progress.part.end:
            if self._is_unproved and not self._landed_at and not context.traffic.is_post(context.tab.main):
                self._landed_at = context.tab.page.url
            return False
        if index == progress.part.start:
            self._passed = None
            progress.next = await self._begin(context, progress)
        elif index > progress.next and index in progress.part.stages:
            progress.next = await self._go_on(context, progress, index)
        if index >= progress.next:
            return False
        if context.verify.opens_tab:  # Later steps know their tabs by number.
            await (await context.tab.group.open()).close()
        return True

    async def before_input(self, context: StepContext, found: Found) -> None:
        if self._passed:
            await self._prove()

    async def step_finished(self, context: StepContext) -> None:
        progress, index = self._place_of(context)
        if (
            progress
            and context.options.trace
            and context.result.status == "done"
            and index >= 0
            and index + 1 in progress.part.stages
        ):
            # No check has waited for the page that this step led to, and its picture is taken next.
            await StageFinder(context, progress.part).find(index + 1, gives_up_after=SETTLED_SECONDS)
        if progress and progress.part.start <= index < progress.part.end:
            if context.result.status == "done" and submits(context.step) and self._has_typed(progress, index):
                progress.has_submitted = self._is_unproved = True
            if index == progress.part.end - 1:
                self._passed, self._landed_at = (context, progress), ""
        elif self._passed and context.step.has_target and context.result.status == "done":
            await self._prove()

    async def recovers(self, context: StepContext, failure: StepFailure) -> bool:
        if failure.failure.step is not None or (failure.status != "failed" and failure.code != "signed_out"):
            return False
        if failure.failure.suspect == "browser" or (context.step.optional and failure.code != "signed_out"):
            return False
        progress, index = self._place_of(context)
        if self._passed:
            if failure.code == "signed_out" and await signed_out.is_confirmed_all_the_same(context):
                return True
            await self._raise_if_signed_out(context, failure, *self._passed)
        elif progress and progress.part.start <= index < progress.part.end and self._has_sent(context, failure):
            return await self._was_let_on(context, failure, progress, index)
        elif not (self._is_unproved or self._has_stored or context.commit.may_have_written()):
            # The way to the task is another for someone who is signed in. Signing in anew is the demonstrated one.
            if self._sharing.borrowed:
                self._sharing.note_misfit()
                raise StartOver
            if self._own_state and failure.failure.suspect == "page" and self._can_sign_in(context):
                context.report.warn(
                    f"The run began again signed out, since the saved state did not fit: {failure.failure.reason}."
                )
                self._own_state = StorageState()
                raise StartOver
        return False

    async def ended(self, session: Session) -> None:
        failure = session.report.result.failure
        if failure and (failure.code == "sign_in_refused" or failure.suspect == "browser"):
            return
        # Rows that sign in one by one may each fail at the task's first step for a reason of their own.
        is_lost = failure is not None and failure.suspect not in (None, "server")
        if is_lost and self._is_unproved and (self._sharing.is_on or not self._passed):
            self._sharing.note_dead_end()
        if self._passed:
            with contextlib.suppress(BrowserError):
                await self._prove(is_reached=failure is None)

    # Finding the way.

    async def _begin(self, context: StepContext, progress: SignInProgress) -> int:
        part, finder = progress.part, StageFinder(context, progress.part)
        landing = self._landing(context, part)
        place = await finder.find(
            part.start, is_wary=self._is_wary, gives_up_after=PATIENT_SECONDS if landing else None
        )
        if landing and place != part.end:
            here = context.tab.page.url
            await self._load(context, landing)
            is_in = await finder.find(part.start, gives_up_after=PATIENT_SECONDS) == part.end
            # With the form at hand, a browser's own session is used only if it is seen to be the user's.
            may_do_without = not self._is_fresh and self._can_sign_in(context)
            if is_in and not (may_do_without and await self._unshown_names(context, part, part.end)):
                place = part.end
            else:
                await self._load(context, here)
                place = await finder.find(part.start)
        if place is not None:
            await self._check_who(context, part, place)
        if place == part.end:
            context.note("signed in already")
            return place
        await self._sharing.take_turn(context)
        if self._sharing.is_outdated and not self._has_stored:
            raise StartOver
        return part.start if place is None else place

    async def _go_on(self, context: StepContext, progress: SignInProgress, index: int) -> int:
        finder = StageFinder(context, progress.part)
        checks = progress.part.steps[index - 1].verify
        # An answer that is a page of its own has had its say once that is still.
        for patience in (PATIENT_SECONDS, None) if checks and checks.loads else (None,):
            if (place := await finder.find(index, gives_up_after=patience)) is not None:
                return place
            shown = await finder.shown_stage(forms_only=True) if progress.has_submitted else None
            if shown is not None and shown < index:
                raise self._refusal("the site asks for the sign-in again")
        return index

    def _landing(self, context: StepContext, part: SignInPart) -> str:
        """Where to try the session that the run holds, if the form that the recipe opens says nothing about it."""
        holds_one = self._sharing.borrowed or self._own_state or not self._is_fresh
        if not holds_one or self._is_wary or not part.own_address(context.scope.home):
            return ""
        if known := self._sharing.landing:
            return known
        is_whole = part.landing and not any(mark in part.landing for mark in "{*")
        return urljoin(context.scope.home, part.landing) if is_whole else ""

    async def _load(self, context: StepContext, url: str) -> None:
        with context.clock.paused(), trio.move_on_after(context.options.navigation_timeout):
            await context.tab.page.navigate(url)

    async def _check_who(self, context: StepContext, part: SignInPart, place: int) -> None:
        """The steps before `place` are about to be skipped, and they may be the ones that say who is to do the work."""
        scope = context.scope
        unshown = await self._unshown_names(context, part, place)
        others = [name for name in unshown if scope.values[name] != scope.demonstrated.get(name)]
        if others and self._is_fresh and not self._has_stored:
            context.report.warn(
                f"The saved state is not seen to be that of {scope.values[others[0]]}, so the run began again signed "
                f"out, and leaves the account's state as it is. Give each user an {Remedy.ACCOUNT} of the same name."
            )
            self._own_state, self._is_anothers_state = StorageState(), True
            raise StartOver
        if others or (unshown and not self._is_fresh):
            user = scope.values[(others or unshown)[0]]
            doubt = f"the browser is signed in already, and the page does not show that it is as {user}"
            if others:
                advice = f"Sign out there, name an {Remedy.ACCOUNT}, or give the recipe a `signed_in` condition."
                raise StepFailure("wrong_account", doubt, advice=advice)
            context.report.warn(f"The sign-in was skipped: {doubt}. To have that checked, give the recipe `signed_in`.")

    async def _unshown_names(self, context: StepContext, part: SignInPart, place: int) -> list[str]:
        """A browser's own session is that of whoever last used it, and a saved one that of whoever saved it."""
        scope, account, condition = context.scope, context.options.account, context.scope.recipe.signed_in
        if self._sharing.borrowed or (not self._own_state if self._is_fresh else account or condition):
            return []
        checked_later = names_used(condition) if condition else []
        told = [name for name in part.names_before(place) if name not in scope.secrets and scope.values.get(name)]
        # What else a form asks for, such as a language, need not be shown unless this run changes it.
        telling = [name for name in told if name == told[0] or scope.values[name] != scope.demonstrated.get(name)]
        return [
            name
            for name in telling
            if name not in checked_later
            and scope.values[name].casefold() != account.casefold()
            and not await conditions.wait_for_text(context, conditions.whole_text(scope.values[name]), 0)
        ]

    def _can_sign_in(self, context: StepContext) -> bool:
        return not any(secret.asks_a_person for secret in context.scope.deferred.values())

    async def _prove(self, *, is_reached: bool = True) -> None:
        """The task has been reached, so the session is good for others. If its first step failed, they find out."""
        if is_reached:
            self._sharing.note_task_reached()
        if self._passed and self._sharing.has_turn:
            context, progress = self._passed
            finder = StageFinder(context, progress.part)
            progress.form_stays = finder.is_on_its_pages() and await finder.shown_stage(forms_only=True) is not None
            await self._sharing.publish(context, self._own_state, self._landed_at, is_reached=is_reached)
        self._is_unproved = False
        self.end_turn()

    # Failures.

    async def _was_let_on(
        self, context: StepContext, failure: StepFailure, progress: SignInProgress, index: int
    ) -> bool:
        """The answer is not the demonstrated one. That is well if the site has only left a stage out."""
        part, finder = progress.part, StageFinder(context, progress.part)
        answers = [exchange.final.status for exchange in context.writes]
        if failure.code == "server_error" or any(status is None or status >= 500 for status in answers):
            return False  # The site is in trouble, and has said nothing of the account.
        is_refused = failure.code == "write_refused"
        is_back = context.activity.has_loaded() and await finder.shown_stage(forms_only=True) in part.stages[:1]
        context.clock.allow_another_try()
        expected = next((stage for stage in part.stages if stage > index), part.end)
        place = await finder.find(expected, gives_up_after=SETTLED_SECONDS if is_refused or is_back else None)
        # With no later step to show it, only the step's own checks could have said that it worked.
        is_unverified = place == part.end and (is_refused or not part.steps[part.end :])
        if place is not None and not is_unverified:
            progress.next = place
            return True
        if not self._has_typed(progress, index):
            return False
        if context.person and not is_refused and (await notices.read(context.tab.main))["signIn"]:
            await context.person.deal_with(context, "the sign-in asks for more than the recipe has", signing_in=True)
            progress.next = part.end
            return True
        raise self._refusal(failure.failure.reason)

    async def _raise_if_signed_out(
        self, context: StepContext, failure: StepFailure, signing: StepContext, progress: SignInProgress
    ) -> None:
        if not await signed_out.is_the_cause(context, failure, signing, progress, is_unproved=self._is_unproved):
            return
        if self._is_unproved:
            raise self._refusal(f"the site asks for the sign-in again ({failure.failure.reason})")
        advice = "Replay again. If it ends each time, see whether something else signs in to this account."
        raise StepFailure("signed_out", f"the session has ended ({failure.failure.reason})", advice=advice)

    def _refusal(self, reason: str) -> StepFailure:
        self._sharing.note_refusal()
        return StepFailure("sign_in_refused", f"the sign-in was refused: {reason}", advice=REFUSAL_ADVICE)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.Navigated) and self._passed and event.frame is self._session.tab.main:
            (signing, progress), url = self._passed, event.url
            if signed_out.is_sign_in_page(url, progress.part, signing.scope.home) and not self._is_unproved:
                self._session.tabs.start_soon(
                    signed_out.interrupt_if_asked, self._session, url, self._waits_for_another_page
                )

    # Questions.

    def _waits_for_another_page(self) -> bool:
        return bool(self._context and self._passed and signed_out.waits_for_another_page(self._context))

    @property
    def _has_stored(self) -> bool:
        return self._session.commits.has_persisted or self._session.commits.has_unknown

    def _has_sent(self, context: StepContext, failure: StepFailure) -> bool:
        has_acted = context.result.input_reached != Fact() or context.activity.exchanges
        return submits(context.step) and bool(has_acted) and failure.code != "write_unsent"

    def _has_typed(self, progress: SignInProgress, index: int) -> bool:
        return any(step.enters_value for step in progress.part.steps[progress.part.start : index + 1])

    def _place_of(self, context: StepContext) -> tuple[SignInProgress | None, int]:
        """The index is -1 for a step that is not at the top level of its recipe."""
        scope = context.scope
        if scope.bindings not in self._progress:
            part = part_of(scope.recipe)
            self._progress[scope.bindings] = SignInProgress(part) if part else None
        progress = self._progress[scope.bindings]
        steps = progress.part.steps[: progress.part.end] if progress else ()
        return progress, next((index for index, step in enumerate(steps) if step is context.as_written), -1)
