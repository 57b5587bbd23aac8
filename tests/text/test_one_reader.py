"""Whatever reads a number or a date reads it alike: outputs, the payment check, cells, parameters and masked fields."""

import datetime
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.jobs.rows import ReadOptions
from cdp_replay.jobs.rows.columns import converter_for
from cdp_replay.jobs.rows.totals import is_total
from cdp_replay.matching.input_masks import only_groups, shows_another_number
from cdp_replay.matching.terms import changed_terms, terms_of
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.outputs import money_in, number_in
from cdp_replay.recipe.params import type_fault
from cdp_replay.text.dates import read_date
from cdp_replay.text.money import Money, amounts_in, read_amount
from cdp_replay.text.numbers import Unclear, is_number, read_number, readings

NUMBER = Param(name="a", type="number", default="1.50")
MARKS = [(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("’", "."), ("", "."), ("", ",")]


def total(text):
    return [{"label": "Pay", "text": "Pay", "own": True}, {"label": "Total", "text": text, "distance": 1}]


def cell(text, param=NUMBER, **reading):
    return converter_for(param, [text], ReadOptions(**reading))(text)


@given(
    size=st.decimals("0.01", 10**9, places=2),
    marks=st.sampled_from(MARKS),
    sign=st.sampled_from(["{}", "-{}", "−{}", "{}-"]),
    digits=st.sampled_from(["0123456789", "０１２３４５６７８９", "٠١٢٣٤٥٦٧٨٩"]),
)
def test_every_caller_reads_the_value_that_was_written(size, marks, sign, digits):
    value = size if sign == "{}" else -size
    table = {ord(","): marks[0], ord("."): marks[1]} | str.maketrans("0123456789", digits)
    text = sign.format(f"{size:,}".translate(table))
    assert read_number(text) == read_amount(text).value == Decimal(cell(text)) == value
    assert Decimal(money_in(text)["amount"]) == Decimal(str(number_in(text))) == value
    assert terms_of(total(text), {}) == {"Total": str(Money(value))}
    assert is_total(["Total", str(value + 1)], [["a", text], ["b", "1"]]) == (value != -1)
    assert not shows_another_number(text, str(value), was_blank=False)
    assert shows_another_number(text, str(value * 10 + 1), was_blank=False) or value * 10 + 1 == -value
    assert not type_fault(NUMBER, cell(text))


@given(st.from_regex(r"[-$]?[0-9]{1,4}([.,' ][0-9]{1,4}){0,2}(-| €|k)?", fullmatch=True), st.sampled_from(".,"))
def test_no_two_callers_give_one_text_two_values(text, decimal):
    def whole():
        money = read_amount(text, decimal)
        return money and money.value

    callers = [
        whole,
        lambda: read_number(text, decimal),
        lambda: Decimal(money_in(text, decimal)["amount"]),
        lambda: Decimal(str(number_in(text, decimal))),
        lambda: Decimal(typed) if is_number(typed := cell(text, decimal=decimal)) else None,
    ]
    values = set()
    for read in callers:
        try:
            values.add(read())
        except ValueError:
            continue
    assert len(values - {None}) <= 1


@pytest.mark.parametrize("credit", ["12.00-", "$12.00-", "12,00- EUR", "($12.00)", "- $12.00", "-$12.00"])
def test_a_credit_and_a_charge_of_the_same_size_are_other_terms(credit):
    charge = credit.replace("-", "").strip("() ")
    assert changed_terms(terms_of(total(credit), {}), total(credit), {}) == []
    assert changed_terms(terms_of(total(credit), {}), total(charge), {})
    assert changed_terms(terms_of(total(charge), {}), total(credit), {})


@pytest.mark.parametrize("asked", ["$500.00-", "($500.00)", "$5k", "$0.5 million"])
def test_no_notation_gets_a_large_amount_under_a_limit(asked):
    assert changed_terms({}, [*total(asked), *total("$1.00")[1:]], {}, "100")


@pytest.mark.parametrize(
    ("text", "decimal", "number"), [("Rp 15.000", ".", 15000), ("$1,299", ",", 1299), ("(4.5)", ".", 4.5)]
)
def test_a_number_with_a_currency_is_read_as_money_is(text, decimal, number):
    assert number_in(text, decimal) == number


def test_a_name_with_an_abbreviated_amount_holds_the_whole_amount():
    assert amounts_in("Pay $5k") == amounts_in("Pay $5,000.00")


def test_a_leading_zero_is_never_a_group_of_thousands():
    with pytest.raises(ValueError, match="no number if ','"):
        cell("0.125", decimal=",")


def test_a_field_that_drops_or_adds_a_minus_shows_another_value():
    assert shows_another_number("20", "-20", was_blank=False)
    assert shows_another_number("20.00", "20.00-", was_blank=False)
    assert not any(only_groups(shown, "20") for shown in ("20-", "$(20)"))


def test_a_number_has_a_reading_for_each_mark_that_fits():
    assert readings("1,250") == {".": 1250, ",": Decimal("1.25")}
    assert readings("1,250,000") == {".": 1250000}
    assert readings("1,234,5") == readings("") == readings("-") == {}
    with pytest.raises(Unclear):
        read_number("1,250")


@given(
    st.dates(datetime.date(1000, 1, 1)),
    st.sampled_from([("%Y-%m-%d", "ymd"), ("%d.%m.%Y", "dmy"), ("%m/%d/%Y", "mdy"), ("%d %b %Y", "ymd")]),
)
def test_every_caller_reads_the_day_that_was_written(day, notation):
    form, order = notation
    text, param = day.strftime(form), Param(name="a", type="date", default="2031-04-30")
    assert read_date(text).readings()[order] == day
    assert cell(text, param, date_order=None if order == "ymd" else order) == day.isoformat()
    assert bool(type_fault(param, text)) == ("%b" in form)
