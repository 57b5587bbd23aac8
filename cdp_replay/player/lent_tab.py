"""A tab that a job runs in, and that outlives it."""

from __future__ import annotations

from cdp_replay.browser.page import Page
from cdp_replay.player.session import Session


class LentTab:
    def __init__(self, page: Page) -> None:
        self.page = page

    async def take_back(self, session: Session) -> None:
        """The run is over, however it ended, and its gate is the lender's to take down.

        A document whose writes are held could still send them, so by default its tab is closed.
        """
        await session.gate.close_pages(even_borrowed=True)
        await session.gate.aclose()
