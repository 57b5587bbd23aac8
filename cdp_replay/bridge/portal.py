"""AnyIO's portal to the one thread that runs Trio. The thread starts with its first user and ends with its last."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import trio
from anyio.from_thread import BlockingPortal, BlockingPortalProvider

T = TypeVar("T")

_provider = BlockingPortalProvider("trio")


@contextlib.contextmanager
def using_portal() -> Iterator[BlockingPortal]:
    portal = _provider.__enter__()
    try:
        yield portal
    finally:
        outside_trio(_provider.__exit__, None, None, None)


@contextlib.contextmanager
def using_nursery() -> Iterator[trio.Nursery]:
    """A nursery on the Trio thread, for tasks that outlast the call that starts them."""

    async def keep_open(task_status: trio.TaskStatus[trio.Nursery]) -> None:
        async with trio.open_nursery() as nursery:
            task_status.started(nursery)
            await trio.sleep_forever()

    with using_portal() as portal:
        task, nursery = outside_trio(portal.start_task, keep_open)
        try:
            yield nursery
        finally:
            task.cancel()


def call_briefly(function: Callable[[], T]) -> T:
    """Run a plain function on the Trio thread and wait for it."""
    with using_portal() as portal:
        boxed: list[T] = outside_trio(portal.call, lambda: [function()])  # The portal would await an awaitable.
    return boxed[0]


def outside_trio(function: Callable[..., T], *arguments: Any) -> T:
    """Trio refuses a blocking call into the portal from a task of another Trio run, such as an async test."""
    if not trio.lowlevel.in_trio_task():
        return function(*arguments)
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(function, *arguments).result()
