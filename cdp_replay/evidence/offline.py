"""Answers a group's every request from a HAR, with the network out of reach."""

from __future__ import annotations

import contextlib
import re
import socket
from collections.abc import Iterator, Mapping

from cdp_replay.browser import events
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import network
from cdp_replay.evidence.har_archive import HarArchive, HarEntry
from cdp_replay.evidence.redact import Redactor
from cdp_replay.lazy_regex import lazy_regex

_ERROR_REASONS = {
    "net::ERR_ABORTED": "Aborted",
    "net::ERR_CONNECTION_CLOSED": "ConnectionClosed",
    "net::ERR_CONNECTION_REFUSED": "ConnectionRefused",
    "net::ERR_CONNECTION_RESET": "ConnectionReset",
    "net::ERR_NAME_NOT_RESOLVED": "NameNotResolved",
    "net::ERR_TIMED_OUT": "TimedOut",
}
_SAFE_ANYWHERE = lazy_regex(r"[\w.-]+", re.ASCII)


@contextlib.contextmanager
def dead_end_proxy() -> Iterator[str]:
    """The address of a port that we hold and never listen on.

    As a context's proxy it stops what interception cannot see: WebSockets, service workers, preconnects, and the
    paused requests that the browser sends on when we are killed.
    """
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


class Offline:
    def __init__(self, archive: HarArchive, redactor: Redactor, secrets: Mapping[str, str]) -> None:
        self.missed: list[str] = []
        """The requests that the HAR had no answer to, as `METHOD url`."""
        self._archive, self._redactor = archive, redactor
        self._secrets = {name: value for name, value in secrets.items() if _SAFE_ANYWHERE.fullmatch(value)}

    async def serve(self, tabs: Tabs) -> None:
        """Answer for these tabs from now until they close."""
        tabs.subscribe(_prepare_session)
        await tabs.intercept_to_the_end(lambda request: self._answer(tabs, request))

    def _answer(self, tabs: Tabs, request: PausedRequest) -> bool:
        if not request.url.startswith("http"):
            return False
        url = self._redactor.url(request.url)
        body = None if request.body is None else self._redactor.request_body(request.body)
        if recorded := self._archive.take(request.method, url, body):
            self._replay(tabs, request, recorded)
        elif headers := _preflight_answer(request):
            request.fulfill(204, headers, b"")
        else:
            if not url.endswith("/favicon.ico"):
                self.missed.append(f"{request.method} {url}")
            request.fail("InternetDisconnected")
        return True

    def _replay(self, tabs: Tabs, request: PausedRequest, recorded: HarEntry) -> None:
        if recorded.status >= 100:
            headers = [(name, self._unmasked(value)) for name, value in recorded.headers]
            body = self._unmasked(recorded.body.decode()).encode() if recorded.redacted else recorded.body
            tabs.network.supplied[request.network_id] = body
            request.fulfill(recorded.status, [*headers, ("Content-Length", str(len(body)))], body)
        elif recorded.status == 0:
            request.fail(_ERROR_REASONS.get(recorded.error, "Failed"))
        # Otherwise no answer came at the time, and none comes now.

    def _unmasked(self, text: str) -> str:
        """A page that repeated a secret repeats this run's, so that the checks on it hold as they did."""
        for name, value in self._secrets.items():
            text = text.replace(f"{{{{{name}}}}}", value)
        return text


def _prepare_session(event: events.TabEvent) -> None:
    if isinstance(event, events.SessionAttached):
        event.session.send(network.set_bypass_service_worker(bypass=True))


def _preflight_answer(request: PausedRequest) -> list[tuple[str, str]]:
    """Most HARs leave CORS preflights out. The real request's recorded headers still decide what the page may read."""
    asked = {name.lower(): value for name, value in request.headers.items()}
    if request.method != "OPTIONS" or "access-control-request-method" not in asked:
        return []
    return [
        ("Access-Control-Allow-Origin", asked.get("origin", "*")),
        ("Access-Control-Allow-Methods", asked["access-control-request-method"]),
        ("Access-Control-Allow-Headers", asked.get("access-control-request-headers", "")),
        ("Access-Control-Allow-Credentials", "true"),
    ]
