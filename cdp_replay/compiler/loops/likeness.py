"""Whether two demonstrated steps are one step done again, and the fingerprint that stands for all of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import label_of
from cdp_replay.recipe import templates
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Drag, Press, Select, SetChecked, Step
from cdp_replay.recipe.templates import BRACED

_TOKEN = lazy_regex(r"([^\W_]+)")
_DIGITS = lazy_regex(r"\d+")
_PLACEHOLDER = lazy_regex(BRACED)


@frozen
class ShownStep:
    step: Step
    source: ev.Event

    @property
    def target(self) -> Target:
        return self.step.fingerprint or Target()

    @property
    def gesture(self) -> ev.Gesture:
        return self.source if isinstance(self.source, ev.Gesture) else ev.Gesture(id="")

    @property
    def param(self) -> str | None:
        """The parameter that it enters."""
        return templates.only_name(self.step.given[0]) if self.enters and len(self.step.given) == 1 else None

    @property
    def enters(self) -> bool:
        return (self.step.enters_value and not isinstance(self.step, Drag)) or self.ticks_a_row

    @property
    def ticks_a_row(self) -> bool:
        step = self.step
        ticks = isinstance(step, Click) or (isinstance(step, SetChecked) and step.checked and step.value is None)
        return ticks and self.target.role == "checkbox" and bool(self.target.record)

    @property
    def follows_a_value(self) -> bool:
        """What it acts on is named after what was entered, as a suggestion is."""
        return bool(self.target.completes or self.target.holds or templates.names_in(label_of(self.target)))


def gist_of(step: Step) -> tuple[object, ...]:
    """What a step does, but for its target and its value."""
    how = [getattr(step, name, None) for name in ("button", "clicks", "modifiers", "caret", "address", "script")]
    key = step.value if isinstance(step, Press) else ""
    return step.action, key, *how, step.output, step.page, step.frame, step.tab, bool(step.commit), step.destructive


def are_alike(one: ShownStep, other: ShownStep, *, in_line: bool) -> bool:
    """With `in_line`, fields must also stand one above the other. Those with no name must in any case."""
    a, b = one.target, other.target
    if gist_of(one.step) != gist_of(other.step) or (a.role, a.tag, a.type) != (b.role, b.tag, b.type):
        return False
    if one.ticks_a_row != other.ticks_a_row or pattern_of([a.field_name, b.field_name], of_code=True) is None:
        return False
    if one.follows_a_value and other.follows_a_value:
        return True
    if one.gesture.element and one.gesture.element == other.gesture.element:
        return True
    is_named_by_its_value = one.ticks_a_row or (isinstance(one.step, Select) and a.role == "radio")
    if not is_named_by_its_value and _unnumbered(_own_label(a)) != _unnumbered(_own_label(b)):
        return False
    if _unnumbered(" ".join(a.within)) != _unnumbered(" ".join(b.within)):
        return False
    must_line_up = one.enters and not is_named_by_its_value and (in_line or is_wordless(a))
    return not must_line_up or _overlap(a, b, axis=0)


def is_wordless(target: Target) -> bool:
    has_column = any(place.startswith("column: ") for place in target.within)
    return not (label_of(target) or target.hint or target.field_name or has_column)


def share_a_row(one: Target, other: Target) -> bool:
    numbered = [re.match(r".*\d(?=\D)", target.field_name) for target in (one, other)]
    if numbered[0] and numbered[1]:
        return numbered[0][0] == numbered[1][0]
    return _overlap(one, other, axis=1) or any(_DIGITS.search(place) for place in set(one.within) & set(other.within))


def _overlap(one: Target, other: Target, *, axis: int) -> bool:
    if len(one.box) != 4 or len(other.box) != 4:
        return False
    return abs(one.box[axis] - other.box[axis]) * 2 < min(one.box[axis + 2], other.box[axis + 2])


def _own_label(target: Target) -> str:
    """Without the cell of its row that it repeats, as in `Hours for Ada`."""
    label = label_of(target) or target.hint
    repeated = [cell for cell in target.record if cell != label and re.search(r"[^\W\d]", cell) and cell in label]
    return label.replace(max(repeated, key=len), "") if repeated else label


def _unnumbered(text: str) -> str:
    return _DIGITS.sub("0", _PLACEHOLDER.sub("0", text))


def pattern_of(texts: Sequence[str], *, of_code: bool = False) -> str | None:
    """With a `*` for each number in which they differ. None if they differ in more. A code's number may be a hash."""
    if len(texts) == 1:
        return _DIGITS.sub("*", texts[0])
    split = [_TOKEN.split(text) for text in texts]
    if len(set(map(len, split))) > 1:
        return None
    pattern = []
    for tokens in zip(*split, strict=True):
        shapes = {_DIGITS.sub("*", token) for token in tokens}
        if len(set(tokens)) == 1:
            pattern.append(tokens[0])
        elif len(shapes) == 1:
            pattern.append(shapes.pop())
        elif of_code and all(len(token) > 3 and re.fullmatch(r"[0-9a-f]+|(?=.*\d\D+\d)\w+", token) for token in tokens):
            pattern.append("*")
        else:
            return None
    return "".join(pattern)


def for_every_row(targets: Sequence[Target]) -> Target:
    """What the same control of several rows has in common."""
    first = targets[0]

    def common(name: str) -> str:
        found = pattern_of([getattr(each, name) for each in targets], of_code=name not in ("name", "text", "hint"))
        return "" if found is None or templates.names_in(found) else found

    places = (pattern_of(entries) for entries in zip(*(each.within for each in targets), strict=False))
    shared = Target(
        role=first.role, tag=first.tag, type=first.type, despite=first.despite,
        text=common("text"), hint=common("hint"),
        name=first.name if first.role == "radio" else common("name"),
        field_name=common("field_name"), test_id=common("test_id"),
        within=tuple(place for place in places if place and not templates.names_in(place)),
    )  # fmt: skip
    if shared.field_name or len(targets) == 1:
        return shared
    steps = zip(*(each.path.split("/")[::-1] for each in targets), strict=False)
    below_the_row = [each[0] for each in takewhile(lambda each: len(set(each)) == 1, steps)]
    shared = evolve(shared, path="/".join(below_the_row[::-1]))
    return evolve(shared, classes=common("classes")) if is_wordless(shared) else shared


def for_every_round(targets: Sequence[Target]) -> Target:
    """One control that each round uses. Rows come and go around it, so its place and its neighbours do not last."""
    first = targets[0]
    lasting = {name: "" for name in ("id", "test_id", "href", "twin") if len({getattr(t, name) for t in targets}) > 1}
    keeps_near = not label_of(first) and len({each.near for each in targets}) == 1
    return evolve(
        first,
        near=first.near if keeps_near else "",
        record=tuple(cell for cell in first.record if all(cell in each.record for each in targets)),
        selectors=tuple(css for css in first.selectors if all(css in each.selectors for each in targets)),
        box=first.box if len(targets) > 1 and len({each.box for each in targets}) == 1 else (),
        **lasting,  # type: ignore[arg-type]
    )
