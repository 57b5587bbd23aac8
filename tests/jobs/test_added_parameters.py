"""What ran before a recipe gained a parameter is not sent again, whatever value that is given."""

import attrs
import pytest

import cdp_replay
from cdp_replay.effects.reruns import verdict
from cdp_replay.player import earlier_runs
from cdp_replay.player.job import prepare
from cdp_replay.player.options import Options
from cdp_replay.recipe.files import parse_recipe
from cdp_replay.recipe.model import Param
from cdp_replay.store.effect_keys import added_inputs, effect_key
from cdp_replay.store.ledger import Ledger

RECIPE = parse_recipe("""id: claims
params: [{name: memo}, {name: ids, default: "[1]"}]
steps: [{action: for_each, items: ids, steps: [{action: click, id: pay, label: Pay, destructive: true}]}]
""")
VALUES = {"memo": "Taxi", "ids": "[1]"}


def with_added(*names, **more):
    added = (Param(name=name, **{"default": "usual", "added": True} | more) for name in names)
    return attrs.evolve(RECIPE, params=(*RECIPE.params, *added))


def claim(recipe, run_id="now", **values):
    return Ledger().claim(effect_key(recipe, VALUES | values), recipe="claims", run_id=run_id)


async def store(recipe, outcome="done", carried=None, **values):
    async with claim(recipe, "then", **values) as held:
        held.intend("pay", "1", destructive=True)
        held.settle("pay", "1", outcome, values=carried)
        held.finish(outcome, {})


async def ruling(recipe, **values):
    async with claim(recipe, **values) as held:
        return verdict(held.earlier, held.earlier.at if held.earlier else 0)


@pytest.mark.parametrize(("outcome", "expected"), [("done", "already_done"), ("unknown", "unknown"), ("failed", "run")])
async def test_a_run_from_before_stands_for_any_value(outcome, expected):
    await store(RECIPE, outcome)
    assert await ruling(with_added("a"), a="usual") == await ruling(with_added("a", "b"), a="x", b="y") == expected
    assert await ruling(with_added("a"), a="usual", memo="Bus") == "run"


async def test_a_run_that_had_a_value_stands_only_for_that():
    one, two = with_added("a"), with_added("a", "b")
    await store(RECIPE, carried={"added": added_inputs(one, {"a": "usual"})})  # It is the one that added it.
    await store(one, a="x")
    assert [await ruling(two, a=a, b="any") for a in ("usual", "x", "y")] == ["already_done", "already_done", "run"]


async def test_an_item_from_before_is_found_in_another_list():
    await store(RECIPE)
    async with claim(with_added("a"), a="x", ids="[1, 2]") as held:
        assert [bool(held.done_recently("pay", item)) for item in "12"] == [True, False]


async def test_an_added_date_does_not_make_a_run_wait_for_itself():
    job = prepare(with_added("due", type="date", default="2031-04-30"), {"memo": "a", "due": "today"}, Options())
    job = attrs.evolve(job, options=attrs.evolve(job.options, ledger=Ledger(wait=0)))
    async with earlier_runs.claim(job) as held:
        assert not await earlier_runs.is_held_up_by_another_day(job, held)


@pytest.mark.parametrize("results", ["results.csv", "other.csv"])
async def test_a_half_done_sheet_that_gains_the_column_sends_only_the_rest(browser, register, results):
    await cdp_replay.batch(register.recipe, register.rows("ada", "lost"), register.results, browser=browser)
    added = "{name: name}, {name: centre, default: Sales, added: true}]"
    register.recipe.write_text(register.recipe.read_text().replace("{name: name}]", added))
    (rows := register.rows()).write_text("Name,Centre\nada,Research\nlost,Research\nada,Legal\n")
    again = await cdp_replay.batch(register.recipe, rows, register.folder / results, browser=browser)
    assert [row.status for row in again.rows] == ["done", "unknown", "done"]
    assert register.names == ["ada", "lost", "ada"]
