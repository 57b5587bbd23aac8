import time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdp_replay.text.currencies import same_currency
from cdp_replay.text.money import Money, amounts_in, read_amount, without_amounts


@pytest.mark.parametrize(
    ("text", "value", "currency"),
    [
        ("$1,250.00", "1250", "$"), ("1.250,00\u00a0EUR", "1250", "EUR"), ("1\u202f250,50 €", "1250.5", "EUR"),
        ("CHF 1’250.05", "1250.05", "CHF"), ("Fr. 20.–", "20", "CHF"), ("₹1,25,000.50", "125000.5", "INR"),
        ("¥1,250", "1250", "¥"), ("1,250円", "1250", "JPY"), ("￥１２５０", "1250", "¥"), ("1.5万元", "15000", "CNY"),
        ("R$ 1.250,90", "1250.9", "BRL"), ("1 250 kr", "1250", "kr"), ("1.250 €", "1250", "EUR"),
        ("12,5 zł", "12.5", "PLN"),
        ("KWD 1.250", "1.25", "KWD"), ("$0.125", "0.125", "$"), ("US$5", "5", "USD"), ("$5.00 CAD", "5", "CAD"),
        ("USD $5", "5", "USD"), ("-$6.50", "-6.5", "$"), ("$-6.50", "-6.5", "$"), ("−6,50 €", "-6.5", "EUR"),
        ("١٬٢٥٠٫٥٠ ر.س", "1250.5", "SAR"), ("Rp 1.250.000", "1250000", "IDR"), ("1 250,00 руб.", "1250", "RUB"),
        ("$.99", "0.99", "$"), ("84", "84", ""), ("1234.567", "1234.567", ""), ("12,000원", "12000", "KRW"),
        ("20,- €", "20", "EUR"), ("EUR1250", "1250", "EUR"),
    ],
)  # fmt: skip
def test_reads_the_worlds_formats(text, value, currency):
    assert read_amount(text) == Money(Decimal(value), currency)
    assert amounts_in(f"Total: {text} today", bare=True) == [Money(Decimal(value), currency)]


@pytest.mark.parametrize("text", ["12.03.2026", "2026-03-12", "10:30", "15%", "A4", "W-7731", "1.2.3", "R2", "3rd", ""])
def test_other_numbers_are_not_amounts(text):
    assert amounts_in(text, bare=True) == []


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("2 × $42.00 = $84.00", ["$42.00", "$84.00"]),
        ("Seats 2 $84.00", ["$84.00"]),
        ("Seats 2 € 84.00", ["€84.00"]),
        ("5,00 € 7,00 €", ["€5.00", "€7.00"]),
        ("Tickets - $84", ["$84.00"]),
        ("合计¥84元", ["CNY 84.00"]),
        ("$5-$10", ["$5.00", "$10.00"]),
    ],
)
def test_a_mark_goes_with_its_own_number(text, amounts):
    assert [str(amount) for amount in amounts_in(text)] == amounts


def test_a_shared_mark_fits_each_of_its_currencies_but_they_do_not_fit_each_other():
    assert same_currency("$", "CAD")
    assert not same_currency("USD", "CAD")
    assert not same_currency("$", "EUR")


def test_a_label_is_the_same_in_every_notation():
    assert without_amounts("Pay $1,250.00 for 2") == without_amounts("Pay 1.250,00 EUR for 2") == "Pay for 2"


@settings(derandomize=True, max_examples=300)
@given(
    cents=st.integers(0, 10**12),
    marks=st.sampled_from([(",", "."), (".", ","), (" ", ","), ("\u202f", ","), ("'", "."), ("", "."), ("", ",")]),
    form=st.sampled_from(["€{}", "€ {}", "{} €", "{}€", "EUR {}", "{}\u00a0EUR"]),
    whole=st.booleans(),
)
def test_one_amount_is_the_same_in_every_notation(cents, marks, form, whole):
    value = Decimal(cents) if whole else Decimal(cents) / 100
    digits = f"{value:,.{0 if whole else 2}f}".translate({ord(","): marks[0], ord("."): marks[1]})
    assert amounts_in(f"Total {form.format(digits)}.") == [Money(value, "EUR")]


@settings(derandomize=True, max_examples=400)
@given(st.text("0123456789.,' -$€R()%万٣") | st.text())
def test_whatever_is_read_is_written_so_that_it_reads_back(text):
    for amount in amounts_in(text, bare=True):
        if len(str(amount)) < 20:
            assert read_amount(str(amount)) == amount


@pytest.mark.parametrize("piece", ["1", "1,", "1 111", "$", "(", "1 "])
def test_long_runs_of_digits_do_not_hang(piece):
    started = time.process_time()
    amounts_in(piece * 5000 + "%")
    assert time.process_time() - started < 5
