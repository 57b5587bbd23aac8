"""Where a run that stopped half done can go on without repeating anything."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import attrs

from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Recipe, Step
from cdp_replay.store.effects import Entry

_FILLING = ("type", "select", "check", "upload", "drag")


@attrs.frozen
class Point:
    """Load `url`, if there is one, and go on after the first `done` steps."""

    done: int
    url: str = ""


def position_of(recipe: Recipe, entry: Entry) -> int | None:
    """The index of the top-level step that is the entry's, or holds it. None if the recipe no longer has it."""
    for index, step in enumerate(recipe.steps):
        for inner in attrs.evolve(recipe, steps=(step,)).all_steps():
            # A call in a loop is skipped or repeated whole, with its item. Any other may have stopped half-way.
            if inner.id == entry.step_id or (step.steps and entry.step_id.startswith(f"{inner.id}/")):
                return index
    return None


def resume_point(recipe: Recipe, entries: Sequence[Entry], home: str, values: Mapping[str, str]) -> Point | None:
    """The point after the last commit that persisted. A loop is entered afresh, and skips the items that it did."""
    placed = [(position_of(recipe, entry), entry) for entry in entries]
    if any(index is None for index, _ in placed):
        return None
    outside_loops = [(index, entry) for index, entry in placed if index is not None and not recipe.steps[index].steps]
    if not outside_loops:
        return Point(0)
    index, entry = max(outside_loops, key=lambda pair: pair[0])
    rest = recipe.steps[index + 1 :]
    if not rest or rest[0].action == "navigate":
        return Point(index + 1)
    if rest[0].tab not in (None, 1) or _needs_what_was_filled_in(recipe, index):
        return None
    for url in (entry.url_after, entry.reference):
        is_whole = url.startswith("http") and "{{" not in url  # A secret in it has been masked.
        if is_whole and (not rest[0].page or addresses.matches(rest[0].page, url, home, values)):
            return Point(index + 1, url)
    return None


def _needs_what_was_filled_in(recipe: Recipe, index: int) -> bool:
    """Loading a page again empties its form, and a later commit on that page would send it so."""
    commit, later = recipe.steps[index], attrs.evolve(recipe, steps=recipe.steps[index + 1 :])
    if (commit.verify and (commit.verify.loads or commit.verify.url)) or not any(
        s.may_commit for s in later.all_steps()
    ):
        return False
    for step in reversed(recipe.steps[:index]):
        if step.action in _FILLING:
            return True
        if _loads_a_page(step):
            break
    return False


def _loads_a_page(step: Step) -> bool:
    return step.action == "navigate" or bool(step.verify and step.verify.loads)
