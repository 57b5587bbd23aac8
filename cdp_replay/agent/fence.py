"""Where the host lets an agent go, and which files it may hand to a page."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urljoin

from cdp_replay.browser.tabs import Tabs
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.player.actions.transfers import paths_of
from cdp_replay.player.active_tab import ActiveTab
from cdp_replay.player.commit.gate import WriteGate
from cdp_replay.player.session import Plugin, Session
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.params import find_file
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Download, Navigate, Upload

_ORIGIN = lazy_regex(r"https?://(\*\.)?([\w.-]+|\[[0-9a-f:]+\])(:\d+)?/?", re.IGNORECASE)
_LOCAL_HOST = lazy_regex(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?([/?#]|$)")
_HOST = lazy_regex(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)")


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


class OriginGuard(Plugin):
    """Keeps a run inside a fence, wherever its links, redirects, parameters and called recipes lead."""

    _session: Session

    def __init__(self, fence: Fence) -> None:
        self._fence = fence

    async def opened(self, session: Session) -> None:
        self._session = session
        await self._guard(session.gate)

    async def opened_beside(self, tabs: Tabs) -> None:
        await self._guard(WriteGate(self._session.browser, ActiveTab(tabs), self._session.traffic))

    async def step_started(self, context: StepContext) -> None:
        step = context.step
        if isinstance(step, Navigate | Download) and step.url:
            self._fence.address(urljoin(context.scope.home, context.fill(step.url, "url")))
        for path in paths_of(context, step) if isinstance(step, Upload) else ():
            self._fence.file(path)

    async def _guard(self, gate: WriteGate) -> None:
        if self._fence.origins is not None:
            await gate.add(self._turn_back, is_for_writes=False)

    def _turn_back(self, request: Write) -> Allow | Block:
        if request.resource_type != "Document" or self._fence.allows(request.url):
            return Allow()
        self._session.report.warn(f"A page was not loaded. {self._fence.refusal(request.url)}")
        return Block()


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
