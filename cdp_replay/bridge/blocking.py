"""The stand-ins of `cdp_replay.sync`: calls that block, `with` and `for`."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, ClassVar, Self

from cdp_replay.bridge.blocks import HeldBlock
from cdp_replay.bridge.callers import BlockingCaller
from cdp_replay.bridge.proxies import Proxy, ProxyBases, Resource
from cdp_replay.errors import TargetGone


class BlockingProxy(Proxy):
    _CALLER, _MODULE = BlockingCaller, "cdp_replay.sync"
    _classes: ClassVar[dict[type, type[Proxy]]] = {}
    _known: ClassVar[weakref.WeakValueDictionary[int, Proxy]] = weakref.WeakValueDictionary()

    @classmethod
    def _bases(cls) -> ProxyBases:
        return ProxyBases(resource=_Resource, stream=_Stream, closing=_Closing, plain=BlockingProxy)

    @classmethod
    def _waiting_method(cls, name: str) -> Callable[..., Any]:
        return lambda self, /, *arguments, **options: self._wait_for(name, arguments, options)

    @classmethod
    def _awaited(cls, awaitable: Any) -> Any:
        async def work() -> Any:
            return await awaitable

        return cls._shown(BlockingCaller().run(work))

    @classmethod
    def _block(cls, manager: Any) -> Any:
        return _With(manager, waits=True)


stand_in_named, unopened_browser = BlockingProxy._named, BlockingProxy._browser


class _With:
    def __init__(self, manager: AbstractAsyncContextManager[Any], *, waits: bool = False) -> None:
        self._manager, self._waits = manager, waits

    def enter(self) -> Any:
        self._block = HeldBlock(self._manager, waits=self._waits)
        try:
            return BlockingCaller().run(self._block.enter)
        except BaseException as error:
            self.__exit__(None, error, None)
            raise

    def __enter__(self) -> Any:
        return BlockingProxy._shown(self.enter())

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            BlockingCaller().run(lambda: self._block.leave(error))
        finally:
            self._block.release()


class _Closing(BlockingProxy):
    """Open already, and closed by the end of a block."""

    def __enter__(self) -> Self:
        self._wait_for("__aenter__", (), {})
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        BlockingCaller().run(lambda: self._real.__aexit__(kind, error, traceback))


class _Stream(_Closing):
    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        try:
            return self.receive()
        except TargetGone:
            raise StopIteration from None


class _Resource(Resource, BlockingProxy):
    _with: _With | None = None

    def open(self) -> Self:
        """For where no `with` block can span its use, as between a notebook's cells."""
        block = _With(self._manager_once())
        self._stand_in_for(block.enter())
        self._with = block
        return self

    def close(self) -> None:
        self.__exit__(None, None, None)

    def __enter__(self) -> Self:
        return self.open()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        block, self._with = self._with, None
        if block:
            block.__exit__(kind, error, traceback)
