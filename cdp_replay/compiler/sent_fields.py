"""Which fields of a commit's write must carry which of the recipe's values."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.gesture_steps import entered_text
from cdp_replay.compiler.values import SECRET_MARK
from cdp_replay.effects import sent_values
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.effects.request_fields import Fields
from cdp_replay.recipe import addresses, templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Request, SentField, Target
from cdp_replay.recipe.steps import PickDate, Select, Step, Type
from cdp_replay.text import sameness

_Carriers = dict[str, set[ev.Carried]]
"""By the text that was given. The events are blank but for how they carry it, so equal ones are the same."""


def given_in(gesture: ev.Gesture) -> list[tuple[str, ...]]:
    """Each value that a gesture gives: its text, and then whatever else may be sent for it."""
    if isinstance(gesture, ev.Text):
        return [] if gesture.secrecy else [(entered_text(gesture)[0],)]
    if isinstance(gesture, ev.Choose):
        return [(option, *gesture.codes[nth : nth + 1]) for nth, option in enumerate(gesture.options)]
    if gesture.pick and (picked_text := gesture.pick.day or gesture.pick.option):
        return [(picked_text, *(gesture.codes if isinstance(gesture, ev.Toggle) else ()))]
    if isinstance(gesture, ev.Dragged):
        return [(name,) for name in sent_values.names_of_place(gesture.to)]
    picked = gesture.picks if isinstance(gesture, ev.KeyPressed) else gesture.target
    is_pick = isinstance(gesture, ev.Clicked | ev.Toggle | ev.KeyPressed)
    return [(name,) for name in sent_values.names_of_pick(picked)] if is_pick else []


@frozen
class _Entry:
    step: Step
    template: str
    text: str
    is_looked_up: bool
    """An option was then picked by it, whose name may say more."""


def with_sent_fields(
    recipe: Recipe, events: Iterable[ev.Event], writes: Mapping[int, Sequence[ev.Sent]], home: str
) -> Recipe:
    """`writes` has the writes of each commit, by the step's index. A commit answers for what came since the last."""
    carriers, steps, start = _carriers_by_write(events), list(recipe.steps), 0
    defaults = {param.name: param.default for param in recipe.params if param.default is not None}
    for index, step in enumerate(recipe.steps):
        if step.commit and step.verify:
            entries, required = _entries(steps[start : index + 1], defaults), demonstrated_writes(step)
            requests = list(step.verify.requests)
            for place, shown in enumerate(requests):
                if shown in required:
                    own = _writes_of(step, place, writes.get(index, ()), home)
                    requests[place] = evolve(shown, sends=_sends(entries, [carriers[sent.id] for sent in own]))
            steps[index] = evolve(step, verify=evolve(step.verify, requests=tuple(requests)))
        if step.commit or step.signs_in:
            start = index + 1
    return evolve(recipe, steps=tuple(steps))


def sends_in(
    fields: Fields, steps: Sequence[Step], values: Mapping[str, str], codes: Mapping[str, Sequence[str]]
) -> tuple[SentField, ...]:
    """The same from a write of a run, for steps that came after the demonstration. `codes` stand for options."""
    entries = _entries(steps, values)
    found: _Carriers = {}
    for each in sent_values.carriers(fields, [(entry.text, *codes.get(entry.text, ())) for entry in entries]):
        form = each.form
        carried = ev.Carried(id="", sent="", gesture="", field=form.field, times=form.times, within=form.within)
        found.setdefault(each.spellings[0], set()).add(evolve(carried, exact=each.is_exact, by_code=each.by_code))
    return _sends(entries, [found])


def carried_texts(events: Iterable[ev.Event]) -> set[tuple[str, str]]:
    """Each field of a write with each given text that it held, even one that a later step wrote over."""
    by_text = (pair for carriers in _carriers_by_write(events).values() for pair in carriers.items())
    return {(each.field, text) for text, carriers in by_text for each in carriers}


def _carriers_by_write(events: Iterable[ev.Event]) -> defaultdict[str, _Carriers]:
    by_id = {event.id: event for event in events}
    found: defaultdict[str, _Carriers] = defaultdict(dict)
    for event in by_id.values():
        if isinstance(event, ev.Carried) and isinstance(gesture := by_id.get(event.gesture), ev.Gesture):
            for spellings in given_in(gesture)[event.nth : event.nth + 1]:
                blank = evolve(event, id="", at=0.0, tab=1, sent="", gesture="", nth=0)
                found[event.sent].setdefault(spellings[0], set()).add(blank)
    return found


