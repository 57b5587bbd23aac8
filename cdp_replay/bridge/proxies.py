"""Stand-ins for the objects that live on the Trio thread. Every use of one is carried out there."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from types import TracebackType
from typing import Any, ClassVar, Self

from cdp_replay.bridge.portal import call_briefly, using_nursery
from cdp_replay.bridge.sides import Asyncio, Blocking, Side, as_notice, as_question
from cdp_replay.browser.browser import Browser
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.cdp import Pending, Session
from cdp_replay.errors import UsageError
from cdp_replay.held import Held

_LIVES_THERE = (Browser, Page, Frame, Session)
_QUESTIONS = ("confirm", "healer")
_NOTICES = ("on_progress", "on_change")


def crossing(options: Mapping[str, Any], side: Side) -> dict[str, Any]:
    """Keyword arguments as the Trio thread needs them: real objects, and callbacks that come back to the caller."""

    def cross(name: str, value: Any) -> Any:
        if value is not None and name in _NOTICES:
            return as_notice(value, side)
        # A healer of our own is Trio code.
        if value is not None and name in _QUESTIONS and not type(value).__module__.startswith("cdp_replay."):
            return as_question(value, side)
        return real(value)

    return {name: cross(name, value) for name, value in options.items()}


def real(value: Any) -> Any:
    return value._real if isinstance(value, Proxy) else value


class Proxy:
    def __init__(self, target: object, side: Callable[[], Side]) -> None:
        self._target, self._side = target, side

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
        side = self._side()
        call = functools.partial(method, *map(real, arguments), **crossing(options, side))

        async def work() -> Any:
            return self._shown(await call())

        return side.run(work)

    def _call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        side = self._side()
        given = [as_notice(each, side) if callable(each) else real(each) for each in arguments]
        result = call_briefly(functools.partial(function, *given, **crossing(options, side)))
        return self._await(lambda: result, (), {}) if isinstance(result, Pending) else self._shown(result)

    def _shown(self, value: Any) -> Any:
        if isinstance(value, _LIVES_THERE):
            return Proxy(value, self._side)
        return functools.partial(self._call, value) if inspect.isroutine(value) else value


class _Resource(Proxy):
    """Something to open and close. While it is open, so is the Trio thread."""

    _SIDE: ClassVar[Callable[[], Side]]

    def __init__(self, manager: AbstractAsyncContextManager[Any], *, is_its_own_value: bool = False) -> None:
        super().__init__(manager if is_its_own_value else None, type(self)._SIDE)
        self._manager = manager
        self._held: Held[Any] | None = None
        self._thread = contextlib.ExitStack()

    def _opening(self) -> Any:
        if self._held:
            raise UsageError("This has been opened before. Make a new one.")
        held = self._held = Held(self._thread.enter_context(using_nursery()), lambda: self._manager)

        async def work() -> None:
            self._target = await held.get()

        return self._side().run(work)

    def _closing(self, error: BaseException | None) -> Any:
        async def work() -> None:
            if self._held:
                await self._held.close((str(error) or type(error).__name__) if isinstance(error, Exception) else "")

        return self._side().run(work)


class BlockingResource(_Resource):
    _SIDE = Blocking

    def open(self) -> Self:
        """For where no `with` block can span its use, as between a notebook's cells."""
        was_opened = self._held is not None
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
    _SIDE = Asyncio

    async def open(self) -> Self:
        """For where no `async with` block can span its use, as between a notebook's cells."""
        was_opened = self._held is not None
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
