"""What makes a well-typed recipe make sense: each action's fields, the names in templates, unique ids."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cdp_replay import limits
from cdp_replay.recipe.convert import defaults_of
from cdp_replay.recipe.model import Output, Param, Recipe, Step
from cdp_replay.recipe.params import type_fault
from cdp_replay.recipe.places import templates_in
from cdp_replay.recipe.spelling import did_you_mean, shorten
from cdp_replay.recipe.templates import names_in, placeholder


class Fault(NamedTuple):
    holder: object
    field: str
    message: str
    lacks: bool = False
    """It is about something that is missing, which an earlier fault in the same holder may explain."""


TOO_MANY_STEPS = f"A recipe can have {limits.RECIPE_STEPS:,} steps. Split it, and use `call`."

_POINTING = ("click", "download", "check", "drag", "upload", "hover")
_TARGETING = (*_POINTING, "type", "select", "press", "scroll", "extract", "wait", "for_each", "manual")
_ACTIONS_WITH: dict[str, tuple[str, ...]] = {
    "url": ("navigate", "download", "manual"),
    "value": ("type", "select", "upload", "press", "scroll", "manual"),
    "values": ("select", "upload"),
    "option_by": ("select", "type"),
    "checked": ("check",),
    "entry": ("type", "upload"),
    "caret": ("type",),
    "formatted": ("type",),
    "button": _POINTING,
    "clicks": _POINTING,
    "hold_ms": _POINTING,
    "modifiers": (*_POINTING, "press"),
    "bind": ("extract", "download", "call", "for_each", "press"),
    "js": ("extract", "wait"),
    "attribute": ("extract",),
    "columns": ("extract",),
    "network": ("wait",),
    **dict.fromkeys(("items", "item", "next", "limit", "steps"), ("for_each",)),
    **dict.fromkeys(("recipe", "params"), ("call",)),
    **dict.fromkeys(("to", "to_x", "to_y"), ("drag",)),
    **dict.fromkeys(("selector", "alternatives", "hint", "target"), _TARGETING),
}
_TARGET = ("selector", "label", "hint", "target")
_NEEDS: dict[str, tuple[tuple[str, ...], ...]] = {
    **dict.fromkeys(("click", "hover", "check"), (_TARGET,)),
    **dict.fromkeys(("select", "upload"), (_TARGET, ("value", "values"))),
    "navigate": (("url",),),
    "drag": (_TARGET, ("to", "to_x", "to_y")),
    "scroll": (("value", *_TARGET),),
    "type": (("value",),),
    "press": (("value",),),
    "download": ((*_TARGET, "url"),),
    "extract": (("bind",), ("js", *_TARGET)),
    "for_each": (("steps",), ("items", "next")),
    "call": (("recipe",),),
}
_LEAST = {"clicks": 1, "hold_ms": 0, "timeout_ms": 0, "limit": 1, "tab": 1}
_NAME = re.compile(r"[^\s{}=](?:[^{}=\x00-\x1f]{0,98}[^\s{}=])?")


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
        yield from _field_faults(step)
        yield from _value_faults(step)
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
    elif param.type == "choice" and not param.choices:
        yield Fault(param, "type", f"The choice {param.name!r} needs `choices`.", lacks=True)
    elif param.default and (fault := type_fault(param, param.default)):
        yield Fault(param, "default", f"The default of {param.name!r} {fault}")


def _repeats(holders: Sequence[object], field: str, noun: str) -> Iterator[Fault]:
    seen = set()
    for holder in holders:
        if (name := getattr(holder, field)) and name in seen:
            yield Fault(holder, field, f"An earlier {noun} has the {field} {shorten(name)!r} too.")
        seen.add(name)


def _field_faults(step: Step) -> Iterator[Fault]:
    defaults = defaults_of(Step)
    for field, actions in _ACTIONS_WITH.items():
        if step.action not in actions and getattr(step, field) != defaults[field]:
            yield Fault(step, field, f"`{field}` means nothing to `{step.action}`. It is for {', '.join(actions)}.")
    for fields in _NEEDS.get(step.action, ()):
        if all(getattr(step, field) == defaults[field] for field in fields):
            yield Fault(step, fields[0], f"`{step.action}` needs {' or '.join(f'`{f}`' for f in fields)}.", lacks=True)


def _value_faults(step: Step) -> Iterator[Fault]:
    for field, least in _LEAST.items():
        if (number := getattr(step, field)) is not None and number < least:
            yield Fault(step, field, f"`{field}` must be {least} or more.")
    for field in ("click_x", "click_y"):
        if not 0 <= (getattr(step, field) or 0) <= 1:
            yield Fault(step, field, f"`{field}` is a fraction of the target's box, from 0 to 1.")
    if step.value is not None and step.values:
        yield Fault(step, "values", "Give `value` or `values`, not both.")
    if step.action == "for_each" and step.next and step.limit is None:
        yield Fault(step, "next", "`next` needs a `limit`, so that the loop ends on a site whose pages never do.")
    if step.destructive and step.commit is False:
        yield Fault(step, "destructive", "A destructive step is a commit. Remove `commit: false` or `destructive`.")
    if step.action == "press" and step.value == "":
        yield Fault(step, "value", "`press` needs a key, such as Enter or Control+a.")
    if step.action == "scroll" and step.value and not re.fullmatch(r"start|end|-?[0-9.]+|.*\{\{.*", step.value):
        yield Fault(step, "value", "`scroll` goes to start, end or a number of pixels from the top.")


class _Names:
    """Walks the steps in order, knowing which names have a value by then."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._known = {"account", *(param.name for param in recipe.params)}
        self._records: set[str] = set()
        """Names whose values can have fields, as in `{{item.price}}`."""
        self._outputs = {output.name for output in recipe.outputs}
        self._set_by_a_call = self._outputs
        self._bound = {step.bind for step in recipe.all_steps()}
        self._never_bound = [output.name for output in recipe.outputs if output.name not in self._bound][:20]

    def faults(self) -> Iterator[Fault]:
        yield from self._walk(self._recipe.steps)
        if self._recipe.signed_in:
            yield from self._template_faults(self._recipe.signed_in)

    def _walk(self, steps: Sequence[Step]) -> Iterator[Fault]:
        for step in steps:
            # A step's own checks can use the id that its request creates.
            self._known.update(name for sent in (step.verify.requests if step.verify else ()) for name in sent.creates)
            yield from self._template_faults(step)
            if step.action == "for_each":
                yield from self._walk_loop(step)
            if step.action == "call":
                self._known |= self._set_by_a_call
                self._set_by_a_call = set()
            if step.bind:
                yield from self._bind(step)

    def _walk_loop(self, step: Step) -> Iterator[Fault]:
        if step.items and not self._is_known(step.items):
            advice = did_you_mean(step.items, self._known)
            yield Fault(step, "items", f"`items` names {shorten(step.items)!r}, which no earlier step binds.{advice}")
        is_new = step.item not in self._records
        self._records.add(step.item)
        yield from self._walk(step.steps)
        if is_new:
            self._records.discard(step.item)

    def _bind(self, step: Step) -> Iterator[Fault]:
        self._known.add(step.bind)
        self._records.add(step.bind)
        if step.bind not in self._outputs and (advice := did_you_mean(step.bind, self._never_bound)):
            yield Fault(step, "bind", f"`bind` names {shorten(step.bind)!r}, which is not among the outputs.{advice}")

    def _is_known(self, name: str) -> bool:
        return name in self._known or name.partition(".")[0] in self._records

    def _template_faults(self, part: object) -> Iterator[Fault]:
        for holder, field, template in templates_in(part):
            for name in names_in(template):
                if self._is_known(name):
                    continue
                shown = placeholder(shorten(name))
                if name in self._bound or name in self._outputs:
                    yield Fault(holder, field, f"{shown} is used before a step binds it.")
                else:
                    advice = did_you_mean(name, chain(self._records, self._known)) or " Declare it under `params`."
                    yield Fault(holder, field, f"{shown} is not a parameter or an earlier output.{advice}")
