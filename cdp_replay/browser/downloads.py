"""Follows a group's downloads, and gives each finished file a safe name of its own in the group's folder.

The browser has one download folder for each context. Where that context is a person's, we leave it alone: the group's
files arrive as the person's do, and are moved when they are whole.
"""

from __future__ import annotations

import contextlib
import itertools
import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import trio

from cdp_replay import limits
from cdp_replay.browser import events
from cdp_replay.browser.group import TabGroup
from cdp_replay.cdp import CDPSession
from cdp_replay.cdp.domains import browser, target
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.errors import CommandFailed
from cdp_replay.lazy_regex import lazy_regex

_UNSAFE = lazy_regex(r'[\x00-\x1f\x7f/\\:*?"<>|]')
_DEVICE = lazy_regex(r"(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(?:\.|$)", re.IGNORECASE)
_LONGEST_NAME_BYTES = 200
_LONGEST_SUFFIX = 16
_LONGEST_URL = 2000
"""A `data:` address holds the whole file."""
_FILE_CLOCK_SECONDS = 2


async def switch_events_on(root: CDPSession) -> None:
    """The switch is for the whole connection, but comes only with a setting for one context. So that is a spare one."""
    try:
        spare = (await root.send(target.create_browser_context(dispose_on_detach=True)))["browserContextId"]
    except CommandFailed:  # A policy can forbid more contexts.
        spare = None
    root.send(browser.set_download_behavior(behavior="default", browser_context_id=spare, events_enabled=True))
    if spare:
        root.send(target.dispose_browser_context(browser_context_id=spare))


class Downloads:
    def __init__(self, tabs: TabGroup, *, is_guest: bool) -> None:
        """A guest's context is someone else's, and it needs `switch_events_on`."""
        self._tabs, self._is_guest, self._began = tabs, is_guest, time.time()
        self._by_guid: dict[str, events.DownloadedFile] = {}
        self._bytes = 0
        self._elsewhere: Path | None = None
        self._folders: dict[str, Path] = {}
        """By guid, for those that began while files were to go elsewhere."""
        self._unsubscribe: list[Callable[[], None]] = []

    @property
    def _directs_shared_context(self) -> bool:
        return bool(self._unsubscribe) and not self._is_guest and self._tabs.context_id is None

    def start(self) -> None:
        root = self._tabs.root
        if self._tabs.settings.downloads is not None:
            self._unsubscribe = [
                root.on(browser.DOWNLOAD_WILL_BEGIN, self._on_begin),
                root.on(browser.DOWNLOAD_PROGRESS, self._on_progress),
            ]
            if not self._is_guest:
                _direct_to(self._tabs)

    @contextlib.contextmanager
    def moved_to(self, folder: Path) -> Iterator[None]:
        """For a run in the group: the files that begin meanwhile end up in `folder`, and the limits count anew."""
        self._by_guid = {guid: each for guid, each in self._by_guid.items() if each.state == "running"}
        self._bytes = sum(each.received for each in self._by_guid.values())
        before, self._elsewhere = self._elsewhere, folder
        try:
            yield
        finally:
            self._elsewhere = before

    def become_guest(self) -> None:
        """Someone else has begun to use the browser, so a context that we share gets its own folder back."""
        if self._directs_shared_context:
            self._is_guest = True
            self._tabs.root.send(browser.set_download_behavior(behavior="default", events_enabled=True))

    def watch(self, session: CDPSession) -> None:
        """The page's own event is the only one that comes while the browser's handling is left alone."""
        session.on(page_domain.DOWNLOAD_WILL_BEGIN, self._on_begin)

    def stop(self, others: Iterable[Downloads], *, hand_back: bool) -> None:
        """End what is still arriving. With `hand_back`, later downloads go to one of `others`, or the usual way."""
        if not self._unsubscribe:
            return
        for unsubscribe in self._unsubscribe:
            unsubscribe()
        for download in self._by_guid.values():
            if download.state == "running":
                self._cancel(download.guid)
        if hand_back and self._directs_shared_context:
            if heir := next((other for other in others if other._directs_shared_context), None):
                _direct_to(heir._tabs)
            else:
                # The events are switched for the whole connection, and another group may still need them.
                self._tabs.root.send(browser.set_download_behavior(behavior="default", events_enabled=True))

    def _on_begin(self, event: Any) -> None:
        page = next((page for page in self._tabs.pages if event["frameId"] in page.frames), None)
        if page is None or event["guid"] in self._by_guid:
            return
        if len(self._by_guid) >= limits.DOWNLOADS_COUNT:
            self._cancel(event["guid"])
            return
        download = events.DownloadedFile(event["guid"], page, event["url"][:_LONGEST_URL], event["suggestedFilename"])
        self._by_guid[download.guid] = download
        if self._elsewhere:
            self._folders[download.guid] = self._elsewhere
        self._tabs.emit(events.DownloadStarted(download))

    def _on_progress(self, event: Any) -> None:
        download, folder = self._by_guid.get(event["guid"]), self._tabs.settings.downloads
        if download is None or folder is None or download.state != "running":
            return
        if event["state"] == "canceled":
            self._bytes -= download.received  # The browser removes what it had.
        else:
            self._bytes += int(event["receivedBytes"]) - download.received
        download.received = int(event["receivedBytes"])
        if event["state"] == "completed":
            saved = Path(event.get("filePath") or folder / download.guid)
            self._tabs.start_soon(self._collect, download, saved, self._folders.pop(download.guid, folder))
        elif event["state"] == "canceled":
            download.state = "canceled"
            self._tabs.emit(events.DownloadEnded(download))
        elif self._bytes > limits.DOWNLOADS_BYTES:
            download.is_too_large = True
            self._cancel(download.guid)

    async def _collect(self, download: events.DownloadedFile, saved: Path, folder: Path) -> None:
        if self._is_here(download, saved):
            # To another disk, a move is a copy.
            download.path = await trio.to_thread.run_sync(_move_into, folder, saved, download.name)
        download.state = "completed" if download.path else "missing"
        self._tabs.emit(events.DownloadEnded(download))

    def _is_here(self, download: events.DownloadedFile, saved: Path) -> bool:
        """A browser on another machine keeps the file there, and what has the same path here is not ours to move."""
        try:
            status = saved.stat()
        except OSError:
            return False
        is_new = saved.name == download.guid or status.st_mtime > self._began - _FILE_CLOCK_SECONDS
        return is_new and status.st_size == download.received

    def _cancel(self, guid: str) -> None:
        self._tabs.root.send(browser.cancel_download(guid=guid, browser_context_id=self._tabs.context_id))


