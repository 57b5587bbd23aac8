"""The one loop that stands for several rounds: its steps, its list's fields and the demonstrated items."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any

from attrs import evolve, frozen

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.loops import likeness
from cdp_replay.compiler.loops.likeness import ShownStep
from cdp_replay.compiler.loops.rounds import Column, Rounds
from cdp_replay.compiler.values import slug
from cdp_replay.effects.calls import demonstrated_writes
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.words import amount_values, stable_text
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.notation import example_in, page_order
from cdp_replay.recipe.parts import Condition, Target, Verify
from cdp_replay.recipe.steps import Click, ForEach, Step, TargetedStep, Upload
from cdp_replay.recipe.template_fields import rewrite_templates
from cdp_replay.text.numbers import decimal_mark


class NoLoop(Exception):
    """The rounds are not one group of steps done again, or no loop can stand for them."""


@frozen
class InferredList:
    param: Param
    replaced: Mapping[str, Sequence[Mapping[int, str]]]
    """By field: for each step that enters it, the parameter that each round had."""

    @property
    def former_names(self) -> set[str]:
        return {name for steps in self.replaced.values() for rounds in steps for name in rounds.values()}


def loop_of(rounds: Rounds, params: Mapping[str, Param], taken: Collection[str]) -> tuple[ForEach, InferredList]:
    """`taken` are the names in use. Raises NoLoop."""
    return _Body(rounds, params, taken).loop()


def free_name(wanted: str, taken: Collection[str]) -> str:
    return next(
        name for number in range(1, len(taken) + 2) if (name := f"{wanted}_{number}".removesuffix("_1")) not in taken
    )


class _Body:
    def __init__(self, rounds: Rounds, params: Mapping[str, Param], taken: Collection[str]) -> None:
        self._rounds, self._params, self._columns = rounds, params, rounds.columns
        self._anchor = rounds.rest[0]
        self._key = _key_of(self._anchor) if _first(self._anchor).ticks_a_row else None
        self._in_rows = [column for column in self._columns if not self._key and self._is_in_rows(column)]
        self._fields: dict[str, Param] = {}
        self._items: list[dict[str, str]] = [{} for _ in range(rounds.count)]
        self._replaced: dict[str, list[dict[int, str]]] = {}
        self._name = free_name(self._wanted_name(), taken)
        singular = self._name.removesuffix("s")
        self._item = free_name(singular if singular not in ("", self._name) else "item", {*taken, self._name})

    def loop(self) -> tuple[ForEach, InferredList]:
        if self._key:
            self._add_field(Param(name="name", default=self._key[0]), self._key)
        fields = [self._field_of(column) for column in self._columns]
        adding = self._adding()
        self._require_repetition(has_add=bool(adding))
        steps = [self._step(column, field) for column, field in zip(self._columns, fields, strict=True)]
        steps = [evolve(s, adds_row=True) if c in adding else s for s, c in zip(steps, self._columns, strict=True)]
        place = _first(self._in_rows[0] if self._in_rows else self._anchor).step
        loop = ForEach(
            items=self._name, item=self._item, steps=tuple(steps), page=place.page, frame=place.frame, tab=place.tab,
            blank_rows=min(self._rounds.between[0]) if self._rounds.between else 0,
        )  # fmt: skip
        default = lists.as_json({name: item.get(name, "") for name in self._fields} for item in self._items)
        param = Param(name=self._name, type="list", default=default, fields=tuple(self._fields.values()))
        return loop, InferredList(param, self._replaced)

    def _wanted_name(self) -> str:
        anchor = _first(self._anchor)
        if self._key:
            return "rows"
        numbered = re.match(r"(?:.*\W)?([^\W\d]+?)[\W_]{1,40}\d+[\W_]+[^\W\d]", anchor.target.field_name)
        return (numbered and slug(numbered[1])) or ("files" if isinstance(anchor.step, Upload) else "items")

    def _is_in_rows(self, column: Column) -> bool:
        """Whether each round acted on another element, which stood beside those of the other rounds."""
        shown = list(column.values())
        if not shown[0].step.fingerprint or shown[0].follows_a_value:
            return False
        if len(shown) == 1:
            (number,) = column
            beside = self._anchor[number - (column in self._rounds.between)].target
            return shown[0].enters or likeness.share_a_row(shown[0].target, beside)
        if len({each.gesture.element for each in shown}) == 1 and shown[0].gesture.element:
            return False
        marks = ["name", "field_name", "twin", "record", "within", "test_id"]
        marks += ["path", "near"] if shown[0].enters else []
        return any(len({getattr(each.target, mark) for each in shown}) > 1 for mark in marks)

    def _field_of(self, column: Column) -> str | None:
        names = {number: each.param for number, each in column.items() if each.param and each.param in self._params}
        if not names:
            return None
        if len(names) < len(column) or any(self._params[name].is_secret for name in names.values()):
            raise NoLoop
        field = next((field for field, steps in self._replaced.items() if names in steps), None)
        if field is None or not re.search(r"[^\W\d]", self._params[names[min(names)]].default or ""):
            own = [self._params[name] for name in names.values()]
            field = self._add_field(_field_for(own), {n: self._params[name].default or "" for n, name in names.items()})
            for item in self._items if own[0].type == "boolean" else ():
                item.setdefault(field, str(self._clears_a_box(column)).lower())
        self._replaced.setdefault(field, []).append(names)
        return field

    def _clears_a_box(self, column: Column) -> bool:
        """Then the box comes ticked, and a round that left it alone meant that."""
        param = self._params[_first(column).param or ""]
        return (param.type, param.default) == ("boolean", "false")

    def _add_field(self, field: Param, values: Mapping[int, str]) -> str:
        name = free_name(field.name, {*self._fields, "index", "count"})
        self._fields[name] = evolve(field, name=name)
        for number, value in values.items():
            self._items[number][name] = value
        return name

    def _adding(self) -> list[Column]:
        """The steps that bring each round's row."""
        between = self._rounds.between
        in_rows = [column for column in self._in_rows if column not in between]
        entered = next((column for column in in_rows if _first(column).enters), None)
        if entered is None:
            if between:
                raise NoLoop
            return []
        earlier = self._columns[: self._columns.index(entered)]

        def brings_the_row(column: Column) -> bool:
            return all(n in entered and entered[n].gesture.drawn >= each.gesture.at for n, each in column.items())

        if not between:
            return [column for column in earlier if not _first(column).enters and brings_the_row(column)][:1]
        # A row that was only hidden has no time of its own.
        if not any(brings_the_row(c) or (isinstance(_first(c).step, Click) and _first(c).step.verify) for c in between):
            raise NoLoop
        return list(between)

    def _require_repetition(self, *, has_add: bool) -> None:
        """Steps can be alike by chance, so each kind of loop needs a sign of its own."""
        rounds, anchor = self._rounds, _first(self._anchor)
        whole = [column for column in self._columns if len(column) == rounds.count]
        partial = [column for column in (*rounds.lead, *rounds.rest) if column not in whole]
        steps = [each.step for column in self._columns for each in column.values()]
        if any(step.signs_in or step.output or step.runs_steps or not step.sends_input for step in steps):
            raise NoLoop
        if any(column not in self._in_rows or not _first(column).param for column in partial):
            raise NoLoop
        fields = sum(bool(_first(column).param) for column in whole)
        if self._key:
            holds = True
        elif any(_first(column).enters for column in self._in_rows):
            holds = self._are_blank_rows() and (has_add or fields > 1 or (fields == 1 and self._rows_came()))
        elif isinstance(anchor.step, Upload):
            holds = True
        else:
            takes_it = any(not _first(c).enters and not _first(c).follows_a_value for c in rounds.rest)
            stores = any(step.commit for step in steps)
            leaves = any(step.verify and (step.verify.loads or step.verify.url) for step in steps)
            holds = takes_it and self._is_emptied() and (fields > 1 if stores else not leaves)
        if not (holds and self._fields):
            raise NoLoop

    def _rows_came(self) -> bool:
        """Each row appeared only once the one before had been begun."""
        return all(self._anchor[n].gesture.drawn >= self._anchor[n - 1].gesture.at for n in range(1, len(self._anchor)))

    def _are_blank_rows(self) -> bool:
        """Rows that hold something, or that each have a caption, are records to edit and not room for items."""
        shown = list(next(column for column in self._in_rows if _first(column).enters).values())
        if len({each.gesture.element or each.source.id for each in shown}) < len(shown):
            return False
        held = {each.source.before for each in shown if isinstance(each.source, ev.Text)}
        captions = [set(re.findall(r"[^\W\d]{2,}", _literal_words(each.target.record))) for each in shown]
        has_captions = any(not (one <= other or other <= one) for one, other in pairwise(captions))
        return len(held) < 2 and not re.search(r"[^\W\d]", "".join(held)) and not has_captions and self._are_next(shown)

    def _are_next(self, shown: Sequence[ShownStep]) -> bool:
        """Whether no row was passed over, as far as their numbers tell. A long number is an id or a time."""
        numbers = [re.findall(r"(?<![^\W_])\d{1,3}(?![^\W_])", each.target.field_name) for each in shown]
        is_counted = len(shown) == self._rounds.count and not any(
            re.search(r"\d\w{3}", e.target.field_name) for e in shown
        )
        steps = {int(b) - int(a) for one, other in pairwise(numbers) for a, b in zip(one, other, strict=False)}
        were_there = shown[-1].gesture.drawn < shown[0].gesture.at
        return not (is_counted and were_there) or steps <= {0, 1}

    def _is_emptied(self) -> bool:
        """Typing over what the last round typed is a correction or another search, unless the page took that."""
        typed = [
            [each.source for each in column.values() if isinstance(each.source, ev.Text)] for column in self._columns
        ]
        typed = [texts for texts in typed if texts]
        return not typed or any(
            all(text.before == "" and text.control != "editor" for text in texts) for texts in typed
        )

    def _step(self, column: Column, field: str | None) -> Step:
        own = {number: self._in_item_terms(each.step, number) for number, each in column.items()}
        steps = list(own.values())
        if len({(step.dialogs, tuple(step.terms.items())) for step in steps}) > 1:
            raise NoLoop
        changes: dict[str, Any] = {"id": "", "intent": "", "verify": _checks_for_all(steps), "untouched": {}}
        if field:
            changes["value"] = value = templates.placeholder(f"{self._item}.{field}")
            if len(column) < self._rounds.count:
                changes["unless" if self._clears_a_box(column) else "when"] = Condition(value=value)
        if isinstance(steps[0], TargetedStep) and steps[0].target:
            changes |= {"target": self._target(column, own), "in_row": column in self._in_rows}
            changes["quick"] = all(isinstance(step, TargetedStep) and step.quick for step in steps)
            changes["scroll_in"] = max(step.scroll_in for step in steps if isinstance(step, TargetedStep))
        # Keys are right for any field, and one round may have been the only one to show that they are needed.
        return evolve(next((step for step in steps if getattr(step, "entry", "") == "keys"), steps[0]), **changes)

    def _target(self, column: Column, own: Mapping[int, Step]) -> Target:
        targets = {number: step.fingerprint or Target() for number, step in own.items()}
        if self._key and all(self._key[n] in (label_of(t), *t.record) for n, t in targets.items()):
            return _for_any_record(targets, self._key, f"{self._item}.name")
        if column not in self._in_rows:
            return likeness.for_every_round(list(targets.values()))
        elements = {each.gesture.element for each in column.values()}
        same = (c for c in self._in_rows if elements <= {each.gesture.element for each in c.values()} - {0})
        return likeness.for_every_row([each.target for each in max([column, *same], key=len).values()])

    def _in_item_terms(self, step: Step, number: int) -> Step:
        """What the page echoed of another round may be any text."""
        rounds = [(field, names) for field, steps in self._replaced.items() for names in steps]
        terms = {name: "*" for _, names in rounds for name in names.values()}
        terms |= {names[number]: templates.placeholder(f"{self._item}.{f}") for f, names in rounds if number in names}
        return rewrite_templates(step, lambda template, _: templates.substitute(template, terms))


