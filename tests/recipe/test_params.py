import datetime

import pytest

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.params import resolve_params
from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.value_tests import value_holds
from cdp_replay.text.dates import relative_day


def recipe_with(params, step="{action: back}"):
    return parse_recipe(f"params: [{params}]\nsteps: [{step}]")


def problems_of(recipe, given, **options):
    with pytest.raises(RecipeError) as caught:
        resolve_params(recipe, given, environ={}, **options)
    return caught.value.problems


@pytest.mark.parametrize(
    ("kind", "good", "bad"),
    [
        ("number", ["007", "-64.50", "1,234.5", "1.234,50", "1 000", ".5"], ["12a", "NaN", "1e3", "1,2,3", "$5"]),
        ("date", ["2031-04-30", "30.04.2031", "4/30/2031", "2031-04-30T09:30"], ["2031-02-30", "13/13/2031", "soon"]),
        ("choice, choices: [S, M]", ["S"], ["L"]),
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
    for path in ("missing.pdf", str(tmp_path), "a\0b", "x" * 5000):
        assert "file" in problems_of(recipe, {"cv": path})[0]
    assert "does not exist" in problems_of(recipe_with("", "{action: upload, selector: a, value: gone.pdf}"), {})[0]


def test_a_script_as_an_address_is_refused_before_the_run():
    recipe = recipe_with("{name: to}", "{action: navigate, url: '{{to}}'}")
    assert "must begin with http" in problems_of(recipe, {"to": "javascript:go()"})[0]


@pytest.mark.parametrize("kind", ["text", "number", "date", "file", "choice, choices: [S]", "choice, offered: [S]"])
def test_an_empty_value_is_taken_unless_it_is_required(kind):
    assert resolve_params(recipe_with(f"{{name: v, type: {kind}}}"), {"v": ""}, environ={}) == {"v": ""}
    assert "is required" in problems_of(recipe_with(f"{{name: v, type: {kind}, required: true}}"), {"v": " "})[0]


def test_a_boolean_takes_what_spreadsheets_hold_and_nothing_else():
    recipe = recipe_with("{name: v, type: boolean}")
    held = {"true": [True, 1, "TRUE", " Yes", "X", "WAHR", "✔️"], "false": [False, 0, "", "No", "FALSE", "faux"]}
    for meant, values in held.items():
        assert {resolve_params(recipe, {"v": value}, environ={})["v"] for value in values} == {meant}
    for value in ("maybe", "2", "not paid", "yes?"):
        assert "must be true" in problems_of(recipe, {"v": value})[0]


def test_what_was_offered_gives_the_spelling_and_rules_nothing_out():
    recipe = recipe_with("{name: v, type: choice, offered: [Oak]}")
    assert [resolve_params(recipe, {"v": value}, environ={})["v"] for value in ("oak ", "Elm")] == ["Oak", "Elm"]


def test_a_day_may_be_counted_from_today():
    days = {"today": "2032-01-31", "Today + 14": "2032-02-14", "today-2w": "2032-01-17", "today+1m": "2032-02-29"}
    days |= {"yesterday": "2032-01-30", "today-1 year": "2031-01-31", "today+": "None", "today+9999y": "None"}
    assert {text: str(relative_day(text, datetime.date(2032, 1, 31))) for text in days} == days
    recipe = recipe_with("{name: a, type: date, default: 30.04.2031}, {name: b, type: date, default: today}")
    before, values = datetime.date.today(), resolve_params(recipe, {"a": "today"}, environ={})
    either = (before, datetime.date.today())
    assert values["a"] in [f"{day:%d.%m.%Y}" for day in either] and values["b"] in map(str, either)


@pytest.mark.parametrize(
    ("kind", "value", "equals", "holds"),
    [
        ("text", "", None, False), ("text", "false", None, True), ("boolean", "false", None, False),
        ("number", "0", None, True), ("text", "Norway", "norway", True), ("text", "007", "7", False),
        ("number", "12,50", "12.5", True), ("boolean", "true", "yes", True), ("text", "", "", True),
        ("date", "30.04.2031", "2031-04-30", True), ("date", "2031-04-03", "2031-03-04", False),
    ],
)  # fmt: skip
def test_a_condition_on_a_value_goes_by_its_type(kind, value, equals, holds):
    params = recipe_with(f"{{name: v, type: {kind}}}").params
    assert (
        value_holds(Condition(value="{{v}}", equals=equals), {"v": value}, {param.name: param for param in params})
        is holds
    )
