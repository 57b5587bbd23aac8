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


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("19€99", "19.99 EUR"), ("1 299€99 TTC", "1299.99 EUR"), ("1万2000円", "12000 JPY"),
        ("1,200万円", "12000000 JPY"),
        ("1億2000万円", "120000000 JPY"), ("1만 2천원", "12000 KRW"), ("¥1.5万", "15000 ¥"), ("$1.2M", "1200000 $"),
        ("$5k", "5000 $"), ("-$5k", "-5000 $"), ("$3.5 million", "3500000 $"), ("₹1.5 Lakh", "150000 INR"),
        ("1,2 Mio. €", "1200000 EUR"), ("5 M€", "5000000 EUR"), ("5k EUR", "5000 EUR"), ("45.00-", "-45.00 "),
        ("45,00 €-", "-45.00 EUR"), ("99¢", "0.99 $"), ("99 cents", "0.99 "), ("$.125", "0.125 $"),
        ("2 millions d'euros", "2000000 "),
    ],
)  # fmt: skip
def test_an_abbreviated_amount_is_read_whole(text, amount):
    assert " ".join(money_in(text).values()) == amount


@pytest.mark.parametrize(
    ("text", "number"),
    [
        (".125", 0.125),
        ("-.5", -0.5),
        ("3.5 million views", 3500000),
        ("1.2万人", 12000),
        ("45.00-", -45),
        ("$5k", 5000),
    ],
)
def test_an_abbreviated_number_is_read_whole(text, number):
    assert number_in(text) == number


@pytest.mark.parametrize("read", [money_in, number_in])
@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("19 € 99", "cents"), ("19 €99", "cents"), ("19$99", "cents"), ("$19 99", "cents"), ("($45.00)", "brackets"),
        ("Balance: ($45.00)", "brackets"), ("$(45.00)", "brackets"), ("(45.00)", "brackets"), ("45-", "minus"),
        ("- $5.00", "minus"), ("$10-20", "range"), ("$100 to 200", "range"), ("10 – 20 €", "range"),
        ("$10-20k", "range"), ("$5 M", "multiply"), ("₹2 Cr", "multiply"), ("$2T", "multiply"), ("1,2 M", "multiply"),
        ("1万2元", "add up"), ("1万20000円", "add up"),
    ],
)  # fmt: skip
def test_what_can_be_read_in_two_ways_is_refused(read, text, said):
    with pytest.raises(ValueError, match=f"holds .*{said}"):
        read(text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("5 kg", 5), ("12 m", 12), ("$20 (incl. VAT)", 20), ("12,- €", 12), ("CHF 45.-", 45), ("¥1,000-", 1000),
        ("Express ($5)", 5), ("2 $50", 50), ("$20 - 2 items", 20), ("$10 - 20% off", 10), ("19 € 20% off", 19),
        ("$5 Mug", 5), ("$20 T-shirt", 20), ("$20 M-F", 20), ("5m $20", 20), ("5 m €20.00", 20), ("100 Kč", 100),
        ("$9/m", 9), ("$19 12 left", 19), ("$19.50$19.50", 19.5), ("19,50€19,50€", 19.5), ("4000 K", 4000),
        ("512 B", 512), ("5千克", 5), ("Rs.125", 125), ("$3.50 (25¢/oz)", 3.5), ("Item 2 - $20", 20), ("5 mn", 5),
        ("$1,299", 1299), ("1 299 kr", 1299), ("500 MXN", 500), ("€ 1.299,-", 1299),
    ],
)  # fmt: skip
def test_ordinary_texts_are_not_doubted(text, value):
    assert float(money_in(text)["amount"]) == number_in(text) == value


@pytest.mark.parametrize(
    ("text", "decimal", "amount"),
    [
        ("$3.499", ".", "3.499"), ("$3.499", ",", "3499"), ("$3.499", "", None), ("$1,299", ",", "1299"),
        ("€1.799/l", ".", "1.799"), ("€1.799/l", "", "1.799"), ("€1.799/l", ",", None), ("1,799 €", ",", "1.799"),
        ("1.299 €", ",", "1299"), ("1.299 €", "", "1299"), ("1.299 €", ".", None), ("€1,299", ",", None),
        ("Rp 15.000", ".", "15000"), ("KWD 1.250", ".", "1.250"), ("2 Billionen €", ",", None),
        ("1.250 Mio. €", ",", "1250000000"), ("$1.250 million", ".", "1250000"), ("1 billion €", ",", None),
    ],
)  # fmt: skip
def test_the_language_decides_money_only_where_the_notation_agrees(text, decimal, amount):
    if amount:
        assert money_in(text, decimal)["amount"] == amount
    else:
        with pytest.raises(ValueError, match="may"):
            money_in(text, decimal)


def test_money_that_is_said_twice_is_one_amount():
    assert money_in("2 for $19.99 $19.99") == {"amount": "19.99", "currency": "$"}


def test_every_column_gets_a_name_of_its_own():
    assert table_from([["", "A", "A"]], [["x", "y"]]) == [{"1": "x", "A": "y", "A 3": ""}]
