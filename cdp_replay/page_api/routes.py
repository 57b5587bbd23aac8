"""A program's routes. They see only what the write gate has let through, and it sees again whatever they change."""

from __future__ import annotations

import base64
import inspect
import json as json_module
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.interception import Interception, PausedRequest
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import Command, Pending
from cdp_replay.cdp.domains import fetch, network
from cdp_replay.errors import CommandFailed, PageError, PageTimeout, TargetGone, UsageError
from cdp_replay.page_api.driver import Driver
from cdp_replay.page_api.listeners import Predicate, result_of
from cdp_replay.page_api.messages import APIResponse, Request, is_the_browsers_own, lowered
from cdp_replay.page_api.selectors import address_test
from cdp_replay.page_api.user_scripts import read_file
from cdp_replay.page_api.values import FilePath, Text, check_choice
from cdp_replay.recipe.addresses import origin_of

UrlMatch = Text | Predicate[str]
PostData = str | bytes | Mapping[str, Any] | list[Any]

_REASONS = (
    "Aborted", "AccessDenied", "AddressUnreachable", "BlockedByClient", "BlockedByResponse", "ConnectionAborted",
    "ConnectionClosed", "ConnectionFailed", "ConnectionRefused", "ConnectionReset", "InternetDisconnected",
    "NameNotResolved", "TimedOut", "Failed",
)  # fmt: skip
_ABOUT_THE_WIRE = ("content-length", "content-encoding", "transfer-encoding")


