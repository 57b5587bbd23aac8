"""Cuts a stretch of a demonstration into rounds that do the same.

Each round has an anchor, the first step that enters something. The steps between two anchors that enter nothing may
end one round, begin the next, or come only between rounds, as "Add another" does where the first row was there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from attrs import frozen

from cdp_replay.compiler.loops.likeness import ShownStep, are_alike, share_a_row

Column = dict[int, ShownStep]
"""One step of the loop as it was shown, by the round. A round may have left it out."""
_Alike = Callable[[ShownStep, ShownStep], bool]

_LONGEST_ROUND = 40


@frozen
class Rounds:
    start: int
    end: int
    count: int
    between: Sequence[Column]
    """What the first rounds went without."""
    lead: Sequence[Column]
    """The rest of what comes before the anchor."""
    rest: Sequence[Column]
    """The anchor, and what follows it."""

    @property
    def columns(self) -> list[Column]:
        return [*self.between, *self.lead, *self.rest]


def rounds_at(shown: Sequence[ShownStep], anchor: int, floor: int) -> Iterator[Rounds]:
    """The ways in which the step at `anchor` may begin a repetition. Steps before `floor` are taken."""
    for in_line in (True, False):
        alike = partial(are_alike, in_line=in_line)
        # Otherwise the repetition began earlier, and has been turned down.
        if any(alike(shown[anchor], each) for each in shown[max(floor, anchor - _LONGEST_ROUND) : anchor]):
            return
        if len(anchors := _anchors(shown, anchor, alike)) > 1:
            yield from _cut(shown, anchors, floor, alike)


def _anchors(shown: Sequence[ShownStep], first: int, alike: _Alike) -> list[int]:
    found = [first]
    for index in range(first + 1, len(shown)):
        if index - found[-1] > _LONGEST_ROUND or shown[index].step.loads_page:
            break
        if alike(shown[first], shown[index]):
            found.append(index)
    return found


def _cut(shown: Sequence[ShownStep], anchors: Sequence[int], floor: int, alike: _Alike) -> Iterator[Rounds]:
    core: list[Column] = []
    gaps: list[Sequence[ShownStep]] = []
    for number, (start, end) in enumerate(pairwise(anchors)):
        last_entry = max(index for index in range(start, end) if shown[index].enters)
        if _align(core, number, shown[start : last_entry + 1], alike) <= last_entry - start:
            return
        gaps.append(shown[last_entry + 1 : end])
    last = len(anchors) - 1
    end = anchors[-1] + _align(core, last, shown[anchors[-1] : anchors[-1] + _LONGEST_ROUND], alike, is_last=True)
    longest = max(gaps, key=len)
    before = shown[max(floor, anchors[0] - len(longest)) : anchors[0]]

    def are_same(ones: Sequence[ShownStep], others: Sequence[ShownStep]) -> bool:
        return len(ones) == len(others) and all(map(alike, ones, others))

    for ending in range(len(longest), -1, -1):
        endings = [*(gap[:ending] for gap in gaps), shown[end : end + ending]]
        if not all(are_same(longest[:ending], each) for each in endings):
            continue
        for leading in range(min(len(longest) - ending, len(before)), -1, -1):
            leads = [each[len(each) - leading :] for each in (before, *gaps)]
            middles = {number: gap[ending : len(gap) - leading] for number, gap in enumerate(gaps, 1)}
            middles = {number: middle for number, middle in middles.items() if middle}
            if (
                all(len(gap) >= ending + leading for gap in gaps)
                and all(are_same(leads[0], each) for each in leads)
                and all(are_same(longest[ending : len(longest) - leading], each) for each in middles.values())
            ):
                between, lead = _columns(middles), _columns(dict(enumerate(leads)))
                rest = [*core, *_columns(dict(enumerate(endings)))]
                yield Rounds(anchors[0] - leading, end + ending, last + 1, between, lead, rest)
                break


def _align(core: list[Column], number: int, steps: Sequence[ShownStep], alike: _Alike, *, is_last: bool = False) -> int:
    """Put a round's steps in their columns, and say how many fitted. A field that no other round has gets a new one."""
    place = 0
    for taken, each in enumerate(steps):
        fitting = [at for at, column in enumerate(core) if alike(next(iter(column.values())), each)]
        later = next((at for at in fitting if at >= place), None)
        is_new = number == 0 or (each.enters and not fitting and share_a_row(steps[0].target, each.target))
        # What follows the last round may enter nothing and still be like a step in the middle of the others.
        if later is not None and (each.enters or later == place or not is_last):
            core[later][number], place = each, later + 1
        elif is_new:
            core.insert(place, {number: each})
            place += 1
        else:
            return taken
    return len(steps)


def _columns(rounds: dict[int, Sequence[ShownStep]]) -> list[Column]:
    return [dict(zip(rounds, steps, strict=True)) for steps in zip(*rounds.values(), strict=True)]
