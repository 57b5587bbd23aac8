"""What makes a well-typed recipe make sense: each action's fields, the names in templates, unique ids."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from attrs import NOTHING

from cdp_replay import limits
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import lists
from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.model import Output, Param, Recipe
from cdp_replay.recipe.notation import notation_fault
from cdp_replay.recipe.params import type_fault
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.steps import Call, ForEach, Step, names_bound
from cdp_replay.recipe.template_fields import templates_in
from cdp_replay.recipe.templates import names_in, placeholder


class Fault(NamedTuple):
    holder: object
    field: str
    message: str
    lacks: bool = False
    """It is about something that is missing, which an earlier fault in the same holder may explain."""
    name: str = ""
    """The name in a template that nothing declares, if that is the fault."""


TOO_MANY_STEPS = f"A recipe can have {limits.RECIPE_STEPS:,} steps. Split it, and use `call`."

_NAME = lazy_regex(r"[^\s{}=](?:[^{}=\x00-\x1f]{0,98}[^\s{}=])?")


def is_name(text: str) -> bool:
    """Whether a parameter or an output can be called this."""
    return _NAME.fullmatch(text) is not None


def faults_in(recipe: Recipe) -> Iterator[Fault]:
    """Everything that is wrong with the recipe's meaning."""
    if not recipe.steps:
        yield Fault(recipe, "steps", "A recipe needs at least one step.", lacks=True)
    steps = list(recipe.all_steps())
    if len(steps) > limits.RECIPE_STEPS:
        yield Fault(recipe, "steps", TOO_MANY_STEPS)
        return
    yield from _declaration_faults(recipe)
    yield from _repeats(steps, "id", "step")
    for step in steps:
        yield from _step_faults(step)
    yield from _Names(recipe).faults()


def _declaration_faults(recipe: Recipe) -> Iterator[Fault]:
    yield from _repeats(recipe.params, "name", "parameter")
    yield from _repeats(recipe.outputs, "name", "output")
    declared: tuple[Param | Output, ...] = (*recipe.params, *recipe.outputs)
    for holder in declared:
        if not is_name(holder.name):
            yield Fault(holder, "name", "A name is 1 to 100 characters, without {, }, = or a space at either end.")
    for param in recipe.params:
        yield from _param_faults(param)
    names = {param.name for param in recipe.params}
    for name in recipe.key or ():
        if name not in names:
            yield Fault(
                recipe, "key", f"`key` names {shorten(name)!r}, which is no parameter.{did_you_mean(name, names)}"
            )
    viewport = recipe.context.viewport if recipe.context else ""
    if viewport and not re.fullmatch(r"[1-9][0-9]{0,4}x[1-9][0-9]{0,4}", viewport):
        yield Fault(recipe.context, "viewport", "`viewport` is a width and a height, such as 1280x800.")


def _param_faults(param: Param) -> Iterator[Fault]:
    if param.is_secret and param.default:
        yield Fault(param, "default", f"The secret {param.name!r} cannot have a default. Give it when you replay.")
    elif param.type == "list" or param.fields:
        yield from _list_faults(param)
    elif fault := notation_fault(param):
        yield Fault(param, "notation", f"The notation of {param.name!r} {fault}")
    elif param.type == "choice" and not (param.choices or param.offered):
        yield Fault(param, "type", f"The choice {param.name!r} needs `choices`.", lacks=True)
    elif param.default and (fault := type_fault(param, param.default)):
        yield Fault(param, "default", f"The default of {param.name!r} {fault}")


def _list_faults(param: Param) -> Iterator[Fault]:
    if param.type != "list":
        yield Fault(param, "fields", "`fields` is for a parameter of `type: list`.")
        return
    if not param.fields:
        yield Fault(param, "type", f"The list {param.name!r} needs `fields`, each with a `name`.", lacks=True)
        return
    yield from _repeats(param.fields, "name", "field")
    for field in (param, *param.fields):
        if field.is_secret or (field is not param and field.type == "list"):
            yield Fault(field, "type", "A list holds no secret and no other list. Make that a parameter of its own.")
        elif not is_name(field.name):
            yield Fault(field, "name", "A name is 1 to 100 characters, without {, }, = or a space at either end.")
        elif field is not param:
            yield from _param_faults(field)
    if param.default and (fault := type_fault(param, param.default)):
        yield Fault(param, "default", f"The default of {param.name!r} {fault}")


