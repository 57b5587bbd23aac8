"""Which GETs stand for the write of a step that is marked as a commit, on a site that writes on a GET."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cdp_replay.browser.exchange import Exchange
from cdp_replay.recipe import traffic
from cdp_replay.recipe.model import GESTURES

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

ASKING_TYPES = ("Document", "XHR", "Fetch")
"""The resource types by which a page asks for something to be done, and not for a part of itself."""


def may_have(turn: Turn) -> bool:
    """A step that is destructive only by a run's own guess, or is known to write otherwise, has none."""
    step = turn.step
    is_marked = step.commit or (step.destructive and not step.unvetted)
    return bool(is_marked) and not any(traffic.can_write(each.method, each.operation) for each in turn.verify.requests)


def direct(turn: Turn) -> Exchange | None:
    """The address that the step itself opened, as a link or a form does, ahead of any other write."""
    before_writes = set(takewhile(lambda each: not turn.run.traffic.is_write(each), turn.activity.exchanges))
    found = next((each for each in _gets(turn) if each in before_writes and _is_opened_directly(turn, each)), None)
    while found and found.status == 301 and found.following:  # That only says where the address has moved to.
        found = found.following
    return found


def doubtful(turn: Turn) -> list[Exchange]:
    """The rest, such as what the page's script asked for. Any of it may be the write, or a mere read."""
    return [each for each in _gets(turn) if not _is_opened_directly(turn, each)] if turn.step.commit else []


def has_left(turn: Turn) -> bool:
    return bool(direct(turn) or (may_have(turn) and turn.activity.downloads))


def may_have_left(turn: Turn) -> bool:
    """If so, the step must not be taken again."""
    return has_left(turn) or bool(doubtful(turn))


def is_vouched_for(turn: Turn) -> bool:
    """Whether the step has a check that tells a script's write from a read."""
    verify = turn.verify
    return bool(verify.text or verify.exists or verify.url or verify.requests)


def _gets(turn: Turn) -> list[Exchange]:
    if not may_have(turn):
        return []
    view = turn.run.traffic
    asked = (each for each in turn.activity.exchanges if each.method == "GET" and each.type in ASKING_TYPES)
    return [each for each in asked if not (each.previous or each.id in view.blocked or view.is_background(each))]


def _is_opened_directly(turn: Turn, exchange: Exchange) -> bool:
    # A form whose script should have posted it, and has not loaded, asks for its own page again.
    if turn.step.action in GESTURES and urlsplit(exchange.url)[:3] == urlsplit(turn.result.url_before)[:3]:
        return False
    return exchange.type == "Document" and (exchange.initiator or {}).get("type") not in ("script", "parser")
