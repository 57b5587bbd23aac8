"""All that the code of one step works with. The session makes a context for each step that it performs."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Final, Protocol

import attrs

from cdp_replay.browser import events
from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import Frame
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.effects.endings import Ending
from cdp_replay.matching.counterparts import Counterpart
from cdp_replay.page import act
from cdp_replay.page.defaults import FormField
from cdp_replay.page.obstacles import Obstacle
from cdp_replay.player.active_tab import ActiveTab
from cdp_replay.player.activity import Activity
from cdp_replay.player.dialogs import Dialogs
from cdp_replay.player.line_watch import LineWatch
from cdp_replay.player.options import Options
from cdp_replay.player.reporter import Reporter
from cdp_replay.player.scope import Scope
from cdp_replay.player.step.clock import StepClock
from cdp_replay.player.traffic import Traffic
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Request, Target, Verify
from cdp_replay.recipe.steps import Step, TargetedStep
from cdp_replay.result import FoundBy, StepResult

Repeat = Callable[[], Awaitable[object]]
"""Sends a step's input again."""


@attrs.define
class Found:
    """The element that is a step's target."""

    frame: Frame
    ref: int
    target: Target
    """As the page describes it now."""
    found_by: FoundBy = "recorded"
    prepared: act.Ready | act.Waiting | None = None
    """The page's report, if it prepared the element for input as it found it."""


Pin = Callable[["StepContext"], Awaitable[Found]]
"""Finds one very element, as an agent's ref does, in place of the matcher."""


class Runner(Protocol):
    """What a step asks of its session."""

    async def perform(self, step: Step, scope: Scope, number: int) -> StepResult: ...

    async def announce_input(self, context: StepContext, found: Found) -> None:
        """The target is ready, and the plugins may look at it."""

    def credit_activity_to(self, context: StepContext) -> None: ...

    def count_input(self) -> None:
        """Something was done that makes a loop or a call too far along to be skipped."""


class CommitGuard(Protocol):
    """What a step asks of `commit/driver.py`, in the order of asking."""

    async def permit(self, found: Found | None) -> bool:
        """Raise unless the step may go ahead. False means that it took so long that the page must be read again."""

    async def intend(self, found: Found | None = None) -> None:
        """The input is sent next. If the ledger cannot take its entry, this raises and nothing is sent."""

    def withdraw(self, *, has_reached: bool = False) -> None:
        """The input has done nothing, so it may be sent anew. Unless it `has_reached` the page, that is proved."""

    async def is_held_by_dry_run(self) -> bool:
        """End a dry run if this was its commit. True means that a lesser write was held, whose answer will not come."""

    async def judge(self, repeat: Repeat | None) -> None:
        """Wait for the demonstrated writes, and raise unless the server accepts them."""

    async def judge_unforeseen(self, *, checks_held: bool = False) -> None:
        """The same for what no demonstration foretold."""

    async def confirm(self) -> None:
        """The step's checks have passed. See that its page and its record bear the server out."""

    async def abandon(self) -> bool:
        """The step has failed: find out what it wrote. True means that its record shows it to have worked after all."""

    async def wind_down(self) -> None:
        """The run was interrupted. A moment's wait for the answer spares a person from settling it by hand."""

    def has_left(self) -> bool:
        """Whether something has left that is surely the step's write."""

    def may_have_written(self, *, by_socket: bool = True) -> bool:
        """If so, the step must not be taken again."""

    def around_steps(self) -> AbstractContextManager[None]:
        """Around the steps of a loop or a call, whose entries in the ledger stand for its own."""

    def is_item_done(self, item: Scope, body: Sequence[Step]) -> bool:
        """Whether a loop is to skip an item, because an earlier run carried out the commits in its body."""


class PersonAtBrowser(Protocol):
    """Someone at a visible browser."""

    async def deal_with(self, context: StepContext, obstacle: str, *, signing_in: bool) -> None: ...

    async def answer(self, context: StepContext, dialog: events.DialogOpened) -> None: ...


@attrs.define
class PageMemory:
    """What one step has found out about the pages, so that the next need not."""

    waived: list[Obstacle] = attrs.Factory(list)
    """Signs of being busy that did not go away."""
    never_loads: tuple[Frame, int] | None = None
    free_of_challenges: tuple[Frame, int] | None = None
    """Both name a document, by its frame and its number there."""
    spellings: dict[str, list[str]] = attrs.Factory(dict)
    """For each option that was asked for, its label and its code."""
    found_entered: set[str] = attrs.Factory(set)
    """The values that their controls held before they were entered."""
    unchanged_by: Step | None = None
    """The last step to type, if its field held that very text already."""
    counterparts: list[Counterpart] = attrs.Factory(list)
    """What the result of the last search shows in place of the demonstrated one's words."""
    result_words: list[str] = attrs.Factory(list)
    """What a confirmation may call that result."""
    answered: list[Exchange] = attrs.Factory(list)
    """What the last demonstrated step to ask the server has had answered, unless something was typed since."""
    later_pages: dict[str, str] = attrs.Factory(dict)
    """For a step's `page`, the address that its list was followed to."""
    fields_before_new_inputs: list[FormField] = attrs.Factory(list)


