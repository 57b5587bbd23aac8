"""What has happened in a run's tabs since a step sent its input."""

from __future__ import annotations

from collections.abc import Collection
from typing import TypeVar

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.page import downloads

T = TypeVar("T")

_MOST_KEPT = 5000
_MOST_CHARACTERS = 128 * 2**20


@attrs.define
class Activity:
    exchanges: list[Exchange] = attrs.Factory(list)
    messages: list[events.SocketMessage] = attrs.Factory(list)
    navigations: list[events.Navigated] = attrs.Factory(list)
    opened: list[Page] = attrs.Factory(list)
    downloads: list[events.DownloadedFile] = attrs.Factory(list)
    choosers: list[events.FileChooser] = attrs.Factory(list)
    has_lost_a_write: bool = False
    """The page sent more than is kept, or a form unseen, so no outcome of the step can be vouched for."""
    _characters: int = 0
    _download_links: int = 0

    def note(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted):
            exchange = event.exchange
            size = len(exchange.url) + len(exchange.body or "")
            self._keep(self.exchanges, exchange, size, can_write=exchange.method != "GET")
        elif isinstance(event, events.SocketMessage):
            self._keep(self.messages, event, len(event.text), can_write=event.sent)
        elif isinstance(event, events.PostedUnseen):
            self.has_lost_a_write = True
        elif isinstance(event, events.Navigated):
            self._keep(self.navigations, event)
        elif isinstance(event, events.PageOpened):
            self._keep(self.opened, event.page)
        elif isinstance(event, events.DownloadStarted):
            self._keep(self.downloads, event.download)
        elif isinstance(event, events.FileChooser):
            self._keep(self.choosers, event)
        elif downloads.is_asked_for_in(event):
            self._download_links += 1

    @property
    def downloads_not_begun(self) -> int:
        """How many files the page has asked for and the browser has not begun to save, as when it asks its owner."""
        files = [exchange for exchange in self.exchanges if exchange.brought_file]
        # A link that is redirected to another site goes on as a navigation that no script began, and is one file.
        unscripted = sum((exchange.initiator or {}).get("type") == "other" for exchange in files)
        return max(len(files) - unscripted + max(unscripted, self._download_links) - len(self.downloads), 0)

    def _keep(self, kept: list[T], news: T, size: int = 0, *, can_write: bool = False) -> None:
        """Writes have twice the room, so that a flood of anything else cannot push one out."""
        room = 2 if can_write else 1
        if len(kept) < _MOST_KEPT * room and (not size or self._characters + size <= _MOST_CHARACTERS * room):
            kept.append(news)
            self._characters += size
        else:
            self.has_lost_a_write |= can_write

    def forget(self, exchanges: Collection[Exchange]) -> None:
        """Those of a try that was refused are no part of the next."""
        self.exchanges = [exchange for exchange in self.exchanges if exchange not in exchanges]

    def has_loaded(self) -> bool:
        return any(not navigation.same_document for navigation in self.navigations)

    def document_of(self, frame: Frame) -> Exchange | None:
        """The last request for a document in `frame`."""
        documents = (exchange for exchange in reversed(self.exchanges) if exchange.type == "Document")
        return next((exchange for exchange in documents if exchange.frame_id == frame.id), None)
