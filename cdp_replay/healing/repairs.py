"""The changes that healing makes to a recipe, as values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from attrs import evolve, frozen

from cdp_replay.matching import Candidate, summarize
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.words import has_whole_words, is_stable_id, stable_text, words
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import Step, TargetedStep
from cdp_replay.recipe.templates import generalize, literal, names_in
from cdp_replay.result import FoundBy

_Targeted = TypeVar("_Targeted", bound=TargetedStep)


@frozen
class Repair:
    old: Step
    steps: tuple[Step, ...]
    """What stands in its place. One of them has its id."""
    by: FoundBy
    params: tuple[Param, ...] = ()
    """Secrets that a person typed and the recipe did not have."""


def names_followed_by(step: Step) -> list[str]:
    """The parameters that say which element the step means."""
    if not isinstance(step, TargetedStep):
        return []
    target = step.target or Target()
    texts = [
        target.name,
        target.text,
        target.near,
        target.completes,
        *target.holds,
        *target.record,
        *target.within,
        step.selector,
        step.hint,
        step.label,
    ]
    return [name for text in texts for name in names_in(text)]


def retargeted(step: _Targeted, seen: Target, values: Mapping[str, str], mask: Callable[[str], str]) -> _Targeted:
    """The step with a fresh fingerprint and nothing of the stale one, but for its record: that says what it acts on."""
    old = step.target or Target()
    followed = {name: values[name] for name in names_followed_by(step) if name in values}

    def template(text: str) -> str:
        return mask(generalize(text, followed))

    def unless_secret(text: str) -> str:
        return text if mask(text) == text else ""

    fresh = evolve(
        seen,
        name=template(seen.name),
        text=template(seen.text),
        near=template(seen.near),
        hint=template(seen.hint),
        within=tuple(map(template, seen.within)),
        record=old.record or tuple(map(template, seen.record)),
        heading=old.heading,
        completes=old.completes,
        holds=old.holds,
        href=literal(unless_secret(seen.href)),
        unlike=tuple(filter(unless_secret, seen.unlike)),
        selectors=tuple(filter(unless_secret, seen.selectors)),
        id=unless_secret(seen.id),
        test_id=unless_secret(seen.test_id),
        field_name=unless_secret(seen.field_name),
        classes=unless_secret(seen.classes),
    )
    if old.completes or (names_in(label_of(old)) and not names_in(label_of(fresh))):
        fresh = evolve(fresh, name=old.name, text=old.text)
    if names_in(" ".join([label_of(fresh), *fresh.record])):
        fresh = evolve(fresh, href="", id="", twin="", selectors=())
    healed = evolve(step, target=fresh, selector="", alternatives=(), hint="", label="", drifted="")
    return evolve(healed, intent=intent_after(step, healed))


def intent_after(old: Step, new: Step) -> str:
    """An intent that someone wrote stays. One that was made from the old target is made again."""
    is_made = old.intent == describe_step(evolve(old, intent=""))
    return describe_step(evolve(new, intent="")) if is_made else old.intent


def differs_for_good(old: Target, new: Target, *, surroundings: bool, values: Sequence[str] = ()) -> bool:
    """Whether the page has changed, rather than only what it shows today.

    With `surroundings`, nearby text counts. An id that is made of one of the `values` is the record's, not the page's.
    """

    def uncounted(text: str) -> tuple[str, ...]:
        """`1 comment` is `12 comments`, and a badge can be missing while its count is zero."""
        return tuple(word for word in words(stable_text(text)) if not word[0].isdigit())

    def lasting(target: Target) -> tuple[object, ...]:
        marks = [word for word in (target.id, target.test_id, target.field_name) if is_stable_id(word)]
        marks = [word for word in marks if not any(has_whole_words(word, value) for value in values if value.strip())]
        around = [*map(uncounted, (target.near, *target.within))] if surroundings else []
        return (
            target.role,
            target.tag,
            uncounted(label_of(target)),
            marks,
            re.sub(r"\[?\d+\]?", "", target.path),
            around,
        )

    return lasting(old) != lasting(new)


def with_repairs(recipe: Recipe, repairs: Iterable[Repair]) -> Recipe:
    """A step that someone has edited since the run began keeps their edit."""
    by_id = {repair.old.id: repair for repair in repairs}
    added: dict[str, Param] = {}

    def repaired(steps: Sequence[Step]) -> Iterable[Step]:
        for step in steps:
            repair = by_id.get(step.id)
            if repair and evolve(repair.old, drifted="") == evolve(step, drifted=""):
                added.update({param.name: param for param in repair.params})
                yield from repair.steps
            else:
                yield step.with_children(repaired(step.children))

    steps = tuple(repaired(recipe.steps))
    known = {param.name for param in recipe.params}
    return evolve(recipe, steps=steps, params=(*recipe.params, *(p for p in added.values() if p.name not in known)))


def drift_note(old: Target, nearest: Candidate | None) -> str:
    """What changed in the element and in the tree around it, going by the element that is most like it."""
    if nearest is None:
        return f"{summarize(old)} is gone, and nothing like it is on the page"
    new = nearest.target
    parts = ("role", "name", "text", "id", "test_id", "field_name", "classes", "href", "near", "within", "path")
    changes = [
        f"{part} {_shown(getattr(old, part))} is now {_shown(getattr(new, part))}"
        for part in parts
        if getattr(old, part) != getattr(new, part)
    ]
    hidden = [] if nearest.visible else ["it is hidden"]
    return shorten(f"most like it is {summarize(new)}: {'; '.join([*hidden, *changes]) or 'it has a twin'}", 500)


def _shown(value: str | tuple[str, ...]) -> str:
    return f'"{value if isinstance(value, str) else " < ".join(value)}"' if value else "none"