def _first(column: Column) -> ShownStep:
    return next(iter(column.values()))


def _literal_words(cells: Sequence[str]) -> str:
    return " ".join(cell for cell in cells if not templates.names_in(cell))


def _field_for(params: Sequence[Param]) -> Param:
    """Its default shows the page's notation, so it is the value that shows the most of that."""

    def shows_notation(param: Param) -> bool:
        text = example_in(param)
        return bool(decimal_mark(text) if param.type == "number" else param.type == "date" and page_order(text))

    model = next(filter(shows_notation, params), params[0])
    name = re.sub(r"_?\d+", "", params[0].name).strip("_") or "value"
    if len({param.type for param in params}) > 1:
        return Param(name=name, default=params[0].default)
    return evolve(model, name=name, offered=tuple(dict.fromkeys(o for param in params for o in param.offered)))


def _key_of(ticks: Column) -> dict[int, str]:
    """By the round, the first cell that tells the ticked rows apart and could name one. Else the box's own label."""
    targets = [each.target for each in ticks.values()]
    for place, cells in enumerate(zip(*(target.record for target in targets), strict=False)):
        labels = {label_of(target).replace(cell, "") for target, cell in zip(targets, cells, strict=True)}
        can_name = all(
            "{{" not in cell and not amount_values(cell) and (place == 0 or re.search(r"[^\W\d]", stable_text(cell)))
            for cell in cells
        )
        if can_name and len(set(cells)) == len(cells) and likeness.pattern_of([*labels, *labels]) is not None:
            return dict(zip(ticks, cells, strict=True))
    names = [target.name for target in targets]
    if len(set(names)) < len(names) or "{{" in "".join(names) or likeness.pattern_of(names) is not None:
        raise NoLoop
    return dict(zip(ticks, names, strict=True))


