"""What a formatting field may add to the typed value, and what makes it another value."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.matching.input_masks import only_groups, shows_another_number


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1250", "$1,250.00"),
        ("1250", "12.50"),
        ("5", "0.05"),
        ("1250.5", "1.250,50 €"),
        ("-20", "-$20.00"),
        ("4155550134", "+1 415-555-0134"),
        ("4155550134", "+1 415 555 0134"),
        ("4155550134", "415.555.0134"),
        ("4242424242424242", "4242 4242 4242 4242"),
        ("12345678909", "123.456.789-09"),
        ("1/2/31", "01/02/2031"),
        ("930", "09:30"),
        ("9", "09:00"),
        ("42", "INV-2031-00042"),
        ("ab12cd", "AB1 2CD"),
        ("5550134567", "+15550134567"),
        ("12.5", "12.5000"),
        (".5", "$0.50"),
    ],
)
def test_a_mask_may_dress_the_value_up(typed, shown):
    assert not shows_another_number(shown, typed, was_blank=False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1250", "$991,250.00"),
        ("250", "$5,250.00"),
        ("1250", "$12,500.00"),
        ("1250", "1,250.75"),
        ("12.50", "$1,250.00"),
        ("12.5", "1.25"),
        ("-20", "$20.00"),
        ("1250", "11250"),
        ("1250", "12500"),
        ("5550134", "+1 415-555-0134"),
        ("415555", "(415) 555-0134"),
    ],
)
def test_other_digits_make_another_value(typed, shown):
    assert shows_another_number(shown, typed, was_blank=False)


def test_digits_that_stand_apart_in_a_field_that_was_blank_are_the_masks_own():
    assert not shows_another_number("978-3-16-148410-0", "3161484100", was_blank=True)
    assert shows_another_number("978-3-16-148410-0", "3161484100", was_blank=False)


def test_a_field_that_was_not_seen_to_format_may_only_group_the_characters():
    assert only_groups("$1,250", "1250")
    assert only_groups("(415) 555-0134", "4155550134")
    for shown, typed in [("12.50", "1250"), ("-20", "20"), ("1250", "12.50"), ("a b", "ab"), ("1 2503", "1250")]:
        assert not only_groups(shown, typed)
    for shown, typed in [("1.2500", "12500"), ("$-5", "5"), ("(5)", "5")]:
        assert not only_groups(shown, typed)


@given(st.text("0123456789.,-+ $a٣²", max_size=30), st.text(max_size=10))
def test_any_text_is_the_same_number_as_itself(text, other):
    assert not shows_another_number(text, text, was_blank=False)
    assert shows_another_number(other, text, was_blank=True) in (True, False)
