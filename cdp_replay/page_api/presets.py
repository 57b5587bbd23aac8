"""What a page or a context has set for all its documents, those in frames and tabs that are still to come too."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Mapping

from cdp_replay.browser import events
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import network
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import CommandFailed, TargetGone, UsageError
from cdp_replay.evidence.redact import Redactor


class Presets:
    """Wherever a tab is asked for, None stands for every tab."""

    def __init__(self, tabs: Tabs, headers: Mapping[str, str], redactor: Redactor) -> None:
        self._tabs, self._redactor = tabs, redactor
        self._set_ups: list[tuple[Page | None, Callable[[CDPSession], object]]] = []
        self._headers: dict[Page | None, Mapping[str, str]] = {None: self._checked(headers)}
        tabs.subscribe(self._on_event)

    async def add_script(self, tab: Page | None, source: str) -> None:
        await self.add(
            tab, lambda session: session.send(page_domain.add_script_to_evaluate_on_new_document(source=source))
        )

    async def add(self, tab: Page | None, set_up: Callable[[CDPSession], Awaitable[object]]) -> None:
        """`set_up` sends its commands as it is called."""
        self._set_ups.append((tab, set_up))
        for _, session in self._sessions(tab):
            with contextlib.suppress(TargetGone):
                await set_up(session)

    async def set_headers(self, tab: Page | None, headers: Mapping[str, str]) -> None:
        self._headers[tab] = self._checked(headers)
        for page, session in self._sessions(tab):
            try:
                await session.send(network.set_extra_http_headers(headers=self._headers_of(page)))
            except CommandFailed as error:
                raise UsageError(f"The browser refused the headers: {error}.") from None
            except TargetGone:
                continue

    def _headers_of(self, tab: Page) -> dict[str, str]:
        return {**self._headers[None], **self._headers.get(tab, {})}

    def _sessions(self, tab: Page | None) -> list[tuple[Page, CDPSession]]:
        return [(page, session) for page in self._tabs.open_pages if tab in (None, page) for session in page.sessions]

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SessionAttached):
            for set_up in (set_up for tab, set_up in self._set_ups if tab in (None, event.page)):
                set_up(event.session)
            if headers := self._headers_of(event.page):
                event.session.send(network.set_extra_http_headers(headers=headers))

    def _checked(self, headers: Mapping[str, str]) -> dict[str, str]:
        for name, value in headers.items():
            if not isinstance(value, str):
                raise UsageError(f"The value of the header {name!r} must be text, not a {type(value).__name__}.")
        self._redactor.headers(headers)  # It remembers the credentials among them.
        return dict(headers)
