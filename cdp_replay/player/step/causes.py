"""The cause behind a step's symptom, where the site or the page has shown one.

It leads the failure: a denial or an error status of the page, a field that the page objects to, an error message, or a
read that failed since the last input. An error page with no script fails the step at once.
"""

from __future__ import annotations

from collections.abc import Sequence

from cdp_replay.browser.exchange import Exchange
from cdp_replay.page import notices
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.addresses import origin_of
from cdp_replay.recipe.spelling import shorten
from cdp_replay.remedies import Remedy
from cdp_replay.text.lexicon import Phrases

_TURNS_AWAY = Phrases("challenge.turns_away")
_NOT_ADMITTED = (403, 406, 418, 451)
_MOST_FIELDS = 3


def error_page(context: StepContext) -> Exchange | None:
    """The step's document or its tab's, if it came with an error status and no step has worked on it since."""
    frames = dict.fromkeys([context.tab.main, context.frame])
    return next(filter(None, (context.traffic.error_page(frame) for frame in frames)), None)


def blame_site(context: StepContext, stop: StepFailure, gist: str) -> bool:
    """`gist` is what the page says, if that is little. False if the site is not seen to be the cause."""
    page, quote = error_page(context), f': "{shorten(gist, 120)}"' if gist else ""
    status = page.status if page else None
    if status in _NOT_ADMITTED or (status not in (401, 429) and _TURNS_AWAY.found_in(gist)):
        how = _answered(page) if page else f"{context.tab.page.url} says"
        stop.becomes("server_error", f"the site turned the browser away: {how}{quote}", _advice_if_turned_away())
        return True
    if page:
        stop.becomes("server_error", _answered(page) + quote, _advice_for(page))
    return page is not None


def blame_read(context: StepContext, stop: StepFailure) -> bool:
    """A page whose data did not come is often just empty. Some ask who is signed in and expect a refusal."""
    failed = context.traffic.failed_reads()
    ours = (each for each in failed if origin_of(each.url) in context.tab.origins)
    read = next(ours, None) or next((each for each in failed if each.type != "Script"), None)
    if read is None:
        return False
    reason = f"{_answered(read)}, and {stop.failure.reason}"
    if read.status in (401, 403) or origin_of(read.url) not in context.tab.origins:
        stop.failure.reason = reason
    else:
        stop.becomes("server_error", reason, _advice_for(read))
    return True


def blame_fields(stop: StepFailure, faults: Sequence[notices.FieldFault]) -> bool:
    stop.blames_fields = bool(faults)
    unsaid = [fault for fault in faults if notices.describe_fault(fault) not in stop.failure.reason]
    if not unsaid:
        return bool(faults)
    said = "; ".join(map(notices.describe_fault, unsaid[:_MOST_FIELDS]))
    stop.failure.reason = f"{said} ({stop.failure.reason})"
    if stop.code not in ("write_refused", "write_unknown"):
        stop.failure.advice = "Correct the input. If no step fills that field, add one with `cdp-replay debug`."
    return True


def _answered(exchange: Exchange) -> str:
    from http import HTTPStatus

    meaning = next((f" {each.phrase}" for each in HTTPStatus if each == exchange.status), "")
    return f"{exchange.url} answered {exchange.status}{meaning}"


def _advice_if_turned_away() -> str:
    return (
        f"See that the account may open this page. If the site refuses a browser with no window, try {Remedy.HEADED}, "
        "or ask its owner to admit this one. A replay is never disguised."
    )


def _advice_for(exchange: Exchange) -> str:
    status = exchange.status or 0
    if status == 401:
        return "The site wants a sign-in. Sign in first with `cdp-replay login`."
    if status == 429 or status >= 500:
        after = shorten(exchange.response_header("retry-after"), 40)
        wait = f"{after} s" if after.isdigit() else f"until {after}" if after else "for the site"
        return f"Wait {wait}, then replay again."
    return "Check the address, and the inputs that it is made of."
