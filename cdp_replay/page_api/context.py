"""Pages that share their cookies and storage: one group of tabs, and the task that owns it."""

from __future__ import annotations

import contextlib
import json
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import attrs
import trio

from cdp_replay.browser import browser as plain
from cdp_replay.browser import events
from cdp_replay.browser import page as tabs
from cdp_replay.browser.settings import Credentials, Settings
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import BrowserError, UsageError
from cdp_replay.evidence import folders, storage_state
from cdp_replay.evidence.browser_context import check_context
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page import scripts
from cdp_replay.page.state import StateKeeper
from cdp_replay.page_api import user_scripts
from cdp_replay.page_api.attempts import seconds_in
from cdp_replay.page_api.cookies import CookieJar
from cdp_replay.page_api.driver import Driver, SharedParts
from cdp_replay.page_api.exposed import Callback, ExposedFunction
from cdp_replay.page_api.listeners import EventInfo, Handler, Listeners, Predicate
from cdp_replay.page_api.opening import Opening
from cdp_replay.page_api.page import Page
from cdp_replay.page_api.presets import Presets
from cdp_replay.page_api.routes import RouteHandler, Router, UrlMatch
from cdp_replay.page_api.values import ContextArguments, Cookie, FilePath, Text, Timeout, ViewportSize, size_of
from cdp_replay.player.options import Options
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.model import Context
from cdp_replay.recipe.spelling import did_you_mean

_EVENTS = ("page", "console", "dialog", "request", "requestfailed", "requestfinished", "response")
_VIEWPORT: ViewportSize = {"width": 1280, "height": 720}
_BLANK_POPUP_SECONDS = 1.0
_CLOSE_SECONDS = 5.0


