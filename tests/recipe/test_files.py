import re
import sys
import textwrap
from pathlib import Path

import attrs
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from cdp_replay import limits
from cdp_replay.errors import RecipeError
from cdp_replay.recipe import edit, model, parts
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe
from cdp_replay.recipe.identity import lasting_id, with_step_ids
from cdp_replay.recipe.model import Param, Recipe, Step
from cdp_replay.recipe.parts import Target, Verify
from cdp_replay.recipe.steps import ACTIONS
from cdp_replay.recipe.templates import literal

BY_HAND = """\
# Books a room.
name: booking
params:
- name: guest   # as on the passport
  default: 007

steps:
- action: navigate
  url: https://rooms.example/
# The name comes first.
- selector: '#guest'  # not #name
  action: type
  value: "{{guest}}"

- action: click
  label: Book
  verify:
      # The banner is slow.
      text: Booked
- action: extract
  bind: code
  js: |
    # no comment
    document.title
# The end.
"""
RELEASED_FILES = [
    Path(__file__).parents[1] / "compatibility" / name for name in ("recipe_v1.yaml", "recordings_v1/expense.yaml")
]
TRICKY = ["no", "007", "1e3", "~", "null", "", " a", "a: b", "a #b", "- a", "<<", "=", "1:30", ".5", "a\n", "a\n\n b\n"]
TEXT = st.text() | st.sampled_from(TRICKY) | st.text("ab \n\t#:-'\"\\{}[],?|>\x85\u2028\ufeff😀")


def problems_of(text):
    with pytest.raises(RecipeError) as caught:
        parse_recipe(text)
    return caught.value.problems


def with_step(recipe, index, **fields):
    steps = list(recipe.steps)
    steps[index] = evolve(steps[index], **fields)
    return evolve(recipe, steps=tuple(steps))


@given(TEXT, st.lists(TEXT, max_size=4))
def test_any_text_round_trips(text, texts):
    template, templates = literal(text), tuple(map(literal, texts))
    step = Step(
        action="type",
        intent=text,
        value=template,
        terms={text[:100]: template},
        target=Target(name=template, record=templates, selectors=tuple(texts)),
    )
    recipe = with_step_ids(Recipe(description=text, params=(Param(name="p", default=text),), steps=(step,)))
    written = dump_recipe(recipe)
    assert parse_recipe(written) == recipe
    for version in ("1.1", "1.2"):
        typed = YAML(typ="safe", pure=True).load(f"%YAML {version}\n---\n{written}")
        assert typed["params"][0]["default"] == text, "a reader that resolves types agrees"
    assert parse_recipe(dump_recipe(recipe, BY_HAND)) == recipe


@pytest.mark.parametrize("text", ["007", "no", "1e3", "1_000", "12:30", "2031-04-30", "null", "0x1F", "64.50"])
def test_unquoted_values_stay_as_typed(text):
    assert parse_recipe(f"steps:\n- action: type\n  value: {text}").steps[0].value == text


def test_defaults_are_left_out_but_not_the_version_or_a_commit_that_is_false():
    recipe = Recipe(steps=(Step(action="click", commit=False, target=Target(role="button", name="Go")),))
    assert dump_recipe(with_step_ids(recipe)) == (
        "version: 1\nsteps:\n  - action: click\n    commit: false\n    target: {role: button, name: Go}\n"
    )


def test_every_fault_is_reported_at_once_with_its_line():
    assert problems_of(
        "params:\n"
        "  - name: amount\n"
        "    defualt: 3\n"
        "steps:\n"
        "  - action: clik\n"
        "  - action: type\n"
        "    value: '{{amont}}'\n"
        "    tab: two\n"
        "  - action: navigate\n"
        "    value: x\n"
    ) == (
        "line 3: Unknown key 'defualt' in this param. Did you mean 'default'?",
        "line 5: `action` cannot be 'clik'. Did you mean 'click'?",
        "line 7: {{amont}} is not a parameter or an earlier output. Did you mean 'amount'?",
        "line 8: `tab` must be a whole number; this is 'two'.",
        "line 9: `navigate` needs `url`.",
        "line 10: `value` means nothing to `navigate`. It is for type, select, check, date, upload, press, scroll, "
        "manual.",
    )


