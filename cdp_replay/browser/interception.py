"""Pauses requests for handlers that let them go, fail them or answer them, and answers HTTP authentication.

A request meets our handlers first, then a program's routes, and last the handlers that only delay it. What a program
lets go is shown to our handlers again, as it would now leave. A program's own `Fetch` commands are carried out as a
route, so they neither race with ours nor switch them off.
"""

from __future__ import annotations

import base64
import contextlib
import functools
import re
import weakref
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.exchange import body_of
from cdp_replay.browser.frame import PDF
from cdp_replay.cdp import CDPSession, Command, Pending
from cdp_replay.cdp.cdp_session import mediate, send_unmediated
from cdp_replay.cdp.domains import fetch
from cdp_replay.errors import BrowserError, CommandFailed

if TYPE_CHECKING:
    from cdp_replay.browser.program_fetch import ProgramFetch
    from cdp_replay.browser.tabs import Tabs

_MEDIATED = tuple(
    f"Fetch.{name}"
    for name in ("enable", "disable", "continueRequest", "continueResponse", "fulfillRequest", "failRequest")
)
_KEPT_AS_SET = ("Network.enable", "Network.disable", "Page.disable", "Runtime.disable", "Target.setAutoAttach")
"""No write could be judged without these domains as we have set them up, nor one of a frame or a worker held."""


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
    changes: Mapping[str, Any] = attrs.Factory(dict)
    """What a program has set, as `Fetch.continueRequest` takes it. The fields above show it already."""
    has_left: bool = False
    """It is the answer that is paused."""
    is_redirected: bool = False
    """An earlier hop with the same `network_id` has been answered."""

    @classmethod
    def from_event(cls, session: CDPSession, event: Any) -> PausedRequest:
        request, frame_id = event["request"], event.get("frameId", "")
        identity = event["requestId"], event.get("networkId", ""), request["method"], request["url"]
        has_left = "responseStatusCode" in event or "responseErrorReason" in event
        content = event["resourceType"], request["headers"], body_of(request)
        return cls(session, *identity, *content, frame_id, {}, has_left, "redirectedRequestId" in event)

    @property
    def is_altered(self) -> bool:
        return any(name in self.changes for name in ("url", "method", "postData"))

    def changed(self, changes: Mapping[str, Any]) -> PausedRequest:
        body = base64.b64decode(changes["postData"]).decode(errors="replace") if "postData" in changes else self.body
        method, url = str(changes.get("method", self.method)).upper(), str(changes.get("url", self.url))
        return attrs.evolve(self, method=method, url=url, body=body, changes=changes)

    def resume(self) -> Pending[Any]:
        return send_unmediated(self.session, Command("Fetch.continueRequest", {**self.changes, "requestId": self.id}))

    def fail(self, reason: str = "Aborted") -> None:
        # An aborted navigation leaves the page as it is; any other reason replaces it with an error page.
        send_unmediated(self.session, fetch.fail_request(request_id=self.id, error_reason=reason))

    def fulfill(self, status: int, headers: Sequence[tuple[str, str]], body: bytes) -> None:
        send_unmediated(
            self.session,
            fetch.fulfill_request(
                request_id=self.id,
                response_code=status,
                response_headers=[{"name": name, "value": value} for name, value in headers],
                body=base64.b64encode(body).decode(),
            ),
        )


Handler = Callable[[PausedRequest], bool]
"""Returns True if it has dealt with the request. It must not put a refusal off: a paused one is sent if we die."""


