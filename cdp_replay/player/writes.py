"""Waits for a step's writes and judges their answers."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from itertools import dropwhile
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

import attrs
import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import BrowserError, TargetGone
from cdp_replay.recipe import addresses, templates, traffic
from cdp_replay.recipe.bodies import shows_refusal
from cdp_replay.recipe.model import Request

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_OWN_RETRY_SECONDS = 1.0
_SOCKET_REPLY_POLL_SECONDS = 0.1


@attrs.frozen
class Outcome:
    """What became of everything that one try of a step wrote. `unsent` means that nothing left the browser."""

    kind: Literal["accepted", "refused", "unknown", "unsent"]
    reason: str
    reference: str = ""
    form_came_back: bool = False


def demonstrated(turn: Turn) -> list[Request]:
    return [
        shown
        for shown in turn.verify.requests
        if traffic.can_write(shown.method, shown.operation) and not shown.optional
    ]


def sent(turn: Turn) -> list[Exchange]:
    return [exchange for exchange in turn.activity.exchanges if turn.run.traffic.is_write(exchange)]


async def await_demonstrated(turn: Turn, start_seconds: float) -> Outcome:
    """Each demonstrated write must start in time, and then be answered as it was."""
    turn.judged = []
    outcomes: list[Outcome] = []
    for shown in demonstrated(turn):
        seconds = turn.seconds if outcomes else start_seconds
        if shown.method == "WS":
            outcomes.append(await _await_message(turn, shown, seconds))
        else:
            outcomes.append(await _await_request(turn, shown, seconds, turn.judged))
        # How often a page calls one address can depend on the inputs. Its own message then says that it is through.
        is_short = outcomes[-1].kind == "unsent" and turn.run.traffic.like(shown, turn.judged)
        all_accepted = len(turn.judged) < len(outcomes)
        if is_short and all_accepted and turn.run.has_new_inputs and turn.verify.shows and await _shows(turn):
            outcomes.pop()
        if outcomes[-1].kind != "accepted":
            break
    last = outcomes[-1]
    if last.kind == "accepted":
        return attrs.evolve(last, reference=next(filter(None, (outcome.reference for outcome in outcomes)), ""))
    if len(outcomes) > 1:
        return Outcome("unknown", f"an earlier write of the step was accepted, but then {last.reason}")
    if last.kind == "unsent" and (others := sent(turn)):
        return Outcome("unknown", f"{last.reason}, and {others[0].method} {others[0].url} was sent instead")
    return await with_the_rest(turn, last) if last.kind == "refused" else last


async def with_the_rest(turn: Turn, outcome: Outcome) -> Outcome:
    """A step is accepted or refused only as a whole, so its other writes of the demonstrated kinds must agree."""
    if turn.step.action == "type":
        return outcome
    like = {exchange for shown in demonstrated(turn) for exchange in turn.run.traffic.like(shown, sent(turn))}
    for exchange in [each for each in sent(turn) if each in like and each not in turn.judged]:
        turn.judged.append(exchange)
        if (other := await _judge(turn, exchange, None)).kind != outcome.kind:
            return Outcome("unknown", f"its writes were answered differently: {outcome.reason}; {other.reason}")
    return outcome


def is_failed_try(turn: Turn) -> bool:
    """Whether the demonstration's write was refused here, and a later step sends it again."""
    shown, steps = demonstrated(turn), turn.run.recipe.steps
    if not (shown and turn.step.commit and all(shows_refusal(each.status, each.shape) for each in shown)):
        return False
    later = list(dropwhile(lambda step: step is not turn.step, steps))[1:]
    again = {(each.method, each.url) for step in later if step.verify for each in step.verify.requests}
    return shown[0].method != "WS" and (shown[0].method, shown[0].url) in again


async def judge_undemonstrated(turn: Turn) -> Outcome:
    """Whatever the step wrote, each write judged by itself."""
    outcomes = [await _judge(turn, exchange, None) for exchange in sent(turn)]
    if not outcomes:
        return Outcome("unsent", "nothing was written")
    if len({outcome.kind for outcome in outcomes}) == 1:
        return outcomes[-1]
    return Outcome(
        "unknown", "its writes were answered differently: " + "; ".join(outcome.reason for outcome in outcomes)
    )


async def judge_interrupted(turn: Turn) -> Outcome:
    """The step failed with its input sent. Only a browser that still answers can show that nothing left."""
    if turn.hard_deadline.cancelled_caught or turn.frame.page.gone not in ("", "closed"):
        return Outcome("unknown", "the browser stopped answering after the input was sent")
    shown = demonstrated(turn)
    if any(each.method == "WS" for each in shown) and any(message.sent for message in turn.activity.messages):
        return Outcome("unknown", "the step failed after its WebSocket message was sent")
    try:
        outcome = await judge_undemonstrated(turn)
    except BrowserError:
        return Outcome("unknown", "the browser stopped answering after the write was sent")
    if shown and outcome.kind == "accepted":
        return Outcome("unknown", f"the step failed while its write was under way ({outcome.reason})")
    return outcome


