"""Inputs count by their meaning, and the keys of the released ledger are still found."""

import pytest

from cdp_replay.effects.secret_inputs import undecided_secrets
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.store.effect_keys import ReleasedInputs, effect_key


def recipe_with(key=None, **param):
    return Recipe(id="r", key=key, params=(Param(name="x", **param),), steps=(Step(action="click", selector="a"),))


@pytest.mark.parametrize(
    ("param", "one", "other", "is_same"),
    [
        ({}, "10.00", "10", True),
        ({"default": "64.50"}, "10.50", "10.5", True),
        ({"default": "64.50"}, "1,250.00", "1250", True),
        ({"type": "number", "default": "0.5"}, "1.250", "1.25", True),
        ({}, "2031-04-30", "4/30/2031", True),
        ({}, "01/02/2031", "1/2/2031", True),
        ({}, "01/02/2031", "02/01/2031", False),
        ({}, "2031-04-30 09:00", "2031-04-30 10:00", False),
        ({}, "100", "10.0", False),
        ({}, "007", "7", False),
        ({"type": "choice", "offered": ("Oak",)}, "Fern  Print", "fern print", True),
        ({"type": "choice", "offered": ("10",)}, "1.10", "1.1", False),
        ({"type": "number"}, "1.250", "1250", False),
        ({"default": "1.4"}, "1.10", "1.1", False),
    ],
)
def test_two_notations_of_one_value_have_one_key(param, one, other, is_same):
    recipe = recipe_with(**param)
    assert (effect_key(recipe, {"x": one}) == effect_key(recipe, {"x": other})) is is_same


def test_the_released_key_of_a_text_amount_is_still_looked_for():
    given = {"x": "10.00"}
    assert (
        effect_key(recipe_with(), given, released=ReleasedInputs(given, 0)).released
        == "756e002f5fa145b4a8da16993935bed1"
    )


def test_a_pin_cannot_be_found_from_the_key_even_where_the_recipe_names_it():
    recipe = recipe_with(key=("x",), secret=True)
    assert effect_key(recipe, {"x": "4711"}) == effect_key(recipe, {"x": "0815"})
    assert undecided_secrets(recipe) == ["x"]


@pytest.mark.parametrize(
    ("after", "is_carried"),
    [
        ("{action: click, selector: a, commit: true}", True),
        ("{action: click, selector: a}", True),
        ("{action: click, selector: a, signs_in: true}, {action: click, selector: b, commit: true}", False),
        ("{action: click, selector: a}, {action: type, selector: c, value: v}, {action: click, selector: b}", False),
    ],
)
def test_a_password_matters_unless_it_signs_in(after, is_carried):
    typed = "{action: type, selector: input, value: '{{password}}'}"
    recipe = parse_recipe(f"params: [{{name: password, secret: true}}]\nsteps: [{typed}, {after}]")
    assert undecided_secrets(recipe) == ["password"] * is_carried
