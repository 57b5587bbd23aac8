"""A browser that we are connected to."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Sequence

import attrs
import trio

from cdp_replay.browser.injection import Script
from cdp_replay.browser.settings import Settings
from cdp_replay.browser.tabs import Tabs
from cdp_replay.browser.targets import Targets
from cdp_replay.cdp import Connection, open_connection
from cdp_replay.cdp.domains import browser, target
from cdp_replay.errors import BrowserError
from cdp_replay.groups import open_nursery

_DISPOSE_SECONDS = 3


class Browser:
    """What `launch()` and `connect()` give. Pass it to `Recorder` or `replay()`; `cdp` is its raw session."""

    def __init__(self, connection: Connection, *, launched: bool, headless: bool, version: str) -> None:
        self.connection, self.cdp = connection, connection.root
        self.launched, self.headless, self.version = launched, headless, version
        self._targets = Targets(connection, launched=launched, headless=headless)

    @contextlib.asynccontextmanager
    async def tabs(
        self,
        *,
        isolated: bool = False,
        adopt_new: bool = False,
        keep_open: bool = False,
        scripts: Sequence[Script | str] = (),
        settings: Settings | None = None,
    ) -> AsyncIterator[Tabs]:
        """A group that owns the tabs that it opens, and those that they open.

        An `isolated` group has cookies and storage of its own. `adopt_new` also takes tabs that a person opens.
        Its tabs are closed at the end, unless `keep_open`.
        """
        async with self._context(isolated, settings.proxy if settings else "") as context_id, open_nursery() as nursery:
            group = Tabs(
                self.cdp,
                self._targets,
                nursery,
                context_id=context_id,
                settings=settings or Settings(),
                scripts=scripts,
                adopts_new=adopt_new,
            )
            try:
                await group.start()
                yield group
            finally:
                await group.stop(keep_open=keep_open)

    @contextlib.asynccontextmanager
    async def tabs_beside(self, other: Tabs) -> AsyncIterator[Tabs]:
        """A group that has the cookies, storage and scripts of `other`, and whose doings `other` does not see."""
        settings = attrs.evolve(other.settings, downloads=None, permissions=())
        async with open_nursery() as nursery:
            group = Tabs(
                self.cdp,
                self._targets,
                nursery,
                context_id=other.context_id,
                settings=settings,
                scripts=other.scripts,
                adopts_new=False,
            )
            try:
                await group.start()
                yield group
            finally:
                for page in group.open_pages if group.context_id else ():  # Their context outlives them.
                    self.cdp.send(target.close_target(target_id=page.id))
                await group.stop(keep_open=False)

    def has_frame(self, frame_id: str) -> bool:
        """Whether any open group has this frame."""
        return self._targets.has_frame(frame_id)

    @contextlib.asynccontextmanager
    async def _context(self, isolated: bool, proxy: str) -> AsyncIterator[str | None]:
        if not isolated:
            yield None
            return
        create = target.create_browser_context(
            dispose_on_detach=True, proxy_server=proxy or None, proxy_bypass_list="<-loopback>" if proxy else None
        )
        created = await self.cdp.send(create)
        try:
            yield created["browserContextId"]
        finally:
            with trio.move_on_after(_DISPOSE_SECONDS, shield=True), contextlib.suppress(BrowserError):
                await self.cdp.send(target.dispose_browser_context(browser_context_id=created["browserContextId"]))


@contextlib.asynccontextmanager
async def open_browser(ws_url: str, *, launched: bool, headless: bool | None = None) -> AsyncIterator[Browser]:
    async with open_connection(ws_url) as connection:
        about = await connection.root.send(browser.get_version())
        if headless is None:
            headless = "Headless" in about["userAgent"]
        yield Browser(connection, launched=launched, headless=headless, version=about["product"])