BACK = "steps:\n- action: back\n"
LOOP = "steps:\n- {action: for_each, next: a, limit: 2, steps: [action: back]}\n"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("", 1, "empty"),
        ("just words", 1, "must be a mapping"),
        ("name: x\nsteps: []", 2, "at least one step"),
        ("version: 3\nnew_key: 1\n" + BACK, 1, "Upgrade"),
        (BACK + "  action: reload", 3, "given twice; first on line 2"),
        (BACK + "  id: a\n- action: back\n  id: a", 5, "has the id 'a' too"),
        (BACK + "---\n" + BACK, 4, "second document"),
        (BACK + "\tintent: x", 3, "not tabs"),
        (BACK + "  intent: a: b", 3, "in quotes"),
        (BACK + "  intent: \x07", 3, "U+0007"),
        (BACK + '  intent: "C:\\Users\\me"', 3, "single quotes"),
        (BACK + "  intent: !!python/name:os.getcwd x", 3, "Tags"),
        (BACK + "  tab: 0", 3, "1 or more"),
        ("steps:\n- action: click\n  selector: #go", 3, "# begins a comment"),
        ("steps:\n- action: click\n  selector: [name=q]", 3, "in quotes"),
        ("steps:\n- action: type\n  value: {{a}}", 3, "must be in quotes"),
        ("steps:\n- action: type\n  value:", 3, "empty here"),
        ("steps:\n- {action: type, value: '{{a}}'}\n- {action: extract, js: '1', bind: a}", 2, "before a step binds"),
        ("outputs: [{name: total}]\nsteps:\n- {action: extract, js: '1', bind: totl}", 3, "Did you mean 'total'"),
        (
            LOOP + "- {action: type, value: '{{item}}'}",
            3,
            "item",
        ),
        ("params: [{name: pin, secret: true, default: '1'}]\n" + BACK, 1, "cannot have a default"),
        ("params: [{name: n, type: number, default: x}]\n" + BACK, 1, "must be a number"),
        ("params: [{name: a}, {name: a}]\n" + BACK, 1, "name 'a' too"),
        ("key: [a]\n" + BACK, 1, "no parameter"),
        ('{"title": "t", "steps": [{"type": "click"}]}', 1, "cdp-replay import"),
    ],
)
def test_a_fault_is_named_with_its_line(text, line, words):
    [problem] = problems_of(text)
    assert problem.startswith(f"line {line}: ") and words in problem


def test_size_depth_and_alias_expansion_have_limits():
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
    assert "aliases written out" in problems_of(bomb)[0]
    assert "aliases written out" in problems_of(f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 1000}]")[0]
    assert "no earlier anchor" in problems_of("steps: &a [*a]")[0]
    assert "levels deep" in problems_of("steps: " + "[" * 100_000)[0]
    assert "MiB" in problems_of("#" * (limits.RECIPE_BYTES + 1))[0]
    assert "5,000 steps" in problems_of("steps:\n" + "- action: back\n" * (limits.RECIPE_STEPS + 1))[0]
    assert len(problems_of("steps:\n" + "- action: bak\n" * 1000)) == limits.RECIPE_PROBLEMS


@given(st.lists(st.tuples(st.integers(0, len(BY_HAND)), st.integers(0, 12), TEXT), min_size=1, max_size=3))
def test_a_mangled_file_is_refused_or_can_be_saved_again(edits):
    text = BY_HAND
    for at, removed, added in edits:
        text = text[:at] + added + text[at + removed :]
    try:
        recipe = with_step(parse_recipe(text), -1, intent="changed")
    except RecipeError as error:
        assert error.problems
    else:
        assert parse_recipe(dump_recipe(recipe, text)) == recipe


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_files_as_editors_save_them(tmp_path, encoding):
    path = tmp_path / "r.yaml"
    path.write_bytes("---\r\nname: café\r\nsteps:\r\n- action: back  \r\n...\r\n".encode(encoding))
    assert load_recipe(path).name == "café"


@pytest.mark.parametrize(("name", "encoding"), [("Расходы", "cp1251"), ("café", "cp1252")])
def test_another_encoding_is_never_guessed(tmp_path, name, encoding):
    path = tmp_path / "r.yaml"
    path.write_bytes(f"{BACK}name: {name}".encode(encoding))
    with pytest.raises(RecipeError, match=r"is not UTF-8.*Save it as UTF-8"):
        load_recipe(path)


def test_a_recipe_is_read_without_the_time_that_detection_takes(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    (tmp_path / "r.yaml").write_bytes(f"{BACK}name: café".encode())
    assert load_recipe(tmp_path / "r.yaml").name == "café"


def test_a_rewrite_changes_only_the_lines_that_it_must():
    recipe = parse_recipe(BY_HAND)
    assert dump_recipe(recipe, BY_HAND) == BY_HAND
    changed = with_step(with_step(recipe, 2, verify=Verify(text="Done"), commit=True), 1, entry="keys")
    expected = BY_HAND.replace("text: Booked", "text: Done").replace("click\n", "click\n  commit: true\n")
    expected = expected.replace('"{{guest}}"\n', '"{{guest}}"\n  entry: keys\n')
    assert dump_recipe(changed, BY_HAND) == expected
    assert dump_recipe(changed, BY_HAND.replace("\n", "\r\n")) == expected.replace("\n", "\r\n")


def test_comments_move_with_their_step_and_outlive_their_line():
    recipe = parse_recipe(BY_HAND)
    first, guest, *rest = with_step(recipe, 1, selector="", hint="Guest").steps
    text = dump_recipe(evolve(recipe, steps=(first, *rest, guest)), BY_HAND)
    assert text.index("# no comment") < text.index("# The name comes first.") < text.index("# not #name")
    assert parse_recipe(text).steps[-1] == guest


def test_a_file_with_anchors_keeps_its_meaning_and_its_comments():
    text = "steps:\n- &go {action: click, label: Go}  # twice\n- <<: *go\n  clicks: 2\n"
    recipe = with_step(parse_recipe(text), 0, label="Stop")
    rewritten = dump_recipe(recipe, text)
    assert [step.label for step in parse_recipe(rewritten).steps] == ["Stop", "Go"]
    assert "# twice" in rewritten


@pytest.mark.parametrize("path", RELEASED_FILES, ids=lambda path: path.name)
@pytest.mark.parametrize("margin", ["", "   "])
def test_a_heal_touches_only_its_step(path, margin):
    text = textwrap.indent(path.read_text(encoding="utf-8"), margin)
    recipe, lines = parse_recipe(text), text.splitlines()
    starts = [n for n, line in enumerate(lines) if re.match(margin + r"  - \{?action", line)]
    assert len(starts) == len(recipe.steps)
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=True)):
        if not recipe.steps[index].has_target:
            continue
        healed = with_step(recipe, index, selector="", target=Target(role="button", name="007", record=("no", "1.10")))
        new = dump_recipe(healed, text).splitlines()
        assert parse_recipe("\n".join(new)) == healed
        assert new[:start] == lines[:start] and new[len(new) - len(lines[end:]) :] == lines[end:]


