"""Waits for a step's writes and their answers, and reports each to its `Commit`, which adds them up."""

from __future__ import annotations

import functools
from collections.abc import Callable

import trio

from cdp_replay.browser.events import SocketMessage
from cdp_replay.browser.exchange import Exchange
from cdp_replay.effects import commit as machine
from cdp_replay.effects.calls import is_same_call
from cdp_replay.effects.commit import Commit, Event
from cdp_replay.effects.outcome import Outcome, as_a_whole
from cdp_replay.effects.write import Write
from cdp_replay.errors import BrowserError
from cdp_replay.page import deferred
from cdp_replay.player.commit import get_writes, http_answers, socket_writes
from cdp_replay.player.commit.socket_writes import SocketReplies
from cdp_replay.player.step import conditions, settling
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.steps import Type

_OWN_RETRY_SECONDS = 1.0
_HASTEN_SECONDS = 0.1


class WriteWatcher:
    def __init__(self, context: StepContext, commit: Commit, tell: Callable[[Event], object]) -> None:
        self._context, self._commit, self._tell = context, commit, tell
        self._calls = context.demonstrated
        self._replies = SocketReplies(context)
        self._reported: set[str] = set()

    def calls_of(self, write: Write) -> frozenset[int]:
        """Which of the demonstrated writes it could be."""
        return frozenset(call for call, shown in enumerate(self._calls) if self._context.scope.fits(shown, write))

    def report_writes(self) -> None:
        """Tell of those that have left since this was last done."""
        context = self._context
        writes = [Write(each.id, each.method, each.url, each.body, each.type) for each in context.writes]
        if self._writes_by_socket():  # Many sites send a message for every click, so otherwise one proves nothing.
            writes += map(socket_writes.as_write, socket_writes.sent(context))
        for write in writes:
            if write.id not in self._reported:
                self._reported.add(write.id)
                self._tell(machine.WriteSeen(write, self.calls_of(write)))
        for write_id in filter(context.traffic.was_blocked, self._reported):
            self._tell(machine.WriteBlocked(write_id))
        if context.activity.has_lost_a_write:
            self._tell(machine.LostTrack("the page sent a write that could not be kept track of"))

    async def demonstrated(self, start_seconds: float) -> None:
        """Each demonstrated write must start in time, and then be answered as it was."""
        for call, shown in enumerate(self._calls):
            if self._commit.answer_to(call) is None:
                seconds = self._context.clock.seconds if call else start_seconds
                await (self._await_message if shown.method == "WS" else self._await_request)(call, shown, seconds)
            answer = self._commit.answer_to(call)
            if answer is None and await self._needs_fewer(call, shown):
                self._tell(machine.NotNeeded(call))
            elif answer is None or answer.kind != "accepted":
                break
        if (first := self._commit.answer_to(0)) and first.kind == "refused":
            await self.the_rest()
        self.report_writes()

    async def the_rest(self) -> None:
        """A step is accepted or refused only as a whole, so its other writes of the demonstrated kinds must agree."""
        context, first = self._context, self._commit.answer_to(0)
        if first is None or isinstance(context.step, Type):
            return
        like = {exchange for shown in self._calls for exchange in self._unanswered(shown)}
        for exchange in [each for each in context.writes if each in like]:
            if (outcome := await self._answer(exchange, None)) and outcome.kind != first.kind:
                return
        async for message, reply in self._replies.to_the_rest(self._calls, self._commit.is_answered, first):
            self._tell(machine.Answered((socket_writes.as_write(message).id,), reply))

    async def unforeseen(self, *, checks_held: bool = False, expects_none: bool = False) -> None:
        """Whatever the step wrote, each write judged by itself."""
        context = self._context
        if expects_none or not context.demonstrated:
            for call in range(len(self._calls)):
                self._tell(machine.NotNeeded(call))
        self.report_writes()
        if context.activity.has_lost_a_write:
            return
        requests = list(filter(None, [get_writes.direct(context), *context.writes]))
        for exchange in requests:
            if not self._commit.is_answered(exchange.id):
                await self._answer(exchange, None)
        if not requests and (outcome := await self._replies.to_unforeseen() or await self._by_other_gets(checks_held)):
            self._tell(machine.Answered((), outcome))

    async def interrupted(self) -> None:
        """The step failed with its input sent. Only a browser that still answers can show that nothing left."""
        context = self._context
        by_socket = self._writes_by_socket() if context.demonstrated else not context.writes
        if context.clock.ran_out or context.frame.page.gone not in ("", "closed"):
            self._tell(machine.LostTrack("the browser stopped answering after the input was sent"))
        elif by_socket and socket_writes.sent(context):
            self._tell(machine.LostTrack("the step failed after its WebSocket message was sent"))
        else:
            try:
                await self.unforeseen()
            except BrowserError:
                self._tell(machine.LostTrack("the browser stopped answering after the write was sent"))

    async def as_it_stands(self) -> None:
        """Judge the writes that have left, with no wait for those that have not."""
        if not self._context.demonstrated:
            await self.unforeseen()
            return
        await self.demonstrated(0)
        if self._commit.outcome.kind == "accepted":
            await self.the_rest()

    def _writes_by_socket(self) -> bool:
        return any(shown.method == "WS" for shown in self._calls)

    def _unanswered(self, shown: Request) -> list[Exchange]:
        return [exchange for exchange in self._context.like(shown) if not self._commit.is_answered(exchange.id)]

    async def _await_request(self, call: int, shown: Request, seconds: float) -> None:
        context, outcome = self._context, None
        if shown.status is None:
            seconds -= await self._hasten(shown, seconds)
        while outcome is None:
            if not await self._await_start(shown, seconds):
                return
            # Typing can save at each key, and only the last save holds the whole text.
            exchange = self._unanswered(shown)[-1 if isinstance(context.step, Type) else 0]
            outcome = await self._answer(exchange, call)
        # A page can try again by itself, as it does after it has renewed an expired token.
        while outcome.kind != "accepted" and exchange.type != "Document":
            if not (again := await self._sent_again(shown, exchange)):
                return
            exchange, earlier = again, self._commit.answer_to(call) or outcome
            outcome = await self._answer(exchange, call) or earlier
            if earlier.kind == "unknown" and outcome.kind == "accepted":
                twice = f"The page sent step {context.result.number}'s write twice, and both may be stored"
                context.report.warn(f"{twice}: {earlier.reason}.")

    async def _await_start(self, shown: Request, seconds: float) -> bool:
        context, has_left = self._context, functools.partial(self._unanswered, shown)
        if await context.until(has_left, min(seconds, settling.LULL_SECONDS)):
            return True
        left = seconds - settling.LULL_SECONDS
        return await context.until(has_left, 0 if left <= 0 or await settling.is_form_held_back(context) else left)

    async def _hasten(self, shown: Request, seconds: float) -> float:
        """A write that the demonstration never saw answered may wait in a `fetchLater`. Returns the time taken."""
        context, began = self._context, trio.current_time()
        while not self._unanswered(shown) and trio.current_time() - began < seconds:
            deferred.send_waiting(context.frame)
            await context.until(lambda: self._unanswered(shown), _HASTEN_SECONDS)
        return min(trio.current_time() - began, seconds)

    async def _sent_again(self, shown: Request, first: Exchange) -> Exchange | None:
        context, patience = self._context, self._context.clock.seconds / 10

        def again() -> Exchange | None:
            return next((each for each in self._unanswered(shown) if each.started >= first.started), None)

        await context.tab.group.until(again, min(_OWN_RETRY_SECONDS, patience))
        await context.tab.group.until(lambda: again() or not context.traffic.in_flight(), patience)
        return again()

    async def _answer(self, exchange: Exchange, call: int | None) -> Outcome | None:
        """None if the gate has failed it. The browser can report a request before it pauses that."""
        outcome = await http_answers.outcome_of(self._context, exchange, None if call is None else self._calls[call])
        self.report_writes()
        if self._context.traffic.was_blocked(exchange.id):
            return None
        self._tell(machine.Answered((exchange.id,), outcome, call))
        return outcome

    async def _await_message(self, call: int, shown: Request, seconds: float) -> None:
        context = self._context

        def unanswered() -> list[SocketMessage]:
            return socket_writes.unanswered(context, shown, self._commit.is_answered)

        if await context.until(unanswered, seconds):
            message = unanswered()[-1 if isinstance(context.step, Type) else 0]
            outcome = await self._replies.to_demonstrated(message, shown)
            self._tell(machine.Answered((socket_writes.as_write(message).id,), outcome, call))

    async def _needs_fewer(self, call: int, shown: Request) -> bool:
        """How often a page calls one address can depend on the inputs. Its own message then says that it is through."""
        context = self._context
        has_sent_one = any(is_same_call(shown, earlier) for earlier in self._calls[:call])
        answered = sum(self._commit.is_answered(exchange.id) for exchange in context.writes)
        can_tell = context.scope.has_new_inputs and context.verify.shows and answered <= call
        return bool(has_sent_one and can_tell) and await conditions.has_changed_as_shown(context)

    async def _by_other_gets(self, checks_held: bool) -> Outcome | None:
        """A marked step that made a GET may have written by it, so it is not safe to call it unsent."""
        context = self._context
        if get_writes.may_have(context) and context.activity.downloads:  # The browser reports no request for some.
            return Outcome("accepted", "the server answered with a file")
        outcomes = [await http_answers.outcome_of(context, each, None) for each in get_writes.doubtful(context)]
        if not outcomes:
            return None
        outcome = as_a_whole(outcomes)
        if outcome.kind == "accepted" and not (checks_held and get_writes.is_vouched_for(context)):
            return Outcome("unknown", f"{outcome.reason}, and no `verify` shows that this GET was the step's write")
        return outcome
