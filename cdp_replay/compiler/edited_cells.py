"""A grid's cell that was pressed in order to edit it is known by its row and column, and not by what it held."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile

from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.matching.wanted import is_a_cell
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Press, Step, Type

_LOOK_AHEAD = 4


def with_unnamed_cells(steps: Sequence[Step], sources: Sequence[ev.Event]) -> list[Step]:
    changed = list(steps)
    for index, step in enumerate(steps):
        if not (isinstance(step, Click | Press) and step.target and is_a_cell(step.target)) or step.commit:
            continue
        ahead = slice(index + 1, index + _LOOK_AHEAD)
        if _is_edited(step.target, sources[index], list(zip(steps[ahead], sources[ahead], strict=True))):
            selectors = tuple(each for each in step.target.selectors if not each.startswith("role="))
            unnamed = evolve(step, target=evolve(step.target, name="", text="", unlike=(), selectors=selectors))
            changed[index] = evolve(unnamed, intent=unnamed.describe())
    return changed


def _is_edited(cell: Target, pressed: ev.Event, later: Sequence[tuple[Step, ev.Event]]) -> bool:
    """The row's other cells must say which row it is, so the first cell, which often does, keeps its words."""
    typing, typed = next(dropwhile(lambda pair: pair[0].fingerprint == cell, later), (None, None))
    if not (isinstance(typing, Type) and isinstance(typed, ev.Text) and cell.near) or "{{" in cell.name + cell.text:
        return False
    held = typed.before.strip()
    return typing.opens_editor or (typed.drawn >= pressed.at and bool(held) and held in (cell.name, cell.text))
