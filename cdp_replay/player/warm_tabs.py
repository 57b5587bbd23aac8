"""The tabs that a batch's rows hand on to one another.

A new context and its renderer cost more than most rows' steps. So a row that is done leaves its tab to the next row of
the same person, wiped of everything that a new context would not have. That row starts from its own state, as ever.
If a tab will not be handed on, the next row's is opened while this one waits for the answer to a write.
"""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Hashable

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.tabs import Tabs
from cdp_replay.browser.wiping import TELLS_OF_LEAVING, Wiper
from cdp_replay.cdp.domains import heap_profiler
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.effects.resuming import ResumePlanner
from cdp_replay.effects.sign_in_part import signing_names, who_signs_in
from cdp_replay.errors import CdpReplayError
from cdp_replay.groups import open_nursery
from cdp_replay.page import scripts
from cdp_replay.player.job import Job
from cdp_replay.player.lent_tab import LentTab
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.startup import settings_for
from cdp_replay.recipe.origins import home_of

_RUNS_PER_TAB = 50
"""Whatever a site or the browser leaks in a renderer then goes with it."""
_RUNS_BETWEEN_COLLECTIONS = 8
"""A renderer left to itself keeps the documents of dozens of runs, at some MiB each."""


class _WarmTab(LentTab, Plugin):
    def __init__(self, tabs: Tabs, slow: set[str], life: trio.CancelScope) -> None:
        super().__init__(tabs.pages[0])
        self._life = life
        self.wiper = Wiper(tabs, self.page, slow)
        self.runs = 0
        self.session: Session | None = None
        """The last run's, while its gate is still up."""

    def begin_run(self) -> None:
        # A run that is cancelled still needs its tab, to learn what became of its write. Any sooner, and a tab could be
        # shielded that nobody is left to close.
        self._life.shield = True
        self.runs += 1

    async def opened_beside(self, tabs: Tabs) -> None:
        self.wiper.watch(tabs)

    async def closing_beside(self, tabs: Tabs) -> None:
        await self.wiper.see_off(tabs)

    async def take_back(self, session: Session) -> None:
        self.session = session
        await session.gate.close_pages(even_borrowed=True)

    async def take_gate_down(self) -> None:
        session, self.session = self.session, None
        if session:
            await session.gate.aclose()


@attrs.define(eq=False)
class _Kept:
    """A tab between runs, which is opened or wiped in the background."""

    setting: Hashable = attrs.field(repr=False)
    context: BackgroundContext[_WarmTab]
    user: Hashable = attrs.field(default=None, repr=False)
    """None until a run has had the tab."""
    _is_clean: bool = False
    _prepared: trio.Event = attrs.Factory(trio.Event)

    async def open(self) -> None:
        with contextlib.suppress(CdpReplayError):  # The run that wants it opens another, and hears what is wrong.
            await self.context.get()
            self._is_clean = True
        self._prepared.set()

    async def wipe(self, tab: _WarmTab, task_status: trio.TaskStatus[None]) -> None:
        self._is_clean, self._prepared = False, trio.Event()
        self._is_clean = await tab.wiper.wipe(task_status)
        if self._is_clean and tab.runs % _RUNS_BETWEEN_COLLECTIONS == 0:
            tab.page.cdp.send(heap_profiler.collect_garbage())
        self._prepared.set()

    async def is_ready(self) -> bool:
        await self._prepared.wait()
        tab = self.context.value
        return self._is_clean and tab is not None and not (tab.page.gone or tab.page.tabs.workers)


class WarmTabs:
    """For the runs of one recipe. It keeps at most one tab more than have been in use at once."""

    def __init__(self, nursery: trio.Nursery, *, hands_on: bool) -> None:
        self._nursery = nursery
        self._runs_per_tab = _RUNS_PER_TAB if hands_on else 1
        self._idle: list[_Kept] = []
        self._slow: set[str] = set()

    @contextlib.asynccontextmanager
    async def lend(self, job: Job, browser: Browser) -> AsyncIterator[Job]:
        """The job with a tab to run in. Unless it is done by the end of the block, the tab's context ends there."""
        user = _user_of(job)
        kept = await self._take(job, browser, user)
        tab, is_kept = await kept.context.get(), False
        tab.begin_run()
        kept.user = user

        def on_event(event: events.TabEvent) -> None:
            is_waiting = isinstance(event, events.RequestStarted) and event.exchange.method != "GET"
            # On a screen, the new window would cover this run's.
            if is_waiting and browser.headless and not (self._idle or self._can_hand_on(tab)):
                self._idle.append(spare := self._new(job, browser))
                self._nursery.start_soon(spare.open)

        unsubscribe = tab.page.tabs.subscribe(on_event)
        try:
            yield attrs.evolve(job, lent=tab, plugins=(*job.plugins, tab))
            is_kept = job.result.status == "done" and self._can_hand_on(tab)
        finally:
            unsubscribe()
            with trio.CancelScope(shield=True):
                if is_kept:
                    # The browser wipes it while we write this run down and prepare the next.
                    await self._nursery.start(kept.wipe, tab)
                    await tab.take_gate_down()
                    self._idle.insert(0, kept)
                else:
                    await kept.context.close()
                    await tab.take_gate_down()

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop().context.close()

    def _can_hand_on(self, tab: _WarmTab) -> bool:
        return tab.runs < self._runs_per_tab and tab.wiper.can_wipe

    async def _take(self, job: Job, browser: Browser, user: Hashable) -> _Kept:
        setting = _setting_of(job, browser)
        fitting = [each for each in self._idle if each.setting == setting and each.user in (user, None)]
        if kept := next(iter(fitting or self._idle), None):
            self._idle.remove(kept)
            try:
                if await kept.is_ready() and fitting:
                    return kept
            except BaseException:
                self._idle.append(kept)
                raise
            await kept.context.close()
        return self._new(job, browser)

    def _new(self, job: Job, browser: Browser) -> _Kept:
        context = BackgroundContext(self._nursery, lambda: _open_tab(job, browser, self._slow))
        return _Kept(_setting_of(job, browser), context)


@contextlib.asynccontextmanager
async def open_warm_tabs(*, hands_on: bool) -> AsyncIterator[WarmTabs]:
    """Unless it `hands_on`, each run has a new context."""
    async with open_nursery() as nursery:
        warm = WarmTabs(nursery, hands_on=hands_on)
        try:
            yield warm
        finally:
            nursery.cancel_scope.cancel()
            await warm.aclose()


@contextlib.asynccontextmanager
async def _open_tab(job: Job, browser: Browser, slow: set[str]) -> AsyncIterator[_WarmTab]:
    for_evidence = scripts.SECRET_FIELDS if job.options.evidence or job.options.trace else ()
    every_script = (*scripts.REPLAY, *for_evidence, TELLS_OF_LEAVING)
    with trio.CancelScope() as life:
        async with browser.tabs(isolated=True, scripts=every_script, settings=settings_for(job)) as tabs:
            await tabs.open()
            yield _WarmTab(tabs, slow, life)


def _setting_of(job: Job, browser: Browser) -> Hashable:
    """What a context is opened with."""
    return browser, attrs.evolve(settings_for(job), downloads=None)


def _user_of(job: Job) -> Hashable:
    """Runs that agree in this are one person's."""
    recipe, values = job.recipe, job.values
    opening = ResumePlanner(recipe, job.called).opening(())
    names = sorted({*job.secrets, *signing_names(recipe, job.called)})
    return (
        job.options.account,
        tuple((name, values.get(name)) for name in names),
        who_signs_in(recipe, opening, values, home_of(recipe, values)),
    )
