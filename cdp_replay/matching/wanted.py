"""What a step is looking for, once its parameters are in."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, Literal

from attrs import evolve, frozen

from cdp_replay.matching.words import (
    Closeness,
    amount_values,
    closeness,
    has_word_beginning,
    is_stable_id,
    plain,
    stable_text,
)
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Extract, Step, TargetedStep, Upload
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.recipe.templates import fill, literal, names_in, only_name

Stakes = Literal["plain", "commit", "destructive"]

_NAMED_BY_LABEL = frozenset(
    {"table", "grid", "list", "region", "status", "textbox", "searchbox", "combobox", "spinbutton"}
)


@frozen(kw_only=True)
class Sought:
    """A text that was searched for, and how the demonstrated result held what was searched for then."""

    value: str
    was: str
    closeness: Closeness
    cell: int | None
    """Which cell of the record held it. None for the control's own name."""
    may_be_cut_short: bool = False
    """It is searched for by the first letters of a word, as the demonstrated text was."""


@frozen(kw_only=True)
class Search:
    sought: tuple[Sought, ...]
    demonstrated: Target
    is_spelled_out: bool
    """The target's name and keys have all that is sought, so whatever is just as they say is the one."""


@frozen(kw_only=True)
class Wanted:
    target: Target
    stakes: Stakes = "plain"
    keys: tuple[str, ...] = ()
    """The record's cells that a parameter names."""
    layout: tuple[str, ...] = ()
    """The recorded cells, with the keys in their places."""
    named: bool = False
    """A parameter says which record or control is meant, so the record's other cells may differ."""
    label_values: tuple[str, ...] = ()
    """The parameters' values inside the target's own name."""
    completing: str = ""
    """The typed text, where it asks for another suggestion than the recorded one."""
    search: Search | None = None
    """Set where other texts were searched for than in the demonstration."""
    agreed: frozenset[Decimal] = frozenset()
    """Amounts that the step's terms check, which reports a change to them better than a refusal would."""
    hidden_will_do: bool = False

    @property
    def observed(self) -> bool:
        """A recorded fingerprint is complete, so what it leaves out was not there."""
        return bool(self.target.path or self.target.box)


def stakes_of(step: Step) -> Stakes:
    return "destructive" if step.destructive else "commit" if step.may_commit else "plain"


def wanted_by(
    step: TargetedStep,
    values: Mapping[str, str],
    stakes: Stakes = "plain",
    demonstrated: Mapping[str, str] | None = None,
) -> Wanted:
    """`demonstrated` holds the values that the step was recorded with, where they are known."""
    recorded = _with_own_record(step.target or Target(), values)
    if typed := _text_to_complete(recorded, values, demonstrated):
        return _suggestion_for(typed, recorded, values, stakes)
    label = recorded.name or recorded.text
    keys = _key_cells(recorded.record, values)
    naming = [
        name for text in (label, *keys) for name in names_in(text) if text in keys or _identifies(values.get(name, ""))
    ]
    target = evolve(
        recorded,
        name=fill(recorded.name, values),
        text=fill(recorded.text, values),
        near=fill(recorded.near, values),
        hint=fill(recorded.hint, values),
        href=fill(recorded.href, values),
        record=tuple(fill(cell, values) for cell in recorded.record),
        heading=tuple(fill(value, values) for value in recorded.heading),
        holds=tuple(fill(value, values) for value in recorded.holds),
        within=tuple(fill(entry, values) for entry in recorded.within),
        selectors=(*([fill(step.selector, values, "selector")] if step.selector else []), *recorded.selectors),
    )
    filled_keys = tuple(fill(cell, values) for cell in keys)
    search = _search_for(recorded, values, demonstrated or {}, naming)
    if search or any(values.get(name) != (demonstrated or {}).get(name) for name in naming):
        target = _for_another_record(target, recorded, filled_keys)
    if _reads_a_value(step):
        target = _without_values(target, filled_keys)
    return Wanted(
        target=target,
        stakes=stakes,
        keys=filled_keys,
        layout=tuple(fill(cell, values) for cell in recorded.record),
        named=bool(naming or search),
        search=search,
        label_values=tuple(values[name] for name in names_in(label)),
        agreed=frozenset(amount for term in step.terms.values() for amount in amount_values(fill(term, values))),
        hidden_will_do=isinstance(step, Extract) or (isinstance(step, Upload) and target.type in ("file", "")),
    )


def _with_own_record(target: Target, values: Mapping[str, str]) -> Target:
    """A loop's item that was demonstrated means the very record that it meant then, and no namesake."""
    shown = {key: cells for key, *cells in (each.split("\t") for each in target.records)}
    keys = (fill(cell, values) for cell in target.record if shown and only_name(cell))
    if not (cells := next(filter(None, map(shown.get, keys)), None)):
        return target
    return evolve(target, name=literal(fill(target.name, values)), record=tuple(map(literal, cells)), holds=())


