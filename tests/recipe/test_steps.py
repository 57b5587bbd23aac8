import copy
from typing import Literal

import attrs
import pytest

from cdp_replay.errors import RecipeError
from cdp_replay.recipe import edit, steps
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.plan import describe_step


def problems_of(text):
    with pytest.raises(RecipeError) as caught:
        parse_recipe(text)
    return caught.value.problems


def test_an_actions_name_gives_its_class():
    step = steps.Step(action="extract", bind="total", selector="#total")
    assert step == steps.Extract(bind="total", selector="#total") == copy.deepcopy(step)
    assert steps.Back() != steps.Forward() and step != attrs.evolve(step, attribute="title")


def test_a_new_action_needs_only_its_class(monkeypatch):
    @attrs.frozen(kw_only=True, eq=False)
    class Stamp(steps.TargetedStep):
        needs = (("ink",),)

        action: Literal["stamp"] = "stamp"
        ink: str = attrs.field(default="", metadata={"place": "text"})

    monkeypatch.setitem(steps.ACTIONS, "stamp", Stamp)
    recipe = parse_recipe("params: [name: colour]\nsteps:\n- {action: stamp, label: Here, ink: '{{colour}}'}")
    [step] = edit.rename_param(recipe, "colour", "shade").steps
    assert (step.id, step.ink, describe_step(step)) == ("stamp-here", "{{shade}}", "Stamp")
    assert parse_recipe(dump_recipe(recipe)) == recipe
    assert problems_of("steps:\n- action: stamp\n- {action: back, ink: red}") == (
        "line 2: `stamp` needs `ink`.",
        "line 3: `ink` means nothing to `back`. It is for stamp.",
    )


def test_a_step_that_lacks_a_key_still_binds_its_name():
    text = "steps:\n- {action: call, bind: made}\n- {action: type, value: '{{made}}'}\n- action: press"
    assert problems_of(text) == ("line 2: `call` needs `recipe`.", "line 4: `press` needs `value`.")


@pytest.mark.parametrize(
    ("step", "problem"),
    [
        ("{selector: a}", "This step needs `action`."),
        ("{action: ~, selector: a}", "This step needs `action`."),
        ("{actoin: click, selector: a}", "Unknown key 'actoin' in this step. Did you mean 'action'?"),
        ("{action: [click]}", "`action` cannot be a list."),
        ("{action: click, value: Go}", "`value` means nothing to `click`."),
        ("click", "`steps` must be a mapping"),
    ],
)
def test_a_step_whose_action_is_unclear(step, problem):
    assert any(found.startswith(f"line 2: {problem}") for found in problems_of(f"steps:\n- {step}"))
