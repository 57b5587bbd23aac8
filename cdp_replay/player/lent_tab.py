"""A tab that a job runs in, and that outlives it."""

from __future__ import annotations

from urllib.parse import urljoin, urlsplit

from cdp_replay.browser.page import Page
from cdp_replay.player.session import Session
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.origins import is_expected
from cdp_replay.recipe.steps import Call, Navigate


class LentTab:
    is_blank = True
    """It has nothing that a recipe could go on with, unless it `stands_at` an address."""

    def __init__(self, page: Page, *, stands_at: str = "") -> None:
        """`stands_at` is the address from which a recipe that opens no page of its own goes on."""
        self.page, self.stands_at = page, stands_at
        self.known_by = stands_at
        """The address that the ledger goes by."""

    def goes_on_with(self, recipe: Recipe) -> bool:
        """Whether the recipe begins in the document that is there. An `optional` opening is for a tab that has none."""
        first = recipe.steps[0] if recipe.steps else None
        opens = (isinstance(first, Navigate) and not first.optional) or isinstance(first, Call)
        return bool(self.stands_at) and not opens

    def home_for(self, recipe: Recipe, own: str) -> str:
        """A recipe that names its sites is at home on no other, wherever the tab stands."""
        if origin_of(own) or not self.stands_at:
            return own
        is_elsewhere = recipe.origins and not is_expected(origin_of(self.stands_at), recipe.origins)
        return urljoin(recipe.origins[0] if is_elsewhere else self.stands_at, own)

    def place_for(self, recipe: Recipe, own: str) -> str:
        """The page that the recipe acts on, unless it names that. The same inputs on another are another effect."""
        here = _without_query(self.known_by)
        return here if self.goes_on_with(recipe) and here != _without_query(own) else ""

    def standing_for(self, recipe: Recipe, own: str) -> str:
        """A digest of whatever else may say which record the page shows. Empty for a page as the recipe opens it."""
        return ""

    async def take_back(self, session: Session) -> None:
        """The run is over, however it ended, and its gate is the lender's to take down.

        A document whose writes are held could still send them, so by default its tab is closed.
        """
        await session.gate.close_pages(even_borrowed=True)
        await session.gate.aclose()


def _without_query(url: str) -> str:
    """A query may differ at every visit, and the ledger must still know the page."""
    parts = urlsplit(url)
    route = parts.fragment.partition("?")[0] if "/" in parts.fragment else ""
    return parts._replace(query="", fragment=route).geturl()
