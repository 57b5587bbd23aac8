"""The one thread that runs Trio for callers who do not. It starts with its first user and ends with its last."""

from __future__ import annotations

import concurrent.futures
import contextlib
import threading
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, TypeVar

import trio

T = TypeVar("T")


class Task:
    """A function on its way through the Trio thread. `future` is settled only once its clean-up is over."""

    def __init__(self, token: trio.lowlevel.TrioToken) -> None:
        self.future: concurrent.futures.Future[Any] = concurrent.futures.Future()
        self.future.set_running_or_notify_cancel()
        self._token, self._scope = token, trio.CancelScope()

    def cancel(self) -> None:
        self._token.run_sync_soon(self._scope.cancel)

    async def run(self, function: Callable[[], Awaitable[object]]) -> None:
        result = None
        try:
            with self._scope:
                result = await function()
        except trio.Cancelled:
            self.future.set_exception(concurrent.futures.CancelledError())
            raise
        except BaseException as error:
            self.future.set_exception(error)
        else:
            self.future.set_result(result)


class Portal:
    nursery: trio.Nursery

    def __init__(self) -> None:
        self.users = 0
        started = threading.Event()
        # A daemon, so that a browser which was never closed cannot keep Python from exiting.
        self._thread = threading.Thread(target=trio.run, args=(self._main, started), name="cdp-replay", daemon=True)
        self._thread.start()
        started.wait()

    def start(self, function: Callable[[], Awaitable[object]]) -> Task:
        task = Task(self._token)
        self._token.run_sync_soon(self.nursery.start_soon, task.run, function)
        return task

    def call(self, function: Callable[[], T]) -> T:
        """Run something brief on the thread, and wait for it."""

        async def run() -> T:
            return function()

        result: T = self.start(run).future.result()
        return result

    def stop(self) -> None:
        self._token.run_sync_soon(self.nursery.cancel_scope.cancel)
        self._thread.join()

    async def _main(self, started: threading.Event) -> None:
        self._token = trio.lowlevel.current_trio_token()
        async with trio.open_nursery() as self.nursery:
            started.set()
            await trio.sleep_forever()


_lock = threading.Lock()
_portal: Portal | None = None


@contextlib.contextmanager
def using_portal() -> Iterator[Portal]:
    global _portal
    with _lock:
        portal = _portal = _portal or Portal()
        portal.users += 1
    try:
        yield portal
    finally:
        with _lock:
            portal.users -= 1
            if is_last := portal.users == 0:
                _portal = None
        if is_last:
            portal.stop()
