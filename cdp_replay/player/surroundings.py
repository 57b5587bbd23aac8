"""What a run starts from and talks to: a saved sign-in, and a HAR in place of the network."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import attrs
import trio

from cdp_replay.browser import profiles
from cdp_replay.browser.settings import Settings
from cdp_replay.browser.state import StateKeeper, StorageState
from cdp_replay.errors import CdpReplayError, UsageError
from cdp_replay.evidence import storage_state
from cdp_replay.evidence.context import check_context
from cdp_replay.player.observer import Observer
from cdp_replay.player.stop import Stop

if TYPE_CHECKING:
    from cdp_replay.browser.tabs import Tabs
    from cdp_replay.evidence.har_archive import HarArchive
    from cdp_replay.evidence.offline import Offline
    from cdp_replay.player.job import Job
    from cdp_replay.player.options import Options
    from cdp_replay.player.run import Run

_SAVE_SECONDS = 20
_MISSES_SHOWN = 5


def load(options: Options) -> tuple[StorageState | None, HarArchive | None]:
    """Check the options and read their files, before any browser starts."""
    check_context(options.context)
    storage_state.check_destination(options.save_state, options.account)
    state = storage_state.starting_state(options.account, options.storage_state)
    if options.profile is not None and options.storage_state is None and not state:
        state = None  # The profile is this account's session.
        if options.account:
            profiles.reserve(options.profile, options.account)
    if options.from_har is None:
        return state, None
    if options.save_state:
        raise UsageError("A run from a HAR signs nobody in, so it has no state to save. Leave out --save-state.")
    from cdp_replay.evidence.har_archive import load_har

    return state, load_har(options.from_har)


def is_fresh(job: Job, *, owns_browser: bool) -> bool:
    """Whether the run's cookies and storage are the job's `state` and nothing else."""
    return is_isolated(job, owns_browser=owns_browser) or (owns_browser and job.options.profile is None)


def is_isolated(job: Job, *, owns_browser: bool) -> bool:
    """Whether the run needs a context of its own. A browser launched for it without a profile is as clean as one."""
    if job.archive:
        return True
    if owns_browser:
        return job.options.profile is not None and job.state is not None
    return job.options.isolated or job.state is not None


def with_network_for(job: Job, settings: Settings, until: contextlib.AsyncExitStack) -> Settings:
    """The settings, cut off from the network if the run is answered from a HAR."""
    if job.archive is None:
        return settings
    from cdp_replay.evidence.offline import dead_end_proxy

    return attrs.evolve(settings, proxy=until.enter_context(dead_end_proxy()))


class Surroundings(Observer):
    def __init__(self) -> None:
        self._keeper: StateKeeper | None = None
        self._offline: Offline | None = None

    async def opened(self, run: Run) -> None:
        job = run.job
        if job.state or run.options.save_state:
            self._keeper = StateKeeper(run.tabs, job.state)
            try:
                await self._keeper.restore()
            except UsageError as error:
                raise Stop(str(error), suspect=None) from None
        if job.archive:
            from cdp_replay.evidence.offline import Offline

            self._offline = Offline(job.archive, run.redactor, {name: job.values[name] for name in job.secrets})
            await self._offline.serve(run.tabs)

    async def opened_beside(self, tabs: Tabs) -> None:
        if self._offline:
            await self._offline.serve(tabs)

    async def ended(self, run: Run) -> None:
        for request in list(dict.fromkeys(self._offline.missed))[:_MISSES_SHOWN] if self._offline else ():
            run.warn(f"The HAR has no answer to {request}, so it failed.")
        if self._keeper and run.options.save_state and run.result.status == "done":
            try:
                with trio.fail_after(_SAVE_SECONDS):
                    state = await self._keeper.read()
                storage_state.save_to(state, run.options.save_state, run.options.account)
            except (CdpReplayError, trio.TooSlowError) as error:
                run.warn(f"The sign-in state was not saved. {str(error) or 'The browser did not answer.'}")
