"""Judges a step's WebSocket messages. They have no status, so a reply or a change of the page answers for them."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import trio

from cdp_replay.browser.events import SocketMessage
from cdp_replay.player import conditions
from cdp_replay.player.outcome import Outcome, as_a_whole, is_same_kind
from cdp_replay.recipe import traffic
from cdp_replay.recipe.model import Request
from cdp_replay.text import lexicon

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_LOOK_AGAIN_SECONDS = 0.1
_UNPROMISED_REPLY_SECONDS = 1.0
"""How long a reply is waited for that no demonstration says will come."""
_FLAGS = lexicon.pattern("answer.success_keys", "answer.stored", "answer.status_keys")
_SAYS_THAT_IT_WORKED = re.compile(rf"{_FLAGS}=(?!0$)(?:true|{lexicon.pattern('answer.success')})")


def sent(turn: Turn) -> list[SocketMessage]:
    """The step's messages that can write. A keep-alive, a query and the site's background cannot."""
    return [message for message in turn.activity.messages if turn.run.traffic.is_socket_write(message)]


async def await_demonstrated(turn: Turn, shown: Request, seconds: float) -> Outcome:
    """Judge the next message of the demonstrated kind. A reply answers for one message only."""
    if not await turn.until(lambda: _unjudged(turn, shown), seconds):
        return Outcome("unsent", f"the demonstrated WebSocket message to {shown.url} was never sent")
    # Typing can save at each key, and only the last save holds the whole text.
    message = _unjudged(turn, shown)[-1 if turn.step.action == "type" else 0]
    turn.activity.judged_messages.add(id(message))
    with trio.move_on_after(turn.run.options.answer_timeout):
        while not turn.run.page.gone:
            if outcome := _take_reply(turn, message, shown):
                return outcome
            if not shown.shape and await conditions.has_changed_as_shown(turn):
                return Outcome("accepted", "the page changed as demonstrated")
            await _next_message(turn)
    return Outcome("unknown", f"the WebSocket message to {shown.url} got no reply")


async def with_the_rest(turn: Turn, demonstrated: list[Request], outcome: Outcome) -> Outcome:
    """The further messages of the demonstrated kinds must agree with `outcome`.

    A server may answer a whole series with one reply. It owes each its own only if it gave several when demonstrated.
    """
    outcomes, kinds = [outcome], [shown for shown in demonstrated if shown.method == "WS"]
    began = trio.current_time()
    for shown in kinds:
        answers_each = sum(is_same_kind(shown, other) for other in kinds) > 1
        patience = turn.run.options.answer_timeout if answers_each else _UNPROMISED_REPLY_SECONDS * bool(shown.shape)
        for message in _unjudged(turn, shown):
            turn.activity.judged_messages.add(id(message))
            reply = await _await_reply(turn, message, shown, began + patience)
            # Where nothing answers for a message, a refusal of another is no proof that it was not stored.
            if reply or answers_each or outcome.kind == "refused":
                outcomes.append(reply or Outcome("unknown", f"another message to {shown.url} got no reply"))
    return outcome if len(outcomes) == 1 else as_a_whole(outcomes)


async def judge_undemonstrated(turn: Turn) -> Outcome | None:
    """Many sites send a message for every click, so one with no verdict counts only in a step known to commit."""
    messages, step = sent(turn), turn.step
    if not messages:
        return None
    is_commit = bool(step.commit or step.destructive)
    with trio.move_on_after(turn.run.options.answer_timeout if is_commit else _UNPROMISED_REPLY_SECONDS):
        while not turn.run.page.gone:
            replies = _replies_to(turn, messages[0])
            verdicts = [verdict for reply in replies if (verdict := _verdict_in(turn, reply))]
            if len(verdicts) >= len(messages):
                break
            if len(replies) >= len(messages) and (not is_commit or await conditions.has_changed_as_shown(turn)):
                break
            if is_commit and (turn.verify.text or turn.verify.exists):  # The step's own check has passed by now.
                break
            await _next_message(turn)
    return await _by_the_replies(turn, messages, is_commit=is_commit)


async def _by_the_replies(turn: Turn, messages: list[SocketMessage], *, is_commit: bool) -> Outcome | None:
    replies = _replies_to(turn, messages[0])
    verdicts = [verdict for reply in replies if (verdict := _verdict_in(turn, reply))]
    silence = Outcome("unknown", f"nothing says what became of the WebSocket message to {messages[-1].url}")
    if verdicts:
        may_have_stored = len(verdicts) < len(messages) and verdicts[0].kind == "refused"
        return as_a_whole([*verdicts, silence] if may_have_stored else verdicts)
    if not is_commit:
        return None
    if turn.verify.text or turn.verify.exists or (replies and await conditions.has_changed_as_shown(turn)):
        return Outcome("accepted", "the page changed after the WebSocket message")
    return silence


def _unjudged(turn: Turn, shown: Request) -> list[SocketMessage]:
    new = (
        message
        for message in turn.activity.messages
        if message.sent and id(message) not in turn.activity.judged_messages
    )
    return [message for message in new if turn.run.traffic.fits(shown, "WS", message.url, message.text)]


def _replies_to(turn: Turn, message: SocketMessage) -> list[SocketMessage]:
    messages = turn.activity.messages
    position = next(at for at, other in enumerate(messages) if other is message)
    return [reply for reply in messages[position:] if not reply.sent and reply.url == message.url]


def _take_reply(turn: Turn, message: SocketMessage, shown: Request) -> Outcome | None:
    """A socket carries other news too. Only a message with all the keys of the demonstrated reply accepts."""
    wanted = _keys(shown.shape)
    for reply in _replies_to(turn, message):
        if id(reply) in turn.activity.judged_messages:
            continue
        said = _judge(turn, reply, shown)
        if said.kind == "refused" or (said.kind == "accepted" and wanted and wanted <= _keys(_shape(reply))):
            turn.activity.judged_messages.add(id(reply))
            return said
    return None


def _verdict_in(turn: Turn, reply: SocketMessage) -> Outcome | None:
    said = _judge(turn, reply, Request(method="WS", url=reply.url))
    if said.kind == "accepted":
        has_worked = any(_SAYS_THAT_IT_WORKED.fullmatch(entry.lower()) for entry in _shape(reply))
        return Outcome("accepted", "the server replied that it worked") if has_worked else None
    return said


def _judge(turn: Turn, reply: SocketMessage, shown: Request) -> Outcome:
    judgement = traffic.judge(traffic.Answer(status=200, body=reply.text), shown, turn.run.home, turn.run.values)
    return Outcome(judgement.outcome, judgement.reason)


def _shape(reply: SocketMessage) -> tuple[str, ...]:
    return traffic.shape_of(reply.text)


def _keys(shape: tuple[str, ...]) -> set[str]:
    return {entry.partition("=")[0] for entry in shape}


async def _await_reply(turn: Turn, message: SocketMessage, shown: Request, deadline: float) -> Outcome | None:
    while (
        not (reply := _take_reply(turn, message, shown)) and trio.current_time() < deadline and not turn.run.page.gone
    ):
        await _next_message(turn)
    return reply


async def _next_message(turn: Turn) -> None:
    """Or a moment, as a change of the page raises no event."""
    count = len(turn.activity.messages)
    await turn.run.tabs.until(lambda: len(turn.activity.messages) > count, _LOOK_AGAIN_SECONDS)
