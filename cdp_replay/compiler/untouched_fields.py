"""On a form for something new, the fields that the person left as they came are part of what they meant to send."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import takewhile

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.record_changes import deletes_record, record_change
from cdp_replay.compiler.values import SECRET_MARK
from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Recipe

_MOST_FIELDS = 12


def with_untouched_fields(
    recipe: Recipe, sources: Sequence[ev.Event], writes: Mapping[int, Sequence[ev.Sent]]
) -> Recipe:
    """The fields of a record that is being edited are its own, and others may have changed them since."""
    steps = list(recipe.steps)
    for index, (step, source) in enumerate(zip(recipe.steps, sources, strict=True)):
        if not (step.commit and isinstance(source, ev.Gesture) and source.untouched):
            continue
        earlier = ((steps[at], sources[at]) for at in reversed(range(index)))
        on_form = [gesture for _, gesture in takewhile(lambda pair: not pair[0].commit, earlier)]
        gestures = [each for each in on_form if isinstance(each, ev.Gesture) and each.url == source.url]
        orders = step.destructive and not deletes_record(step)
        if orders or record_change(step, source.url, writes.get(index, ()), gestures) == "creates":
            touched = {name for each in (*gestures, source) if each.target for name in _names_of(each)}
            fields = [pair for pair in source.untouched.items() if not SECRET_MARK.search("".join(pair))]
            kept = {label: templates.literal(value) for label, value in fields if label not in touched}
            steps[index] = evolve(step, untouched=dict(list(kept.items())[:_MOST_FIELDS]))
    return evolve(recipe, steps=tuple(steps))


def _names_of(gesture: ev.Gesture) -> tuple[str, ...]:
    is_entry = isinstance(gesture, ev.Text | ev.Choose | ev.Toggle)
    return (gesture.target.name, gesture.target.field_name) if gesture.target and is_entry else ()
