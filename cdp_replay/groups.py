"""Nurseries whose callers see an exception, not a group that holds one."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import trio


@asynccontextmanager
async def open_nursery() -> AsyncIterator[trio.Nursery]:
    """Like `trio.open_nursery`, but a lone failure is raised as itself."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
    except BaseExceptionGroup as group:
        failure = _lone_failure(group)
        if failure is None:
            raise
    else:
        return
    # Raising sets `__context__` to whatever is being handled; keep the failure's own.
    context = failure.__context__
    try:
        raise failure
    finally:
        failure.__context__ = context


def leaves(error: BaseException) -> Iterator[BaseException]:
    """The exceptions inside `error`, however deeply grouped, or `error` itself."""
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from leaves(inner)
    else:
        yield error


def _lone_failure(group: BaseExceptionGroup[BaseException]) -> BaseException | None:
    # Dropping Cancelled is safe: a scope that is still cancelled raises it again at the next checkpoint.
    failures = [error for error in leaves(group) if not isinstance(error, trio.Cancelled)]
    # Several tasks that met the same closed tab have one thing to report.
    distinct = {(type(error), str(error)) for error in failures}
    return failures[0] if len(distinct) == 1 else None
