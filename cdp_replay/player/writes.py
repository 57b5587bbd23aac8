"""Waits for a step's writes and judges their answers."""

from __future__ import annotations

from collections.abc import Callable
from itertools import dropwhile
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import attrs

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.late_answers import was_cut_off
from cdp_replay.errors import BrowserError
from cdp_replay.player import conditions, get_writes, page_verdicts, socket_writes
from cdp_replay.player.outcome import Outcome, as_a_whole, is_same_kind
from cdp_replay.recipe import addresses, traffic
from cdp_replay.recipe.bodies import shows_refusal
from cdp_replay.recipe.model import Request

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_OWN_RETRY_SECONDS = 1.0
_FLOODED = Outcome("unknown", "the page sent more writes than can be kept track of")


def demonstrated(turn: Turn) -> list[Request]:
    return [
        shown
        for shown in turn.verify.requests
        if traffic.can_write(shown.method, shown.operation) and not shown.optional
    ]


def sent(turn: Turn) -> list[Exchange]:
    return [exchange for exchange in turn.activity.exchanges if turn.run.traffic.is_write(exchange)]


def _writes_by_socket(turn: Turn) -> bool:
    return any(shown.method == "WS" for shown in demonstrated(turn))


async def await_demonstrated(turn: Turn, start_seconds: float) -> Outcome:
    """Each demonstrated write must start in time, and then be answered as it was."""
    turn.judged = []
    turn.activity.judged_messages.clear()
    outcomes: list[Outcome] = []
    for shown in demonstrated(turn):
        seconds = turn.seconds if outcomes else start_seconds
        if shown.method == "WS":
            outcomes.append(await socket_writes.await_demonstrated(turn, shown, seconds))
        else:
            outcomes.append(await _await_request(turn, shown, seconds, turn.judged))
        if outcomes[-1].kind == "unsent" and await _needs_fewer(turn, shown, len(outcomes) - 1):
            outcomes.pop()
        if outcomes[-1].kind != "accepted":
            break
    return _FLOODED if turn.activity.has_lost_a_write else await _sum_up(turn, outcomes)


async def _sum_up(turn: Turn, outcomes: list[Outcome]) -> Outcome:
    """All but the last of `outcomes` are acceptances."""
    last = outcomes[-1]
    if last.kind == "accepted":
        return attrs.evolve(last, reference=next(filter(None, (outcome.reference for outcome in outcomes)), ""))
    if len(outcomes) > 1:
        return Outcome("unknown", f"an earlier write of the step was accepted, but then {last.reason}")
    if last.kind == "unsent" and (others := sent(turn)):
        return Outcome("unknown", f"{last.reason}, and {others[0].method} {others[0].url} was sent instead")
    if last.kind == "unsent" and _writes_by_socket(turn) and socket_writes.sent(turn):
        return Outcome("unknown", f"{last.reason}, and another WebSocket message was sent instead")
    return await with_the_rest(turn, last) if last.kind == "refused" else last


async def _needs_fewer(turn: Turn, shown: Request, accepted: int) -> bool:
    """How often a page calls one address can depend on the inputs. Its own message then says that it is through."""
    has_sent_one = any(is_same_kind(shown, earlier) for earlier in demonstrated(turn)[:accepted])
    can_tell = turn.run.has_new_inputs and turn.verify.shows and len(turn.judged) <= accepted
    return bool(has_sent_one and can_tell) and await conditions.has_changed_as_shown(turn)


async def with_the_rest(turn: Turn, outcome: Outcome) -> Outcome:
    """A step is accepted or refused only as a whole, so its other writes of the demonstrated kinds must agree."""
    if turn.step.action == "type":
        return outcome
    like = {exchange for shown in demonstrated(turn) for exchange in turn.run.traffic.like(shown, sent(turn))}
    for exchange in [each for each in sent(turn) if each in like and each not in turn.judged]:
        turn.judged.append(exchange)
        if (other := await _judge(turn, exchange, None)).kind != outcome.kind:
            return as_a_whole([outcome, other])
    return await socket_writes.with_the_rest(turn, demonstrated(turn), outcome)


def is_failed_try(turn: Turn) -> bool:
    """Whether the demonstration's write was refused here, and a later step sends it again."""
    shown, steps = demonstrated(turn), turn.run.recipe.steps
    if not (shown and turn.step.commit and all(shows_refusal(each.status, each.shape) for each in shown)):
        return False
    later = list(dropwhile(lambda step: step is not turn.step, steps))[1:]
    again = {(each.method, each.url) for step in later if step.verify for each in step.verify.requests}
    return shown[0].method != "WS" and (shown[0].method, shown[0].url) in again


async def judge_undemonstrated(turn: Turn, *, checks_held: bool = False) -> Outcome:
    """Whatever the step wrote, each write judged by itself."""
    if turn.activity.has_lost_a_write:
        return _FLOODED
    outcomes = [await _judge(turn, each, None) for each in filter(None, [get_writes.direct(turn), *sent(turn)])]
    if outcomes:
        return as_a_whole(outcomes)
    return await socket_writes.judge_undemonstrated(turn) or await _judge_other_gets(turn, checks_held)


