"""What the host set up, and what is open on its behalf: a browser, the agent's session, a person's recording."""

from __future__ import annotations

import contextlib
import os
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager
from typing import Any

import attrs
import trio

from cdp_replay.agent.agent_run import AgentRun, blank_job, open_run
from cdp_replay.agent.fence import Fence
from cdp_replay.agent.refs import Refs
from cdp_replay.browser import launch
from cdp_replay.browser.browser import Browser
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.errors import UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.player.masking import masked
from cdp_replay.player.options import Options
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recorder.recorder import Recorder
from cdp_replay.result import Result

_SECRET_NAME = lazy_regex(r"(?!account$)(?=.{1,39}$)[a-z0-9]+(_[a-z0-9]+)*")
_MOST_NOTES = 1000
_NOT_FOR_A_SESSION = ("dry_run", "resume", "learn", "occurrence")


class Host:
    browser: BackgroundContext[Browser]
    run: BackgroundContext[AgentRun]
    nursery: trio.Nursery

    def __init__(
        self,
        browser: Browser | None,
        connect: str | os.PathLike[str] | None,
        goal: str,
        fence: Fence,
        secrets: Mapping[str, str],
        options: dict[str, Any],
    ) -> None:
        _check(browser, connect, secrets, options)
        self._given, self._connect = browser, connect
        self.goal, self.fence, self.secrets = goal, fence, dict(secrets)
        is_a_persons = bool(connect or options.get("profile") or (browser and not browser.launched))
        self.options = Options.of({"isolated": not is_a_persons, "takeover_timeout": 0, **options})
        self.job = blank_job(goal, self.secrets, fence, self.options)
        """That of the session that is open, or of the next."""
        self.refs = Refs()
        self.notes: deque[tuple[str, Mapping[str, Any]]] = deque(maxlen=_MOST_NOTES)
        """What the host logged before there was a session."""
        self.recording: BackgroundContext[Recorder] | None = None
        self.lock = trio.Lock()
        self.is_open = False
        self._ended: Result | None = None

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        async with open_nursery() as self.nursery:
            self.browser = BackgroundContext(self.nursery, self._open_browser)
            self.run = BackgroundContext(self.nursery, self._open_run)
            self.is_open, failure = True, ""
            try:
                yield
            except Exception as error:
                failure = f"the host stopped: {shorten(str(error) or type(error).__name__, 300)}"
                raise
            finally:
                self.is_open = False
                async with contextlib.AsyncExitStack() as stack:
                    stack.push_async_callback(self.browser.close)
                    stack.push_async_callback(self.end_session, failure)
                    if self.recording:
                        stack.push_async_callback(self.recording.close)

    @property
    def current(self) -> AgentRun | None:
        return self.run.value if self.is_open else None

    @property
    def result(self) -> Result:
        current = self.job.result if self.current or self._ended is None else self._ended
        return masked(current, self.job.redactor)

    @property
    def has_own_window(self) -> bool:
        """Whether a person could be expected to see the browser that the agent uses."""
        return bool(self._given or self._connect or not self.options.headless)

    def check_may_act(self) -> None:
        if not self.is_open:
            raise UsageError("The backend is not open. Use it in `async with`.")
        if self.recording:
            raise UsageError("A person is recording, so nothing may act now. When they are done, call record_stop.")

    async def living_browser(self) -> Browser:
        """A browser of our own that has died is replaced."""
        if self._given is None and self.browser.value and self.browser.value.connection.closed:
            await self.end_session()
            await self.browser.close()
        return await self.browser.get()

    async def end_session(self, failure: str = "") -> None:
        if run := self.run.value:
            run.gave_up = failure
            await self.run.close()
            self._ended = self.job.result
            self.job = blank_job(self.goal, self.secrets, self.fence, self.options)

    def secret_named(self, name: str) -> str:
        if name not in self.secrets:
            known = f"The host has given: {', '.join(self.secrets)}." if self.secrets else "The host has given none."
            raise UsageError(f"There is no secret {shorten(name)!r}.{did_you_mean(name, self.secrets)} {known}")
        return self.secrets[name]

    def _open_browser(self) -> AbstractAsyncContextManager[Browser]:
        if self._given:
            return contextlib.nullcontext(self._given)
        if self._connect:
            return launch.connect(self._connect)
        return launch.launch(headless=self.options.headless, profile=self.options.profile)

    @contextlib.asynccontextmanager
    async def _open_run(self) -> AsyncIterator[AgentRun]:
        job = attrs.evolve(self.job, healer=None)
        async with open_run(await self.browser.get(), job, self.fence, self.refs) as run:
            while self.notes:
                run.session.report.log(*self.notes.popleft())
            yield run


def _check(browser: Browser | None, connect: object, secrets: Mapping[str, str], options: Mapping[str, Any]) -> None:
    if sum(given is not None for given in (browser, connect, options.get("profile"))) > 1:
        raise UsageError("Give one of `browser`, `connect` and `profile`.")
    known = attrs.fields_dict(Options).keys() - _NOT_FOR_A_SESSION
    for name in options.keys() - known:
        raise UsageError(f"Backend has no argument {name!r}.{did_you_mean(name, known)}")
    for name, value in secrets.items():
        if not _SECRET_NAME.fullmatch(name):
            raise UsageError(
                f"{shorten(name)!r} cannot name a secret. Use up to 39 small letters, digits and underscores."
            )
        if not isinstance(value, str) or not value:
            raise UsageError(f"The secret {name!r} must be text, and not empty.")
