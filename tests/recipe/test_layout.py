"""The steps that a person reads, and the section `recorded`, through the edits that a person makes by hand."""

import re
import textwrap
from operator import attrgetter
from pathlib import Path

import pytest
from attrs import evolve
from hypothesis import assume, given
from hypothesis import strategies as st

from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import RecipeError
from cdp_replay.recipe import step_edits
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe
from cdp_replay.recipe.identity import map_steps
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.plan import plan_lines
from cdp_replay.recipe.steps import ForEach
from cdp_replay.store import purging
from cdp_replay.testing import strategies

INLINE = """\
id: claims
params:
  - {name: amount, default: "12"}
  - {name: note, default: Taxi}
steps:
  - {action: navigate, url: "https://claims.example/new", page: /new, verify: {url: /new}}
  - action: type
    value: "{{amount}}"
    page: /new
    formatted: true
    target: {role: textbox, name: Amount, tag: input, id: amount, path: form/input, box: [1, 2, 3, 4]}
  - action: type
    value: "{{note}}"
    page: /new
    verify: {shows: "About {{note}}"}
    target: {role: textbox, near: Note, tag: textarea, path: form/textarea}
  - action: click
    page: /new
    verify: {redraws: true, requests: [{url: /preview}]}
    target: {role: button, name: Save, text: Save draft, within: [toolbar], id: draft, path: nav/button}
  - action: click
    commit: true
    page: /new
    untouched: {Payee: Ada}
    quick: true
    verify:
      url: /claims
      shows: Claim saved
      also_shows: ["Note: {{note}}"]
      only_new: true
      requests:
        - method: POST
          url: /claims
          status: 303
          redirect: /claims
          sends: [{field: sum, value: "{{amount}}"}, {field: why, value: "{{note}}"}]
    target: {role: button, name: Save, tag: button, id: save, selectors: ["#save"], path: form/button}
"""
RECIPE = map_steps(parse_recipe(INLINE), lambda step: evolve(step, intent=step.describe()))
TEXT = dump_recipe(RECIPE)
OPEN, AMOUNT, NOTE, DRAFT, SAVE = RECIPE.steps
HEAD, _, _REST = TEXT.partition("steps:\n")
_STEPS, _, _TAIL = _REST.partition("\n\n")
LINES = ["  - " + step for step in (_STEPS + "\n").split("  - ")[1:]]
"""Each step's own."""
DAMAGE = [("(?s).*", ""), *((": .*", f": {value}") for value in ("", "x", "[x]", "{x: y}", "~", "[{x: y}]", "{}"))]


def by_hand(*steps, head=HEAD):
    """A file with these steps, whose section nobody has touched."""
    return f"{head}steps:\n{''.join(steps)}\n{_TAIL}"


def with_line(index, old, new):
    assert old in LINES[index]
    return by_hand(*LINES[:index], LINES[index].replace(old, new), *LINES[index + 1 :])


def sent(recipe):
    return [(each.field, each.value) for each in recipe.steps[-1].verify.requests[0].sends]


def test_the_steps_hold_what_a_person_reads():
    assert HEAD.startswith("version: 2\n") and parse_recipe(TEXT) == RECIPE and by_hand(*LINES) == TEXT
    assert textwrap.dedent("".join(LINES)) == textwrap.dedent("""\
        - action: navigate
          url: https://claims.example/new
          id: navigate-new
        - action: type
          target: {role: textbox, name: Amount}
          value: "{{amount}}"
          id: type-amount
        - action: type
          target: {role: textbox, near: Note}
          value: "{{note}}"
          id: type
        - action: click
          target: {role: button, name: Save}
          id: click-save
        - action: click
          target: {role: button, name: Save}
          commit: true
          verify:
            shows: Claim saved
          id: click-save.2
        """)


