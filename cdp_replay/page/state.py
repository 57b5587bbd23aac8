"""Cookies and storage: putting them into a group of tabs, and taking them out."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import Pending
from cdp_replay.cdp.domains import network, storage
from cdp_replay.errors import BrowserError, CommandFailed, UsageError
from cdp_replay.page import storage as local_storage
from cdp_replay.recipe.addresses import origin_of

_COOKIE_KEYS = ("name", "value", "domain", "path", "expires", "httpOnly", "secure", "sameSite")
_READ_SECONDS = 5


@attrs.frozen
class StorageState:
    """What makes a browser signed in."""

    cookies: tuple[Mapping[str, Any], ...] = attrs.field(default=(), repr=False)
    """Each in Playwright's form."""
    origins: Mapping[str, Mapping[str, str]] = attrs.field(factory=dict, repr=False)
    """Local storage, by origin."""
    carried: Mapping[str, Mapping[str, Any]] = attrs.field(factory=dict, repr=False)
    """What else a file held for each origin. It is only saved again."""
    databases: Mapping[str, local_storage.Databases] = attrs.field(factory=dict, repr=False)
    """IndexedDB, by origin. An origin that was seen to have none is listed too."""
    of_tab: Mapping[str, Mapping[str, str]] = attrs.field(factory=dict, repr=False)
    """Session storage, by origin. It is shared between runs, and never saved."""

    def __bool__(self) -> bool:
        return bool(self.cookies or self.origins or self.carried or any(self.databases.values()))

    def over(self, earlier: StorageState) -> StorageState:
        """With the earlier state of the sites that this one knows nothing of."""
        domains = {cookie["domain"] for cookie in self.cookies}
        cookies = self.cookies + tuple(cookie for cookie in earlier.cookies if cookie["domain"] not in domains)
        origins, databases = {**earlier.origins, **self.origins}, {**earlier.databases, **self.databases}
        return StorageState(cookies, origins, earlier.carried, databases, self.of_tab)


class StartingState:
    """Notes what a browser that was in use before held when a run began, at next to no cost to the run."""

    def __init__(self, tabs: Tabs, keeper: StateKeeper) -> None:
        self._keeper = keeper
        self._cookies: Any = {"cookies": []}
        self._origins: dict[str, dict[str, str]] = {}
        keeper.ask_for_cookies().then(self._cookies.update)
        tabs.subscribe(self._on_event)

    @property
    def state(self) -> StorageState:
        origins = {origin: items for origin, items in self._origins.items() if items}
        return StorageState(self._keeper.visited_cookies(self._cookies), origins)

    def _on_event(self, event: events.TabEvent) -> None:
        if found := local_storage.on_arrival_in(event):
            self._origins.setdefault(found["origin"], dict(found["items"]))


