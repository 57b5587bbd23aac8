"""The stand-ins of `cdp_replay.aio`: coroutines, `async with` and `async for`."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Awaitable, Callable, Generator
from contextlib import AbstractAsyncContextManager
from typing import Any, ClassVar, Generic, Self, TypeVar

from cdp_replay.bridge.blocks import HeldBlock
from cdp_replay.bridge.callers import AsyncioCaller
from cdp_replay.bridge.portal import call_briefly
from cdp_replay.bridge.proxies import Proxy, ProxyBases, Resource
from cdp_replay.errors import TargetGone

T = TypeVar("T")


class AsyncioProxy(Proxy):
    _CALLER, _MODULE = AsyncioCaller, "cdp_replay.aio"
    _classes: ClassVar[dict[type, type[Proxy]]] = {}
    _known: ClassVar[weakref.WeakValueDictionary[int, Proxy]] = weakref.WeakValueDictionary()

    @classmethod
    def _bases(cls) -> ProxyBases:
        return ProxyBases(resource=_Resource, stream=_Stream, closing=_Closing, plain=AsyncioProxy)

    @classmethod
    def _waiting_method(cls, name: str) -> Callable[..., Any]:
        async def method(self: Proxy, /, *arguments: Any, **options: Any) -> Any:
            return await self._wait_for(name, arguments, options)

        return method

    @classmethod
    def _awaited(cls, awaitable: Any) -> Any:
        async def work() -> Any:
            return await awaitable

        async def result() -> Any:
            return cls._shown(await AsyncioCaller().run(work))

        return AsyncioOpening(result) if isinstance(awaitable, AbstractAsyncContextManager) else result()

    @classmethod
    def _block(cls, manager: Any) -> Any:
        return _With(manager, waits=True)


stand_in_named, unopened_browser = AsyncioProxy._named, AsyncioProxy._browser


class AsyncioOpening(Generic[T]):
    """Await it, or use it in `async with` to have what it opens closed at the end."""

    def __init__(self, opener: Callable[[], Awaitable[Any]]) -> None:
        self._opener = opener

    def __await__(self) -> Generator[Any, None, T]:
        return self._opener().__await__()

    async def __aenter__(self) -> T:
        self._opened = await self._opener()
        entered: T = await self._opened.__aenter__()
        return entered

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await self._opened.__aexit__(kind, error, traceback)


class _With:
    def __init__(self, manager: AbstractAsyncContextManager[Any], *, waits: bool = False) -> None:
        self._manager, self._waits = manager, waits

    async def enter(self) -> Any:
        self._block = HeldBlock(self._manager, waits=self._waits)
        try:
            return await AsyncioCaller().run(self._block.enter)
        except BaseException as error:
            await self.__aexit__(None, error, None)
            raise

    async def __aenter__(self) -> Any:
        return AsyncioProxy._shown(await self.enter())

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            await AsyncioCaller().run(lambda: self._block.leave(error))
        finally:
            self._block.release()


class _Closing(AsyncioProxy):
    """Open already, and closed by the end of a block."""

    async def __aenter__(self) -> Self:
        await self._wait_for("__aenter__", (), {})
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        await AsyncioCaller().run(lambda: self._real.__aexit__(kind, error, traceback))


class _Stream(_Closing):
    async def receive(self, *, timeout: float | None = None) -> Any:
        """The next event. A wait that is cancelled loses none."""
        taken: list[Any] = []

        async def work() -> None:
            taken.append(await self._real.receive(timeout=timeout))

        try:
            await AsyncioCaller().run(work)
        except BaseException:
            if taken:  # On the Trio thread the wait was over before the cancellation got there.
                call_briefly(functools.partial(self._real._put_back, taken[0]))
            raise
        return taken[0]

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Any:
        try:
            return await self.receive()
        except TargetGone:
            raise StopAsyncIteration from None


class _Resource(Resource, AsyncioProxy):
    _with: _With | None = None

    async def open(self) -> Self:
        """For where no `async with` block can span its use, as between a notebook's cells."""
        block = _With(self._manager_once())
        self._stand_in_for(await block.enter())
        self._with = block
        return self

    async def close(self) -> None:
        await self.__aexit__(None, None, None)

    async def __aenter__(self) -> Self:
        return await self.open()

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        block, self._with = self._with, None
        if block:
            await block.__aexit__(kind, error, traceback)