@given(st.one_of(strategies.demonstrations(), strategies.events()), st.data())
def test_any_steps_can_be_deleted_and_moved_and_the_others_stay_as_they_were(events, data):
    recipe = compile_events(events).recipe
    assume(recipe.steps)
    head, _, rest = dump_recipe(recipe).partition("\nsteps:\n")
    body, tail = re.split(r"(?m)^(?=[^ \n])", rest + "#", maxsplit=1)
    lines = re.split(r"(?m)^(?=  - )", body)[1:]
    order = data.draw(st.lists(st.integers(0, len(lines) - 1), min_size=1, unique=True))
    try:
        edited = parse_recipe(f"{head}\nsteps:\n{''.join(lines[n] for n in order)}{tail}")
    except RecipeError as error:
        assert all("{{" in problem for problem in error.problems), "only a value that an earlier step makes"
    else:
        facts = attrgetter("page", "fingerprint", "commit", "observed")
        assert list(map(facts, edited.steps)) == [facts(recipe.steps[n]) for n in order]


def test_deleting_the_first_of_two_namesakes_leaves_the_second_its_own_fingerprint():
    assert parse_recipe(by_hand(*LINES[:3], LINES[4])).steps == (OPEN, AMOUNT, NOTE, SAVE)


def test_a_step_and_its_parameter_can_be_deleted_together():
    head = HEAD.replace("  - name: note\n    default: Taxi\n", "")
    recipe = parse_recipe(by_hand(*LINES[:2], *LINES[3:], head=head))
    assert sent(recipe) == [("sum", "{{amount}}")] and recipe.steps[-1].verify.also_shows == ("Note: *",)
    with pytest.raises(RecipeError, match=r"line 18: \{\{note\}\} is not a parameter"):
        parse_recipe(by_hand(*LINES[:2], LINES[4].replace("Claim saved", '"{{note}} saved"'), head=head))


def test_the_check_of_what_is_sent_follows_an_edited_value():
    assert sent(parse_recipe(with_line(2, '"{{note}}"', "Bus"))) == [("sum", "{{amount}}"), ("why", "Bus")]


def test_a_copy_shares_the_entry_and_the_original_keeps_its_id():
    *_, first, second = parse_recipe(by_hand(*LINES, LINES[4])).steps
    assert first == SAVE and second.id != SAVE.id and evolve(second, id=SAVE.id) == SAVE
    *_, copy, original = parse_recipe(by_hand(*LINES[:4], LINES[4].replace("Save}", "Send}"), LINES[4])).steps
    assert original == SAVE and copy.id != SAVE.id and copy.reaimed
    *_, named = parse_recipe(by_hand(*LINES, LINES[1].replace("type-amount", "again"))).steps
    assert named == evolve(AMOUNT, id="again")


@pytest.mark.parametrize(("line", "name"), [("    id: sum\n", "sum"), ("", "type-amount")])
def test_a_step_whose_id_is_changed_or_removed_keeps_its_entry(line, name):
    recipe = parse_recipe(with_line(1, "    id: type-amount\n", line))
    assert recipe.steps == (OPEN, evolve(AMOUNT, id=name), NOTE, DRAFT, SAVE)


@pytest.mark.parametrize(
    ("aim", "target"),
    [
        ("target: {role: button, name: Send}", Target(role="button", name="Send")),
        ("target: {role: button, name: Save, record: Bo}", Target(role="button", name="Save", record=("Bo",))),
        ("label: Send", None),
    ],
)
def test_a_reaimed_commit_loses_the_old_element_and_keeps_its_guards(aim, target):
    recipe = parse_recipe(with_line(4, "target: {role: button, name: Save}", aim))
    step = recipe.steps[4]
    assert (step.target, step.quick, step.verify.url, step.observed) == (target, False, "", False)
    assert (step.id, step.page, step.untouched, step.verify.only_new) == (SAVE.id, "/new", SAVE.untouched, True)
    assert sent(recipe) == sent(RECIPE) and not step.verify.requests[0].optional
    assert step.intent == step.describe() and "changed by hand" in "\n".join(plan_lines(recipe))


def test_a_reaimed_click_may_commit_and_need_not_do_what_the_old_one_did():
    step = parse_recipe(with_line(3, "Save", "Delete")).steps[3]
    assert step.may_commit and not DRAFT.may_commit
    assert not step.verify.redraws and step.verify.requests[0].optional


def test_a_value_that_is_typed_elsewhere_must_still_be_sent():
    recipe = parse_recipe(with_line(1, "Amount", "Tip"))
    assert not recipe.steps[1].formatted and sent(recipe) == [("(any)", "{{amount}}"), ("why", "{{note}}")]