def test_what_stands_beside_a_change_stays_as_it_was_typed():
    text = "steps:\n- {action: type, value: 007, hint: no, label: 1.10, intent: 'Old'}  # why\n"
    assert dump_recipe(with_step(parse_recipe(text), 0, intent="Newer"), text) == text.replace("'Old'", "Newer")


def test_a_parameters_comments_stay_with_it():
    first, second = "  # first\n  - name: a  # the a\n    default: 007\n", "  # second\n  - {name: b, default: no}\n"
    text = "params:\n" + first + second + BACK
    recipe = parse_recipe(text)
    assert dump_recipe(edit.make_literal(recipe, "a"), text) == text.replace(first, "")
    assert dump_recipe(edit.mark_secret(recipe, "a"), text) == text.replace("default: 007", "secret: true")


def test_a_step_in_a_loop_or_with_an_alias_is_changed_by_itself():
    head = "steps:\n-   &go {action: click,   label: Go}\n-   action: for_each\n    next: a\n    limit: 2\n    steps:\n"
    text = head + "    -   action: back\n    -   action: click\n        label: Go\n-   <<: *go\n    clicks: 2\n"
    recipe = parse_recipe(text)
    back, click = recipe.steps[1].steps
    in_loop = with_step(recipe, 1, steps=(back, evolve(click, clicks=3)))
    assert dump_recipe(in_loop, text) == text.replace("click\n   ", "click\n        clicks: 3\n   ")
    assert dump_recipe(with_step(recipe, 2, clicks=3), text).startswith(text[: text.index("-   <<")])


@pytest.mark.parametrize(
    "value", ["https://a.example/", "a?b=c", "é12:30", "li:first-child", "a\tb:c", "why ? so", "a::b", "\U000f0000:x"]
)
@pytest.mark.parametrize("head", ["", "# é\n", "%YAML 1.2\n---\n"])
def test_a_colon_or_question_mark_in_flow_style_needs_no_quotes(head, value):
    assert parse_recipe(f"{head}steps: [{{action: type, value: {value}}}]").steps[0].value == value


def test_a_step_keeps_its_id_through_other_edits_and_a_heal():
    recipe = parse_recipe(BY_HAND)
    ids = [step.id for step in recipe.steps]
    longer = parse_recipe(BY_HAND.replace("steps:\n", "steps:\n- action: click\n  label: Accept\n"))
    assert [step.id for step in longer.steps[1:]] == ids
    healed = dump_recipe(with_step(recipe, 2, label="Reserve"), BY_HAND)
    assert [step.id for step in parse_recipe(healed).steps] == ids
    assert healed.count(" id: ") == 1


def test_like_steps_get_different_ids():
    text = "steps:\n- action: back\n- action: back\n- {action: reload, id: back}\n- {action: click, label: '2'}"
    assert len({step.id for step in parse_recipe(text).steps}) == 4


def test_the_lasting_id_is_the_id_then_the_name_then_the_path(tmp_path):
    recipe = parse_recipe(BACK)
    assert lasting_id(evolve(recipe, id="i", name="n"), "r.yaml") == "i"
    assert lasting_id(evolve(recipe, name="n"), "r.yaml") == "n"
    assert lasting_id(recipe, tmp_path / "a" / ".." / "r.yaml") == str(tmp_path.resolve() / "r.yaml")


def test_the_reference_names_every_key_and_its_example_is_valid():
    page = (Path(__file__).parents[2] / "docs" / "recipe.md").read_text(encoding="utf-8")
    classes = [*vars(model).values(), *vars(parts).values(), *ACTIONS.values()]
    known = [part for part in classes if isinstance(part, type) and attrs.has(part)]
    keys = {*ACTIONS, *(field.name for part in known for field in attrs.fields(part))}
    assert {key for key in keys if f"`{key}`" not in page and f"`{key}: " not in page} == set()
    assert len(parse_recipe(re.search(r"(?s)```yaml.*?\n(.*?)```", page)[1]).steps) == 4
