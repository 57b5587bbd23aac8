"""A tab's keyboard and mouse, which remember what is held down."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import trio

from cdp_replay.browser import real_input
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.browser.keys import KEYS, MODIFIER_BITS, Key, key_named, parse_chord
from cdp_replay.browser.page import Page
from cdp_replay.errors import TargetGone
from cdp_replay.page import locating, wait
from cdp_replay.page_api import loading
from cdp_replay.page_api.driver import Driver
from cdp_replay.page_api.page_run import Gesture
from cdp_replay.page_api.values import MouseButton, check_choice
from cdp_replay.recipe.steps import Manual

BUTTONS = ("left", "middle", "right")


class InputDevices:
    """The state of both devices, and their events. It sends what it is told to, wherever that lands."""

    def __init__(self, tab: Page) -> None:
        self._tab = tab
        self._held: list[str] = []
        self._down: list[MouseButton] = []
        self._drag: real_input.DragGesture | None = None

    def key_down(self, key: Key) -> Awaitable[object]:
        if key.key in MODIFIER_BITS and key.key not in self._held:
            self._held.append(key.key)
        return real_input.key_event(self._tab, self._shifted(key), self._held, is_down=True)

    def key_up(self, key: Key) -> Awaitable[object]:
        self._held = [name for name in self._held if name != key.key]
        return real_input.key_event(self._tab, self._shifted(key), self._held, is_down=False)

    async def press(self, chord: str, delay: float | None) -> None:
        await self._stroke(*parse_chord(chord), delay)

    async def type(self, text: str, delay: float | None) -> None:
        for character in text.replace("\r\n", "\n"):
            if character in KEYS:
                await self._stroke([], KEYS[character], delay)
            else:
                await real_input.type_keys(self._tab, character)
                await trio.sleep((delay or 0) / 1000)

    async def click(
        self,
        point: real_input.Point,
        button: MouseButton,
        count: int,
        delay: float | None,
        modifiers: Sequence[str] = (),
    ) -> None:
        script: list[Any] = [lambda: self._mouse("mouseMoved", point)] if self._tab.pointer != point else []
        for number in range(1, count + 1):
            script += [lambda n=number: self._button(button, n, is_down=True), delay]
            script += [lambda n=number: self._button(button, n, is_down=False)]
        try:
            await self._holding(modifiers, script)
        finally:
            # If it was stopped half way, a release would make the click after all.
            self._down = [each for each in self._down if each != button]

    async def move(self, point: real_input.Point, steps: int = 1, modifiers: Sequence[str] = ()) -> None:
        if self._drag:
            await self._drag.glide(point, max(steps, 2))  # The first move only starts a drag.
            return
        x, y = self._tab.pointer
        for done in range(1, steps + 1):
            share = done / steps
            at = point if done == steps else (x + (point[0] - x) * share, y + (point[1] - y) * share)
            await self._holding(modifiers, [lambda: self._mouse("mouseMoved", at)])  # noqa: B023

    async def button_down(self, button: MouseButton, count: int) -> None:
        if button == "left" and count == 1 and not (self._held or self._down or self._drag):
            self._drag = real_input.DragGesture(self._tab)
            await self._drag.press(self._tab.pointer)
        else:
            await self._button(button, count, is_down=True)

    async def button_up(self, button: MouseButton, count: int) -> None:
        if button == "left" and (drag := self._drag):
            self._drag = None
            with contextlib.closing(drag):
                await drag.release()
        else:
            await self._button(button, count, is_down=False)

    async def wheel(self, across: float, down: float) -> None:
        await self._mouse("mouseWheel", self._tab.pointer, delta_x=across, delta_y=down)

    async def _stroke(self, modifiers: Sequence[str], key: Key, delay: float | None) -> None:
        await self._holding(modifiers, [lambda: self.key_down(key), delay, lambda: self.key_up(key)])

    async def _holding(
        self, modifiers: Sequence[str], script: Sequence[Callable[[], Awaitable[object]] | float | None]
    ) -> None:
        """Send the events together, but for the pauses between them, which are in milliseconds."""
        keys = [key for key in map(key_named, modifiers) if key.key not in self._held]
        sent = [self.key_down(key) for key in keys]
        try:
            for item in script:
                if callable(item):
                    sent.append(item())
                elif item:
                    await trio.sleep(item / 1000)
        finally:
            sent += [self.key_up(key) for key in reversed(keys)]
        for pending in sent:
            await pending

    def _shifted(self, key: Key) -> Key:
        upper = next((each for each in KEYS.values() if each.code == key.code and each.shifted), key)
        return upper if self._held == ["Shift"] else key

    def _button(self, button: MouseButton, count: int, *, is_down: bool) -> Awaitable[object]:
        self._down = [each for each in self._down if each != button] + [button] * is_down
        kind = "mousePressed" if is_down else "mouseReleased"
        return real_input.mouse_event(
            self._tab, kind, self._tab.pointer, self._down, self._held, button=button, click_count=count
        )

    def _mouse(self, kind: str, point: real_input.Point, **more: float) -> Awaitable[object]:
        button = self._down[-1] if self._down else None
        return real_input.mouse_event(self._tab, kind, point, self._down, self._held, button=button, **more)


async def secret_at_the_focus(tab: Page) -> str | None:
    """What the field with the focus holds, if that is a secret one."""
    for frame in [frame for frame in tab.frames.values() if frame.world]:
        with contextlib.suppress(DocumentGone):
            if (held := await locating.focused_secret(frame)) is not None:
                return held
    return None


async def note_keyed_secret(gesture: Gesture) -> None:
    """A secret that is entered key by key is known only from its field."""
    tab = gesture.attempt.tab
    if not (tab.main.navigation or tab.gone) and (held := await secret_at_the_focus(tab)):
        gesture.context.report.redactor.add_undeclared(held)


class _Device:
    def __init__(self, driver: Driver, devices: InputDevices) -> None:
        self._driver, self._devices = driver, devices

    async def _send(self, call: str, send: Callable[[], Awaitable[object]], *, types: str | None = None) -> None:
        """`types` is None for what cannot enter text."""

        async def work(gesture: Gesture) -> None:
            tab = self._driver.tab
            is_secret = types is not None and await secret_at_the_focus(tab) is not None
            if is_secret:
                gesture.hide_page_text()
                if types and len(types) > 1:
                    gesture.secret(types)
            gesture.context.begin_input()
            with contextlib.suppress(TargetGone):  # The input may close its tab.
                await send()
                if not (tab.main.requested or tab.main.navigation):
                    with contextlib.suppress(DocumentGone):
                        await wait.changes(tab.main)  # Word of a navigation that the input began comes before this.
                await loading.follow_input(gesture.attempt, tab.main)
                if is_secret:
                    await note_keyed_secret(gesture)

        await self._driver.act(self._driver.attempt(f"page.{call}", None), Manual(value=call), work)


class Keyboard(_Device):
    """Keys go to whatever has the focus. A `delay` is in milliseconds."""

    async def down(self, key: str) -> None:
        named = key_named(key)
        await self._send("keyboard.down()", lambda: self._devices.key_down(named), types="")

    async def up(self, key: str) -> None:
        named = key_named(key)
        await self._send("keyboard.up()", lambda: self._devices.key_up(named), types="")

    async def press(self, key: str, *, delay: float | None = None) -> None:
        """A key with its modifiers, such as `Enter` or `Control+a`."""
        parse_chord(key)
        await self._send("keyboard.press()", lambda: self._devices.press(key, delay), types="")

    async def type(self, text: str, *, delay: float | None = None) -> None:
        await self._send("keyboard.type()", lambda: self._devices.type(text, delay), types=text)

    async def insert_text(self, text: str) -> None:
        """In one edit, with no key."""
        await self._send("keyboard.insert_text()", lambda: real_input.insert_whole(self._driver.tab, text), types=text)


class Mouse(_Device):
    """Places are CSS pixels from the top left of the viewport. Nothing checks what is there."""

    async def move(self, x: float, y: float, *, steps: int | None = None) -> None:
        await self._send(f"mouse.move({x:g}, {y:g})", lambda: self._devices.move((x, y), steps or 1))

    async def down(self, *, button: MouseButton | None = None, click_count: int | None = None) -> None:
        check_choice("button", button, BUTTONS)
        await self._send("mouse.down()", lambda: self._devices.button_down(button or "left", click_count or 1))

    async def up(self, *, button: MouseButton | None = None, click_count: int | None = None) -> None:
        check_choice("button", button, BUTTONS)
        await self._send("mouse.up()", lambda: self._devices.button_up(button or "left", click_count or 1))

    async def click(
        self,
        x: float,
        y: float,
        *,
        delay: float | None = None,
        button: MouseButton | None = None,
        click_count: int | None = None,
    ) -> None:
        check_choice("button", button, BUTTONS)
        call = f"mouse.click({x:g}, {y:g})"
        await self._send(call, lambda: self._devices.click((x, y), button or "left", click_count or 1, delay))

    async def dblclick(
        self, x: float, y: float, *, delay: float | None = None, button: MouseButton | None = None
    ) -> None:
        await self.click(x, y, delay=delay, button=button, click_count=2)

    async def wheel(self, delta_x: float, delta_y: float) -> None:
        await self._send("mouse.wheel()", lambda: self._devices.wheel(delta_x, delta_y))
