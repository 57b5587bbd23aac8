"""The recipe that a step belongs to and the values that fill its templates, as a stack frame.

A run begins with one scope. A `call` makes a new one that sees none of its caller's values. A loop's item makes one
that sees them all, and passes on whatever its steps bind.
"""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

from cdp_replay.effects.calls import operations_of
from cdp_replay.effects.resuming import ResumePoint
from cdp_replay.matching.form_rows import ItemRows
from cdp_replay.player.bindings import Bindings
from cdp_replay.player.callees import Callee
from cdp_replay.player.secret_sources import DeferredSecret
from cdp_replay.recipe import addresses, lists, templates
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.origins import home_of
from cdp_replay.recipe.outputs import template_values
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.steps import Call, ForEach, Step
from cdp_replay.recipe.template_fields import names_used


class SentRequest(Protocol):
    """A request, be it reported or paused."""

    @property
    def method(self) -> str: ...
    @property
    def url(self) -> str: ...
    @property
    def body(self) -> str | None: ...


class Scope:
    def __init__(
        self,
        recipe: Recipe,
        params: Mapping[str, str],
        *,
        path: Path | None = None,
        callees: Mapping[str, Callee] | None = None,
        outputs: dict[str, Any] | None = None,
        deferred: Mapping[str, DeferredSecret] | None = None,
        home: str = "",
        standing: str = "",
    ) -> None:
        """`outputs` is filled in as steps bind them."""
        self.recipe, self.params, self.path, self.callees = recipe, params, path, callees or {}
        self.secrets = frozenset(param.name for param in recipe.params if param.is_secret)
        self.deferred = deferred or {}
        """The secrets that are no part of `params`, since they are fetched for the step that needs them."""
        self.demonstrated = {param.name: param.default for param in recipe.params if param.default is not None}
        self.has_new_inputs = any(params[name] != default for name, default in self.demonstrated.items())
        self.home = home or home_of(recipe, params)
        """The address against which the recipe's paths are read."""
        self.standing = standing
        """How the page stood in which the run went on, as a digest."""
        self.caller: Scope | None = None
        self.item = ""
        """The loop item that the ledger knows a step by."""
        self.is_destructive = False
        """A loop or a call around it is marked so, and that goes for whatever its steps write."""
        self.bindings = Bindings(blank_outputs(recipe) if outputs is None else outputs)
        self.rows: ItemRows | None = None
        """In a loop that fills in a form's rows: which is this item's."""
        self._values = {**_derived_from_lists(recipe, params), **params}
        self._latest: dict[str, Any] = {}
        self._outer: Scope | None = None
        self._item_name = ""
        self._resume_points: dict[str, ResumePoint] = {}

    def for_item(self, loop: ForEach, item: Any, identity: str, index: int, rows: ItemRows | None) -> Scope:
        inner = self._copy()
        inner.rows = rows or self.rows
        inner._outer, inner._item_name, inner.item = self, loop.item, identity
        inner.is_destructive |= loop.destructive
        inner._show(loop.item, item)
        if not (isinstance(item, Mapping) and "index" in item):
            inner._values[f"{loop.item}.index"] = str(index)
        if listed := lists.declared(self.recipe).get(loop.items):
            shown = {f"{loop.item}.{field.name}": field.default for field in listed.fields if field.default}
            inner.demonstrated = self.demonstrated | shown
        return inner

    def for_call(self, call: Call, params: Mapping[str, str], deferred: Mapping[str, DeferredSecret]) -> Scope:
        callee = self.callees[call.id]
        inner = Scope(callee.recipe, params, path=callee.path, callees=self.callees, deferred=deferred)
        inner.caller, inner.item, inner.home = self, self.item, inner.home or self.home
        inner.is_destructive = self.is_destructive or call.destructive
        return inner

    def with_recipe(self, recipe: Recipe) -> Scope:
        """The same values, for a recipe that grows as it runs, as an agent's does."""
        grown = self._copy()
        grown.recipe = recipe
        return grown

    def amend(self, recipe: Recipe, values: Mapping[str, str]) -> None:
        """Go on with a recipe that a person has changed. `values` are for its new parameters."""
        for scope in self._frames():
            new = [param for param in recipe.params if param.name in values]
            scope.recipe, scope.params = recipe, {**scope.params, **values}
            scope.secrets |= {param.name for param in new if param.is_secret}
            scope.demonstrated = scope.demonstrated | {p.name: p.default for p in new if p.default is not None}
        self.learn(values)

    @property
    def values(self) -> Mapping[str, str]:
        """What templates are filled from: the parameters, then outputs and created ids as they come."""
        return self._values

    @property
    def latest(self) -> Mapping[str, Any]:
        """What each name was last given. In a loop, the output of that name gathers every round's list."""
        return self._latest

    @property
    def outputs(self) -> Mapping[str, Any]:
        return self.bindings.outputs

    @property
    def folder(self) -> Path | None:
        return self.path.parent if self.path else None

    @property
    def stack(self) -> list[Scope]:
        """The scope of each recipe that waits for a `call` to return, outermost first, and then this one."""
        return [*(self.caller.stack if self.caller else ()), self]

    def as_shown(self, template: str) -> str:
        """For a message: with this run's values, and the names of its secrets."""
        shown = {name: value[:60] for name, value in self.values.items() if name not in self.secrets}
        return templates.substitute(template, {name: templates.literal(value) for name, value in shown.items()})

    def fill(self, template: str, place: templates.Place = "text") -> str:
        return templates.fill(template, self._values, place)

    def pattern(self, template: str, *, whole: bool = False) -> str:
        """To search a text with or, if `whole`, to match all of one."""
        # After a gap only the first place of the first words is tried. Else each would start a search of the rest.
        return templates.pattern(template if whole or "*" not in template else f"*{template}", self._values)

    def fits(self, shown: Request, sent: SentRequest) -> bool:
        """Whether a request is one of the demonstrated kind."""
        if shown.method != sent.method or shown.operation not in operations_of(sent.method, sent.url, sent.body):
            return False
        return addresses.matches(shown.url, sent.url, self.home, self._values)

    def gives_a_secret(self, step: Step) -> bool:
        return any(not self.secrets.isdisjoint(templates.names_in(template)) for template in step.given)

    def learn(self, values: Mapping[str, str]) -> None:
        """Take in what is no output, such as the id of a record that a step has created."""
        for scope in self._frames():
            scope._values.update(values)

    def bind(self, name: str, value: Any) -> None:
        """Give an output its value. A `file[]` gathers them."""
        if self._gathers_files(name):
            self.bindings.outputs.setdefault(name, []).append(value)
        elif name:
            self.bindings.bind(name, value)
        if name:
            self._show(name, value)

    def unbind(self, name: str) -> None:
        """Hide a value from templates and loops. The output keeps it."""
        for scope in self._frames(name):
            if name in scope._latest:
                for field, _ in template_values(name, scope._latest.pop(name)):
                    scope._values.pop(field, None)

    def list_named(self, name: str) -> Any:
        if name in self._latest and not self._gathers_files(name):
            return self._latest[name]
        holder, _, field = name.partition(".")
        if field and isinstance(self._latest.get(holder), dict):
            return self._latest[holder].get(field)
        return self.outputs.get(name, self._values.get(name))

    @contextlib.contextmanager
    def gathering(self, loop: ForEach) -> Iterator[None]:
        """Around a loop. Its steps see what was last read, and the steps after it all that it read."""
        with self.bindings.gathering(loop.items, self._latest) as read:
            yield
        for name, value in read.items():
            self._show(name, value)

    def progress(self) -> dict[str, Any]:
        """What a later run needs in order to go on from here. It may hold secrets."""
        given = {*self.params, *self.deferred, *_derived_from_lists(self.recipe, self.params)}
        learned = {name: value for name, value in self._values.items() if name not in given}
        return {"values": learned, "outputs": self.outputs}

    def resume(self, point: ResumePoint) -> None:
        self.learn(point.values)
        self.bindings.restore(point.outputs)
        if point.inside:
            self._resume_points[self.recipe.steps[point.done].id] = point.inside

    def take_resume_point(self, call: Call) -> ResumePoint | None:
        """Where the called recipe goes on, if an earlier run stopped inside this call."""
        return self._resume_points.pop(call.id, None)

    def _copy(self) -> Scope:
        other = copy.copy(self)
        other._values, other._latest = dict(self._values), dict(self._latest)
        return other

    def _frames(self, name: str | None = None) -> Iterator[Scope]:
        """This scope and the loops around it, as far out as `name` means the same."""
        yield self
        if self._outer and name != self._item_name:
            yield from self._outer._frames(name)

    def _show(self, name: str, value: Any) -> None:
        self.unbind(name)
        for scope in self._frames(name):
            scope._latest[name] = value
            scope._values.update(template_values(name, value))

    def _gathers_files(self, name: str) -> bool:
        return any(output.name == name and output.type == "file[]" for output in self.recipe.outputs)


def _derived_from_lists(recipe: Recipe, params: Mapping[str, str]) -> dict[str, str]:
    """The counts, columns and sums that the recipe's templates name."""
    declared = [param for param in lists.declared(recipe).values() if param.name in params]
    steps = list(recipe.all_steps()) if declared else []
    names = {*names_used(*steps), *(name for step in steps for name in templates.names_in(step.intent))}
    return dict(pair for param in declared for pair in lists.derived_values(param, params[param.name], names))


def blank_outputs(recipe: Recipe) -> dict[str, Any]:
    return {output.name: [] for output in recipe.outputs if output.type == "file[]"}
