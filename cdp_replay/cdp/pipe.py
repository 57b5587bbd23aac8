"""The pipes to a browser that we launched, which no other process can reach. Each message ends with a NUL."""

from __future__ import annotations

import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Protocol

import trio

from cdp_replay import limits
from cdp_replay.cdp.transport import LOST, Disconnected, Transport, too_large

_READ_BYTES = 64 * limits.KIB


class _Stream(Protocol):
    async def send_all(self, data: bytes) -> None: ...

    async def receive_some(self, max_bytes: int) -> bytes: ...

    def close(self) -> None: ...


class _ThreadedStream:
    """Windows cannot wait for an anonymous pipe, so a thread blocks on it. The browser's end frees that thread."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._threads = trio.CapacityLimiter(1)  # The program's other threads must not be able to starve the wire.

    async def send_all(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            written = await trio.to_thread.run_sync(
                os.write, self._descriptor, rest, abandon_on_cancel=True, limiter=self._threads
            )
            rest = rest[written:]

    async def receive_some(self, max_bytes: int) -> bytes:
        return await trio.to_thread.run_sync(
            os.read, self._descriptor, max_bytes, abandon_on_cancel=True, limiter=self._threads
        )

    def close(self) -> None:
        """The descriptor stays its owner's."""


class _PolledStream:
    """Trio's `FdStream` yields before each try, which doubles the turns of the loop that a short message takes."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = os.dup(descriptor)
        os.set_blocking(self._descriptor, False)

    async def send_all(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._descriptor, rest) :]
            except BlockingIOError:
                await trio.lowlevel.wait_writable(self._descriptor)

    async def receive_some(self, max_bytes: int) -> bytes:
        while True:
            await trio.lowlevel.wait_readable(self._descriptor)
            with suppress(BlockingIOError):
                return os.read(self._descriptor, max_bytes)

    def close(self) -> None:
        trio.lowlevel.notify_closing(self._descriptor)
        os.close(self._descriptor)


def _stream(descriptor: int) -> _Stream:
    return _ThreadedStream(descriptor) if sys.platform == "win32" else _PolledStream(descriptor)


@asynccontextmanager
async def open_pipe(commands: int, answers: int) -> AsyncIterator[Transport]:
    """Speak over two descriptors, which stay open afterwards: the browser quits when they close."""
    writer, reader = _stream(commands), _stream(answers)
    try:
        yield _PipeTransport(writer, reader)
    finally:
        writer.close()
        reader.close()


class _PipeTransport:
    def __init__(self, writer: _Stream, reader: _Stream) -> None:
        self._writer, self._reader = writer, reader
        self._unfinished = bytearray()

    async def send(self, messages: Sequence[str]) -> None:
        try:
            await self._writer.send_all(("\0".join(messages) + "\0").encode())
        except OSError:
            raise Disconnected(LOST) from None

    async def receive(self) -> Sequence[str]:
        while True:
            try:
                data = await self._reader.receive_some(_READ_BYTES)
            except OSError:
                data = b""
            if not data:
                raise Disconnected(LOST)
            end_of_first = data.find(0)
            if len(self._unfinished) + (len(data) if end_of_first < 0 else end_of_first) > limits.MAX_MESSAGE_BYTES:
                raise too_large()
            if end_of_first < 0:
                self._unfinished += data
                continue
            ended, _, begun = data.rpartition(b"\0")
            whole, self._unfinished = self._unfinished + ended, bytearray(begun)
            return whole.decode("utf-8", "replace").split("\0")
