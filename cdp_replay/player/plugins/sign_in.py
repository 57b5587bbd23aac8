"""Runs a recipe's sign-in as far as the site asks, shares the session, and notices when that has ended.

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
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.resuming import ResumePlanner
from cdp_replay.effects.sign_in_part import (
    SignInPart,
    part_of,
    signs_out,
    submits,
    was_turned_back,
    who_signs_in,
)
from cdp_replay.errors import BrowserError
from cdp_replay.evidence import storage_state
from cdp_replay.page import notices
from cdp_replay.page.state import StateKeeper, StorageState
from cdp_replay.player.failure import StartOver, StepFailure
from cdp_replay.player.job import Job
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.shared_sessions import SharedSession, SharedSessions
from cdp_replay.player.step import conditions, confirmation, location
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.player.step.sign_in_stage import PATIENT_SECONDS, SETTLED_SECONDS, StageFinder
from cdp_replay.recipe import addresses
from cdp_replay.recipe.origins import home_of
from cdp_replay.recipe.template_fields import names_used
from cdp_replay.remedies import Remedy
from cdp_replay.result import Fact

_MOST_ENDINGS = 2
_MOST_MISFITS = 2
_MOST_DEAD_ENDS = 2
_REFUSED = (
    "It is not tried again, since that could lock the account. Check the name and the secrets by signing in by hand."
)


@attrs.define
class _Passage:
    """One recipe's way through its sign-in."""

    part: SignInPart
    next: int = -1
    """The steps before this one are not asked for. It is the first of its stage that the site was seen to ask for."""
    has_submitted: bool = False
    form_stays: bool = False
    """The page keeps its form after a sign-in, so the form is no sign of anything."""


