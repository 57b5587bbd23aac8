"""`replay()`: from a recipe and its inputs to a verified result."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, Unpack

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import launch
from cdp_replay.errors import BrowserError, CdpReplayError, error_report
from cdp_replay.evidence.folders import prune_is_due
from cdp_replay.groups import leaves
from cdp_replay.player import earlier_runs, programs, startup
from cdp_replay.player.failure import EndOfRun, StartOver, StepFailure, browser_failed
from cdp_replay.player.job import Job, RecipeSource, prepare
from cdp_replay.player.masking import masked
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.evidence import keep_evidence
from cdp_replay.player.plugins.healing import Healing
from cdp_replay.player.run_errors import error_for
from cdp_replay.player.scope import blank_outputs
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.shared_sessions import SharedSessions
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.end_address import ends_elsewhere
from cdp_replay.result import Result
from cdp_replay.store.claims import EffectClaim
from cdp_replay.store.runs import record_run

if TYPE_CHECKING:
    from cdp_replay.player.in_a_page import OpenPage
    from cdp_replay.player.plugins.sign_in import SignIn
    from cdp_replay.player.replay_arguments import ReplayArguments
    from cdp_replay.player.warm_tabs import WarmTabs


async def replay(
    recipe: RecipeSource,
    params: Mapping[str, object] | None = None,
    *,
    browser: Browser | None = None,
    page: OpenPage | None = None,
    **options: Unpack[ReplayArguments],
) -> Result:
    """Carry out a recipe, given as a path, a name in the store or a `Recipe`. Returns only on success.

    Raises `RecipeError` before a browser starts; and `ReplayFailed`, `OutcomeUnknown` or `NeedsPerson`, each with
    its `.result`. With `page` it runs in that tab, which stays open. Without that or a `browser`, one is launched for
    the run. docs/api.md lists the other arguments.
    """
    return await prepare_replay(recipe, params, browser, page, options)()


def prepare_replay(
    recipe: RecipeSource,
    params: Mapping[str, object] | None,
    browser: Browser | None,
    page: OpenPage | None,
    options: Mapping[str, Any],
) -> Callable[[], Awaitable[Result]]:
    """The part that needs no event loop. `aio` and `sync` do it on the caller's side, where `ask_secret` is asked."""
    settings = Options.of(options)
    if page is None:
        return functools.partial(succeed, prepare(recipe, params or {}, settings), browser)
    from cdp_replay.player import in_a_page

    in_a_page.check(page, browser, settings)
    return functools.partial(_succeed_in, page, prepare(recipe, params or {}, settings))


async def _succeed_in(page: OpenPage, job: Job) -> Result:
    async with page._lend(job) as (lent_job, its_browser):
        return await succeed(lent_job, its_browser)


async def succeed(job: Job, browser: Browser | None) -> Result:
    """`carry_out`, with any ending but success raised."""
    result = await carry_out(job, browser)
    if error := error_for(result):
        raise error
    return result


async def carry_out(
    job: Job, browser: Browser | None, sessions: SharedSessions | None = None, warm: WarmTabs | None = None
) -> Result:
    """Run a job to its end, whatever that is, and return the result with its secrets masked.

    Runs that are given the same `sessions` sign in once for them all, and those given `warm` take their tab from it.
    """
    job.options.check_fits(browser)
    began = time.monotonic()
    try:
        await _run(job, browser, sessions or SharedSessions(shares=False), warm)
    except CdpReplayError as error:
        await tell_of_failure(job.options, job.redactor.value(error_report(error)))
        raise
    except BaseException as error:
        if all(isinstance(each, trio.Cancelled | KeyboardInterrupt) for each in leaves(error)):
            _logged(job, began, cancelled=True)
        raise
    result = _logged(job, began)
    if job.options.on_failure and (failed := error_for(result)):
        result.warnings += await tell_of_failure(job.options, error_report(failed))
    if job.archive is None and prune_is_due():
        from cdp_replay.evidence.retention import prune_quietly

        prune_quietly()
    return result


async def rehearse(job: Job, browser: Browser | None) -> None:
    """For a run that only leads somewhere, and so belongs in no history. Its result is the job's."""
    job.options.check_fits(browser)
    await _run(job, browser, SharedSessions(shares=False), None)


async def tell_of_failure(options: Options, report: Mapping[str, Any]) -> list[str]:
    """Gives warnings."""
    words = options.on_failure
    return await trio.to_thread.run_sync(programs.tell_of_failure, words, report) if words else []


