import datetime

import pytest

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.params import resolve_params


def recipe_with(params, step="{action: back}"):
    return parse_recipe(f"params: [{params}]\nsteps: [{step}]")


def problems_of(recipe, given, **options):
    with pytest.raises(RecipeError) as caught:
        resolve_params(recipe, given, environ={}, **options)
    return caught.value.problems


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("number", ["007", "-64.50", "1,234.5", "1.234,50", "1 000", ".5"], ["", "12a", "NaN", "1e3", "1,2,3", "$5"]),
        ("date", ["2031-04-30", "30.04.2031", "4/30/2031", "2031-04-30T09:30"], ["2031-02-30", "13/13/2031", "soon"]),
        ("choice, choices: [S, M]", ["S"], ["L", ""]),
    ],
)
def test_a_value_is_checked_and_stays_as_typed(kind, good, bad):
    recipe = recipe_with(f"{{name: v, type: {kind}}}")
    for value in good:
        assert resolve_params(recipe, {"v": value}, environ={}) == {"v": value}
    for value in bad:
        assert "'v' must be" in problems_of(recipe, {"v": value})[0]


def test_defaults_choices_and_python_values():
    recipe = recipe_with("{name: a, default: x}, {name: b, choices: [Red]}, {name: c}, {name: d, type: date}")
    given = {"b": "red ", "c": 0, "d": datetime.date(2031, 4, 30)}
    assert resolve_params(recipe, given, environ={}) == {"a": "x", "b": "Red", "c": "0", "d": "2031-04-30"}


def test_all_faults_come_at_once_before_any_prompt_and_quote_no_secret():
    recipe = recipe_with("{name: amount}, {name: pin, type: number, secret: true}, {name: code, secret: true}")
    unknown, missing, mistyped = problems_of(recipe, {"amont": "1", "pin": "hunter2"}, ask=pytest.fail)
    assert "Did you mean 'amount'" in unknown and "'amount' is missing" in missing
    assert "must be a number" in mistyped and "hunter2" not in mistyped


def test_a_secret_is_given_or_in_the_environment_or_asked_for():
    recipe = recipe_with("{name: a, secret: true}, {name: api key, type: secret}, {name: c, secret: true}")
    environ = {"CDP_REPLAY_SECRET_A": "unused", "CDP_REPLAY_SECRET_API_KEY": "2"}
    values = resolve_params(recipe, {"a": "1"}, environ=environ, ask=lambda param: param.name * 2)
    assert values == {"a": "1", "api key": "2", "c": "cc"}
    assert "CDP_REPLAY_SECRET_C" in problems_of(recipe, {})[2]


def test_what_is_uploaded_must_be_a_file_whether_or_not_it_is_typed(tmp_path):
    (tmp_path / "cv.pdf").write_text("cv")
    recipe = recipe_with("{name: cv}", "{action: upload, selector: input, value: '{{cv}}'}")
    assert resolve_params(recipe, {"cv": "cv.pdf"}, environ={}, beside=tmp_path) == {"cv": str(tmp_path / "cv.pdf")}
    for path in ("missing.pdf", str(tmp_path), "", "a\0b", "x" * 5000):
        assert "file" in problems_of(recipe, {"cv": path})[0]
    assert "does not exist" in problems_of(recipe_with("", "{action: upload, selector: a, value: gone.pdf}"), {})[0]


def test_a_script_as_an_address_is_refused_before_the_run():
    recipe = recipe_with("{name: to}", "{action: navigate, url: '{{to}}'}")
    assert "must begin with http" in problems_of(recipe, {"to": "javascript:go()"})[0]
