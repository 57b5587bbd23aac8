"""The WebSocket to a browser that is already running. The library brings TLS, proxies, redirects and pings."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import trio
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxy,
    InvalidStatus,
    InvalidURI,
    SecurityError,
    WebSocketException,
)
from websockets.frames import CloseCode
from websockets.trio.client import ClientConnection, connect
from websockets.uri import parse_uri

from cdp_replay import limits
from cdp_replay.cdp.transport import LOST, Disconnected, Transport, too_large
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.groups import open_nursery

OPEN_SECONDS = 30.0
LOOPBACK = frozenset({"127.0.0.1", "localhost", "::1"})
_REMINDER_SECONDS = 2.0
_PING_SECONDS = 20
_PONG_SECONDS = 60
_DIALOG = 'Chrome 144 and later can ask "Allow remote debugging?" in their own window, for each connection'

# At DEBUG, websockets logs what each frame holds, and a frame can hold a typed secret.
_LOGGER = logging.getLogger("cdp_replay.wire")
_LOGGER.setLevel(logging.INFO)


def without_credentials(address: str) -> str:
    """Scheme, host and port alone: hosted browsers put their token in the user, the path or the query."""
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


@asynccontextmanager
async def open_websocket(ws_url: str) -> AsyncIterator[Transport]:
    try:
        is_local = parse_uri(ws_url).host in LOOPBACK
    except (InvalidURI, ValueError):
        raise UsageError("The browser's address is not a WebSocket address like ws://127.0.0.1:9222/….") from None
    opened, finished = trio.Event(), trio.Event()

    async def hold(task_status: trio.TaskStatus[ClientConnection]) -> None:
        with trio.CancelScope() as scope:
            async with connect(
                ws_url,
                max_size=limits.MAX_MESSAGE_BYTES,
                # On one machine, compressing costs more than it saves, and a lost browser closes the socket.
                compression=None if is_local else "deflate",
                ping_interval=None if is_local else _PING_SECONDS,
                ping_timeout=_PONG_SECONDS,
                proxy=None if is_local else True,
                open_timeout=OPEN_SECONDS,
                close_timeout=1,
                logger=_LOGGER,
            ) as socket:
                scope.shield = True  # From here on it outlasts a cancelled caller, as the connection promises.
                opened.set()
                task_status.started(socket)
                await finished.wait()

    try:
        async with open_nursery() as nursery:
            if is_local:
                nursery.start_soon(_remind, opened)
            try:
                yield _WebSocketTransport(await nursery.start(hold))
            finally:
                finished.set()
    except (OSError, ImportError, ValueError, WebSocketException, trio.TooSlowError, trio.BrokenResourceError) as error:
        if opened.is_set():
            raise
        why = _why(error, is_local=is_local)
        raise BrowserError(f"Cannot connect to the browser at {without_credentials(ws_url)}: {why}") from None


async def _remind(opened: trio.Event) -> None:
    """The browser holds the handshake until its dialog is answered, and that window may be out of sight."""
    with trio.move_on_after(_REMINDER_SECONDS):
        await opened.wait()
        return
    _LOGGER.warning("Waiting for the browser. %s: choose Allow there.", _DIALOG)


def _why(error: Exception, *, is_local: bool) -> str:
    """The cause and the next step. Some of websockets' own texts quote an address with its password or token."""
    if isinstance(error, ImportError):
        return "the system's proxy is a SOCKS one. Install python-socks, or name the browser's host in NO_PROXY."
    if isinstance(error, InvalidProxy | ValueError) and not isinstance(error, OSError):
        return "the system's proxy setting is not valid. Correct it, or name the browser's host in NO_PROXY."
    may_be_unapproved = isinstance(error, InvalidStatus) and error.response.status_code == 403
    if isinstance(error, InvalidURI | SecurityError):
        cause = "it redirects to an address that cannot be followed"
    elif isinstance(error, trio.TooSlowError | TimeoutError):
        cause, may_be_unapproved = "no answer", True
    else:
        cause = str(error.__cause__ or error)
    if may_be_unapproved and is_local:
        return f"{cause}. {_DIALOG}: connect again, and choose Allow there."
    return f"{cause}. Check that it is running and that the address is current."


class _WebSocketTransport:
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
        return too_large()
    elif closed.sent and "ping" in closed.sent.reason:
        return Disconnected(f"the browser did not answer a ping within {_PONG_SECONDS} s")
    return Disconnected(LOST)
