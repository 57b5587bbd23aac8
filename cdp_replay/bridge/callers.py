"""The caller's side of the bridge: how it waits, how it is interrupted, and where its callbacks run."""

from __future__ import annotations

import asyncio
import concurrent.futures
import contextlib
import contextvars
import inspect
import queue
import threading
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple, Protocol

import outcome
import trio

from cdp_replay.bridge.portal import call_briefly, outside_trio, using_portal
from cdp_replay.errors import UsageError

Work = Callable[[], Awaitable[Any]]

_WAKE_SECONDS = 0.2
"""On Windows a wait with no timeout does not hear Ctrl-C."""

_TURN_SECONDS = 0.05
"""How long a callback's own call has the thread to itself. After that it may be waiting for another callback."""
_MOST_NESTED = 25
"""Callbacks inside the calls of callbacks. Each takes some of the thread's stack."""


class Letter(NamedTuple):
    callback: Callable[[], object]
    answer: concurrent.futures.Future[Any] | None = None
    """For its result, if the Trio thread waits for that."""
    is_standing: bool = False
    """A handler of a page's, which belongs to no one call. What it raises is for the page to deal with."""

    def reply(self, result: object = None, error: Exception | None = None) -> None:
        if self.answer:
            with contextlib.suppress(concurrent.futures.InvalidStateError):  # Nobody waits any more.
                self.answer.set_exception(error) if error else self.answer.set_result(result)


class CallbackStopped(UsageError):
    """The caller's side was interrupted, or has gone, while it owed an answer."""


class Caller(Protocol):
    def run(self, work: Work) -> Any:
        """Run on the Trio thread. Gives the result, or something to await for it."""

    def post(self, letter: Letter) -> None:
        """From the Trio thread: have the caller run a callback."""


_caller: contextvars.ContextVar[Caller] = contextvars.ContextVar("caller")


def as_listener(callback: Callable[..., object], caller: Caller) -> Callable[..., None]:
    """For a callback whose result nobody needs. The Trio thread does not wait for it."""
    return lambda *arguments: _caller.get(caller).post(Letter(lambda: callback(*arguments)))


def as_async_callback(callback: Callable[..., object], caller: Caller) -> Callable[..., Awaitable[Any]]:
    """For a question to whoever made the call that is under way."""

    async def put(*arguments: object) -> Any:
        return await ask(_caller.get(caller), lambda: callback(*arguments))

    return put


def ask(caller: Caller, callback: Callable[[], object], *, is_standing: bool = False) -> Awaitable[Any]:
    """On the Trio thread: have the caller run `callback`. It is sent at once, ahead of the result of any call."""
    answer: concurrent.futures.Future[Any] = concurrent.futures.Future()
    answered, token = trio.Event(), trio.lowlevel.current_trio_token()

    def wake(_answer: object) -> None:
        with contextlib.suppress(trio.RunFinishedError):
            token.run_sync_soon(answered.set)

    async def wait() -> Any:
        try:
            await answered.wait()
        finally:
            answer.cancel()
        return answer.result()

    answer.add_done_callback(wake)
    caller.post(Letter(callback, answer, is_standing))
    return wait()


async def _run_for(caller: Caller, work: Work, scope: trio.CancelScope) -> outcome.Outcome[Any]:
    """The result is boxed, since a `SystemExit` that reached the portal would end the work of every other caller."""

    async def run() -> Any:
        _caller.set(caller)
        with scope:
            return await work()

    boxed: outcome.Outcome[Any] = await outcome.acapture(run)
    return boxed


class _Mailbox(threading.local):
    def __init__(self) -> None:
        self.letters: queue.SimpleQueue[Letter] = queue.SimpleQueue()
        self.callbacks_running = 0


_mailbox = _Mailbox()
_WAKE_UP = Letter(lambda: None)


class BlockingCaller:
    """A thread that waits, and runs its callbacks while it does."""

    def __init__(self) -> None:
        self._letters = _mailbox.letters

    def run(self, work: Work) -> Any:
        scope, task = trio.CancelScope(), None
        with using_portal() as portal:
            try:
                task = outside_trio(portal.start_task_soon, _run_for, self, work, scope)
                task.add_done_callback(lambda _: self.post(_WAKE_UP))
                self._wait_inside_callback(task) if _mailbox.callbacks_running else self._wait(task)
            except BaseException:
                call_briefly(scope.cancel)  # Cancelling the future would not wait for the clean-up.
                self._wait_for_clean_up(task)
                raise
            return task.result().unwrap()

    def post(self, letter: Letter) -> None:
        self._letters.put(letter)

    def _wait(self, task: concurrent.futures.Future[Any]) -> None:
        while not task.done():
            try:
                letter = self._letters.get(timeout=_WAKE_SECONDS)
            except queue.Empty:
                continue
            _open(letter)
        # No more than has come by now: a page that never stops calling back must not keep the call from returning.
        for letter in self._take_all():
            _open(letter)

    def _wait_inside_callback(self, task: concurrent.futures.Future[Any]) -> None:
        """Callbacks go one after another as far as they can."""
        while not concurrent.futures.wait([task], _TURN_SECONDS).done:
            for letter in self._take_all() if _mailbox.callbacks_running < _MOST_NESTED else ():
                _open(letter)
                if task.done():
                    return

    def _take_all(self) -> Iterator[Letter]:
        for _ in range(self._letters.qsize()):
            if not self._letters.empty():  # A callback's own call may have taken the rest.
                yield self._letters.get()

    def _wait_for_clean_up(self, task: concurrent.futures.Future[Any] | None) -> None:
        while task and not task.done():
            concurrent.futures.wait([task], _WAKE_SECONDS)
        if not _mailbox.callbacks_running:
            for letter in list(self._take_all()):
                if letter.is_standing:  # News of the call that was given up is not for the next one.
                    self.post(letter)


def _open(letter: Letter) -> None:
    if letter.answer and letter.answer.cancelled():
        return
    _mailbox.callbacks_running += 1
    try:
        result = letter.callback()
        if inspect.iscoroutine(result):
            result.close()
            raise UsageError("cdp_replay.sync takes plain functions as callbacks. Use aio for `async def`.")
    except BaseException as error:
        if not letter.is_standing:
            raise
        if not isinstance(error, Exception):
            letter.reply(error=CallbackStopped(f"A handler was stopped by {type(error).__name__}."))
            raise
        letter.reply(error=error)
    else:
        letter.reply(result)
    finally:
        _mailbox.callbacks_running -= 1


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

    def post(self, letter: Letter) -> None:
        if self._loop and not self._loop.is_closed():
            with contextlib.suppress(RuntimeError):  # It has closed since.
                self._loop.call_soon_threadsafe(self._begin, letter)
                return
        letter.reply(error=CallbackStopped("The event loop that a callback was given on has closed."))

    def _begin(self, letter: Letter) -> None:
        loop = asyncio.get_running_loop()
        running = loop.create_task(_call_back(letter))
        self._callbacks.add(running)
        running.add_done_callback(self._callbacks.discard)
        if answer := letter.answer:
            answer.add_done_callback(
                lambda _: answer.cancelled() and not loop.is_closed() and loop.call_soon_threadsafe(running.cancel)
            )


async def _call_back(letter: Letter) -> None:
    try:
        result = letter.callback()
        letter.reply(await result if inspect.isawaitable(result) else result)
    except Exception as error:
        if letter.answer is None:
            raise
        letter.reply(error=error)
    except asyncio.CancelledError:
        letter.reply(error=CallbackStopped("A callback's task was cancelled."))
        raise