class Interception:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._handlers: list[Handler] = []
        self._last_handlers: list[Handler] = []
        self._router: Handler | None = None
        self._programs: dict[CDPSession, ProgramFetch] = {}
        self._routed: dict[str, PausedRequest] = {}
        """What a program has been shown and has not yet dealt with, by id."""
        self._shown_raw: set[str] = set()
        self._awaited: dict[str, Callable[[PausedRequest, Any], object]] = {}
        """Who waits for the answer to a request that a route has let go."""
        self._challenged: set[tuple[str, bool]] = set()
        self._is_worth_reading: Callable[[PausedRequest], bool] | None = None
        self._saves_pdfs = False
        self._configured = weakref.WeakKeyDictionary[CDPSession, tuple[object, Pending[Any]]]()

    def watch(self, session: CDPSession) -> None:
        mediate(
            session,
            dict.fromkeys(_MEDIATED, functools.partial(self._on_command, session)) | dict.fromkeys(_KEPT_AS_SET, _done),
            {
                fetch.REQUEST_PAUSED.method: functools.partial(self._on_paused, session),
                fetch.AUTH_REQUIRED.method: functools.partial(self._on_challenge, session),
            },
        )
        if self._patterns():
            self._configure(session)

    async def add(self, handler: Handler, *, is_last: bool = False) -> None:
        """Put `handler` ahead of the others, or behind. It sees every request from the moment that this returns."""
        (self._last_handlers if is_last else self._handlers).insert(0, handler)
        await self._take_effect()

    def remove(self, handler: Handler) -> None:
        (self._last_handlers if handler in self._last_handlers else self._handlers).remove(handler)
        for session in self._sessions():
            self._configure(session)

    async def route_with(self, router: Handler | None) -> None:
        """The router may take its time over a request, which it ends with `let_go` or `answer`."""
        self._router = router
        await self._take_effect()

    def let_go(
        self,
        request: PausedRequest,
        changes: Mapping[str, Any],
        on_answer: Callable[[PausedRequest, Any], object] | None = None,
    ) -> Pending[Any] | None:
        """None means that we have stopped it, now or before. `on_answer` is given the answer, paused, to deal with."""
        changed = request.changed({**changes, "interceptResponse": True} if on_answer else changes)
        if self._routed.pop(request.id, None) is None:
            return None
        if request.has_left:
            return request.resume()
        if changed.is_altered:
            is_diverted = (changed.method, changed.url.partition("?")[0]) != (
                request.method,
                request.url.partition("?")[0],
            )
            amended = {"method": changed.method, "url": changed.url, "body": changed.body, "is_diverted": is_diverted}
            self._tabs.network.amend(request.network_id, request.url, amended)
        if any(handler(changed) for handler in self._handlers):
            return None
        if on_answer:
            self._awaited[request.id] = on_answer
        if any(handler(changed) for handler in self._last_handlers):
            return _done()
        return self._failing_if_refused(request, changed.resume())

    def answer(self, request: PausedRequest, command: Command[Any]) -> Pending[Any]:
        """Fulfil or fail a request for a program, or change its answer."""
        if self._routed.pop(request.id, None) is None:
            return _done()
        if request.has_left and (exchange := self._tabs.network.in_flight.get(request.network_id)):
            exchange.is_diverted = True
        elif request.has_left or _sends_on(request, command):
            self._tabs.network.amend(request.network_id, request.url, {"is_diverted": True})
        elif not (request.is_redirected and request.method == "GET"):  # What led to that one did reach the site.
            kept = request.network_id, request.method, request.url, request.body, request.type
            self._tabs.emit(events.RequestKept("route", *kept))
        return self._failing_if_refused(request, send_unmediated(request.session, command))

    def take_from_routes(self, network_id: str) -> None:
        """Fail a request that a program is still sitting on, so that it cannot leave after it has been judged."""
        for request in [each for each in self._routed.values() if each.network_id == network_id and not each.has_left]:
            self._shown_raw.discard(request.id)
            self.answer(request, fetch.fail_request(request_id=request.id, error_reason="Aborted"))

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
        self._routed = {key: each for key, each in self._routed.items() if not each.session.closed}
        # With no pattern left the domain is switched off, and the browser then sends whatever is still paused.
        is_routing = self._router or self._routed or self._awaited
        if self._handlers or self._last_handlers or is_routing or self._has_credentials:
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
        """A session that has been sent these settings is not sent them again: that command's answer says the same."""
        program = self._programs.get(session)
        answers_challenges = self._has_credentials or bool(program and program.answers_challenges)
        patterns = [*self._patterns(), *(program.patterns if program else ())]
        command = (
            fetch.enable(patterns=patterns, handle_auth_requests=answers_challenges) if patterns else fetch.disable()
        )
        if session not in self._configured or self._configured[session][0] != command.params:
            self._configured[session] = command.params, send_unmediated(session, command)
        return self._configured[session][1]

    def _failing_if_refused(self, request: PausedRequest, pending: Pending[Any]) -> Pending[Any]:
        """The browser keeps a request paused if it refuses what a program made of it."""

        async def watch() -> None:
            try:
                await pending
            except CommandFailed:
                self._awaited.pop(request.id, None)
                request.fail()

        self._tabs.start_soon(watch)
        return pending

    def _on_command(self, session: CDPSession, command: Command[Any]) -> Pending[Any]:
        """A program's. Ours go to the browser as they are."""
        params = dict(command.params or {})
        if command.method == "Fetch.enable":
            return self._enable_for_program(session, params)
        if command.method == "Fetch.disable":
            self._programs.pop(session, None)
            for each in [
                each for each in self._routed.values() if each.session is session and each.id in self._shown_raw
            ]:
                self._shown_raw.remove(each.id)
                self.let_go(each, {})
            return self._configure(session)
        request_id = str(params.pop("requestId", ""))
        if request_id not in self._shown_raw or (request := self._routed.get(request_id)) is None:
            return _done(command, "Invalid InterceptionId.")
        if command.method == "Fetch.continueRequest" or (command.method == "Fetch.continueResponse" and not params):
            wants_answer = params.pop("interceptResponse", False)
            try:
                request.changed(params)
            except (ValueError, TypeError):
                return _done(command, "Invalid parameters (postData is not base64)")
            self._shown_raw.remove(request_id)
            return self.let_go(request, params, self._show_answer if wants_answer else None) or _done()
        self._shown_raw.remove(request_id)
        return self.answer(request, command)

    def _enable_for_program(self, session: CDPSession, params: Mapping[str, Any]) -> Pending[Any]:
        """Its patterns count only once the browser has accepted them, or a bad one would spoil ours from then on."""
        from cdp_replay.browser.program_fetch import ProgramFetch

        program, before = ProgramFetch.enabled_with(params), dict(self._programs)
        self._programs = {**before, session: program}
        pending, self._programs = self._configure(session), before

        def accept(_reply: object) -> None:
            self._programs[session] = program
            self._configure(session)

        return pending.then(accept)

    def _show_answer(self, request: PausedRequest, _event: Any) -> None:
        self._shown_raw.add(request.id)

    def _on_paused(self, session: CDPSession, event: Any) -> bool:
        """Says whether the event is for the program's own listeners."""
        request, program = PausedRequest.from_event(session, event), self._programs.get(session)
        if not request.has_left and any(handler(request) for handler in self._handlers):
            return False
        self._routed[request.id] = request
        if on_answer := self._awaited.pop(request.id, None):
            on_answer(request, event)
        elif program and program.wants(request.url, request.type, "Response" if request.has_left else "Request"):
            self._shown_raw.add(request.id)
        elif request.has_left or not (self._router and self._router(request)):
            del self._routed[request.id]
            self._go_on(request, event)
        return request.id in self._shown_raw

    def _go_on(self, request: PausedRequest, event: Any) -> None:
        if not request.has_left:
            if not any(handler(request) for handler in self._last_handlers):
                request.resume()
        elif request.type == "Document" and self._saves_pdfs:
            _resume_document(request, event, is_tab=self._tabs.page_with_id(event["frameId"]) is not None)
        elif request.type != "Document" and self._is_worth_reading and self._is_worth_reading(request):
            self._tabs.network.late_answers.read_then_resume(request, event)
        else:
            request.resume()

    def _on_challenge(self, session: CDPSession, event: Any) -> bool:
        if (program := self._programs.get(session)) and program.answers_challenges:
            return True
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
        return False


def _done(command: Command[Any] | None = None, refusal: str = "") -> Pending[Any]:
    """The answer to a command that does not go to the browser."""
    pending: Pending[Any] = Pending(command.method if command else "")
    if refusal:
        pending._fail(CommandFailed, refusal)
    else:
        pending._succeed({})
    return pending


def _sends_on(request: PausedRequest, command: Command[Any]) -> bool:
    """Whether a program's answer is a redirect that may have the browser make the same request elsewhere."""
    status = (command.params or {}).get("responseCode")
    return status in (307, 308) or (status in (301, 302, 303) and request.method != "POST")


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
    send_unmediated(
        request.session, fetch.continue_response(request_id=request.id, response_code=status, response_headers=headers)
    )
