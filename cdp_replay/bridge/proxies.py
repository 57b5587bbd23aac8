"""Stand-ins for the objects that live on the Trio thread. Every use of one is carried out there."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from types import TracebackType
from typing import Any, ClassVar, Self

from cdp_replay.bridge.callers import AsyncioCaller, BlockingCaller, Caller, as_async_callback, as_listener
from cdp_replay.bridge.portal import call_briefly, using_nursery
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.context_managers import BackgroundContext
from cdp_replay.errors import UsageError

_PROXIED = (Browser, Page, Frame, CDPSession)
_AWAITED_CALLBACKS = ("confirm", "healer")
_LISTENERS = ("on_progress", "on_change")


def for_trio_thread(options: Mapping[str, Any], caller: Caller) -> dict[str, Any]:
    """Keyword arguments as the Trio thread needs them: real objects, and callbacks that come back to the caller."""

    def cross(name: str, value: Any) -> Any:
        if value is not None and name in _LISTENERS:
            return as_listener(value, caller)
        # A healer of our own is Trio code.
        if value is not None and name in _AWAITED_CALLBACKS and not type(value).__module__.startswith("cdp_replay."):
            return as_async_callback(value, caller)
        return unwrap(value)

    return {name: cross(name, value) for name, value in options.items()}


def unwrap(value: Any) -> Any:
    return value._real if isinstance(value, Proxy) else value


class Proxy:
    def __init__(self, target: object, caller: Callable[[], Caller]) -> None:
        self._target, self._new_caller = target, caller

    @property
    def _real(self) -> Any:
        if self._target is None:
            raise UsageError("This is not open. Use it in a `with` block, or call `open()` first.")
        return self._target

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        target = self._real
        method = inspect.getattr_static(type(target), name, None)
        if inspect.iscoroutinefunction(method):
            return functools.wraps(getattr(target, name))(lambda *a, **k: self._await(getattr(target, name), a, k))
        return self._shown(call_briefly(lambda: getattr(target, name)))

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(name for name in dir(self._target) if not name.startswith("_"))})

    def _await(self, method: Callable[..., Any], arguments: tuple[Any, ...], options: Mapping[str, Any]) -> Any:
        caller = self._new_caller()
        call = functools.partial(method, *map(unwrap, arguments), **for_trio_thread(options, caller))

        async def work() -> Any:
            return self._shown(await call())

        return caller.run(work)

    def _call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        caller = self._new_caller()
        given = [as_listener(each, caller) if callable(each) else unwrap(each) for each in arguments]
        result = call_briefly(functools.partial(function, *given, **for_trio_thread(options, caller)))
        return self._await(lambda: result, (), {}) if isinstance(result, Pending) else self._shown(result)

    def _shown(self, value: Any) -> Any:
        if isinstance(value, _PROXIED):
            return Proxy(value, self._new_caller)
        return functools.partial(self._call, value) if inspect.isroutine(value) else value


class _Resource(Proxy):
    """Something to open and close. While it is open, so is the Trio thread."""

    _CALLER: ClassVar[Callable[[], Caller]]

    def __init__(self, manager: AbstractAsyncContextManager[Any], *, is_its_own_value: bool = False) -> None:
        super().__init__(manager if is_its_own_value else None, type(self)._CALLER)
        self._manager = manager
        self._context: BackgroundContext[Any] | None = None
        self._thread = contextlib.ExitStack()

    def _opening(self) -> Any:
        if self._context:
            raise UsageError("This has been opened before. Make a new one.")
        context = self._context = BackgroundContext(self._thread.enter_context(using_nursery()), lambda: self._manager)

        async def work() -> None:
            self._target = await context.get()

        return self._new_caller().run(work)

    def _closing(self, error: BaseException | None) -> Any:
        async def work() -> None:
            if self._context:
                await self._context.close((str(error) or type(error).__name__) if isinstance(error, Exception) else "")

        return self._new_caller().run(work)


class BlockingResource(_Resource):
    _CALLER = BlockingCaller

    def open(self) -> Self:
        """For where no `with` block can span its use, as between a notebook's cells."""
        was_opened = self._context is not None
        try:
            self._opening()
        except BaseException:
            if not was_opened:
                self.close()
            raise
        return self

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self.open()

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._thread:
            self._closing(error)


class AsyncioResource(_Resource):
    _CALLER = AsyncioCaller

    async def open(self) -> Self:
        """For where no `async with` block can span its use, as between a notebook's cells."""
        was_opened = self._context is not None
        try:
            await self._opening()
        except BaseException:
            if not was_opened:
                await self.close()
            raise
        return self

    async def close(self) -> None:
        await self.__aexit__(None, None, None)

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        with self._thread:
            await self._closing(error)