async def _run(job: Job, browser: Browser | None, sessions: SharedSessions, warm: WarmTabs | None) -> None:
    owns_browser = browser is None
    is_fresh = startup.is_fresh(job, owns_browser=owns_browser)
    async with keep_evidence(job, is_fresh=is_fresh) as evidence, earlier_runs.claim(job) as claim:
        if not await earlier_runs.is_held_up_by_another_day(job, claim) and earlier_runs.may_start(job, claim):
            plugins = [Healing(job), *_learners(job), *evidence]
            sign_in = _sign_in_of(job, sessions, is_fresh=is_fresh)
            async with _browser_for(job, browser) as chosen:
                while await _starts_over(job, chosen, plugins, sign_in, claim, warm, owns_browser=owns_browser):
                    job.result.steps.clear()
                    job.result.outputs = blank_outputs(job.recipe)
            earlier_runs.finish(job, claim)


def _logged(job: Job, began: float, *, cancelled: bool = False) -> Result:
    job.result.seconds = time.monotonic() - began
    result = masked(job.result, job.redactor)
    if job.archive is None:
        called = {call: (callee.recipe, callee.path) for call, callee in job.callees.items()}
        result.warnings += record_run(
            result, job.recipe, dry_run=job.options.dry_run, cancelled=cancelled, called=called
        )
    return result


def _sign_in_of(job: Job, sessions: SharedSessions, *, is_fresh: bool) -> SignIn | None:
    if not any(step.part for recipe in job.recipes for step in recipe.steps):
        return None
    from cdp_replay.player.plugins.sign_in import SignIn

    return SignIn(job, sessions, is_fresh=is_fresh)


async def _starts_over(
    job: Job,
    browser: Browser,
    plugins: list[Plugin],
    sign_in: SignIn | None,
    claim: EffectClaim | None,
    warm: WarmTabs | None,
    *,
    owns_browser: bool,
) -> bool:
    """Play the recipe in a session of its own. True if it is to be played again, since nothing was stored."""
    async with contextlib.AsyncExitStack() as stack:
        if sign_in:
            job, plugins = sign_in.next_job(), [sign_in, *plugins]
            stack.callback(sign_in.end_turn)
        if warm:
            job = await stack.enter_async_context(warm.lend(job, browser))
        opening = startup.open_session(job, browser, plugins, claim=claim, owns_browser=owns_browser)
        session = await stack.enter_async_context(opening)
        try:
            await _play(session, job, sign_in)
        except StartOver:
            for page in session.tabs.open_pages:
                if page is not session.tabs.borrowed:
                    await page.close()
            return True
        await session.let_writes_land()
        await session.end()
    return False


@contextlib.asynccontextmanager
async def _browser_for(job: Job, given: Browser | None) -> AsyncIterator[Browser]:
    options = job.options
    if given:
        yield given
    else:
        async with launch(headless=options.headless, profile=options.profile, args=options.launch_flags) as launched:
            yield launched


def _learners(job: Job) -> list[Plugin]:
    by_default = bool(job.recipe.imported) and job.options.heal == "write"
    is_wanted = by_default if job.options.learn is None else job.options.learn
    if not is_wanted or job.archive or job.options.dry_run:
        return []
    from cdp_replay.player.plugins.learning import learners

    return learners(job)


def _require_a_page(session: Session, job: Job) -> None:
    """In a blank tab the first step would wait out its time, and then blame its target."""
    first = job.recipe.steps[0] if job.recipe.steps else None
    is_blank = (job.lent is None or job.lent.is_blank) and not origin_of(session.tab.page.url)
    if is_blank and first and first.has_target and not (first.optional or first.is_conditional):
        advice = "Begin it with a `navigate` step. From Python it can also go on in a tab: `replay(…, page=page)`."
        raise StepFailure("bad_step", "The recipe opens no page before its first step.", advice=advice)


async def _play(session: Session, job: Job, sign_in: SignIn | None) -> None:
    result, scope = job.result, job.new_scope()
    try:
        session.enter(scope)
        await session.open()
        _require_a_page(session, job)
        done = await earlier_runs.catch_up(session, job, scope)
        for number, step in enumerate(job.recipe.steps[done:], done + 1):
            await session.perform(step, scope, number)
        result.status = "dry_run" if job.options.dry_run else "done"
    except EndOfRun as end:
        result.status = end.status
    except StepFailure as stop:
        if sign_in and sign_in.starts_over_after(stop):
            raise StartOver from None
        result.status, result.failure = stop.status, stop.failure
    except BrowserError as error:
        result.failure = browser_failed(error).failure
        return
    if session.tabs.pages:
        result.replay_end_url = reached = session.tab.living_page.url
        shown = job.recipe.end_url
        if result.status == "done" and ends_elsewhere(shown, reached, scope.home, scope.demonstrated, scope.values):
            session.report.warn(f"The demonstration ended at {shown}, and this run at {reached}. Check the outcome.")
