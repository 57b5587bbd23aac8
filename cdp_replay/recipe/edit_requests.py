"""Edits of steps and parameters as values, for callers that get them as JSON: the panel, an agent and a model."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from attrs import evolve, field, frozen

from cdp_replay.errors import UsageError
from cdp_replay.recipe import converter, edit, step_edits
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.step_edits import StepRef

if TYPE_CHECKING:
    from cattrs import Converter


@frozen(kw_only=True)
class Edit:
    def apply(self, recipe: Recipe) -> Recipe:
        raise NotImplementedError


@frozen(kw_only=True)
class StepEdit(Edit):
    step: StepRef


@frozen(kw_only=True)
class AddStep(Edit):
    fields: Mapping[str, Any]
    after: StepRef | None = None

    def apply(self, recipe: Recipe) -> Recipe:
        return step_edits.add_step(recipe, self.fields, after=self.after)


@frozen(kw_only=True)
class ChangeStep(StepEdit):
    fields: Mapping[str, Any] = field(factory=dict)

    def apply(self, recipe: Recipe) -> Recipe:
        return step_edits.change_step(recipe, self.step, self.fields)


@frozen(kw_only=True)
class DeleteStep(StepEdit):
    def apply(self, recipe: Recipe) -> Recipe:
        return step_edits.delete_step(recipe, self.step)


@frozen(kw_only=True)
class MoveStep(StepEdit):
    position: int

    def apply(self, recipe: Recipe) -> Recipe:
        return step_edits.move_step(recipe, self.step, self.position)


@frozen(kw_only=True)
class MakeParam(StepEdit):
    param: str
    text: str = ""
    fields: Mapping[str, Any] = field(factory=dict)

    def apply(self, recipe: Recipe) -> Recipe:
        kind = {"type": self.fields["type"]} if self.fields.get("type") == "boolean" else {}
        made = edit.make_param(recipe, self.step, self.param, text=self.text, **kind)
        return edit.change_param(made, self.param, self.fields)


@frozen(kw_only=True)
class MakeLiteral(Edit):
    param: str

    def apply(self, recipe: Recipe) -> Recipe:
        return edit.make_literal(recipe, self.param)


@frozen(kw_only=True)
class ChangeParam(Edit):
    param: str
    fields: Mapping[str, Any] = field(factory=dict)

    def apply(self, recipe: Recipe) -> Recipe:
        return edit.change_param(recipe, self.param, self.fields)


@frozen(kw_only=True)
class Describe(Edit):
    description: str = ""

    def apply(self, recipe: Recipe) -> Recipe:
        return evolve(recipe, description=self.description)


EDITS: Mapping[str, type[Edit]] = {
    "add_step": AddStep, "change_step": ChangeStep, "delete_step": DeleteStep, "move_step": MoveStep,
    "make_param": MakeParam, "make_literal": MakeLiteral, "change_param": ChangeParam, "describe": Describe,
}  # fmt: skip


def read_edit(plain: object) -> Edit:
    """The edit that the key `edit` names. Keys that it does not take are passed over."""
    try:
        return converter.structure(plain, Edit, _converter())
    except converter.StructureError as error:
        raise UsageError(str(error)) from None


@cache
def _converter() -> Converter:
    def step_ref(value: Any, _: Any) -> Any:
        if type(value) not in (int, float, str):
            raise converter.Unfit(value, "a step's number or id")
        return str(value)

    made = converter.strict_converter(forbid_extra_keys=False)
    made.register_structure_hook_func(lambda kind: kind in (StepRef, StepRef | None), step_ref)
    made.register_structure_hook_func(lambda kind: kind is Edit, converter.tagged_hook("edit", EDITS, made))
    return made
