import json
from pathlib import Path

from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.files import dump_recipe, load_recipe, parse_recipe

SAMPLE = Path(__file__).with_name("recipe_v1.yaml")


def test_version_1_means_what_it_meant_with_the_step_ids_that_the_ledger_knows():
    assert to_plain(load_recipe(SAMPLE)) == json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))


def test_every_key_survives_being_written_afresh():
    recipe = load_recipe(SAMPLE)
    assert parse_recipe(dump_recipe(recipe)) == recipe
