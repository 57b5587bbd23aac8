"""What each step is checked by: what the demonstration showed it to cause, in a form that other inputs also fit."""

from __future__ import annotations

import re
from collections.abc import Mapping

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction, is_write
from cdp_replay.compiler.values import SECRET_MARK, Values
from cdp_replay.effects.bodies import shows_refusal
from cdp_replay.effects.calls import is_asset
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Request, Verify
from cdp_replay.text import lexicon

_AT_ONCE_SECONDS = 0.04
_LATE_SECONDS = 0.15
_LONGEST_WAIT_SECONDS = 8.0
_PROMPT_SECONDS = 1.5
_MOST_READS = 12
_MOST_REPEATS = 4
_PASSING = lazy_regex(rf"(…|\.\.\.)\s*$|^{lexicon.pattern('message.loading', 'message.sending')}\b", re.IGNORECASE)


def verify_of(
    interaction: Interaction, values: Values, home: str, creates: Mapping[str, Mapping[str, str]]
) -> Verify | None:
    """`creates` has the new ids of each request, by the request's id."""
    gesture = interaction.gesture
    requests = _requests(interaction, values, home, creates)
    if isinstance(gesture, ev.Visit):
        return Verify(requests=requests) if requests else None
    arrivals = [arrival for arrival in interaction.all(ev.Arrived) if arrival.tab == gesture.tab]
    addresses = [arrival.url for arrival in arrivals if not arrival.frame_id]
    closed = {event.tab for event in interaction.all(ev.TabClosed) if event.by_page}
    stays = gesture.tab not in closed
    loads = any(arrival.new_document and arrival.frame_id in ("", gesture.frame_id) for arrival in arrivals)
    moved = bool(addresses) and _without_anchor(addresses[-1]) != _without_anchor(gesture.url)
    verify = Verify(
        url=values.address(addresses[-1], home) if moved and stays else "",
        loads=loads and stays,
        opens_tab=any(event.by_page and event.tab not in closed for event in interaction.all(ev.TabOpened)),
        closes_tab=not stays,
        requests=requests,
    )
    if stays and not loads:
        shows = _shows(interaction, values)
        verify = evolve(verify, shows=shows, redraws=not shows and _redraws(interaction))
    elif stays and any(sent.type == "document" and not sent.redirect for sent in interaction.writes):
        verify = evolve(verify, shows=_answer_page(interaction, values, ("status", "heading")))
    elif stays and not moved and any(sent.type == "document" for sent in interaction.writes):
        verify = evolve(verify, shows=_answer_page(interaction, values, ("status",)))
    return None if verify == Verify() else verify


def _answer_page(interaction: Interaction, values: Values, places: tuple[str, ...]) -> str:
    """A form that is answered with a page, or sent back to its own, gets the same status if it was not taken."""
    said = [change for change in interaction.all(ev.Changed) if change.id in interaction.on_load and change.text]
    redirects = sum(arrival.new_document and not arrival.frame_id for arrival in interaction.all(ev.Arrived)) > 1
    if not said or redirects or said[0].place not in places or _PASSING.search(said[0].text):
        return ""
    return values.wording(said[0].text).strip("* ")


def _without_anchor(url: str) -> str:
    return url.removesuffix("#")


def _requests(
    interaction: Interaction, values: Values, home: str, creates: Mapping[str, Mapping[str, str]]
) -> tuple[Request, ...]:
    """One entry for each endpoint, so that a request for every keystroke is listed once."""
    found: dict[tuple[str, str, str, int], Request] = {}
    reads, repeats = 0, _repeats(interaction)
    has_stored = any(0 < (sent.status or 0) < 400 for sent in interaction.writes)
    for sent in interaction.all(ev.Sent):
        on_load = sent.id in interaction.on_load
        writes = is_write(sent) and sent.id not in interaction.incidental
        if (sent.type == "document" and not writes) or (writes and on_load) or _is_an_aside(sent, interaction):
            continue
        request = Request(method=sent.method, url=values.address(sent.url, home), operation=sent.operation)
        request = evolve(request, incidental=is_write(sent) and not writes)
        key = request.method, request.url, request.operation, repeats.get(sent.id, 0)
        if writes:
            # The task got along without a write that failed beside the one that counted.
            is_spare = sent.id in interaction.guarded or (has_stored and (sent.status or 0) >= 400)
            if sent.id in interaction.guarded and key in found:
                continue
            request = evolve(request, optional=is_spare)
            redirect = values.address(sent.redirect, home) if sent.redirect else ""
            made = {**(found[key].creates if key in found else {}), **creates.get(sent.id, {})}
            if sent.status or key not in found:
                found[key] = evolve(request, status=sent.status, redirect=redirect, shape=sent.shape, creates=made)
                found[key] = evolve(found[key], statuses=_without_secrets(sent.statuses))
        elif key not in found and (request.incidental or (sent.status and reads < _MOST_READS)):
            reads += 1
            doubtful = sent.type == "script" or sent.tab != interaction.gesture.tab or _is_straggler(sent, interaction)
            doubtful |= _may_be_a_poll(sent)
            found[key] = evolve(request, optional=on_load or doubtful or not sent.status)
    return tuple(found.values())


def _without_secrets(statuses: Mapping[str, str]) -> dict[str, str]:
    return {path: word for path, word in statuses.items() if not SECRET_MARK.search(path + word)}


