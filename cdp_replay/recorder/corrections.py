"""A person's word on what a step of a saved recording does. It goes into the events too, so `compile` keeps it."""

from __future__ import annotations

import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar

from attrs import evolve, fields

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import UsageError
from cdp_replay.recipe import edit, step_edits
from cdp_replay.recipe.files import sidecar_of
from cdp_replay.recipe.identity import map_steps, with_step_ids
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.steps import CloseTab, Step
from cdp_replay.recorder.event_journal import load_events, save_events
from cdp_replay.store.revisions import save_edit
from cdp_replay.store.versions import Version

Marking = Literal["commit", "destructive", "not_commit"]
"""A step stores something; it pays, orders, cancels or deletes; or it does neither."""

_MEANINGS: Mapping[Marking, tuple[Any, ...]] = {
    "commit": ("commit", "not_destructive"),
    "destructive": ("destructive",),
    "not_commit": ("not_commit",),
}
_Part = TypeVar("_Part", Recipe, Step)


def marking_of(step: Step) -> Marking | Literal["unsure"]:
    if step.guarded and step.commit is None and not step.destructive:
        return "unsure"
    return "destructive" if step.destructive else "commit" if step.commit else "not_commit"


def can_be_marked(step: Step) -> bool:
    return step.sends_input and not isinstance(step, CloseTab)


def correct(path: Path, recipe: Recipe, ref: step_edits.StepRef, marking: Marking) -> Version:
    """Mark a step of `recipe`, which `path` holds, and save that as a new version. Edits made since recording stay."""
    marked = with_step_ids(recipe)
    step = step_edits.find_step(marked, ref)
    if not can_be_marked(step):
        raise UsageError(f"Step {ref} sends nothing by itself. Mark the step that does.")
    events = load_events(sidecar_of(path)) if sidecar_of(path).is_file() else []
    before = compile_events(events, recipe.name)
    sources = {each.id: source for each, source in zip(before.recipe.steps, before.sources, strict=True)}
    source = sources.get(step.id) if before.recipe.id == recipe.id else None
    if source:
        at = max(event.at for event in events) + 0.001  # The latest mark wins.
        events += [
            ev.Mark(id=f"m{uuid.uuid4().hex[:8]}", at=at, tab=source.tab, meaning=meaning, gesture=source.id)
            for meaning in _MEANINGS[marking]
        ]
        # The compiler knows what goes with a mark, such as a payment's total.
        marked = _with_changes(marked, before.recipe, compile_events(events, recipe.name).recipe)
    flags = {"commit": marking != "not_commit", "destructive": marking == "destructive", "guarded": False}
    marked = step_edits.change_step(marked, step.id, flags if marking == "not_commit" else flags | {"signs_in": False})
    version = save_edit(path, recipe, marked)
    if source:
        save_events(sidecar_of(path), events)
    return version


def _with_changes(recipe: Recipe, before: Recipe, after: Recipe) -> Recipe:
    """What differs from `before` to `after`, wherever `recipe` has not been edited."""
    before, after = _with_params_of(recipe, before), _with_params_of(recipe, after)
    old, new = ({step.id: step for step in each.steps} for each in (before, after))

    def merged(step: Step) -> Step:
        is_known = type(step) is type(old.get(step.id)) is type(new.get(step.id))
        return _merged(step, old[step.id], new[step.id]) if is_known else step

    return _merged(map_steps(recipe, merged), before, after)


def _merged(part: _Part, before: _Part, after: _Part) -> _Part:
    untouched = (each.name for each in fields(type(part)) if getattr(part, each.name) == getattr(before, each.name))
    return evolve(part, **{name: getattr(after, name) for name in untouched})


def _with_params_of(recipe: Recipe, compiled: Recipe) -> Recipe:
    """A parameter may have been renamed since, or made a fixed value, and a total can depend on it."""
    kept, known = ({param.name for param in each.params} for each in (recipe, compiled))
    renamed = [param for param in recipe.params if param.name not in known]
    for param in (param for param in compiled.params if param.name not in kept and param.default is not None):
        if heir := next((each for each in renamed if _holds_the_same(each, param)), None):
            renamed.remove(heir)
            compiled = edit.change_param(compiled, param.name, {"name": heir.name})
        elif param.type != "list":
            compiled = edit.make_literal(compiled, param.name)
    return compiled


def _holds_the_same(one: Param, other: Param) -> bool:
    """A list's default spells its fields' names, which may have changed too."""
    return one.default == other.default or (one.type == other.type == "list" and len(one.fields) == len(other.fields))
