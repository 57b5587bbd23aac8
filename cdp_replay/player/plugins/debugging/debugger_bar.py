"""The debugger's toolbar. Its state lives here, so it is the same in every tab and outlasts every page."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Literal

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.tabs import Tabs
from cdp_replay.evidence.redact import Redactor
from cdp_replay.page import debugger, scripts, toolbar
from cdp_replay.page.debugger import DebuggerButton, DebuggerCard, DebuggerMode, DebuggerState

_FOCUS_KEY = "F9"


@attrs.frozen
class BarPress:
    command: str
    frame: Frame
    entry: str = ""
    element: int = 0


def button(
    label: str,
    command: str = "",
    *,
    kind: Literal["", "main", "stop"] = "",
    key: str = "",
    about: str = "",
    is_on: bool = True,
) -> DebuggerButton:
    command = command or label.lower().rstrip("…")
    return {"label": label, "command": command, "kind": kind, "key": key, "about": about, "enabled": is_on}


class DebuggerBar:
    def __init__(self, tabs: Tabs, redactor: Redactor, at_once: Callable[[str], bool]) -> None:
        """`at_once` is given each command first, and says whether it has dealt with it."""
        self._tabs, self._redactor, self._at_once = tabs, redactor, at_once
        self._state = DebuggerState(mode="running", title="", detail="", buttons=[], card=None, turn=0, place=[1, 0])
        self._notice: tuple[str, DebuggerButton | None] | None = None
        self._outlined: tuple[Frame, int] | None = None
        self._is_picking = self._is_fenced = False
        self._press: BarPress | None = None

    @property
    def mode(self) -> DebuggerMode:
        return self._state["mode"]

    @property
    def has_press(self) -> bool:
        return self._press is not None

    async def start(self) -> None:
        await self._tabs.add_scripts(scripts.DEBUGGER)
        self._tabs.subscribe(self._on_event)

    def take_press(self) -> BarPress | None:
        """One for each `show`, so that a second click answers no later question."""
        press, self._press = self._press, None
        self._state["turn"] += press is not None
        return press

    def show(
        self, mode: DebuggerMode, title: str, detail: str, buttons: list[DebuggerButton], card: DebuggerCard | None
    ) -> None:
        self._state.update({"mode": mode, "buttons": buttons, "card": card, "turn": self._state["turn"] + 1})
        self._notice = self._press = None
        self.retitle(title, detail)

    def retitle(self, title: str, detail: str) -> None:
        self._state.update({"title": title, "detail": detail})
        self._refresh()

    def add_to_card(self, notice: str, offer: DebuggerButton | None) -> None:
        self._notice = notice, offer
        self._refresh()

    def set_pressed(self, command: str, is_pressed: bool) -> None:
        for each in self._state["buttons"]:
            if each["command"] == command:
                each["pressed"] = is_pressed
        self._refresh()

    def outline(self, element: tuple[Frame, int] | None, *, is_picking: bool = False, is_fenced: bool = False) -> None:
        """An element that `is_fenced` takes no press."""
        if (element, is_picking, is_fenced) != (self._outlined, self._is_picking, self._is_fenced):
            self._outlined, self._is_picking, self._is_fenced = element, is_picking, is_fenced
            self._refresh()

    def _frames(self) -> Iterator[Frame]:
        return (frame for page in self._tabs.open_pages for frame in list(page.frames.values()))

    def _refresh(self) -> None:
        state = self._shown()
        for frame in self._frames():
            if frame.parent is None and (frame.world is None or frame.is_bare) and self.mode != "running":
                self._tabs.start_soon(self._draw_when_ready, frame)
            else:
                self._draw(frame, state)

    async def _draw_when_ready(self, frame: Frame) -> None:
        await frame.ready()
        self._draw(frame, self._shown())

    def _draw(self, frame: Frame, state: DebuggerState) -> None:
        element = self._outlined[1] if self._outlined and self._outlined[0] is frame else 0
        debugger.show(frame, state, element, is_picking=self._is_picking, is_fenced=self._is_fenced)

    def _shown(self) -> DebuggerState:
        """With no secret in it. Commands are ours, and must come back as they are."""
        mask, card = self._redactor.text, self._state["card"]
        if self._notice:
            (notice, offer), card = self._notice, card or {}
            card = card | {"problem": notice, "buttons": [*filter(None, [offer]), *card.get("buttons", [])]}
        if card:
            card = card | {
                "lines": [mask(line) for line in card.get("lines", [])],
                "problem": mask(card.get("problem", "")),
                "choices": [each | {"label": mask(each["label"])} for each in card.get("choices", [])],
            }
        return self._state | {"detail": mask(self._state["detail"]), "card": card}

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.DocumentReady | events.Loaded):
            self._draw(event.frame, self._shown())
        elif isinstance(event, events.Message) and (pressed := debugger.press_in(event)):
            self._on_press(event.frame, pressed)
        elif isinstance(event, events.Message) and (command := toolbar.command_in(event)):
            if command["toolbar"] == "moved":
                self._state["place"] = command["place"]
            elif command["toolbar"] == "picked" and self._is_picking:
                self._press = BarPress("picked", event.frame, element=command["element"])
            elif command["toolbar"] == "cancel" and self.mode != "running":
                self._press = BarPress("cancel", event.frame)

    def _on_press(self, frame: Frame, pressed: debugger.DebuggerPress) -> None:
        command, card = pressed["debugger"], self._shown()["card"] or {}
        offered = [*self._state["buttons"], *card.get("buttons", []), *card.get("choices", [])]
        if command == _FOCUS_KEY and self.mode != "running":
            debugger.focus(frame.page.main)
        for each in [each for each in offered if each["enabled"] and command in (each["command"], each["key"])][:1]:
            if not self._at_once(each["command"]) and pressed["turn"] == self._state["turn"]:
                self._press = self._press or BarPress(each["command"], frame, pressed["entry"])
