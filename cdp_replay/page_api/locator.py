"""Locators: descriptions of an element that are followed anew at every use."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import attrs

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.keys import MODIFIER_BITS, key_named, parse_chord
from cdp_replay.errors import UsageError
from cdp_replay.page import wait
from cdp_replay.page.locating import LocatorPart, OptionAskedFor, Question
from cdp_replay.page.scripts import own_world_function
from cdp_replay.page_api import finding, gestures, pictures
from cdp_replay.page_api.attempts import Attempt, Refused
from cdp_replay.page_api.devices import BUTTONS, InputDevices
from cdp_replay.page_api.driver import Driver, OwnPage
from cdp_replay.page_api.finding import Chain
from cdp_replay.page_api.page_run import SECRET, Gesture
from cdp_replay.page_api.selectors import ENTER_FRAME, parts_of, rule_for
from cdp_replay.page_api.values import (
    ElementState,
    FilePath,
    FloatRect,
    KeyModifier,
    MouseButton,
    Position,
    Text,
    Timeout,
    Uploads,
    check_choice,
)
from cdp_replay.recipe import steps, templates

T = TypeVar("T")


class Searchable:
    """A page, a frame or an element, in which elements can be looked for.

    A text matches any part of the element's, in any case, unless it is `exact`. A compiled regular expression is
    searched for, as JavaScript reads it.
    """

    def __init__(self, driver: Driver, devices: InputDevices, chain: Chain) -> None:
        self._driver, self._devices, self._chain = driver, devices, chain

    def locator(
        self,
        selector: str | Locator,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
    ) -> Locator:
        """By CSS, which goes through open shadow roots, or by `xpath=` or `text=`."""
        parts = self._inner(selector) if isinstance(selector, Locator) else parts_of(selector)
        found = self._then(_written("locator", selector), *parts)
        return found.filter(has_text=has_text, has_not_text=has_not_text, has=has, has_not=has_not)

    def frame_locator(self, selector: str) -> FrameLocator:
        chain = self._chain.then(_written("frame_locator", selector), *parts_of(selector), ENTER_FRAME)
        return FrameLocator(self._driver, self._devices, chain)

    def get_by_role(
        self,
        role: str,
        *,
        checked: bool | None = None,
        disabled: bool | None = None,
        expanded: bool | None = None,
        include_hidden: bool | None = None,
        level: int | None = None,
        name: Text | None = None,
        pressed: bool | None = None,
        selected: bool | None = None,
        exact: bool | None = None,
    ) -> Locator:
        """By ARIA role and accessible name. What is hidden from a screen reader does not count."""
        given = {"checked": checked, "disabled": disabled, "expanded": expanded, "level": level}
        given |= {"pressed": pressed, "selected": selected}
        states = {state: wanted for state, wanted in given.items() if wanted is not None}
        part: LocatorPart = {"kind": "role", "value": "img" if role == "image" else role.lower()}
        part["states"] = {**states, "hidden": bool(include_hidden)}
        if name is not None:
            part["rule"] = rule_for(name, exact=exact)
        return self._then(
            _written("get_by_role", role, name=name, exact=exact, include_hidden=include_hidden, **given), part
        )

    def get_by_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        """The smallest elements that say the text."""
        return self._then(
            _written("get_by_text", text, exact=exact), {"kind": "text", "rule": rule_for(text, exact=exact)}
        )

    def get_by_label(self, text: Text, *, exact: bool | None = None) -> Locator:
        return self._then(
            _written("get_by_label", text, exact=exact), {"kind": "label", "rule": rule_for(text, exact=exact)}
        )

    def get_by_placeholder(self, text: Text, *, exact: bool | None = None) -> Locator:
        return self._by_attribute(_written("get_by_placeholder", text, exact=exact), "placeholder", text, exact)

    def get_by_alt_text(self, text: Text, *, exact: bool | None = None) -> Locator:
        return self._by_attribute(_written("get_by_alt_text", text, exact=exact), "alt", text, exact)

    def get_by_title(self, text: Text, *, exact: bool | None = None) -> Locator:
        return self._by_attribute(_written("get_by_title", text, exact=exact), "title", text, exact)

    def get_by_test_id(self, test_id: Text) -> Locator:
        """By the whole of its `data-testid`."""
        return self._by_attribute(_written("get_by_test_id", test_id), "data-testid", test_id, True)

    def _by_attribute(self, written: str, name: str, text: Text, exact: bool | None) -> Locator:
        return self._then(written, {"kind": "attribute", "value": name, "rule": rule_for(text, exact=exact)})

    def _then(self, written: str, *parts: LocatorPart) -> Locator:
        return Locator(self._driver, self._devices, self._chain.then(written, *parts))

    def _inner(self, other: Locator) -> list[LocatorPart]:
        """The part of another locator that lies in the same document as this."""
        if not isinstance(other, Locator):
            raise UsageError(f"Give a locator here, not {other!r}.")
        own, parts = self._chain.parts, other._chain.parts
        shared = max((at + 1 for at, part in enumerate(parts) if part == ENTER_FRAME), default=0)
        if other._chain.frame is not self._chain.frame or parts[:shared] != own[:shared]:
            raise UsageError(f"{other!r} is of another page or frame than {self._chain.written}.")
        return list(parts[shared:])


class FrameLocator(Searchable):
    """The document in an iframe, of any site."""

    @property
    def owner(self) -> Locator:
        """The iframe element."""
        return Locator(self._driver, self._devices, attrs.evolve(self._chain, parts=self._chain.parts[:-1]))

    @property
    def first(self) -> FrameLocator:
        return self.owner.first.content_frame

    @property
    def last(self) -> FrameLocator:
        return self.owner.last.content_frame

    def nth(self, index: int) -> FrameLocator:
        return self.owner.nth(index).content_frame


class Locator(Searchable):
    """What acts on or reads one element waits for it, and refuses if several match. A `timeout` is in milliseconds."""

    def __repr__(self) -> str:
        return self._chain.written

    @property
    def page(self) -> OwnPage:
        return self._driver.page

    # Narrowing.

    @property
    def first(self) -> Locator:
        return self._then("first", {"kind": "nth", "index": 0})

    @property
    def last(self) -> Locator:
        return self._then("last", {"kind": "nth", "index": -1})

    @property
    def content_frame(self) -> FrameLocator:
        """The document in this iframe."""
        return FrameLocator(self._driver, self._devices, self._chain.then("content_frame", ENTER_FRAME))

    def nth(self, index: int) -> Locator:
        """From 0."""
        if not isinstance(index, int):
            raise UsageError(f"`nth()` takes a whole number, not {index!r}.")
        return self._then(f"nth({index})", {"kind": "nth", "index": index})

    def filter(
        self,
        *,
        has_text: Text | None = None,
        has_not_text: Text | None = None,
        has: Locator | None = None,
        has_not: Locator | None = None,
        visible: bool | None = None,
    ) -> Locator:
        """`has` and `has_not` are looked for inside each element."""
        parts: list[LocatorPart] = [] if visible is None else [{"kind": "visible", "isWanted": visible}]
        for is_wanted, text, inner in ((True, has_text, has), (False, has_not_text, has_not)):
            if text is not None:
                parts.append({"kind": "has_text", "rule": rule_for(text), "isWanted": is_wanted})
            if inner is not None:
                parts.append({"kind": "has", "parts": self._inner(inner), "isWanted": is_wanted})
        written = _written(
            "filter", has_text=has_text, has_not_text=has_not_text, has=has, has_not=has_not, visible=visible
        )
        return self._then(written, *parts) if parts else self

    def and_(self, locator: Locator) -> Locator:
        return self._then(_written("and_", locator), {"kind": "and", "parts": self._inner(locator)})

    def or_(self, locator: Locator) -> Locator:
        return self._then(_written("or_", locator), {"kind": "or", "parts": self._inner(locator)})

    # Of all the matches, as they are now.

    async def count(self) -> int:
        async def work(attempt: Attempt) -> int:
            return (await finding.look(attempt, self._chain, "", of_all=True)).located["count"]

        return await self._ask("count()", None, work)

    async def all(self) -> list[Locator]:
        return [self.nth(index) for index in range(await self.count())]

    async def all_inner_texts(self) -> list[str]:
        return await self._now("all_inner_texts()", "inner_text", of_all=True)

    async def all_text_contents(self) -> list[str]:
        return await self._now("all_text_contents()", "text_content", of_all=True)

    async def evaluate_all(self, expression: str, arg: Any = None) -> Any:
        """Call a function in the page with the list of elements, and `arg`."""

        async def work(attempt: Attempt) -> Any:
            while True:
                seen = await finding.look(attempt, self._chain, "ref", of_all=True)
                with contextlib.suppress(DocumentGone):
                    frame = seen.frame or self._chain.frame
                    return await self._driver.run_script(attempt, frame, expression, arg, seen.answers)
                await attempt.pause()

        return await self._ask("evaluate_all()", None, work)

    # Reading.

    async def inner_text(self, *, timeout: Timeout = None) -> str:
        return str(await self._read("inner_text()", "inner_text", timeout))

    async def text_content(self, *, timeout: Timeout = None) -> str | None:
        return str(await self._read("text_content()", "text_content", timeout))

    async def inner_html(self, *, timeout: Timeout = None) -> str:
        return str(await self._read("inner_html()", "inner_html", timeout))

    async def input_value(self, *, timeout: Timeout = None) -> str:
        return str(await self._read("input_value()", "value", timeout, otherwise="an input, a textarea or a select"))

    async def get_attribute(self, name: str, *, timeout: Timeout = None) -> str | None:
        value = await self._read(_written("get_attribute", name), "attribute", timeout, detail=name)
        return None if value is None else str(value)

    async def is_visible(self, *, timeout: Timeout = None) -> bool:
        """It does not wait."""
        return any(await self._now("is_visible()", "visible"))

    async def is_hidden(self, *, timeout: Timeout = None) -> bool:
        """It does not wait."""
        return not any(await self._now("is_hidden()", "visible"))

    async def is_enabled(self, *, timeout: Timeout = None) -> bool:
        return not await self._read("is_enabled()", "disabled", timeout)

    async def is_disabled(self, *, timeout: Timeout = None) -> bool:
        return bool(await self._read("is_disabled()", "disabled", timeout))

    async def is_editable(self, *, timeout: Timeout = None) -> bool:
        return bool(await self._read("is_editable()", "editable", timeout))

    async def is_checked(self, *, timeout: Timeout = None) -> bool:
        return bool(await self._read("is_checked()", "checked", timeout, otherwise="a checkbox or a radio button"))

    async def bounding_box(self, *, timeout: Timeout = None) -> FloatRect | None:
        """In the tab's viewport. None if it is not displayed."""

        async def work(attempt: Attempt) -> FloatRect | None:
            frame, box = await finding.one(attempt, self._chain, "box")
            return None if box is None else await finding.in_tab(frame, box)

        return await self._ask("bounding_box()", timeout, work)

    async def evaluate(self, expression: str, arg: Any = None, *, timeout: Timeout = None) -> Any:
        """Call a function in the page with the element, and `arg`."""
        return await self._evaluate("evaluate()", expression, arg, timeout)

    async def screenshot(
        self,
        *,
        timeout: Timeout = None,
        type: pictures.ImageType | None = None,
        path: FilePath | None = None,
        quality: int | None = None,
        omit_background: bool | None = None,
    ) -> bytes:
        kind = pictures.image_type(type, path, quality)

        async def work(attempt: Attempt) -> bytes:
            clip, tab = await self._revealed(attempt), self._driver.tab
            return await pictures.screenshot(tab, kind, quality, clip=clip, omit_background=bool(omit_background))

        return pictures.saved(await self._ask("screenshot()", timeout, work), path)

    async def wait_for(self, *, timeout: Timeout = None, state: ElementState | None = None) -> None:
        """Until it is in this state, by default `visible`. One that is not there is `hidden` too."""
        check_choice("state", state, ("attached", "detached", "hidden", "visible"))

        async def work(attempt: Attempt) -> None:
            while True:
                seen = await finding.look(attempt, self._chain, "visible")
                states = (
                    ("detached", "hidden")
                    if not seen.answers
                    else ("attached", "visible" if seen.answers[0] else "hidden")
                )
                if (state or "visible") in states:
                    return
                attempt.note(
                    "check_failed" if seen.answers else "not_found",
                    f"it is {states[1]}" if seen.answers else "no element matches",
                )
                await attempt.pause(seen.frame, seen.located["changes"])

        await self._ask(_written("wait_for", state=state), timeout, work)

    # Acting.

    async def click(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        """Once it is enabled, still and uncovered. `force` leaves those checks out, and `trial` makes only them."""
        check_choice("button", button, BUTTONS)
        held, count = _modifiers(modifiers), click_count or 1
        send = functools.partial(self._devices.click, button=button or "left", count=count, delay=delay, modifiers=held)

        async def work(gesture: Gesture) -> None:
            await gestures.point_at(
                gesture,
                self._chain,
                send,
                presses=True,
                position=position,
                force=force,
                trial=trial,
                no_wait_after=no_wait_after,
            )

        step = steps.Hover() if trial else steps.Click(button=button or "left", clicks=count, modifiers=tuple(held))
        await self._act("dblclick()" if count == 2 else "click()", step, timeout, work)

    async def dblclick(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        delay: float | None = None,
        button: MouseButton | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        no_wait_after: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        await self.click(
            modifiers=modifiers, position=position, delay=delay, button=button, click_count=2, timeout=timeout,
            force=force, no_wait_after=no_wait_after, trial=trial,
        )  # fmt: skip

    async def hover(
        self,
        *,
        modifiers: Sequence[KeyModifier] | None = None,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        send = functools.partial(self._devices.move, modifiers=_modifiers(modifiers))

        async def work(gesture: Gesture) -> None:
            await gestures.point_at(
                gesture, self._chain, send, presses=False, position=position, force=force, trial=trial
            )

        await self._act("hover()", steps.Hover(), timeout, work)

    async def fill(self, value: str, *, timeout: Timeout = None, force: bool | None = None) -> None:
        """Replace the field's text, and see that it keeps it. With `force` it may reformat it or pass it on."""
        _check_text(value)
        await self._act(
            "fill()",
            steps.Type(value=""),
            timeout,
            lambda gesture: gestures.fill(gesture, self._chain, value, force=force),
        )

    async def clear(self, *, timeout: Timeout = None, force: bool | None = None) -> None:
        await self.fill("", timeout=timeout, force=force)

    async def press(
        self, key: str, *, delay: float | None = None, timeout: Timeout = None, no_wait_after: bool | None = None
    ) -> None:
        """Focus it, and press a key with its modifiers, such as `Enter` or `Control+a`."""
        is_named = len(parse_chord(key)[1].key) > 1  # A character may be a part of a password.

        async def work(gesture: Gesture) -> None:
            await gestures.press(gesture, self._chain, self._devices, key, delay, no_wait_after=no_wait_after)

        step = steps.Press(value=templates.literal(key) if is_named else templates.placeholder(SECRET))
        await self._act(_written("press", key) if is_named else "press()", step, timeout, work)

    async def press_sequentially(self, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None:
        """Focus it, and type key by key."""
        _check_text(text)

        async def work(gesture: Gesture) -> None:
            await gestures.type_keys(gesture, self._chain, self._devices, text, delay)

        await self._act("press_sequentially()", steps.Type(value="", entry="keys", caret="keep"), timeout, work)

    async def type(self, text: str, *, delay: float | None = None, timeout: Timeout = None) -> None:
        """The older name of `press_sequentially`."""
        await self.press_sequentially(text, delay=delay, timeout=timeout)

    async def set_checked(
        self,
        checked: bool,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        """Click it unless it is in that state already, and see that it takes the state."""
        send, wanted = functools.partial(self._devices.click, button="left", count=1, delay=None), bool(checked)

        async def work(gesture: Gesture) -> None:
            await gestures.set_checked(gesture, self._chain, send, wanted, position=position, force=force, trial=trial)

        await self._act("check()" if wanted else "uncheck()", steps.SetChecked(checked=wanted), timeout, work)

    async def check(
        self,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        await self.set_checked(True, position=position, timeout=timeout, force=force, trial=trial)

    async def uncheck(
        self,
        *,
        position: Position | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
        trial: bool | None = None,
    ) -> None:
        await self.set_checked(False, position=position, timeout=timeout, force=force, trial=trial)

    async def select_option(
        self,
        value: str | Sequence[str] | None = None,
        *,
        index: int | Sequence[int] | None = None,
        label: str | Sequence[str] | None = None,
        timeout: Timeout = None,
        force: bool | None = None,
    ) -> list[str]:
        """Choose in a `<select>`, and return the values chosen. A `value` that no option has is taken as a label."""
        given: dict[Any, Any] = {"value": value, "index": index, "label": label}
        wanted: list[OptionAskedFor] = [
            {"by": by, "text": str(each)}
            for by, some in given.items()
            for each in ([] if some is None else [some] if isinstance(some, str | int) else some)
        ]
        chosen: list[str] = []

        async def work(gesture: Gesture) -> None:
            chosen.extend(await gestures.choose(gesture, self._chain, wanted, force=force))

        step = steps.Select(values=tuple(templates.literal(each["text"]) for each in wanted) or ("",))
        await self._act("select_option()", step, timeout, work)
        return chosen

    async def set_input_files(self, files: Uploads, *, timeout: Timeout = None) -> None:
        """Give a file field these files. An empty list clears it."""
        given = gestures.GivenFiles.of(files)
        step = steps.Upload(values=tuple(map(templates.literal, given.paths)) or ("",))
        await self._act(
            "set_input_files()", step, timeout, lambda gesture: gestures.upload(gesture, self._chain, given)
        )

    async def drag_to(
        self,
        target: Locator,
        *,
        timeout: Timeout = None,
        source_position: Position | None = None,
        target_position: Position | None = None,
    ) -> None:
        if not isinstance(target, Locator) or target._driver is not self._driver:
            raise UsageError(f"`drag_to()` takes a locator of the same page, not {target!r}.")

        async def work(gesture: Gesture) -> None:
            await gestures.drag(gesture, self._chain, target._chain, source_position, target_position)

        await self._act(_written("drag_to", target), steps.Drag(to_x=0.5), timeout, work)

    async def focus(self, *, timeout: Timeout = None) -> None:
        await self._read("focus()", "focus", timeout)

    async def blur(self, *, timeout: Timeout = None) -> None:
        await self._read("blur()", "blur", timeout)

    async def scroll_into_view_if_needed(self, *, timeout: Timeout = None) -> None:
        await self._ask("scroll_into_view_if_needed()", timeout, self._revealed)

    async def dispatch_event(
        self, type: str, event_init: dict[str, Any] | None = None, *, timeout: Timeout = None
    ) -> None:
        """An event made by script, which no check precedes."""
        script = own_world_function("dispatch")
        await self._evaluate(_written("dispatch_event", type), script, [type, event_init or {}], timeout)

    async def _act(
        self, call: str, step: steps.TargetedStep, timeout: Timeout, work: Callable[[Gesture], Awaitable[None]]
    ) -> None:
        written = self._chain.written
        await self._driver.act(
            self._driver.attempt(f"{written}.{call}", timeout),
            attrs.evolve(step, hint=templates.literal(written)),
            work,
        )

    async def _ask(self, call: str, timeout: Timeout, work: Callable[[Attempt], Awaitable[T]]) -> T:
        return await self._driver.ask(self._driver.attempt(f"{self._chain.written}.{call}", timeout), work)

    async def _read(
        self, call: str, question: Question, timeout: Timeout, *, detail: str = "", otherwise: str = ""
    ) -> object:
        """`otherwise` is what the element is not, if it has no answer."""

        async def work(attempt: Attempt) -> object:
            answer = (await finding.one(attempt, self._chain, question, detail))[1]
            if answer is None and otherwise:
                raise Refused("bad_step", f"its element is not {otherwise}")
            return answer

        return await self._ask(call, timeout, work)

    async def _now(self, call: str, question: Question, *, of_all: bool = False) -> list[Any]:
        async def work(attempt: Attempt) -> list[Any]:
            return (await finding.look(attempt, self._chain, question, of_all=of_all)).answers

        return await self._ask(call, None, work)

    async def _evaluate(self, call: str, expression: str, arg: object, timeout: Timeout) -> Any:
        async def work(attempt: Attempt) -> Any:
            while True:
                frame, ref = await finding.one(attempt, self._chain, "ref")
                with contextlib.suppress(DocumentGone):
                    return await self._driver.run_script(attempt, frame, expression, arg, ref)
                await attempt.pause()

        return await self._ask(call, timeout, work)

    async def _revealed(self, attempt: Attempt) -> FloatRect:
        frame, box = await finding.one(attempt, self._chain, "revealed_box", obstacle=gestures.has_no_box)
        place = await finding.in_tab(frame, box, reveals=True)
        await wait.next_frame(frame)
        return place


def _written(method: str, *given: object, **named: object) -> str:
    arguments = [*map(repr, given), *(f"{name}={value!r}" for name, value in named.items() if value is not None)]
    return f"{method}({', '.join(arguments)})"


def _modifiers(given: Sequence[KeyModifier] | None) -> list[Any]:
    names = [given] if isinstance(given, str) else given or ()
    held = [key_named(name).key for name in names]
    for name in held:
        check_choice("modifiers", name, tuple(MODIFIER_BITS))
    return held


def _check_text(text: object) -> None:
    if not isinstance(text, str):
        raise UsageError(f"What is typed must be text, not a {type(text).__name__}. Turn it into one with `str()`.")