def _direct_to(tabs: TabGroup) -> None:
    """Files arrive under their guid, so a name that the page chose never touches the disk as it stands."""
    tabs.root.send(
        browser.set_download_behavior(
            behavior="allowAndName",
            browser_context_id=tabs.context_id,
            download_path=str(tabs.settings.downloads),
            events_enabled=True,
        )
    )


def safe_name(wanted: str) -> str:
    """A name that is one plain, visible file on Linux, macOS and Windows."""
    name = _UNSAFE.sub("_", wanted).strip(". ") or "download"
    suffix = Path(name).suffix if len(Path(name).suffix) <= _LONGEST_SUFFIX else ""
    room = _LONGEST_NAME_BYTES - len(suffix.encode())
    name = (name.removesuffix(suffix).encode()[:room].decode(errors="ignore") + suffix).rstrip(". ")
    return f"_{name}" if _DEVICE.match(name) else name


def _move_into(folder: Path, saved: Path, wanted: str) -> Path:
    """Move a download without replacing a file. If that cannot be done, it stays where it is."""
    name = Path(safe_name(wanted))
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        for number in itertools.count(1):
            path = folder / (name.name if number == 1 else f"{name.stem} ({number}){name.suffix}")
            if path.resolve() == saved.resolve():  # The group's folder is the browser's own.
                return path
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)  # Takes the name, even against another process with the same folder.
                return _move(saved, path)
    return saved


def _move(saved: Path, placeholder: Path) -> Path:
    try:
        shutil.move(saved, placeholder)
    except OSError:  # The disk is full or, on Windows, a virus scanner is holding it.
        placeholder.unlink()
        raise
    return placeholder
