import pytest

from cdp_replay.healing import adopting
from cdp_replay.recipe.files import parse_recipe

RECIPE = parse_recipe("""
params: [{name: town, default: Rome}, {name: pin, secret: true}]
steps:
  - {action: type, id: town, value: "{{town}}", target: {role: textbox, name: Town}}
  - {action: type, id: pin, value: "{{pin}}", target: {role: textbox, name: Pin}}
""")


def adopt(index, shown):
    return adopting.adopted(parse_recipe(shown), RECIPE.steps[index], RECIPE, {"town": "Oslo", "pin": "4711"}, "")


@pytest.mark.parametrize(("typed", "value", "lost"), [("Oslo", "{{town}}", []), ("Bergen", "Bergen", ["town"])])
def test_only_this_runs_value_becomes_the_parameter(typed, value, lost):
    repair = adopt(0, f"params: [{{name: city, default: {typed}}}]\nsteps: [{{action: type, value: '{{{{city}}}}'}}]")
    assert (repair.steps[0].value, adopting.lost_parameters(repair)) == (value, lost)


def test_a_field_that_became_a_list_follows_the_parameter():
    repair = adopt(0, "steps: [{action: click, target: {role: option, name: Oslo, id: oslo}}]")
    assert (repair.steps[0].target.name, repair.steps[0].target.id) == ("{{town}}", "")


def test_a_secret_typed_again_is_the_steps_own():
    repair = adopt(1, "params: [{name: code, secret: true}]\nsteps: [{action: type, value: '{{code}}'}]")
    assert (repair.steps[0].value, repair.params) == ("{{pin}}", ())