class StateKeeper:
    """Follows which sites a group visits, so that a state read from a shared browser holds no other site's."""

    def __init__(self, tabs: Tabs, start: StorageState | None = None, *, follows: bool = False) -> None:
        """`follows` keeps up with the cookies, since the browser drops those of the session with its last window."""
        self._follows, self._last_cookies = follows, dict[str, Any](cookies=[])
        self._tabs, self._start = tabs, start or StorageState()
        self._origins = {origin: dict(items) for origin, items in self._start.origins.items()}
        self._visited: set[str] = set()
        self._hosts = {str(cookie["domain"]).lstrip(".") for cookie in self._start.cookies}
        self._databases = dict(self._start.databases)
        self._unseeded = dict(_seeds_of(self._start))
        self._seeds: dict[tuple[str, str], list[Callable[[], object]]] = {}
        tabs.subscribe(self._on_event)

    async def restore(self) -> None:
        """Set the starting cookies. Storage is filled as each origin's first document begins."""
        if self._start.cookies:
            cookies: Any = [cookie_for_browser(cookie) for cookie in self._start.cookies]
            try:
                await self._tabs.root.send(
                    storage.set_cookies(cookies=cookies, browser_context_id=self._tabs.context_id)
                )
            except CommandFailed as error:
                raise UsageError(
                    f"The browser refused the saved cookies ({error}). Sign in and save them again."
                ) from None

    def count_as_visited(self, domains: Iterable[str]) -> None:
        self._hosts.update(domain.lstrip(".") for domain in domains)

    def ask_for_cookies(self) -> Pending[Any]:
        return self._tabs.root.send(storage.get_cookies(browser_context_id=self._tabs.context_id))

    def visited_cookies(self, reply: Any) -> tuple[Mapping[str, Any], ...]:
        """The cookies in a reply to `ask_for_cookies` that belong to the sites visited."""
        return tuple(
            cookie_from_browser(cookie) for cookie in reply["cookies"] if _is_for(cookie["domain"], self._hosts)
        )

    async def read(self, *, thorough: bool = True, with_tab: bool = False) -> StorageState:
        """The state now. `thorough` opens a tab for a moment, for the storage of origins that are no longer shown."""
        cookies = self.visited_cookies(await self._read_cookies())
        # Only main frames are read: one inside another site has a partition of its origin's storage, not the storage.
        shown = {await self._read_storage(page.main) for page in self._tabs.open_pages if page.url.startswith("http")}
        if thorough and (left := self._visited - shown):
            with contextlib.suppress(BrowserError):  # A browser that has quit leaves what was read before.
                await self._revisit(sorted(left))
        origins = {origin: items for origin, items in self._origins.items() if items}
        of_tab = {}
        for page in self._tabs.open_pages if with_tab else ():
            with trio.move_on_after(_READ_SECONDS), contextlib.suppress(BrowserError):
                if found := await local_storage.read(page.main, "sessionStorage"):
                    of_tab[found["origin"]] = dict(found["items"])
        return StorageState(cookies, origins, self._start.carried, dict(self._databases), of_tab)

    async def _read_cookies(self) -> Any:
        if self._tabs.open_pages or not self._follows:
            return await self.ask_for_cookies().then(self._note_cookies)
        with contextlib.suppress(BrowserError):
            if self._tabs.context_id is not None:  # A context of our own outlives its windows.
                return await self.ask_for_cookies()
        return self._last_cookies

    def _note_cookies(self, reply: Any) -> None:
        if self._tabs.open_pages:
            self._last_cookies = reply

    async def _read_storage(self, frame: Frame) -> str:
        with trio.move_on_after(_READ_SECONDS), contextlib.suppress(BrowserError):
            if found := await local_storage.read(frame):
                self._origins[found["origin"]] = dict(found["items"])
                if (found["origin"], "indexedDB") not in self._unseeded:
                    self._databases[found["origin"]] = await local_storage.read_databases(frame)
                return found["origin"]
        return ""

    async def _revisit(self, origins: list[str]) -> None:
        page: Page | None = None

        def answer_blank(request: PausedRequest) -> bool:
            if page is None or request.session is not page.cdp:
                return False
            request.fulfill(200, [("Content-Type", "text/html")], b"<link rel=icon href=data:,>")
            return True

        async with self._tabs.intercept(answer_blank):
            page = await self._tabs.open()
            await page.cdp.send(network.set_bypass_service_worker(bypass=True))
            for origin in origins:
                with trio.move_on_after(_READ_SECONDS), contextlib.suppress(BrowserError):
                    await page.navigate(f"{origin}/")
                    await self._read_storage(page.main)
            await page.close()

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted):
            self._hosts.add(urlsplit(event.exchange.url).hostname or "")
        elif isinstance(event, events.RequestEnded):
            if self._follows and event.exchange.type in ("Document", "XHR", "Fetch"):
                self.ask_for_cookies().then(self._note_cookies)
        elif isinstance(event, events.SessionAttached):
            for place, source in self._unseeded.items():
                injected = event.page.inject(event.session, source)
                self._seeds.setdefault(place, []).append(self._tabs.remove_at_end(event.session, injected))
            if event.is_running:
                self._hosts.add(urlsplit(event.page.url).hostname or "")
        elif seeded := local_storage.seeded_in(event):
            self._stop_seeding(seeded, "indexedDB")
        elif isinstance(event, events.Navigated) and event.frame.parent is None and not event.frame.unreachable:
            origin = origin_of(event.url)
            if origin.startswith("http"):
                self._visited.add(origin)
                self._stop_seeding(origin, "localStorage")
                self._stop_seeding(origin, "sessionStorage")

    def _stop_seeding(self, origin: str, area: str) -> None:
        """From now on an empty storage is the site's own doing, such as signing out."""
        self._unseeded.pop((origin, area), None)
        for remove in self._seeds.pop((origin, area), []):
            remove()


def _seeds_of(state: StorageState) -> Iterator[tuple[tuple[str, str], str]]:
    """The script that fills each origin's storage of each kind."""
    areas: dict[local_storage.Area, Any] = {"localStorage": state.origins, "sessionStorage": state.of_tab}
    for area, origins in areas.items():
        for origin in filter(origins.get, origins):
            yield (origin, area), local_storage.seeding_source(origin, origins[origin], area)
    for origin in filter(state.databases.get, state.databases):
        yield (origin, "indexedDB"), local_storage.database_seeding_source(origin, state.databases[origin])


def _is_for(domain: str, hosts: Iterable[str]) -> bool:
    return any(f".{host}".endswith(domain) if domain.startswith(".") else host == domain for host in hosts)


def cookie_from_browser(cookie: Any) -> dict[str, Any]:
    plain = {key: cookie.get(key, "Lax") for key in _COOKIE_KEYS}
    if partition := cookie.get("partitionKey"):
        plain["partitionKey"] = partition["topLevelSite"]
        plain["_crHasCrossSiteAncestor"] = partition["hasCrossSiteAncestor"]
    return plain


def cookie_for_browser(cookie: Mapping[str, Any]) -> dict[str, Any]:
    wire = {key: cookie[key] for key in _COOKIE_KEYS if key in cookie}
    if wire.get("expires", -1) < 0:
        wire.pop("expires", None)
    if site := cookie.get("partitionKey"):
        wire["partitionKey"] = {
            "topLevelSite": site,
            "hasCrossSiteAncestor": cookie.get("_crHasCrossSiteAncestor", True),
        }
    return wire
