"""`list` parameters: how they are read, checked, written and known again."""

import json

import pytest

from cdp_replay.errors import RecipeError
from cdp_replay.player.scope import Scope
from cdp_replay.recipe import edit
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.params import resolve_params, with_files
from cdp_replay.recipe.plan import plan_json
from cdp_replay.store.effect_keys import effect_key

TEXT = """
params:
  - name: lines
    type: list
    fields:
      - {name: text, required: true}
      - {name: price, type: number, default: "9,50"}
      - {name: taxed, type: boolean}
      - {name: scan, type: file}
    default: [{text: "007", price: "9,50", taxed: "true", scan: ""}]
steps:
  - action: for_each
    items: lines
    item: line
    steps: [{action: type, selector: input, in_row: true, value: "{{line.index}} {{line.text}}"}]
  - {action: click, label: "Pay {{lines.count}}", terms: {Total: "{{lines.sum(price)}}"}}
"""
RECIPE = parse_recipe(TEXT)


def resolved(value):
    return resolve_params(RECIPE, {"lines": value}, environ={})


def test_a_default_is_a_list_in_the_file_and_in_the_plan():
    assert parse_recipe(dump_recipe(RECIPE)) == RECIPE
    assert "price: " in dump_recipe(RECIPE)
    assert plan_json(RECIPE)["params"][0]["default"] == [{"text": "007", "price": "9,50", "taxed": "true", "scan": ""}]


@pytest.mark.parametrize("form", [list, json.dumps])
def test_each_field_is_converted_as_a_parameter_is_and_one_left_out_is_empty(form):
    values = resolved(form([{"text": "Ink", "price": 2.25, "taxed": "x"}, {"text": 12}]))
    assert json.loads(values["lines"]) == [
        {"text": "Ink", "price": "2,25", "taxed": "true", "scan": ""},
        {"text": "12", "price": "", "taxed": "false", "scan": ""},
    ]
    assert resolved(values["lines"]) == values
    filled = Scope(RECIPE, values).fill("{{lines.count}} for {{lines.sum(price)}}")
    assert filled == "2 for 2.25"


@pytest.mark.parametrize(
    ("value", "fault"),
    [
        ("Ink", "must be a list, such as"),
        ("[{", "is not valid JSON"),
        (["Ink"], "number 1, that is no object"),
        ([{"text": "a"}, {"txet": "b"}], "no field 'txet', which item 2 gives. Did you mean 'text'"),
        ([{"text": "a", "price": "much"}], "number 1, whose 'price' must be a number"),
        ([{"price": "1"}], "whose 'text' is required"),
        ([{"text": ["a"]}], "whose 'text' takes one value"),
        ([{"text": "a", "scan": "nowhere.pdf"}], "whose 'scan' names a file that does not exist"),
        ([{}] * 10_001, "more than 10,000 items"),
    ],
)
def test_a_fault_names_the_item_and_the_field(value, fault):
    with pytest.raises(RecipeError, match=fault):
        resolved(value)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("{{line.text}}", "{{line.txet}}", "Did you mean 'line.text'"),
        ("sum(price)", "sum(cost)", "is not a parameter"),
        ("type: boolean", "type: secret", "holds no secret"),
        ('price: "9,50", taxed', "price: x, taxed", "whose 'price' must be a number"),
        ("action: click,", "action: click, adds_row: true,", "inside a `for_each`"),
    ],
)
def test_a_recipe_that_misuses_its_list_is_refused(old, new, fault):
    with pytest.raises(RecipeError, match=fault):
        parse_recipe(TEXT.replace(old, new))


def test_items_count_by_meaning_and_their_files_by_content(tmp_path):
    def key(price, name, content):
        (tmp_path / name).write_text(content)
        return effect_key(RECIPE, resolved([{"text": "Ink", "price": price, "scan": str(tmp_path / name)}]))

    assert key("10", "a.pdf", "one") == key("10,00", "b.pdf", "one") != key("10", "a.pdf", "two")


def test_the_paths_of_a_list_can_be_vetted():
    (item,) = with_files(RECIPE, RECIPE.params[0], '[{"text": "a", "scan": "b"}]', str.upper)
    assert (item["text"], item["scan"]) == ("a", "B")


def test_renaming_a_list_takes_its_loop_and_its_sums_along():
    renamed = edit.rename_param(RECIPE, "lines", "goods")
    assert (renamed.steps[0].items, renamed.steps[1].terms) == ("goods", {"Total": "{{goods.sum(price)}}"})
