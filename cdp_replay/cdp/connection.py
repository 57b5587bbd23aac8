"""One connection to a browser, carrying the messages of all its sessions."""

from __future__ import annotations

from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any

import trio

from cdp_replay.cdp.cdp_session import CDPSession
from cdp_replay.cdp.messages import Command, dumps, loads
from cdp_replay.cdp.transport import Disconnected, Transport
from cdp_replay.groups import open_nursery
from cdp_replay.limits import MAX_COMMAND_BYTES

_FAREWELL_SECONDS = 1.0
_REMEMBERED_SESSIONS = 64


class Connection:
    """Routes answers and events to sessions. `root` is the browser's own session; `sent` counts commands."""

    def __init__(self, transport: Transport) -> None:
        self.sent = 0
        self.round_trips = 0
        """How many times commands left in one batch: an upper bound on the times that we waited for the browser."""
        self.closed_event = trio.Event()
        self.reason = ""
        """Why it closed, once it has."""
        self.root = CDPSession(self, "")
        self._transport = transport
        self._sessions = {"": self.root}
        self._lately_closed: deque[CDPSession] = deque(maxlen=_REMEMBERED_SESSIONS)
        self._senders: dict[int, CDPSession] = {}
        self._outbox: list[str] = []
        self._idle_writer = trio.lowlevel.ParkingLot()
        self._close_callbacks: list[Callable[[], object]] = []

    @property
    def closed(self) -> bool:
        return self.closed_event.is_set()

    def session(self, session_id: str) -> CDPSession:
        """The session with this id, made on first use."""
        session = self._sessions.get(session_id) or next((s for s in self._lately_closed if s.id == session_id), None)
        if session is None:
            session = self._sessions[session_id] = CDPSession(self, session_id)
            if self.closed:
                session.close(self.reason)
        return session

    def reopen(self, session: CDPSession) -> CDPSession:
        """A new handle on a session that we closed and the browser still has, as it has a crashed tab's."""
        if session in self._lately_closed:
            self._lately_closed.remove(session)
        return self.session(session.id)

    def on_close(self, callback: Callable[[], object]) -> Callable[[], None]:
        """Call `callback()` when the connection ends, or now if it has. The returned function unsubscribes."""
        if self.closed:
            callback()
        else:
            self._close_callbacks.append(callback)

        def off() -> None:
            with suppress(ValueError):
                self._close_callbacks.remove(callback)

        return off

    def _enqueue(self, session: CDPSession, command: Command[Any]) -> int | None:
        number = self.sent + 1
        message = {"id": number, "method": command.method, "params": command.params}
        if session.id:
            message["sessionId"] = session.id
        text = dumps(message)
        if len(text) >= MAX_COMMAND_BYTES:
            return None
        self.sent = number
        self._senders[number] = session
        self._outbox.append(text)
        self._idle_writer.unpark()
        return number

    def _forget(self, session: CDPSession) -> None:
        del self._sessions[session.id]
        self._lately_closed.append(session)

    def _close(self, reason: str) -> None:
        if self.closed:
            return
        self.reason = reason
        self.closed_event.set()
        self._idle_writer.unpark()
        for session in list(self._sessions.values()):
            session.close(reason)
        while self._close_callbacks:
            self._close_callbacks.pop(0)()

    async def _write(self) -> None:
        while self._outbox or not self.closed:
            if not self._outbox:
                await self._idle_writer.park()
                continue
            batch, self._outbox = self._outbox, []
            self.round_trips += 1
            await self._transport.send(batch)

    async def _read(self) -> None:
        while True:
            for text in await self._transport.receive():
                self._route(text)

    def _route(self, text: str) -> None:
        try:
            message = loads(text)
            number = message.get("id")
        except (ValueError, AttributeError, RecursionError):
            raise Disconnected("the other end does not speak the DevTools protocol") from None
        if number is not None:
            # Answers go by number alone: the refusal of an unknown session names no session.
            if sender := self._senders.pop(number, None):
                sender._answer(number, message)
        elif session := self._sessions.get(message.get("sessionId", "")):
            session._deliver(message.get("method", ""), message.get("params", {}))

    @trio.lowlevel.enable_ki_protection  # Ctrl-C goes to the caller, whose clean-up still needs the wire.
    async def _pump(self, direction: Callable[[], Awaitable[None]], scope: trio.CancelScope) -> None:
        reason = "the connection to the browser was closed"
        try:
            with scope:
                await direction()
        except Disconnected as ending:
            reason = str(ending)
        finally:
            self._close(reason)


@asynccontextmanager
async def open_connection(wire: str | AbstractAsyncContextManager[Transport]) -> AsyncIterator[Connection]:
    """Connect to a browser's WebSocket address, or over a transport such as `open_pipe` gives.

    The wire keeps working until the block ends, even under cancellation, so shielded clean-up inside it can still
    talk to the browser. Commands queued by then are sent before it closes.
    """
    if isinstance(wire, str):
        from cdp_replay.cdp.websocket import open_websocket

        wire = open_websocket(wire)
    async with wire as transport:
        connection = Connection(transport)
        reading, writing = trio.CancelScope(shield=True), trio.CancelScope(shield=True)
        async with open_nursery() as nursery:
            nursery.start_soon(connection._pump, connection._read, reading)
            nursery.start_soon(connection._pump, connection._write, writing)
            try:
                yield connection
            finally:
                reading.cancel()
                writing.deadline = trio.current_time() + _FAREWELL_SECONDS