async def _judge_other_gets(turn: Turn, checks_held: bool) -> Outcome:
    """A marked step that made a GET may have written by it, so it is not safe to call it unsent."""
    if get_writes.may_have(turn) and turn.activity.downloads:  # The browser reports no request for some of these.
        return Outcome("accepted", "the server answered with a file")
    outcomes = [await _judge(turn, exchange, None) for exchange in get_writes.doubtful(turn)]
    if not outcomes:
        return Outcome("unsent", "nothing was written")
    outcome = as_a_whole(outcomes)
    if outcome.kind == "accepted" and not (checks_held and get_writes.is_vouched_for(turn)):
        return Outcome("unknown", f"{outcome.reason}, and no `verify` shows that this GET was the step's write")
    return outcome


async def judge_interrupted(turn: Turn) -> Outcome:
    """The step failed with its input sent. Only a browser that still answers can show that nothing left."""
    if turn.hard_deadline.cancelled_caught or turn.frame.page.gone not in ("", "closed"):
        return Outcome("unknown", "the browser stopped answering after the input was sent")
    shown = demonstrated(turn)
    by_socket = _writes_by_socket(turn) if shown else not sent(turn)
    if by_socket and socket_writes.sent(turn):
        return Outcome("unknown", "the step failed after its WebSocket message was sent")
    try:
        outcome = await judge_undemonstrated(turn)
    except BrowserError:
        return Outcome("unknown", "the browser stopped answering after the write was sent")
    if shown and outcome.kind == "accepted":
        return Outcome("unknown", f"the step failed while its write was under way ({outcome.reason})")
    return outcome


async def judge_as_it_stands(turn: Turn) -> Outcome:
    """Judge the writes that have left, with no wait for those that have not."""
    if not demonstrated(turn):
        return await judge_undemonstrated(turn)
    outcome = await await_demonstrated(turn, 0)
    return await with_the_rest(turn, outcome) if outcome.kind == "accepted" else outcome


async def _await_request(turn: Turn, shown: Request, seconds: float, judged: list[Exchange]) -> Outcome:
    def new() -> list[Exchange]:
        return [
            exchange for exchange in turn.run.traffic.like(shown, turn.activity.exchanges) if exchange not in judged
        ]

    if not await turn.until(new, seconds):
        return Outcome("unsent", f"the demonstrated write, {shown.method} {shown.url}, was never sent")
    # Typing can save at each key, and only the last save holds the whole text.
    exchange = new()[-1 if turn.step.action == "type" else 0]
    judged.append(exchange)
    outcome = await _judge(turn, exchange, shown)
    # A page can try again by itself, as it does after it has renewed an expired token.
    while outcome.kind != "accepted" and exchange.type != "Document" and await _is_sent_again(turn, new):
        exchange, earlier = new()[0], outcome
        judged.append(exchange)
        outcome = await _judge(turn, exchange, shown)
        if earlier.kind == "unknown" and outcome.kind == "accepted":
            turn.run.warn(
                f"The page sent step {turn.result.number}'s write twice, and both may be stored: {earlier.reason}."
            )
        elif earlier.kind == "unknown":
            outcome = earlier
    return outcome


async def _is_sent_again(turn: Turn, new: Callable[[], list[Exchange]]) -> bool:
    run = turn.run
    await run.tabs.until(new, min(_OWN_RETRY_SECONDS, turn.seconds / 10))
    await run.tabs.until(lambda: new() or not run.traffic.in_flight(), turn.seconds / 10)
    return bool(new())


async def _judge(turn: Turn, first: Exchange, shown: Request | None) -> Outcome:
    run = turn.run
    await run.tabs.until(lambda: _is_answered(first.final), run.options.answer_timeout)
    exchange = first.final
    if was_cut_off(exchange) and (turn.activity.has_loaded() or exchange.page.main.navigation):
        await _await_late_answer(turn, exchange)
    judgement = traffic.judge(answer_of(exchange), shown, run.home, run.values)
    outcome = Outcome(judgement.outcome, f"{first.method} {first.url}: {judgement.reason}", exchange.redirect)
    if exchange.type == "Document" and exchange.status == 200:
        outcome = await page_verdicts.judge_answer_page(
            turn, exchange, outcome, redirected=bool(shown and shown.redirect)
        )
    elif exchange.type == "Document" and outcome.kind == "refused":
        # The page that was filled in is gone, so another click would send whatever the new one holds.
        outcome = attrs.evolve(outcome, form_came_back=True)
    if shown and outcome.kind == "accepted":
        for name, source in shown.creates.items():
            if (value := _created(exchange, source)) is not None:
                run.values[name] = value
    return outcome


def answer_of(exchange: Exchange) -> traffic.Answer:
    return traffic.Answer(
        status=exchange.status, redirect=exchange.redirect, body=exchange.response_body, error=exchange.error
    )


async def _await_late_answer(turn: Turn, exchange: Exchange) -> None:
    run = turn.run
    await run.tabs.network.late_answers.fill_in(exchange, run.options.answer_timeout)
    if exchange.status in (200, 201, 202) and exchange.response_body is None:
        run.warn(
            f"Step {turn.result.number}'s page was left before its write was answered, so only the status was read."
        )


def _is_answered(exchange: Exchange) -> bool:
    return exchange.ended or (exchange.status is not None and (exchange.is_stream or exchange.type == "Document"))


def _created(exchange: Exchange, source: str) -> str | None:
    kind, _, place = source.partition(":")
    if kind == "redirect":
        segments = addresses.segments_of(exchange.redirect)
        return unquote(segments[int(place) - 1]) if place.isdigit() and 0 < int(place) <= len(segments) else None
    value: Any = traffic.parse_json(exchange.response_body)
    for key in place.split("."):
        if isinstance(value, list) and key.isdigit() and int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return str(value) if isinstance(value, str | int) else None
