"""Notes the requests and socket messages of a demonstration, keeping only what a check needs of them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import Any, Literal, Protocol

from attrs import evolve

from cdp_replay.browser import events as tab_events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.effects.bodies import parse_json, shape_of
from cdp_replay.effects.calls import can_write, is_asset
from cdp_replay.effects.operations import operation_of
from cdp_replay.effects.request_fields import named_values
from cdp_replay.effects.request_signs import was_used_up
from cdp_replay.effects.statuses import statuses_in
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.page import deferred
from cdp_replay.recorder.call_signs import CallSigns, trace_initiators
from cdp_replay.text import lexicon

_KINDS: dict[str, Literal["document", "fetch", "beacon", "script"]] = {
    "Document": "document", "XHR": "fetch", "Fetch": "fetch", "Ping": "beacon", "Script": "script",
}  # fmt: skip
_ID_KEY = lazy_regex(rf"(?i:^{lexicon.pattern('answer.id_keys')}$|_(?:id|number)$)|[a-z](?:Id|ID|Number)$")
_MOST_IDS = 8
_LONGEST_RECORD = 20_000
_CLOCK_GRAIN = 0.001
"""A page's clock counts whole milliseconds, so a request can seem to come just before its gesture."""
_REPLY_SECONDS = 5.0
_LONGEST_RUN = 50
_MOST_KEPT = 200
_KEEP_ALIVE = lexicon.words("request.keep_alive")


class _Socket:
    """Pairs one socket's replies with its messages. No protocol says which is whose, so it goes by order and form."""

    def __init__(self) -> None:
        self._waiting: list[ev.Sent] = []
        """The latest run of messages of one kind."""
        self._reply_form: frozenset[str] | None = None
        self._news: Counter[frozenset[str]] = Counter()
        """The forms of what came unasked."""

    def ask(self, sent: ev.Sent) -> None:
        if sent.operation.lower() in _KEEP_ALIVE:
            return
        self._waiting = [*(each for each in self._waiting[-_LONGEST_RUN:] if each.operation == sent.operation), sent]
        self._reply_form = None

    def answered_by(self, text: str, at: float) -> ev.Sent | None:
        kind = operation_of("WS", text)
        form = frozenset([kind, *(entry.partition("=")[0] for entry in shape_of(text))])
        self._waiting = [each for each in self._waiting if at - each.at < _REPLY_SECONDS]
        if not self._waiting:
            if len(self._news) < _MOST_KEPT or form in self._news:
                self._news[form] += 1
            return None
        is_news = self._news[form] > 1 or kind.lower() in _KEEP_ALIVE
        if is_news or self._reply_form not in (None, form):
            return None
        self._reply_form = form
        return self._waiting.pop()


class EventSink(Protocol):
    """A recording, or a run that learns from what it causes."""

    clock: float

    def saw(self, at: float) -> None: ...
    def saw_answer(self, exchange: Exchange) -> None: ...
    def stamp(self, frame: Frame, at: float | None = None) -> dict[str, Any]: ...
    def add(self, event: ev.Sent | ev.Void) -> None: ...
    def typed_values(self) -> list[str]: ...


