"""A script that works a page with real mouse and key events, as a person in front of the recorder does."""

from __future__ import annotations

import contextlib
import json
from typing import Any

import trio

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.page import Page
from cdp_replay.errors import BrowserError

_PATIENCE_SECONDS = 30
_GLANCE_SECONDS = 0.02
_CENTRE_OF = """(selector) => {
  const inside = (host, part) => (host?.shadowRoot ?? host)?.querySelector(part);
  const element = document.readyState === "complete" && selector.split(" >> ").reduce(inside, document);
  if (!element || !element.checkVisibility()) return null;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


async def until(page: Page, expression: str, what: str) -> Any:
    """The expression's first true value, in whichever document the page has by then."""
    with trio.move_on_after(_PATIENCE_SECONDS):
        while True:
            with contextlib.suppress(DocumentGone):
                if found := await page.main.evaluate(expression):
                    return found
            await trio.sleep(_GLANCE_SECONDS)
    raise BrowserError(f"The demonstration waited {_PATIENCE_SECONDS} s for {what} at {page.main.url}.")


async def until_shown(page: Page, text: str) -> None:
    await until(page, f"document.body?.innerText.includes({json.dumps(text)})", f"the text {text!r}")


class Person:
    """`pause` is the moment taken after each action, in which the recorder sees what that action caused."""

    def __init__(self, page: Page, *, pause: float = 0.25) -> None:
        self.page = page
        self._pause = pause

    async def click(self, selector: str) -> None:
        await self._press_on(selector)
        await trio.sleep(self._pause)

    async def type(self, selector: str, text: str) -> None:
        await self._press_on(selector)
        await real_input.type_keys(self.page, text)
        await trio.sleep(self._pause)

    async def see(self, text: str) -> None:
        await until_shown(self.page, text)
        await trio.sleep(self._pause)

    async def _press_on(self, selector: str) -> None:
        x, y = await until(self.page, f"({_CENTRE_OF})({json.dumps(selector)})", selector)
        await real_input.move(self.page, (x, y))
        await real_input.click(self.page, (x, y))
