"""Has a page send at once what a gesture would put off until its tab closes, so that it can be seen and held."""

from __future__ import annotations

import json
from typing import NamedTuple

from cdp_replay.browser import events
from cdp_replay.browser.frame import Frame
from cdp_replay.browser.group import TabGroup
from cdp_replay.cdp.domains import page
from cdp_replay.effects.bodies import parse_json
from cdp_replay.page.scripts import own_world_function


class DeferredRequest(NamedTuple):
    """One that waits, and can be taken back. With no `url`, it waits no longer."""

    id: str
    method: str = ""
    url: str = ""
    body: str = ""
    at: float = 0.0


def send_at_once(tabs: TabGroup, attached: events.SessionAttached, *, is_dry_run: bool = False) -> None:
    """In the session's documents. The script is in no group, as those are for our own world."""
    source, session = f"{own_world_function('deferred')}({json.dumps(is_dry_run)})", attached.session
    add = page.add_script_to_evaluate_on_new_document(source=source, run_immediately=attached.is_running or None)
    tabs.remove_at_end(session, session.send(add))


def send_waiting(frame: Frame) -> None:
    """Send those too that the page could still take back."""
    frame.post("deferred.send")


def request_in(event: events.TabEvent) -> DeferredRequest | None:
    """The page's own world tells of it, so it may be anything."""
    told = event.payload.get("deferred") if isinstance(event, events.Message) else None
    if told is None:
        return None
    try:
        request = DeferredRequest(**parse_json(told))
    except TypeError:
        return None
    return request if all(isinstance(part, str) for part in request[:4]) and type(request.at) in (int, float) else None
