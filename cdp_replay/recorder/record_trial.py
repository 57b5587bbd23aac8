"""Tries a record check before it is proposed, with the reader that a replay uses.

A page that a script drew may show what was typed and never stored, and a page that was posted to may not load again.
"""

from __future__ import annotations

import contextlib
from collections.abc import AsyncIterator
from typing import Literal

import trio
from attrs import evolve

from cdp_replay.browser.browser import Browser
from cdp_replay.browser.interception import PausedRequest
from cdp_replay.browser.tabs import Tabs
from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.compiler.created_ids import address_of
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.evidence.redact import Redactor
from cdp_replay.player.commit.record_check import RecordReader
from cdp_replay.player.options import Options
from cdp_replay.player.reporter import Reporter
from cdp_replay.player.scope import Scope
from cdp_replay.player.traffic import Traffic
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import RecordCheck
from cdp_replay.recipe.steps import Step
from cdp_replay.recorder.event_journal import EventJournal
from cdp_replay.result import Result

_MOST_ADDRESSES = 3
_TRIAL_SECONDS = 12.0


async def try_record_check(journal: EventJournal, browser: Browser, tabs: Tabs) -> None:
    """Tell each `Listed` event whether its page shows the record again. If the browser has gone, they stay untried."""
    events = journal.events()
    listings = [event for event in events if isinstance(event, ev.Listed)]
    is_sure = any(step.verify and step.verify.record for step in compile_events(events).recipe.steps)
    for url in list(dict.fromkeys(listed.url for listed in reversed(listings)))[:_MOST_ADDRESSES]:
        compiled = compile_events([*events, *(_tried(listed, listed.url == url) for listed in listings)])
        for step, source in zip(compiled.recipe.steps, compiled.sources, strict=True):
            if not (step.verify and step.verify.record) or isinstance(source, ev.Insert):
                continue
            check = evolve(step.verify.record, url=templates.literal(address_of(url)))
            is_sound = is_sure or _names_what_is_stored(check, step, compiled.recipe)
            is_safe = is_sound and not _stores_by_loading(url, source, events)
            is_found = is_safe and await _finds(check, compiled.recipe, browser, tabs)
            if browser.connection.closed:
                return
            for listed in listings:
                if is_found or listed.url == url:
                    journal.add(_tried(journal.raw[listed.id], is_found and listed.url == url))
            if is_found:
                return


def _tried(listed: ev.Event, is_found: bool) -> ev.Event:
    trial: Literal["found", "missed"] = "found" if is_found else "missed"
    return evolve(listed, trial=trial) if isinstance(listed, ev.Listed) else listed


def _names_what_is_stored(check: RecordCheck, commit: Step, recipe: Recipe) -> bool:
    """A value that only picked the record was in the list before, and would vouch for a commit that failed."""
    sent = [field.value for request in demonstrated_writes(commit) for field in request.sends]
    targets = [step.fingerprint for step in recipe.steps[: recipe.steps.index(commit) + 1] if step.fingerprint]
    keys = [text for target in targets for text in (target.name, target.text, *target.record, *target.heading)]
    listed, stored, picking = (set(templates.names_in(" ".join(texts))) for texts in (check.contains, sent, keys))
    return bool(listed & stored - picking)


def _stores_by_loading(url: str, commit: ev.Event, events: list[ev.Event]) -> bool:
    """Whether the page is the answer to a link that stores, which loading it again would repeat."""
    later = (event for event in events if isinstance(event, ev.Sent) and event.at >= commit.at)
    first = min(later, key=lambda sent: sent.at, default=None)
    return first is not None and (first.type, first.method, first.url) == ("document", "GET", url.partition("?")[0])


async def _finds(check: RecordCheck, recipe: Recipe, browser: Browser, tabs: Tabs) -> bool:
    """A page that would write as it loads is stopped from doing so, and gets no check."""
    scope = Scope(recipe, {param.name: param.default or "" for param in recipe.params})
    traffic, held = Traffic(tabs.until), list[PausedRequest]()
    traffic.learn(scope)

    def hold_writes(request: PausedRequest) -> bool:
        if not traffic.may_write(request):
            return False
        request.fail()
        held.append(request)
        return True

    @contextlib.asynccontextmanager
    async def tabs_beside() -> AsyncIterator[Tabs]:
        async with browser.tabs_beside(tabs) as aside:
            await aside.intercept_to_the_end(hold_writes)
            yield aside

    unheard = Reporter(Result("", ""), Redactor(), None, lambda _kind, _data: None)
    with trio.move_on_after(_TRIAL_SECONDS):
        reading = await RecordReader(browser, tabs_beside, traffic, Options(), unheard).count(check, scope)
        return bool(reading.count) and not held
    return False
