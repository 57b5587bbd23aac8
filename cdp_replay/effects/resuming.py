"""Where a run that stopped half done can go on without repeating anything.

It cannot where the last commit's page will not load again, inside a `call` that has a `when`, or where a later commit
needs a form that was filled in earlier.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from cdp_replay.effects import sign_in_steps
from cdp_replay.effects.reruns import Entry
from cdp_replay.recipe import addresses
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.steps import Call, ForEach, Navigate, Step, Wait, walk
from cdp_replay.recipe.template_fields import names_used

_A_LOOK_AT_THE_PAGE = Wait()


@attrs.frozen(kw_only=True)
class ResumePoint:
    """Take the first `opening` steps, load `url` if there is one, and go on after the first `done` steps."""

    done: int = 0
    opening: int = 0
    url: str = ""
    values: Mapping[str, str] = attrs.Factory(dict)
    outputs: Mapping[str, Any] = attrs.Factory(dict)
    """What the earlier run had learned and read by then."""
    inside: ResumePoint | None = None
    """The next step is a `call`, and the called recipe goes on from here."""


@attrs.frozen
class ResumePlanner:
    """A recipe as a run goes through it: by itself, or called by `depth` others."""

    recipe: Recipe
    callees: Mapping[str, Recipe]
    """By the id of the step that calls, at any depth."""
    home: str = ""
    """Not known of a called recipe before it is called."""
    values: Mapping[str, str] = attrs.Factory(dict)
    depth: int = 0
    afterwards: tuple[Step, ...] = ()
    """What its callers do next."""

    def opening(self, entries: Sequence[Entry]) -> int:
        """The steps that sign in are taken again, unless one of them, being written by hand, turned out to commit."""
        count = sign_in_steps.opening_steps(self.recipe)
        for number, step in enumerate(self.recipe.steps, 1):
            if isinstance(step, Call) and not self._is_known_to_commit(step):
                count = number if sign_in_steps.opening_steps(self.callees[step.id]) else count
            elif step.is_marked or step.runs_steps:
                break
        committed = (self._position_of(entry) for entry in entries)
        return 0 if any(index is not None and index < count for index in committed) else count

    def resume_point(self, entries: Sequence[Entry]) -> ResumePoint | None:
        """The point after the last commit that persisted. A loop is entered afresh, and skips the items that it did."""
        steps, placed = self.recipe.steps, [(self._position_of(entry), entry) for entry in entries]
        if any(index is None for index, _ in placed):
            return None
        progress = [self._progress_in(entry) for entry in entries]
        start = ResumePoint(
            opening=self.opening(entries),
            values={name: value for each in progress for name, value in each.get("values", {}).items()},
            outputs=progress[-1].get("outputs", {}),
        )
        outside_loops = [
            (index, entry) for index, entry in placed if index is not None and not isinstance(steps[index], ForEach)
        ]
        if not outside_loops:
            return start
        index, entry = max(outside_loops, key=lambda pair: pair[0])
        withheld = {name.partition(".")[0] for each in progress for name in each.get("withheld", ())}
        if withheld and withheld & _names_used_by(steps[index + (not isinstance(steps[index], Call)) :]):
            return None
        if isinstance(steps[index], Call):
            inside = self._inside_call(index, [entry for at, entry in placed if at == index])
            return inside and attrs.evolve(start, done=index, inside=inside)
        url = self._page_after(index, entry, {**self.values, **start.values})
        return None if url is None else attrs.evolve(start, done=index + 1, url=url)

    def _position_of(self, entry: Entry) -> int | None:
        """The index of the top-level step that is the entry's, or holds it. None if the recipe no longer has it."""
        for index, step in enumerate(self.recipe.steps):
            for inner in walk([step]):
                if inner.id == entry.step_id or entry.step_id.startswith(f"{inner.id}/"):
                    return index
        return None

    def _progress_in(self, entry: Entry) -> Mapping[str, Any]:
        levels = [*entry.values.get("callers", ()), entry.values]
        return levels[self.depth] if self.depth < len(levels) else {}

    def _is_known_to_commit(self, call: Step) -> bool:
        steps = self.callees[call.id].all_steps()
        return any(step.is_marked or isinstance(step, Call) for step in steps)

    def _inside_call(self, index: int, entries: Sequence[Entry]) -> ResumePoint | None:
        call = self.recipe.steps[index]
        # A `when` would be asked of another page.
        if call.is_conditional:
            return None
        afterwards = (*([_A_LOOK_AT_THE_PAGE] if call.verify else []), *self._after(index))
        called = ResumePlanner(self.callees[call.id], self.callees, depth=self.depth + 1, afterwards=afterwards)
        return called.resume_point(entries)

    def _after(self, index: int) -> tuple[Step, ...]:
        return *self.recipe.steps[index + 1 :], *self.afterwards

    def _page_after(self, index: int, entry: Entry, values: Mapping[str, str]) -> str | None:
        """What to load after the commit at `index`: "" if no page is needed, None if none will do."""
        rest = self._after(index)
        while rest and isinstance(rest[0], Call) and not rest[0].is_conditional:
            rest = (*self.callees[rest[0].id].steps, *rest[1:])
        if not rest or isinstance(rest[0], Navigate):
            return ""
        later = walk(rest)
        commits_again = any(step.may_commit or isinstance(step, Call) for step in later)
        if rest[0].tab not in (None, 1) or (commits_again and _leaves_a_filled_form(self.recipe, index)):
            return None
        for url in (entry.url_after, entry.reference):
            is_whole = url.startswith("http") and "{{" not in url  # A secret in it has been masked.
            if is_whole and (not rest[0].page or addresses.matches(rest[0].page, url, self.home or url, values)):
                return url
        return None


def _names_used_by(steps: Sequence[Step]) -> set[str]:
    used = names_used(*walk(steps))
    used += [step.items for step in walk(steps) if isinstance(step, ForEach)]
    return {name.partition(".")[0] for name in used}


def _leaves_a_filled_form(recipe: Recipe, index: int) -> bool:
    """Loading a page again empties its form, and a later commit on that page would send it so."""
    commit = recipe.steps[index]
    if commit.verify and (commit.verify.loads or commit.verify.url):
        return False
    for step in reversed(recipe.steps[:index]):
        if step.enters_value or isinstance(step, Call):
            return True
        if _loads_a_page(step):
            return False
    return True  # A called recipe can begin on a page that its caller filled in.


def _loads_a_page(step: Step) -> bool:
    return isinstance(step, Navigate) or bool(step.verify and step.verify.loads)
