"""What a run leaves in a page that stays open, where it would otherwise have closed the tab.

After a dry run, or a commit that was given up or tried again, the document may still send that write: by a timer, or
as it is left. So the gate stays up for that document. The program can read it and act in it, and three things get a
write out: loading another document, submitting a form, or pressing the control that the run pressed last.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator

from cdp_replay.browser import events
from cdp_replay.browser.page import Page
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.page import locating
from cdp_replay.player.commit.gate import WriteGate
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step.context import Found

ADVICE = "Load the page anew with `reload()` or `goto()` first."


class LingeringGate:
    def __init__(self, tab: Page, gate: WriteGate, is_held: Callable[[Write], bool], pressed: Found | None) -> None:
        self._tab, self._gate, self._is_held, self._pressed = tab, gate, is_held, pressed
        self._known = set(map(_endpoint, gate.blocked))
        self._unprompted: set[str] = set()
        """Where the page has tried to write by itself since the run."""
        self._prompted: list[Write] | None = None
        self._is_replaced = False
        self.is_lifted = False
        self.latest: Write | None = None
        self._unsubscribe = tab.tabs.subscribe(self._on_event)

    @property
    def holds_all(self) -> bool:
        return not (self.is_lifted or self._is_replaced)

    async def begin(self) -> None:
        self.mute(True)
        await self._gate.close_pages()
        await self._gate.replace_rules(self._rule)

    @contextlib.contextmanager
    def prompted(self, held: list[Write]) -> Iterator[None]:
        if self._is_replaced:
            self._lift()
        self._prompted = held
        try:
            yield
        finally:
            self._prompted = None

    def note_press(self, found: Found) -> None:
        pressed = self._pressed
        if self.is_lifted or not pressed or not _is_same_control(found, pressed):
            return
        if self._unprompted:
            reason = "the page is trying to write by itself since a replay left it unfinished, so nothing was pressed"
            raise StepFailure("write_unsent", reason, advice=ADVICE)
        self._lift()

    async def close_tab(self) -> None:
        if self.holds_all:
            await self._gate.close_pages(even_borrowed=True)
        await self._gate.aclose()

    def _rule(self, write: Write) -> Allow | Block:
        # A document outlives the arrival of the next by a moment.
        is_over = self.is_lifted or (self._is_replaced and _endpoint(write) not in self._known)
        is_submitted = self._prompted is not None and write.resource_type == "Document"
        is_submitted &= _endpoint(write) not in self._unprompted
        if is_over or is_submitted or not self._is_held(write):
            return Allow()
        self.latest = write
        self._known.add(_endpoint(write))
        if self._prompted is None:
            self._unprompted.add(_endpoint(write))
        elif _endpoint(write) not in self._unprompted:
            self._prompted.append(write)
        kept = events.RequestKept("hold", write.id, write.method, write.url, write.body, write.resource_type)
        self._tab.tabs.emit(kept)
        return Block()

    def _on_event(self, event: events.TabEvent) -> None:
        if isinstance(event, events.PageClosed) and event.page is self._tab:
            self._lift()
        if isinstance(event, events.Navigated) and event.frame is self._tab.main and not event.same_document:
            self._is_replaced = True
        elif self._is_replaced and isinstance(event, events.Loaded) and event.frame is self._tab.main:
            self._lift()
        elif isinstance(event, events.DocumentReady) and event.frame.page is self._tab and self.holds_all:
            locating.mute_parting(event.frame, event.frame is not self._tab.main)

    def _lift(self) -> None:
        if not self.is_lifted:
            self.is_lifted = True
            self._unsubscribe()
            self.mute(False)
            self._tab.tabs.start_soon(self._gate.aclose)

    def mute(self, mutes: bool) -> None:
        for frame in self._tab.frames.values():
            locating.mute_parting(frame, mutes)


class LingeringGates:
    """The gates that runs have left up in one tab. Each is lifted by itself, and a write must pass them all."""

    def __init__(self) -> None:
        self._gates: list[LingeringGate] = []

    @property
    def holds_all(self) -> bool:
        return any(gate.holds_all for gate in self._gates)

    @property
    def latest(self) -> Write | None:
        return next((gate.latest for gate in reversed(self._gates) if gate.holds_all and gate.latest), None)

    async def add(self, gate: LingeringGate) -> None:
        self._gates = [*(each for each in self._gates if not each.is_lifted), gate]
        await gate.begin()

    @contextlib.contextmanager
    def prompted(self) -> Iterator[list[Write]]:
        """Around a gesture. It gives the writes that were held and that only the gesture can have caused."""
        held = list[Write]()
        with contextlib.ExitStack() as stack:
            for gate in self._gates:
                stack.enter_context(gate.prompted(held))
            yield held

    def note_press(self, found: Found) -> None:
        try:
            for gate in self._gates:
                gate.note_press(found)
        finally:
            for gate in (gate for gate in self._gates if gate.holds_all):
                gate.mute(True)  # One that was lifted has let the document hear again.

    async def close_tab(self) -> None:
        for gate in sorted(self._gates, key=lambda gate: not gate.holds_all):
            await gate.close_tab()


def _is_same_control(one: Found, other: Found) -> bool:
    """A page that is told of a failed write often draws its form anew."""
    first, second = ((each.target.role, each.target.name, each.target.record) for each in (one, other))
    return one.frame is other.frame and (one.ref == other.ref or (bool(one.target.name) and first == second))


def _endpoint(write: Write) -> str:
    return f"{write.method} {write.url.partition('?')[0]}"
