"""What a page's events carry, other than requests and pages: dialogs, downloads, file choosers, console messages."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

import trio

from cdp_replay.browser import events
from cdp_replay.browser.downloads import safe_name
from cdp_replay.cdp.domains import browser
from cdp_replay.errors import PageError, UsageError
from cdp_replay.page_api.attempts import Attempt
from cdp_replay.page_api.driver import Driver
from cdp_replay.page_api.gestures import GivenFiles
from cdp_replay.page_api.page_run import Gesture
from cdp_replay.page_api.values import FilePath, Timeout, Uploads
from cdp_replay.player.failure import StepFailure
from cdp_replay.recipe.steps import Manual
from cdp_replay.sensitive.labels import secrecy_by_name


class ConsoleMessage:
    type: str
    """`log`, `warning`, `error` and so on."""
    text: str

    def __init__(self, said: events.Console) -> None:
        self.type, self.text = said.level, said.text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<ConsoleMessage {self.type}: {self.text}>"


class Dialog:
    """An alert, a confirm, a prompt or a `beforeunload`. The page is stopped until it is answered."""

    type: str
    message: str
    default_value: str

    def __init__(self, opened: events.DialogOpened, driver: Driver) -> None:
        self._opened, self._driver, self._is_answered = opened, driver, False
        self.type, self.message, self.default_value = opened.type, opened.message, opened.default

    def __repr__(self) -> str:
        return f"<Dialog {self.type}: {self.message}>"

    async def accept(self, prompt_text: str | None = None) -> None:
        if prompt_text and secrecy_by_name(self.message):
            self._driver.shared.redactor.add_undeclared(prompt_text)
        await self._answer(True, self.default_value if prompt_text is None else prompt_text)

    async def dismiss(self) -> None:
        await self._answer(False, None)

    async def _answer(self, accepts: bool, text: str | None) -> None:
        tab = self._opened.page
        if self._is_answered:
            raise UsageError("The dialog has been answered already.")
        self._is_answered = True
        if tab.dialog is self._opened:
            tab.answer_dialog(accepts, text)
            await tab.tabs.until(lambda: tab.dialog is not self._opened, self._driver.seconds())

    async def _dismiss_if_forgotten(self) -> None:
        tab, seconds = self._opened.page, self._driver.seconds()
        if not await tab.tabs.until(lambda: tab.dialog is not self._opened, seconds):
            tab.answer_dialog(False)
            forgotten = f'No handler answered the {self.type} dialog "{self.message[:200]}" in {seconds * 1000:g} ms'
            advice = "so it was dismissed. Await `dialog.accept()` or `dialog.dismiss()`."
            self._driver.report(PageError(self._driver.shared.redactor.scrub(f"{forgotten}, {advice}"), "question"))


class Download:
    """Its file is deleted when the page's context closes, so keep it with `save_as`."""

    url: str
    suggested_filename: str
    """As one plain file name, whatever the site has asked for."""

    def __init__(self, file: events.DownloadedFile, driver: Driver) -> None:
        self._file, self._driver = file, driver
        self.url, self.suggested_filename = file.url, safe_name(file.name)

    def __repr__(self) -> str:
        return f"<Download {self.suggested_filename}>"

    async def failure(self) -> str | None:
        """Wait for its end, and say what went wrong, if anything did."""
        file, tabs = self._file, self._driver.tab.tabs

        async def work(attempt: Attempt) -> None:
            """A big file may take long, provided that it keeps coming."""
            received = -1
            while file.state == "running":
                if file.received <= received:
                    raise StepFailure("server_error", f"the download of {self.suggested_filename} stalled")
                received = file.received
                await tabs.until(lambda: file.state != "running", self._driver.seconds())

        await self._driver.ask(self._driver.attempt("download.path()", 0), work, outlives_tab=True)
        if file.is_too_large:
            return "it went past the limit for downloads"
        return {"canceled": "canceled", "missing": "the browser saved it where it cannot be read"}.get(file.state)

    async def path(self) -> Path:
        """Wait for the whole file."""
        if (failure := await self.failure()) or self._file.path is None:
            raise PageError(f"The download of {self.suggested_filename} failed: {failure}.", "server_error")
        return self._file.path

    async def save_as(self, path: FilePath) -> None:
        """Wait for the whole file, and copy it."""
        source = await self.path()
        try:
            await trio.to_thread.run_sync(_copy, source, Path(path))
        except OSError as error:
            raise UsageError(f"Cannot save {self.suggested_filename} as {path}: {error.strerror}.") from None

    async def cancel(self) -> None:
        tabs = self._driver.tab.tabs
        if self._file.state == "running":
            await tabs.root.send(browser.cancel_download(guid=self._file.guid, browser_context_id=tabs.context_id))

    async def delete(self) -> None:
        (await self.path()).unlink(missing_ok=True)


def _copy(source: Path, path: Path) -> None:
    """Not through memory, as a download may be gigabytes. The file is whole or not there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        shutil.copyfile(source, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class FileChooser:
    def __init__(self, opened: events.FileChooser, driver: Driver) -> None:
        self._opened, self._driver = opened, driver

    def is_multiple(self) -> bool:
        return self._opened.multiple

    async def set_files(self, files: Uploads, *, timeout: Timeout = None) -> None:
        given, opened = GivenFiles.of(files), self._opened

        async def work(gesture: Gesture) -> None:
            if opened.backend_node_id is None:
                raise StepFailure("manual", "the page uses a file picker that only a person can answer")
            await given.give_to(opened.frame, opened.backend_node_id, takes_several=opened.multiple)

        call = "file_chooser.set_files()"
        await self._driver.act(self._driver.attempt(call, timeout), Manual(value=call), work)