def _search_for(
    recorded: Target, values: Mapping[str, str], demonstrated: Mapping[str, str], naming: Collection[str]
) -> Search | None:
    """With the demonstrated texts, the person's own choice among the results stands."""
    names = {name for template in recorded.holds for name in names_in(template)}
    if not names:
        return None
    texts = [fill(text, values) for text in (recorded.name, recorded.text, *recorded.record)]
    is_held = all(any(has_word_beginning(text, fill(each, values)) for text in texts) for each in recorded.holds)
    if is_held and all(plain(values[name]) == plain(demonstrated.get(name, "")) for name in names):
        return None
    shown = {**values, **demonstrated}
    old = rewrite_templates(recorded, lambda template, _: fill(template, shown))
    sought = []
    for template in recorded.holds:
        was = fill(template, shown)
        places = [(old.name or old.text, None), *((cell, index) for index, cell in enumerate(old.record))]
        text, cell = max(places, key=lambda place: (closeness(place[0], was), has_word_beginning(place[0], was)))
        value, held = fill(template, values), closeness(text, was)
        # A longer text is meant as a whole name, and a number that goes on is another number.
        is_short = not held and len(value.split()) <= len(was.split()) and value.strip()[-1:].isalpha()
        least = held or Closeness.WORDS
        sought.append(Sought(value=value, was=was, closeness=least, cell=cell, may_be_cut_short=is_short))
    return Search(sought=tuple(sought), demonstrated=old, is_spelled_out=names <= set(naming))


def _text_to_complete(recorded: Target, values: Mapping[str, str], demonstrated: Mapping[str, str] | None) -> str:
    typed = fill(recorded.completes, values).strip()
    if not typed:
        return ""
    is_new = any(values[name] != (demonstrated or {}).get(name, values[name]) for name in names_in(recorded.completes))
    return typed if is_new or not has_word_beginning(fill(recorded.name or recorded.text, values), typed) else ""


def _suggestion_for(typed: str, recorded: Target, values: Mapping[str, str], stakes: Stakes) -> Wanted:
    label = recorded.name or recorded.text
    label = fill(label, values) if names_in(label) else typed
    target = Target(
        role=recorded.role,
        name=label if recorded.name else "",
        text="" if recorded.name else label,
        within=tuple(fill(entry, values) for entry in recorded.within),
        tag=recorded.tag,
        classes=recorded.classes,
        path=recorded.path,
    )
    return Wanted(target=target, stakes=stakes, named=True, label_values=(typed,), completing=typed)


def _reads_a_value(step: TargetedStep) -> bool:
    """What a recorded element said is then the value, which is expected to change. A parameter in it is no value."""
    target = step.target
    return (
        isinstance(step, Extract)
        and target is not None
        and bool(target.path)
        and not names_in(target.name + target.text)
    )


def is_a_cell(target: Target) -> bool:
    """Whether its row and its column say which it is."""
    has_column = any(entry.startswith("column") for entry in target.within)
    return target.role in ("cell", "gridcell", "") and has_column and bool(target.record)


def _without_values(target: Target, keys: tuple[str, ...]) -> Target:
    """The figures beside a figure change too."""
    record = [
        cell for index, cell in enumerate(target.record) if index == 0 or cell in keys or not re.search(r"\d", cell)
    ]
    name = target.name if target.role in _NAMED_BY_LABEL else ""
    return evolve(target, name=name, text="", href="", record=tuple(record))


def _identifies(value: str) -> bool:
    """A name or a reference can say which record is meant. An amount or a quantity cannot."""
    return bool(re.search(r"[^\W\d]|\d{4}(?![.,]\d)", value))


def _key_cells(record: tuple[str, ...], values: Mapping[str, str]) -> list[str]:
    templated = [
        cell
        for index, cell in enumerate(record)
        if any(
            (index == 0 and not amount_values(fill(cell, values))) or _identifies(values.get(name, ""))
            for name in names_in(cell)
        )
    ]
    # A cell that only mentions a value says nothing more than the cell that is that value.
    whole = {only_name(cell) for cell in templated}
    return [cell for cell in templated if only_name(cell) or not whole.issuperset(names_in(cell))]


def _for_another_record(target: Target, recorded: Target, keys: tuple[str, ...]) -> Target:
    """Drop whatever described the demonstration's own record: it would favour a namesake that resembles it."""
    return evolve(
        target,
        record=keys,
        near=target.near if names_in(recorded.near) else "",
        text=target.text if names_in(recorded.text) or not target.name else "",
        hint=target.hint if names_in(recorded.hint) or not (target.name or target.text) else "",
        href="",
        id="",
        test_id=target.test_id if is_stable_id(target.test_id) and not names_in(recorded.name) else "",
        selectors=(),
        box=(),
    )


def query_for(step: TargetedStep, values: Mapping[str, str], thorough: bool = False) -> dict[str, Any]:
    """The argument of the page's `describe.candidates`."""
    if step.target is None:
        selector = fill(step.selector, values, "selector")
        return {
            "selector": selector,
            "alternatives": step.alternatives,
            "hint": fill(step.hint, values),
            "label": fill(step.label, values),
            "thorough": thorough,
        }
    wanted = wanted_by(step, values)
    clues = [cell for cell in wanted.target.record if stable_text(cell) == cell.casefold() and not amount_values(cell)]
    any_words = (_reads_a_value(step) or (is_a_cell(step.target) and not step.target.text)) and not wanted.target.name
    target = {**to_plain(wanted.target), "any_words": any_words}
    target["any_count"] = re.search(r".\(\d[^()]*\)$", wanted.target.name or wanted.target.text) is not None
    return {"target": target, "clue": clues[0] if clues else "", "thorough": thorough}
