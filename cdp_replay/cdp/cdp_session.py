"""One target's side of the connection: its commands in flight and its event handlers."""

from __future__ import annotations

import time
import weakref
from collections.abc import Callable, Generator, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

import trio

from cdp_replay.cdp.event_stream import EventStream, event_named
from cdp_replay.cdp.messages import Command, ProtocolEvent
from cdp_replay.errors import BrowserError, CommandFailed, TargetGone

if TYPE_CHECKING:
    from cdp_replay.cdp.connection import Connection

T = TypeVar("T")

_BUFFERED_EVENTS = 10_000
_GONE = ("Session with given id not found", "Target crashed", "Target closed")


class Pending(Generic[T]):
    """The answer to a command that is already on its way. Await it any number of times, or never."""

    __slots__ = ("_answered", "_callbacks", "_failure", "_result", "done", "method", "sent_at")

    _result: T

    def __init__(self, method: str) -> None:
        self.method, self.sent_at = method, time.monotonic()
        self.done = False
        self._failure: tuple[type[BrowserError], str] | None = None
        self._answered: trio.Event | None = None
        self._callbacks: tuple[Callable[[T], object], ...] = ()

    def __await__(self) -> Generator[Any, None, T]:
        return self._wait().__await__()

    def then(self, callback: Callable[[T], object]) -> Pending[T]:
        """On success, call `callback(result)` before any later message is handled. It must not block."""
        if not self.done:
            self._callbacks += (callback,)
        elif self._failure is None:
            callback(self._result)
        return self

    async def _wait(self) -> T:
        if self.done:
            await trio.lowlevel.checkpoint()
        else:
            if self._answered is None:
                self._answered = trio.Event()
            await self._answered.wait()
        if self._failure is not None:
            kind, reason = self._failure
            raise kind(f"{self.method}: {reason}")
        return self._result

    def _succeed(self, result: T) -> None:
        self._result = result
        self._finish()
        for callback in self._callbacks:
            callback(result)

    def _fail(self, kind: type[BrowserError], reason: str) -> None:
        self._failure = (kind, reason)
        self._finish()

    def _finish(self) -> None:
        self.done = True
        if self._answered is not None:
            self._answered.set()


_Mediator = Callable[[Command[Any]], Pending[Any]]


class CDPSession:
    """Commands to, and events from, one target. The browser's own session has the id ""."""

    def __init__(self, connection: Connection, session_id: str) -> None:
        self.connection = connection
        self.id: str = session_id
        self.closed: bool = False
        self._reason = ""
        self._pending: dict[int, Pending[Any]] = {}
        # Tuples, so that a handler may subscribe or unsubscribe while its event is being delivered.
        self._handlers: dict[str, tuple[Callable[[Any], object], ...]] = {}
        self._mediators: dict[str, _Mediator] = {}
        self._screens: dict[str, Callable[[Any], bool]] = {}
        self._streams: weakref.WeakSet[EventStream[Any]] = weakref.WeakSet()

    def send(self, command: Command[T]) -> Pending[T]:
        """Queue `command` at once. Commands reach the browser in the order of these calls."""
        return self._mediators.get(command.method, self._send)(command)

    def _send(self, command: Command[T]) -> Pending[T]:
        pending: Pending[T] = Pending(command.method)
        if self.closed:
            pending._fail(TargetGone, self._reason)
        elif (number := self.connection._enqueue(self, command)) is None:
            pending._fail(CommandFailed, "the command is larger than the browser accepts")
        else:
            self._pending[number] = pending
        return pending

    def owes_an_answer_for(self, seconds: float) -> bool:
        return any(time.monotonic() - pending.sent_at > seconds for pending in self._pending.values())

    async def call(self, method: str, params: dict[str, Any] | None = None) -> dict[str, Any]:
        """Send any protocol command by name and return its answer."""
        return await self.send(Command[dict[str, Any]](method, params))

    def on(self, event: ProtocolEvent[T], handler: Callable[[T], object]) -> Callable[[], None]:
        """Call `handler(params)` for each such event, in wire order, until the returned function is called.

        The handler runs inside the reader, so it must not block, and what it raises ends the connection.
        """
        method = event.method
        self._handlers[method] = (*self._handlers.get(method, ()), handler)
        subscribed = True

        def off() -> None:
            nonlocal subscribed
            if subscribed and not self.closed:
                subscribed = False
                remaining = list(self._handlers[method])
                remaining.remove(handler)
                self._handlers[method] = tuple(remaining)

        return off

    @overload
    def listen(self, event: ProtocolEvent[T], *, buffer: int = ...) -> EventStream[T]: ...

    @overload
    def listen(self, event: str, *, buffer: int = ...) -> EventStream[dict[str, Any]]: ...

    def listen(self, event: ProtocolEvent[Any] | str, *, buffer: int = _BUFFERED_EVENTS) -> EventStream[Any]:
        """Keep each such event from now on, for `async for`. Its domain has to be enabled, before or after."""
        named = event if isinstance(event, ProtocolEvent) else event_named(event)
        stream: EventStream[Any] = EventStream(named.method, lambda handler: self.on(named, handler), buffer)
        if self.closed:
            stream._end(self._reason)
        self._streams.add(stream)
        return stream

    def close(self, reason: str = "the tab was closed") -> None:
        """Fail every pending and later command with TargetGone. Nothing is sent to the browser."""
        if self.closed:
            return
        self.closed = True
        self._reason = reason
        self._fail_pending(reason)
        for stream in list(self._streams):
            stream._end(reason)
        # The connection remembers a closed session for a while, and its handlers would keep a whole run alive.
        self._handlers.clear()
        mediate(self, {}, {})
        self.connection._forget(self)

    def _fail_pending(self, reason: str) -> None:
        abandoned, self._pending = self._pending, {}
        for number, pending in abandoned.items():
            del self.connection._senders[number]
            pending._fail(TargetGone, reason)

    def _answer(self, number: int, message: dict[str, Any]) -> None:
        pending = self._pending.pop(number)
        if (error := message.get("error")) is None:
            pending._succeed(message.get("result", {}))
            return
        reason = str(error.get("message", "failed"))
        if detail := error.get("data"):
            reason += f" ({detail})"
        pending._fail(TargetGone if reason.startswith(_GONE) else CommandFailed, reason)

    def _deliver(self, method: str, params: Any) -> None:
        if method == "Inspector.targetCrashed":
            # The session stays open: a reload gives the tab a new renderer.
            self._fail_pending("the tab crashed")
        if method in self._screens and not self._screens[method](params):
            return
        for handler in self._handlers.get(method, ()):
            if not self.closed:
                handler(params)


# These are functions because every public method of a session is offered to programs, which must not get past us.


def mediate(
    session: CDPSession, commands: Mapping[str, _Mediator], events: Mapping[str, Callable[[Any], bool]]
) -> None:
    """For a domain that a program shares with us: take these commands, and say which of these events go on."""
    session._mediators, session._screens = dict(commands), dict(events)


def send_unmediated(session: CDPSession, command: Command[T]) -> Pending[T]:
    """Send a command of our own to the browser, though `mediate` takes a program's of that name."""
    return session._send(command)
