"""Selenium's dialog commands, which come before or after a gesture, as the `dialogs` of that gesture's step."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from cdp_replay.compiler.imports.draft import Draft, NotCarried
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe.parts import Dialog
from cdp_replay.recipe.steps import ACTIONS, Navigate, Type

BEFORE = lazy_regex(r"(?:choose(?:Ok|Cancel)|answer)OnNext(Confirmation|Prompt)")
AFTER = lazy_regex(r"(?:assert|accept|dismiss|answer|webdriver[A-Za-z]+OnVisible)(Alert|Confirmation|Prompt)")

_KINDS: dict[str, Any] = {"Alert": "alert", "Confirmation": "confirm", "Prompt": "prompt"}


class DialogReader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._for_command: dict[str, Dialog] = {}
        """Answers given in advance, by kind, whose dialog a later command names."""
        self._for_gesture: dict[str, Dialog] = {}
        """Those whose dialog no command names. The next gesture is taken to raise it."""
        self._open_at: int | None = None
        """The index of the step whose last dialog has been looked at and not yet answered."""
        self._was_announced = False

    def before(self, command: str, text: str, later_commands: Iterable[str]) -> None:
        """An answer for the next dialog of its kind. It takes the place of one that has not been used."""
        answer = _answer_of(command, text)
        later = (name for name in later_commands if _kind_of(name) == answer.type)
        self._for_gesture.pop(answer.type, None)
        if AFTER.fullmatch(next(later, "")):
            self._for_command[answer.type] = answer
        else:
            self._for_gesture[answer.type] = answer
            self._draft.note("no command shows which step raises this dialog, so it is taken to be the next gesture")

    def raised_by(self, action: str) -> tuple[Dialog, ...]:
        """The dialogs of the step that is being added."""
        if not ACTIONS[action].is_gesture:
            return ()
        answers, self._for_gesture = self._for_gesture, {}
        return tuple(answers.values())

    def after(self, command: str, text: str) -> None:
        """A look at the dialog that the last step raised, or its answer."""
        steps, kind = self._draft.steps, _kind_of(command)
        announced, looks = self._for_command.pop(kind, None), command.startswith("assert")
        if not steps or not (steps[-1].is_gesture or isinstance(steps[-1], Navigate | Type)):
            raise NotCarried("no gesture comes just before this dialog")
        dialogs = list(steps[-1].dialogs)
        if looks or announced or self._open_at != len(steps) - 1 or dialogs[-1].type != kind:
            dialogs.append(announced or Dialog(type=kind))
            self._was_announced = announced is not None
        if looks:
            dialogs[-1] = evolve(dialogs[-1], message=text)
        else:
            dialogs[-1] = self._answered(dialogs[-1], _answer_of(command, text))
        self._open_at = len(steps) - 1 if looks else None
        steps[-1] = evolve(steps[-1], dialogs=tuple(dialogs))

    def _answered(self, dialog: Dialog, answer: Dialog) -> Dialog:
        if self._was_announced and dialog.accept != answer.accept:
            self._draft.note("an earlier command gave this dialog the opposite answer, so it is dismissed")
            return evolve(dialog, accept=False, text="")
        return evolve(dialog, accept=answer.accept, text=answer.text or dialog.text)


def _kind_of(command: str) -> Any:
    found = BEFORE.fullmatch(command) or AFTER.fullmatch(command)
    return found and _KINDS[found[1]]


def _answer_of(command: str, text: str) -> Dialog:
    kind, accept = _kind_of(command), not re.search("dismiss|Cancel", command)
    return Dialog(type=kind, accept=accept, text=text if accept and kind == "prompt" else "")
