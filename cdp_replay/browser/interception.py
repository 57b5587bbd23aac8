"""Pauses requests for handlers that let them go, fail them or answer them, and answers HTTP authentication."""

from __future__ import annotations

import base64
import contextlib
import re
import weakref
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser.exchange import body_of
from cdp_replay.browser.frame import PDF
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.cdp.domains import fetch
from cdp_replay.errors import BrowserError

if TYPE_CHECKING:
    from cdp_replay.browser.tabs import Tabs


@attrs.frozen
class PausedRequest:
    session: CDPSession
    id: str
    network_id: str
    """The id of its `Exchange`."""
    method: str
    url: str
    type: str
    headers: dict[str, str]
    body: str | None
    frame_id: str = ""

    @classmethod
    def from_event(cls, session: CDPSession, event: Any) -> PausedRequest:
        request, frame_id = event["request"], event.get("frameId", "")
        identity = event["requestId"], event.get("networkId", ""), request["method"], request["url"]
        return cls(session, *identity, event["resourceType"], request["headers"], body_of(request), frame_id)

    def resume(self) -> None:
        self.session.send(fetch.continue_request(request_id=self.id))

    def fail(self) -> None:
        # An aborted navigation leaves the page as it is; any other reason would replace it with an error page.
        self.session.send(fetch.fail_request(request_id=self.id, error_reason="Aborted"))

    def fulfill(self, status: int, headers: Sequence[tuple[str, str]], body: bytes) -> None:
        self.session.send(
            fetch.fulfill_request(
                request_id=self.id,
                response_code=status,
                response_headers=[{"name": name, "value": value} for name, value in headers],
                body=base64.b64encode(body).decode(),
            )
        )


Handler = Callable[[PausedRequest], bool]
"""Returns True if it has dealt with the request. It must not put a refusal off: a paused one is sent if we die."""


class Interception:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._handlers: list[Handler] = []
        self._challenged: set[tuple[str, bool]] = set()
        self._is_worth_reading: Callable[[PausedRequest], bool] | None = None
        self._saves_pdfs = False
        self._configured = weakref.WeakKeyDictionary[CDPSession, tuple[list[fetch.RequestPattern], Pending[Any]]]()

    def watch(self, session: CDPSession) -> None:
        session.on(fetch.REQUEST_PAUSED, lambda event: self._on_paused(session, event))
        session.on(fetch.AUTH_REQUIRED, lambda event: self._on_challenge(session, event))
        if self._patterns():
            self._configure(session)

    async def add(self, handler: Handler, *, is_last: bool = False) -> None:
        """Put `handler` ahead of the others, or behind. It sees every request from the moment that this returns."""
        self._handlers.insert(len(self._handlers) if is_last else 0, handler)
        await self._take_effect()

    def remove(self, handler: Handler) -> None:
        self._handlers.remove(handler)
        for session in self._sessions():
            self._configure(session)

    async def read_answers_first(self, is_worth_reading: Callable[[PausedRequest], bool]) -> None:
        """Hold the answers to these fetches and beacons until we have their bodies, which a page that is left loses."""
        self._is_worth_reading = is_worth_reading
        await self._take_effect()

    def stop_reading_answers(self) -> None:
        if self._is_worth_reading:
            self._is_worth_reading = None
            for session in self._sessions():
                self._configure(session)

    @contextlib.asynccontextmanager
    async def saving_pdfs(self) -> AsyncIterator[None]:
        """Have the browser download a PDF that a tab goes to, which it would otherwise show."""
        self._saves_pdfs = True
        try:
            await self._take_effect()
            yield
        finally:
            self._saves_pdfs = False
            for session in self._sessions():
                self._configure(session)

    @property
    def reads_answers(self) -> bool:
        return self._is_worth_reading is not None

    @property
    def _has_credentials(self) -> bool:
        return bool(self._tabs.settings.credentials or self._tabs.settings.proxy_credentials)

    async def _take_effect(self) -> None:
        for pending in [self._configure(session) for session in self._sessions()]:
            with contextlib.suppress(BrowserError):  # A frame that has gone sends nothing.
                await pending

    def _patterns(self) -> list[fetch.RequestPattern]:
        patterns: list[fetch.RequestPattern] = []
        if self._handlers or self._has_credentials:
            patterns.append({"urlPattern": "*"})
        if self._is_worth_reading:
            patterns.append({"resourceType": "XHR", "requestStage": "Response"})
            patterns.append({"resourceType": "Ping", "requestStage": "Response"})
        if self._saves_pdfs:
            patterns.append({"resourceType": "Document", "requestStage": "Response"})
        return patterns

    def _sessions(self) -> Iterator[CDPSession]:
        return (session for page in self._tabs.open_pages for session in page.sessions)

    def _configure(self, session: CDPSession) -> Pending[Any]:
        """A session that has been sent these patterns is not sent them again: that command's answer says the same."""
        patterns = self._patterns()
        if session not in self._configured or self._configured[session][0] != patterns:
            enable = fetch.enable(patterns=patterns, handle_auth_requests=self._has_credentials)
            self._configured[session] = patterns, session.send(enable if patterns else fetch.disable())
        return self._configured[session][1]

    def _on_paused(self, session: CDPSession, event: Any) -> None:
        request = PausedRequest.from_event(session, event)
        if "responseStatusCode" not in event and "responseErrorReason" not in event:
            if not any(handler(request) for handler in self._handlers):
                request.resume()
        elif request.type == "Document":
            _resume_document(request, event, is_tab=self._tabs.page_with_id(event["frameId"]) is not None)
        elif self._is_worth_reading and self._is_worth_reading(request):
            self._tabs.network.late_answers.read_then_resume(request, event)
        else:
            request.resume()

    def _on_challenge(self, session: CDPSession, event: Any) -> None:
        settings, challenge, request_id = self._tabs.settings, event["authChallenge"], event["requestId"]
        is_proxy = challenge.get("source") == "Proxy"
        credentials = settings.proxy_credentials if is_proxy else settings.credentials
        answer: Any = {"response": "CancelAuth"}
        # A second challenge for one request means that the password is wrong, and more tries could lock the account.
        if (
            credentials
            and (is_proxy or challenge["origin"] in credentials.origins)
            and (request_id, is_proxy) not in self._challenged
        ):
            answer = {
                "response": "ProvideCredentials",
                "username": credentials.username,
                "password": credentials.password,
            }
        self._challenged.add((request_id, is_proxy))
        session.send(fetch.continue_with_auth(request_id=request_id, auth_challenge_response=answer))


def _resume_document(request: PausedRequest, event: Any, *, is_tab: bool) -> None:
    """A tab's PDF goes on as an attachment, under the name that it had. One in a frame is a part of its page."""
    headers: list[fetch.HeaderEntry] = event.get("responseHeaders", [])
    values = {header["name"].lower(): header["value"] for header in headers}
    is_pdf = values.get("content-type", "").partition(";")[0].strip().lower() == PDF
    if not (is_tab and is_pdf and event.get("responseStatusCode") in (200, 201)):
        request.resume()
        return
    naming = re.sub(r"^\s*(inline|attachment)\s*;?", "", values.get("content-disposition", ""), flags=re.IGNORECASE)
    headers = [header for header in headers if header["name"].lower() != "content-disposition"]
    headers.append({"name": "Content-Disposition", "value": f"attachment; {naming}"})
    status = event["responseStatusCode"]
    request.session.send(fetch.continue_response(request_id=request.id, response_code=status, response_headers=headers))
