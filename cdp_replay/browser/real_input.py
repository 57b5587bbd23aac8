"""Real input events. A gesture's events are written together, so it costs one round trip."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import trio

from cdp_replay.browser.keys import KEYS, MODIFIER_BITS, Key, editing_command, key_named, parse_chord
from cdp_replay.browser.page import Page
from cdp_replay.cdp import Pending
from cdp_replay.cdp.domains import input_

Point = tuple[float, float]
Button = Literal["left", "middle", "right"]

_BUTTON_BITS = {"left": 1, "right": 2, "middle": 4}
_DRAG_MOVES = 12
_COPY_MOVE_OR_LINK = 19


async def move(page: Page, point: Point) -> None:
    """Move the pointer. The browser answers at its next frame."""
    await _mouse(page, "mouseMoved", point)


async def click(
    page: Page, point: Point, *, button: Button = "left", count: int = 1, modifiers: Sequence[str] = ()
) -> None:
    sent = _hold(page, modifiers)
    bits = _bits(modifiers)
    if page.pointer != point:
        sent.append(_mouse(page, "mouseMoved", point, modifiers=bits))
    for number in range(1, count + 1):
        press: dict[str, Any] = {"button": button, "click_count": number, "modifiers": bits}
        sent.append(_mouse(page, "mousePressed", point, buttons=_BUTTON_BITS[button], force=0.5, **press))
        sent.append(_mouse(page, "mouseReleased", point, buttons=0, **press))
    await _all([*sent, *_let_go(page, modifiers)])


async def hold(page: Page, point: Point, seconds: float) -> None:
    """A press that lasts."""
    await _mouse(page, "mousePressed", point, button="left", buttons=1, click_count=1, force=0.5)
    try:
        await trio.sleep(seconds)
    finally:
        released = _mouse(page, "mouseReleased", point, button="left", buttons=0, click_count=1)
    await released


class DragGesture:
    """A press, moves and a release. If the page starts an HTML5 drag on the way, the moves become drag events."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._data: Any = None
        self._entered = False
        self._unsubscribe = page.cdp.on(input_.DRAG_INTERCEPTED, self._on_intercepted)

    async def press(self, point: Point) -> None:
        await self._page.cdp.send(input_.set_intercept_drags(enabled=True))
        await _mouse(self._page, "mousePressed", point, button="left", buttons=1, click_count=1, force=0.5)

    async def glide(self, goal: Point, moves: int = _DRAG_MOVES) -> None:
        """Each move is awaited, so the page sees every one in a frame of its own."""
        x, y = self._page.pointer
        for done in range(1, moves + 1):
            point = x + (goal[0] - x) * done / moves, y + (goal[1] - y) * done / moves
            if self._data is None:
                await _mouse(self._page, "mouseMoved", point, button="left", buttons=1, force=0.5)
            else:
                await self._drag_event("dragOver", point)

    async def release(self) -> None:
        point = self._page.pointer
        if self._data is None:
            await _mouse(self._page, "mouseReleased", point, button="left", buttons=0, click_count=1)
        else:
            await self._drag_event("dragOver", point)
            await self._drag_event("drop", point)

    async def cancel(self, start: Point) -> None:
        """End the drag with nothing dropped. Not every page listens for Escape, so the thing is put back too."""
        await self.glide(start, 2)
        if self._data is None:
            await press(self._page, "Escape")
            await self.release()
        else:
            await self._drag_event("dragCancel", start)

    def close(self) -> None:
        self._unsubscribe()
        self._page.cdp.send(input_.set_intercept_drags(enabled=False))

    def _on_intercepted(self, event: Any) -> None:
        self._data = event["data"]

    async def _drag_event(self, kind: Any, point: Point) -> None:
        x, y = self._page.pointer = point
        if not self._entered:
            self._entered = True
            await self._page.cdp.send(input_.dispatch_drag_event(type="dragEnter", x=x, y=y, data=self._data))
        await self._page.cdp.send(input_.dispatch_drag_event(type=kind, x=x, y=y, data=self._data))


def key_event(page: Page, key: Key, held: Sequence[str], *, is_down: bool) -> Pending[Any]:
    """One half of a stroke, for a caller that keeps track of the modifiers that are `held`."""
    return _key(page, "keyUp", key, _bits(held)) if not is_down else _key_down(page, key, held)


