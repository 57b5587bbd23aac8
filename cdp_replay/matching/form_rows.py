"""Which row of a form is a loop's item's, and which of many like fields is in it.

Rows are alike, so nothing in a fingerprint tells them apart. An item's row is the one that was added for it, or else
the first that is blank. It is known by one field, its anchor, and the others are those nearest to that in the tree.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import Factory, define, frozen

from cdp_replay.matching.candidates import Candidate, Match, Refusal, label_of, summarize
from cdp_replay.recipe.parts import Target

_MOST_GAPS = 8

Trail = tuple[int, ...]
"""The place among its siblings of each element on the way down to one. Trails sort in document order."""


@frozen
class RowField:
    """An element, as `formRows.look` reports it."""

    ref: int
    trail: Trail
    target: Target
    is_empty: bool = False
    in_blank_row: bool = False

    @classmethod
    def from_json(cls, described: Mapping[str, Any]) -> RowField:
        target = Candidate.from_json(described).target
        return cls(described["ref"], tuple(described["trail"]), target, described["isEmpty"], described["inBlankRow"])


def fits(pattern: str, text: str) -> bool:
    """A `*` stands for what numbers the rows."""
    first, *pieces = " ".join(pattern.casefold().split()).split("*", _MOST_GAPS)
    text = " ".join(text.casefold().split())
    # All readings advance together. A regular expression would try each way of sharing a word among the gaps in turn.
    ends = {len(first)} if text.startswith(first) else set()
    for piece in pieces:
        ends = {at + len(piece) for at in _after_a_gap(text, ends) if text.startswith(piece, at)}
    return len(text) in ends


def _after_a_gap(text: str, starts: set[int]) -> set[int]:
    """Where a gap can end: after any letters and digits, or after a `*`."""
    ends: set[int] = set()
    for at in starts:
        while at not in ends:
            ends.add(at)
            at += text[at : at + 1].isalnum()
    return ends | {at + 1 for at in starts if text.startswith("*", at)}


def is_in_column(wanted: Target, found: Target, *, loosely: bool = False) -> bool:
    """Whether `found` is the wanted control of some row. `loosely` lets the markup have changed around a name."""
    if (wanted.role, wanted.type) != (found.role, found.type):
        return False
    marks = (wanted.field_name, found.field_name), (wanted.test_id, found.test_id), (wanted.id, found.id)
    is_named = fits(label_of(wanted), label_of(found))
    is_placed = all(any(fits(place, other) for other in found.within) for place in wanted.within)
    if loosely:
        is_marked = any(was and fits(was, now) for was, now in marks[:2])
        return is_marked or (is_named and is_placed and bool(label_of(wanted) or wanted.within))
    others = (*marks, (wanted.hint, found.hint), (wanted.near, found.near), (wanted.classes, found.classes))
    is_marked = all(fits(was, now) for was, now in others if was)
    is_built_alike = not wanted.path or f"/{found.path}".endswith(f"/{wanted.path}")
    return (is_named or not label_of(wanted)) and is_placed and is_marked and is_built_alike


def column_of(wanted: Target | None, found: Sequence[RowField], *, loosely: bool) -> list[RowField]:
    """In document order. With no fingerprint, a selector has chosen already."""
    column = [each for each in found if wanted is None or is_in_column(wanted, each.target)]
    if not column and loosely and wanted:
        column = [each for each in found if is_in_column(wanted, each.target, loosely=True)]
    return sorted(column, key=lambda each: each.trail)


@define
class ItemRows:
    """What one loop knows of its rows."""

    anchor: int = 0
    """The reference of the field that marks the present item's row."""
    _trails: dict[int, Trail] = Factory(dict)
    """Where it and the same field of each other row were last seen. A page that is drawn anew keeps those places."""
    _taken: set[int] = Factory(set)
    _used: set[int] = Factory(set)
    """What earlier items were entered in."""
    _in_use: set[int] = Factory(set)

    @property
    def refs(self) -> list[int]:
        return [*self._trails]

    def moved(self, trails: Iterable[Sequence[int] | None]) -> None:
        """Take in where each of `refs` is now. None for one that has left the page."""
        self._trails.update({ref: tuple(trail) for ref, trail in zip(self.refs, trails, strict=True) if trail})

    def take(self, column: Sequence[RowField], before: Sequence[RowField] | None) -> bool:
        """Move on to the next item's row, if it is there. `before` is the column before that row was to be added."""
        free = [each for each in column if each.ref not in self._taken]
        chosen = self._first_blank(free) if before is None else _added(free, len(column), before)
        if chosen is None:
            return False
        self._used |= self._in_use
        present = {each.trail for each in column}
        # A field that has been filled in may no longer look like its column, and still marks its row.
        kept = {ref: self._trails[ref] for ref in self._taken if self._trails.get(ref, chosen.trail) not in present}
        self._trails = kept | {each.ref: each.trail for each in column}
        self.anchor = chosen.ref
        self._taken.add(chosen.ref)
        return True

    def _first_blank(self, free: Sequence[RowField]) -> RowField | None:
        """An item can leave its row blank, so a redrawn field in an earlier item's place is taken only as the last."""
        blank = [each for each in free if each.in_blank_row]
        last = self._trails.get(self.anchor, ())
        return next((each for each in blank if each.trail > last), None) or next(
            (each for each in blank if each.is_empty), None
        )

    def choose(self, column: Sequence[RowField], wanted: Target, *, enters: bool) -> Match | Refusal:
        """The one of `column` that is in the present item's row. No two items are entered in the same field."""
        own = self._trails.get(self.anchor, ())
        unused = [each for each in column if not (enters and each.ref in self._used)]
        others = [trail for ref, trail in self._trails.items() if ref != self.anchor and trail != own]
        inside = [each for each in unused if all(_shared(each.trail, own) > _shared(each.trail, at) for at in others)]
        nearest = max((_shared(each.trail, own) for each in inside), default=0)
        found = [each for each in inside if _shared(each.trail, own) == nearest] or _beside(unused, own, others)
        if len(found) != 1:
            reason = f"the item's row has {len(found) or 'nothing'} like {summarize(wanted)}"
            return Refusal(reason, [], ambiguous=bool(found))
        self._in_use.add(found[0].ref)
        return Match(found[0].ref, True, found[0].target)


def _added(free: Sequence[RowField], size: int, before: Sequence[RowField]) -> RowField | None:
    known = {each.ref for each in before}
    new = [each for each in free if each.ref not in known]
    if size <= len(before):  # The row before may have closed into plain text, or all were only drawn anew.
        return new[0] if len(new) == 1 and new[0].is_empty else None
    if len(new) == 1:
        return new[0]
    ends = [*new[-1:], *new[:1]]
    return next((each for each in ends if each.is_empty), None) or next((e for e in ends if e.in_blank_row), None)


def _beside(column: Sequence[RowField], own: Trail, others: Sequence[Trail]) -> list[RowField]:
    """Where no element stands for a row, it reaches to the next anchor. A popup lies outside all of them."""
    depth = max((_shared(own, other) for other in others), default=0)
    end = min((other for other in others if other > own), default=None)
    among = [each for each in column if _shared(each.trail, own) >= depth]
    if not among:
        return list(column) if not any(_shared(e.trail, other) > depth for e in column for other in others) else []
    unclaimed = [each for each in among if all(_shared(each.trail, other) <= depth for other in others)]
    return [each for each in unclaimed if each.trail > own and (end is None or each.trail < end)]


def _shared(one: Trail, other: Trail) -> int:
    """How deep their nearest common ancestor lies."""
    return next(
        (depth for depth, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )
