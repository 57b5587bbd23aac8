"""A browser that we are connected to."""

from __future__ import annotations

import contextlib
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Any

import attrs
import trio

from cdp_replay.browser import downloads
from cdp_replay.browser.injection import Script
from cdp_replay.browser.page import Page
from cdp_replay.browser.proxy import LOOPBACK_TOO
from cdp_replay.browser.settings import Settings
from cdp_replay.browser.tabs import Tabs
from cdp_replay.browser.targets import Targets
from cdp_replay.cdp import CDPSession, Connection
from cdp_replay.cdp.domains import target
from cdp_replay.errors import BrowserError
from cdp_replay.groups import open_nursery

OLDEST_VERSION = 143
"""Older ones ignore parameters without a word, among them that which keeps an answer's body for us to judge."""

_DISPOSE_SECONDS = 3


class Browser:
    """What `launch()` and `connect()` give. Pass it to `Recorder` or `replay()`; `cdp` is its raw session."""

    cdp: CDPSession
    launched: bool
    headless: bool
    version: str

    def __init__(
        self,
        connection: Connection,
        about: Mapping[str, Any],
        *,
        launched: bool,
        headless: bool,
        has_blank_tab: bool = False,
    ) -> None:
        """`about` is the answer to `Browser.getVersion`."""
        self.connection, self.cdp = connection, connection.root
        self.launched, self.headless, self.version = launched, headless, _checked_version(about)
        self.address: str | None = None
        """Where others can connect to a browser that was launched with a debugging port."""
        self._bytes_of_ended_groups = 0
        # The headless shell, which alone gives this name, has no person and saves no download unless it is told where.
        self._owns_downloads = launched or self.version.startswith("HeadlessChrome/")
        self._targets = Targets(connection, launched=launched, headless=headless, has_blank_tab=has_blank_tab)
        if not self._owns_downloads:
            self._targets.on_stranger = self._hand_downloads_back
        self._hears_downloads = False

    @property
    def bytes_received(self) -> int:
        """The browser holds on to every group's answers until we disconnect, up to a limit."""
        return self._bytes_of_ended_groups + sum(group.network.bytes_received for group in self._targets.groups)

    @contextlib.asynccontextmanager
    async def tabs(
        self,
        *,
        isolated: bool = False,
        adopt_new: bool = False,
        keep_open: bool = False,
        scripts: Sequence[Script] = (),
        settings: Settings | None = None,
    ) -> AsyncIterator[Tabs]:
        """A group that owns the tabs that it opens, and those that they open.

        An `isolated` group has cookies and storage of its own. `adopt_new` also takes tabs that a person opens.
        Its tabs are closed at the end, unless `keep_open`. Each of their documents gets the `scripts`.
        """
        is_guest = bool(settings and settings.downloads) and not isolated and await self._may_have_others_downloads()
        if is_guest and not self._hears_downloads:
            await downloads.switch_events_on(self.cdp)
            self._hears_downloads = True
        async with self._context(isolated, settings.proxy if settings else "") as context_id, open_nursery() as nursery:
            group = Tabs(
                self.cdp,
                self._targets,
                nursery,
                context_id=context_id,
                settings=settings or Settings(),
                scripts=scripts,
                adopts_new=adopt_new,
                is_guest=is_guest,
            )
            try:
                await group.start()
                yield group
            finally:
                self._bytes_of_ended_groups += group.network.bytes_received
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

    def group_of(self, page: Page) -> Tabs:
        """The whole of the open group that `page.tabs` is a part of."""
        return self._targets.group_of(page)

    def has_frame(self, frame_id: str) -> bool:
        """Whether any open group has this frame, or a service worker of this id."""
        return self._targets.has_frame(frame_id)

    def is_stray(self, frame_id: str) -> bool:
        """Whether this is a new tab with no opener, which a page of ours may yet say that it asked for."""
        return self._targets.is_stray(frame_id)

    def _hand_downloads_back(self) -> None:
        for group in self._targets.groups:
            group.become_guest()

    async def _may_have_others_downloads(self) -> bool:
        """Taking over the download folder spares us the browser's questions, which nobody answers if it is headless."""
        if self._owns_downloads:
            return False
        return not self.headless or await self._targets.has_strangers()

    @contextlib.asynccontextmanager
    async def _context(self, isolated: bool, proxy: str) -> AsyncIterator[str | None]:
        if not isolated:
            yield None
            return
        create = target.create_browser_context(
            dispose_on_detach=True, proxy_server=proxy or None, proxy_bypass_list=LOOPBACK_TOO if proxy else None
        )
        created = self.cdp.send(create)
        try:
            yield (await created)["browserContextId"]
        finally:
            with trio.move_on_after(_DISPOSE_SECONDS, shield=True), contextlib.suppress(BrowserError):
                context_id = (await created)["browserContextId"]  # It is made even if the wait for it was cancelled.
                await self.cdp.send(target.dispose_browser_context(browser_context_id=context_id))


def _checked_version(about: Mapping[str, Any]) -> str:
    product = str(about.get("product", ""))
    # A browser with a numbering of its own still names its engine in the user agent, which a flag can replace.
    numbered = r"(?:Chrome|Chromium|Edg)/([0-9]{1,6})\."
    major = re.search(numbered, product) or re.search(numbered, str(about.get("userAgent", "")))
    if major is None or int(major[1]) < OLDEST_VERSION:
        raise BrowserError(
            f"The browser is {product or 'of an unknown version'}, which cannot be relied on to keep the answers that "
            f"tell whether a write succeeded. Use Chrome, Chromium or Edge {OLDEST_VERSION} or later."
        )
    return product
