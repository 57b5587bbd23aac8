"""A loop written out for its items, and whether that is the demonstration again."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cdp_replay.compiler.loops.likeness import gist_of
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.form_rows import is_in_column
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.matching.words import plain
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.steps import ForEach, Step, TargetedStep
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recipe.value_tests import value_holds


def unrolled(loop: ForEach, listed: Param, values: Mapping[str, str]) -> Iterator[tuple[Step, Mapping[str, str]]]:
    """The steps that the loop takes for its list's default, each with the values that fill it."""
    fields = {f"{loop.item}.{field.name}": field for field in listed.fields}
    for index, item in enumerate(lists.items_of(listed, listed.default)):
        own = {**values, **{f"{loop.item}.{name}": text for name, text in item.items()}}
        for step in loop.steps:
            is_skipped = (step.when and not value_holds(step.when, own, fields)) or (
                step.unless and value_holds(step.unless, own, fields)
            )
            if not is_skipped and not (step.adds_row and index < loop.blank_rows):
                yield step, own


def gives_back(loop: ForEach, listed: Param, shown: Sequence[Step], values: Mapping[str, str]) -> bool:
    """`values` has a text for every name that the demonstrated steps use."""
    taken = list(unrolled(loop, listed, values))
    return len(taken) == len(shown) and all(
        _is_same(step, own, was, values) and not _fits_another_column(loop, step, was)
        for (step, own), was in zip(taken, shown, strict=True)
    )


def _is_same(step: Step, own: Mapping[str, str], was: Step, values: Mapping[str, str]) -> bool:
    now, then = (
        rewrite_templates(each, lambda template, place, known=known: templates.fill(template, known, place))  # type: ignore[misc]
        for each, known in ((step, own), (was, values))
    )
    if (gist_of(now), now.given, getattr(now, "checked", None)) != (
        gist_of(then),
        then.given,
        getattr(then, "checked", None),
    ):
        return False
    if not (isinstance(step, TargetedStep) and now.fingerprint and then.fingerprint):
        return now.fingerprint == then.fingerprint
    wanted, found = now.fingerprint, then.fingerprint
    if step.in_row:
        # One radio button stands for its group.
        return is_in_column(wanted, found, loosely=found.role == "radio")
    if wanted.completes or wanted.holds:
        return (wanted.completes, wanted.holds) == (found.completes, found.holds)
    record = wanted_by(step, own).target.record if wanted.records else wanted.record
    is_named_so = plain(label_of(wanted)) in ("", plain(label_of(found))) or found.role == "radio"
    return wanted.role == found.role and is_named_so and set(record) <= set(found.record)


def _fits_another_column(loop: ForEach, step: Step, was: Step) -> bool:
    """The loop could then not tell two fields of a row apart."""
    others = (each.fingerprint for each in loop.steps if each.in_row and each.enters_value and each is not step)
    found = was.fingerprint if step.in_row and step.enters_value else None
    return found is not None and any(other and is_in_column(other, found) for other in others)
