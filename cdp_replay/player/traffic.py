"""A run's view of the network: what is the site's own background, what is a write, and when all is idle."""

from __future__ import annotations

import functools
from collections.abc import Awaitable, Callable

import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.effects.calls import call_key, can_write, is_analytics, is_asset, is_listed, may_store, operations_of
from cdp_replay.effects.operations import operation_of
from cdp_replay.player.scope import Scope, SentRequest
from cdp_replay.recipe.parts import Request

_AWAITED_TYPES = frozenset({"Document", "XHR", "Fetch", "Script", "Ping"})
_HEARTBEAT_CALLS = 3
_LONG_POLL_SECONDS = 5.0
_UNREAD_BODY_SECONDS = 1.0
_MOST_ENDPOINTS = 2000
_DENIALS = (401, 403, 429)

Until = Callable[[Callable[[], object], float], Awaitable[bool]]
"""Waits so many seconds for an event to make a condition true."""


class Traffic:
    def __init__(self, until: Until) -> None:
        self._until = until
        self._listed: set[tuple[tuple[str, ...], str]] = set()
        """Each recipe's `background`, with its home."""
        self._demonstrated: dict[tuple[str, str, str, str], tuple[Request, Scope]] = {}
        self._incidental: dict[tuple[str, str, str, str], tuple[Request, Scope]] = {}
        self._storing: dict[tuple[str, str, str, str], tuple[Request, Scope]] = {}
        self._generation = self._generation_at_input = 0
        """Counts the requests that are worth waiting for, so that a wait can tell "idle again" from "not begun"."""
        self._blocked: set[str] = set()
        self._calls: dict[str, int] = {}
        """Since the last input, by endpoint."""
        self._unprompted: set[str] = set()
        self._foreground: dict[Exchange, float] = {}
        """When each began or, later, was answered."""
        self._posted_frames: set[str] = set()
        self._error_pages: dict[str, Exchange] = {}
        self._failed_reads: dict[str, Exchange] = {}
        """Both since the last input: by frame, and by endpoint."""
        self._has_input = False

    def learn(self, scope: Scope) -> None:
        """Of the run's own recipe, and of each that it calls."""
        self._listed.add((scope.recipe.background, scope.home))
        self._demonstrated |= {
            (shown.method, shown.url, shown.operation, scope.home): (shown, scope)
            for step in scope.recipe.all_steps()
            for shown in (step.verify.requests if step.verify and step.may_commit else ())
        }
        for step in scope.recipe.all_steps():
            for shown in step.verify.requests if step.verify else ():
                if shown.incidental or may_store(shown):
                    known = self._incidental if shown.incidental else self._storing
                    known[shown.method, shown.url, shown.operation, scope.home] = shown, scope

    def note(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestEnded):
            self._foreground.pop(event.exchange, None)
        elif isinstance(event, events.RequestAnswered) and event.exchange in self._foreground:
            self._foreground[event.exchange] = trio.current_time()
            self._note_status(event.exchange)
        elif isinstance(event, events.RequestStarted) and event.exchange.type in _AWAITED_TYPES:
            self._note_start(event.exchange)

    def note_input(self) -> None:
        self._has_input, self._generation_at_input = True, self._generation
        self._calls.clear()
        self._error_pages.clear()
        self._failed_reads.clear()

    def error_page(self, frame: Frame) -> Exchange | None:
        """The frame's document, if it has come since the last input and with an error status."""
        return self._error_pages.get(frame.id)

    def failed_reads(self) -> list[Exchange]:
        """Those since the last input that were denied or met a fault of the server, and did no better later."""
        return list(self._failed_reads.values())

    def note_blocked(self, request_id: str) -> None:
        self._blocked.add(request_id)

    def was_blocked(self, request_id: str) -> bool:
        return request_id in self._blocked

    def note_posted(self, frame: Frame) -> None:
        """For a document that came before the run."""
        self._posted_frames.add(frame.id)

    def is_post(self, frame: Frame) -> bool:
        """Whether the frame's document is the answer to a posted form."""
        return frame.id in self._posted_frames

    def is_background(self, sent: SentRequest) -> bool:
        return self._is_listed(sent) or (bool(self._unprompted) and _endpoint(sent) in self._unprompted)

    def may_write(self, sent: SentRequest) -> bool:
        """For holding a request back, where only the recipe's word makes it background, and no guess of this run."""
        return self._can_store(sent) and not self._is_listed(sent)

    def is_write(self, exchange: Exchange) -> bool:
        if exchange.previous or exchange.id in self._blocked or exchange.type in ("Preflight", "CSPViolationReport"):
            return False
        return self._can_store(exchange) and not self.is_background(exchange)

    def in_flight(self) -> list[Exchange]:
        """Leaves out heartbeats, open streams, and reads held open so long that they must be polls."""
        return [exchange for exchange in self._foreground if not self._is_held_open(exchange)]

    async def idle(self, seconds: float, *, grace: float = 0, quiet: float = 0.05, since_input: bool = False) -> bool:
        """Give requests `grace` to begin, then wait for them to end and stay ended for `quiet`.

        With `since_input`, one that has begun since the last input counts as begun.
        """
        deadline, since = trio.current_time() + seconds, self._generation_at_input if since_input else self._generation
        await self._until(lambda: self._is_past(since) or self.in_flight(), min(grace, seconds))
        while self._is_past(since) or self.in_flight():
            # Asked again each second, because a request becomes a long poll by age alone.
            while not await self._until(lambda: not self.in_flight(), min(1, deadline - trio.current_time())):
                if trio.current_time() >= deadline:
                    return False
            since = self._generation
            await self._until(functools.partial(self._is_past, since), quiet)
            if trio.current_time() >= deadline:
                return not self.in_flight()
        return True

    def _is_past(self, generation: int) -> bool:
        return self._generation > generation

    def _can_store(self, sent: SentRequest) -> bool:
        """One that looks like both a read and a write of the recipe is taken for the write."""
        if not can_write(sent.method, operation_of(sent.method, sent.body)):
            return False
        is_incidental = any(scope.fits(shown, sent) for shown, scope in self._incidental.values())
        return not is_incidental or any(scope.fits(shown, sent) for shown, scope in self._storing.values())

    def _is_listed(self, sent: SentRequest) -> bool:
        operations = operations_of(sent.method, sent.url, sent.body)
        # A line with no route must not cover the route that a step stores by.
        if any(shown.operation and scope.fits(shown, sent) for shown, scope in self._storing.values()):
            operations = operations[-1:]
        is_in_a_recipe = any(
            is_listed(sent.method, sent.url, operation, *listed) for listed in self._listed for operation in operations
        )
        return is_in_a_recipe or is_analytics(sent.url)

    def _is_held_open(self, exchange: Exchange) -> bool:
        if exchange.is_stream or self.is_background(exchange):
            return True
        if exchange.type == "Document" or self.is_write(exchange):
            return False
        # A read that the page never consumes is answered but does not end.
        patience = _UNREAD_BODY_SECONDS if exchange.status else _LONG_POLL_SECONDS
        return trio.current_time() - self._foreground[exchange] > patience

    def _note_status(self, exchange: Exchange) -> None:
        status = exchange.status or 0
        if exchange.type == "Document":
            if status >= 400:
                self._error_pages[exchange.frame_id] = exchange
        elif status in _DENIALS or status >= 500:
            if len(self._failed_reads) < _MOST_ENDPOINTS and not (self.is_write(exchange) or is_asset(exchange.url)):
                self._failed_reads[_endpoint(exchange)] = exchange
        elif self._failed_reads:
            self._failed_reads.pop(_endpoint(exchange), None)

    def _note_start(self, exchange: Exchange) -> None:
        if exchange.starts_worker:
            return
        if exchange.type == "Document":
            self._error_pages.pop(exchange.frame_id, None)
            self._posted_frames.discard(exchange.frame_id)
            self._posted_frames.update([exchange.frame_id] if exchange.method == "POST" else [])
        elif exchange.type != "Script" and len(self._calls) + len(self._unprompted) <= _MOST_ENDPOINTS:
            self._count_call(exchange)
        if not self.is_background(exchange):
            self._generation += 1
            self._foreground[exchange] = trio.current_time()

    def _count_call(self, exchange: Exchange) -> None:
        """An endpoint is background too if it writes before any input, or is called over and over between two."""
        endpoint = _endpoint(exchange)
        self._calls[endpoint] = self._calls.get(endpoint, 0) + 1
        writes = can_write(exchange.method, operation_of(exchange.method, exchange.body))
        is_unprompted = not self._has_input if writes else self._calls[endpoint] >= _HEARTBEAT_CALLS
        # One address can serve a whole application, and then it carries the commits too.
        if is_unprompted and not any(scope.fits(shown, exchange) for shown, scope in self._demonstrated.values()):
            self._unprompted.add(endpoint)


def _endpoint(sent: SentRequest) -> str:
    return " ".join(call_key(sent.method, sent.url, sent.body))