class Requests:
    def __init__(self, state: EventSink, on_sent: Callable[[ev.Sent, Exchange | str], None] | None = None) -> None:
        """`on_sent` is also given the request itself, or a socket message's text."""
        self._state, self._on_sent = state, on_sent or (lambda sent, source: None)
        self._open: dict[Exchange, ev.Sent] = {}
        self._sockets: defaultdict[str, _Socket] = defaultdict(_Socket)
        self._signs = CallSigns()
        self._deferred: dict[str, str] = {}
        self._clock_offset: float | None = None

    @property
    def writing(self) -> bool:
        """Whether a write that a gesture may have caused still awaits its answer."""
        return any(
            can_write(sent.method, sent.operation) and not exchange.status for exchange, sent in self._open.items()
        )

    def on_event(self, event: tab_events.TabEvent) -> None:
        if isinstance(event, tab_events.RequestStarted):
            self._on_started(event.exchange)
        elif isinstance(event, tab_events.RequestAnswered | tab_events.RequestEnded):
            self._on_answer(event.exchange)
        elif isinstance(event, tab_events.SocketMessage):
            self._on_message(event)
        elif isinstance(event, tab_events.PostedUnseen):
            stamp, url = self._state.stamp(event.frame), _without_query(event.url)
            self._state.add(ev.Sent(**stamp, method="POST", url=url, type="document", unseen=True))
        elif isinstance(event, tab_events.SessionAttached):
            trace_initiators(event.session)
        elif isinstance(event, tab_events.Message) and (request := deferred.request_in(event)):
            self._on_deferred(event.frame, request)

    def _on_deferred(self, frame: Frame, request: deferred.DeferredRequest) -> None:
        """It will leave unseen, so it is noted now, as a write that got no answer."""
        if earlier := self._deferred.pop(request.id, None):
            self._state.add(ev.Void(id=earlier))
        if request.url and len(self._deferred) < _MOST_KEPT:
            sent = ev.Sent(
                **self._state.stamp(frame, at=request.at + _CLOCK_GRAIN),
                method=request.method,
                url=_without_query(request.url),
                operation=operation_of(request.method, request.body),
            )
            sent = self._signs.of_message(sent, request.body, self._state.typed_values())
            self._deferred[request.id] = sent.id
            self._state.add(sent)
            self._on_sent(sent, request.body)

    def _on_started(self, exchange: Exchange) -> None:
        self._clock_offset = exchange.clock_offset
        kind = _KINDS.get(exchange.type)
        # A script that the markup names has run by the load event, which every step waits for.
        in_markup = kind == "script" and (exchange.initiator or {}).get("type") == "parser"
        if kind is None or in_markup or exchange.method == "OPTIONS":
            return
        started = exchange.started + _CLOCK_GRAIN
        self._state.saw(started)
        if exchange.previous:
            if exchange.previous.status in (307, 308) and exchange.previous in self._open:
                self._open[exchange] = self._open.pop(exchange.previous)
            return
        frame = exchange.page.frames.get(exchange.frame_id, exchange.page.main)
        sent = ev.Sent(
            **self._state.stamp(frame, at=started),
            method=exchange.method,
            url=_without_query(exchange.url),
            type=kind,
            operation=operation_of(exchange.method, exchange.body),
        )
        sent = self._signs.of_request(sent, exchange, self._state.typed_values())
        self._open[exchange] = sent
        self._state.add(sent)
        self._on_sent(sent, exchange)

    def _on_answer(self, exchange: Exchange) -> None:
        sent = self._open.get(exchange)
        if sent is None or exchange.status in (307, 308):
            return
        if exchange.ended:
            del self._open[exchange]
        if exchange.status is None:
            return
        answered = exchange.answered_at or sent.at
        ended = exchange.ended_at if exchange.ended_at and not exchange.error else answered
        used_up = exchange.status in (302, 303) and was_used_up(exchange.url, exchange.redirect)
        sent = evolve(sent, answered=answered, used_up=used_up, is_asset=is_asset(sent.url, exchange.mime_type))
        sent = evolve(sent, status=exchange.status, redirect=_without_query(exchange.redirect), ended=ended)
        self._state.saw_answer(exchange)
        self._state.add(_with_body(sent, exchange.response_body, exchange.body or ""))

    def _on_message(self, message: tab_events.SocketMessage) -> None:
        at = self._state.clock if self._clock_offset is None else message.timestamp + self._clock_offset
        self._state.saw(at)
        if message.url not in self._sockets and len(self._sockets) >= _MOST_KEPT:
            del self._sockets[next(iter(self._sockets))]
        if message.sent:
            sent = ev.Sent(
                **self._state.stamp(message.page.main, at=at),
                method="WS",
                url=_without_query(message.url),
                type="socket",
                operation=operation_of("WS", message.text),
            )
            sent = self._signs.of_message(sent, message.text, self._state.typed_values())
            self._sockets[message.url].ask(sent)
            self._state.add(sent)
            self._on_sent(sent, message.text)
        elif asked := self._sockets[message.url].answered_by(message.text, at):
            self._state.add(_with_body(evolve(asked, status=101, answered=at, ended=at), message.text))


def _without_query(url: str) -> str:
    """A route in the fragment stays, as it is part of an address pattern."""
    return re.sub(r"\?[^#]*", "", url)


def _with_body(sent: ev.Sent, body: str | None, request: str = "") -> ev.Sent:
    if not can_write(sent.method, sent.operation):
        return sent
    ids = dict(pair for pair, _ in zip(_ids_in(parse_json(body), ""), range(_MOST_IDS), strict=False))
    # What comes next on a socket may be other news than the reply.
    statuses = statuses_in(parse_json(body), request) if sent.method != "WS" else {}
    other_figure = sent.method != "WS" and _has_other_figure(request, body)
    return evolve(sent, shape=shape_of(body), statuses=statuses, ids=ids, other_figure=other_figure)


def _has_other_figure(request: str, answer: str | None) -> bool:
    """`{"by": 5}` is answered with `{"stock": 17}`. A value that is only set comes back as it went, if at all."""
    asked, answered = _figures_in(request), _figures_in(answer)
    return bool(asked and answered) and asked.isdisjoint(answered)


def _figures_in(body: str | None) -> set[float]:
    fields = named_values("", body if len(body or "") < _LONGEST_RECORD else "")
    plain = (value for name, value in fields if not _ID_KEY.search(name.rpartition(".")[2]))
    return {abs(float(value)) for value in plain if re.fullmatch(r"[-+]?\d{1,12}(\.\d+)?", value, re.ASCII)}


def _ids_in(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(value, dict) or path.count(".") > 3:
        return
    for key, part in value.items():
        if not re.fullmatch(r"\w+", key):
            continue
        if _ID_KEY.search(key) and type(part) in (int, str) and re.fullmatch(r"[\w-]{1,64}", str(part)):
            # `key` and `ref` also name credentials, which are longer than the ids that people read.
            if key.lower() != "key" or len(str(part)) < 16:
                yield path + key, str(part)
        else:
            yield from _ids_in(part, f"{path}{key}.")
