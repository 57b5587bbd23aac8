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

import trio

from cdp_replay.bridge.portal import Task, using_portal
from cdp_replay.errors import UsageError

Work = Callable[[], Awaitable[Any]]

_WAKE_SECONDS = 0.2
"""On Windows a wait with no timeout does not hear Ctrl-C."""


class Side(Protocol):
    def run(self, work: Work) -> Any:
        """Run on the Trio thread. Gives the result, or something to await for it."""

    def post(self, callback: Callable[[], object], answer: concurrent.futures.Future[Any] | None) -> None:
        """From the Trio thread: have the caller run this."""


_caller: contextvars.ContextVar[Side] = contextvars.ContextVar("caller")


def as_notice(callback: Callable[..., object], side: Side) -> Callable[..., None]:
    """For a callback whose result nobody needs. The Trio thread does not wait for it."""
    return lambda *arguments: _caller.get(side).post(lambda: callback(*arguments), None)


def as_question(callback: Callable[..., object], side: Side) -> Callable[..., Awaitable[Any]]:
    async def ask(*arguments: object) -> Any:
        answer: concurrent.futures.Future[Any] = concurrent.futures.Future()
        answered, token = trio.Event(), trio.lowlevel.current_trio_token()

        def wake(_answer: object) -> None:
            with contextlib.suppress(trio.RunFinishedError):
                token.run_sync_soon(answered.set)

        answer.add_done_callback(wake)
        _caller.get(side).post(lambda: callback(*arguments), answer)
        try:
            await answered.wait()
        finally:
            answer.cancel()
        return answer.result()

    return ask


def _for(side: Side, work: Work) -> Work:
    async def run() -> Any:
        _caller.set(side)
        return await work()

    return run


class Blocking:
    """A thread that waits, and runs its callbacks while it does."""

    _threads = threading.local()

    def __init__(self) -> None:
        if not hasattr(self._threads, "mail"):
            self._threads.mail = queue.SimpleQueue()
        self._mail: queue.SimpleQueue[Callable[[], object]] = self._threads.mail

    def run(self, work: Work) -> Any:
        with using_portal() as portal:
            task = portal.start(_for(self, work))
            try:
                task.future.add_done_callback(lambda _: self._mail.put(lambda: None))
                while not (task.future.done() and self._mail.empty()):
                    with contextlib.suppress(queue.Empty):
                        self._mail.get(timeout=_WAKE_SECONDS)()
            except BaseException:
                self._wind_up(task)
                raise
            return task.future.result()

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

    def _wind_up(self, task: Task) -> None:
        task.cancel()
        while not task.future.done():
            concurrent.futures.wait([task.future], _WAKE_SECONDS)
        while not self._mail.empty():  # News of the call that was given up is not for the next one.
            self._mail.get()


class Asyncio:
    def __init__(self) -> None:
        self._callbacks: set[asyncio.Task[None]] = set()
        self._loop: asyncio.AbstractEventLoop | None = None
        with contextlib.suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()

    async def run(self, work: Work) -> Any:
        self._loop = asyncio.get_running_loop()
        with using_portal() as portal:
            task = portal.start(_for(self, work))
            ended = asyncio.wrap_future(task.future)
            try:
                await asyncio.wait([ended])
            except asyncio.CancelledError:
                task.cancel()
                while not ended.done():
                    with contextlib.suppress(asyncio.CancelledError):
                        await asyncio.wait([ended])
                ended.exception()  # Or asyncio would log it as never retrieved.
                raise
            return ended.result()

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
