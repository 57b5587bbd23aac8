"""Everything that is kept about one run while it goes on. Nothing here may fail the run, or hide why it failed."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import attrs
import trio

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.effects.bodies import parse_json
from cdp_replay.evidence import folders
from cdp_replay.evidence.credentials import MASK
from cdp_replay.evidence.log import RunLog
from cdp_replay.evidence.redact import Redactor
from cdp_replay.evidence.screenshots import take_screenshot
from cdp_replay.evidence.snapshots import DomSnapshot, DomSnapshots, add_file
from cdp_replay.evidence.trace import Moment, Trace
from cdp_replay.evidence.traffic_buffer import TrafficBuffer
from cdp_replay.page import concealing, markup
from cdp_replay.sensitive import shown

CAPTURE_SECONDS = 5
BODIES_SECONDS = 5

_STATIC = frozenset({"Script", "Stylesheet", "Image", "Font", "Media", "Manifest", "Preflight"})
_MOST_CAPTURES = 600
_LONGEST_SOCKET_TEXT = 500
_LONGEST_ANSWER = 100_000


@attrs.define
class Capture:
    """What a tab looked like at one moment."""

    step: int | None
    moment: Moment
    about: dict[str, Any]
    snapshot: DomSnapshot | None = None
    screenshot: bytes | None = attrs.field(default=None, repr=False)


class RunEvidence:
    def __init__(self, run_id: str, redactor: Redactor) -> None:
        self.run_id, self.redactor = run_id, redactor
        self.problems: list[str] = []
        """What could not be kept, and why."""
        self.hides_page_text = False
        """While a secret is typed key by key: a page that logs each key would spell it out, a line at a time."""
        self.captures: list[Capture] = []
        self.traffic: TrafficBuffer | None = None
        self._snapshots = DomSnapshots()
        self._sent_in: dict[Exchange, int | None] = {}
        self._logs_static = False
        path = None
        with self.attempt("The run log"):
            path = folders.made_folder_of("logs") / f"{run_id}.jsonl"
        self.log = RunLog(path, redactor)

    @contextlib.contextmanager
    def attempt(self, what: str) -> Iterator[None]:
        """Turn any failure to keep `what` into a line of `problems`."""
        try:
            yield
        except Exception as error:
            reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
            self.problems.append(self.redactor.text(f"{what} could not be kept: {reason.rstrip('.')}."))

    def watch(self, tabs: Tabs, *, thorough: bool) -> None:
        """Log what the pages do. Unless `thorough`, scripts, styles and images are logged only when they fail."""
        self.traffic, self._logs_static = TrafficBuffer(tabs, eager=thorough), thorough
        tabs.subscribe(self._on_event)

    async def capture(
        self,
        page: Page,
        moment: Moment,
        *,
        full_page: bool = False,
        snapshot: bool = True,
    ) -> Capture | None:
        """Take a snapshot and a screenshot, or as much of them as the tab gives in `CAPTURE_SECONDS` each."""
        if page.gone or page.dialog:
            if moment == "failure":
                why = f"the tab {page.gone}" if page.gone else "a dialog was open"
                self.problems.append(f"There is no picture of the failure: {why}.")
            return None
        capture = Capture(self.log.step, moment, {"url": page.url, "full_page": full_page})
        self.captures.append(capture)
        del self.captures[:-_MOST_CAPTURES]
        with self.attempt(f"The page ({moment})"), _within(CAPTURE_SECONDS):
            capture.about |= await markup.environment(page.main)
            capture.snapshot = await self._snapshots.take(page.main) if snapshot else None
        if capture.snapshot:
            self._add_shown(shown.certain_first(capture.snapshot.secrets()))
        if "viewport" in capture.about:  # A page that has just failed to answer will not draw either.
            with self.attempt(f"A screenshot ({moment})"), _within(CAPTURE_SECONDS):
                capture.screenshot = await take_screenshot(page, self.redactor, full_page=full_page)
                if capture.screenshot is None:
                    raise RuntimeError("it might have shown a secret")
        return capture

    async def read_bodies(self, only: Tabs | None = None) -> None:
        if self.traffic:
            with self.attempt("Some response bodies"), _within(BODIES_SECONDS):
                await self.traffic.read_bodies(only)
            if only is None:
                self._add_shown(await self.traffic.secrets())

    def _note_secrets(self, said: str) -> None:
        if said and len(said) < _LONGEST_ANSWER:
            parsed = parse_json(said)
            if self.redactor.add_found(shown.secrets_in_json(said if parsed is None else parsed)):
                self.log.redact_again()

    def _add_shown(self, words: Iterable[str]) -> None:
        if self.redactor.add_shown(words):
            self.log.redact_again()

    def log_open_requests(self) -> None:
        for exchange in list(self._sent_in):
            self._log_request(exchange)

    def to_trace(self, metadata: Mapping[str, Any]) -> Trace:
        """Everything is redacted once more, since a token can be recognised after a copy of it was logged."""
        logged = [{**event, "data": self.redactor.scrub(event["data"])} for event in self.log.events]
        trace = Trace(metadata, logged)
        for capture in self.captures:
            entry = {"step": capture.step, "moment": capture.moment, **self.redactor.scrub(capture.about)}
            if capture.snapshot:
                entry["snapshot"] = self._snapshots.write(capture.snapshot, self.redactor, trace.files)
            if capture.screenshot:
                entry["screenshot"] = add_file(trace.files, "screenshots", capture.screenshot, "png")
            trace.captures.append(entry)
        if self.traffic:
            trace.add_resources(self.traffic, self.redactor)
        return trace

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted):
            self._on_request(event.exchange)
        elif isinstance(event, events.RequestEnded):
            self._log_request(event.exchange)
            # Now, since the next page or message may show it, and a run that passes reads no bodies later.
            if event.exchange.response_body and (event.exchange.status or 0) < 300:
                self._note_secrets(event.exchange.response_body)
        elif isinstance(event, events.Message):
            if self.redactor.add_undeclared(concealing.secret_in(event)):
                self.log.redact_again()
        elif described := _described(event):
            kind, data = described
            self._note_secrets(data.get("text", ""))
            self.log.add(kind, data | {"text": MASK} if self.hides_page_text and "text" in data else data)

    def _on_request(self, exchange: Exchange) -> None:
        self._sent_in[exchange] = self.log.step
        if exchange.method not in ("GET", "HEAD", "OPTIONS"):
            # If the process is killed before the answer, this line is what says that a write left.
            self.log.add("request.sent", {"method": exchange.method, "url": exchange.url})
        if exchange.type not in _STATIC:
            for name, value in exchange.headers.items():
                if name.lower() == "authorization":
                    self.redactor.add_token(value.rpartition(" ")[2])

    def _log_request(self, exchange: Exchange) -> None:
        step = self._sent_in.pop(exchange, self.log.step)
        went_well = exchange.status is not None and exchange.status < 400
        if (exchange.type in _STATIC and went_well and not self._logs_static) or exchange.url.endswith("/favicon.ico"):
            return
        seconds = round(exchange.ended_at - exchange.started, 4) if exchange.ended_at else None
        data = {"method": exchange.method, "url": exchange.url, "type": exchange.type, "status": exchange.status}
        self.log.add("request", {**data, "error": exchange.error, "seconds": seconds}, step=step)


def _described(event: events.TabEvent) -> tuple[str, dict[str, Any]] | None:
    match event:
        case events.Console(level="pageerror"):
            return "pageerror", {"text": event.text}
        case events.Console():
            return "console", {"level": event.level, "text": event.text}
        case events.Navigated() if event.frame.parent is None and event.url != "about:blank":
            return "navigation", {"url": event.url, "tab": event.frame.page.number}
        case events.SocketMessage():
            return "socket", {"url": event.url, "sent": event.sent, "text": event.text[:_LONGEST_SOCKET_TEXT]}
        case events.DialogOpened():
            return "dialog", {"type": event.type, "text": event.message}
        case events.DownloadEnded():
            return "download", {"name": event.download.name, "state": event.download.state}
        case events.PageClosed():
            return "tab", {"message": f"Tab {event.page.number} {event.page.gone}."}
    return None


@contextlib.contextmanager
def _within(seconds: float) -> Iterator[None]:
    with trio.move_on_after(seconds) as scope:
        yield
    if scope.cancelled_caught:
        raise TimeoutError(f"the browser did not answer within {seconds} s")
