"""`replay(page=…)`: what the player asks of a page, and which options a page that is open cannot take."""

from __future__ import annotations

from contextlib import AbstractAsyncContextManager
from typing import Protocol

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.page import HasTab, tab_of
from cdp_replay.errors import UsageError
from cdp_replay.player.job import Job
from cdp_replay.player.options import Options

_OF_THE_BROWSER = ("profile", "browser_args", "proxy")
_OF_THE_PAGE = (
    "isolated",
    "storage_state",
    "viewport",
    "locale",
    "timezone",
    "permissions",
    "basic_auth",
    "user_agent",
)
_REFUSALS = {
    **dict.fromkeys(_OF_THE_BROWSER, "Leave it out, and launch the browser that way."),
    **dict.fromkeys(_OF_THE_PAGE, "Leave it out, and set the page up that way with `new_page()`."),
    "account": "The page is signed in as it is. To keep two people's runs apart in the ledger, use `key`.",
    "from_har": "A run from a HAR needs tabs that have no network. Leave out `page`.",
}


class OpenPage(HasTab, Protocol):
    """A `cdp_replay.Page`."""

    def _lend(self, job: Job) -> AbstractAsyncContextManager[tuple[Job, Browser]]: ...


def check(page: OpenPage, browser: Browser | None, options: Options) -> None:
    tab = tab_of(page)
    if not hasattr(page, "_lend"):
        raise UsageError("`page` takes what `browser.new_page()` gives, and not a recorder's or a backend's tab.")
    if browser is not None and browser.cdp is not tab.tabs.root:
        raise UsageError("The `page` is in another browser than `browser`. Give the page alone.")
    for name, advice in _REFUSALS.items():
        if getattr(options, name):
            raise UsageError(f"A replay in a `page` that is open cannot take `{name}`. {advice}")
    if not options.headless:
        raise UsageError(f"A replay in a `page` that is open cannot take `headless`. {_REFUSALS['profile']}")
