"""A step's WebSocket messages. They have no status, so a reply or a change of the page answers for them.

Each needs a reply of the demonstrated form. Where one reply answered a series, one is enough, and a refusal within a
second makes the outcome unknown. With no demonstration and no reply that says how it went, a marked step is unknown
unless its `verify` holds, or a reply comes and the page changes.
"""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Sequence

import trio

from cdp_replay.browser.events import SocketMessage
from cdp_replay.effects import answers
from cdp_replay.effects.calls import can_write, is_same_call
from cdp_replay.effects.operations import operation_of
from cdp_replay.effects.outcome import Outcome, as_a_whole
from cdp_replay.effects.write import Write
from cdp_replay.player.step import conditions
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request

_LOOK_AGAIN_SECONDS = 0.1
_UNPROMISED_REPLY_SECONDS = 1.0
"""How long a reply is waited for that no demonstration says will come."""


def as_write(message: SocketMessage) -> Write:
    """A message has no id of its own, but lasts as long as its step."""
    return Write(f"message {id(message)}", "WS", message.url, message.text)


def sent(context: StepContext) -> list[SocketMessage]:
    """The step's messages that can write. A keep-alive, a query and the site's background cannot."""
    own = (each for each in context.activity.messages if each.sent and can_write("WS", operation_of("WS", each.text)))
    return [message for message in own if context.traffic.may_write(as_write(message))]


def unanswered(context: StepContext, shown: Request, is_answered: Callable[[str], bool]) -> list[SocketMessage]:
    own = ((message, as_write(message)) for message in context.activity.messages if message.sent)
    return [message for message, write in own if not is_answered(write.id) and context.scope.fits(shown, write)]


class SocketReplies:
    """Pairs messages with replies. A reply answers for one message only."""

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._taken: set[int] = set()

    async def to_demonstrated(self, message: SocketMessage, shown: Request) -> Outcome:
        context = self._context
        with trio.move_on_after(context.options.answer_timeout):
            while not context.tab.page.gone:
                if outcome := self._take(message, shown):
                    return outcome
                if not shown.shape and await conditions.has_changed_as_shown(context):
                    return Outcome("accepted", "the page changed as demonstrated")
                await self._next_message()
        return Outcome("unknown", f"the WebSocket message to {shown.url} got no reply")

    async def to_the_rest(
        self, demonstrated: Sequence[Request], is_answered: Callable[[str], bool], first: Outcome
    ) -> AsyncIterator[tuple[SocketMessage, Outcome]]:
        """The further messages of the demonstrated kinds.

        A server may answer a whole series with one reply. It owes each its own only if it gave several before.
        """
        context, began = self._context, trio.current_time()
        kinds = [shown for shown in demonstrated if shown.method == "WS"]
        for shown in kinds:
            answers_each = sum(is_same_call(shown, other) for other in kinds) > 1
            seconds = context.options.answer_timeout if answers_each else _UNPROMISED_REPLY_SECONDS * bool(shown.shape)
            for message in unanswered(context, shown, is_answered):
                reply = await self._await_reply(message, shown, began + seconds)
                # Where nothing answers for a message, a refusal of another is no proof that it was not stored.
                if reply or answers_each or first.kind == "refused":
                    yield message, reply or Outcome("unknown", f"another message to {shown.url} got no reply")

    async def to_unforeseen(self) -> Outcome | None:
        """Many sites send a message for every click, so one with no verdict counts only in a step known to commit."""
        context = self._context
        messages, is_commit = sent(context), context.step.is_marked
        if not messages:
            return None
        has_check = bool(context.verify.text or context.verify.exists)  # It has passed by now.
        with trio.move_on_after(context.options.answer_timeout if is_commit else _UNPROMISED_REPLY_SECONDS):
            while not (context.tab.page.gone or (is_commit and has_check) or await self._are_answered(messages)):
                await self._next_message()
        replies = self._replies_to(messages[0])
        silence = Outcome("unknown", f"nothing says what became of the WebSocket message to {messages[-1].url}")
        if verdicts := _verdicts_in(replies):
            may_have_stored = len(verdicts) < len(messages) and verdicts[0].kind == "refused"
            return as_a_whole([*verdicts, silence] if may_have_stored else verdicts)
        if not is_commit:
            return None
        if has_check or (replies and await conditions.has_changed_as_shown(context)):
            return Outcome("accepted", "the page changed after the WebSocket message")
        return silence

    async def _are_answered(self, messages: Sequence[SocketMessage]) -> bool:
        replies = self._replies_to(messages[0])
        if len(_verdicts_in(replies)) >= len(messages):
            return True
        return len(replies) >= len(messages) and (
            not self._context.step.is_marked or await conditions.has_changed_as_shown(self._context)
        )

    def _replies_to(self, message: SocketMessage) -> list[SocketMessage]:
        messages = self._context.activity.messages
        position = next(at for at, other in enumerate(messages) if other is message)
        return [reply for reply in messages[position:] if not reply.sent and reply.url == message.url]

    def _take(self, message: SocketMessage, shown: Request) -> Outcome | None:
        for reply in self._replies_to(message):
            if id(reply) not in self._taken and (outcome := answers.judge_reply(reply.text, shown)):
                self._taken.add(id(reply))
                return outcome
        return None

    async def _await_reply(self, message: SocketMessage, shown: Request, deadline: float) -> Outcome | None:
        tab = self._context.tab
        while not (reply := self._take(message, shown)) and trio.current_time() < deadline and not tab.page.gone:
            await self._next_message()
        return reply

    async def _next_message(self) -> None:
        """Or a moment, as a change of the page raises no event."""
        messages = self._context.activity.messages
        count = len(messages)
        await self._context.tab.group.until(lambda: len(messages) > count, _LOOK_AGAIN_SECONDS)


def _verdicts_in(replies: Sequence[SocketMessage]) -> list[Outcome]:
    return [verdict for reply in replies if (verdict := answers.judge_reply(reply.text, None))]
