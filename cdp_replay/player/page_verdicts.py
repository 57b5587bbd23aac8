"""What the page says of a write whose answer has no verdict of its own."""

from __future__ import annotations

import contextlib
import re
from typing import TYPE_CHECKING, Any

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.errors import BrowserError, TargetGone
from cdp_replay.player import conditions
from cdp_replay.player.outcome import Outcome
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Request
from cdp_replay.text import lexicon

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

_WORDY_KEYS = lexicon.words("answer.text_keys", "answer.status_keys")
"""An answer with no other keys has the same shape whatever it says."""
_TROUBLE = lexicon.Phrases("message.trouble")
_NO_TROUBLE = re.compile(lexicon.pattern("message.no_trouble"), re.IGNORECASE)


def is_bad_news(message: str) -> bool:
    return _TROUBLE.found_in(_NO_TROUBLE.sub(" ", message))


async def judge_answer_page(turn: Turn, exchange: Exchange, outcome: Outcome, *, redirected: bool) -> Outcome:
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
        if is_invalid and not (
            outcome.kind == "accepted" and turn.verify.shows and await conditions.has_changed_as_shown(turn)
        ):
            return Outcome("refused", f"the form came back with errors:{_quoted(notices)}", form_came_back=True)
        if (
            notices["challenge"]
            and outcome.kind == "accepted"
            and not (turn.verify.shows and await conditions.has_changed_as_shown(turn))
        ):
            return Outcome("unknown", f"the form was answered with a {notices['challenge']}")
        shows = turn.verify.shows if outcome.kind == "accepted" else ""
        if shows and not await frame.call("wait.text", templates.pattern(shows, turn.run.values), turn.seconds * 500):
            return Outcome("unknown", f'the form was answered with a page that does not show "{turn.fill(shows)}"')
    return outcome


async def second_thoughts(turn: Turn, accepted: Outcome, shown: list[Request], sent: list[Exchange]) -> Outcome:
    """An answer with no verdict in it is taken back if the page then shows errors in place of the demonstrated text."""
    answers = [exchange.final for exchange in sent]
    if not turn.verify.shows or turn.result.page_changed.evidence.startswith("it shows"):
        return accepted
    if any(answer.status == 202 for answer in answers):
        return await _await_queued(turn, accepted)
    if any(entry not in _WORDY_KEYS for each in shown for entry in each.shape):
        return accepted
    with trio.move_on_after(turn.seconds), contextlib.suppress(BrowserError):
        notices = await turn.run.page.main.call("notices.read")
        tells_of_trouble = notices["invalid"] or any(map(is_bad_news, notices["messages"]))
        if tells_of_trouble and not await conditions.has_changed_as_shown(turn):
            is_the_form = notices["invalid"] and all(map(_is_a_form, answers))
            reason = f"{accepted.reason}, but the page shows errors:{_quoted(notices)}"
            return Outcome("refused" if answers and is_the_form else "unknown", reason, form_came_back=True)
    return accepted


def _is_a_form(answer: Exchange) -> bool:
    return not answer.redirect and "<form" in (answer.response_body or "")


async def _await_queued(turn: Turn, accepted: Outcome) -> Outcome:
    """A 202 only promises to try. The text that the demonstration ended on says that the work was done."""
    with turn.paused():
        pattern = templates.pattern(turn.verify.shows, turn.run.values)
        if await conditions.wait_for_text(turn, pattern, turn.run.options.answer_timeout):
            return accepted
    return Outcome("unknown", f'{accepted.reason}, but the page never showed "{turn.fill(turn.verify.shows)}"')


def _quoted(notices: dict[str, Any]) -> str:
    return "".join(f' "{message}"' for message in notices["messages"][:5])
