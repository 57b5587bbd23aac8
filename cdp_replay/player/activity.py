"""What has happened in a run's tabs since a step sent its input."""

from __future__ import annotations

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page

_MOST_KEPT = 5000


@attrs.define
class Activity:
    exchanges: list[Exchange] = attrs.Factory(list)
    messages: list[events.SocketMessage] = attrs.Factory(list)
    navigations: list[events.Navigated] = attrs.Factory(list)
    opened: list[Page] = attrs.Factory(list)
    downloads: list[events.Download] = attrs.Factory(list)
    choosers: list[events.FileChooser] = attrs.Factory(list)

    def note(self, event: events.TabEvent) -> None:
        if isinstance(event, events.RequestStarted):
            # A flood of reads must not push out a write, which is the one thing that may not go unseen.
            if len(self.exchanges) < _MOST_KEPT or event.exchange.method != "GET":
                self.exchanges.append(event.exchange)
        elif isinstance(event, events.SocketMessage) and (event.sent or len(self.messages) < _MOST_KEPT):
            self.messages.append(event)
        elif isinstance(event, events.Navigated) and len(self.navigations) < _MOST_KEPT:
            self.navigations.append(event)
        elif isinstance(event, events.PageOpened):
            self.opened.append(event.page)
        elif isinstance(event, events.DownloadStarted):
            self.downloads.append(event.download)
        elif isinstance(event, events.FileChooser):
            self.choosers.append(event)

    def has_loaded(self) -> bool:
        return any(not navigation.same_document for navigation in self.navigations)

    def document_of(self, frame: Frame) -> Exchange | None:
        """The last request for a document in `frame`."""
        documents = (exchange for exchange in reversed(self.exchanges) if exchange.type == "Document")
        return next((exchange for exchange in documents if exchange.frame_id == frame.id), None)
