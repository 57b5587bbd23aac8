"""Answers native dialogs the moment that they open, so that none ever holds up a run."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence

from cdp_replay.browser import events
from cdp_replay.effects.same_wording import counts_nothing
from cdp_replay.player.active_tab import ActiveTab
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.reporter import Reporter
from cdp_replay.player.scope import Scope
from cdp_replay.recipe.parts import Dialog
from cdp_replay.text import money

Ask = Callable[[events.DialogOpened], Awaitable[None]]
"""Leaves a question to a person, and returns when it has been answered."""

_MOST_UNEXPECTED = 10


class Dialogs:
    def __init__(self, tab: ActiveTab, report: Reporter) -> None:
        self._tab, self._report = tab, report
        self._expected: list[tuple[Dialog, Scope]] = []
        self._unexpected: list[str] = []
        self.strange_alert = ""
        """The text of the last alert since the input that the recipe does not know."""
        self._ask: Ask | None = None
        self._is_asking = self._are_a_persons = False

    @property
    def expected(self) -> list[Dialog]:
        """Those of the step that have not come yet."""
        return [dialog for dialog, _ in self._expected]

    @property
    def unexpected(self) -> Sequence[str]:
        """What the page said in dialogs that the recipe does not know, since the last input."""
        return self._unexpected

    @property
    def warnings(self) -> list[str]:
        return [f"Closed {said}" for said in self._unexpected]

    @property
    def is_asking(self) -> bool:
        """A dialog is open for a person, and the step's clocks do not run."""
        return self._is_asking

    def expect(self, dialogs: Sequence[Dialog], scope: Scope, ask: Ask | None) -> None:
        self._expected, self._unexpected, self._ask = [(dialog, scope) for dialog in dialogs], [], ask
        self.strange_alert = ""

    @contextlib.contextmanager
    def left_to_a_person(self) -> Iterator[None]:
        self._are_a_persons = True
        try:
            yield
        finally:
            self._are_a_persons, self._expected = False, []

    def answer(self, opened: events.DialogOpened) -> None:
        if self._are_a_persons:
            return
        if known := next((each for each in self._expected if _is(*each, opened)), None):
            self._expected.remove(known)
            dialog, scope = known
            opened.page.answer_dialog(dialog.accept, scope.fill(dialog.text) if dialog.type == "prompt" else None)
            if dialog.type == "alert" and counts_nothing(dialog.message, opened.message, scope.values.values()):
                self.strange_alert = opened.message
        elif opened.type == "confirm" and self._ask:
            self._is_asking = True
            self._tab.group.start_soon(self._leave_open, self._ask, opened)
        else:
            self._close(opened)

    async def _leave_open(self, ask: Ask, opened: events.DialogOpened) -> None:
        try:
            await ask(opened)
        finally:
            self._is_asking = False
            self._tab.group.wake()

    def _close(self, opened: events.DialogOpened) -> None:
        # An alert has only one answer, and leaving the page is what the step asked for. Nothing else gets a yes.
        opened.page.answer_dialog(opened.type in ("alert", "beforeunload"))
        said = f'an unexpected {opened.type} dialog: "{opened.message[:300]}"'
        if said not in self._unexpected and len(self._unexpected) < _MOST_UNEXPECTED:
            self._unexpected.append(said)
            self._report.warn(self.warnings[-1])
        if opened.type == "alert":
            self.strange_alert = opened.message
        if opened.type == "confirm":
            advice = "It was dismissed. Do the step by hand, or add the dialog and its answer to the step's `dialogs`."
            self._tab.interrupt(StepFailure("question", "the page asked a question", advice=advice))


def _is(dialog: Dialog, scope: Scope, opened: events.DialogOpened) -> bool:
    if dialog.type != opened.type:
        return False
    if not dialog.message or not dialog.accept or dialog.type == "beforeunload":
        return True
    is_worded_so = re.fullmatch(scope.pattern(dialog.message, whole=True), opened.message.strip(), re.S) is not None
    return is_worded_so and all(_has_number(opened.message, scope.fill(number)) for number in dialog.numbers)


def _has_number(message: str, number: str) -> bool:
    wanted = money.read_amount(number)
    if wanted is None:
        return number.strip() in message
    shown = [*money.amounts_in(message), *money.amounts_in(re.sub(r"[^\d.,]+", " | ", message), bare=True)]
    return any(abs(amount.value) == abs(wanted.value) for amount in shown)