async def second_thoughts(turn: Turn, accepted: Outcome) -> Outcome:
    """An answer with no verdict in it is taken back if the page then shows errors in place of the demonstrated text."""
    shown, answers = demonstrated(turn), [exchange.final for exchange in sent(turn)]
    if (
        not turn.verify.shows
        or any(each.shape for each in shown)
        or turn.result.page_changed.evidence.startswith("it shows")
    ):
        return accepted
    with trio.move_on_after(turn.seconds), contextlib.suppress(BrowserError):
        notices = await turn.run.page.main.call("notices.read")
        if notices["invalid"] and not await _shows(turn):
            is_the_form = all(not answer.redirect and "<form" in (answer.response_body or "") for answer in answers)
            reason = f"{accepted.reason}, but the page shows errors:{_quoted(notices)}"
            return Outcome("refused" if answers and is_the_form else "unknown", reason, form_came_back=True)
    return accepted


def _quoted(notices: dict[str, Any]) -> str:
    return "".join(f' "{message}"' for message in notices["messages"][:5])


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
    answer = traffic.Answer(
        status=exchange.status, redirect=exchange.redirect, body=exchange.response_body, error=exchange.error
    )
    judgement = traffic.judge(answer, shown, run.home, run.values)
    outcome = Outcome(judgement.outcome, f"{first.method} {first.url}: {judgement.reason}", exchange.redirect)
    if exchange.type == "Document" and exchange.status == 200:
        outcome = await _judge_page(turn, exchange, outcome, redirected=bool(shown and shown.redirect))
    elif exchange.type == "Document" and outcome.kind == "refused":
        # The page that was filled in is gone, so another click would send whatever the new one holds.
        outcome = attrs.evolve(outcome, form_came_back=True)
    if shown and outcome.kind == "accepted":
        for name, source in shown.creates.items():
            if (value := _created(exchange, source)) is not None:
                run.values[name] = value
    return outcome


def _is_answered(exchange: Exchange) -> bool:
    return exchange.ended or (exchange.status is not None and (exchange.is_stream or exchange.type == "Document"))


async def _judge_page(turn: Turn, exchange: Exchange, outcome: Outcome, *, redirected: bool) -> Outcome:
    """A form that is answered with a page says only in that page whether it was taken."""
    page, activity = exchange.page, turn.activity
    frame = page.frames.get(exchange.frame_id, page.main)
    arrived = lambda: page.gone or activity.downloads or (activity.has_loaded() and frame.loaded)  # noqa: E731
    await turn.run.tabs.until(arrived, turn.seconds)
    if page.gone or activity.downloads:
        return outcome
    # A popup that has taken its form closes itself, which can be at any point here.
    with contextlib.suppress(DocumentGone, *([TargetGone] if page.opener else [])):
        notices = await frame.call("notices.read")
        # An alert can be good news, but not beside the very form that the demonstration was redirected away from.
        is_invalid = notices["invalid"] or (redirected and exchange.url in notices["alarmedForms"])
        # A page that is as demonstrated can have something in red on it too.
        if is_invalid and not (outcome.kind == "accepted" and turn.verify.shows and await _shows(turn)):
            return Outcome("refused", f"the form came back with errors:{_quoted(notices)}", form_came_back=True)
        if notices["challenge"] and outcome.kind == "accepted" and not (turn.verify.shows and await _shows(turn)):
            return Outcome("unknown", f"the form was answered with a {notices['challenge']}")
        shows = turn.verify.shows if outcome.kind == "accepted" else ""
        if shows and not await frame.call("wait.text", templates.pattern(shows, turn.run.values), turn.seconds * 500):
            return Outcome("unknown", f'the form was answered with a page that does not show "{turn.fill(shows)}"')
    return outcome


async def _await_message(turn: Turn, shown: Request, seconds: float) -> Outcome:
    """A WebSocket message has no status, so its reply or a change of the page has to answer for it."""
    run, messages = turn.run, turn.activity.messages

    def position() -> int:
        ours = (
            at
            for at, message in enumerate(messages, 1)
            if message.sent and run.traffic.fits(shown, "WS", message.url, message.text)
        )
        return next(ours, 0)

    if not await turn.until(position, seconds):
        return Outcome("unsent", f"the demonstrated WebSocket message to {shown.url} was never sent")
    with trio.move_on_after(run.options.answer_timeout):
        while not run.page.gone:
            for reply in (message for message in messages[position() :] if not message.sent):
                judgement = traffic.judge(traffic.Answer(status=200, body=reply.text), shown, run.home, run.values)
                if _is_the_reply(judgement, reply.text, shown):
                    return Outcome(judgement.outcome, judgement.reason)
            if not shown.shape and await _shows(turn):
                return Outcome("accepted", "the page changed as demonstrated")
            await trio.sleep(_SOCKET_REPLY_POLL_SECONDS)
    return Outcome("unknown", f"the WebSocket message to {shown.url} got no reply")


def _is_the_reply(judgement: traffic.Judgement, text: str, shown: Request) -> bool:
    """A socket carries other news too. Only a message with all the keys of the demonstrated reply accepts."""
    if judgement.outcome != "accepted":
        return judgement.outcome == "refused"
    keys = {entry.partition("=")[0] for entry in traffic.shape_of(text)}
    return bool(shown.shape) and all(entry.partition("=")[0] in keys for entry in shown.shape)


async def _shows(turn: Turn) -> bool:
    with contextlib.suppress(DocumentGone):
        if turn.verify.shows:
            return bool(await turn.frame.call("wait.text", templates.pattern(turn.verify.shows, turn.run.values), 0))
        return bool(await turn.frame.call("wait.redraw", turn.input_at, 0))
    return False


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
