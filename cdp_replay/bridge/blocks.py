"""An `async with` block on the Trio thread, which one call of the caller's enters and another leaves."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from typing import Any

import trio

from cdp_replay.bridge.callers import CallbackStopped
from cdp_replay.bridge.portal import using_nursery
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.groups import open_nursery


class HeldBlock:
    """It keeps the Trio thread running until `release`.

    The end of most blocks is a clean-up, which is never cut short. The end of one that `waits`, as for a download, is
    given up when the caller is interrupted.
    """

    def __init__(self, manager: AbstractAsyncContextManager[Any], *, waits: bool) -> None:
        self._manager, self._waits, self._scope = manager, waits, trio.CancelScope()
        self._thread = contextlib.ExitStack()
        self._context = BackgroundContext(self._thread.enter_context(using_nursery()), self._hold)

    async def enter(self) -> Any:
        return (await self._context.get())[0]

    async def leave(self, error: BaseException | None) -> None:
        """`error` is what ended the caller's block."""
        is_interrupted = error is not None and not isinstance(error, Exception)
        if is_interrupted:
            self._give_up()
        async with open_nursery() as nursery:
            nursery.start_soon(self._give_up_when_cancelled)
            with contextlib.suppress(*[CallbackStopped] * is_interrupted):  # Only an echo of the interruption.
                await self._context.close((str(error) or type(error).__name__) if isinstance(error, Exception) else "")
            nursery.cancel_scope.cancel()

    def release(self) -> None:
        self._thread.close()

    @contextlib.asynccontextmanager
    async def _hold(self) -> AsyncIterator[list[Any]]:
        with self._scope:
            async with self._manager as value:
                yield [value]  # Boxed, since it may be None.

    async def _give_up_when_cancelled(self) -> None:
        try:
            await trio.sleep_forever()
        finally:
            self._give_up()

    def _give_up(self) -> None:
        if self._waits:
            self._scope.cancel()
