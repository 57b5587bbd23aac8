"""A context's cookies."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from cdp_replay.browser.tabs import Tabs
from cdp_replay.cdp.domains import storage
from cdp_replay.errors import CommandFailed, UsageError
from cdp_replay.page.state import StateKeeper, cookie_for_browser, cookie_from_browser
from cdp_replay.page_api.values import Cookie, Text


class CookieJar:
    """In a context that is someone's own, only the sites that the program has named or visited count."""

    def __init__(self, tabs: Tabs, keeper: StateKeeper) -> None:
        self._tabs, self._keeper = tabs, keeper

    async def read(self, urls: Sequence[str], *, of_any_site: bool = False) -> list[Any]:
        reply = await self._keeper.ask_for_cookies()
        is_limited = self._tabs.context_id is None and not (urls or of_any_site)
        cookies = self._keeper.visited_cookies(reply) if is_limited else map(cookie_from_browser, reply["cookies"])
        return [dict(cookie) for cookie in cookies if not urls or any(_is_sent_to(cookie, url) for url in urls)]

    async def add(self, cookies: Sequence[Cookie]) -> None:
        placed = [_placed(cookie) for cookie in cookies]
        await self._set(placed)
        self._keeper.count_as_visited(cookie["domain"] for cookie in placed)

    async def clear(self, name: Text | None, domain: Text | None, path: Text | None) -> None:
        wanted = {key: test for key, test in (("name", name), ("domain", domain), ("path", path)) if test is not None}
        meant = [
            cookie
            for cookie in await self.read((), of_any_site=domain is not None)
            if all(
                test.search(cookie[key]) if isinstance(test, re.Pattern) else test == cookie[key]
                for key, test in wanted.items()
            )
        ]
        await self._set([{**cookie, "expires": 1} for cookie in meant])  # A cookie that has expired replaces its own.

    async def _set(self, cookies: Sequence[Mapping[str, Any]]) -> None:
        wire: Any = [cookie_for_browser(cookie) for cookie in cookies]
        try:
            await self._tabs.root.send(storage.set_cookies(cookies=wire, browser_context_id=self._tabs.context_id))
        except CommandFailed as error:
            raise UsageError(
                f"The browser refused the cookies ({error}). Check their names, domains and paths."
            ) from None


def _placed(cookie: Cookie) -> dict[str, Any]:
    if (
        not isinstance(cookie, Mapping)
        or not {"name", "value"} <= cookie.keys()
        or not (cookie.get("url") or cookie.get("domain"))
    ):
        raise UsageError("Give a list of cookies, each a dict with a `name`, a `value`, and a `url` or a `domain`.")
    parts = urlsplit(cookie.get("url", ""))
    place = {
        "domain": parts.hostname or "",
        "path": f"{parts.path.rpartition('/')[0]}/",
        "secure": parts.scheme == "https",
    }
    return {**place, **cookie}


def _is_sent_to(cookie: Mapping[str, Any], url: str) -> bool:
    parts, domain = urlsplit(url), cookie["domain"]
    host = parts.hostname or ""
    is_its_site = f".{host}".endswith(domain) if domain.startswith(".") else host == domain
    is_safe = parts.scheme == "https" or host in ("localhost", "127.0.0.1") or not cookie["secure"]
    return is_its_site and is_safe and (parts.path or "/").startswith(cookie["path"])
