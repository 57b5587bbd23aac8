"""A confirmation may differ in this run's particulars, and in nothing else."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.compiler.values import Values
from cdp_replay.effects.endings import ending_of
from cdp_replay.effects.page_lines import NewLines, PageLine
from cdp_replay.effects.same_wording import Particulars, confirms, says_the_same
from cdp_replay.recipe.parts import Verify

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
        ("Done: * steps in * ms", "Done: 6 steps in 1.2 s"),
        ("Uploaded * KB", "Uploaded 1.4 MB"),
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


@pytest.mark.parametrize(
    ("demonstrated", "line", "kind"),
    [
        ("3 rows added", "0 rows added", "contradicted"),
        ("Import finished. Rows added: 3", "Import finished. Rows added: 0", "contradicted"),
        ("3 added, 0 skipped", "0 added, 3 skipped", "contradicted"),
        ("3件を保存しました", "0件を保存しました", "contradicted"),
        ("3 added, 0 failed", "2 added, 1 failed", "contradicted"),
        ("3 added, 0 failed", "7 added, 0 failed", "confirmed"),
        ("3 rows added", "10 rows added", "confirmed"),
        ("2 added, 1 skipped", "3 added, 0 skipped", "confirmed"),
        ("Saved with 0 warnings", "Saved with 0 warnings", "confirmed"),
        ("Saved with 0 warnings", "Saved with 2 warnings", "confirmed"),
        ("Paid. Balance: 12.50", "Paid. Balance: 0.00", "confirmed"),
        ("Saved at 9:15 today", "Saved at 0:00 today", "confirmed"),
        ("Version 1.2 published", "Version 2.0 published", "confirmed"),
    ],
)
def test_a_count_that_has_fallen_to_zero_confirms_nothing(demonstrated, line, kind):
    lines = NewLines()
    lines.note("", [PageLine(line, "message")])
    assert ending_of(Verify(shows=Values().confirmation(demonstrated)), lines, RUN).kind == kind


def test_a_zero_that_the_run_entered_is_confirmed():
    lines = NewLines()
    lines.note("", [PageLine("Stock is now 0 units", "message")])
    checks = Verify(shows="Stock is now {{count}} units")
    assert ending_of(checks, lines, Particulars(values=["0", "5"])).kind == "confirmed"


def test_the_same_words_fit_however_many_values_and_numbers_stand_between_them():
    assert says_the_same("{{tag}} (* of *){{tag}}", "evening (1 of 1)evening", Particulars(values=["evening"]))


@pytest.mark.parametrize(
    ("template", "is_done"),
    [("Deleted. * remaining", True), ("Gelöscht, * Entwürfe übrig", True), ("* rows added, some remaining", False)],
)
def test_a_count_of_what_is_left_may_fall_to_zero(template, is_done):
    assert confirms(template, template.replace("*", "0"), Particulars()) == is_done


def test_a_count_of_what_is_left_may_rise_from_zero():
    assert confirms("* drafts deleted, 0 remaining", "2 drafts deleted, 5 remaining", Particulars())
