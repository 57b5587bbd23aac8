"""Edits of the parameters that are no plain text, as `param`, the panel and agents' tools make them."""

import json

import pytest

from cdp_replay.agent.editing import edited
from cdp_replay.errors import UsageError
from cdp_replay.jobs.temporal.payloads import Payloads, job_from
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.recipe import edit, lists
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.parts import Condition
from cdp_replay.recipe.value_tests import value_holds

RECIPE = parse_recipe("""\
params:
  - {name: paid, type: boolean, default: "false"}
  - {name: due, type: date, default: 30.04.2031}
  - {name: kind, type: choice, default: Rent, offered: [Rent, Fuel]}
  - name: lines
    type: list
    fields: [{name: what}, {name: qty, type: number}, {name: price, type: number, default: "1,50"}]
    default: [{what: Nails, qty: "2", price: "1,50"}]
steps:
  - {action: navigate, url: "http://127.0.0.1:9/"}
  - {action: check, label: Paid, value: "{{paid}}"}
  - {action: click, label: Receipt, when: {value: "{{paid}}"}}
  - {action: check, label: Urgent, checked: false}
  - {action: date, hint: Due, value: "{{due}}"}
  - {action: select, hint: Kind, value: "{{kind}}"}
  - action: for_each
    items: lines
    item: line
    steps: [{action: type, hint: Quantity, value: "{{line.qty}}"}]
  - {action: click, label: Save, terms: {Total: "{{lines.sum(qty, price)}}"}, verify: {text: "{{lines.qty}}"}}
""")


def test_a_box_becomes_a_boolean_with_its_state_as_the_default():
    changed = edited(RECIPE, "make_param", "4", "urgent", {"type": "boolean"})
    assert (changed.params[-1].type, changed.params[-1].default) == ("boolean", "false")
    assert (changed.steps[3].value, changed.steps[3].label) == ("{{urgent}}", "Urgent")
    with pytest.raises(UsageError, match="already"):
        edit.make_param(RECIPE, 2, "settled", type="boolean")


@pytest.mark.parametrize(("value", "is_on"), [("false", False), ("true", True)])
def test_a_fixed_boolean_sets_its_box_and_settles_the_conditions_on_it(value, is_on):
    fixed = edit.make_literal(RECIPE, "paid", value)
    assert (fixed.steps[1].checked, fixed.steps[1].value) == (is_on, None)
    assert value_holds(fixed.steps[2].when, {}, {}) is is_on


def test_a_choice_that_becomes_text_loses_its_options():
    assert edit.change_param(RECIPE, "kind", {"type": "text"}).params[2].offered == ()


def test_a_lists_field_is_renamed_wherever_it_is_used_and_can_be_retyped():
    changed = edit.change_param(RECIPE, "lines.qty", {"name": "units", "type": "text", "required": True})
    field = changed.params[3].fields[1]
    assert (field.name, field.type, field.required) == ("units", "text", True)
    assert json.loads(changed.params[3].default) == [{"what": "Nails", "units": "2", "price": "1,50"}]
    assert changed.steps[6].steps[0].value == "{{line.units}}"
    assert changed.steps[7].terms == {"Total": "{{lines.sum(units, price)}}"}
    assert changed.steps[7].verify.text == "{{lines.units}}"


@pytest.mark.parametrize(("fields", "words"), [({"name": "price"}, "'price' too"), ({"type": "number"}, "a number")])
def test_a_change_that_a_field_cannot_take_is_refused(fields, words):
    with pytest.raises(UsageError, match=words):
        edit.change_param(RECIPE, "lines.what", fields)


def test_a_field_cannot_be_fixed_and_a_slip_in_its_name_is_explained():
    with pytest.raises(UsageError, match="not fixed"):
        edit.make_literal(RECIPE, "lines.qty")
    with pytest.raises(UsageError, match=r"Did you mean 'lines\.price'"):
        edit.change_param(RECIPE, "lines.prize", {"type": "text"})


def test_a_worker_gets_the_values_that_the_batch_settled():
    given = {"paid": "x", "due": "today+14", "kind": "", "lines": [{"what": "Glue", "qty": 3, "price": 2.25}]}
    job = prepare(RECIPE, given, Options())
    remote = job_from(json.loads(json.dumps(Payloads().payload_for(job))))
    assert remote.values == job.values and remote.recipe == job.recipe
    assert (remote.values["paid"], remote.values["kind"]) == ("true", "")
    assert json.loads(remote.values["lines"])[0]["price"] == "2,25" and "today" not in remote.values["due"]


def test_an_option_that_is_made_secret_is_not_left_among_those_offered():
    assert "Rent" not in dump_recipe(edit.mark_secret(RECIPE, "kind"))


def test_a_relative_day_cannot_be_written_into_a_step():
    with pytest.raises(UsageError, match="only a parameter can be"):
        edit.make_literal(RECIPE, "due", "today")


@pytest.mark.parametrize(
    ("field", "value", "equals", "holds"),
    [("what", "false", None, True), ("what", "[]", None, True), ("qty", "2.0", "2", True), ("what", "2.0", "2", False)],
)
def test_a_condition_reads_an_items_field_by_its_type(field, value, equals, holds):
    name = next(name for name in lists.loop_fields(RECIPE) if name.endswith(field))
    condition = Condition(value=f"{{{{{name}}}}}", equals=equals)
    assert value_holds(condition, {name: value}, lists.params_by_name(RECIPE)) is holds
