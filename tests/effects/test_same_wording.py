"""A confirmation may differ in this run's particulars, and in nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.effects.same_wording import Particulars, says_the_same

RUN = Particulars(
    values=["Imre Halász", "error report", "M", "XL"],
    names=["Account of Tova Lind"],
    record="Boiler",
    date_words=["maja", "czerwca"],
)


@pytest.mark.parametrize(
    ("template", "line"),
    [
        ("Ticket * was opened on * May *", "Ticket T-90/b was opened on 1 June 2031"),
        ("Zapisano * maja o *", "Zapisano 2 czerwca o 14:05"),
        ("Due at * AM", "Due at 3:10 PM"),
        ("* entry was added.", "12 entries were added."),
        ("* Datei wurde gelöscht", "3 Dateien wurden gelöscht"),
        ("Welcome, {{name}}!", "Welcome, IMRE HALÁSZ!"),
        ("Filed {{title}}", "Filed error report"),
        ("Size M reserved", "Size XL reserved"),
        ("Mail sent to *", "Mail sent to imre@post.example"),
        ("The page “Rates” was changed", "The page “Opening hours” was changed"),
        ("Paid to Per Olsen", "Paid to Tova Lind"),
        ("Pump was archived", "Boiler was archived"),
        ("Your booking is *", "Your booking is KXQZPA"),
        ("*件を保存しました", "12件を保存しました"),
    ],
)
def test_a_good_run_says_the_same(template, line):
    assert says_the_same(template, line, RUN)


@pytest.mark.parametrize(
    ("template", "line"),
    [
        ("Saved", "Not saved"),
        ("* saved", "None saved"),
        ("Order * saved", "Order 12 not saved"),
        ("Order *", "Order 12 Declined"),
        ("{{name}} gespeichert", "Imre Halász nicht gespeichert"),
        ("Payment Approved", "Payment Declined"),
        ("* dosya kaydedildi", "3 dosya kaydedilmedi"),
        ("保存しました", "保存しませんでした"),
        ("Zaplaceno", "Nezaplaceno"),
        ("Sync ✓", "Sync ✗"),
    ],
)
def test_other_words_are_another_message(template, line):
    assert not says_the_same(template, line, RUN)


@given(st.text("bcdfgklzáжш", min_size=1, max_size=9), st.integers(0, 5))
def test_any_unknown_word_makes_it_another_message(word, place):
    words = ["Order", "77", "for", "Imre Halász", "placed"]
    assert not says_the_same("Order * for {{name}} placed", " ".join([*words[:place], word, *words[place:]]), RUN)