class Route:
    """A request that is paused for a handler, which ends it with `fulfill`, `abort`, `continue_` or `fallback`."""

    def __init__(
        self, paused: PausedRequest, changes: Mapping[str, Any], interception: Interception, driver: Driver
    ) -> None:
        self._paused, self._changes, self._interception, self._driver = paused, dict(changes), interception, driver
        self._is_ended = self._falls_back = self._is_fetching = self._is_given_up = False
        self._fetched: APIResponse | None = None

    def __repr__(self) -> str:
        return f"<Route {self._paused.method} {self._paused.url}>"

    @property
    def request(self) -> Request:
        changed = self._paused.changed(self._changes)
        headers = {each["name"]: each["value"] for each in self._changes.get("headers", ())} or changed.headers
        return Request(attrs.evolve(changed, headers=headers), self._driver)

    async def fulfill(
        self,
        *,
        status: int | None = None,
        headers: Mapping[str, str] | None = None,
        body: str | bytes | None = None,
        json: Any = None,
        path: FilePath | None = None,
        content_type: str | None = None,
        response: APIResponse | None = None,
    ) -> None:
        """Answer it in the site's place. What is not given comes from `response`, if there is one."""
        if sum(given is not None for given in (body, json, path)) > 1:
            raise UsageError("Give one of `body`, `json` and `path`.")
        if not isinstance(body, str | bytes | None):
            raise UsageError(f"`body` is text or bytes, not a {type(body).__name__}. For data, use `json=`.")
        changes = (status, headers, body, json, path, content_type)
        if response is not None and response is self._fetched and all(change is None for change in changes):
            # The site's own answer goes on, so a replay can still judge its write by it.
            await self._end(lambda: self._interception.let_go(self._paused, {}))
            return
        given = lowered(
            {
                name: str(value)
                for name, value in (response.headers if response and headers is None else headers or {}).items()
            }
        )
        given = {name: value for name, value in given.items() if name not in _ABOUT_THE_WIRE}
        if json is not None:
            body, kind = _as_json(json), "application/json"
        elif path is not None:
            body, kind = read_file(path), mimetypes.guess_type(path)[0] or "application/octet-stream"
        else:
            body, kind = (await response.body() if response else b"") if body is None else body, ""
        kind = content_type or given.get("content-type", kind)
        if isinstance(body, str) and not body.isascii() and "charset" not in kind:  # It is about to be UTF-8.
            kind = f"{kind or ('text/html' if self._paused.type == 'Document' else 'text/plain')}; charset=utf-8"
        content = body.encode() if isinstance(body, str) else body
        given |= {"content-length": str(len(content))} | ({"content-type": kind} if kind else {})
        code = status or (response.status if response else 200)
        await self._end(
            lambda: self._interception.answer(self._paused, _fulfilment(self._paused, code, given, content))
        )

    async def abort(self, error_code: str | None = None) -> None:
        """Fail it, as `failed`, `aborted`, `timedout`, `connectionrefused` or another of the browser's reasons."""
        reasons: dict[str, Any] = {reason.lower(): reason for reason in _REASONS}
        check_choice("error_code", error_code, tuple(reasons))
        failing = fetch.fail_request(request_id=self._paused.id, error_reason=reasons[error_code or "failed"])
        await self._end(lambda: self._interception.answer(self._paused, failing))

    async def continue_(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> None:
        """Send it, with these changes, past any other route."""
        self._change(url, method, headers, post_data)
        await self._end(lambda: self._interception.let_go(self._paused, self._changes))

    async def fallback(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> None:
        """Leave it, with these changes, to the route that was set before this one. After the last it is sent."""
        self._change(url, method, headers, post_data)
        self._falls_back = True
        await self._end(lambda: None)

    async def fetch(
        self,
        *,
        url: str | None = None,
        method: str | None = None,
        headers: Mapping[str, str] | None = None,
        post_data: PostData | None = None,
    ) -> APIResponse:
        """Send it, and get the answer before the page does, to pass on with `fulfill(response=…)`."""
        if self._is_ended or self._is_fetching or self._paused.has_left:
            raise UsageError("The route's request has been dealt with or sent already, and it is sent only once.")
        self._change(url, method, headers, post_data)
        tab, answers, sent = self._driver.tab, list[Any](), self._paused.changed(self._changes)

        def on_answer(paused: PausedRequest, event: Any) -> None:
            self._paused, self._changes, self._is_fetching = paused, {}, False
            answers.append(event)
            if self._is_ended:
                self._abort_paused()
            tab.tabs.wake()

        self._is_fetching = True
        if (pending := self._interception.let_go(self._paused, self._changes, on_answer)) is None:
            self._is_ended = True
            raise PageError(f"The write gate held back {sent.method} {sent.url.partition('?')[0]}.", "write_unsent")
        await _obeyed(pending)
        await tab.tabs.until(lambda: answers or tab.gone)
        if not answers or self._is_ended or "responseStatusCode" not in answers[0]:
            why = answers[0].get("responseErrorReason", "its route was given up") if answers else "the tab closed"
            raise PageError(f"{sent.method} {sent.url.partition('?')[0]} failed: {why}.", "server_error")
        status, body, heard = answers[0]["responseStatusCode"], b"", dict[str, str]()
        if not 300 <= status < 400:  # The browser has no body for a redirect.
            reply = await self._paused.session.send(fetch.get_response_body(request_id=self._paused.id))
            body = base64.b64decode(reply["body"]) if reply["base64Encoded"] else reply["body"].encode()
        for each in answers[0].get("responseHeaders", ()):
            name = each["name"].lower()
            heard[name] = f"{heard[name]}\n{each['value']}" if name in heard else each["value"]
        self._fetched = APIResponse(sent.url, status, answers[0].get("responseStatusText", ""), heard, body)
        return self._fetched

    def _change(
        self, url: str | None, method: str | None, headers: Mapping[str, str] | None, data: PostData | None
    ) -> None:
        if url is not None and urlsplit(url).scheme != urlsplit(self._paused.url).scheme:
            raise UsageError(f"A route's `url` is a whole address with the request's own scheme, not {url!r}.")
        changes: dict[str, Any] = {"url": url, "method": method}
        if headers is not None:
            changes["headers"] = [{"name": name, "value": str(value)} for name, value in headers.items()]
        if data is not None:
            content = data if isinstance(data, bytes) else (data if isinstance(data, str) else _as_json(data)).encode()
            changes["postData"] = base64.b64encode(content).decode()
        self._changes |= {name: value for name, value in changes.items() if value is not None}

    async def _end(self, send: Callable[[], Pending[Any] | None]) -> None:
        if self._is_ended:
            raise UsageError("The route's request has been dealt with already.")
        pending, self._is_ended = send(), True
        self._driver.tab.tabs.wake()
        await _obeyed(pending)

    def _give_up(self) -> None:
        """A request that nobody has ruled on must not leave."""
        if not self._is_ended:
            self._is_ended, self._is_given_up, self._falls_back = True, True, False
            if not self._is_fetching:
                self._abort_paused()
            self._driver.tab.tabs.wake()

    def _abort_paused(self) -> None:
        self._interception.answer(self._paused, fetch.fail_request(request_id=self._paused.id, error_reason="Aborted"))


RouteHandler = Callable[[Route], Awaitable[object] | object] | Callable[[Route, Request], Awaitable[object] | object]


@attrs.define(eq=False)
class _Entry:
    tab: Page | None
    """None for every page of the context."""
    url: UrlMatch
    fits: Predicate[str]
    handler: Callable[..., Awaitable[object] | object]
    times: int | None


class Router:
    """The routes of one context and of its pages."""

    def __init__(self, tabs: Tabs, driver_of: Callable[[Page], Driver], base_url: str) -> None:
        self._tabs, self._driver_of, self._base_url = tabs, driver_of, base_url
        self._entries: list[_Entry] = []
        self._open: dict[Route, Page] = {}
        tabs.subscribe(self._on_event)

    async def add(self, tab: Page | None, url: UrlMatch, handler: RouteHandler, times: int | None) -> None:
        if not callable(handler):
            raise UsageError(f"A route's handler is a function that takes the route, not {handler!r}.")
        fits = url if callable(url) else address_test(url, self._base_url)
        await self._replace([*self._entries, _Entry(tab, url, fits, handler, times)])

    async def remove(self, tab: Page | None, url: UrlMatch | None, handler: RouteHandler | None) -> None:
        def is_meant(entry: _Entry) -> bool:
            return entry.tab is tab and url in (None, entry.url) and handler in (None, entry.handler)

        await self._replace([entry for entry in self._entries if not is_meant(entry)])

    def give_up(self, tab: Page) -> None:
        """Before the tab closes: the browser may send what is still paused then."""
        for route in [route for route, page in self._open.items() if page is tab]:
            route._give_up()

    def unanswered(self, tab: Page) -> list[str]:
        paused = [route._paused for route, page in self._open.items() if page is tab and not route._is_ended]
        return [f"a route's handler has not dealt with {each.method} {each.url[:200]}" for each in paused[:5]]

    async def _replace(self, entries: list[_Entry]) -> None:
        was_on, self._entries = bool(self._entries), entries
        if was_on != bool(entries):
            for session in (session for page in self._tabs.open_pages for session in page.sessions):
                session.send(network.set_cache_disabled(cache_disabled=bool(entries)))  # What is cached never pauses.
        await self._tabs.interception.route_with(self._take if entries else None)

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SessionAttached) and self._entries:
            event.session.send(network.set_cache_disabled(cache_disabled=True))

    def _take(self, paused: PausedRequest) -> bool:
        tab = next((page for page in self._tabs.open_pages if paused.session in page.sessions), None)
        entries = [entry for owner in (tab, None) for entry in reversed(self._entries) if entry.tab is owner]
        may_fit = any(callable(entry.url) or entry.fits(paused.url) for entry in entries)
        if tab is None or is_the_browsers_own(paused) or not may_fit:
            return False
        self._tabs.start_soon(self._offer, paused, tab, entries)
        return True

    async def _offer(self, paused: PausedRequest, tab: Page, entries: list[_Entry]) -> None:
        driver, interception, changes = self._driver_of(tab), self._tabs.interception, dict[str, Any]()
        for entry in entries:
            route = Route(paused, changes, interception, driver)
            self._open[route] = tab
            self._tabs.start_soon(self._handle, entry, route)
            try:
                await self._await_end(route, driver)
            finally:
                del self._open[route]
            if not route._falls_back:
                return
            paused, changes = route._paused, route._changes
        interception.let_go(paused, changes)

    async def _await_end(self, route: Route, driver: Driver) -> None:
        seconds, paused = driver.seconds(), route._paused
        if not await self._tabs.until(lambda: route._is_ended or driver.tab.gone, seconds):
            route._give_up()
            what = f"A route's handler did not deal with {paused.method} {paused.url} in {seconds * 1000:g} ms"
            advice = "so it was aborted. End each route with `fulfill()`, `abort()`, `continue_()` or `fallback()`."
            driver.report(PageTimeout(driver.shared.redactor.scrub(f"{what}, {advice}"), "stopped"))

    async def _handle(self, entry: _Entry, route: Route) -> None:
        paused = route._paused
        try:
            if not await result_of(entry.fits(route.request.url)) or entry.times == 0:
                await route.fallback()
            elif paused.method == "OPTIONS" and (asked := route.request.headers.get("access-control-request-method")):
                # The browser asks the site for leave first, and a site that is only a route cannot give it.
                names = route.request.headers.get("access-control-request-headers", "*")
                await route.fulfill(
                    status=204, headers={"access-control-allow-methods": asked, "access-control-allow-headers": names}
                )
            else:
                entry.times = entry.times and entry.times - 1
                await result_of(entry.handler(*(route, route.request)[: _arguments_of(entry.handler)]))
        except Exception as error:
            is_moot = route._driver.tab.gone or route._is_given_up
            was_wanted = not (is_moot and isinstance(error, TargetGone | PageError))
            route._give_up()
            if was_wanted:
                route._driver.report(error)


def _arguments_of(handler: Callable[..., object]) -> int:
    """A handler gets the request too, if it needs a second argument."""
    try:
        inspect.signature(handler).bind(None)
    except TypeError:
        return 2
    except ValueError:  # It is built in, and does not say.
        pass
    return 1


def _fulfilment(paused: PausedRequest, status: int, headers: dict[str, str], content: bytes) -> Command[Any]:
    origin = lowered(paused.headers).get("origin")
    if origin and origin != origin_of(paused.url) and "access-control-allow-origin" not in headers:
        headers = {**headers, "access-control-allow-origin": origin, "access-control-allow-credentials": "true"}
    return fetch.fulfill_request(
        request_id=paused.id,
        response_code=status,
        response_phrase=next((each.phrase for each in HTTPStatus if each == status), "Unknown"),
        response_headers=[
            {"name": name, "value": line} for name, value in headers.items() for line in value.split("\n")
        ],
        body=base64.b64encode(content).decode(),
    )


def _as_json(value: object) -> str:
    try:
        return json_module.dumps(value)
    except (TypeError, ValueError) as error:
        raise UsageError(f"A route cannot send this as JSON: {error}.") from None


async def _obeyed(pending: Pending[Any] | None) -> None:
    """A request that the page has given up meanwhile, or whose tab has closed, is no fault of the handler's."""
    try:
        await (pending or trio.lowlevel.checkpoint())
    except TargetGone:
        pass
    except CommandFailed as error:
        if "InterceptionId" not in str(error):
            raise UsageError(f"The browser refused what the route made of the request: {error}.") from None
