import re

from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.matching.form_rows import fits


@given(st.text("a1_-*", max_size=7), st.lists(st.text("a1_-*é", max_size=3), min_size=7, max_size=7))
def test_a_star_stands_for_letters_and_digits_or_for_itself(pattern, fillings):
    text = pattern.replace("*", "{}").format(*fillings)
    expected = re.fullmatch(r"(?:\*|[^\W_]*)".join(map(re.escape, pattern.split("*"))), text)
    assert fits(pattern, text) == bool(expected)


def test_many_stars_in_one_word_do_not_multiply_the_work():
    pattern = "a*" * 8 + "b"
    assert fits(pattern, "a" * 2000 + "b") and not fits(pattern, "a" * 2000 + "-b")
