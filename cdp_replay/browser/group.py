"""What the tabs of one group share: their set-up, their tasks, and one ordered stream of what happens in them."""

from __future__ import annotations

import contextlib
import functools
import secrets
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser import events
from cdp_replay.browser.injection import Script, source_of
from cdp_replay.browser.permissions import Permissions
from cdp_replay.browser.settings import Settings
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import BrowserError

if TYPE_CHECKING:
    from cdp_replay.browser.page import Page


class TabGroup:
    """The part of `Tabs` that its pages, its network and its downloads rely on, so that none need know the others."""

    def __init__(
        self,
        root: CDPSession,
        nursery: trio.Nursery,
        *,
        context_id: str | None,
        settings: Settings,
        scripts: tuple[Script, ...],
    ) -> None:
        self.root, self.context_id, self.settings = root, context_id, settings
        self.world_name = f"cdp-replay-{secrets.token_hex(4)}"
        self.pages: list[Page] = []
        """In the order that they opened; closed ones too."""
        self.borrowed: Page | None = None
        """The tab that was open before the group and outlives it, if the group is of that kind."""
        self.workers: set[str] = set()
        """The target ids of the service workers behind them."""
        self.scripts = scripts
        """What every document gets, in this order."""
        self.permissions = Permissions(root, context_id, settings)
        self._nursery = nursery
        self._tasks: set[trio.CancelScope] = set()
        self._subscribers: list[Callable[[events.TabEvent], object]] = []
        self._changed = trio.Event()

    @property
    def source(self) -> str:
        return source_of(self.scripts)

    @property
    def open_pages(self) -> list[Page]:
        return [page for page in self.pages if not page.gone]

    def intercept_choosers(self, *, enabled: bool) -> None:
        """Otherwise the browser opens its own file dialog, for a person."""
        for session in (session for page in self.open_pages for session in page.sessions):
            session.send(page_domain.set_intercept_file_chooser_dialog(enabled=enabled))

    def page_with_id(self, target_id: str | None) -> Page | None:
        return next((page for page in self.pages if page.id == target_id), None)

    def number_of(self, page: Page) -> int:
        """From 1. A borrowed tab has another number in the group that owns it."""
        return self.pages.index(page) + 1 if self.borrowed and page in self.pages else page.number

    def is_anothers(self, frame_id: str) -> bool:
        """Whether the frame is in a tab that only shares this group's interception."""
        return False

    def at_end(self, undo: Callable[[], object]) -> None:
        """Call `undo` when the group ends, if its sessions outlive it."""

    def remove_at_end(self, session: CDPSession, injected: Pending[Any]) -> Callable[[], object]:
        """The same for a script that was added to the documents to come. Returns what removes it sooner."""
        command = page_domain.remove_script_to_evaluate_on_new_document
        # Once only, since the browser gives a removed script's identifier to the next.
        remove = functools.cache(
            lambda: injected.then(lambda reply: session.send(command(identifier=reply["identifier"])))
        )
        self.at_end(remove)
        return remove

    def subscribe(self, callback: Callable[[events.TabEvent], object]) -> Callable[[], None]:
        """Call `callback` with each event as it is read. It must not block. Returns what undoes this."""
        self._subscribers = [*self._subscribers, callback]

        def unsubscribe() -> None:
            self._subscribers = [other for other in self._subscribers if other is not callback]

        return unsubscribe

    def emit(self, event: events.TabEvent, *, wake: bool = True) -> None:
        for callback in self._subscribers:
            callback(event)
        if wake:
            self.wake()

    def wake(self) -> None:
        """Have `until` ask its conditions again."""
        changed, self._changed = self._changed, trio.Event()
        changed.set()

    async def until(self, condition: Callable[[], object], seconds: float = float("inf")) -> bool:
        """Wait for `condition`, which is asked again after each event. False means that the time ran out."""
        with trio.move_on_after(max(seconds, 0)):
            while not condition():
                await self._changed.wait()
        return bool(condition())

    def start_soon(self, function: Callable[..., Awaitable[object]], *arguments: object) -> None:
        """Run a task that ends with the group. A tab that goes away under it is no error."""
        # Not with a cancel from outside: an owner that still waits for a write's answer needs its body to be read.
        scope = trio.CancelScope(shield=True)

        async def run() -> None:
            with scope, contextlib.suppress(BrowserError):
                await function(*arguments)
            self._tasks.remove(scope)

        if not self._nursery.cancel_scope.cancel_called:
            self._tasks.add(scope)
            self._nursery.start_soon(run)

    def _end_tasks(self) -> None:
        self._nursery.cancel_scope.cancel()
        for scope in self._tasks:
            scope.cancel()