def mouse_event(
    page: Page, kind: str, point: Point, down: Sequence[Button], held: Sequence[str], **more: Any
) -> Pending[Any]:
    """The same for the pointer. `down` has the buttons that are pressed once the event has happened."""
    buttons = sum({_BUTTON_BITS[button] for button in down})
    return _mouse(page, kind, point, buttons=buttons, force=0.5 if buttons else 0, modifiers=_bits(held), **more)


async def drop_files(page: Page, point: Point, paths: Sequence[str]) -> None:
    data: Any = {"items": [], "files": list(paths), "dragOperationsMask": _COPY_MOVE_OR_LINK}
    kinds: Any = ("dragEnter", "dragOver", "drop")
    for kind in kinds:
        await page.cdp.send(input_.dispatch_drag_event(type=kind, x=point[0], y=point[1], data=data))


async def press(page: Page, chord: str) -> None:
    """Press a key with its modifiers, such as `Control+Enter`."""
    modifiers, key = parse_chord(chord)
    await _all([*_hold(page, modifiers), *_stroke(page, key, modifiers), *_let_go(page, modifiers)])


async def type_keys(page: Page, text: str, *, enter_key: bool = True) -> None:
    """Type key by key. Each is awaited, because the page may move the focus or the caret in between.

    Without `enter_key` a line break is only text, so that it cannot send a half-typed message.
    """
    for character in text:
        if character == "\n" and not enter_key:
            await page.cdp.send(input_.insert_text(text=character))
        else:
            await _all(_character(page, character))


async def strike(page: Page, character: str) -> None:
    """A character as a key of its own, as on a keyboard that has it."""
    await _all(_stroke(page, key_named(character), ()))


async def insert(page: Page, text: str) -> None:
    """Enter text at once, ending on a real key for the fields that listen for keys alone."""
    last = text[-1:] if text[-1:] in KEYS and not text.endswith("\n") else ""
    rest = text[: len(text) - len(last)]
    sent = [page.cdp.send(input_.insert_text(text=rest))] if rest else []
    await _all([*sent, *(_character(page, last) if last else [])])


async def insert_whole(page: Page, text: str) -> None:
    """Enter text in one edit, with no key."""
    await page.cdp.send(input_.insert_text(text=text))


def _character(page: Page, character: str) -> list[Pending[Any]]:
    if character in KEYS:
        return _stroke(page, KEYS[character], ())
    # No key of this layout gives the character, so it arrives as it does from an input method.
    unknown = Key("Process", "", 229)
    return [
        _key(page, "rawKeyDown", unknown, 0),
        page.cdp.send(input_.insert_text(text=character)),
        _key(page, "keyUp", unknown, 0),
    ]


def _stroke(page: Page, key: Key, modifiers: Sequence[str]) -> list[Pending[Any]]:
    return [_key_down(page, key, modifiers), _key(page, "keyUp", key, _bits_for(key, modifiers))]


def _key_down(page: Page, key: Key, modifiers: Sequence[str]) -> Pending[Any]:
    text = key.text if set(modifiers) <= {"Shift"} else ""
    command, kind = editing_command(modifiers, key), "keyDown" if text else "rawKeyDown"
    return _key(page, kind, key, _bits_for(key, modifiers), text=text, commands=[command] if command else None)


def _bits_for(key: Key, modifiers: Sequence[str]) -> int:
    return _bits(modifiers) | (MODIFIER_BITS["Shift"] if key.shifted and not modifiers else 0)


def _hold(page: Page, modifiers: Sequence[str]) -> list[Pending[Any]]:
    return [_key(page, "rawKeyDown", KEYS[name], _bits(modifiers[: at + 1])) for at, name in enumerate(modifiers)]


def _let_go(page: Page, modifiers: Sequence[str]) -> list[Pending[Any]]:
    return [_key(page, "keyUp", KEYS[name], _bits(modifiers[at + 1 :])) for at, name in enumerate(modifiers)]


def _bits(modifiers: Iterable[str]) -> int:
    return sum({MODIFIER_BITS[name] for name in modifiers})


def _key(page: Page, kind: Any, key: Key, bits: int, **more: Any) -> Pending[Any]:
    return page.cdp.send(
        input_.dispatch_key_event(
            type=kind, key=key.key, code=key.code, windows_virtual_key_code=key.number, modifiers=bits, **more
        )
    )


def _mouse(page: Page, kind: Any, point: Point, **more: Any) -> Pending[Any]:
    page.pointer = point
    return page.cdp.send(input_.dispatch_mouse_event(type=kind, x=point[0], y=point[1], **more))


async def _all(sent: Sequence[Pending[Any]]) -> None:
    for pending in reversed(sent):  # The last is answered last, so this task sleeps only once.
        await pending