class BrowserContext:
    """What `new_context()` gives, and every page has as its `context`."""

    _tabs: Tabs
    _listeners: Listeners
    _presets: Presets
    _router: Router
    _keeper: StateKeeper
    _jar: CookieJar

    def __init__(
        self, browser: plain.Browser, options: ContextArguments, *, has_own_state: bool, is_one_page: bool
    ) -> None:
        for name in options.keys() - ContextArguments.__optional_keys__:
            known = ContextArguments.__optional_keys__
            raise UsageError(f"A page or a context has no argument {name!r}.{did_you_mean(name, known)}")
        self._options, self._is_one_page, self._settings = options, is_one_page, _settings_of(options)
        state = options.get("storage_state")
        self._state = (
            storage_state.state_in(dict(state), "`storage_state`")
            if isinstance(state, Mapping)
            else storage_state.starting_state("", state)
        )
        self._is_isolated = self._state is not None or options.get("isolated", not has_own_state)
        credentials = self._settings.credentials
        redactor = Redactor({"basic_auth": credentials.password} if credentials else {}, options.get("redact", ()))
        for_runs = Options(evidence=options.get("evidence", True), heal="off")
        self._shared = SharedParts(browser, for_runs, redactor, options.get("base_url", ""))
        self._pages: dict[tabs.Page, Page] = {}
        self._is_reading_state = self._has_a_person = False
        self._closing, self._closed = trio.Event(), trio.Event()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        with trio.CancelScope(shield=True):
            await (self.close() if error is None else self._close())

    @property
    def pages(self) -> list[Page]:
        """Those that are open, popups too."""
        return [page for page in self._pages.values() if not page.is_closed()]

    def new_page(self) -> Opening[Page]:
        return Opening(self._open_page)

    async def close(self) -> None:
        await self._close()
        for page in self._pages.values():
            page._driver.raise_fault()

    def set_default_timeout(self, timeout: Timeout) -> None:
        """In milliseconds, for the pages that have none of their own."""
        self._shared.timeouts.any = seconds_in(timeout, 0)

    def set_default_navigation_timeout(self, timeout: Timeout) -> None:
        self._shared.timeouts.navigation = seconds_in(timeout, 0)

    async def cookies(self, urls: str | Sequence[str] | None = None) -> list[Cookie]:
        """Those that would be sent to these addresses, or all of them."""
        return await self._open_jar().read([urls] if isinstance(urls, str) else urls or ())

    async def add_cookies(self, cookies: Sequence[Cookie]) -> None:
        await self._open_jar().add(cookies)
        for cookie in cookies:
            self._shared.redactor.add_token(cookie["value"])

    async def clear_cookies(
        self, *, name: Text | None = None, domain: Text | None = None, path: Text | None = None
    ) -> None:
        await self._open_jar().clear(name, domain, path)

    async def storage_state(self, *, path: FilePath | None = None) -> dict[str, Any]:
        """The cookies and storage. With `path` they are saved too, for the `storage_state=` of a page or a replay."""
        self._require_open()
        async with self._shared.replaying:
            self._is_reading_state = True
            try:
                state = await self._keeper.read()
            finally:
                self._is_reading_state = False
        if path is not None:
            storage_state.save_state(state, path)
        return dict(json.loads(storage_state.dump_state(state)))

    async def add_init_script(self, script: str | None = None, *, path: FilePath | None = None) -> None:
        await self._presets.add_script(None, user_scripts.source_of(script, path))

    async def expose_function(self, name: str, callback: Callback) -> None:
        """As `Page.expose_function`, for every page and popup."""
        await self._expose(None, name, callback)

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        await self._presets.set_headers(None, headers)

    async def route(self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None) -> None:
        """As `Page.route`, for every page and popup. A page's own routes are asked first."""
        await self._router.add(None, url, handler, times)

    async def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None:
        await self._router.remove(None, url, handler)

    async def unroute_all(self) -> None:
        await self._router.remove(None, None, None)

    def on(self, event: str, f: Handler[Any]) -> None:
        """`page`, or one of these in any page: `console`, `dialog`, and those about requests."""
        self._listeners.add(event, f)

    def once(self, event: str, f: Handler[Any]) -> None:
        self._listeners.add(event, f, once=True)

    def remove_listener(self, event: str, f: Handler[Any]) -> None:
        self._listeners.remove(event, f)

    def expect_page(
        self, predicate: Predicate[Page] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Page]]:
        """Around what makes one of its pages open another."""
        if not self.pages:
            raise UsageError("The context has no page that could open another. Use `new_page()`.")
        driver = self.pages[0]._driver
        return self._listeners.expecting("page", predicate, driver, driver.attempt("context.expect_page()", timeout))

    @property
    def _is_closed(self) -> bool:
        return self._closed.is_set()

    async def _live(self, task_status: trio.TaskStatus[None]) -> None:
        """It ends when the context is closed, or the browser's block ends."""
        with contextlib.ExitStack() as stack:
            stack.callback(self._closed.set)
            stack.callback(self._drop_handlers)
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cdp-replay-", ignore_cleanup_errors=True))
            settings = attrs.evolve(self._settings, downloads=Path(folder))
            async with self._shared.browser.tabs(
                isolated=self._is_isolated, scripts=scripts.LOCATE, settings=settings
            ) as self._tabs:
                await self._set_up()
                task_status.started()
                try:
                    await self._closing.wait()
                finally:
                    with trio.CancelScope(shield=True):
                        await self._wind_up()

    async def _set_up(self) -> None:
        group, shared = self._tabs, self._shared
        self._listeners = Listeners(group, _EVENTS, self._report)
        self._presets = Presets(group, self._options.get("extra_http_headers", {}), shared.redactor)
        self._router = Router(group, lambda tab: self._page_of(tab)._driver, shared.base_url)
        self._keeper = StateKeeper(group, self._state)
        self._jar = CookieJar(group, self._keeper)
        shared.notes.append(self._router.unanswered)
        group.subscribe(self._on_event)
        if self._state:
            storage_state.teach(shared.redactor, self._state)
        await self._keeper.restore()

    async def _wind_up(self) -> None:
        for page in self.pages:
            await self._close_tab(page)
        for page in list(self._pages.values()):
            await page._driver.wind_up()
        if self._shared.options.evidence and folders.prune_is_due():
            from cdp_replay.evidence.retention import prune_quietly

            prune_quietly()

    def _drop_handlers(self) -> None:
        for page in self._pages.values():
            page._listeners.drop_due()
        if self._pages:
            self._listeners.drop_due()

    async def _open_page(self) -> Page:
        self._require_open()
        async with self._shared.replaying:
            page = self._page_of(await self._tabs.open())
        self._listeners.emit("page", page)
        return page

    async def _close(self) -> None:
        self._closing.set()
        await self._closed.wait()

    async def _close_page(self, page: Page) -> None:
        await (self._close() if self._is_one_page and page._tab.number == 1 else self._close_tab(page))

    async def _close_tab(self, page: Page) -> None:
        self._router.give_up(page._tab)
        await page._driver.wind_up()
        with trio.move_on_after(_CLOSE_SECONDS), contextlib.suppress(BrowserError):
            if not page.is_closed():
                await page._tab.close()

    def _require_open(self) -> None:
        if self._closing.is_set() or self._is_closed:
            raise UsageError(
                "The context is closed. Open another with `browser.new_page()` or `browser.new_context()`."
            )

    def _open_jar(self) -> CookieJar:
        self._require_open()
        return self._jar

    async def _expose(self, tab: tabs.Page | None, name: str, callback: Callback) -> None:
        self._require_open()
        if not (isinstance(name, str) and name and callable(callback)):
            raise UsageError("`expose_function()` takes a name and then a function.")
        await self._presets.add(tab, ExposedFunction(name, callback, self._listeners.start).install)

    def _page_of(self, tab: tabs.Page) -> Page:
        if tab not in self._pages:
            self._pages[tab] = Page(self, Driver(tab, self._shared))
        return self._pages[tab]

    def _report(self, fault: Exception) -> None:
        for page in self.pages[:1] or list(self._pages.values())[:1]:
            page._driver.report(fault)

    def _hand_choosers_over(self) -> None:
        """While a tab is recorded in a window, a person may be at work there, who needs the browser's own dialogs."""
        is_recorded = any(set(scripts.CAPTURE) <= set(group.scripts) for group in self._tabs.borrowers)
        had_a_person, self._has_a_person = self._has_a_person, is_recorded and not self._shared.browser.headless
        if had_a_person or self._has_a_person:
            self._tabs.intercept_choosers(enabled=not self._has_a_person)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.BorrowersChanged | events.SessionAttached):
            self._hand_choosers_over()
        elif isinstance(event, events.PageOpened):
            if not (self._is_reading_state and event.page.opener is None):  # That tab is there for a moment.
                self._page_of(event.page)
                if not event.page.main.starts_bare:
                    self._tabs.start_soon(self._announce, event.page)
        elif (tab := events.page_in(event)) and tab in self._pages:
            # A tab that was opened only for a download closes by itself, so the download is its opener's.
            is_openers = isinstance(event, events.DownloadStarted) and not tab.main.documents
            page = self._pages.get(tab.opener, self._pages[tab]) if is_openers and tab.opener else self._pages[tab]
            page._on_event(event)
            if isinstance(event, events.PageClosed) and not self._closing.is_set():
                self._tabs.start_soon(page._driver.wind_up_when_free)

    async def _announce(self, tab: tabs.Page) -> None:
        """A tab that a page opens starts blank. It is told of once it has left that, unless it is meant to stay so."""
        main, driver = tab.main, self._pages[tab]._driver
        await self._tabs.until(lambda: main.documents or main.navigation or tab.gone, _BLANK_POPUP_SECONDS)
        await self._tabs.until(lambda: not main.navigation or tab.gone, driver.seconds(navigates=True))
        if tab.opener and tab.opener in self._pages:
            self._pages[tab.opener]._listeners.emit("popup", self._pages[tab])
        self._listeners.emit("page", self._pages[tab])


def _settings_of(options: ContextArguments) -> Settings:
    viewport = options.get("viewport", _VIEWPORT)
    locale, timezone, credentials = options.get("locale", ""), options.get("timezone_id", ""), None
    check_context(Context(locale=locale, timezone=timezone))
    if given := options.get("http_credentials"):
        if not (origin := origin_of(given.get("origin") or options.get("base_url", ""))):
            raise UsageError("`http_credentials` go to one site only. Give them an `origin`, or give a `base_url`.")
        credentials = Credentials(given["username"], given["password"], frozenset([origin]))
    return Settings(
        viewport=size_of(viewport) if viewport else None,
        locale=locale,
        timezone=timezone,
        permissions=tuple(options.get("permissions", ())),
        credentials=credentials,
        user_agent=options.get("user_agent", ""),
        driven=True,
    )
