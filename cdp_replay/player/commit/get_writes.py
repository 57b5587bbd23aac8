"""Which GETs stand for the write of a step that is marked as a commit, on a site that writes on a GET.

A step that opens another page is judged by that request's answer. Where only a script makes a GET, or the same page
loads again, the step is accepted if its `verify` has a `text`, `exists`, `url` or `requests` and holds, and is
otherwise unknown. One that makes no request has sent nothing, and fails.
"""

from __future__ import annotations

from itertools import takewhile
from urllib.parse import urlsplit

from cdp_replay.browser.exchange import Exchange
from cdp_replay.effects.request_signs import was_used_up
from cdp_replay.player.step.context import StepContext

ASKING_TYPES = ("Document", "XHR", "Fetch")
"""The resource types by which a page asks for something to be done, and not for a part of itself."""


def may_have(context: StepContext) -> bool:
    """A step that is destructive only by a run's own guess, or is known to write otherwise, has none."""
    step = context.step
    is_marked = step.commit or (step.destructive and not step.unvetted)
    return bool(is_marked) and not context.demonstrated


def direct(context: StepContext) -> Exchange | None:
    """The address that the step itself opened, as a link or a form does, ahead of any other write."""
    before_writes = set(takewhile(lambda each: not context.traffic.is_write(each), context.activity.exchanges))
    found = next((each for each in _gets(context) if each in before_writes and _is_opened(context, each)), None)
    while found and found.status == 301 and found.following:  # That only says where the address has moved to.
        found = found.following
    return found


def doubtful(context: StepContext) -> list[Exchange]:
    """The rest, such as what the page's script asked for. Any of it may be the write, or a mere read."""
    return [each for each in _gets(context) if not _is_opened(context, each)] if context.step.commit else []


def has_left(context: StepContext) -> bool:
    return bool(direct(context) or (may_have(context) and context.activity.downloads))


def may_have_left(context: StepContext) -> bool:
    return has_left(context) or bool(doubtful(context))


def is_vouched_for(context: StepContext) -> bool:
    """Whether the step has a check that tells a script's write from a read."""
    checks = context.verify
    return bool(checks.text or checks.exists or checks.url or checks.requests)


def _gets(context: StepContext) -> list[Exchange]:
    if not may_have(context):
        return []
    traffic = context.traffic
    asked = (each for each in context.activity.exchanges if each.method == "GET" and each.type in ASKING_TYPES)
    return [
        each for each in asked if not (each.previous or traffic.was_blocked(each.id) or traffic.is_background(each))
    ]


def _is_opened(context: StepContext, exchange: Exchange) -> bool:
    # A form whose script should have posted it, and has not loaded, asks for its own page again.
    if context.step.is_gesture and urlsplit(exchange.url)[:3] == urlsplit(context.result.url_before)[:3]:
        return exchange.type == "Document" and bool(exchange.redirect) and was_used_up(exchange.url, exchange.redirect)
    return exchange.type == "Document" and (exchange.initiator or {}).get("type") not in ("script", "parser")
