"""Follows a group's downloads, and gives each finished file a safe name of its own."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cdp_replay.browser import events
from cdp_replay.cdp import Session
from cdp_replay.cdp.domains import browser
from cdp_replay.cdp.domains import page as page_domain

if TYPE_CHECKING:
    from cdp_replay.browser.tabs import Tabs


class Downloads:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._by_guid: dict[str, events.Download] = {}
        self._unsubscribe: list[Callable[[], None]] = []

    def start(self) -> None:
        root, folder = self._tabs.root, self._tabs.settings.downloads
        if folder is not None:
            self._unsubscribe = [
                root.on(browser.DOWNLOAD_WILL_BEGIN, self._on_begin),
                root.on(browser.DOWNLOAD_PROGRESS, self._on_progress),
            ]
            # Files arrive under their guid, so a name that the page chose never touches the disk as it stands.
            root.send(
                browser.set_download_behavior(
                    behavior="allowAndName",
                    browser_context_id=self._tabs.context_id,
                    download_path=str(folder),
                    events_enabled=True,
                )
            )

    def watch(self, session: Session) -> None:
        """The page's own event is the only one that comes while the browser's handling is left alone."""
        session.on(page_domain.DOWNLOAD_WILL_BEGIN, self._on_begin)

    def stop(self) -> None:
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        if self._unsubscribe and self._tabs.context_id is None:
            # The events are switched for the whole connection, and another group may still need them.
            self._tabs.root.send(browser.set_download_behavior(behavior="default", events_enabled=True))

    def _on_begin(self, event: Any) -> None:
        page = next((page for page in self._tabs.pages if event["frameId"] in page.frames), None)
        if page and event["guid"] not in self._by_guid:
            download = events.Download(event["guid"], page, event["url"], event["suggestedFilename"])
            self._by_guid[download.guid] = download
            self._tabs.emit(events.DownloadStarted(download))

    def _on_progress(self, event: Any) -> None:
        download, folder = self._by_guid.get(event["guid"]), self._tabs.settings.downloads
        if download is None or folder is None or download.state != "running":
            return
        download.received = int(event["receivedBytes"])
        if event["state"] == "completed":
            download.path = _give_name(Path(event.get("filePath") or folder / download.guid), download.name)
        if event["state"] != "inProgress":
            download.state = event["state"]
            self._tabs.emit(events.DownloadEnded(download))


def _give_name(saved: Path, wanted: str) -> Path:
    """Rename a download without replacing a file. If that cannot be done, it keeps the name that it has."""
    name = Path(re.sub(r'[\x00-\x1f/\\:*?"<>|]', "_", wanted).strip(". ")[-120:] or "download")
    with contextlib.suppress(OSError):
        for number in itertools.count(1):
            path = saved.with_name(name.name if number == 1 else f"{name.stem} ({number}){name.suffix}")
            if not path.exists():
                return saved.rename(path)
    return saved
