"""A number is one input however a spreadsheet writes it, and what 0.2.0 stored under its spelling still counts."""

import contextlib

import pytest
from attrs import evolve

from cdp_replay import batch, replay
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.store import effects
from tests.support.shop import OK, Shop
from tests.support.site import Response

AMOUNT = Param(name="buyer", type="number", default="12,50")


def key(amount):
    return effects.effect_key(Recipe(id="pay", params=(AMOUNT,), steps=()), {"buyer": amount})


@contextlib.contextmanager
def as_released():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(effects, "_with_decimal_commas", lambda *_: {})
        yield


@pytest.fixture
def shop(site):
    return Shop(site)


@pytest.fixture
def run(shop, tmp_path, browser):
    async def run_rows(*amounts, note="a"):
        (rows := tmp_path / "rows.csv").write_text("buyer;note\n" + "".join(f"{each};{note}\n" for each in amounts))
        recipe = evolve(shop.recipe(), params=(AMOUNT,))
        result = await batch(recipe, rows, tmp_path / "results.csv", browser=browser, jobs=1, evidence=False)
        return [row.status for row in result.rows]

    return run_rows


def test_zeros_after_a_decimal_comma_make_no_new_key_and_thousands_do():
    assert (key("64,50"), key("20,00")) == (key("64,5"), key("20"))
    assert len({key("1"), key("1,000"), key("1,250"), key("1,25"), key("1.000")}) == 5
    assert "daccbafd331327b080c631289cbb05f8" in key("64,5").former()


async def test_rows_that_are_saved_again_are_not_sent_again(shop, run):
    await run("64,50", "20,00")
    assert (await run("20", "64,5"), shop.attempts) == (["done", "done"], 2)


@pytest.mark.parametrize("amount", ["20,00", "20"])
async def test_a_released_ledger_still_stops_a_repeat(shop, browser, amount):
    recipe = evolve(shop.recipe(destructive=True), params=(AMOUNT,))
    with as_released():
        await replay(recipe, {"buyer": "20,00"}, browser=browser, yes=True)
    result = await replay(recipe, {"buyer": amount}, browser=browser, yes=True)
    assert (result.status, shop.attempts) == ("already_done", 1)


async def test_a_released_batch_goes_on_and_repeats_nothing(shop, run):
    shop.fates = [(True, OK), (True, Response("", 502)), (False, Response("", 422))]
    with as_released():
        assert await run("64,50", "7,10", "3,20") == ["done", "unknown", "failed"]
    assert await run("64,50", "7,10", "3,20", note="b") == ["done", "unknown", "done"]
    assert await run("64,5", "7,1", "3,2") == ["done", "unknown", "done"]
    assert shop.orders == ["64,50", "7,10", "3,20"]


@pytest.mark.parametrize("amounts", [("20,00", "20"), ("20", "20,00"), ("20,0", "20,00")])
async def test_twins_that_a_released_batch_took_for_different_rows_are_each_sent_once(shop, run, amounts):
    shop.fates = [(True, OK), (False, Response("", 422))]
    with as_released():
        await run(*amounts)
    assert (await run(*amounts), shop.orders) == (["done", "done"], list(amounts))
