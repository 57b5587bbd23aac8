import json
import re
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

from cdp_replay.cli import COMMANDS
from cdp_replay.cli.program import run_program
from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import RecipeError
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe
from cdp_replay.recipe.json_schema import recipe_schema
from cdp_replay.testing import strategies

ROOT = Path(__file__).parents[2]
VALIDATOR = Draft7Validator(recipe_schema())


def complaints(text):
    """As an editor reads it, with numbers and truths but no dates."""
    typed = json.loads(json.dumps(YAML(typ="safe", pure=True).load(text), default=str))
    return [error.message for error in VALIDATOR.iter_errors(typed)]


def test_the_command_prints_a_valid_schema_that_describes_its_keys(capsys):
    assert run_program(COMMANDS, ["schema"]) == 0
    Draft7Validator.check_schema(schema := json.loads(capsys.readouterr().out))
    assert schema == VALIDATOR.schema and "same inputs" in schema["properties"]["repeat"]["description"]


def test_the_recipes_in_the_docs_and_the_released_ones_fit_in_either_layout():
    pages = "".join(path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
    texts = [text for text in re.findall(r"(?s)```yaml.*?\n(.*?)```", pages) if re.search(r"(?m)^steps:", text)]
    for path in [*ROOT.glob("examples/**/*.yaml"), ROOT / "tests/compatibility/recipe_v1.yaml"]:
        texts += [path.read_text("utf-8"), dump_recipe(load_recipe(path))]
    assert len(texts) > 6 and [complaint for text in texts for complaint in complaints(text)] == []


@settings(max_examples=15)
@given(st.one_of(strategies.demonstrations(), strategies.events()))
def test_whatever_is_recorded_fits(events):
    recipe = compile_events(events).recipe
    assume(recipe.steps)
    assert complaints(dump_recipe(recipe)) == []


@pytest.mark.parametrize(
    "text",
    [
        "steps: []",
        "steps: [{action: clik, label: Go}]",
        "steps: [{action: click}]",
        "steps: [{action: navigate, url: /, value: x}]",
        "steps: [{action: click, target: {nam: Go}}]",
        "steps: [{action: for_each, next: a, limit: 2, steps: [{action: back, tab: two}]}]",
        "params: [{name: a, type: colour}]\nsteps: [action: back]",
        "steps: [{action: back, id: b}]\nrecorded: {b: {commit: false}}",
        "version: 3\nsteps: [action: back]",
    ],
)
def test_it_refuses_what_the_loader_refuses(text):
    assert complaints(text)
    with pytest.raises(RecipeError):
        parse_recipe(text)
