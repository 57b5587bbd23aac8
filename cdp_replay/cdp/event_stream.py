"""One kind of protocol event, kept in order until a task reads it."""

from __future__ import annotations

import math
import re
import weakref
from collections import deque
from collections.abc import Callable
from importlib import import_module
from typing import Any, Generic, Self, TypeVar

import trio

from cdp_replay.cdp.bindings import module_name, snake_case
from cdp_replay.cdp.messages import ProtocolEvent
from cdp_replay.errors import BrowserError, TargetGone, UsageError

T = TypeVar("T")

_LIKENESS_OF_A_SLIP = 0.85


class EventStream(Generic[T]):
    """Events for `async for`, from the call of `listen` until the block ends or the tab closes.

    The reader of the wire cannot wait for a slow consumer. So one event more than `buffer` holds ends the stream: those
    that were kept are given first, and then BrowserError says that the rest are lost.
    """

    def __init__(
        self, method: str, subscribe: Callable[[Callable[[T], object]], Callable[[], None]], buffer: int
    ) -> None:
        if not isinstance(buffer, int) or buffer < 1:
            raise UsageError(f"`buffer` is a number of events, 1 or more, not {buffer!r}.")
        self._method, self._buffer = method, buffer
        self._events: deque[T] = deque()
        self._readers = trio.lowlevel.ParkingLot()
        self._ending: str | None = None
        self._overflowed = False
        keep = weakref.WeakMethod(self._keep)  # A stream that was dropped with no `close` must not go on filling.
        off: Callable[[], None] = subscribe(lambda event: each(event) if (each := keep()) else off())
        self._unsubscribe = off

    async def receive(self, *, timeout: float | None = None) -> T:
        """The next event. Raises TargetGone if none can come, and TimeoutError if none does in `timeout` seconds."""
        await trio.lowlevel.checkpoint()
        with trio.move_on_after(math.inf if timeout is None else timeout):
            while not self._events and self._ending is None:
                await self._readers.park()
        if self._events:
            return self._events.popleft()
        if self._overflowed:
            raise BrowserError(
                f"{self._method}: more than {self._buffer:,} events waited to be read, so the later ones are lost. "
                "Read them in a task of their own, or give `listen` a larger `buffer`."
            )
        if self._ending is not None:
            raise TargetGone(f"{self._method}: {self._ending}")
        domain = self._method.partition(".")[0]
        raise TimeoutError(f"{self._method} did not come within {timeout:g} s. It may need {domain}.enable.")

    def close(self) -> None:
        """Stop listening. The events that have arrived can still be read."""
        self._end("the stream was closed")

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        try:
            return await self.receive()
        except TargetGone:
            raise StopAsyncIteration from None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def _keep(self, event: T) -> None:
        if len(self._events) < self._buffer:
            self._events.append(event)
            self._readers.unpark_all()
        else:
            self._overflowed = True
            self.close()

    def _put_back(self, event: T) -> None:
        self._events.appendleft(event)
        self._readers.unpark_all()

    def _end(self, reason: str) -> None:
        if self._ending is None:
            self._ending = reason
            self._unsubscribe()
            self._readers.unpark_all()


def event_named(name: object) -> ProtocolEvent[dict[str, Any]]:
    """A misspelt name would be waited for in vain, so one that is nearly a known name is refused.

    Any other passes: newer browsers and hosted ones have events that the bindings lack.
    """
    if not isinstance(name, str) or not re.fullmatch(r"[A-Z]\w*\.[a-z]\w*", name, re.ASCII):
        raise UsageError(f'{name!r} is not an event. Give one such as "Page.loadEventFired" or page.LOAD_EVENT_FIRED.')
    domain, _, member = name.partition(".")
    try:
        module = import_module(f"cdp_replay.cdp.domains.{module_name(domain)}")
    except ModuleNotFoundError:
        return ProtocolEvent(name)
    constants = (getattr(module, key) for key in dir(module) if key.isupper())
    known = [each.method for each in constants if isinstance(each, ProtocolEvent)]
    if name not in known:
        from difflib import get_close_matches

        if hasattr(module, snake_case(member)):
            raise UsageError(f"{name} is a command, not an event. Send it with `call`.")
        members = {each.partition(".")[2]: each for each in known}
        if near := get_close_matches(member, members, 1, _LIKENESS_OF_A_SLIP):
            raise UsageError(
                f"There is no event {name}. Did you mean {members[near[0]]}? "
                f'If your browser does have it, give cdp_replay.cdp.ProtocolEvent("{name}").'
            )
    return ProtocolEvent(name)
