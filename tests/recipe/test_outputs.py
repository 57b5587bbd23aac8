import pytest

from cdp_replay.recipe.outputs import money_in, number_in, table_from


@pytest.mark.parametrize(
    ("text", "decimal", "number"),
    [
        ("1,250", ".", 1250), ("1,250", ",", 1.25), ("1.250", ",", 1250), ("3.142 kg", ".", 3.142),
        ("12kg", ".", 12), ("15 %", ".", 15), ("−4,5 °C", ",", -4.5), ("1 234 567 views", ".", 1234567),
        ("0.125", ",", 0.125), ("(37 reviews)", ".", 37), ("1,234,567.5", ",", 1234567.5),
    ],
)  # fmt: skip
def test_numbers(text, decimal, number):
    assert number_in(text, decimal) == number


@pytest.mark.parametrize("text", ["", "none", "4.5 out of 5", "1.2k", "2031-04-30", "1e5"])
def test_a_text_without_just_one_plain_number_is_refused(text):
    with pytest.raises(ValueError, match="holds"):
        number_in(text)


def test_money_that_is_said_twice_is_one_amount():
    assert money_in("2 for $19.99 $19.99") == {"amount": "19.99", "currency": "$"}


def test_every_column_gets_a_name_of_its_own():
    assert table_from([["", "A", "A"]], [["x", "y"]]) == [{"1": "x", "A": "y", "A 3": ""}]
