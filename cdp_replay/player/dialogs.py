"""Answers native dialogs the moment that they open, so that none ever holds up a run."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cdp_replay.browser import events
from cdp_replay.player.stop import Stop
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Dialog

if TYPE_CHECKING:
    from cdp_replay.player.run import Run
    from cdp_replay.player.turn import Turn


class Dialogs:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.left_to_a_person = False
        self.expected: list[Dialog] = []
        self.unexpected: list[str] = []
        """What the page said in dialogs that the recipe does not know, since the step began."""
        self._turn: Turn | None = None

    def expect(self, turn: Turn) -> None:
        self._turn, self.expected, self.unexpected = turn, list(turn.step.dialogs), []

    def answer(self, opened: events.DialogOpened) -> None:
        if self.left_to_a_person:
            return
        known = next((dialog for dialog in self.expected if self._is(dialog, opened)), None)
        if known:
            self.expected.remove(known)
            text = templates.fill(known.text, self._run.values) if known.type == "prompt" else None
            opened.page.answer_dialog(known.accept, text)
            return
        if opened.type == "confirm" and self._turn and self._run.handover.has_person:
            self._run.handover.leave_open(self._turn, opened)
            return
        # An alert has only one answer, and leaving the page is what the step asked for. Nothing else gets a yes.
        opened.page.answer_dialog(opened.type in ("alert", "beforeunload"))
        said = f'an unexpected {opened.type} dialog: "{opened.message[:300]}"'
        if said not in self.unexpected and len(self.unexpected) < 10:
            self.unexpected.append(said)
            self._run.warn(f"Closed {said}")
        if opened.type == "confirm":
            advice = "It was dismissed. Do the step by hand, or add the dialog and its answer to the step's `dialogs`."
            self._run.interruption = Stop("the page asked a question", status="needs_person", advice=advice)

    def _is(self, dialog: Dialog, opened: events.DialogOpened) -> bool:
        if dialog.type != opened.type:
            return False
        if not dialog.message or not dialog.accept or dialog.type == "beforeunload":
            return True
        return (
            re.fullmatch(templates.pattern(dialog.message, self._run.values), opened.message.strip(), re.S) is not None
        )
