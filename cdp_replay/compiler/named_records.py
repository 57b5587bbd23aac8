"""Has each step that deletes or cancels say which record it acts on, since a person is asked about it by that line."""

from __future__ import annotations

import re
from collections.abc import Sequence

from attrs import evolve

from cdp_replay.recipe.captions import describe_record, is_row_action
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.spelling import quoted
from cdp_replay.recipe.steps import Click, SetChecked, Step, TargetedStep
from cdp_replay.recipe.templates import BRACED
from cdp_replay.text import wording

_MOST_NAMED = 3


def with_records_named(recipe: Recipe) -> Recipe:
    return evolve(recipe, steps=_named(recipe.steps))


def _named(steps: Sequence[Step]) -> tuple[Step, ...]:
    return tuple(_with_record(step, steps[:at]).with_children(_named(step.children)) for at, step in enumerate(steps))


def _with_record(step: Step, before: Sequence[Step]) -> Step:
    if not (step.destructive and isinstance(step, TargetedStep) and (target := step.target)):
        return step
    if step.intent not in ("", step.describe()) or target.holds or "{{" in target.name + target.text:
        return step
    bare = evolve(step, target=evolve(target, record=())).describe()
    if _is_in_a_record(target):
        return evolve(step, intent=f"{bare} of {quoted(describe_record(target))}")
    # What is paid for was gathered over many steps, and the terms say what is at stake.
    if wording.moves_money(target.name or target.text):
        return step
    records = _chosen(step, before) or list(target.heading[:1])
    if not records:
        return step
    more = f" and {len(records) - _MOST_NAMED} more" if len(records) > _MOST_NAMED else ""
    return evolve(step, intent=f"{bare} for {', '.join(map(quoted, records[:_MOST_NAMED]))}{more}")


def _chosen(step: Step, before: Sequence[Step]) -> list[str]:
    """The rows that were ticked for it, or else the one that was last picked or opened."""
    ticked: list[str] = []
    for earlier in reversed(before):
        target = earlier.fingerprint
        if earlier.is_marked or earlier.signs_in or earlier.loads_page or earlier.runs_steps:
            break
        if ticked and earlier.verify and (earlier.verify.loads or earlier.verify.url):
            break
        if target is None:
            continue
        if isinstance(earlier, SetChecked) and earlier.checked and _is_in_a_record(target):
            ticked.insert(0, describe_record(target))
        elif isinstance(earlier, Click) and not ticked:
            if picked := _picked(target):
                return [picked]
            # The page before a confirmation is still the record's. Any other link leads away from it.
            if earlier.page == step.page or _asks_for_it(target):
                continue
            break
    return ticked


def _picked(target: Target) -> str:
    said = target.name or target.text
    if followed := re.search(BRACED, " ".join([said, *target.record])):
        return followed[0]
    is_in_a_row = target.role in ("row", "cell", "gridcell") or re.search(r"\bt[rdh]\b", target.path)
    if _is_in_a_record(target) and (is_row_action(said) or _asks_for_it(target) or (is_in_a_row and not said)):
        return describe_record(target)
    if is_in_a_row and _is_in_a_record(target):
        return said if target.role == "link" else describe_record(evolve(target, record=(said, *target.record)))
    return ""


def _asks_for_it(target: Target) -> bool:
    return wording.is_destructive(target.name or target.text or target.hint)


def _is_in_a_record(target: Target) -> bool:
    """A dialog's `record` is its question."""
    return not target.dialog and bool(describe_record(target))
