"""A page's events: the handlers that a program has set, and its waits for the next one."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from typing import Any, Generic, TypeVar

import trio

from cdp_replay.browser.group import TabGroup
from cdp_replay.errors import UsageError
from cdp_replay.page_api.attempts import Attempt
from cdp_replay.page_api.driver import Driver
from cdp_replay.recipe.spelling import did_you_mean

T = TypeVar("T")
R = TypeVar("R")

Handler = Callable[[T], Awaitable[object] | object]
Predicate = Callable[[T], Awaitable[bool] | bool]


async def result_of(returned: Awaitable[R] | R) -> R:
    """Of a function that may or may not be `async`."""
    return await returned if inspect.isawaitable(returned) else returned


class Listeners:
    def __init__(self, tabs: TabGroup, names: tuple[str, ...], report: Callable[[Exception], object]) -> None:
        """`report` is given what a handler raises."""
        self._tabs, self._report = tabs, report
        self._handlers: dict[str, list[tuple[Handler[Any], bool]]] = {name: [] for name in names}
        self._due: deque[Awaitable[object]] = deque()

    def add(self, name: str, handler: Handler[Any], *, once: bool = False) -> None:
        self._named(name).append((handler, once))

    def remove(self, name: str, handler: Handler[Any]) -> None:
        self._named(name)[:] = [each for each in self._named(name) if each[0] != handler]

    def hears(self, name: str) -> bool:
        return bool(self._handlers.get(name))

    def emit(self, name: str, value: object) -> None:
        """Handlers begin in the order of the events. One that waits holds up no other."""
        handlers = self._handlers.get(name, [])
        called, handlers[:] = list(handlers), [each for each in handlers if not each[1]]
        for handler, _ in called:
            try:
                returned = handler(value)
            except Exception as error:
                self._report(error)
            else:
                if inspect.isawaitable(returned):
                    self.start(returned)
        if called:
            self._tabs.wake()

    def start(self, returned: Awaitable[object]) -> None:
        """In a task of its own, after those that were given before it have begun."""
        self._due.append(returned)
        if len(self._due) == 1:
            self._tabs.start_soon(self._start_due)

    def drop_due(self) -> None:
        for returned in self._due:
            if isinstance(returned, Coroutine):
                returned.close()

    @contextlib.contextmanager
    def collecting(self, name: str) -> Iterator[deque[Any]]:
        heard: deque[Any] = deque()

        def hear(value: object) -> None:
            heard.append(value)

        self.add(name, hear)
        try:
            yield heard
        finally:
            self.remove(name, hear)

    @contextlib.asynccontextmanager
    async def expecting(
        self, name: str, predicate: Predicate[Any] | None, driver: Driver, attempt: Attempt
    ) -> AsyncIterator[EventInfo[Any]]:
        """The block ends once the event has come."""
        with self.collecting(name) as heard:
            info = EventInfo[Any](functools.partial(_first_fitting, name, heard, predicate), driver, attempt)
            yield info
            await info.value

    async def _start_due(self) -> None:
        # Trio runs the tasks that are ready in any order.
        while self._due:
            begun = trio.Event()
            self._tabs.start_soon(self._run, self._due[0], begun)
            await begun.wait()
            self._due.popleft()

    async def _run(self, returned: Awaitable[object], begun: trio.Event) -> None:
        begun.set()
        try:
            await returned
        except Exception as error:
            self._report(error)

    def _named(self, name: str) -> list[tuple[Handler[Any], bool]]:
        if name not in self._handlers:
            known = ", ".join(self._handlers)
            raise UsageError(
                f"There is no event {name!r}.{did_you_mean(name, self._handlers)} The events are: {known}."
            )
        return self._handlers[name]


class EventInfo(Generic[T]):
    """What an `expect_…` block gives."""

    def __init__(self, wait: Callable[[Attempt], Awaitable[T]], driver: Driver, attempt: Attempt) -> None:
        self._wait, self._driver, self._attempt = wait, driver, attempt
        self._found: list[T] = []

    @property
    def value(self) -> Awaitable[T]:
        return self._get()

    def is_done(self) -> bool:
        return bool(self._found)

    async def _get(self) -> T:
        if not self._found:
            self._found.append(await self._driver.ask(self._attempt, self._wait, outlives_tab=True))
        return self._found[0]


async def _first_fitting(name: str, heard: deque[Any], predicate: Predicate[Any] | None, attempt: Attempt) -> Any:
    others: deque[str] = deque(maxlen=5)
    while True:
        attempt.note("check_failed", f"no {name} {'that fits ' * bool(others)}came", others)
        await attempt.until(lambda: heard)
        value = heard.popleft()
        if predicate is None or await result_of(predicate(value)):
            return value
        others.append(f"{value!r}"[:200])
