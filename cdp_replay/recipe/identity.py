"""The names by which the ledger and the store know a recipe and its steps again after an edit.

A step without an `id` is given one made from what it acts on, so adding or moving other steps leaves it alone. Such
an id stays out of the file for as long as it can be made again; once a heal changes the step, saving writes it down.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from attrs import NOTHING, evolve

from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import ACTIONS, Step

_RELEASED_FIELDS = {
    "Step": "action intent id when optional url value values checked entry caret formatted button clicks "
    "hold_ms modifiers commit destructive unvetted signs_in terms precheck dialogs verify bind js "
    "attribute columns network timeout_ms items item next limit steps recipe params tab page frame "
    "selector alternatives hint label scroll_in click_x click_y quick target to to_x to_y drifted",
    "Target": "role name text record within near hint tag type test_id id field_name href classes unlike "
    "completes twin selectors path box",
    "Request": "method url operation status redirect shape creates optional",
    "RecordCheck": "url contains loaded selector absent",
    "Verify": "text exists url loads opens_tab closes_tab requests shows redraws record",
    "Condition": "text exists url",
    "Dialog": "type message accept text",
}
"""Those of version 0.3.0. A field that was added since is no part of an imported recipe's id."""


def lasting_id(recipe: Recipe, path: str | os.PathLike[str] | None = None) -> str:
    """The recipe's `id`, else its name, else its file's resolved path, else a digest of its steps' ids."""
    if recipe.id or recipe.name:
        return recipe.id or recipe.name
    if path is not None:
        return str(Path(path).resolve())
    from hashlib import sha256

    steps = repr([(step.id, step.address) for step in with_step_ids(recipe).all_steps()])
    return "unnamed-" + sha256(steps.encode()).hexdigest()[:16]


def imported_id(name: str, steps: Sequence[Step]) -> str:
    """The same file imported again is the same recipe to the ledger, whichever release imported it.

    So the digest is still of the steps as the first release spelled them, each with the keys of every action.
    """
    from hashlib import sha256

    actions: list[type] = list(ACTIONS.values())
    blank = {key: value for cls in actions for key, value in defaults_of(cls).items() if value is not NOTHING}
    blank |= {"steps": (), "recipe": ""}

    def spelled(value: object) -> str:
        if isinstance(value, tuple):
            return f"({', '.join(map(spelled, value))}{',' * (len(value) == 1)})"
        kind = "Step" if isinstance(value, Step) else type(value).__name__
        if kind not in _RELEASED_FIELDS:
            return ascii(value)
        parts = (f"{key}={spelled(getattr(value, key, blank.get(key)))}" for key in _RELEASED_FIELDS[kind].split())
        return f"{kind}({', '.join(parts)})"

    return sha256(spelled((name, tuple(steps))).encode()).hexdigest()[:16]


def with_step_ids(recipe: Recipe) -> Recipe:
    """The recipe with a unique `id` on every step. Ids that are there stay."""
    if all(step.id for step in recipe.all_steps()):
        return recipe
    taken = {step.id for step in recipe.all_steps()}
    made = _made_ids(recipe)

    def identified(step: Step) -> Step:
        name = next(made)
        if step.id:
            return step
        while name in taken:
            name += "-b"
        taken.add(name)
        return evolve(step, id=name)

    return map_steps(recipe, identified)


def without_made_ids(recipe: Recipe) -> Recipe:
    """The recipe without the ids that `with_step_ids` would give back."""
    made = _made_ids(recipe)
    return map_steps(recipe, lambda step: evolve(step, id="") if step.id == next(made) else step)


def map_steps(recipe: Recipe, change: Callable[[Step], Step]) -> Recipe:
    """Apply `change` to every step, in the order of `all_steps`."""

    def changed(steps: Sequence[Step]) -> Iterator[Step]:
        for step in map(change, steps):
            yield step.with_children(changed(step.children))

    return evolve(recipe, steps=tuple(changed(recipe.steps)))


def _made_ids(recipe: Recipe) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for step in recipe.all_steps():
        stem = "-".join(re.findall(r"[^\W_]+", f"{step.action} {step.subject[:200]}".lower()))[:40].rstrip("-")
        seen[stem] += 1
        # A stem holds no dot, so "the second Save" cannot be mistaken for a button named "Save 2".
        yield stem if seen[stem] == 1 else f"{stem}.{seen[stem]}"
