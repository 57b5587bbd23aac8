"""Finds the endpoints that a site calls by itself. Those are never waited for, and never make a step a commit."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, interactions_of, is_write
from cdp_replay.effects import calls
from cdp_replay.recipe import addresses
from cdp_replay.text import lexicon, wording

_TELEMETRY_NAME = re.compile(
    rf"/{lexicon.pattern('request.tracking', 'request.maybe_tracking')}(\.\w+)?( |$)"
    rf"|^WS \S+ {lexicon.pattern('request.keep_alive')}$",
    re.IGNORECASE,
)
_TRACKING_NAME = re.compile(rf"/{lexicon.pattern('request.tracking')}(\.\w+)?$|/analytics/", re.IGNORECASE)
"""Of those names, the ones that no site gives to real work, as it may `poll` or `log`."""
_SAVES = re.compile(lexicon.pattern("request.saves"), re.IGNORECASE)
_BROWSES = lexicon.Phrases("control.browses")
_MOST_STRAYS = 2
_SHORTEST_PERIOD = 0.09
_PROMPT_SECONDS = 0.25
_DEBOUNCE_SECONDS = 2.0
_IDLE_SECONDS = 15.0
_LONG_POLL_SECONDS = 2.0


class _Call(NamedTuple):
    sent: ev.Sent
    interaction: Interaction

    @property
    def on_load(self) -> bool:
        return self.sent.id in self.interaction.on_load

    @property
    def delay(self) -> float:
        return self.sent.at - self.interaction.end

    @property
    def prompt(self) -> bool:
        return not self.on_load and self.delay <= _PROMPT_SECONDS


def endpoint_of(sent: ev.Sent, home: str) -> str:
    return calls.endpoint_of(sent.method, sent.url, sent.operation, home)


def background_of(events: Sequence[ev.Event], home: str) -> list[str]:
    loads = [event for event in events if isinstance(event, ev.Arrived) and event.new_document]
    end = max((event.at for event in events), default=0.0)
    return [name for name, made in _calls_in(events, home).items() if _is_background(name, made, home, loads, end)]


def without_strays(events: Sequence[ev.Event], home: str) -> list[ev.Event]:
    """Leaves out writes that look like a timer's, but were seen too seldom to prove it.

    No step requires one. Its endpoint is not listed as background either, so a dry run still holds it.
    """
    rare = (calls for calls in _calls_in(events, home).values() if len(calls) <= _MOST_STRAYS)
    input_left_at = max((event.at for event in events if isinstance(event, ev.Sent) and event.carries_input), default=0)
    strays = {call.sent.id for calls in rare if all(_is_stray(call, input_left_at) for call in calls) for call in calls}
    return [event for event in events if event.id not in strays]


def _calls_in(events: Sequence[ev.Event], home: str) -> dict[str, list[_Call]]:
    calls: dict[str, list[_Call]] = defaultdict(list)
    for interaction in interactions_of(events):
        for sent in interaction.all(ev.Sent):
            if sent.type not in ("document", "script"):
                calls[endpoint_of(sent, home)].append(_Call(sent, interaction))
    return calls


def _is_stray(call: _Call, input_left_at: float) -> bool:
    """It holds nothing that was typed, nothing set it off, and nothing came of it."""
    sent, interaction, gesture = call.sent, call.interaction, call.interaction.gesture
    if not is_write(sent) or sent.method not in ("POST", "WS") or sent.carries_input or sent.ids:
        return False
    if _has_a_sequel(call) or _follows_an_answer(call, _PROMPT_SECONDS):
        return False
    if isinstance(gesture, ev.Text):
        # An autosave can hold the text in a form that we do not recognise. Then no later request holds it plainly.
        return input_left_at > sent.at and gesture.control == "field" and not _SAVES.search(sent.url)
    if call.prompt:
        return False
    # A click's only write can come late and unseen, as it does behind an offer to undo.
    has_written = any(
        other is not sent and other.at - interaction.end <= _PROMPT_SECONDS for other in interaction.writes
    )
    return has_written or _only_moves_about(gesture)


def _has_a_sequel(call: _Call) -> bool:
    sent = call.sent
    sequels = (
        event for event in call.interaction.caused if event is not sent and event.at > call.interaction.end + 0.05
    )
    return any(sent.at <= event.at <= max(sent.ended, sent.at) + _PROMPT_SECONDS for event in sequels)


def _only_moves_about(gesture: ev.Gesture) -> bool:
    if not isinstance(gesture, ev.Clicked) or gesture.target is None:
        return isinstance(gesture, ev.Visit)
    name = gesture.target.name or gesture.target.text
    return gesture.control == "field" or gesture.target.role == "tab" or _BROWSES.found_in(name)


def _is_background(name: str, calls: list[_Call], home: str, loads: list[ev.Arrived], end: float) -> bool:
    first, last = calls[0].sent, calls[-1].sent
    if is_write(first) and any(_is_deliberate(call, home) for call in calls):
        return False
    same_frame = [load.at for load in loads if (load.tab, load.frame_id) == (last.tab, last.frame_id)]
    began = max((at for at in same_frame if at <= last.at), default=0.0)
    ended = min((at for at in same_frame if at > last.at), default=end)
    on_page = [call for call in calls if call.sent.at >= began]
    if _is_periodic(on_page, began, ended) or _is_long_poll(on_page):
        return True
    if _TELEMETRY_NAME.search(name) and not any(call.sent.carries_input for call in calls):
        unprompted = len(calls) > 1 or not calls[0].prompt
        if first.method == "WS" or (unprompted and (is_write(first) or not all(call.prompt for call in calls))):
            return True
    if _TRACKING_NAME.search(name) and all(_is_an_aside(call, home) for call in calls):
        return True
    at_load = any(call.on_load for call in calls) and not any(_does_the_work(call, home) for call in calls)
    if is_write(first) and (at_load or _reports_clicks(calls, home)):
        return True
    return all(call.delay > _IDLE_SECONDS and not _follows_an_answer(call) for call in calls)


def _is_an_aside(call: _Call, home: str) -> bool:
    """A report of a click, sent beside the write that does the click's work. One about a record is work itself."""
    ours = endpoint_of(call.sent, home)
    others = (sent for sent in call.interaction.own(ev.Sent) if endpoint_of(sent, home) != ours)
    works = any(is_write(sent) and not _TRACKING_NAME.search(sent.url) for sent in others)
    return is_write(call.sent) and works and not call.sent.carries_input and "*" not in ours


