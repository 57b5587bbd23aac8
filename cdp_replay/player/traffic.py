"""A run's view of the network: what is the site's own background, what is a write, and when all is idle."""

from __future__ import annotations

import functools
import time
from collections.abc import Mapping

import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.tabs import Tabs
from cdp_replay.recipe import addresses, traffic
from cdp_replay.recipe.model import Recipe, Request

_AWAITED_TYPES = frozenset({"Document", "XHR", "Fetch", "Script", "Ping"})
_HEARTBEAT_CALLS = 3
_LONG_POLL_SECONDS = 5.0
_MOST_ENDPOINTS = 2000

operation_of = functools.lru_cache(maxsize=64)(traffic.operation_of)


class Traffic:
    def __init__(self, tabs: Tabs, home: str, recipe: Recipe, values: Mapping[str, str]) -> None:
        self._tabs, self.home, self._values = tabs, home, values
        self.background: tuple[str, ...] = ()
        self._demonstrated: dict[tuple[str, str, str], Request] = {}
        self.learn_recipe(recipe)
        self.generation = 0
        """Counts the requests that are worth waiting for, so that a wait can tell "idle again" from "not begun"."""
        self.generation_at_input = 0
        self.blocked: set[str] = set()
        """The ids of requests that we failed in the browser."""
        self._calls: dict[str, int] = {}
        """Since the last input, by endpoint."""
        self._unprompted: set[str] = set()
        self._foreground: set[Exchange] = set()
        self._posted_frames: set[str] = set()
        self._has_input = False

    def learn_recipe(self, recipe: Recipe) -> None:
        """The run's own, and each that it calls."""
        self.background = tuple(dict.fromkeys((*self.background, *recipe.background)))
        self._demonstrated |= {
            (shown.method, shown.url, shown.operation): shown
            for step in recipe.all_steps()
            for shown in (step.verify.requests if step.verify and step.may_commit else ())
        }

    def note(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestEnded):
            self._foreground.discard(event.exchange)
        elif isinstance(event, events.RequestStarted) and event.exchange.type in _AWAITED_TYPES:
            self._learn(event.exchange)
            if event.exchange.type == "Document":
                self._posted_frames.discard(event.exchange.frame_id)
                self._posted_frames.update([event.exchange.frame_id] if event.exchange.method == "POST" else [])
            if not self.is_background(event.exchange):
                self.generation += 1
                self._foreground.add(event.exchange)

    def note_input(self) -> None:
        self._has_input, self.generation_at_input = True, self.generation
        self._calls.clear()

    def is_post(self, frame: Frame) -> bool:
        """Whether the frame's document is the answer to a posted form."""
        return frame.id in self._posted_frames

    def is_background(self, exchange: Exchange) -> bool:
        operation = operation_of(exchange.method, exchange.body)
        if traffic.is_background(exchange.method, exchange.url, operation, self.background, self.home):
            return True
        return bool(self._unprompted) and self._endpoint(exchange) in self._unprompted

    def is_write(self, exchange: Exchange) -> bool:
        if exchange.previous or exchange.id in self.blocked or exchange.type in ("Preflight", "CSPViolationReport"):
            return False
        can_write = traffic.can_write(exchange.method, operation_of(exchange.method, exchange.body))
        return can_write and not self.is_background(exchange)

    def is_socket_write(self, message: events.SocketMessage) -> bool:
        if not message.sent or not traffic.can_write("WS", operation := operation_of("WS", message.text)):
            return False
        return not traffic.is_background("WS", message.url, operation, self.background, self.home)

    def fits(self, shown: Request, method: str, url: str, body: str | None) -> bool:
        """Whether a request is one of the demonstrated kind."""
        if (shown.method, shown.operation) != (method, operation_of(method, body)):
            return False
        return addresses.matches(shown.url, url, self.home, self._values)

    def like(self, shown: Request, exchanges: list[Exchange]) -> list[Exchange]:
        sent = (exchange for exchange in exchanges if exchange.id not in self.blocked)
        return [exchange for exchange in sent if self.fits(shown, exchange.method, exchange.url, exchange.body)]

    def in_flight(self) -> list[Exchange]:
        """Leaves out heartbeats, open streams, and reads held open so long that they must be polls."""
        return [exchange for exchange in self._foreground if not self._is_held_open(exchange)]

    async def idle(self, *, since: int, grace: float, seconds: float, quiet: float = 0.05) -> bool:
        """Give activity `grace` to begin after generation `since`, then wait for it to end and stay ended."""
        deadline = trio.current_time() + seconds
        await self._tabs.until(lambda: self.generation > since or self.in_flight(), min(grace, seconds))
        while self.generation > since or self.in_flight():
            # Asked again each second, because a request becomes a long poll by age alone.
            while not await self._tabs.until(lambda: not self.in_flight(), min(1, deadline - trio.current_time())):
                if trio.current_time() >= deadline:
                    return False
            since = self.generation
            await self._tabs.until(functools.partial(self._is_past, since), quiet)
            if trio.current_time() >= deadline:
                return not self.in_flight()
        return True

    def _is_past(self, generation: int) -> bool:
        return self.generation > generation

    def _is_held_open(self, exchange: Exchange) -> bool:
        if exchange.is_stream or self.is_background(exchange):
            return True
        if exchange.type == "Document" or self.is_write(exchange):
            return False
        # A read that the page never consumes is answered but does not end.
        return time.time() - (exchange.answered_at or exchange.started) > (1 if exchange.status else _LONG_POLL_SECONDS)

    def _learn(self, exchange: Exchange) -> None:
        """An endpoint is background too if it writes before any input, or is called over and over between two."""
        if exchange.type in ("Document", "Script") or len(self._calls) + len(self._unprompted) > _MOST_ENDPOINTS:
            return
        endpoint = self._endpoint(exchange)
        self._calls[endpoint] = self._calls.get(endpoint, 0) + 1
        writes = traffic.can_write(exchange.method, operation_of(exchange.method, exchange.body))
        is_unprompted = not self._has_input if writes else self._calls[endpoint] >= _HEARTBEAT_CALLS
        # One address can serve a whole application, and then it carries the commits too.
        request = exchange.method, exchange.url, exchange.body
        if is_unprompted and not any(self.fits(shown, *request) for shown in self._demonstrated.values()):
            self._unprompted.add(endpoint)

    def _endpoint(self, exchange: Exchange) -> str:
        return f"{exchange.method} {exchange.url.partition('?')[0]} {operation_of(exchange.method, exchange.body)}"
