"""Context managers whose block is not where they are written: inside an object, or across calls and tasks."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from types import TracebackType
from typing import Generic, Self, TypeVar

import trio

T = TypeVar("T")


class ContextDelegate:
    """An object for `async with`, whose setting up and tearing down is one context manager, `_life`."""

    _context_manager: AbstractAsyncContextManager[object]

    async def __aenter__(self) -> Self:
        await self._context_manager.__aenter__()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> bool | None:
        return await self._context_manager.__aexit__(kind, error, traceback)


class _UserFailed(Exception):
    """Stands in for an exception of the user's, which belongs to another task or another event loop."""


class BackgroundContext(Generic[T]):
    """Nurseries have to be left by the task that entered them, so the block gets a task of its own."""

    def __init__(self, nursery: trio.Nursery, opener: Callable[[], AbstractAsyncContextManager[T]]) -> None:
        self.value: T | None = None
        self._nursery, self._opener, self._lock = nursery, opener, trio.Lock()
        self._leave, self._ended = trio.Event(), trio.Event()
        self._failure = ""
        self._error: Exception | None = None

    async def get(self) -> T:
        """The block's value. The first call enters it, and so does the first after `close`."""
        async with self._lock:
            self._raise_error()
            if self.value is None:
                self._leave, self._ended, self._failure = trio.Event(), trio.Event(), ""
                entered: T = await self._nursery.start(self._hold)
                return entered
            return self.value

    async def close(self, failure: str = "") -> None:
        """Leave the block and wait for its clean-up. With `failure`, it sees an exception that says so."""
        with trio.CancelScope(shield=True):
            if self.value is not None:
                self._failure = failure
                self._leave.set()
                await self._ended.wait()
        self._raise_error()

    def _raise_error(self) -> None:
        error, self._error = self._error, None
        if error:
            raise error

    async def _hold(self, task_status: trio.TaskStatus[T]) -> None:
        try:
            async with self._opener() as self.value:
                task_status.started(self.value)
                await self._leave.wait()
                if self._failure:
                    raise _UserFailed(self._failure)
        except _UserFailed:
            pass
        except Exception as error:
            if self.value is None:
                raise
            self._error = error
        finally:
            self.value = None
            self._ended.set()
