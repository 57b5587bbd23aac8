"""The signs that a site has ended the session which a run signed in to."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

import trio

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.sign_in_part import (
    SignInPart,
    was_turned_back,
)
from cdp_replay.errors import BrowserError
from cdp_replay.page import notices
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.session import Session
from cdp_replay.player.step import confirmation, location
from cdp_replay.player.step.context import StepContext
from cdp_replay.player.step.sign_in_stage import SETTLED_SECONDS, SignInProgress, StageFinder
from cdp_replay.recipe import addresses
from cdp_replay.result import Fact


async def is_the_cause(
    context: StepContext, failure: StepFailure, signing: StepContext, progress: SignInProgress, *, is_unproved: bool
) -> bool:
    """Of this failure. `signing` is the sign-in's last step. While it `is_unproved`, the task has not been reached."""
    scope, main = signing.scope, context.tab.main
    is_out = failure.code == "signed_out" or any(
        each.final.status == 401 or was_turned_back(scope.recipe, each.url, each.final.redirect, scope.home)
        for each in context.writes
    )
    if not is_out and (not context.writes or context.activity.navigations or main.navigation):
        with trio.move_on_after(context.clock.seconds), contextlib.suppress(BrowserError):
            await context.tab.group.until(lambda: not main.navigation)
            await context.tab.group.until(lambda: context.tab.main.loaded, location.load_patience(context))
            finder = StageFinder(signing, progress.part)
            is_out = not progress.form_stays and await finder.shown_stage(forms_only=progress.has_submitted) is not None
            is_out = is_out or await _is_at_another_sign_in(context, is_unproved=is_unproved)
    return is_out


async def _is_at_another_sign_in(context: StepContext, *, is_unproved: bool) -> bool:
    """Such as a page that asks only for the password. On the step's own page, that may be the task's doing."""
    expected = filter(None, (context.step.page, context.verify.url))
    if not context.step.observed or any(
        location.is_like(context.scope, page, context.tab.page.url) for page in expected
    ):
        return False
    shown = await notices.read(context.tab.main)
    return shown["signIn"] and not (shown["challenge"] or (is_unproved and context.person))


def is_sign_in_page(url: str, part: SignInPart, home: str) -> bool:
    """And none that the task goes to as well."""
    task = part.steps[part.end - 1 :]
    own = [step.page for step in task[1:]] + [step.verify.url for step in task if step.verify]
    own += [step.address for step in task]

    def fits(pages: list[str]) -> bool:
        return any(page and addresses.matches(page, url, home) for page in pages)

    return fits(part.pages) and not fits([*own, part.landing])


def waits_for_another_page(context: StepContext) -> bool:
    """Never while a write is being judged, nor once a step has all that it was waiting for."""
    if context.tab.interruption or (context.writes and context.result.effect_persisted == Fact()):
        return False
    return bool(context.verify.url) or (context.step.has_target and context.result.input_reached == Fact())


async def interrupt_if_asked(session: Session, url: str, is_waiting: Callable[[], bool]) -> None:
    """A step would wait all its time for a page that is not coming."""
    main = session.tab.main
    await session.tabs.until(lambda: main.loaded or main.url != url, session.options.step_timeout)
    is_asked = (await notices.read(main))["signIn"] and main.url == url
    if is_asked and await session.tabs.until(is_waiting, SETTLED_SECONDS) and main.url == url:
        session.tab.interrupt(StepFailure("signed_out", f"the site went to {url}"))
        session.tabs.wake()


async def is_confirmed_all_the_same(context: StepContext) -> bool:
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
