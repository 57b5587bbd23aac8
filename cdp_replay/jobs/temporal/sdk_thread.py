"""Temporal's SDK runs only on asyncio, so it gets a loop in a thread beside Trio."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Coroutine
from typing import Any, TypeVar

import trio
from anyio.from_thread import BlockingPortal, start_blocking_portal
from temporalio.client import Client
from temporalio.envconfig import ClientConfig

from cdp_replay.errors import StoreError

T = TypeVar("T")

_CONNECT_SECONDS = 10.0
_HURRIED_SECONDS = 2.0


class SdkThread:
    def __init__(self, portal: BlockingPortal) -> None:
        self._portal = portal

    async def call(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Await an asyncio coroutine from Trio. Cancelling the one cancels the other."""
        return await self._portal.call_async(_in_own_task, coroutine, abandon_on_cancel=True)

    def call_blocking(self, coroutine: Coroutine[Any, Any, T], seconds: float) -> T:
        return self._portal.call(asyncio.wait_for, coroutine, seconds)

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


async def _in_own_task(coroutine: Coroutine[Any, Any, T]) -> T:
    """AnyIO cancels again at every `await`. The SDK expects asyncio's one cancellation, and cleans up after it."""
    task = asyncio.ensure_future(coroutine)
    try:
        return await asyncio.shield(task)
    finally:
        task.cancel()


@contextlib.asynccontextmanager
async def open_sdk_thread() -> AsyncIterator[SdkThread]:
    # A worker that is cut off with a row in hand never finishes its shutdown, and a person is waiting.
    thread, patience = contextlib.ExitStack(), _HURRIED_SECONDS
    try:
        yield SdkThread(thread.enter_context(start_blocking_portal("asyncio", name="temporal")))
        patience = _CONNECT_SECONDS
    finally:
        with trio.move_on_after(patience, shield=True):
            await trio.to_thread.run_sync(thread.close, abandon_on_cancel=True)
