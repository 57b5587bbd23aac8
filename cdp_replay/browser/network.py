"""Turns the browser's network events into exchanges."""

from __future__ import annotations

import base64
import contextlib
import re
import time
from collections import deque
from collections.abc import Mapping
from typing import Any

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange, body_of, is_whole_json
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.group import TabGroup
from cdp_replay.browser.late_answers import LateAnswers
from cdp_replay.browser.page import Page
from cdp_replay.cdp import CDPSession, Pending
from cdp_replay.cdp.domains import network
from cdp_replay.errors import BrowserError

_KEPT_BODY_BYTES = 64 * 2**20
_LARGEST_BODY_BYTES = 16 * 2**20
_LARGEST_POST_BYTES = 2**20
_RECENT_WORKER_WRITES = 16
_MOST_AMENDMENTS = 256
_MOST_FILES = 5000
_FILE_TYPES = ("Script", "Stylesheet", "Font", "Image")


class Network:
    """One for a group of tabs, because a cross-site frame's document starts in one session and ends in another."""

    def __init__(self, tabs: TabGroup) -> None:
        self._tabs = tabs
        self.in_flight: dict[str, Exchange] = {}
        self.supplied: dict[str, bytes] = {}
        """The bodies that we answered with ourselves, by request. The browser keeps only those that the page reads."""
        self.late_answers = LateAnswers(tabs, self.body_of)
        self.bytes_received = 0
        self._sockets: dict[str, str] = {}
        self._of_workers: list[CDPSession] = []
        self._from_workers: deque[tuple[str, str, float]] = deque(maxlen=_RECENT_WORKER_WRITES)
        self._amendments: deque[tuple[str, str, Mapping[str, Any]]] = deque(maxlen=_MOST_AMENDMENTS)
        self._reading: set[Exchange] = set()
        self._finished: dict[Exchange, float] = {}
        self._files: dict[str, tuple[CDPSession, str]] = {}
        """By the address of each script, style, font and image: the last request that brought it from the site."""

    @property
    def has_sockets(self) -> bool:
        return bool(self._sockets)

    def watch(self, page: Page, session: CDPSession, *, is_service_worker: bool = False) -> None:
        on_request = self._on_service_worker_request if is_service_worker else self._on_page_request
        session.on(network.REQUEST_WILL_BE_SENT, lambda event: on_request(page, session, event))
        session.on(network.RESPONSE_RECEIVED, self._on_response)
        session.on(network.DATA_RECEIVED, self._on_data)
        session.on(network.LOADING_FINISHED, self._on_finished)
        session.on(network.LOADING_FAILED, self._on_failed)
        session.on(network.WEB_SOCKET_CREATED, lambda event: self._sockets.update({event["requestId"]: event["url"]}))
        session.on(network.WEB_SOCKET_CLOSED, self._on_socket_closed)
        session.on(network.WEB_SOCKET_FRAME_SENT, lambda event: self._on_socket_message(page, event, sent=True))
        session.on(network.WEB_SOCKET_FRAME_RECEIVED, lambda event: self._on_socket_message(page, event, sent=False))
        self.late_answers.watch(session)
        if is_service_worker:
            self._of_workers = [*(each for each in self._of_workers if not each.closed), session]
        _enable(session)

    def renew_for_workers(self) -> list[Pending[Any]]:
        """The browser stops keeping a service worker's bodies when any session leaves it, though ours stays."""
        return [_enable(session) for session in self._of_workers]

    def abandon(self, page: Page, reason: str, frame: Frame | None = None) -> None:
        """End what a tab, or a document that was replaced, left open: the browser reports no more of it."""
        for exchange in list(self.in_flight.values()):
            outlives = frame is not None and _outlives_document(exchange, frame)
            if exchange.page is page and not outlives and exchange not in self._reading:
                exchange.error = "" if exchange.status else reason
                exchange.take_body(None, is_whole=False)
                self._end(exchange, time.time())

    def amend(self, request_id: str, url: str, changes: Mapping[str, Any]) -> None:
        """Say what a program made of a request. The browser reports it as the page asked for it, before or after."""
        if (exchange := self.in_flight.get(request_id)) and exchange.url == url:
            for name, value in changes.items():
                setattr(exchange, name, value)
        else:
            self._amendments.append((request_id, url, changes))

    async def body_of(self, exchange: Exchange) -> bytes | None:
        """As much of the answer's body as the browser holds."""
        if exchange.id in self.supplied:
            return self.supplied[exchange.id]
        return await self._first_body([(exchange.session, exchange.id), exchange.forwarded])

    async def cached_body_of(self, exchange: Exchange) -> bytes | None:
        """An answer from the memory cache has no body of its own, but the one that filled the cache has."""
        is_file = exchange.type in _FILE_TYPES and exchange.status in (200, 304) and not exchange.error
        return await self._first_body([self._files.get(exchange.url)]) if is_file else None

    async def _first_body(self, requests: list[tuple[CDPSession, str] | None]) -> bytes | None:
        for session, request_id in filter(None, requests):
            with contextlib.suppress(BrowserError):
                reply = await session.send(network.get_response_body(request_id=request_id))
                body: str = reply["body"]
                return base64.b64decode(body) if reply["base64Encoded"] else body.encode(errors="replace")
        return None

    def _on_service_worker_request(self, page: Page, session: CDPSession, event: Any) -> None:
        """Only the writes that it makes by itself are news: the page has already reported those that it passes on."""
        request = event["request"]
        same = [
            each
            for each in self.in_flight.values()
            if (each.method, each.url) == (request["method"], request["url"]) and each.session is not session
        ]
        if original := next((each for each in same if not each.forwarded), None):
            original.forwarded = session, event["requestId"]
        if event["requestId"] in self.in_flight:
            self._on_request(page, session, event)
        elif request["method"] != "GET" and not same:
            self._on_request(page, session, event)
            self._from_workers.append((request["method"], request["url"], event["timestamp"]))

    def _on_page_request(self, page: Page, session: CDPSession, event: Any) -> None:
        """The worker's report of a request can overtake the page's, though the page made it first."""
        request = event["request"]
        for sent in self._from_workers if event.get("type") != "Document" else ():
            if sent[:2] == (request["method"], request["url"]) and event["timestamp"] <= sent[2]:
                self._from_workers.remove(sent)
                return
        self._on_request(page, session, event)

    def _on_request(self, page: Page, session: CDPSession, event: Any) -> None:
        request = event["request"]
        if not request["url"].startswith(("http", "file:")):
            return
        previous = self.in_flight.get(event["requestId"])
        if previous and "redirectResponse" not in event:
            return  # Both a frame's session and its parent's can announce one request.
        exchange = Exchange(
            id=event["requestId"],
            page=page,
            session=session,
            frame_id=event.get("frameId", ""),
            method=request["method"],
            url=request["url"],
            type=event.get("type", "Other"),
            headers=request["headers"],
            body=body_of(request),
            started=event["wallTime"],
            clock_offset=event["wallTime"] - event["timestamp"],
            initiator=event.get("initiator"),
            starts_worker=event.get("type") == "Script" and event.get("documentURL") == request["url"],
            previous=previous,
        )
        if previous:
            previous.following, previous.redirect = exchange, exchange.url
            self._answer(previous, event["redirectResponse"], exchange.started)
            self._end(previous, exchange.started)
        self.in_flight[exchange.id] = exchange
        for amendment in [each for each in self._amendments if each[:2] == (exchange.id, exchange.url)]:
            self._amendments.remove(amendment)
            self.amend(*amendment)
        self.late_answers.expect(exchange)
        self._tabs.emit(events.RequestStarted(exchange))

    def _on_response(self, event: Any) -> None:
        if exchange := self.in_flight.get(event["requestId"]):
            # The event's own time can be later than the page's reaction to the answer.
            timing, reported = event["response"].get("timing"), event["timestamp"]
            arrived = timing["requestTime"] + timing["receiveHeadersEnd"] / 1000 if timing else reported
            when = max(exchange.started, min(arrived, reported) + exchange.clock_offset)
            self._answer(exchange, event["response"], when)
            self._advance(exchange, event["timestamp"])

    def _on_data(self, event: Any) -> None:
        if exchange := self.in_flight.get(event["requestId"]):
            exchange.received += event["dataLength"]
            self._advance(exchange, event["timestamp"])

    def _on_finished(self, event: Any) -> None:
        self.bytes_received += int(event.get("encodedDataLength", 0))
        if exchange := self.in_flight.get(event["requestId"]):
            if exchange.type in _FILE_TYPES and exchange.status == 200 and event.get("encodedDataLength"):
                self._files[exchange.url] = exchange.session, exchange.id
                if len(self._files) > _MOST_FILES:
                    del self._files[next(iter(self._files))]
            self._finished[exchange] = event["timestamp"] + exchange.clock_offset
            self._advance(exchange, event["timestamp"])

    def _on_failed(self, event: Any) -> None:
        if exchange := self.in_flight.get(event["requestId"]):
            exchange.error = event["errorText"]
            self._on_finished(event)

    def _advance(self, exchange: Exchange, timestamp: float) -> None:
        """A `no-store` answer that the page does not read never finishes, so its length can end it too."""
        length = exchange.response_header("content-length")
        # An XHR always reads to the end, and the browser may not have its body until then.
        is_fetch = exchange.type in ("Fetch", "Ping") and not exchange.response_header("content-encoding")
        if is_fetch and (
            exchange.status == 204 or (re.fullmatch(r"[0-9]{1,18}", length) and exchange.received >= int(length))
        ):
            self._finished.setdefault(exchange, timestamp + exchange.clock_offset)
        if not exchange.has_telling_body:
            if exchange in self._finished:
                self._end(exchange, self._finished[exchange])
        elif exchange not in self._reading and (exchange.received or exchange in self._finished):
            self._reading.add(exchange)
            self._tabs.start_soon(self._read, exchange)

    async def _read(self, exchange: Exchange) -> None:
        while not exchange.ended:
            received, finished = exchange.received, exchange in self._finished
            body = await self.body_of(exchange)
            text = None if body is None else body.decode(errors="replace")
            # A fetch that the page does not read is reported as aborted when its body turns out to be empty.
            is_empty = text == "" and exchange.error == "net::ERR_ABORTED"
            is_whole = (finished and not exchange.error) or is_empty or is_whole_json(text)
            if is_whole or finished or exchange.session.closed:
                exchange.take_body(text, is_whole=is_whole)
                self._end(exchange, self._finished.get(exchange, exchange.answered_at or exchange.started))
            elif received == exchange.received and exchange not in self._finished:
                break
        self._reading.discard(exchange)

    def _answer(self, exchange: Exchange, response: Any, when: float) -> None:
        exchange.response, exchange.status, exchange.answered_at = response, response["status"], when
        self._tabs.emit(events.RequestAnswered(exchange))

    def _end(self, exchange: Exchange, when: float) -> None:
        exchange.ended_at = when
        self.in_flight.pop(exchange.id, None)
        self._finished.pop(exchange, None)
        self._tabs.emit(events.RequestEnded(exchange))

    def _on_socket_closed(self, event: Any) -> None:
        self._sockets.pop(event["requestId"], None)

    def _on_socket_message(self, page: Page, event: Any, *, sent: bool) -> None:
        message = event["response"]
        text = message["payloadData"]
        if message["opcode"] != 1:  # Most binary formats keep their strings as they are, so typed text can be found.
            text = base64.b64decode(text).decode(errors="replace") if sent else ""
        url = self._sockets.get(event["requestId"], "")
        self._tabs.emit(events.SocketMessage(page, url, sent, text, event["timestamp"]))


def _enable(session: CDPSession) -> Pending[Any]:
    # Durable bodies are kept outside the renderer, so they outlive a navigation and a page that never reads them.
    # The parameter is giving way to the command. A browser ignores or refuses the one that it lacks.
    session.send(
        network.enable(
            max_total_buffer_size=_KEPT_BODY_BYTES,
            max_resource_buffer_size=_LARGEST_BODY_BYTES,
            max_post_data_size=_LARGEST_POST_BYTES,
            enable_durable_messages=True,
        )
    )
    return session.send(
        network.configure_durable_messages(
            max_total_buffer_size=_KEPT_BODY_BYTES, max_resource_buffer_size=_LARGEST_BODY_BYTES
        )
    )


def _outlives_document(exchange: Exchange, frame: Frame) -> bool:
    if exchange.id == frame.former_request_id:
        return False
    return exchange.frame_id != frame.id or exchange.type in ("Document", "Ping")
