import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdp_replay.errors import UsageError
from cdp_replay.matching.terms import asked_amounts, changed_terms, terms_of


def page(button, *lines):
    own = {"label": button, "text": button, "distance": 0, "own": True}
    return [own, *({"label": line, "text": line, "distance": 1} for line in lines)]


def changes(before, after, typed=None, given=None, cap=None):
    return changed_terms(terms_of(before, typed or {}), after, given or typed or {}, cap)


TICKETS = page("Place order", "Tickets $84.00", "Total $84.00")
WITH_FEE = page("Place order", "Tickets $84.00", "Service fee $6.50", "Total $90.50")


def test_a_new_fee_shows_agreed_asked_and_the_difference():
    assert terms_of(TICKETS, {}) == {"Total": "$84.00"}
    assert changes(TICKETS, WITH_FEE) == [
        "Total: agreed $84.00, asked $90.50, difference +$6.50",
        "Service fee: not agreed, asked $6.50, difference +$6.50",
    ]
    assert asked_amounts(WITH_FEE) == ["Total: $90.50", "Service fee: $6.50"]


@pytest.mark.parametrize(
    "after",
    [
        page("Place order", "Total 84,00 USD"),
        page("Place order", "Amount due: US$84"),
        page("Pay $84.00"),
        page("Place order", "Total $84.00 (includes $14.00 VAT)", "Includes VAT $14.00", "Booking fee $0.00"),
        page("Place order", "Total $84.00", "Insurance from $7.50", "Your balance $12.00", "Total savings $3.00"),
        page("Place order", "Total $84.00", "No fees on orders over $100", "Total 3 items"),
    ],
)
def test_the_same_total_passes_however_it_is_shown(after):
    assert changes(TICKETS, after) == []


@pytest.mark.parametrize(
    "after",
    [
        page("Place order", "Total €84.00"),
        page("Place order", "Total $80.00"),
        page("Place order", "Total $8,400"),
        page("Place order", "Tickets"),
        page("Place order", "Total $84.00", "A refundable deposit of $200 will be held"),
        page("Place order", "Total $84.00", "Total due today $90.50"),
        page("Place order", "Subtotal $84.00", "Gesamtbetrag $90.50"),
        page("Pay $90.50", "Total $84.00"),
    ],
)
def test_anything_else_stops(after):
    assert changes(TICKETS, after)


@pytest.mark.parametrize(
    ("written", "total"),
    [("19€99", "€19.99"), ("$5k", "$5000.00"), ("$1.2 million", "$1200000.00"), ("1万2000円", "JPY 12000.00")],
)
def test_an_abbreviated_total_is_read_whole(written, total):
    assert terms_of(page("Place order", f"Total {written}"), {}) == {"Total": total}


@pytest.mark.parametrize(
    ("shown", "typed", "term", "given", "right", "wrong"),
    [
        (["Total $20.00"], {"amount": "20"}, "${{amount}}", "35,5", "$35.50", "$20.00"),
        (["Fee €2.50", "Total €22.50"], {"amount": "20.00"}, "€{{amount}} + €2.50", "35", "€37.50", "€38.50"),
        (["$42.00 each", "Total $84.00"], {"n": "2"}, "{{n}} × $42.00", "3", "$126.00", "$132.00"),
        (["Seat $42.00", "Total $42.00"], {"quantity": "1"}, "{{quantity}} × $42.00", "2", "$84.00", "$42.00"),
        (["Seat $42", "Shipping $5", "Total $89"], {"n": "2"}, "{{n}} × $42.00 + $5.00", "1", "$47", "$42"),
        (["Tax 3% $0.60", "Total $20.60"], {"amount": "20"}, "${{amount}} × 1.03", "33.33", "$34.33", "$34.40"),
        (["Seat $42.00", "Total $42.00"], {"floor": "1"}, "$42.00", "2", "$42.00", "$84.00"),
    ],
)
def test_a_total_follows_a_parameter_where_the_page_shows_how(shown, typed, term, given, right, wrong):
    terms, values = terms_of(page("Pay", *shown), typed), dict.fromkeys(typed, given)
    assert terms["Total"] == term
    assert changed_terms(terms, page("Pay", f"Total {right}"), values) == []
    assert changed_terms(terms, page("Pay", f"Total {wrong}"), values)


