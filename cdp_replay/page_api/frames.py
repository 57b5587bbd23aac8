"""What a page and each of its frames have in common: one document at a time, to read, run scripts in and wait for."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, TypeVar

import trio

from cdp_replay.browser import frame as tab_frames
from cdp_replay.cdp.domains import page as page_domain
from cdp_replay.page import evaluation, locating
from cdp_replay.page_api import loading
from cdp_replay.page_api.attempts import Attempt, Refused
from cdp_replay.page_api.devices import InputDevices
from cdp_replay.page_api.driver import Driver, OwnPage
from cdp_replay.page_api.finding import Chain
from cdp_replay.page_api.listeners import result_of
from cdp_replay.page_api.locator import Locator, Searchable
from cdp_replay.page_api.page_run import Gesture
from cdp_replay.page_api.routes import UrlMatch
from cdp_replay.page_api.selectors import address_test
from cdp_replay.page_api.values import (
    ElementState,
    KeyModifier,
    LoadState,
    MouseButton,
    Position,
    Timeout,
    Uploads,
    WaitUntil,
    check_choice,
)
from cdp_replay.recipe.steps import Manual

T = TypeVar("T")

_POLL_MS = 20


class Document(Searchable):
    """The methods that take a selector are short for `locator(selector)`, and as strict."""

    @property
    def url(self) -> str:
        return self._chain.frame.url or "about:blank"

    async def title(self) -> str:
        return await self._read("title()", locating.title)

    async def content(self) -> str:
        """Its markup as it is now."""
        return await self._read("content()", locating.content)

    async def set_content(self, html: str, *, timeout: Timeout = None, wait_until: WaitUntil | None = None) -> None:
        check_choice("wait_until", wait_until, loading.STATES)
        frame = self._chain.frame

        async def work(gesture: Gesture) -> None:
            await loading.in_a_document(gesture.attempt, frame, tab_frames.Frame.ready)
            await frame.answer_to(page_domain.set_document_content(frame_id=frame.id, html=html))
            await loading.reach(gesture.attempt, frame, wait_until or "load")

        await self._driver.act(
            self._attempt("set_content()", timeout, navigates=True), Manual(value="set_content()"), work
        )

    async def evaluate(self, expression: str, arg: Any = None) -> Any:
        """Run an expression in the page's own world, or call a function there with `arg`. A promise is awaited."""

        async def work(attempt: Attempt) -> Any:
            def run(frame: tab_frames.Frame) -> Awaitable[Any]:
                return self._driver.run_script(attempt, frame, expression, arg)

            return await loading.in_a_document(attempt, self._chain.frame, run)

        return await self._driver.ask(self._attempt("evaluate()", None), work)

    async def wait_for_function(
        self,
        expression: str,
        *,
        arg: Any = None,
        timeout: Timeout = None,
        polling: float | Literal["raf"] | None = None,
    ) -> Any:
        """Run it over and over, through any navigations, until its value is true to JavaScript. Returns that."""

        async def work(attempt: Attempt) -> Any:
            while True:
                attempt.note("check_failed", "the script did not finish")
                try:
                    with contextlib.suppress(tab_frames.DocumentGone):
                        value, is_truthy = await evaluation.evaluate(self._chain.frame, expression, arg)
                        if is_truthy:
                            return value
                        attempt.note("check_failed", "its value never became true", [f"it is {value!r}"[:200]])
                except tab_frames.ScriptFailed as error:
                    raise Refused("bad_step", f"the script threw {error}") from None
                await attempt.pause()
                await trio.sleep(
                    max(min((polling if isinstance(polling, int | float) else _POLL_MS) / 1000, attempt.left), 0)
                )

        return await self._driver.ask(self._attempt("wait_for_function()", timeout), work)

    async def wait_for_load_state(self, state: LoadState | None = None, *, timeout: Timeout = None) -> None:
        """Until the document has reached this state, by default `load`."""
        check_choice("state", state, loading.STATES)
        attempt = self._attempt("wait_for_load_state()", timeout, navigates=True)
        await self._driver.ask(attempt, lambda attempt: loading.reach(attempt, self._chain.frame, state or "load"))

    async def wait_for_url(
        self, url: UrlMatch, *, wait_until: WaitUntil | None = None, timeout: Timeout = None
    ) -> None:
        """Until its address fits a pattern, a regular expression or a function, and that document has loaded."""
        check_choice("wait_until", wait_until, loading.STATES)
        fits = url if callable(url) else address_test(url, self._driver.shared.base_url)

        async def work(attempt: Attempt) -> None:
            attempt.note("wrong_place", "the address never came to fit")
            while not await result_of(fits(seen := self.url)):
                await attempt.until(lambda: self.url != seen)
            await loading.reach(attempt, self._chain.frame, wait_until or "load")

        await self._driver.ask(self._attempt(f"wait_for_url({url!r})", timeout, navigates=True), work)

    async def wait_for_timeout(self, timeout: float) -> None:
        """Sleep for so many milliseconds."""
        seconds = self._driver.seconds(timeout) if timeout else 0
        await self._driver.ask(self._attempt("wait_for_timeout()", 0), lambda _: trio.sleep(seconds))

    async def wait_for_selector(
        self, selector: str, *, timeout: Timeout = None, state: ElementState | None = None
    ) -> Locator | None:
        """Until its first match is in this state. Returns a locator for that, unless it was to go."""
        first = self.locator(selector).first
        await first.wait_for(timeout=timeout, state=state)
        return None if state in ("detached", "hidden") else first

    async def click(
        self,
        selector: str,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
    ) -> None:
        await self.locator(selector).click(
            modifiers=modifiers, position=position, delay=delay, button=button, click_count=click_count,
            timeout=timeout, force=force, no_wait_after=no_wait_after,
        )  # fmt: skip

    async def dblclick(self, selector: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).dblclick(timeout=timeout)

    async def hover(self, selector: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).hover(timeout=timeout)

    async def focus(self, selector: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).focus(timeout=timeout)

    async def fill(self, selector: str, value: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).fill(value, timeout=timeout)

    async def type(self, selector: str, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None:
        await self.locator(selector).press_sequentially(text, delay=delay, timeout=timeout)

    async def press(self, selector: str, key: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).press(key, timeout=timeout)

    async def check(self, selector: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).check(timeout=timeout)

    async def uncheck(self, selector: str, *, timeout: Timeout = None) -> None:
        await self.locator(selector).uncheck(timeout=timeout)

    async def select_option(
        self,
        selector: str,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        timeout: Timeout = None,
    ) -> list[str]:
        return await self.locator(selector).select_option(value, index=index, label=label, timeout=timeout)

    async def set_input_files(self, selector: str, files: Uploads, *, timeout: Timeout = None) -> None:
        await self.locator(selector).set_input_files(files, timeout=timeout)

    async def drag_and_drop(self, source: str, target: str, *, timeout: Timeout = None) -> None:
        await self.locator(source).drag_to(self.locator(target), timeout=timeout)

    async def inner_text(self, selector: str, *, timeout: Timeout = None) -> str:
        return await self.locator(selector).inner_text(timeout=timeout)

    async def inner_html(self, selector: str, *, timeout: Timeout = None) -> str:
        return await self.locator(selector).inner_html(timeout=timeout)

    async def text_content(self, selector: str, *, timeout: Timeout = None) -> str | None:
        return await self.locator(selector).text_content(timeout=timeout)

    async def input_value(self, selector: str, *, timeout: Timeout = None) -> str:
        return await self.locator(selector).input_value(timeout=timeout)

    async def get_attribute(self, selector: str, name: str, *, timeout: Timeout = None) -> str | None:
        return await self.locator(selector).get_attribute(name, timeout=timeout)

    async def is_visible(self, selector: str) -> bool:
        return await self.locator(selector).is_visible()

    async def is_hidden(self, selector: str) -> bool:
        return await self.locator(selector).is_hidden()

    async def is_enabled(self, selector: str, *, timeout: Timeout = None) -> bool:
        return await self.locator(selector).is_enabled(timeout=timeout)

    async def is_disabled(self, selector: str, *, timeout: Timeout = None) -> bool:
        return await self.locator(selector).is_disabled(timeout=timeout)

    async def is_editable(self, selector: str, *, timeout: Timeout = None) -> bool:
        return await self.locator(selector).is_editable(timeout=timeout)

    async def eval_on_selector(self, selector: str, expression: str, arg: Any = None) -> Any:
        return await self.locator(selector).evaluate(expression, arg)

    async def eval_on_selector_all(self, selector: str, expression: str, arg: Any = None) -> Any:
        return await self.locator(selector).evaluate_all(expression, arg)

    async def is_checked(self, selector: str, *, timeout: Timeout = None) -> bool:
        return await self.locator(selector).is_checked(timeout=timeout)

    def _attempt(self, call: str, timeout: Timeout, *, navigates: bool = False) -> Attempt:
        return self._driver.attempt(f"{self._chain.written}.{call}", timeout, navigates=navigates)

    async def _read(self, call: str, read: Callable[[tab_frames.Frame], Awaitable[T]]) -> T:
        return await self._driver.ask(
            self._attempt(call, None), lambda attempt: loading.in_a_document(attempt, self._chain.frame, read)
        )


class Frame(Document):
    """One frame of a page, of any site. `frame_locator()` waits for a frame, which this does not."""

    def __init__(self, driver: Driver, devices: InputDevices, frame: tab_frames.Frame) -> None:
        super().__init__(driver, devices, Chain(frame, written="frame" if frame.parent else "page"))

    def __repr__(self) -> str:
        return f"<Frame {self.name!r} {self.url}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Frame) and other._chain.frame is self._chain.frame

    def __hash__(self) -> int:
        return id(self._chain.frame)

    @property
    def name(self) -> str:
        """The iframe's name or, if it has none, its id."""
        return self._chain.frame.name

    @property
    def page(self) -> OwnPage:
        return self._driver.page

    @property
    def parent_frame(self) -> Frame | None:
        parent = self._chain.frame.parent
        return Frame(self._driver, self._devices, parent) if parent else None

    @property
    def child_frames(self) -> list[Frame]:
        children = (each for each in self._driver.tab.frames.values() if each.parent is self._chain.frame)
        return [Frame(self._driver, self._devices, child) for child in children]

    def is_detached(self) -> bool:
        return self._chain.frame.detached
