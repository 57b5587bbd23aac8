"""What the page says of a write whose answer has no verdict of its own."""

from __future__ import annotations

import contextlib

import trio

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects import answers
from cdp_replay.effects.endings import Ending
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.same_wording import Particulars, confirms
from cdp_replay.errors import BrowserError, TargetGone
from cdp_replay.page import notices, wait
from cdp_replay.player.step import conditions, settling
from cdp_replay.player.step.context import Found, StepContext


async def note_lines_before(context: StepContext, found: Found | None) -> None:
    """What the page shows at the input proves nothing about it."""
    if context.verify.only_new and found:
        await context.line_watch.start(found.frame, found.ref, next(iter(found.target.record), ""))
    elif context.verify.only_new:
        await context.line_watch.start(context.frame)


async def by_answer_page(
    context: StepContext, exchange: Exchange, outcome: Outcome, *, was_redirected: bool
) -> Outcome:
    """A form that is answered with a page says only in that page whether it was taken."""
    page, activity, seconds = exchange.page, context.activity, context.clock.seconds
    frame = page.frames.get(exchange.frame_id, page.main)

    def is_over() -> bool:
        return bool(page.gone or activity.downloads or (activity.has_loaded() and frame.loaded))

    with trio.move_on_after(seconds):
        while not await context.tab.group.until(is_over, settling.LULL_SECONDS):
            if activity.has_loaded() and await settling.lacks_only_pictures(context, frame):
                break
    if page.gone or activity.downloads:
        return outcome
    shows = context.verify.shows if outcome.kind == "accepted" else ""

    async def is_as_shown() -> bool:
        """Such a page can have something in red on it too."""
        watch = context.line_watch
        if watch.is_on and not shows and outcome.kind == "accepted":
            await watch.catch_up()
            has_alarm = any(line.place == "alarm" for line in watch.lines.shown)
            return has_alarm and not shown["challenge"] and watch.ending(context.verify).kind == "unchanged"
        return bool(shows) and await conditions.has_changed_as_shown(context)

    # A popup that has taken its form closes itself, which can be at any point here.
    with contextlib.suppress(DocumentGone, *([TargetGone] if page.opener else [])):
        shown = await notices.read(frame)
        # An alert can be good news, but not beside the very form that the demonstration was redirected away from.
        is_invalid = shown["invalid"] or (was_redirected and exchange.url in shown["alarmedForms"])
        if is_invalid and not await is_as_shown():
            return Outcome("refused", f"the form came back with errors:{_quoted(shown)}", form_came_back=True)
        if shown["challenge"] and outcome.kind == "accepted" and not await is_as_shown():
            return Outcome("unknown", f"the form was answered with a {shown['challenge']}")
        if context.line_watch.is_on:
            return outcome
        if shows and not await wait.text(frame, context.scope.pattern(shows), seconds / 2):
            return Outcome("unknown", f'the form was answered with a page that does not show "{context.fill(shows)}"')
    return outcome


async def objection_to(context: StepContext, accepted: Outcome) -> Outcome | None:
    """An answer with no verdict in it is taken back if the page then shows errors in place of the demonstrated text."""
    if context.ending:
        return _by_new_lines(context, context.ending, accepted)
    if not context.verify.shows or context.showed_its_text:
        return None
    exchanges = [exchange.final for exchange in context.writes]
    if any(exchange.status == 202 for exchange in exchanges):
        return await _await_queued(context, accepted)
    if any(answers.holds_a_verdict(shown.shape) for shown in context.demonstrated):
        return None
    with trio.move_on_after(context.clock.seconds), contextlib.suppress(BrowserError):
        shown = await notices.read(context.tab.main)
        tells_of_trouble = shown["invalid"] or any(map(answers.is_bad_news, shown["messages"]))
        if tells_of_trouble and not await conditions.has_changed_as_shown(context):
            is_the_form = shown["invalid"] and exchanges and all(map(_is_a_form, exchanges))
            reason = f"{accepted.reason}, but the page shows errors:{_quoted(shown)}"
            return Outcome("refused" if is_the_form else "unknown", reason, form_came_back=True)
    return None


def _by_new_lines(context: StepContext, ending: Ending, accepted: Outcome) -> Outcome | None:
    """Words that cannot be read as a refusal in every language never prove that nothing was stored."""
    checks, alert = context.verify, context.dialogs.strange_alert
    if ending.kind == "confirmed" or checks.text or checks.exists:  # The person's own check has held.
        return None
    usual = [dialog.message for dialog in context.dialogs.expected if dialog.type == "alert"]
    particulars = Particulars(values=context.scope.values.values())
    is_usual = not alert or any(confirms(message, alert, particulars) for message in usual)
    expected = context.fill(checks.shows or next(iter(usual), ""))
    if instead := [*ending.instead, *([] if is_usual else [alert])]:
        said = " ".join(f'"{line}"' for line in instead)
        reason = f"the page says {said}" + (f' in place of "{expected}"' if expected else "")
        return Outcome("unknown", f"{accepted.reason}, but {reason}", form_came_back=True)
    finals = [exchange.final for exchange in context.writes]
    if ending.kind == "missing" and any(
        each.status == 202 or (each.type, each.status) == ("Document", 200) for each in finals
    ):
        return Outcome("unknown", f'{accepted.reason}, but the page never showed "{expected}"')
    return None


def _is_a_form(exchange: Exchange) -> bool:
    return not exchange.redirect and "<form" in (exchange.response_body or "")


async def _await_queued(context: StepContext, accepted: Outcome) -> Outcome | None:
    """A 202 only promises to try. The text that the demonstration ended on says that the work was done."""
    shows = context.verify.shows
    with context.clock.paused():
        if await conditions.wait_for_text(context, context.scope.pattern(shows), context.options.answer_timeout):
            return None
    return Outcome("unknown", f'{accepted.reason}, but the page never showed "{context.fill(shows)}"')


def _quoted(shown: notices.Notices) -> str:
    quotes = "".join(f' "{message}"' for message in shown["messages"][:5])
    faults = [notices.describe_fault(fault) for fault in shown["faults"] if fault["isFlagged"] and fault["name"]]
    return quotes + (f" ({'; '.join(faults[:3])})" if faults else "")
