"""Which commits only set values on a record that exists. Sending one again leaves the site as it was.

This only permits a rerun, so whatever the demonstration leaves open counts as creating something.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.attribution import Interaction
from cdp_replay.recipe import addresses
from cdp_replay.recipe.steps import Step
from cdp_replay.text import lexicon

_EDITS = lexicon.Phrases("request.edits")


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
        marked.append(evolve(step, sets_values=True) if commit and _only_sets(commit, entered) else step)
        if step.commit or step.signs_in or step.loads_page or (step.verify and step.verify.loads):
            entered = []
    return tuple(marked)


def _only_sets(commit: Interaction, entered: Sequence[ev.Event]) -> bool:
    page, writes = commit.gesture.url, commit.writes
    is_told = bool(entered and writes and not commit.guarded)
    return is_told and all(map(_replaces, entered)) and all(_updates(sent, page) for sent in writes)


def _replaces(event: ev.Event) -> bool:
    """Text in a field that was blank may be a comment to append, and text added to the old grows with each run."""
    if isinstance(event, ev.Text):
        return event.caret == "all" and bool(event.before.strip("0., "))
    return isinstance(event, ev.Toggle | ev.Choose)


def _updates(sent: ev.Sent, page: str) -> bool:
    written, shown = addresses.segments_of(sent.url), addresses.segments_of(page)
    answered = [text for path, text in sent.ids.items() if path.count(".") <= 1 and re.search(r"\bid$", path)]
    answered += filter(addresses.looks_like_id, addresses.segments_of(sent.redirect))
    if sent.status == 201 or not {*answered} <= {*written, *shown}:
        return False
    if sent.method == "PATCH":
        return True
    if sent.method == "PUT":
        # A page can make up the id of a new record, but not a number in the server's series.
        return all(part.isdigit() or part in shown for part in written if addresses.looks_like_id(part))
    if sent.operation:
        return _names_an_edit(sent.operation.rpartition(" ")[2])
    # A form at /customers/7/edit posts to itself or to /customers/7.
    is_of_the_page = written == shown[: len(written)] and len(shown) - len(written) <= 1
    return any(map(_names_an_edit, written[-1:] + shown[-1:] * is_of_the_page))


def _names_an_edit(name: str) -> bool:
    words = re.findall(r"[A-Z]?[a-z]+", name)
    return bool(words) and _EDITS.is_all_of(words[0])
