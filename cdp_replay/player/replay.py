"""`replay()`: from a recipe and its inputs to a verified result."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator, Mapping
from typing import Any

import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import launch
from cdp_replay.errors import BrowserError
from cdp_replay.groups import leaves
from cdp_replay.player import earlier_runs, startup
from cdp_replay.player.failure import EndOfRun, StepFailure, browser_failed
from cdp_replay.player.job import Job, RecipeSource, prepare
from cdp_replay.player.masking import masked
from cdp_replay.player.options import Options
from cdp_replay.player.plugins.evidence import keep_evidence
from cdp_replay.player.plugins.healing import Healing
from cdp_replay.player.run_errors import error_for
from cdp_replay.player.session import Plugin, Session
from cdp_replay.recipe.end_address import ends_elsewhere
from cdp_replay.result import Result
from cdp_replay.store.runs import record_run


async def replay(
    recipe: RecipeSource, params: Mapping[str, object] | None = None, *, browser: Browser | None = None, **options: Any
) -> Result:
    """Carry out a recipe, given as a path, a name in the store or a `Recipe`. Returns only on success.

    Raises `RecipeError` before a browser starts; and `ReplayFailed`, `OutcomeUnknown` or `NeedsPerson`, each with
    its `.result`. Without `browser`, one is launched for the run. docs/api.md lists the other arguments.
    """
    return await succeed(prepare(recipe, params or {}, Options.of(options)), browser)


async def succeed(job: Job, browser: Browser | None) -> Result:
    """`carry_out`, with any ending but success raised."""
    result = await carry_out(job, browser)
    if error := error_for(result):
        raise error
    return result


async def carry_out(job: Job, browser: Browser | None) -> Result:
    """Run a job to its end, whatever that is, and return the result with its secrets masked."""
    began = time.monotonic()
    try:
        await _run(job, browser)
    except BaseException as error:
        if all(isinstance(each, trio.Cancelled | KeyboardInterrupt) for each in leaves(error)):
            _logged(job, began, cancelled=True)
        raise
    return _logged(job, began)


async def _run(job: Job, browser: Browser | None) -> None:
    owns_browser = browser is None
    is_fresh = startup.is_fresh(job, owns_browser=owns_browser)
    async with keep_evidence(job, is_fresh=is_fresh) as evidence, earlier_runs.claim(job) as claim:
        if earlier_runs.may_start(job, claim):
            plugins = [Healing(job), *_learners(job), *evidence]
            async with (
                _browser_for(job, browser) as chosen,
                startup.open_session(job, chosen, plugins, claim=claim, owns_browser=owns_browser) as session,
            ):
                await _play(session, job)
                await session.let_writes_land()
                await session.end()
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


@contextlib.asynccontextmanager
async def _browser_for(job: Job, given: Browser | None) -> AsyncIterator[Browser]:
    if given:
        yield given
    else:
        async with launch(headless=job.options.headless, profile=job.options.profile) as launched:
            yield launched


def _learners(job: Job) -> list[Plugin]:
    by_default = bool(job.recipe.imported) and job.options.heal == "write"
    is_wanted = by_default if job.options.learn is None else job.options.learn
    if not is_wanted or job.archive or job.options.dry_run:
        return []
    from cdp_replay.player.plugins.learning import learners

    return learners(job)


async def _play(session: Session, job: Job) -> None:
    result, scope = job.result, job.new_scope()
    try:
        session.enter(scope)
        await session.open()
        done = await earlier_runs.catch_up(session, job, scope)
        for number, step in enumerate(job.recipe.steps[done:], done + 1):
            await session.perform(step, scope, number)
        result.status = "dry_run" if job.options.dry_run else "done"
    except EndOfRun as end:
        result.status = end.status
    except StepFailure as stop:
        result.status, result.failure = stop.status, stop.failure
    except BrowserError as error:
        result.failure = browser_failed(error).failure
        return
    if session.tabs.pages:
        result.replay_end_url = reached = session.tab.living_page.url
        shown = job.recipe.end_url
        if result.status == "done" and ends_elsewhere(shown, reached, scope.home, scope.demonstrated, scope.values):
            session.report.warn(f"The demonstration ended at {shown}, and this run at {reached}. Check the outcome.")
