"""What a connection needs of the wire under it: a pipe to a browser that we launched, or a WebSocket to any other."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from cdp_replay import limits

LOST = "the browser closed, or the connection to it was lost"


class Disconnected(Exception):
    """No more messages can pass. The text says why."""


class Transport(Protocol):
    async def send(self, messages: Sequence[str]) -> None: ...

    async def receive(self) -> Sequence[str]: ...


def too_large() -> Disconnected:
    return Disconnected(f"the browser sent a message of more than {limits.MAX_MESSAGE_BYTES // limits.MIB} MiB")
