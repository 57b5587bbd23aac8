"""The tab that steps act in, the origins that they may act on, and what has cut the run short from outside."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import Final

from cdp_replay.browser.frame import Frame
from cdp_replay.browser.page import Page
from cdp_replay.browser.tabs import Tabs
from cdp_replay.player.failure import StepFailure


class ActiveTab:
    def __init__(self, tabs: Tabs) -> None:
        self.group: Final = tabs
        self._page: Page | None = None
        self._origins: set[str] = set()
        self._interruption: StepFailure | None = None

    @property
    def page(self) -> Page:
        """It may have closed since."""
        return self._page or self.group.pages[0]

    @property
    def main(self) -> Frame:
        return self.page.main

    @property
    def number(self) -> int:
        return self.group.number_of(self.page)

    @property
    def living_page(self) -> Page:
        """The tab or, once it has closed, the one that opened it."""
        page: Page | None = self.page
        while page and page.gone == "closed":
            page = page.opener
        return page or next(reversed(self.group.open_pages), self.page)

    @property
    def origins(self) -> Set[str]:
        return self._origins

    @property
    def interruption(self) -> StepFailure | None:
        """A crash, or a question that nobody said yes to. Every wait of a step ends on it."""
        return self._interruption

    async def open(self) -> None:
        self._page = await self.group.open()

    def switch_to(self, page: Page) -> None:
        self._page = page

    def leave_if_closed(self) -> None:
        self._page = self.living_page

    def expect(self, origins: Iterable[str]) -> None:
        self._origins.update(origins)

    def interrupt(self, failure: StepFailure) -> None:
        self._interruption = failure

    def clear_interruption(self) -> None:
        self._interruption = None

    def raise_interruption(self) -> None:
        if interruption := self._interruption:
            self._interruption = None
            raise interruption
