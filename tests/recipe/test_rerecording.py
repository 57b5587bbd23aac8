import pytest

from cdp_replay.errors import UsageError
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.rerecording import replace_step, start_of

RECIPE = parse_recipe("""
params: [{name: user, default: alice}]
steps:
  - {action: navigate, url: "https://admin.example/users?q={{user}}"}
  - {action: type, hint: Search, value: "{{user}}"}
  - {action: click, id: remove, label: Delete, destructive: true}
""")


def recorded(steps, params="[]"):
    return parse_recipe(f"params: {params}\nsteps: [{{action: navigate, url: 'https://admin.example/'}}, {steps}]")


def test_it_starts_at_the_first_address_with_the_defaults():
    assert start_of(RECIPE) == "https://admin.example/users?q=alice"


def test_the_new_commit_keeps_the_id_and_the_guard_and_follows_the_parameter():
    steps = """{action: click, target: {name: More, record: [alice], id: more-17}},
        {action: click, commit: true, target: {name: Remove}}, {action: click, target: {name: Close}}"""
    _, _, menu, commit, _ = replace_step(RECIPE, 3, recorded(steps)).steps
    assert (menu.target.record, menu.target.id, menu.destructive) == (("{{user}}",), "", False)
    assert (commit.id, commit.destructive) == ("remove", True)


def test_one_value_typed_anew_is_the_old_parameter():
    new = recorded("{action: type, hint: Find, value: '{{find}}'}", "[{name: find, default: bob}]")
    changed = replace_step(RECIPE, 2, new)
    assert (changed.steps[1].value, changed.params) == ("{{user}}", RECIPE.params)


def test_another_value_does_not_take_over_a_parameter_of_the_same_name():
    steps = "{action: type, hint: User, value: '{{user}}'}, {action: click, label: Remove}"
    changed = replace_step(RECIPE, 3, recorded(steps, "[{name: user, default: carol}]"))
    assert {param.name: param.default for param in changed.params} == {"user": "alice", "user_new": "carol"}


def test_an_empty_recording_replaces_nothing():
    with pytest.raises(UsageError, match="Nothing was recorded"):
        replace_step(RECIPE, 2, parse_recipe("steps: [{action: navigate, url: 'https://admin.example/'}]"))
