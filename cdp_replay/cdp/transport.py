"""The WebSocket under a connection.

A browser on this machine gets websockets' I/O-free protocol straight on a socket: a batch of commands is one write,
and an answer reaches its caller through no other task. Any other browser gets websockets' Trio client, which brings
TLS, the system's proxy, redirects and keep-alive pings.
"""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Protocol
from urllib.parse import urlsplit

import trio
from websockets.client import ClientProtocol
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidURI,
    PayloadTooBig,
    SecurityError,
    WebSocketException,
)
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import WebSocketURI, parse_uri

from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.groups import open_nursery
from cdp_replay.limits import MAX_MESSAGE_BYTES, MIB

if TYPE_CHECKING:
    from websockets.trio.client import ClientConnection

OPEN_SECONDS = 30.0
LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
LOST = "the browser closed, or the connection to it was lost"
_PING_SECONDS = 20
_PONG_SECONDS = 60

# At DEBUG, websockets logs what each frame holds, and a frame can hold a typed secret.
_LOGGER = logging.getLogger("cdp_replay.wire")
_LOGGER.setLevel(logging.INFO)


class Disconnected(Exception):
    """No more messages can pass. The text says why."""


class Transport(Protocol):
    async def send(self, messages: Sequence[str]) -> None: ...

    async def receive(self) -> Sequence[str]: ...


def without_credentials(address: str) -> str:
    """Scheme, host and port alone: hosted browsers put their token in the user, the path or the query."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


@asynccontextmanager
async def open_transport(ws_url: str) -> AsyncIterator[Transport]:
    try:
        uri = parse_uri(ws_url)
    except (InvalidURI, ValueError):
        raise UsageError("The browser's address is not a WebSocket address like ws://127.0.0.1:9222/….") from None
    opener = _open_local(uri) if uri.host in LOOPBACK and not uri.secure else _open_remote(ws_url, uri)
    opened = False
    try:
        async with opener as transport:
            opened = True
            yield transport
    except (
        OSError, ImportError, ValueError, WebSocketException, Disconnected, trio.TooSlowError, trio.BrokenResourceError
    ) as error:  # fmt: skip
        if opened:
            raise
        raise BrowserError(f"Cannot connect to the browser at {without_credentials(ws_url)}: {_why(error)}") from None


def _why(error: Exception) -> str:
    """The cause and the next step. Some of websockets' own texts quote an address with its password or token."""
    if isinstance(error, ImportError):
        return "the system's proxy is a SOCKS one. Install python-socks, or name the browser's host in NO_PROXY."
    if isinstance(error, InvalidProxy | ValueError):
        return "the system's proxy setting is not valid. Correct it, or name the browser's host in NO_PROXY."
    if isinstance(error, InvalidURI | SecurityError):
        cause = "it redirects to an address that cannot be followed"
    elif isinstance(error, trio.TooSlowError | TimeoutError):
        cause = "no answer"
    else:
        cause = str(error.__cause__ or error)
    return f"{cause}. Check that it is running and that the address is current."


def _too_large() -> Disconnected:
    return Disconnected(f"the browser sent a message of more than {MAX_MESSAGE_BYTES // MIB} MiB")


@asynccontextmanager
async def _open_local(uri: WebSocketURI) -> AsyncIterator[Transport]:
    with trio.fail_after(OPEN_SECONDS):
        stream = await trio.open_tcp_stream(uri.host, uri.port)
    with stream.socket:
        transport = _LocalTransport(stream, ClientProtocol(uri, max_size=MAX_MESSAGE_BYTES, logger=_LOGGER))
        with trio.fail_after(OPEN_SECONDS):
            await transport.shake_hands()
        yield transport


@asynccontextmanager
async def _open_remote(ws_url: str, uri: WebSocketURI) -> AsyncIterator[Transport]:
    from websockets.trio.client import connect

    async def hold(task_status: trio.TaskStatus[ClientConnection]) -> None:
        with trio.CancelScope() as scope:
            async with connect(
                ws_url,
                max_size=MAX_MESSAGE_BYTES,
                proxy=None if uri.host in LOOPBACK else True,
                open_timeout=OPEN_SECONDS,
                ping_interval=_PING_SECONDS,
                ping_timeout=_PONG_SECONDS,
                close_timeout=1,
                logger=_LOGGER,
            ) as socket:
                scope.shield = True  # From here on it outlasts a cancelled caller, as the connection promises.
                task_status.started(socket)
                await finished.wait()

    finished = trio.Event()
    async with open_nursery() as nursery:
        try:
            yield _RemoteTransport(await nursery.start(hold))
        finally:
            finished.set()


class _LocalTransport:
    def __init__(self, stream: trio.SocketStream, protocol: ClientProtocol) -> None:
        self._stream = stream
        self._protocol = protocol
        self._fragments: list[bytes | bytearray | memoryview] = []
        self._writing = False

    async def shake_hands(self) -> None:
        self._protocol.send_request(self._protocol.connect())
        await self._flush()
        while self._protocol.state is State.CONNECTING:
            await self._fill()
            if self._protocol.handshake_exc is not None:
                raise Disconnected(str(self._protocol.handshake_exc))

    async def send(self, messages: Sequence[str]) -> None:
        if self._protocol.state is not State.OPEN:
            raise Disconnected(LOST)
        for message in messages:
            self._protocol.send_text(message.encode())
        await self._flush()

    async def receive(self) -> Sequence[str]:
        while not (messages := await self._whole_messages()):
            if isinstance(self._protocol.parser_exc, PayloadTooBig):
                raise _too_large()
            if self._protocol.state is not State.OPEN:
                raise Disconnected(LOST)
            await self._fill()
        return messages

    async def _whole_messages(self) -> list[str]:
        messages = []
        for frame in self._protocol.events_received():
            if not isinstance(frame, Frame):
                continue
            if frame.opcode is Opcode.PING:
                await self._flush()
            elif frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._fragments.append(frame.data)
                if frame.fin:
                    messages.append(b"".join(self._fragments).decode("utf-8", "replace"))
                    self._fragments.clear()
        return messages

    async def _fill(self) -> None:
        try:
            data = await self._stream.receive_some(MIB // 8)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            data = b""
        if not data:
            raise Disconnected(LOST)
        self._protocol.receive_data(data)

    async def _flush(self) -> None:
        if self._writing:
            return  # The task that is writing takes these bytes along.
        self._writing = True
        try:
            while data := b"".join(self._protocol.data_to_send()):
                await self._stream.send_all(data)
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            raise Disconnected(LOST) from None
        finally:
            self._writing = False


class _RemoteTransport:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket

    async def send(self, messages: Sequence[str]) -> None:
        try:
            for message in messages:
                await self._socket.send(message)
        except ConnectionClosed as closed:
            raise _ending_of(closed) from None

    async def receive(self) -> Sequence[str]:
        try:
            return [(await self._socket.recv(decode=False)).decode("utf-8", "replace")]
        except ConnectionClosed as closed:
            raise _ending_of(closed) from None


def _ending_of(closed: ConnectionClosed) -> Disconnected:
    """The side that closed first has the reason. The other only echoes its code."""
    if closed.rcvd and (closed.rcvd_then_sent or not closed.sent):
        if closed.rcvd.code == CloseCode.MESSAGE_TOO_BIG:
            return Disconnected("a command was larger than the browser's host accepts")
    elif closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG:
        return _too_large()
    elif closed.sent and "ping" in closed.sent.reason:
        return Disconnected(f"the browser did not answer a ping within {_PONG_SECONDS} s")
    return Disconnected(LOST)
