import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.errors import RecipeError
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import Dates, Numbers
from cdp_replay.recipe.params import resolve_params

DAY = datetime.date(2031, 5, 2)


def entered(kind, default, value):
    recipe = Recipe(params=(Param(name="v", type=kind, default=default),), steps=())
    return resolve_params(recipe, {"v": value}, environ={})["v"]


@pytest.mark.parametrize(
    ("kind", "default", "value", "text"),
    [
        ("number", "64,50", 64.5, "64,5"),
        ("number", "64,50", 1.125, "1,125"),
        ("number", "64,50", Decimal("-1E+3"), "-1000"),
        ("number", "64,50", "1,234.5", "1234,5"),
        ("number", "64,50", "1,250", "1,250"),
        ("number", "64,50", "007", "007"),
        ("number", "64.50", "12,5", "12.5"),
        ("number", "64.50", 1e-07, "0.0000001"),
        ("number", "1.250,00", None, "1.250,00"),
        ("number", "20", "12,5", "12,5"),
        ("text", "64,50", 64.5, "64,5"),
        ("text", "64,50", "64.5", "64.5"),
        ("text", "Ana", 64.5, "64.5"),
        ("date", "30.04.2031", "2031-05-02", "02.05.2031"),
        ("date", "4/30/2031", DAY, "5/2/2031"),
        ("date", "04/30/2031", "13/05/2031", "05/13/2031"),
        ("date", "04/30/2031", "01/02/2031", "01/02/2031"),
        ("date", "04/30/2031", "01.02.2031", "02/01/2031"),
        ("date", "01/02/2031", "03/04/2031", "03/04/2031"),
        ("date", "2031-04-30T09:30", datetime.datetime(2031, 5, 2, 14, 5), "2031-05-02T14:05"),
        ("text", "30.04.2031", DAY, "02.05.2031"),
        ("text", "soon", DAY, "2031-05-02"),
    ],
)
def test_a_value_takes_the_notation_of_the_default(kind, default, value, text):
    assert entered(kind, default, value) == text


@pytest.mark.parametrize(
    ("kind", "default", "value", "why"),
    [
        ("number", "64,50", "1.250", "Write 1,250 or 1250"),
        ("number", "64.50", "1,250", "Write 1.250 or 1250"),
        ("number", "64,50", float("nan"), "must be a number"),
        ("number", "64,50", Decimal("1e999999"), "must be a number"),
        ("date", "2031-04-30", "01/02/2031", "either way round"),
        ("date", "30.04.2031", "01/02/2031", "either way round"),
        ("date", "01/02/2031", DAY, "does not show the page's order"),
    ],
)
def test_a_value_that_could_be_misread_is_refused(kind, default, value, why):
    with pytest.raises(RecipeError, match=why):
        entered(kind, default, value)


@given(st.decimals(-(10**7), 10**7, places=3), st.sampled_from(["64,50", "64.50", "1.250,00", "1,250", "20"]))
def test_a_number_that_a_batch_has_converted_stays(number, default):
    converted = Numbers(default).exact(f"{number:f}")
    assert entered("number", default, number) == converted == entered("number", default, converted)


@given(
    st.dates(datetime.date(1000, 1, 1)), st.sampled_from(["2031-04-30", "4/30/2031", "30-04-2031", "1.2.2031 09:30"])
)
def test_a_date_that_a_batch_has_converted_stays(day, default):
    converted = Dates(default)(day.isoformat())
    assert entered("date", default, day) == converted == entered("date", default, converted)


def test_a_default_that_names_its_month_gets_whole_iso_dates():
    assert entered("text", "30 Apr 2031", DAY) == "2031-05-02"