def test_an_amount_in_the_buttons_name_follows_a_parameter():
    before = page("Pay $20.00")
    assert changes(before, page("Pay $35.00"), {"amount": "20"}, {"amount": "35"}) == []
    assert changes(before, page("Pay $36.00"), {"amount": "20"}, {"amount": "35"})


def test_a_refund_may_grow_only_when_it_is_ours_to_receive():
    def refund(button, amount):
        return page(button, f"You will be refunded {amount}")

    assert "difference -$40.00" in changes(refund("Cancel trip", "$120"), refund("Cancel trip", "$80"))[0]
    assert changes(refund("Cancel trip", "$120"), page("Cancel trip"))
    assert not changes(refund("Cancel trip", "$120"), refund("Cancel trip", "$130"))
    assert changes(refund("Issue refund", "$120"), refund("Issue refund", "$130"))


def test_a_fee_stops_a_step_that_had_no_terms():
    assert changes(page("Cancel booking"), page("Cancel booking", "A cancellation fee of $25 applies"))


def test_a_bare_amount_is_no_part_of_its_label():
    assert terms_of(page("Pay", "Total: 72"), {}) == {"Total": "72.00"}


def test_what_was_free_is_agreed_at_nothing():
    assert changes(page("Order", "Total: Free"), page("Order", "Total: $4.00"))


def test_a_price_with_no_total_is_the_term_of_a_payment_but_not_of_a_deletion():
    assert changes(page("Buy", "Lamp $30"), page("Buy", "Lamp $35"))
    assert terms_of(page("Delete", "Lamp $30", "Total $90"), {}) == {}


def test_a_cap_replaces_the_agreed_total():
    assert changes(TICKETS, WITH_FEE, cap="90.50") == []
    assert changes(TICKETS, WITH_FEE, cap="90") == ["Total: allowed at most $90.00, asked $90.50, difference +$0.50"]
    assert changes(TICKETS, page("Place order", "Total £84.00"), cap="100")
    assert changes(TICKETS, page("Place order"), cap="100")
    assert changes(TICKETS, [*TICKETS, *page("", "Deposit $50")[1:]], cap="100")


@pytest.mark.parametrize("cap", ["lots", "", "-5", "1e9"])
def test_a_cap_must_be_an_amount(cap):
    with pytest.raises(UsageError, match="not an amount"):
        changed_terms({}, TICKETS, {}, cap)


LINES = st.builds(
    "{} {}".format,
    st.sampled_from(["Total", "Fee", "Tax 10%", "Fee 10%", "Refund", "Lamp", "Subtotal", "{{x}}", "Deposit #2", ""]),
    st.sampled_from(["$2", "$20.00", "22,00 €", "$40", "-$2", "0.00", "Free", "7", "KWD 1.250"]),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["Pay", "Pay $22", "Delete", "Cancel", "Refund $20", "OK"]),
    st.lists(LINES, max_size=5),
    st.dictionaries(st.sampled_from(["amount", "quantity"]), st.sampled_from(["1", "2", "20", "Lamp", "€20", ""])),
)
def test_the_demonstrated_page_always_meets_its_own_terms(button, lines, typed):
    assert changes(page(button, *lines), page(button, *lines), typed) == []


@pytest.mark.parametrize("typed", ["18", "18.5", "1,250"])
@pytest.mark.parametrize("label", ["Amount", "Amount:", "Betrag"])
def test_an_agreed_amount_may_be_typed_without_its_cents(label, typed):
    def form(amount):
        line = f"{label} {amount}"
        return [{"label": "Save", "text": "Save", "distance": 0, "own": True}, {"label": line, "text": line}]

    agreed = terms_of(form("12.40"), {"amount": "12.40"})
    assert list(agreed.values()) == ["{{amount}}"]
    assert changed_terms(agreed, form(typed), {"amount": typed}) == []
    assert "asked 19.00" in changed_terms(agreed, form("19"), {"amount": typed})[0]


@pytest.mark.parametrize("amount", ["-2", "-2.5", "-2.50", "-1250"])
def test_a_negative_amount_is_found_with_or_without_its_cents(amount):
    agreed, shown = {"Amount": "{{amount}}"}, page("Save", f"Amount {amount}")
    assert changed_terms(agreed, shown, {"amount": amount}) == []
    [change] = changed_terms(agreed, shown, {"amount": amount.removeprefix("-")})
    assert "asked -" in change