class SignIn(Plugin):
    """It lasts through all the sessions of a run."""

    _session: Session

    def __init__(self, job: Job, sessions: SharedSessions, *, is_fresh: bool) -> None:
        self._job, self._is_fresh = job, is_fresh
        recipes, home = job.recipes, home_of(job.recipe, job.values)
        opening = ResumePlanner(job.recipe, job.called).opening(())
        told = who_signs_in(job.recipe, opening or len(job.recipe.steps), job.values, home)
        # On a worker, two recipes may call other files by one name, each with a user of its own.
        files = tuple(job.callees[step.id].path for step in job.recipe.steps[:opening] if step.id in job.callees)
        self._shared: SharedSession = sessions.of((addresses.origin_of(home), job.options.account, told, files))
        is_one_session = sum(part_of(recipe) is not None for recipe in recipes) == 1 and not signs_out(recipes)
        # After a commit the state would hold that row's work, such as its basket.
        self._may_share = sessions.shares and is_one_session and opening > 0
        self._own_state = None if sessions.has_several_people else job.state
        self._borrowed: StorageState | None = None
        self._has_turn = self._has_misfit = self._is_wary = self._is_anothers_state = False
        self._endings = 0
        self._passages = weakref.WeakKeyDictionary[object, _Passage | None]()
        self._context: StepContext | None = None
        self._passed: tuple[StepContext, _Passage] | None = None
        """The sign-in that is behind the run."""
        self._is_unproved = False
        """Credentials were sent, and nothing of the task has been reached since."""
        self._landed_at = ""
        self._keeper: StateKeeper | None = None

    def next_job(self) -> Job:
        """With the state that the next session starts from."""
        newest = self._shared.state if self._shares else None
        self._is_wary &= newest is self._borrowed
        self._borrowed = newest
        if newest:
            storage_state.teach(self._job.redactor, newest)
        options = self._job.options
        if self._is_anothers_state and options.save_state is True:
            options = attrs.evolve(options, save_state=False)
        return attrs.evolve(self._job, state=newest or self._own_state, options=options)

    def starts_over_after(self, stop: StepFailure) -> bool:
        if stop.code != "signed_out" or self._has_stored or self._endings >= _MOST_ENDINGS:
            return False
        self._endings, self._is_wary = self._endings + 1, True
        self._session.report.warn("The session ended before anything was stored, so the run began again.")
        return True

    def end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self._shared.turn.release()

    async def opened(self, session: Session) -> None:
        self._session, self._passed, self._is_unproved = session, None, False
        self._keeper = StateKeeper(session.tabs) if self._may_share else None
        session.tabs.subscribe(self._on_event)

    async def skips(self, context: StepContext) -> bool:
        self._context = context
        passage, index = self._place_of(context)
        if passage is None or not passage.part.start <= index < passage.part.end:
            if self._is_unproved and not self._landed_at and not context.traffic.is_post(context.tab.main):
                self._landed_at = context.tab.page.url
            return False
        if index == passage.part.start:
            self._passed = None
            passage.next = await self._begin(context, passage)
        elif index > passage.next and index in passage.part.stages:
            passage.next = await self._go_on(context, passage, index)
        if index >= passage.next:
            return False
        if context.verify.opens_tab:  # Later steps know their tabs by number.
            await (await context.tab.group.open()).close()
        return True

    async def before_input(self, context: StepContext, found: Found) -> None:
        if self._passed:
            await self._prove()

    async def step_finished(self, context: StepContext) -> None:
        passage, index = self._place_of(context)
        if (
            passage
            and context.options.trace
            and context.result.status == "done"
            and index >= 0
            and index + 1 in passage.part.stages
        ):
            # No check has waited for the page that this step led to, and its picture is taken next.
            await StageFinder(context, passage.part).find(index + 1, gives_up_after=SETTLED_SECONDS)
        if passage and passage.part.start <= index < passage.part.end:
            if context.result.status == "done" and submits(context.step) and self._has_typed(passage, index):
                passage.has_submitted = self._is_unproved = True
            if index == passage.part.end - 1:
                self._passed, self._landed_at = (context, passage), ""
        elif self._passed and context.step.has_target and context.result.status == "done":
            await self._prove()

    async def recovers(self, context: StepContext, failure: StepFailure) -> bool:
        if failure.failure.step is not None or (failure.status != "failed" and failure.code != "signed_out"):
            return False
        if failure.failure.suspect == "browser" or (context.step.optional and failure.code != "signed_out"):
            return False
        passage, index = self._place_of(context)
        if self._passed:
            if failure.code == "signed_out" and await _is_confirmed_all_the_same(context):
                return True
            await self._raise_if_signed_out(context, failure, *self._passed)
        elif passage and passage.part.start <= index < passage.part.end and self._has_sent(context, failure):
            return await self._was_let_on(context, failure, passage, index)
        elif not (self._is_unproved or self._has_stored or context.commit.may_have_written()):
            # The way to the task is another for someone who is signed in. Signing in anew is the demonstrated one.
            if self._borrowed:
                self._has_misfit = True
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
        if is_lost and self._is_unproved and (self._shares or not self._passed):
            self._shared.dead_ends += 1
            if self._shared.dead_ends >= _MOST_DEAD_ENDS:
                self._shared.refusal = f"the sign-in of run {self._job.result.run_id} led nowhere, like the one before"
        if self._passed:
            with contextlib.suppress(BrowserError):
                await self._prove(is_reached=failure is None)

    # Finding the way.

    async def _begin(self, context: StepContext, passage: _Passage) -> int:
        part, finder = passage.part, StageFinder(context, passage.part)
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
        await self._take_turn(context)
        return part.start if place is None else place

    async def _go_on(self, context: StepContext, passage: _Passage, index: int) -> int:
        finder = StageFinder(context, passage.part)
        checks = passage.part.steps[index - 1].verify
        # An answer that is a page of its own has had its say once that is still.
        for patience in (PATIENT_SECONDS, None) if checks and checks.loads else (None,):
            if (place := await finder.find(index, gives_up_after=patience)) is not None:
                return place
            shown = await finder.shown_stage(forms_only=True) if passage.has_submitted else None
            if shown is not None and shown < index:
                raise self._refusal("the site asks for the sign-in again")
        return index

    def _landing(self, context: StepContext, part: SignInPart) -> str:
        """Where to try the session that the run holds, if the form that the recipe opens says nothing about it."""
        holds_one = self._borrowed or self._own_state or not self._is_fresh
        if not holds_one or self._is_wary or not part.own_address(context.scope.home):
            return ""
        if self._borrowed and (known := self._shared.landings.get(self._job.recipe.id)):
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
        if self._borrowed or (not self._own_state if self._is_fresh else account or condition):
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

    # Sharing.

    @property
    def _shares(self) -> bool:
        return self._may_share and not self._has_misfit and self._shared.misfits < _MOST_MISFITS

    async def _take_turn(self, context: StepContext) -> None:
        if not self._has_turn:
            with context.clock.paused():
                await self._shared.turn.acquire()
            self._has_turn = True
        if self._shared.refusal:
            raise StepFailure("sign_in_refused", f"it was not tried, as {self._shared.refusal}", advice=_REFUSED)
        if self._shares and self._shared.state is not self._borrowed and not self._has_stored:
            raise StartOver  # Another run has signed in meanwhile.

    async def _prove(self, *, is_reached: bool = True) -> None:
        """The task has been reached, so the session is good for others. If its first step failed, they find out."""
        if is_reached:
            self._shared.dead_ends = 0
        if self._passed and self._has_turn:
            (context, passage), shared = self._passed, self._shared
            finder = StageFinder(context, passage.part)
            passage.form_stays = finder.is_on_its_pages() and await finder.shown_stage(forms_only=True) is not None
            if self._keeper and self._shares:
                state = await self._keeper.read(thorough=False, with_tab=True)
                shared.state = self._borrowed = state.over(self._borrowed or self._own_state or StorageState())
                shared.landings[self._job.recipe.id] = self._landed_at
            elif self._has_misfit and is_reached:
                shared.misfits += 1
                context.report.warn(
                    "This run signed in by itself, as its first steps did not fit a session that was signed in. "
                    "Give `optional: true` to a step that only a new visitor needs."
                )
        self._is_unproved = False
        self.end_turn()

    # Failures.

    async def _was_let_on(self, context: StepContext, failure: StepFailure, passage: _Passage, index: int) -> bool:
        """The answer is not the demonstrated one. That is well if the site has only left a stage out."""
        part, finder = passage.part, StageFinder(context, passage.part)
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
            passage.next = place
            return True
        if not self._has_typed(passage, index):
            return False
        if context.person and not is_refused and (await notices.read(context.tab.main))["signIn"]:
            await context.person.deal_with(context, "the sign-in asks for more than the recipe has", signing_in=True)
            passage.next = part.end
            return True
        raise self._refusal(failure.failure.reason)

    async def _raise_if_signed_out(
        self, context: StepContext, failure: StepFailure, signing: StepContext, passage: _Passage
    ) -> None:
        scope, main = signing.scope, context.tab.main
        is_out = failure.code == "signed_out" or any(
            each.final.status == 401 or was_turned_back(scope.recipe, each.url, each.final.redirect, scope.home)
            for each in context.writes
        )
        if not is_out and (not context.writes or context.activity.navigations or main.navigation):
            with trio.move_on_after(context.clock.seconds), contextlib.suppress(BrowserError):
                await context.tab.group.until(lambda: not main.navigation)
                await context.tab.group.until(lambda: context.tab.main.loaded, location.load_patience(context))
                finder = StageFinder(signing, passage.part)
                is_out = (
                    not passage.form_stays and await finder.shown_stage(forms_only=passage.has_submitted) is not None
                )
                is_out = is_out or await self._is_at_another_sign_in(context)
        if not is_out:
            return
        if self._is_unproved:
            raise self._refusal(f"the site asks for the sign-in again ({failure.failure.reason})")
        advice = "Replay again. If it ends each time, see whether something else signs in to this account."
        raise StepFailure("signed_out", f"the session has ended ({failure.failure.reason})", advice=advice)

    async def _is_at_another_sign_in(self, context: StepContext) -> bool:
        """Such as a page that asks only for the password. On the step's own page, that may be the task's doing."""
        expected = filter(None, (context.step.page, context.verify.url))
        if not context.step.observed or any(
            location.is_like(context.scope, page, context.tab.page.url) for page in expected
        ):
            return False
        shown = await notices.read(context.tab.main)
        return shown["signIn"] and not (shown["challenge"] or (self._is_unproved and context.person))

    def _refusal(self, reason: str) -> StepFailure:
        self._shared.refusal = f"the site refused the sign-in of run {self._job.result.run_id}"
        return StepFailure("sign_in_refused", f"the sign-in was refused: {reason}", advice=_REFUSED)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.Navigated) and self._passed and event.frame is self._session.tab.main:
            (signing, passage), url = self._passed, event.url
            task = passage.part.steps[passage.part.end - 1 :]
            own = [step.page for step in task[1:]] + [step.verify.url for step in task if step.verify]
            own += [step.address for step in task]

            def fits(pages: list[str]) -> bool:
                return any(page and addresses.matches(page, url, signing.scope.home) for page in pages)

            if fits(passage.part.pages) and not fits([*own, passage.part.landing]) and not self._is_unproved:
                self._session.tabs.start_soon(self._interrupt_if_asked, url)

    async def _interrupt_if_asked(self, url: str) -> None:
        """A step would wait all its time for a page that is not coming."""
        session = self._session
        main = session.tab.main
        await session.tabs.until(lambda: main.loaded or main.url != url, session.options.step_timeout)
        is_asked = (await notices.read(main))["signIn"] and main.url == url
        if is_asked and await session.tabs.until(self._waits_for_another_page, SETTLED_SECONDS) and main.url == url:
            session.tab.interrupt(StepFailure("signed_out", f"the site went to {url}"))
            session.tabs.wake()

    # Questions.

    def _waits_for_another_page(self) -> bool:
        """Never while a write is being judged, nor once a step has all that it was waiting for."""
        context = self._context
        if not (context and self._passed) or context.tab.interruption:
            return False
        if context.writes and context.result.effect_persisted == Fact():
            return False
        return bool(context.verify.url) or (context.step.has_target and context.result.input_reached == Fact())

    @property
    def _has_stored(self) -> bool:
        return self._session.commits.has_persisted or self._session.commits.has_unknown

    def _has_sent(self, context: StepContext, failure: StepFailure) -> bool:
        has_acted = context.result.input_reached != Fact() or context.activity.exchanges
        return submits(context.step) and bool(has_acted) and failure.code != "write_unsent"

    def _has_typed(self, passage: _Passage, index: int) -> bool:
        return any(step.enters_value for step in passage.part.steps[passage.part.start : index + 1])

    def _place_of(self, context: StepContext) -> tuple[_Passage | None, int]:
        """The index is -1 for a step that is not at the top level of its recipe."""
        scope = context.scope
        if scope.bindings not in self._passages:
            part = part_of(scope.recipe)
            self._passages[scope.bindings] = _Passage(part) if part else None
        passage = self._passages[scope.bindings]
        steps = passage.part.steps[: passage.part.end] if passage else ()
        return passage, next((index for index, step in enumerate(steps) if step is context.as_written), -1)


async def _is_confirmed_all_the_same(context: StepContext) -> bool:
    """A site can show the last commit's confirmation on whatever page comes next, its sign-in included."""
    checks, watch = context.verify, context.line_watch
    is_the_end = context.is_last and not context.scope.caller and not (checks.text or checks.exists)
    if not (is_the_end and context.result.effect_persisted.holds and watch.is_on):
        return False
    with contextlib.suppress(DocumentGone):
        await watch.catch_up()
    if watch.ending(checks).kind != "confirmed":
        return False
    context.tab.clear_interruption()
    await confirmation.await_ending(context)
    await context.commit.confirm()
    context.report.warn("The session ended just after the last step, which the site confirmed.")
    return True
