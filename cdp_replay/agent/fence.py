"""Where the host lets an agent go, and which files it may hand to a page."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urljoin

from cdp_replay.errors import UsageError
from cdp_replay.player.observer import Observer
from cdp_replay.player.stop import Stop
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.params import find_file
from cdp_replay.recipe.spelling import shorten

if TYPE_CHECKING:
    from cdp_replay.browser.interception import PausedRequest
    from cdp_replay.browser.tabs import Tabs
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn

_ORIGIN = re.compile(r"https?://(\*\.)?([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", re.IGNORECASE)
_LOCAL_HOST = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)")
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


class Fence:
    def __init__(self, origins: Iterable[str] | None, folders: Iterable[str | os.PathLike[str]]) -> None:
        if isinstance(origins, str) or isinstance(folders, str | os.PathLike):
            raise UsageError("`origins` and `upload_folders` are lists, even of one.")
        self.origins = None if origins is None else tuple(map(_checked_origin, origins))
        self.folders = tuple(map(_checked_folder, folders))

    def allows(self, url: str) -> bool:
        """A document with no origin of its own, such as about:blank, belongs to the page that made it."""
        origin = origin_of(url.removeprefix("blob:"))
        if not origin.startswith(("http://", "https://")):
            return url == "" or url.startswith(("about:", "data:", "blob:"))
        return self.origins is None or any(_covers(allowed, origin) for allowed in self.origins)

    def address(self, url: str) -> str:
        """The whole address, if it is one to go to."""
        url = url.strip()
        url = f"http://{url}" if _LOCAL_HOST.match(url) else f"https://{url}" if _HOST.match(url) else url
        # A browser reads a backslash as a slash and drops tabs, so it would find another host in such an address.
        if not re.match(r"https?://[^/?#\\\s]+([/?#]|$)", url):
            raise UsageError(f"{shorten(url, 100)!r} is not a web address. Give one that begins with https://.")
        if not self.allows(url):
            raise UsageError(self.refusal(url))
        return url

    def refusal(self, url: str) -> str:
        allowed = "web pages" if self.origins is None else ", ".join(self.origins) or "no site"
        return f"{origin_of(url) or shorten(url, 100)} is off limits: the host allows only {allowed}."

    def file(self, path: str, beside: Path | None = None) -> Path:
        """A file in one of the folders. What lies outside them is not even looked at."""
        if not self.folders:
            raise UsageError("No file may be uploaded, because the host has named no upload folder.")
        bases = [Path(), *([beside] if beside else []), *self.folders]
        try:
            named = [Path(os.path.realpath(base / Path(path).expanduser())) for base in bases]
            inside = [each for each in named if any(each.is_relative_to(folder) for folder in self.folders)]
            if inside:
                return find_file(str(next(filter(Path.exists, inside), inside[0])))
        except (ValueError, OSError, RuntimeError) as error:
            raise UsageError(f"The path to upload cannot be used: {error}") from None
        folders = ", ".join(map(str, self.folders))
        raise UsageError(f"{shorten(path, 200)} may not be uploaded: the host allows only files in {folders}.")


class Patrol(Observer):
    """Keeps a run inside a fence, wherever its links, redirects, parameters and called recipes lead."""

    def __init__(self, fence: Fence) -> None:
        self._fence = fence
        self._run: Run | None = None

    async def opened(self, run: Run) -> None:
        self._run = run
        await self.opened_beside(run.tabs)

    async def opened_beside(self, tabs: Tabs) -> None:
        if self._fence.origins is not None:
            await tabs.intercept_to_the_end(self._turn_back)

    async def step_started(self, turn: Turn) -> None:
        step, run = turn.step, turn.run
        if step.url and step.action in ("navigate", "download"):
            self._fence.address(urljoin(run.home, turn.fill(step.url, "url")))
        for path in map(turn.fill, step.values or (step.value or "",)) if step.action == "upload" else ():
            try:
                self._fence.file(str(find_file(path, run.job.folder)))
            except ValueError as fault:
                raise Stop(f"its value {fault}", suspect=None) from None

    def _turn_back(self, request: PausedRequest) -> bool:
        if request.type != "Document" or self._fence.allows(request.url) or self._run is None:
            return False
        self._run.traffic.blocked.add(request.network_id)
        self._run.warn(f"A page was not loaded. {self._fence.refusal(request.url)}")
        request.fail()
        return True


def _covers(allowed: str, origin: str) -> bool:
    scheme, star, rest = allowed.partition("*")
    return origin.startswith(scheme) and origin.endswith(rest) if star else origin == allowed


def _checked_origin(given: str) -> str:
    whole = given if "://" in given else f"{'http' if _LOCAL_HOST.match(given) else 'https'}://{given}"
    if not _ORIGIN.fullmatch(whole):
        raise UsageError(f"{shorten(given)!r} is not an origin. Give https://example.com or https://*.example.com.")
    return origin_of(whole)


def _checked_folder(given: str | os.PathLike[str]) -> Path:
    folder = Path(given).expanduser().resolve()
    if not folder.is_dir():
        raise UsageError(f"The upload folder {folder} does not exist.")
    return folder
