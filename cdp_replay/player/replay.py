"""`replay()`: from a recipe and its inputs to a verified result."""

from __future__ import annotations

import contextlib
import time
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import attrs

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.launch import launch
from cdp_replay.browser.settings import Credentials, Settings
from cdp_replay.errors import BrowserError
from cdp_replay.evidence.context import overridden, settings_of
from cdp_replay.files import home
from cdp_replay.player import failures, places, reruns, surroundings
from cdp_replay.player.evidence import keep_evidence
from cdp_replay.player.job import Job, RecipeSource, prepare
from cdp_replay.player.observer import Observer
from cdp_replay.player.options import Options
from cdp_replay.player.run import SCRIPTS, Run
from cdp_replay.player.stop import Finished, Stop
from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Context
from cdp_replay.result import Result
from cdp_replay.store.effects import EffectClaim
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
    if error := failures.error_for(result):
        raise error
    return result


async def carry_out(job: Job, browser: Browser | None) -> Result:
    """Run a job to its end, whatever that is, and return the result with its secrets masked."""
    began, result = time.monotonic(), job.result
    is_fresh = surroundings.is_fresh(job, owns_browser=browser is None)
    async with keep_evidence(job, is_fresh=is_fresh) as witnesses, reruns.claim(job) as claim:
        if reruns.may_start(job, claim):
            async with _browser_for(job, browser) as chosen:
                await _run(job, chosen, claim, witnesses, owns_browser=browser is None)
            reruns.finish(job, claim)
    result.seconds = time.monotonic() - began
    result = failures.masked(result, job.redactor)
    if job.archive is None:
        called = {call: (callee.recipe, callee.path) for call, callee in job.callees.items()}
        result.warnings += record_run(result, job.recipe, dry_run=job.options.dry_run, called=called)
    return result


@contextlib.asynccontextmanager
async def _browser_for(job: Job, given: Browser | None) -> AsyncIterator[Browser]:
    if given:
        yield given
    else:
        async with launch(headless=job.options.headless, profile=job.options.profile) as launched:
            yield launched


async def _run(
    job: Job, browser: Browser, claim: EffectClaim | None, witnesses: list[Observer], *, owns_browser: bool
) -> None:
    observers: list[Observer] = [surroundings.Surroundings(), *_learners(job), *witnesses, *job.observers]
    async with (
        contextlib.AsyncExitStack() as after_tabs,
        browser.tabs(
            isolated=surroundings.is_isolated(job, owns_browser=owns_browser),
            keep_open=owns_browser,
            scripts=SCRIPTS,
            settings=surroundings.with_network_for(job, settings_for(job), after_tabs),
        ) as tabs,
    ):
        run = Run(job, browser, tabs, claim, observers)
        # A gate stays up for as long as the page could still send what it holds back.
        after_tabs.push_async_exit(run.cleanup)
        await _play(run)
        await _let_writes_land(run)
        for observer in run.observers:
            await observer.ended(run)
        await run.commits.close()


def _learners(job: Job) -> list[Observer]:
    by_default = bool(job.recipe.imported) and job.options.heal == "write"
    is_wanted = by_default if job.options.learn is None else job.options.learn
    if not is_wanted or job.archive or job.options.dry_run:
        return []
    from cdp_replay.player.learning import learners

    return learners(job.path, job.recipe, job.options.learn)


async def _play(run: Run) -> None:
    result = run.result
    try:
        await run.open()
        done = await reruns.catch_up(run)
        for number, step in enumerate(run.recipe.steps[done:], done + 1):
            await run.perform(step, number)
        result.status = "dry_run" if run.options.dry_run else "done"
    except Finished as finished:
        result.status = finished.status
    except Stop as stop:
        result.status, result.failure = stop.status, stop.failure
    except BrowserError as error:
        result.failure = failures.browser_failed(error).failure
        return
    result.replay_end_url = run.living_page().url
    if result.status == "done" and _ends_elsewhere(run):
        shown, reached = run.recipe.end_url, result.replay_end_url
        run.warn(f"The demonstration ended at {shown}, and this run at {reached}. Check the outcome.")


def _ends_elsewhere(run: Run) -> bool:
    """New ids and new values in an address are no difference."""
    shown, reached = run.recipe.end_url, run.result.replay_end_url or ""
    if not shown:
        return False
    pattern = shown if "{" in shown or "*" in shown else addresses.pattern_of(shown, run.home, run.demonstrated)
    same_keys = parse_qs(urlsplit(shown).query).keys() == parse_qs(urlsplit(reached).query).keys()
    return not (same_keys and addresses.matches(pattern, reached, run.home, run.values))


async def _let_writes_land(run: Run) -> None:
    """Closing a tab cancels its requests, and a write that is cut off has an unknown outcome."""

    def is_clear() -> bool:
        in_flight = run.tabs.network.in_flight.values()
        return not any(exchange.status is None and run.traffic.is_write(exchange) for exchange in in_flight)

    if not run.commits.has_unknown:
        await run.tabs.until(is_clear, run.options.answer_timeout)


def settings_for(job: Job) -> Settings:
    options = job.options
    origins = places.origins_of(job.recipe, places.home_of(job.recipe, job.values))
    return attrs.evolve(
        settings_of(overridden(job.recipe.context or Context(), options.context)),
        origins=frozenset(origins),
        credentials=Credentials(*options.basic_auth, frozenset(origins)) if options.basic_auth else None,
        downloads=Path(options.downloads or home() / "downloads" / job.result.run_id).expanduser().absolute(),
        driven=True,
    )
