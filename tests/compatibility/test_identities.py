"""What the store, the ledger and a batch's journal know a recipe by. `identities_v1.json` is what 0.3.0 gave."""

import json
from pathlib import Path

import pytest

from cdp_replay.compiler.imports import import_text
from cdp_replay.recipe.files import dump_recipe, parse_recipe
from cdp_replay.recipe.identity import lasting_id
from cdp_replay.store.effect_keys import ReleasedInputs, effect_key, released_key
from cdp_replay.store.versions import meaning_of

HERE = Path(__file__).parent
SAMPLES = ("recipe_v1.yaml", "recipe_v1_loose.yaml", "recordings_v1/expense.yaml", "bundle_v1/recipe.yaml")


def identities(recipe):
    values = {param.name: param.default for param in recipe.params if param.default}
    key = effect_key(recipe, values, "ada", released=ReleasedInputs(values, 0))
    key = getattr(key, "released", None) or key
    return {
        "recipe": lasting_id(recipe),
        "steps": [step.id for step in recipe.all_steps()],
        "meaning": meaning_of(recipe),
        "key": str(key),
        "scopes": dict(getattr(key, "scopes", {})),
        "given key": str(effect_key(recipe, values, key="order-7", occurrence=1)),
        "journal fact": str(released_key(recipe, values)),
    }


def imported_ids():
    opens = {"type": "navigate", "url": "https://shop.example/é"}
    click = {"type": "click", "selectors": [["#pay"], ["aria/Pay"]], "offsetX": 1, "offsetY": 1}
    texts = [
        json.dumps({"title": "one", "steps": [opens]}),
        json.dumps({"title": "shop", "steps": [opens, click, {"type": "keyDown", "key": "Enter"}, {"type": "close"}]}),
        "steps: [{action: type, selector: '#a', value: b, verify: {text: Done}}, {action: extract, js: '1'}]",
    ]
    return [imported.recipe.id for text in texts for imported in import_text(text)]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_recipe_is_known_by_what_it_was_known_by(name):
    released = json.loads((HERE / "identities_v1.json").read_text(encoding="utf-8"))[name]
    recipe = parse_recipe((HERE / name).read_text(encoding="utf-8"))
    assert identities(recipe) == released
    assert identities(parse_recipe(dump_recipe(recipe))) == released


def test_a_file_that_is_imported_again_is_the_same_recipe():
    released = json.loads((HERE / "identities_v1.json").read_text(encoding="utf-8"))["imported"]
    assert imported_ids() == released
