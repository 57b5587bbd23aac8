"""Requests and responses as a program sees them."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.tabs import Tabs
from cdp_replay.errors import PageError
from cdp_replay.page_api.attempts import Attempt
from cdp_replay.page_api.driver import Driver
from cdp_replay.player.failure import StepFailure


def is_the_browsers_own(sent: Exchange | PausedRequest) -> bool:
    return sent.type == "Other" and sent.url.endswith("/favicon.ico")


def lowered(headers: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items()}


class Request:
    def __init__(self, sent: Exchange | PausedRequest, driver: Driver) -> None:
        self._sent, self._driver = sent, driver

    def __repr__(self) -> str:
        return f"<Request {self.method} {self.url}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Request) and other._sent is self._sent

    def __hash__(self) -> int:
        return id(self._sent)

    @property
    def url(self) -> str:
        return self._sent.url

    @property
    def method(self) -> str:
        return self._sent.method

    @property
    def resource_type(self) -> str:
        """`document`, `script`, `image`, `xhr`, `fetch` and so on."""
        return (self._exchange or self._sent).type.lower()

    @property
    def headers(self) -> dict[str, str]:
        """By their names in lower case."""
        return lowered(self._sent.headers)

    @property
    def post_data(self) -> str | None:
        return self._sent.body

    @property
    def post_data_json(self) -> Any:
        """The body as JSON or, if it is a form's, as a dict of the fields."""
        if self.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
            return dict(parse_qsl(self.post_data or "", keep_blank_values=True))
        return parsed(self.post_data, f"The body of {self.method} {self.url}") if self.post_data else None

    @property
    def failure(self) -> str | None:
        """The browser's word for why it failed, if it has."""
        return (self._exchange and self._exchange.error) or None

    @property
    def redirected_from(self) -> Request | None:
        earlier = self._exchange and self._exchange.previous
        return Request(earlier, self._driver) if earlier else None

    def is_navigation_request(self) -> bool:
        return self._sent.type == "Document"

    async def response(self) -> Response | None:
        """Wait for it. None means that the request failed."""
        exchange = self._exchange

        async def work(attempt: Attempt) -> None:
            attempt.note("server_error", f"{self.method} {self.url} was not answered")
            await attempt.until(lambda: exchange is None or exchange.status or exchange.ended)

        await self._driver.ask(self._driver.attempt("request.response()", None), work, outlives_tab=True)
        return Response(exchange, self._driver) if exchange and exchange.status else None

    @property
    def _exchange(self) -> Exchange | None:
        tabs = self._driver.tab.tabs
        assert isinstance(tabs, Tabs)
        return self._sent if isinstance(self._sent, Exchange) else tabs.network.in_flight.get(self._sent.network_id)


class _Answer:
    url: str
    status: int
    status_text: str
    headers: dict[str, str]
    """By their names in lower case."""

    def __repr__(self) -> str:
        return f"<Response {self.status} {self.url}>"

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    async def body(self) -> bytes:
        raise NotImplementedError

    async def text(self) -> str:
        return (await self.body()).decode(errors="replace")

    async def json(self) -> Any:
        return parsed(await self.text(), f"The answer of {self.url}")


class Response(_Answer):
    def __init__(self, exchange: Exchange, driver: Driver) -> None:
        self._exchange, self._driver = exchange, driver
        self.url, self.status = exchange.url, exchange.status or 0
        self.status_text, self.headers = exchange.response.get("statusText", ""), lowered(exchange.response["headers"])

    @property
    def request(self) -> Request:
        return Request(self._exchange, self._driver)

    async def body(self) -> bytes:
        """Wait for the whole of it."""
        exchange, tabs = self._exchange, self._driver.tab.tabs
        assert isinstance(tabs, Tabs)

        async def work(attempt: Attempt) -> bytes:
            attempt.note("server_error", f"the body of {self.url} did not end")
            await attempt.until(lambda: exchange.ended)
            body = None if exchange.redirect else await tabs.network.body_of(exchange)
            if body is None and (self.status in (204, 205) or exchange.response_header("content-length") == "0"):
                return b""
            if body is None:
                why = "is a redirect" if exchange.redirect else "is no longer in the browser, or was too large to keep"
                raise StepFailure("no_value", f"the answer of {self.url} {why}")
            return body

        return await self._driver.ask(self._driver.attempt("response.body()", None), work)


class APIResponse(_Answer):
    """What `route.fetch()` gives: the site's answer, which the page has not seen yet."""

    def __init__(self, url: str, status: int, status_text: str, headers: Mapping[str, str], body: bytes) -> None:
        self.url, self.status, self.status_text, self.headers, self._body = (
            url,
            status,
            status_text,
            lowered(headers),
            body,
        )

    async def body(self) -> bytes:
        return self._body


def parsed(text: str, what: str) -> Any:
    try:
        return json.loads(text)
    except ValueError as error:
        raise PageError(f"{what.partition('?')[0]} is not JSON: {error}.", "unreadable_value") from None
