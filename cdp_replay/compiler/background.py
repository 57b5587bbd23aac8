"""Finds the calls that a site makes by itself. Those are never waited for, and never make a step a commit."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, follows_closely, is_write
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, acts, name_of
from cdp_replay.effects import calls as known_calls
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.text import lexicon, wording

_TELEMETRY_NAME = lazy_regex(
    rf"/{lexicon.pattern('request.tracking', 'request.maybe_tracking')}(\.\w+)?( |$)"
    rf"|^WS \S+ {lexicon.pattern('request.keep_alive')}$",
    re.IGNORECASE,
)
_TRACKING_NAME = lazy_regex(rf"/{lexicon.pattern('request.tracking')}(\.\w+)?$|/analytics/", re.IGNORECASE)
"""Of those names, the ones that no site gives to real work, as it may `poll` or `log`."""
_UNEVENNESS = 0.3
"""The share of its period by which a beat may be early or late."""


def endpoint_of(sent: ev.Sent, home: str) -> str:
    return known_calls.endpoint_of(sent.method, sent.url, sent.operation, home)


def calls_in(interactions: Sequence[Interaction], home: str) -> dict[str, list[DemonstratedCall]]:
    """What scripts sent, by method, path and operation."""
    calls: dict[str, list[DemonstratedCall]] = defaultdict(list)
    for interaction in interactions:
        for sent in interaction.all(ev.Sent):
            if sent.type not in ("document", "script"):
                calls[endpoint_of(sent, home)].append(DemonstratedCall(sent, interaction))
    return {name: sorted(made, key=lambda call: call.sent.at) for name, made in calls.items()}


def unprompted(
    name: str, calls: list[DemonstratedCall], home: str, events: Sequence[ev.Event]
) -> list[DemonstratedCall]:
    """Those of one call's requests that are the site's own affair. It is background if they all are."""
    beats = _beats(calls, events)
    if not (beats or _comes_by_itself(name, calls, home)):
        return []
    if not is_write(calls[0].sent):
        return calls
    own = [call for call in calls if call.has_no_gesture]
    # What a site sends with no gesture, or over and over, cannot be what a gesture asked for.
    repeats = Counter(call.sent.same_as or call.sent.id for call in calls)
    routine = {call.sent.same_as or call.sent.id for call in own} | {
        first for first, count in repeats.items() if beats and count > 1
    }
    # A loop that awaits a pause looks like a listener that awaits anything, and a worker's timer like a listener.
    stands_out = any(call.sent.started_by != "listener" for call in calls)

    def is_work(call: DemonstratedCall) -> bool:
        if (call.sent.same_as or call.sent.id) in routine and (call.sent.same_as or repeats[call.sent.id] > 1):
            return False
        is_by_gesture = call.is_by_gesture and (not beats or (stands_out and call.sent.started_by == "listener"))
        return _may_be_work(call, own, home, is_by_gesture=is_by_gesture)

    return [call for call in calls if not is_work(call)]


def _beats(calls: list[DemonstratedCall], events: Sequence[ev.Event]) -> bool:
    last = calls[-1].sent
    place = last.tab, last.frame_id
    loads = [e.at for e in events if isinstance(e, ev.Arrived) and e.new_document and (e.tab, e.frame_id) == place]
    began = max((at for at in loads if at <= last.at), default=0.0)
    ended = min((at for at in loads if at > last.at), default=events[-1].at)
    on_page = [call for call in calls if call.sent.at >= began]
    return _is_periodic(on_page, began, ended) or _is_long_poll(on_page)


def _comes_by_itself(name: str, calls: list[DemonstratedCall], home: str) -> bool:
    first = calls[0].sent
    if _TELEMETRY_NAME.search(name) and not any(call.values for call in calls):
        is_repeated = len(calls) > 1 and is_write(first)
        if first.method == "WS" or is_repeated or any(call.has_no_gesture or call.is_by_timer for call in calls):
            return True
    if _TRACKING_NAME.search(name) and all(_is_an_aside(call, home) for call in calls):
        return True
    return is_write(first) and (any(call.on_load for call in calls) or _reports_clicks(calls, home))


def _may_be_work(call: DemonstratedCall, own: list[DemonstratedCall], home: str, *, is_by_gesture: bool) -> bool:
    """One address can serve a whole application, so each request to it is looked at by itself."""
    sent, gesture = call.sent, call.gesture
    if call.on_load or sent.type == "beacon" or isinstance(gesture, ev.Visit):
        return False
    if call.values:
        return call.is_at(home) or sent.method == "WS"
    ours = endpoint_of(sent, home)
    is_alone = all(endpoint_of(other, home) == ours for other in call.interaction.writes)
    if not (is_alone and acts(gesture)) or call.is_by_timer or _TELEMETRY_NAME.search(ours):
        return is_alone and acts(gesture) and is_by_gesture and wording.is_destructive(name_of(gesture))
    if sent.method == "WS" and not sent.operation:
        return not isinstance(gesture, ev.Unrecorded) and any(other.on_load for other in own)
    is_grave = call.is_named_as_a_write or wording.is_destructive(name_of(gesture))
    if sent.operation and any(other.on_load and other.sent.shape == sent.shape for other in own):
        return is_grave or call.is_told_of  # It names the very operation that the page ran by itself.
    if is_by_gesture:
        return call.is_at(home) or call.is_told_of or call.names_its_record
    is_first = sent is call.interaction.writes[0]
    return is_first and call.is_at(home) and (call.is_told_of or wording.is_destructive(name_of(gesture)))


def _is_an_aside(call: DemonstratedCall, home: str) -> bool:
    """A report of a click, sent beside the write that does the click's work. One about a record is work itself."""
    ours = endpoint_of(call.sent, home)
    others = (sent for sent in call.interaction.own(ev.Sent) if endpoint_of(sent, home) != ours)
    works = any(is_write(sent) and not _TRACKING_NAME.search(sent.url) for sent in others)
    return is_write(call.sent) and works and not call.values and "*" not in ours