def test_replacing_a_name_all_through_the_file_reaims_but_renaming_a_parameter_does_not():
    assert parse_recipe(TEXT.replace("Save", "Send")).steps[3].target == Target(role="button", name="Send")
    picked = step_edits.change_step(RECIPE, 4, {"target": {"role": "link", "name": "{{note}}", "path": "li/a"}})
    renamed = parse_recipe(dump_recipe(picked).replace("{{note}}", "{{why}}").replace("name: note", "name: why"))
    assert renamed.steps[3].target == Target(role="link", name="{{why}}", path="li/a")


def test_a_part_of_a_target_that_follows_a_parameter_stands_in_the_step():
    picked = step_edits.change_step(
        RECIPE, 4, {"target": {"role": "link", "name": "Open", "holds": "{{note}}", "id": "a"}}
    )
    assert 'target: {role: link, name: Open, holds: ["{{note}}"]}' in dump_recipe(picked)


def test_the_steps_of_a_loop_have_entries_and_can_be_moved_out_of_it():
    loop = ForEach(id="pages", page="/new", next="a", limit=2, steps=(DRAFT,))
    recipe = evolve(RECIPE, steps=(OPEN, AMOUNT, NOTE, loop, SAVE))
    text, inner = dump_recipe(recipe), textwrap.indent(LINES[3], "    ")
    assert parse_recipe(text) == recipe and f"    id: pages\n    steps:\n{inner}" in text
    moved = parse_recipe(text.replace(inner, f"      - action: reload\n{LINES[3]}"))
    assert moved.steps[4] == DRAFT


def test_a_selector_that_the_target_would_overrule_is_refused():
    with pytest.raises(RecipeError, match=r"line 22: This step has a new `selector`"):
        parse_recipe(with_line(3, "    id:", "    selector: '#send'\n    id:"))


def test_another_host_is_the_same_step_and_another_path_is_not():
    assert parse_recipe(with_line(0, "claims.example", "test.example")).steps[0].verify == OPEN.verify
    assert parse_recipe(with_line(0, "/new", "/edit")).steps[0].verify is None


def test_a_key_in_the_step_overrules_the_section_and_stays_there():
    text = with_line(4, "    commit: true\n", "    commit: true\n    page: /edit\n    untouched: {}\n")
    recipe = parse_recipe(text)
    assert recipe.steps[4] == evolve(SAVE, page="/edit", untouched={})
    saved = dump_recipe(step_edits.change_step(recipe, 5, {"page": "/other"}), text)
    assert "    commit: true\n    page: /other\n    untouched: {}\n" in saved and "Payee" not in saved


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("status: 303", "status: moved", "must be a whole number"),
        ("    quick: true", "    commit: false", "go in the step"),
        ("    url: /claims\n", '    url: "/{{nothing}}"\n', "is not a parameter"),
    ],
)
def test_a_fault_in_the_section_has_its_line(old, new, words):
    with pytest.raises(RecipeError) as caught:
        parse_recipe(TEXT.replace(old, new, 1))
    [problem] = caught.value.problems
    assert problem.startswith(f"line {TEXT[: TEXT.index(old)].count(chr(10)) + 1}: ") and words in problem


def test_a_heal_touches_only_its_step_and_its_entry():
    text = TEXT.replace("  - action: click\n", "  # Mine.\n  - action: click  # too\n").replace(
        "  click-save:\n", "  # Seen in May.\n  click-save:\n"
    )
    healed = evolve(DRAFT, target=evolve(DRAFT.target, name="Keep", id="keep"))
    recipe = evolve(RECIPE, steps=(OPEN, AMOUNT, NOTE, evolve(healed, intent=healed.describe()), SAVE))
    saved = dump_recipe(recipe, text)
    changed = [new for old, new in zip(text.splitlines(), saved.splitlines(), strict=True) if old != new]
    assert [line.split(":")[0].strip() for line in changed] == ["target", "aim", "target"]
    assert parse_recipe(saved) == recipe and dump_recipe(RECIPE, text) == text


