"""Temporal's SDK runs only on asyncio, so it gets a loop in a thread beside Trio."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

import trio
from temporalio.client import Client
from temporalio.envconfig import ClientConfig

from cdp_replay.errors import StoreError

T = TypeVar("T")

_CONNECT_SECONDS = 10.0


class Bridge:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop

    async def call(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Await an asyncio coroutine from Trio. Cancelling the one cancels the other."""
        future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        ended, token = trio.Event(), trio.lowlevel.current_trio_token()

        def wake(_: object) -> None:
            with contextlib.suppress(trio.RunFinishedError):
                token.run_sync_soon(ended.set)

        future.add_done_callback(wake)
        try:
            await ended.wait()
        finally:
            future.cancel()
        return future.result()

    def call_blocking(self, coroutine: Coroutine[Any, Any, T], seconds: float) -> T:
        return asyncio.run_coroutine_threadsafe(asyncio.wait_for(coroutine, seconds), self._loop).result()

    async def connect(self, address: str) -> Client:
        """The namespace, TLS and API key come from Temporal's own environment variables and configuration file."""
        try:
            settings: dict[str, Any] = {**ClientConfig.load_client_connect_config(), "target_host": address}
            return await self.call(asyncio.wait_for(Client.connect(**settings), _CONNECT_SECONDS))
        except (RuntimeError, ValueError, TimeoutError) as error:
            raise StoreError(
                f"Temporal cannot be reached at {address}. Give its host and port, such as 127.0.0.1:7233; "
                f"`temporal server start-dev` starts one. ({str(error)[:200] or 'It did not answer.'})"
            ) from None


@contextlib.asynccontextmanager
async def open_bridge() -> AsyncIterator[Bridge]:
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    loop, ended = runner.get_loop(), asyncio.Event()

    def serve() -> None:
        with runner:
            runner.run(ended.wait())

    thread = threading.Thread(target=serve, name="temporal", daemon=True)
    thread.start()
    try:
        yield Bridge(loop)
    finally:
        loop.call_soon_threadsafe(ended.set)
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(thread.join, _CONNECT_SECONDS)