def _is_deliberate(call: _Call, home: str) -> bool:
    """One address can serve a whole application, so a click that sends it what was typed outweighs the rest."""
    sent = call.sent
    at_home = addresses.origin_of(sent.url) == addresses.origin_of(home)
    by_click = (
        call.prompt
        and isinstance(call.interaction.gesture, ev.Clicked | ev.KeyPressed)
        and not call.interaction.gesture.control
    )
    return sent.carries_input and at_home and sent.type != "beacon" and (by_click or _is_enter(call))


def _does_the_work(call: _Call, home: str) -> bool:
    """A click's only write is its work, if the click is a grave one or the page then tells how it went."""
    sent, interaction, target = call.sent, call.interaction, call.interaction.gesture.target
    if not (call.prompt and target and isinstance(interaction.gesture, ev.Clicked)) or sent.type == "beacon":
        return False
    is_alone = all(endpoint_of(other, home) == endpoint_of(sent, home) for other in interaction.writes)
    if not is_alone or addresses.origin_of(sent.url) != addresses.origin_of(home) or interaction.all(ev.Arrived):
        return False
    tells = any(
        change.place == "status" and 0 <= change.at - sent.answered < 1 for change in interaction.all(ev.Changed)
    )
    has_read = any(not is_write(other) for other in interaction.all(ev.Sent))
    return wording.is_destructive(target.name or target.text) or (tells and not has_read)


def _is_enter(call: _Call) -> bool:
    return (
        call.prompt and isinstance(call.interaction.gesture, ev.KeyPressed) and call.interaction.gesture.key == "Enter"
    )


def _is_periodic(calls: list[_Call], began: float, ended: float) -> bool:
    """Evenly spaced until the page's end, and not because the gestures were."""
    times = [call.sent.at for call in calls]
    if len(times) == 2:
        times.insert(0, began)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    if len(gaps) < 2 or (period := median(gaps)) < _SHORTEST_PERIOD:
        return False
    even = sum(abs(gap - period) <= period * 0.3 for gap in gaps) >= len(gaps) * 0.7
    if not even or ended - times[-1] > 2 * period + 0.5:
        return False
    if all(isinstance(call.interaction.gesture, ev.Text) and call.delay <= _DEBOUNCE_SECONDS for call in calls):
        return False
    counts = Counter(call.interaction for call in calls)
    if len(counts) == 1 and calls[0].prompt:
        return False  # One gesture's own series, such as a batch of writes or a wait for a job.
    if any(call.on_load for call in calls[1:]) or max(counts.values()) > 1:
        return True
    delays = [call.delay for call in calls if not call.on_load]
    return not all(call.prompt for call in calls if not call.on_load) and max(delays) - min(delays) > 0.1


def _is_long_poll(calls: list[_Call]) -> bool:
    """Left open by a page that nobody had touched, or asked again as soon as it is answered."""
    first, last = calls[0], calls[-1]
    if last.sent.ended and last.sent.status:
        return False
    chained = any(
        earlier.sent.ended - earlier.sent.at > _LONG_POLL_SECONDS and abs(later.sent.at - earlier.sent.ended) < 0.2
        for earlier, later in pairwise(calls)
    )
    return chained or (first.on_load and first.sent.method != "WS" and (first is last or not last.prompt))


def _reports_clicks(calls: list[_Call], home: str) -> bool:
    """A click into a text field stores nothing, so what it sends along with other clicks is tracking."""
    sent = calls[0].sent
    aside = sent.type == "beacon" or addresses.origin_of(sent.url) != addresses.origin_of(home)
    gestures = [call.interaction.gesture for call in calls if call.prompt and not call.sent.carries_input]
    focusing = any(isinstance(gesture, ev.Clicked) and gesture.control == "field" for gesture in gestures)
    return focusing and len({gesture.id for gesture in gestures}) > (1 if aside else 2)


def _follows_an_answer(call: _Call, seconds: float = 1.0) -> bool:
    return any(
        abs(call.sent.at - sent.ended) < seconds for sent in call.interaction.all(ev.Sent) if sent is not call.sent
    )
