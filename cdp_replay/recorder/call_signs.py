"""Notes what tells one call of a demonstration from another. Values are compared in memory, and never kept."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import evolve

from cdp_replay.browser.exchange import Exchange
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import runtime
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects import request_signs, resending

_LONGEST_PAYLOAD = 200_000
_MOST_ASYNC_PARENTS = 32


def trace_initiators(session: CDPSession) -> None:
    """Have each request's stack say which timers and promises led to it."""
    session.send(runtime.set_async_call_stack_depth(max_depth=_MOST_ASYNC_PARENTS))


class CallSigns:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._first_with: dict[int, str] = {}
        """The id of the first request with each content, by its hash."""

    def of_request(self, sent: ev.Sent, exchange: Exchange, typed: list[str]) -> ev.Sent:
        url, body = exchange.url, (exchange.body or "")[:_LONGEST_PAYLOAD]
        route = request_signs.route_of(url, exchange.body)
        is_typed = route.partition("=")[2] in typed  # A form's own field can be called `action`.
        carried = self._carried(f"{url.partition('?')[2]} {body}", typed)
        sent = evolve(
            sent,
            operation=sent.operation or ("" if is_typed else route),
            started_by=request_signs.starter_of(exchange.initiator),
            has_token=request_signs.has_token(url),
            has_id=request_signs.has_id(url, body),
            typed=carried,
            carries_input=bool(carried),
        )
        # The browser withholds a body that is large or holds a file, so two without one need not be alike.
        is_known = exchange.body is not None or not exchange.headers.get("Content-Type")
        return self._with_likeness(sent, resending.content_of(url, body)) if is_known else sent

    def of_message(self, sent: ev.Sent, text: str, typed: list[str]) -> ev.Sent:
        text = text[:_LONGEST_PAYLOAD]
        carried = self._carried(text, typed)
        sent = evolve(sent, typed=carried, carries_input=bool(carried), has_id=request_signs.has_id("", text))
        return self._with_likeness(sent, text) if text else sent

    def _with_likeness(self, sent: ev.Sent, content: object) -> ev.Sent:
        if sent.method == "GET":
            return sent
        first = self._first_with.setdefault(hash((sent.method, sent.url, content)), sent.id)
        return sent if first == sent.id else evolve(sent, same_as=first)

    def _carried(self, payload: str, typed: Iterable[str]) -> tuple[int, ...]:
        return tuple(sorted({self._number_of(value) for value in typed if resending.carries(payload, value)}))

    def _number_of(self, value: str) -> int:
        """Text keeps its number as it grows, since an autosave can leave in the middle of a word."""
        if value not in self._numbers:
            begun = (number for earlier, number in self._numbers.items() if value.startswith(earlier))
            self._numbers[value] = next(begun, len(self._numbers) + 1)
        return self._numbers[value]
