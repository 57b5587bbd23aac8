"""While a run is paused, nothing is written: only a step's write has a ledger entry and a verdict."""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator, Iterator

from cdp_replay.browser import events
from cdp_replay.effects.calls import call_key, demonstrated_writes
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.player.commit.socket_writes import as_write
from cdp_replay.player.scope import Scope
from cdp_replay.player.session import Session
from cdp_replay.recipe import addresses
from cdp_replay.recipe.steps import Step

_MOST_KEPT = 50


class HeldWrites:
    """One rule on the gate, from the first pause to the end, so that no write slips out between two."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._scope: Scope | None = None
        self._is_paused = False
        self._tries: int | None = None
        self.held: list[Write] = []
        """In this pause."""
        self.reads: list[Write] = []
        """Those of which the person has said that they store nothing."""
        self.escaped: Step | None = None
        """The commit whose WebSocket message has left during a pause. No gate sees one."""

    @contextlib.asynccontextmanager
    async def holding(self, scope: Scope) -> AsyncIterator[None]:
        self._is_paused, self.held = True, []
        if self._session.tab.main.documents:
            # Or the person's write would pass for one that the page sends by itself.
            self._session.traffic.note_input()
        try:
            await self._apply(scope)
            yield
        finally:
            self._is_paused = False

    async def hold_until_next_commit(self, scope: Scope) -> None:
        """A commit has been given up, and its press may yet write."""
        self._tries = self._session.commits.tries
        await self._apply(scope)

    def commits(self) -> Iterator[tuple[Step, Scope]]:
        for scope in self._scope.stack if self._scope else ():
            yield from ((step, scope) for step in scope.recipe.all_steps() if step.is_marked)

    def commit_of(self, write: Write) -> Step | None:
        for step, scope in self.commits():
            # One that stores by a script's GET has no other request that it must cause.
            required = [shown for shown in (step.verify.requests if step.verify else ()) if not shown.optional]
            is_shown = any(scope.fits(shown, write) for shown in demonstrated_writes(step) or required)
            if is_shown or _opens_its_address(step, scope, write):
                return step
        return None

    async def _apply(self, scope: Scope) -> None:
        is_first, self._scope = self._scope is None, scope
        if is_first:
            await self._session.gate.add(self._rule, is_browser_wide=True)
            self._session.tabs.subscribe(self._hear)

    @property
    def _is_on(self) -> bool:
        return self._is_paused or self._tries == self._session.commits.tries

    def _rule(self, write: Write) -> Allow | Block:
        if not self._is_on or (self.commit_of(write) is None and self._is_harmless(write)):
            return Allow()
        self.held = [*self.held[-_MOST_KEPT:], write]
        return Block()

    def _is_harmless(self, write: Write) -> bool:
        """What a replay lets out with no entry in the ledger, such as a sign-in or a draft, may go here too."""
        traffic, scope = self._session.traffic, self._scope
        if not traffic.may_write(write) or traffic.is_background(write) or _call_of(write) in map(_call_of, self.reads):
            return True
        steps = (step for step in scope.recipe.all_steps() if not step.may_commit) if scope else ()
        return any(
            scope and scope.fits(shown, write) for step in steps if step.verify for shown in step.verify.requests
        )

    def _hear(self, event: events.TabEvent) -> None:
        if isinstance(event, events.SocketMessage) and event.sent and self._is_on:
            self.escaped = self.escaped or self.commit_of(as_write(event))


def _opens_its_address(commit: Step, scope: Scope, write: Write) -> bool:
    """For a link or an address that stores by being opened. Only a query can tell it from its own page."""
    address = commit.address or (commit.fingerprint.href if commit.fingerprint else "")
    if "/" not in address or demonstrated_writes(commit) or (write.method, write.resource_type) != ("GET", "Document"):
        return False
    is_its_page = commit.page and "?" not in write.url and addresses.matches(commit.page, write.url, scope.home)
    return not is_its_page and addresses.matches(address, write.url, scope.home, scope.values)


def _call_of(write: Write) -> tuple[str, str, str]:
    return call_key(write.method, write.url, write.body)