def _repeats(holders: Sequence[object], field: str, noun: str) -> Iterator[Fault]:
    seen = set()
    for holder in holders:
        if (name := getattr(holder, field)) and name in seen:
            yield Fault(holder, field, f"An earlier {noun} has the {field} {shorten(name)!r} too.")
        seen.add(name)


def _step_faults(step: Step) -> Iterator[Fault]:
    cls: type = type(step)
    defaults = defaults_of(cls)
    for fields in step.needs:
        # A field with no default is missing when it is empty.
        if all(
            getattr(step, name) in ((defaults[name],) if defaults[name] is not NOTHING else ("", ())) for name in fields
        ):
            yield Fault(step, fields[0], lacking(step.action, fields), lacks=True)
    for field, message in step.faults():
        yield Fault(step, field, message, lacks=getattr(step, field) == "")


def lacking(action: str, fields: Sequence[str]) -> str:
    return f"`{action}` needs {' or '.join(f'`{name}`' for name in fields)}."


class _Names:
    """Walks the steps in order, knowing which names have a value by then."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._known = {"account", *(param.name for param in recipe.params)}
        self._lists = lists.declared(recipe)
        self._fields: dict[str, set[str]] = {}
        """By the name of a loop's item, all that it has, where its list declares that."""
        self._loops = 0
        self._records: set[str] = set()
        """Names whose values can have fields, as in `{{item.price}}`."""
        self._outputs = {output.name for output in recipe.outputs}
        self._set_by_a_call = self._outputs
        self._bound = names_bound(recipe.all_steps())
        self._never_bound = [output.name for output in recipe.outputs if output.name not in self._bound][:20]

    def faults(self) -> Iterator[Fault]:
        yield from self._walk(self._recipe.steps)
        if self._recipe.signed_in:
            yield from self._template_faults(self._recipe.signed_in)

    def _walk(self, steps: Sequence[Step]) -> Iterator[Fault]:
        for step in steps:
            # A step's own checks can use the id that its request creates.
            self._known.update(step.created_ids, step.created_outputs)
            yield from self._template_faults(step)
            for key in ("in_row", "adds_row") if not self._loops else ():
                if getattr(step, key):
                    yield Fault(step, key, f"`{key}` is for a step inside a `for_each`.")
            if isinstance(step, ForEach):
                yield from self._walk_loop(step)
            if isinstance(step, Call):
                self._known |= self._set_by_a_call
                self._set_by_a_call = set()
            if step.output:
                yield from self._bind(step)

    def _walk_loop(self, step: ForEach) -> Iterator[Fault]:
        if step.items and not self._is_known(step.items):
            advice = did_you_mean(step.items, self._known)
            yield Fault(step, "items", f"`items` names {shorten(step.items)!r}, which no earlier step binds.{advice}")
        is_new = step.item not in self._records
        self._records.add(step.item)
        outer, self._loops = self._fields, self._loops + 1
        self._fields = {name: fields for name, fields in outer.items() if name != step.item}
        if listed := self._lists.get(step.items):
            self._fields[step.item] = {f"{step.item}.{name}" for name in ("index", *(f.name for f in listed.fields))}
        yield from self._walk(step.steps)
        self._fields, self._loops = outer, self._loops - 1
        if is_new:
            self._records.discard(step.item)

    def _bind(self, step: Step) -> Iterator[Fault]:
        self._known.add(step.output)
        self._records.add(step.output)
        if step.output not in self._outputs and (advice := did_you_mean(step.output, self._never_bound)):
            yield Fault(step, "bind", f"`bind` names {shorten(step.output)!r}, which is not among the outputs.{advice}")

    def _is_known(self, name: str) -> bool:
        holder, dot, _ = name.partition(".")
        if dot and holder in self._fields:
            return name in self._fields[holder]
        is_derived = any(lists.is_derived(param, name) for param in self._lists.values())
        return name in self._known or holder in self._records or is_derived

    def _template_faults(self, part: object) -> Iterator[Fault]:
        for holder, field, template in templates_in(part):
            for name in names_in(template):
                if self._is_known(name):
                    continue
                shown = placeholder(shorten(name))
                if name in self._bound or name in self._outputs:
                    yield Fault(holder, field, f"{shown} is used before a step binds it.")
                else:
                    known = chain(self._records, self._known, *self._fields.values())
                    advice = did_you_mean(name, known) or " Declare it under `params`."
                    message = f"{shown} is not a parameter or an earlier output.{advice}"
                    yield Fault(holder, field, message, name=name)
