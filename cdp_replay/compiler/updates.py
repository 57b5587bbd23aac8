"""What follows for a commit that edits a record which exists.

If it only sets values, sending it again leaves the site as it was. That permits a rerun, so whatever the demonstration
leaves open counts as doing more.

A commit gets `sets_values` if each text that was typed for it replaced another, the answer named no new record, and the
write is a PATCH, a PUT, or is named as an edit, as `/customers/7/edit` is.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.compiler.demonstrated_call import DemonstratedCall, name_of
from cdp_replay.compiler.record_changes import record_change
from cdp_replay.effects.statuses import AS_SENT
from cdp_replay.recipe.steps import Step
from cdp_replay.text import lexicon, money

_SAVES = lexicon.Phrases("control.saves")
_ACCUMULATES = lexicon.Phrases("control.accumulates")
_VERDICTS = ("true", AS_SENT, *lexicon.words("answer.success", "answer.stored", "answer.accepted"))


def with_updates_marked(
    steps: Sequence[Step], sources: Sequence[ev.Event], interactions: Sequence[Interaction]
) -> tuple[Step, ...]:
    """`sources` has the event that each step was made from."""
    by_gesture = {interaction.gesture.id: interaction for interaction in interactions}
    marked: list[Step] = []
    entered: list[ev.Event] = []
    for step, source in zip(steps, sources, strict=True):
        entered += [source] * step.enters_value
        commit = by_gesture.get(source.id) if step.commit and not step.destructive else None
        is_edit = commit and entered and record_change(step, commit.gesture.url, commit.writes, entered) == "edits"
        marked.append(_as_an_edit(step, commit, entered) if commit and is_edit else step)
        if step.commit or step.signs_in or step.loads_page or (step.verify and step.verify.loads):
            entered = []
    return tuple(marked)


def _as_an_edit(step: Step, commit: Interaction, entered: Sequence[ev.Event]) -> Step:
    name = "" if step.enters_value else name_of(commit.gesture)
    only_saves = _SAVES.is_all_of(name) or (not name and not isinstance(commit.gesture, ev.Clicked))
    if only_saves and step.verify and all(isinstance(each, ev.Text) for each in entered):
        ids = {path: text for sent in commit.writes for path, text in sent.ids.items()}
        requests = (evolve(shown, statuses=_not_the_records(shown.statuses, ids)) for shown in step.verify.requests)
        step = evolve(step, verify=evolve(step.verify, requests=tuple(requests)))
    # One word can only be the site's own for saving, or one of those that `_does_more` looks for.
    sets = (only_saves or len(name.split()) <= 1) and all(map(_replaces, entered)) and not commit.guarded
    return evolve(step, sets_values=sets and not _does_more(commit, entered))


def _not_the_records(statuses: Mapping[str, str], ids: Mapping[str, str]) -> dict[str, str]:
    """Saving a ticket's title gives the ticket back, in whatever state it is. That state is no word on the saving."""
    records = {path.rpartition(".")[0] for path in ids if path.rpartition(".")[2] == "id"}
    return {
        path: word for path, word in statuses.items() if word in _VERDICTS or path.rpartition(".")[0] not in records
    }


def _replaces(event: ev.Event) -> bool:
    """Text in a field that was blank may be a comment to append, and text added to the old grows with each run.

    A field that opens on 0 or 1 has a default, and no value of the record's. `+5` is a change, and no value.
    """
    if isinstance(event, ev.Text):
        is_default = not event.before.strip("0., ") or event.before.strip() == "1"
        return event.caret == "all" and not is_default and not re.fullmatch(r"\+\d{1,6}([.,]\d+)?", event.after)
    return isinstance(event, ev.Toggle | ev.Choose)


def _does_more(commit: Interaction, entered: Sequence[ev.Event]) -> bool:
    """It starts a job, makes something on the side, works a number out, or says that it adds or sends."""
    writes = commit.writes
    has_number = any(isinstance(each, ev.Text) and money.read_amount(each.after[:40]) for each in entered)
    if any(sent.status == 202 or (has_number and sent.other_figure) for sent in writes):
        return True
    said = [name_of(commit.gesture), *(" ".join(DemonstratedCall(sent, commit).words) for sent in writes)]
    said += [each.target.name for each in entered if isinstance(each, ev.Gesture) and each.target]
    said += [each.text for each in commit.all(ev.Appeared) if each.place in ("message", "success")]
    said += [each.text for each in commit.own(ev.Changed) if each.place == "status"]
    return any(map(_ACCUMULATES.found_in, said))