@pytest.mark.parametrize(
    "text",
    [by_hand(*LINES, LINES[4]), by_hand(*LINES[::-1]), with_line(4, "Save}", "Send}"), with_line(1, "Amount", "Tip")],
)
def test_a_hand_edit_outlives_the_next_save(text):
    text = text.replace("steps:\n", "steps:  # Mine.\n")
    recipe = evolve(parse_recipe(text), description="Claims")
    saved = dump_recipe(recipe, text)
    assert parse_recipe(saved) == recipe and "steps:  # Mine.\n" + text.split("Mine.\n")[1].split("  - ")[0] in saved


@given(st.lists(st.tuples(st.integers(0, 200), st.sampled_from(DAMAGE)), min_size=1, max_size=3))
def test_a_mangled_file_is_refused_or_can_be_saved_again(edits):
    lines = TEXT.splitlines(keepends=True)
    for at, damage in edits:
        lines[at % len(lines)] = re.sub(*damage, lines[at % len(lines)], count=1)
    try:
        recipe = evolve(parse_recipe(text := "".join(lines)), description="Claims")
    except RecipeError as error:
        assert all(problem.startswith("line ") for problem in error.problems)
    else:
        assert parse_recipe(dump_recipe(recipe, text)) == recipe


def test_a_deleted_steps_entry_does_not_keep_a_secret():
    text = by_hand(*LINES[:3], LINES[4]).replace("Save draft", "Walnut-7731")
    assert "Walnut" not in purging.without_in_valid(text, {"Walnut-7731": "pin"})


def test_a_hand_written_file_gets_the_section_with_its_first_fingerprint():
    text = "steps:\n- action: click  # Mine.\n  label: Go\n  verify: {url: /done}\n"
    [step] = (recipe := parse_recipe(text)).steps
    recipe = evolve(recipe, steps=(evolve(step, label="", target=Target(role="link", name="Go", path="p/a")),))
    saved = dump_recipe(recipe, text)
    assert parse_recipe(saved) == recipe and saved.startswith("version: 2\nsteps:\n- action: click  # Mine.\n")
    assert saved.index("/done") < saved.index("recorded:") < saved.index("p/a")


def test_a_released_file_keeps_its_layout_until_it_is_recorded_over():
    path = Path(__file__).parents[1] / "compatibility" / "recordings_v1" / "expense.yaml"
    text, recipe = path.read_text(encoding="utf-8"), load_recipe(path)
    edited = dump_recipe(step_edits.change_step(recipe, 2, {"tab": 1}), text)
    assert edited.replace("    tab: 1\n", "") == text
    assert "\nrecorded:\n" in dump_recipe(evolve(recipe, id="another"), text)


LOOPED = """
params: [{name: lines, type: list, fields: [{name: qty}]}]
steps:
  - action: for_each
    items: lines
    item: line
    steps:
      - {action: type, page: /, target: {role: textbox, name: Count, tag: input}, value: "{{line.qty}}", id: count}
      - action: click
        page: /
        target: {role: button, name: Add, tag: button}
        commit: true
        verify: {requests: [{method: POST, url: /one, sends: [{field: n, value: "{{line.qty}}"}]}]}
  - action: click
    page: /
    target: {role: button, name: Save, tag: button}
    commit: true
    verify: {requests: [{method: POST, url: /all, sends: [{field: n, value: "{{lines.qty}}"}]}]}
"""


@pytest.mark.parametrize(
    ("old", "new", "sent"),
    [
        ("qty", "qty", [("n", "{{line.qty}}"), ("n", "{{lines.qty}}")]),
        ("qty", "pieces", [("n", "{{line.pieces}}"), ("n", "{{lines.pieces}}")]),
        ("lines", "rows", [("n", "{{line.qty}}"), ("n", "{{rows.qty}}")]),
        ("Count", "Weight", [("(any)", "{{line.qty}}"), ("(any)", "{{lines.qty}}")]),
        ("{{line.qty}}", "5", [("n", "5")]),
    ],
)
def test_what_a_loop_must_send_follows_an_edit_of_its_steps(old, new, sent):
    steps, heading, section = dump_recipe(parse_recipe(LOOPED)).partition("\nrecorded:")
    edited = parse_recipe(steps.replace(old, new) + heading + section)
    requests = (request for step in edited.all_steps() if step.verify for request in step.verify.requests)
    assert heading
    assert [(each.field, each.value) for request in requests for each in request.sends] == sent
