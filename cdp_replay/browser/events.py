"""What a group of tabs reports to its subscribers, in the order that the browser said it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import attrs

from cdp_replay.browser.exchange import Exchange

if TYPE_CHECKING:
    from cdp_replay.browser.frame import Frame
    from cdp_replay.browser.page import Page
    from cdp_replay.cdp import CDPSession


class TabEvent:
    __slots__ = ()


@attrs.define
class PageOpened(TabEvent):
    page: Page


@attrs.define
class PageClosed(TabEvent):
    """The tab closed or crashed, or the browser went away. `page.gone` says which."""

    page: Page


@attrs.define
class SessionAttached(TabEvent):
    """A tab or cross-site frame is being set up. Commands sent from the callback run before the page's own code."""

    page: Page
    session: CDPSession
    is_running: bool = False
    """It is a borrowed tab's, and has a document already."""


class BorrowersChanged(TabEvent):
    """A run or a recording has borrowed one of the group's tabs, or has given it back."""


@attrs.define
class NavigationStarted(TabEvent):
    """`reason` is the page's (`anchorClick`, `formSubmissionPost`, `reload`…), or "" when the browser started it."""

    frame: Frame
    url: str
    kind: str
    """The CDP navigation type: `differentDocument`, `reload`, `historyDifferentDocument`, `historySameDocument`…"""
    reason: str


@attrs.define
class Navigated(TabEvent):
    """The frame's address changed, or it has a new document. `started` is how that began, where the browser said."""

    frame: Frame
    url: str
    same_document: bool
    started: NavigationStarted | None = None


@attrs.define
class DocumentReady(TabEvent):
    """Our scripts can be called in the frame's document."""

    frame: Frame


@attrs.define
class Loaded(TabEvent):
    frame: Frame


@attrs.define
class Message(TabEvent):
    """What one of our page scripts passed to `cdpReplay.send`."""

    frame: Frame
    payload: dict[str, Any]


@attrs.define
class RequestStarted(TabEvent):
    exchange: Exchange


@attrs.define
class RequestAnswered(TabEvent):
    """The status and headers are in."""

    exchange: Exchange


@attrs.define
class RequestEnded(TabEvent):
    """It failed, was redirected, or its body is in."""

    exchange: Exchange


@attrs.define
class RequestKept(TabEvent):
    """It never left: a program's route answered or failed it, or the hold that a run left on its page did."""

    by: Literal["route", "hold"]
    id: str
    method: str
    url: str
    body: str | None
    type: str


@attrs.define
class PostedUnseen(TabEvent):
    """A form was sent into a new tab by Ctrl, Shift or the middle button. No tab's session reports or pauses it."""

    frame: Frame
    url: str


@attrs.define
class SocketMessage(TabEvent):
    page: Page
    url: str
    sent: bool
    text: str
    """Empty for a binary message."""
    timestamp: float = 0.0
    """The browser's monotonic time; an exchange's `clock_offset` makes it Unix time."""


@attrs.define
class DialogOpened(TabEvent):
    """The page is stopped until someone answers, by `page.answer_dialog` or by hand."""

    page: Page
    type: str
    message: str
    default: str


@attrs.define
class DialogClosed(TabEvent):
    page: Page
    accepted: bool
    text: str


@attrs.define
class FileChooser(TabEvent):
    frame: Frame
    backend_node_id: int | None
    multiple: bool


@attrs.define(eq=False)
class DownloadedFile:
    guid: str
    page: Page
    url: str
    name: str
    state: Literal["running", "completed", "canceled", "missing"] = "running"
    """`missing`: the browser calls it complete, but we cannot get at its file. Only a `completed` one has a `path`."""
    received: int = 0
    path: Path | None = None
    is_too_large: bool = False
    """We cancelled it, at the limit for all of a group's downloads."""


@attrs.define
class DownloadStarted(TabEvent):
    download: DownloadedFile


@attrs.define
class DownloadEnded(TabEvent):
    download: DownloadedFile


@attrs.define
class Console(TabEvent):
    """A console message. An uncaught exception has the level `pageerror`."""

    page: Page
    level: str
    text: str
    arguments: tuple[tuple[str, Any], ...] = ()
    """The text of each, and the protocol's `RemoteObject`, which has a preview of an object."""
    frame: Frame | None = None
    """Whose script it came from, where the browser says."""


def page_in(event: TabEvent) -> Page | None:
    """The tab that the event happened in, where it names one."""
    holders = (getattr(event, name, None) for name in ("frame", "exchange", "download"))
    page: Page | None = getattr(next(filter(None, holders), event), "page", None)
    return page
