"""The caller's side of the bridge: how it waits, how it is interrupted, and where its callbacks run."""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import contextvars
import inspect
import queue
import threading
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

import outcome
import trio

from cdp_replay.bridge.portal import call_briefly, outside_trio, using_portal
from cdp_replay.errors import UsageError

Work = Callable[[], Awaitable[Any]]

_WAKE_SECONDS = 0.2
"""On Windows a wait with no timeout does not hear Ctrl-C."""


class Caller(Protocol):
    def run(self, work: Work) -> Any:
        """Run on the Trio thread. Gives the result, or something to await for it."""

    def post(self, callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
        """From the Trio thread: have the caller run this."""


_caller: contextvars.ContextVar[Caller] = contextvars.ContextVar("caller")


def as_listener(callback: Callable[..., object], caller: Caller) -> Callable[..., None]:
    """For a callback whose result nobody needs. The Trio thread does not wait for it."""
    return lambda *arguments: _caller.get(caller).post(lambda: callback(*arguments), None)


def as_async_callback(callback: Callable[..., object], caller: Caller) -> Callable[..., Awaitable[Any]]:
    async def ask(*arguments: object) -> Any:
        answer: concurrent.futures.Future[Any] = concurrent.futures.Future()
        answered, token = trio.Event(), trio.lowlevel.current_trio_token()

        def wake(_answer: object) -> None:
            with contextlib.suppress(trio.RunFinishedError):
                token.run_sync_soon(answered.set)

        answer.add_done_callback(wake)
        _caller.get(caller).post(lambda: callback(*arguments), answer)
        try:
            await answered.wait()
        finally:
            answer.cancel()
        return answer.result()

    return ask


async def _run_for(caller: Caller, work: Work, scope: trio.CancelScope) -> outcome.Outcome[Any]:
    """The result is boxed, since a `SystemExit` that reached the portal would end the work of every other caller."""

    async def run() -> Any:
        _caller.set(caller)
        with scope:
            return await work()

    boxed: outcome.Outcome[Any] = await outcome.acapture(run)
    return boxed


class BlockingCaller:
    """A thread that waits, and runs its callbacks while it does."""

    _threads = threading.local()

    def __init__(self) -> None:
        if not hasattr(self._threads, "mail"):
            self._threads.mail = queue.SimpleQueue()
        self._mail: queue.SimpleQueue[Callable[[], object]] = self._threads.mail

    def run(self, work: Work) -> Any:
        scope, task = trio.CancelScope(), None
        with using_portal() as portal:
            try:
                task = outside_trio(portal.start_task_soon, _run_for, self, work, scope)
                task.add_done_callback(lambda _: self._mail.put(lambda: None))
                while not (task.done() and self._mail.empty()):
                    with contextlib.suppress(queue.Empty):
                        self._mail.get(timeout=_WAKE_SECONDS)()
            except BaseException:
                call_briefly(scope.cancel)  # Cancelling the future would not wait for the clean-up.
                self._wait_for_clean_up(task)
                raise
            return task.result().unwrap()

    def post(self, callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
        def run() -> None:
            if answer is None:
                callback()
            elif not answer.cancelled():
                result = callback()
                if inspect.iscoroutine(result):
                    result.close()
                    raise UsageError("cdp_replay.sync takes plain functions as callbacks. Use aio for `async def`.")
                with contextlib.suppress(concurrent.futures.InvalidStateError):
                    answer.set_result(result)

        self._mail.put(run)

    def _wait_for_clean_up(self, task: concurrent.futures.Future[Any] | None) -> None:
        while task and not task.done():
            concurrent.futures.wait([task], _WAKE_SECONDS)
        while not self._mail.empty():  # News of the call that was given up is not for the next one.
            self._mail.get()


class AsyncioCaller:
    def __init__(self) -> None:
        self._callbacks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        with contextlib.suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()

    async def run(self, work: Work) -> Any:
        self._loop = asyncio.get_running_loop()
        with using_portal() as portal:
            # In a task of its own, which is cancelled once however often the caller is, and ends after the clean-up.
            task = asyncio.create_task(portal.call_async(_run_for, self, work, trio.CancelScope()))
            try:
                await asyncio.wait([task])
            except asyncio.CancelledError:
                task.cancel()
                while not task.done():
                    with contextlib.suppress(asyncio.CancelledError):
                        await asyncio.wait([task])
                raise
            return task.result().unwrap()

    def post(self, callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
        if self._loop:
            with contextlib.suppress(RuntimeError):  # The loop has closed, so nobody is listening.
                self._loop.call_soon_threadsafe(self._begin, callback, answer)

    def _begin(self, callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
        loop = asyncio.get_running_loop()
        running = loop.create_task(_call_back(callback, answer))
        self._callbacks.add(running)
        running.add_done_callback(self._callbacks.discard)
        if answer:
            answer.add_done_callback(lambda _: answer.cancelled() and loop.call_soon_threadsafe(running.cancel))


async def _call_back(callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
    with contextlib.suppress(concurrent.futures.InvalidStateError):
        try:
            result = callback()
            result = await result if inspect.isawaitable(result) else result
        except Exception as error:
            if answer is None:
                raise
            answer.set_exception(error)
        else:
            if answer:
                answer.set_result(result)