def _entries(steps: Sequence[Step], defaults: Mapping[str, str]) -> list[_Entry]:
    """What the steps give, less secrets and whatever a later step writes over."""
    entries: list[_Entry] = []
    options = (step.fingerprint for step in steps if step.fingerprint and step.fingerprint.role == "option")
    looked_up = {template for option in options for template in (option.name, option.completes)}
    looked_up = set(filter(templates.names_in, looked_up))
    for step in steps:
        if isinstance(step, Select) or (isinstance(step, Type) and step.caret == "replace"):
            entries = [entry for entry in entries if entry.step.fingerprint != step.fingerprint]
        plain = (each for each in sent_values.given_by(step) if defaults.keys() >= set(templates.names_in(each)))
        entries += (_Entry(step, each, templates.fill(each, defaults), each in looked_up) for each in plain if each)
    return entries


def _writes_of(step: Step, place: int, writes: Sequence[ev.Sent], home: str) -> Sequence[ev.Sent]:
    """Those that one of a step's requests stands for. Only the last of a typing step's holds the whole text."""
    requests: Sequence[Request] = step.verify.requests if step.verify else ()
    call = [(each.method, each.url, each.operation) for each in requests]
    method, url, operation = call[place]
    own = [s for s in writes if (s.method, s.operation) == (method, operation) and addresses.matches(url, s.url, home)]
    if isinstance(step, Type):
        return own[-1:]
    return [own[call[:place].count(call[place])]] if len(own) == call.count(call[place]) else own


def _sends(entries: Sequence[_Entry], writes: Sequence[_Carriers]) -> tuple[SentField, ...]:
    sends: list[SentField] = []
    for entry in entries if writes else ():
        in_all = set.intersection(*(carriers.get(entry.text, set()) for carriers in writes))
        sends += (
            SentField(
                field=each.field, value=entry.template, times=each.times, within=each.within or entry.is_looked_up
            )
            for each in sorted(_likeliest(entry, in_all), key=lambda each: each.field)
        )
    return tuple(dict.fromkeys(sends))


def _likeliest(entry: _Entry, carriers: Iterable[ev.Carried]) -> list[ev.Carried]:
    """Other fields can hold the value by chance, or be made from it, as a slug is from a title."""
    ranks = {each: rank for each in carriers if (rank := _rank(entry, each))}
    return [each for each, rank in ranks.items() if rank == max(ranks.values())]


def _rank(entry: _Entry, carried: ev.Carried) -> tuple[int, ...]:
    """Empty if it may well be chance."""
    kinship = _kinship(carried.field, entry.step.fingerprint or Target())
    control = entry.step.fingerprint or Target()
    # Only the browser's own lists and radio buttons tell a replay an option's code.
    has_codes = isinstance(entry.step, Select) and (control.tag == "select" or control.type == "radio")
    is_entered = has_codes or isinstance(entry.step, Type | PickDate)
    if SECRET_MARK.search(carried.field) or (not kinship and not sent_values.is_distinctive(entry.text)):
        return ()
    if carried.by_code and not (kinship and has_codes):  # Codes are short.
        return ()
    if carried.within and not (is_entered and (kinship or len(entry.text.split()) > 1 or len(entry.text) > 7)):
        return ()
    # That one pick's code resembles its label says nothing of another's.
    if not is_entered and not carried.exact and templates.names_in(entry.template):
        return ()
    return not carried.within, kinship, carried.exact


def _kinship(field: str, control: Target) -> int:
    """2 if the field bears the control's name, and 1 if they share a word."""
    names = [name for name in (control.field_name, control.id, control.name) if name]
    own = {_bare(field), _bare(field.rpartition(".")[2])} - {""}
    if own & set(map(_bare, names)):
        return 2
    return int(bool(_words(field.rpartition(".")[2]) & _words(" ".join(names))))


def _bare(name: str) -> str:
    return re.sub(r"\d", "", sameness.essence(name))


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold()))