@attrs.frozen
class Services:
    """The parts of a session that all of its steps share."""

    runner: Runner
    options: Options
    tab: ActiveTab
    traffic: Traffic
    dialogs: Dialogs
    report: Reporter
    person: PersonAtBrowser | None
    guard_for: Callable[[StepContext], CommitGuard]
    memory: PageMemory = attrs.Factory(PageMemory)


class StepContext:
    def __init__(
        self,
        services: Services,
        step: Step,
        scope: Scope,
        result: StepResult,
        *,
        pins: Mapping[Target, Pin] | None = None,
        within: StepContext | None = None,
    ) -> None:
        self.runner: Final = services.runner
        self.options: Final = services.options
        self.tab: Final = services.tab
        self.traffic: Final = services.traffic
        self.dialogs: Final = services.dialogs
        self.report: Final = services.report
        self.person: Final = services.person
        self.memory: Final = services.memory

        self.scope: Final = scope
        self.result: Final = result
        self.pins: Final = {} if pins is None else pins
        self.activity: Final = Activity()
        self.clock: Final[StepClock] = StepClock(step, services.options, within.clock if within else None)
        self.is_last: Final = step is scope.recipe.steps[-1] if scope.recipe.steps else False
        self.as_written: Final = step
        self.step = step
        """As it is carried out. Vetting may find it destructive, and a person may do it in another way."""
        self.frame: Frame = services.tab.main
        self.input_mark: act.PageMark = {"now": time.time() * 1000, "changes": 0}
        """The page's clock and count of changes when the input was sent."""
        self.was_active = False
        """The target was selected or open already, so pressing it need not change anything."""
        self.follows_a_try = False
        """The step has failed before, and the input of that try may yet write."""
        self.may_close_overlays = True
        """False for a program's own gesture: it presses nothing that the program did not name."""
        self.showed_its_text = False
        """The page has shown the text that it showed in the demonstration."""
        self.line_watch: Final = LineWatch(scope, services.memory.result_words)
        self.ending: Ending | None = None
        """What the page's new lines say of a commit that is judged by them."""
        self._stand_in: tuple[TargetedStep, FoundBy] | None = None
        self.commit: Final = services.guard_for(self)

    @property
    def verify(self) -> Verify:
        return self.step.verify or _NO_CHECKS

    @property
    def demonstrated(self) -> list[Request]:
        """The writes that the step must cause."""
        return demonstrated_writes(self.step)

    @property
    def writes(self) -> list[Exchange]:
        """The HTTP writes that have left since its input."""
        return [exchange for exchange in self.activity.exchanges if self.traffic.is_write(exchange)]

    @property
    def stand_in(self) -> tuple[TargetedStep, FoundBy] | None:
        """While it is being healed: the step whose target to find in place of its own, and who chose that."""
        return self._stand_in

    @contextlib.contextmanager
    def aimed_at(self, stand_in: TargetedStep, found_by: FoundBy) -> Iterator[None]:
        self._stand_in = stand_in, found_by
        try:
            yield
        finally:
            self._stand_in = None

    def fill(self, template: str, place: templates.Place = "text") -> str:
        return self.scope.fill(template, place)

    def like(self, shown: Request) -> list[Exchange]:
        """The requests of a demonstrated kind that have left since its input."""
        left = (exchange for exchange in self.activity.exchanges if not self.traffic.was_blocked(exchange.id))
        return [exchange for exchange in left if self.scope.fits(shown, exchange)]

    def note(self, message: str) -> None:
        self.report.note(self.result, message)

    def begin_input(
        self, mark: act.PageMark | None = None, *, was_active: bool = False, opens_an_address: bool = False
    ) -> None:
        """From here on, what happens is this step's doing.

        What a page sends as it is opened (`opens_an_address`) is its own affair, and teaches us its background.
        """
        step = self.step
        self.runner.credit_activity_to(self)
        ask = functools.partial(self.person.answer, self) if self.person else None
        self.dialogs.expect(step.dialogs, self.scope, ask)
        if not opens_an_address:
            self.traffic.note_input()
        if step.is_gesture or step.enters_value or step.is_marked:
            self.runner.count_input()
        if mark:
            self.input_mark, self.was_active = mark, was_active

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for an event to make `condition` true, but not past something that ends the run."""
        tab, dialogs = self.tab, self.dialogs
        while True:
            held = await tab.group.until(lambda: condition() or tab.interruption or dialogs.is_asking, seconds)
            if not dialogs.is_asking:
                tab.raise_interruption()
                return held
            await tab.group.until(lambda: not dialogs.is_asking)


_NO_CHECKS = Verify()
