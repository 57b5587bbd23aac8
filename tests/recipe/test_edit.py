import pytest

from cdp_replay.errors import UsageError
from cdp_replay.recipe import edit, step_edits
from cdp_replay.recipe.diff import diff_recipes
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.parts import Target

RECIPE = parse_recipe("""
params: [{name: note, default: a&b "c"}, {name: page, default: "2"}]
key: [note]
steps:
  - {action: navigate, url: "https://a.example/?q={{note}}&p={{page}}"}
  - {action: select, value: Travel, selector: "#kind"}
  - action: click
    intent: Open Ada
    target: {role: link, name: Ada, href: /people/1, selectors: ["tr:first-child a"]}
  - action: click
    target: {role: button, name: Archive, record: [Ada, Open], selectors: ["#archive-1"]}
    verify: {text: Ada is archived under Travel}
  - {action: extract, bind: total, js: "count({{note}}, {{page}}, '{{page}}')"}
""")


def test_a_choice_becomes_a_parameter_that_later_checks_follow():
    changed = edit.make_param(RECIPE, 2, "kind", type="choice", choices=["Travel", "Food"])
    assert changed.params[-1] == Param(name="kind", type="choice", default="Travel", choices=("Travel", "Food"))
    assert changed.steps[1].value == "{{kind}}"
    assert changed.steps[3].verify.text == "Ada is archived under {{kind}}"
    assert edit.make_literal(changed, "kind") == RECIPE


def test_clicked_text_becomes_a_parameter_and_forgets_the_demonstrated_element():
    changed = edit.make_param(RECIPE, 3, "person")
    assert changed.steps[2].target == Target(role="link", name="{{person}}")
    assert changed.steps[2].intent == "Open {{person}}"
    assert changed.steps[3].target.record == ("{{person}}", "Open")
    assert [step.id for step in changed.steps] == [step.id for step in RECIPE.steps]


def test_a_cell_of_the_record_becomes_a_parameter():
    target = edit.make_param(RECIPE, 4, "person", text="Ada").steps[3].target
    assert target == Target(role="button", name="Archive", record=("{{person}}", "Open"))


def test_a_literal_is_escaped_for_its_place_and_leaves_other_parameters_alone():
    changed = edit.make_literal(RECIPE, "note")
    assert changed.steps[0].url == "https://a.example/?q=a%26b%20%22c%22&p={{page}}"
    assert changed.steps[4].js == r"""count("a\u0026b\u0020\u0022c\u0022", {{page}}, '{{page}}')"""
    assert changed.key is None, "an empty key would make every run the same effect"


def test_renaming_follows_every_use():
    changed = edit.rename_param(RECIPE, "note", "memo")
    assert "note" not in dump_recipe(changed) and changed.key == ("memo",)


def test_a_secret_leaves_no_trace():
    changed = edit.mark_secret(edit.make_param(RECIPE, 2, "kind"), "kind")
    assert changed.params[-1] == Param(name="kind", secret=True)
    assert "Travel" not in dump_recipe(changed)


def test_a_new_selector_replaces_the_fingerprint():
    step = step_edits.change_step(RECIPE, 3, {"selector": "#ada", "intent": None, "timeout_ms": 500}).steps[2]
    assert (step.selector, step.target, step.intent, step.timeout_ms) == ("#ada", None, "", 500)


def test_steps_are_added_moved_and_deleted_and_the_diff_says_so():
    changed = step_edits.add_step(RECIPE, {"action": "reload"}, after=1)
    changed = step_edits.delete_step(step_edits.move_step(changed, 6, 3), RECIPE.steps[2].id)
    changed = step_edits.change_step(changed, 5, {"verify": {"text": "Done"}, "commit": True})
    assert diff_recipes(RECIPE, changed) == [
        "Step 3 was removed: Open Ada.",
        "Step 2 was added: Reload the page.",
        "Step 3 (Read total from the page): moved from step 5.",
        'Step 5 (Click the "Archive" button of "Ada"): '
        'check\'s text changed from "Ada is archived under Travel" to "Done"; commit is now true.',
    ]


def test_a_hand_edit_of_a_selector_is_a_change_to_that_step():
    before, after = (parse_recipe(f"steps: [{{action: click, selector: {tag}}}]") for tag in ("a", "b"))
    assert diff_recipes(before, after) == ['Step 1 (Click b): selector changed from "a" to "b".']


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda: step_edits.delete_step(RECIPE, 9), "no step '9'"),
        (lambda: step_edits.move_step(RECIPE, 1, 9), "from 1 to 5"),
        (lambda: step_edits.add_step(RECIPE, {"action": "click"}), "needs `selector`"),
        (lambda: step_edits.change_step(RECIPE, 2, {"valeu": "x"}), "Did you mean 'value'"),
        (lambda: step_edits.change_step(RECIPE, 2, {"value": "{{total}}"}), "before a step binds it"),
        (lambda: edit.make_param(RECIPE, 2, "x", text="Food"), "It has 'Travel'"),
        (lambda: edit.make_param(RECIPE, 2, "note"), "already a parameter"),
        (lambda: edit.make_param(RECIPE, 2, "total"), "taken"),
        (lambda: edit.make_param(RECIPE, 2, "a=b"), "A name is"),
        (lambda: edit.rename_param(RECIPE, "note", "page"), "taken"),
        (lambda: edit.make_literal(edit.mark_secret(RECIPE, "note"), "note", "x"), "is a secret"),
    ],
)
def test_a_change_that_would_break_the_recipe_is_refused(change, words):
    with pytest.raises(UsageError, match=words):
        change()
