"""The Storage domain. Written by `python -m protocol`; do not edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cdp_replay.cdp.messages import Command

if TYPE_CHECKING:
    from typing import Any, TypedDict

    from cdp_replay.cdp.domains import network as _network

    class GetCookiesResult(TypedDict):
        cookies: list[_network.Cookie]


def get_cookies(*, browser_context_id: str | None = None) -> Command[GetCookiesResult]:
    return Command("Storage.getCookies", {"browserContextId": browser_context_id})


def set_cookies(
    *, cookies: list[_network.CookieParam], browser_context_id: str | None = None
) -> Command[dict[str, Any]]:
    return Command("Storage.setCookies", {"cookies": cookies, "browserContextId": browser_context_id})