def _is_periodic(calls: list[DemonstratedCall], began: float, ended: float) -> bool:
    """Evenly spaced until the page's end, and not because the gestures were."""
    owners = Counter(call.interaction for call in calls)
    if len(owners) > 1 and all(call.sent.started_by == "interval" for call in calls):
        return True
    times = [call.sent.at for call in calls]
    if len(times) == 2:
        times.insert(0, began)
    gaps = [later - earlier for earlier, later in pairwise(times)]
    if len(gaps) < 2 or (period := median(gaps)) <= 0:
        return False
    even = sum(abs(gap - period) <= period * _UNEVENNESS for gap in gaps) >= len(gaps) * (1 - _UNEVENNESS)
    if not even or ended - times[-1] > 3 * period:
        return False
    if all(isinstance(call.gesture, ev.Text) and call.delay <= period for call in calls):
        return False
    if (
        len(owners) == 1
        and not calls[0].on_load
        and (calls[0].sent.started_by == "listener" or calls[0].delay < period / 2)
    ):
        return False  # One gesture's own series, such as a batch of writes or a wait for a job.
    if any(call.on_load for call in calls[1:]) or max(owners.values()) > 1:
        return True
    delays = [call.delay for call in calls if not call.on_load]
    return (
        not any(call.sent.started_by == "listener" for call in calls)
        and max(delays) - min(delays) > period * _UNEVENNESS / 2
    )


def _is_long_poll(calls: list[DemonstratedCall]) -> bool:
    """Left open by a page that nobody had touched, or asked again as soon as it is answered."""
    first, last = calls[0], calls[-1]
    if last.sent.status or last.sent.method == "WS":
        return False
    is_chained = any(
        later.sent.started_by != "listener" and follows_closely(later.sent, earlier.sent, earlier.sent.at)
        for earlier, later in pairwise(calls)
    )
    return (is_chained and len({call.interaction for call in calls}) > 1) or (first.on_load and first is last)


def _reports_clicks(calls: list[DemonstratedCall], home: str) -> bool:
    """A click into a text field stores nothing, so what it sends along with other clicks is tracking."""
    is_aside = calls[0].sent.type == "beacon" or not calls[0].is_at(home)
    gestures = [call.gesture for call in calls if not (call.on_load or call.values)]
    focuses = any(isinstance(gesture, ev.Clicked) and gesture.control == "field" for gesture in gestures)
    return focuses and len({gesture.id for gesture in gestures}) > (1 if is_aside else 2)
