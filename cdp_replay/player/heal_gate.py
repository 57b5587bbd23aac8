"""Fails, inside the browser, every write that a model's choice causes and the demonstration did not show."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.workers import intercept_workers
from cdp_replay.cdp.domains import network, service_worker
from cdp_replay.player import holding, writes
from cdp_replay.recipe.model import Request

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_GRACE_SECONDS = 0.3


class WriteGate:
    """No interception sees a WebSocket, so its messages can only be noticed afterwards."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._run = turn, turn.run
        self._allowed: list[Request] | None = []
        """None lets everything out."""
        self._only_repeats = False
        self._held: list[str] = []
        self._stack = contextlib.AsyncExitStack()

    async def shut(self) -> None:
        """It stays shut until it is opened or the run ends."""
        run = self._run
        run.cleanup.push_async_callback(self.open)
        await self._stack.enter_async_context(run.tabs.intercept(self._on_request))
        self._bypass_workers(True)
        self._stack.callback(self._bypass_workers, False)
        if await run.page.main.call("describe.hasServiceWorker"):
            await self._stack.enter_async_context(intercept_workers(run.browser, run.page, self._on_request))
            # One that is already running would not be intercepted. The browser starts it again when it is needed.
            run.page.cdp.send(service_worker.enable())
            await run.page.cdp.send(service_worker.stop_all_workers())

    async def open(self) -> None:
        await self._stack.aclose()

    def allow_none(self) -> None:
        self._allowed = []

    def allow_the_steps_own(self) -> None:
        """Each demonstrated write, once. Of a hand-written commit's writes nothing is known."""
        step, shown = self._turn.step, writes.demonstrated(self._turn)
        self._allowed = None if step.may_commit and not step.observed and not shown else shown

    def hold_only_repeats(self) -> None:
        """The step was pressed twice, and the first press may yet send its write."""
        self._allowed, self._only_repeats = [], True

    async def held(self) -> str:
        """What was held back, once the page has had a moment to try."""
        traffic = self._run.traffic
        await traffic.idle(since=traffic.generation, grace=_GRACE_SECONDS, seconds=self._turn.seconds)
        return ", ".join(self._held[:3])

    def _bypass_workers(self, bypass: bool) -> None:
        for session in (session for page in self._run.tabs.open_pages for session in page.sessions):
            session.send(network.set_bypass_service_worker(bypass=bypass))

    def _on_request(self, request: PausedRequest) -> bool:
        def fits(shown: Request) -> bool:
            return self._run.traffic.fits(shown, request.method, request.url, request.body)

        if self._allowed is None or not holding.is_write(self._run, request):
            return False
        if self._only_repeats and not any(map(fits, writes.demonstrated(self._turn))):
            return False
        if own := next(filter(fits, self._allowed), None):
            self._allowed.remove(own)
            return False
        self._held.append(f"{request.method} {request.url.partition('?')[0]}")
        self._run.traffic.blocked.add(request.network_id)
        request.fail()
        return True
