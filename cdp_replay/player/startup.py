"""Opens a session for a job: in which context, with which settings, and on which network."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import attrs
import trio

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.injection import Script
from cdp_replay.browser.settings import Credentials, Settings
from cdp_replay.evidence.browser_context import overridden, settings_of
from cdp_replay.filesystem import home
from cdp_replay.page import scripts
from cdp_replay.player.job import Job
from cdp_replay.player.plugins.handover import Handover
from cdp_replay.player.session import Plugin, Session
from cdp_replay.recipe.model import Context
from cdp_replay.recipe.origins import home_of, origins_of
from cdp_replay.store.claims import EffectClaim


@contextlib.asynccontextmanager
async def open_session(
    job: Job,
    browser: Browser,
    plugins: Sequence[Plugin],
    *,
    claim: EffectClaim | None = None,
    owns_browser: bool = False,
    more_scripts: Sequence[Script] = (),
) -> AsyncIterator[Session]:
    """The session's `open` and `end` are the caller's to call, as either can be part of how the run went."""
    own: list[Plugin] = []
    person = None if browser.headless or job.archive else Handover()
    async with contextlib.AsyncExitStack() as after_tabs:
        settings = settings_for(job)
        if job.state or job.options.save_state:
            from cdp_replay.player.plugins.saved_state import SavedState

            own.append(SavedState(job.state))
        if job.archive:
            from cdp_replay.evidence.offline import dead_end_proxy
            from cdp_replay.player.plugins.har_network import HarNetwork

            own.append(HarNetwork(job.archive, {name: job.values[name] for name in job.secrets}))
            settings = attrs.evolve(settings, proxy=after_tabs.enter_context(dead_end_proxy()))
        every_script = (*scripts.REPLAY, *more_scripts)
        if job.lent:
            from cdp_replay.browser.borrowed_tabs import borrow

            group = borrow(job.lent.page, scripts=every_script, downloads=settings.downloads)
        else:
            isolated = is_isolated(job, owns_browser=owns_browser)
            group = browser.tabs(isolated=isolated, keep_open=owns_browser, scripts=every_script, settings=settings)
        async with group as tabs:
            every = [*own, *plugins, *job.plugins, *filter(None, [person])]
            session = Session(
                browser, tabs, job.options, job.result, job.redactor, plugins=every, person=person, claim=claim
            )
            if job.lent is None:
                # The gate stays up for as long as the page could still send what it holds back.
                after_tabs.push_async_callback(session.gate.aclose)
            try:
                yield session
            finally:
                if job.lent:
                    with trio.CancelScope(shield=True):
                        await job.lent.take_back(session)


def is_fresh(job: Job, *, owns_browser: bool) -> bool:
    """Whether the run's cookies and storage are the job's `state` and nothing else."""
    return is_isolated(job, owns_browser=owns_browser) or (owns_browser and job.options.profile is None)


def is_isolated(job: Job, *, owns_browser: bool) -> bool:
    """Whether the run needs a context of its own. A browser launched for it without a profile is as clean as one."""
    if job.archive:
        return True
    if owns_browser:
        return job.options.profile is not None and job.state is not None
    return job.options.isolated or job.state is not None or bool(job.options.proxy)


def settings_for(job: Job) -> Settings:
    options, proxy = job.options, job.options.proxy_server
    origins = origins_of(job.recipe, home_of(job.recipe, job.values))
    return attrs.evolve(
        settings_of(overridden(job.recipe.context or Context(), options.context)),
        origins=frozenset(origins),
        credentials=Credentials(*options.basic_auth, frozenset(origins)) if options.basic_auth else None,
        proxy=proxy.address if proxy else "",
        proxy_credentials=Credentials(proxy.username, proxy.password) if proxy and proxy.username else None,
        user_agent=options.user_agent,
        downloads=Path(options.downloads or home() / "downloads" / job.result.run_id).expanduser().absolute(),
        driven=True,
    )