def _repeats(interaction: Interaction) -> dict[str, int]:
    """Numbers the few writes of one click or key, as each must be answered even where they share an address.

    A write that follows a failed one is the page trying again. How many there are of a long series, or of a file's
    parts, depends on the inputs.
    """
    if not isinstance(interaction.gesture, ev.Clicked | ev.KeyPressed):
        return {}
    writes = [sent for sent in interaction.writes if sent.method != "WS"]
    has_failed = any(not sent.status or sent.status >= 500 or shows_refusal(sent.status, sent.shape) for sent in writes)
    numbers = {} if has_failed or len(writes) > _MOST_REPEATS else {sent.id: at for at, sent in enumerate(writes)}
    return numbers | _answered_messages(interaction)


def _answered_messages(interaction: Interaction) -> dict[str, int]:
    """Numbers the socket messages of each kind that got a reply of their own. Two stand for a long series."""
    kinds: dict[tuple[str, str], list[str]] = {}
    for sent in interaction.writes:
        if sent.method == "WS" and sent.shape and not shows_refusal(None, sent.shape):
            kinds.setdefault((sent.url, sent.operation), []).append(sent.id)
    series = (ids if len(ids) <= _MOST_REPEATS else ids[:2] for ids in kinds.values())
    return {sent_id: number for ids in series for number, sent_id in enumerate(ids)}


def _is_an_aside(sent: ev.Sent, interaction: Interaction) -> bool:
    """A read that says nothing of the step, and that another run may never send or never get an answer to."""
    if is_write(sent) or sent.carries_input or sent.has_token:
        return False
    if sent.is_asset or is_asset(sent.url):
        return True
    alike = [other for other in interaction.all(ev.Sent) if (other.url, other.operation) == (sent.url, sent.operation)]
    is_left_open = len(alike) > 1 and not alike[-1].status and 0 < alike[-2].answered <= alike[-1].at
    return is_left_open or (sent.started_by == "interval" and len(alike) == 1)


def _may_be_a_poll(sent: ev.Sent) -> bool:
    """A timer asked, and for nothing new."""
    is_repeated = sent.started_by == "interval" or (sent.started_by == "timeout" and bool(sent.same_as))
    return is_repeated and not sent.carries_input


def _is_straggler(sent: ev.Sent, interaction: Interaction) -> bool:
    """A read that began long after the gesture and after no answer may be nothing to do with it."""
    causes = [interaction.end, *(other.ended for other in interaction.all(ev.Sent) if other.answered <= sent.at)]
    return sent.at - max(causes) > _PROMPT_SECONDS


def _changes(interaction: Interaction) -> list[ev.Changed]:
    gesture = interaction.gesture
    horizon = max([interaction.end, *(sent.ended for sent in interaction.own(ev.Sent))]) + _LONGEST_WAIT_SECONDS
    here = gesture.tab, gesture.frame_id
    return [c for c in interaction.own(ev.Changed) if (c.tab, c.frame_id) == here and gesture.at <= c.at <= horizon]


def _shows(interaction: Interaction, values: Values) -> str:
    """The last text that appeared, unless other inputs would make it other text."""
    if isinstance(interaction.gesture, ev.Hovered | ev.ScrolledTo | ev.Insert):
        return ""
    writes = bool(interaction.writes)
    reads = bool(interaction.own(ev.Sent)) and not writes
    sets = isinstance(interaction.gesture, ev.Text | ev.Choose | ev.Toggle | ev.Files)
    entering = (
        sets or (isinstance(interaction.gesture, ev.Clicked) and interaction.gesture.control != "")
    ) and not writes
    changes = [change for change in _changes(interaction) if change.text and not _PASSING.search(change.text)]
    for change in sorted(changes, key=lambda change: (change.place not in ("status", "dialog"), -change.at)):
        wording = values.wording(change.text)
        echoes = bool(templates.names_in(wording))
        if len(re.findall(r"[^\W\d_]", re.sub(templates.BRACED, "", wording))) < 2:
            continue
        late = change.at - interaction.end > _LATE_SECONDS
        if change.place == "status":
            lasting = echoes or not (reads or entering)
        elif change.place == "dialog":
            lasting = not entering and not (reads and values.shown and not echoes)
        else:
            lasting = (
                not reads
                and not entering
                and (late or writes)
                and (echoes or not values.shown or change.place == "heading")
            )
        if lasting:
            return wording.strip("* ")
    return ""


def _redraws(interaction: Interaction) -> bool:
    answers = [
        sent.answered for sent in interaction.own(ev.Sent) if sent.status and not _is_an_aside(sent, interaction)
    ]
    changes = [change for change in _changes(interaction) if change.structural]
    if answers:
        return any(-0.002 <= change.at - max(answers) <= _PROMPT_SECONDS for change in changes)
    # Where a change is all that shows a click to have worked, it is a check as well as a wait.
    at_once = any(change.at - interaction.end < _AT_ONCE_SECONDS for change in changes)
    if (
        at_once
        and isinstance(interaction.gesture, ev.Clicked)
        and not interaction.gesture.control
        and not interaction.reaches_out
    ):
        return True
    # Only a first change counts: a toast that goes away later is nothing to wait for.
    earliest = min((change.at for change in changes), default=0.0)
    last = max((change.at for change in changes if change.at - interaction.end < 1), default=0.0)
    waits = _LATE_SECONDS < earliest - interaction.end <= _PROMPT_SECONDS * 2
    return not interaction.all(ev.Asked) and (
        waits or (isinstance(interaction.gesture, ev.Text) and last - interaction.end > _LATE_SECONDS)
    )
