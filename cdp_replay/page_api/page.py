"""One tab, as a program drives it."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from types import TracebackType
from typing import TYPE_CHECKING, Any, Literal, Self, overload

import trio

from cdp_replay.browser import browser as plain
from cdp_replay.browser import events
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import emulation
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import PageError, UsageError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page_api import loading, pictures, user_scripts
from cdp_replay.page_api.attempts import Attempt, seconds_in
from cdp_replay.page_api.devices import InputDevices, Keyboard, Mouse
from cdp_replay.page_api.driver import Driver
from cdp_replay.page_api.exposed import Callback
from cdp_replay.page_api.finding import Chain
from cdp_replay.page_api.frames import Document, Frame
from cdp_replay.page_api.listeners import EventInfo, Handler, Listeners, Predicate, result_of
from cdp_replay.page_api.messages import Request, Response, is_the_browsers_own
from cdp_replay.page_api.occurrences import ConsoleMessage, Dialog, Download, FileChooser
from cdp_replay.page_api.page_run import Gesture
from cdp_replay.page_api.routes import RouteHandler, UrlMatch
from cdp_replay.page_api.selectors import address_test
from cdp_replay.page_api.values import (
    FilePath,
    FloatRect,
    PdfMargins,
    Text,
    Timeout,
    ViewportSize,
    WaitUntil,
    check_choice,
    size_of,
)
from cdp_replay.player.job import Job
from cdp_replay.recipe import steps, templates

if TYPE_CHECKING:
    from cdp_replay.page_api.context import BrowserContext

EVENTS = (
    "close", "console", "crash", "dialog", "domcontentloaded", "download", "filechooser", "framenavigated", "load",
    "pageerror", "popup", "request", "requestfailed", "requestfinished", "response",
)  # fmt: skip
_PageEvent = Literal["close", "crash", "domcontentloaded", "load", "popup"]
_RequestEvent = Literal["request", "requestfailed", "requestfinished"]


class Page(Document):
    """A tab. Every `timeout` here is in milliseconds, or a `timedelta`.

    Its calls have a replay's checks, deadlines and evidence, and are outside the ledger: a click that is made twice is
    sent twice. For what must happen once, use `replay(…, page=page)`.
    """

    keyboard: Keyboard
    mouse: Mouse

    def __init__(self, context: BrowserContext, driver: Driver) -> None:
        tab = driver.tab
        super().__init__(driver, InputDevices(tab), Chain(tab.main))
        self._context, self._tab, self._viewport = context, tab, tab.tabs.settings.viewport
        driver.page = self
        self._listeners = Listeners(tab.tabs, EVENTS, driver.report)
        self.keyboard, self.mouse = Keyboard(driver, self._devices), Mouse(driver, self._devices)
        tab.cdp.on(page_domain.LOAD_EVENT_FIRED, lambda _: self._emit("load", self))
        tab.cdp.on(page_domain.DOM_CONTENT_EVENT_FIRED, lambda _: self._emit("domcontentloaded", self))

    def __repr__(self) -> str:
        return f"<Page {self.url}>"

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        with trio.CancelScope(shield=True):
            await self._context._close_page(self)
        if error is None:
            self._driver.raise_fault()

    @property
    def cdp(self) -> CDPSession:
        """The tab's raw session."""
        return self._tab.cdp

    @property
    def id(self) -> str:
        """The tab's target id."""
        return self._tab.id

    @property
    def context(self) -> BrowserContext:
        """What it shares with its popups, such as the cookies."""
        return self._context

    @property
    def main_frame(self) -> Frame:
        return Frame(self._driver, self._devices, self._tab.main)

    @property
    def frames(self) -> list[Frame]:
        return [Frame(self._driver, self._devices, frame) for frame in self._tab.frames.values()]

    @property
    def viewport_size(self) -> ViewportSize | None:
        return {"width": self._viewport[0], "height": self._viewport[1]} if self._viewport else None

    def frame(self, name: str | None = None, *, url: Text | None = None) -> Frame | None:
        """The frame with this name, or whose address fits, as things stand."""
        if name is None and url is None:
            raise UsageError("Give the frame's `name` or its `url`.")
        fits = address_test(url, self._driver.shared.base_url) if url else None
        return next((each for each in self.frames if name in (None, each.name) and (not fits or fits(each.url))), None)

    async def opener(self) -> Page | None:
        """The page that opened this one, while that is open."""
        await trio.lowlevel.checkpoint()
        opener = self._tab.opener
        return self._context._page_of(opener) if opener and not opener.gone else None

    def is_closed(self) -> bool:
        return bool(self._tab.gone or self._tab.cdp.closed)

    async def close(self) -> None:
        """Give a write that is under way a moment for its answer, and close the tab."""
        await self._context._close_page(self)
        self._driver.raise_fault()

    async def bring_to_front(self) -> None:
        await self._driver.ask(
            self._attempt("bring_to_front()", None), lambda _: self.cdp.send(page_domain.bring_to_front())
        )

    # Settings.

    def set_default_timeout(self, timeout: Timeout) -> None:
        """In milliseconds. It is 30,000 at first."""
        self._driver.timeouts.any = seconds_in(timeout, 0)

    def set_default_navigation_timeout(self, timeout: Timeout) -> None:
        self._driver.timeouts.navigation = seconds_in(timeout, 0)

    async def set_viewport_size(self, viewport_size: ViewportSize) -> None:
        width, height = size_of(viewport_size)
        resize = emulation.set_device_metrics_override(width=width, height=height, device_scale_factor=0, mobile=False)
        await self._driver.ask(self._attempt("set_viewport_size()", None), lambda _: self.cdp.send(resize))
        self._viewport = width, height

    async def set_extra_http_headers(self, headers: Mapping[str, str]) -> None:
        """For every request of this page, to whatever site."""
        await self._context._presets.set_headers(self._tab, headers)

    async def add_init_script(self, script: str | None = None, *, path: FilePath | None = None) -> None:
        """Run it in every document to come, before the document's own scripts."""
        await self._context._presets.add_script(self._tab, user_scripts.source_of(script, path))

    async def expose_function(self, name: str, callback: Callback) -> None:
        """Give every frame, of any site, a function that promises `callback`'s result. JSON values travel."""
        await self._context._expose(self._tab, name, callback)

    async def emulate_media(
        self,
        *,
        media: Literal["print", "screen"] | None = None,
        color_scheme: Literal["dark", "light"] | None = None,
        reduced_motion: Literal["no-preference", "reduce"] | None = None,
    ) -> None:
        """What is left out is no longer emulated."""
        features = {"prefers-color-scheme": color_scheme, "prefers-reduced-motion": reduced_motion}
        command = emulation.set_emulated_media(
            media=media or "", features=[{"name": name, "value": value or ""} for name, value in features.items()]
        )
        await self._driver.ask(self._attempt("emulate_media()", None), lambda _: self.cdp.send(command))

    # Going places.

    async def goto(
        self, url: str, *, timeout: Timeout = None, wait_until: WaitUntil | None = None, referer: str | None = None
    ) -> Response | None:
        """Open an address, and wait for its `load`. An error status is no failure: the response has it."""
        address = loading.whole_address(url, self._driver.shared.base_url)
        step = steps.Navigate(url=templates.literal(address))
        call = f"goto({address[:200]!r})"
        return await self._load(
            call, step, timeout, wait_until, lambda attempt: loading.open_address(attempt, address, referer)
        )

    async def reload(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None:
        """It refuses where that would send a form again."""
        return await self._load(
            "reload()", steps.Reload(), timeout, wait_until, lambda attempt: loading.move(attempt, 0)
        )

    async def go_back(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None:
        return await self._load(
            "go_back()", steps.Back(), timeout, wait_until, lambda attempt: loading.move(attempt, -1)
        )

    async def go_forward(self, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> Response | None:
        return await self._load(
            "go_forward()", steps.Forward(), timeout, wait_until, lambda attempt: loading.move(attempt, 1)
        )

    # Routes.

    async def route(self, url: UrlMatch, handler: RouteHandler, *, times: int | None = None) -> None:
        """Hand the requests that fit to `handler`. The route that was set last is asked first."""
        await self._context._router.add(self._tab, url, handler, times)

    async def unroute(self, url: UrlMatch, handler: RouteHandler | None = None) -> None:
        await self._context._router.remove(self._tab, url, handler)

    async def unroute_all(self) -> None:
        await self._context._router.remove(self._tab, None, None)

    # Pictures.

    async def screenshot(
        self,
        *,
        timeout: Timeout = None,
        type: pictures.ImageType | None = None,
        path: FilePath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
        full_page: bool | None = None,
        clip: FloatRect | None = None,
    ) -> bytes:
        """The page as it is, with nothing masked."""
        kind = pictures.image_type(type, path, quality)

        def work(attempt: Attempt) -> Awaitable[bytes]:
            return pictures.screenshot(
                self._tab, kind, quality, clip=clip, full_page=bool(full_page), omit_background=bool(omit_background)
            )

        return pictures.saved(await self._driver.ask(self._attempt("screenshot()", timeout), work), path)

    async def pdf(
        self,
        *,
        scale: float | None = None,
        display_header_footer: bool | None = None,
        header_template: str | None = None,
        footer_template: str | None = None,
        print_background: bool | None = None,
        landscape: bool | None = None,
        page_ranges: str | None = None,
        format: str | None = None,
        width: str | float | None = None,
        height: str | float | None = None,
        prefer_css_page_size: bool | None = None,
        margin: PdfMargins | None = None,
        path: FilePath | None = None,
        outline: bool | None = None,
        tagged: bool | None = None,
    ) -> bytes:
        """The page as it prints. `format` is a paper's name, such as `A4`."""
        printing = page_domain.print_to_pdf(
            scale=scale,
            display_header_footer=display_header_footer,
            header_template=header_template,
            footer_template=footer_template,
            print_background=print_background,
            landscape=landscape,
            page_ranges=page_ranges,
            prefer_css_page_size=prefer_css_page_size,
            generate_document_outline=outline,
            generate_tagged_pdf=bool(tagged or outline),
            **pictures.paper(format, width, height, margin),
        )
        printed = await self._driver.ask(self._attempt("pdf()", None), lambda _: self.cdp.send(printing))
        return pictures.saved(base64.b64decode(printed["data"]), path)

    # Events.

    @overload
    def on(self, event: _PageEvent, f: Handler[Page]) -> None: ...
    @overload
    def on(self, event: _RequestEvent, f: Handler[Request]) -> None: ...
    @overload
    def on(self, event: Literal["response"], f: Handler[Response]) -> None: ...
    @overload
    def on(self, event: Literal["console"], f: Handler[ConsoleMessage]) -> None: ...
    @overload
    def on(self, event: Literal["dialog"], f: Handler[Dialog]) -> None: ...
    @overload
    def on(self, event: Literal["download"], f: Handler[Download]) -> None: ...
    @overload
    def on(self, event: Literal["filechooser"], f: Handler[FileChooser]) -> None: ...
    @overload
    def on(self, event: Literal["framenavigated"], f: Handler[Frame]) -> None: ...
    @overload
    def on(self, event: Literal["pageerror"], f: Handler[PageError]) -> None: ...
    def on(self, event: str, f: Handler[Any]) -> None:
        """Call `f`, plain or `async`, at each such event. The page's current or next call raises what it raises."""
        self._listeners.add(event, f)

    def once(self, event: str, f: Handler[Any]) -> None:
        self._listeners.add(event, f, once=True)

    def remove_listener(self, event: str, f: Handler[Any]) -> None:
        self._listeners.remove(event, f)

    def expect_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        """Around what causes the event. The block ends once that has come, and `await info.value` gives it."""
        return self._expect(f"expect_event({event!r})", event, predicate, timeout)

    async def wait_for_event(
        self, event: str, predicate: Predicate[Any] | None = None, *, timeout: Timeout = None
    ) -> Any:
        async with self._expect(f"wait_for_event({event!r})", event, predicate, timeout) as info:
            return await info.value

    def expect_popup(
        self, predicate: Predicate[Page] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Page]]:
        return self._expect("expect_popup()", "popup", predicate, timeout)

    def expect_download(
        self, predicate: Predicate[Download] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Download]]:
        return self._expect("expect_download()", "download", predicate, timeout)

    def expect_file_chooser(
        self, predicate: Predicate[FileChooser] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[FileChooser]]:
        return self._expect("expect_file_chooser()", "filechooser", predicate, timeout)

    def expect_console_message(
        self, predicate: Predicate[ConsoleMessage] | None = None, *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[ConsoleMessage]]:
        return self._expect("expect_console_message()", "console", predicate, timeout)

    def expect_request(
        self, url_or_predicate: Text | Predicate[Request], *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Request]]:
        return self._expect(f"expect_request({url_or_predicate!r})", "request", self._by_url(url_or_predicate), timeout)

    def expect_response(
        self, url_or_predicate: Text | Predicate[Response], *, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Response]]:
        return self._expect(
            f"expect_response({url_or_predicate!r})", "response", self._by_url(url_or_predicate), timeout
        )

    def expect_navigation(
        self, *, url: UrlMatch | None = None, wait_until: WaitUntil | None = None, timeout: Timeout = None
    ) -> AbstractAsyncContextManager[EventInfo[Response | None]]:
        check_choice("wait_until", wait_until, loading.STATES)
        return self._expect_navigation(url or "**", wait_until or "load", timeout)

    @contextlib.asynccontextmanager
    async def _expect_navigation(
        self, url: UrlMatch, state: WaitUntil, timeout: Timeout
    ) -> AsyncIterator[EventInfo[Response | None]]:
        fits, documents = (
            url if callable(url) else address_test(url, self._driver.shared.base_url),
            self._tab.main.documents,
        )

        async def arrive(attempt: Attempt) -> Response | None:
            attempt.note("wrong_place", "the page went to no such address")
            while True:
                await attempt.until(lambda: heard)
                if heard.popleft() == self.main_frame and await result_of(fits(self.url)):
                    await loading.reach(attempt, self._tab.main, state)
                    return self._response_since(documents)

        with self._listeners.collecting("framenavigated") as heard:
            info = EventInfo(arrive, self._driver, self._attempt("expect_navigation()", timeout, navigates=True))
            yield info
            await info.value

    def _expect(
        self, call: str, event: str, predicate: Predicate[Any] | None, timeout: Timeout
    ) -> AbstractAsyncContextManager[EventInfo[Any]]:
        return self._listeners.expecting(event, predicate, self._driver, self._attempt(call, timeout))

    def _by_url(self, given: Text | Predicate[Any]) -> Predicate[Any]:
        if callable(given):
            return given
        fits = address_test(given, self._driver.shared.base_url)
        return lambda message: fits(message.url)

    async def _load(
        self,
        call: str,
        step: steps.Step,
        timeout: Timeout,
        wait_until: WaitUntil | None,
        begin: Callable[[Attempt], Awaitable[bool]],
    ) -> Response | None:
        check_choice("wait_until", wait_until, loading.STATES)
        responses: list[Response | None] = [None]

        async def work(gesture: Gesture) -> None:
            documents = self._tab.main.documents
            gesture.context.begin_input(opens_an_address=True)
            if await begin(gesture.attempt):
                responses[0] = self._response_since(documents)
                await loading.reach(gesture.attempt, self._tab.main, wait_until or "load")

        await self._driver.act(self._attempt(call, timeout, navigates=True), step, work)
        return responses[0]

    def _response_since(self, documents: int) -> Response | None:
        group = self._tab.tabs
        assert isinstance(group, Tabs)
        document = group.documents.get(self._tab.id) if self._tab.main.documents > documents else None
        return Response(document, self._driver) if document and document.response else None

    @property
    def _redactor(self) -> Redactor:
        return self._driver.shared.redactor

    @property
    def _holds_writes(self) -> bool:
        return self._driver.holds_writes

    @contextlib.asynccontextmanager
    async def _lend(self, job: Job) -> AsyncIterator[tuple[Job, plain.Browser]]:
        async with self._driver.lend(job) as in_this_tab:
            yield in_this_tab, self._driver.shared.browser

    def _hears(self, name: str) -> bool:
        return self._listeners.hears(name) or self._context._listeners.hears(name)

    def _emit(self, name: str, value: object) -> None:
        self._listeners.emit(name, value)
        if name != "close":
            self._context._listeners.emit(name, value)

    def _on_event(self, event: events.TabEvent) -> None:
        driver = self._driver
        match event:
            case events.RequestStarted() | events.RequestAnswered() | events.RequestEnded():
                self._on_request(event)
            case events.Console(level="pageerror"):
                self._emit("pageerror", PageError(event.text.partition("\n    at ")[0], "bad_step"))
            case events.Console():
                self._emit("console", ConsoleMessage(event))
            case events.Navigated():
                self._emit("framenavigated", Frame(driver, self._devices, event.frame))
            case events.DownloadStarted():
                self._emit("download", Download(event.download, driver))
            case events.FileChooser() if not self._is_in_a_replay():
                self._emit("filechooser", FileChooser(event, driver))
            case events.DialogOpened() if not self._is_in_a_replay():
                self._on_dialog(event)
            case events.PageClosed():
                self._emit("crash" if event.page.gone == "crashed" else "close", self)

    def _on_request(self, event: events.RequestStarted | events.RequestAnswered | events.RequestEnded) -> None:
        exchange = event.exchange
        if is_the_browsers_own(exchange):
            return
        if isinstance(event, events.RequestAnswered):
            self._emit("response", Response(exchange, self._driver))
        else:
            ending = (
                "requestfailed"
                if exchange.error and not (exchange.status and exchange.was_given_up)
                else "requestfinished"
            )
            self._emit(
                "request" if isinstance(event, events.RequestStarted) else ending, Request(exchange, self._driver)
            )

    def _on_dialog(self, opened: events.DialogOpened) -> None:
        if self._hears("dialog"):
            dialog = Dialog(opened, self._driver)
            self._tab.tabs.start_soon(dialog._dismiss_if_forgotten)
            self._emit("dialog", dialog)
        elif self._driver.is_acting or not self._context._has_a_person:
            # An alert has only one answer, and leaving the page is what the program asked for. Nothing else gets a yes.
            self._tab.answer_dialog(opened.type in ("alert", "beforeunload"))

    def _is_in_a_replay(self) -> bool:
        """A replay answers the dialogs and choosers of its own tabs, as its recipe says."""
        return any(page._driver.has_lent(self._tab) for page in self._context._pages.values())