def _for_any_record(targets: Mapping[int, Target], key: Mapping[int, str], name: str) -> Target:
    first, slot = targets[0], templates.placeholder(name)
    labels = {templates.generalize_template(target.name, {name: key[number]}) for number, target in targets.items()}
    shared = likeness.for_every_round(list(targets.values()))
    shared = evolve(shared, name=labels.pop() if len(labels) == 1 else "", near="", box=(), twin="", selectors=())
    if len({target.field_name for target in targets.values()}) > 1:
        shared = evolve(shared, field_name="")
    if key[0] not in first.record:
        return evolve(shared, record=())
    shown = (
        "\t".join([key[number], *(cell for cell in target.record if "{{" not in cell)])
        for number, target in targets.items()
    )
    return evolve(shared, record=tuple(slot if cell == key[0] else cell for cell in first.record), records=tuple(shown))


def _checks_for_all(steps: Sequence[Step]) -> Verify | None:
    """What every round caused. A read that only some did is waited for if it starts."""
    checks = [step.verify or Verify() for step in steps]
    writes = {tuple((each.method, each.url, each.operation) for each in demonstrated_writes(step)) for step in steps}
    lasting = {(each.text, each.exists, each.url, each.loads, each.opens_tab, each.closes_tab) for each in checks}
    if len(writes) > 1 or len(lasting) > 1 or any(sent.creates for each in checks for sent in each.requests):
        raise NoLoop
    requests = list(checks[0].requests)
    called = [{(each.method, each.url, each.operation): each for each in own.requests} for own in checks]
    for call, request in {call: each for own in called for call, each in own.items()}.items():
        if call not in called[0]:
            requests.append(request)
    for place, request in enumerate(requests):
        own = [each.get((request.method, request.url, request.operation)) for each in called]
        sends = tuple(sent for sent in request.sends if all(each and sent in each.sends for each in own))
        requests[place] = evolve(request, optional=any(each is None or each.optional for each in own), sends=sends)
    keeps_text = steps[0].commit or len({each.shows for each in checks}) == 1
    merged = evolve(
        checks[0],
        requests=tuple(requests),
        shows=checks[0].shows if keeps_text else "",
        redraws=all(each.redraws for each in checks),
        record=None,
    )
    return None if merged == Verify() else merged
