"""The toolbar of a recording. Its state lives here, so it is the same in every tab and outlasts every page.

It is drawn in a closed shadow root in the top layer, and obeys only trusted events. A page can still see that an
element was added, and can cover it with a popover of its own.
"""

from __future__ import annotations

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.errors import UsageError
from cdp_replay.page import toolbar
from cdp_replay.recipe.spelling import count
from cdp_replay.recorder import toolbar_picks
from cdp_replay.recorder.controls import RecorderControls
from cdp_replay.recorder.toolbar_picks import Pick


class Toolbar:
    def __init__(self, recorder: RecorderControls) -> None:
        self._recorder = recorder
        self._place = [0.5, 1.0]
        self._menu_is_open = False
        self._meaning = ""
        self._pick: Pick | None = None
        self._problem = ""
        self._note: tuple[int, str] | None = None
        """What was done last, shown in place of the last step for as long as there are this many steps."""

    def start(self) -> None:
        self._recorder.tabs.subscribe(self._on_event)
        self.refresh()

    def stop(self) -> None:
        """For documents whose scripts outlast the recording."""
        for page in self._recorder.tabs.open_pages:
            for frame in page.frames.values():
                toolbar.hide(frame)

    def refresh(self) -> None:
        for page in self._recorder.tabs.open_pages:
            for frame in page.frames.values():
                self._draw(frame)

    def _draw(self, frame: Frame) -> None:
        pick = self._pick
        toolbar.point(
            frame, (pick and pick.awaits) or self._meaning, pick.outlined if pick and pick.frame is frame else {}
        )
        if frame.parent is None:
            toolbar.show(frame, self._state())

    def _state(self) -> toolbar.BarState:
        steps = self._recorder.recipe.steps
        note = self._note[1] if self._note and self._note[0] == len(steps) else ""
        return {
            "steps": count(len(steps), "step"),
            "last": note or (steps[-1].intent if steps else "Nothing yet"),
            "paused": self._recorder.paused,
            "can_undo": self._recorder.can_undo,
            "place": self._place,
            "card": "menu" if self._menu_is_open else self._form(),
        }

    def _form(self) -> toolbar.Card | None:
        if not self._meaning:
            return None
        title, about = toolbar_picks.REQUESTS[self._meaning], "The page will not react. Esc cancels."
        card: toolbar.Card = self._pick.form() if self._pick else {"title": title, "about": about}
        return {"choices": [], **card, "problem": self._problem}

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.DocumentReady | events.Loaded):
            if isinstance(event, events.DocumentReady) and self._pick and self._pick.frame is event.frame:
                self._pick = None
            self._draw(event.frame)
        elif isinstance(event, events.Message) and (command := toolbar.command_in(event)):
            self._recorder.tabs.start_soon(self._obey, event.frame, command)

    async def _obey(self, frame: Frame, message: toolbar.ToolbarCommand) -> None:
        self._problem = ""
        try:
            if message["toolbar"] == "picked" and self._pick and self._pick.awaits:
                self._pick.take(frame, message)
            elif message["toolbar"] == "picked" and self._meaning:
                self._pick = None
                self._pick = await toolbar_picks.pick(self._recorder, self._meaning, frame, message)
            elif message["toolbar"] == "undo":
                await self._recorder.settle()
                if step := self._recorder.undo():
                    self._tell(f"Undone: {step.intent}")
            else:
                self._press(message)
        except UsageError as error:
            self._problem = str(error)
        self.refresh()

    def _press(self, message: toolbar.ToolbarCommand) -> None:
        match message["toolbar"]:
            case "pause" | "resume" | "stop" as name:
                getattr(self._recorder, name)()
            case "moved":
                self._place = message["place"]
            case "menu" | "cancel" as name:
                self._menu_is_open, self._meaning, self._pick = name == "menu", "", None
            case "point":
                self._menu_is_open, self._meaning, self._pick = False, message["meaning"], None
            case "choose" if self._pick:
                self._pick.entry, self._pick.chosen = message["entry"], message["index"]
            case "other" if self._pick:
                self._pick.entry = message["entry"] or self._pick.entry
                self._pick.press_other()
            case "save" if self._pick:
                self._pick.entry = message["entry"].strip()
                self._tell(self._pick.save())
                self._meaning, self._pick = "", None

    def _tell(self, note: str) -> None:
        self._note = len(self._recorder.recipe.steps), note
