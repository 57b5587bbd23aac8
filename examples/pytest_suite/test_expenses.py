"""Recipes as end-to-end tests: `pytest examples/pytest_suite`. The `replay` fixture comes with the package."""

import pytest

from cdp_replay import ReplayFailed
from cdp_replay.demo.site import serve_expenses


@pytest.fixture
def shop():
    with serve_expenses() as site:
        yield site


@pytest.mark.parametrize(("merchant", "amount"), [("Night Train", "89.00"), ("Café Zürich", "7.25")])
def test_an_expense_is_stored(replay, shop, merchant, amount):
    result = replay("expense.yaml", {"site": shop.url, "merchant": merchant, "amount": amount})
    assert result.outputs["saved_amount"] == float(amount)
    assert [expense["merchant"] for expense in shop.expenses] == [merchant]


def test_an_amount_in_words_is_refused(replay, shop):
    with pytest.raises(ReplayFailed, match="Enter an amount"):
        replay("expense.yaml", {"site": shop.url, "merchant": "Taxi", "amount": "a lot"})
    assert shop.expenses == []
