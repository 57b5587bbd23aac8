"""What a demonstration is taken to have agreed to."""

import pytest
from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from tests.compiler.test_inference import demo  # noqa: F401

# ruff: noqa: F811  The imported fixture is named again by each test that uses it.


@pytest.mark.parametrize(
    ("message", "pattern", "numbers"),
    [
        ("Delete 3 drafts?", "Delete 3 drafts?", ()),
        ("Verwijderen? Aantal: 1.200", "Verwijderen? Aantal: 1.200", ()),
        ("删除3个文件", "删除3个文件", ()),
        ("Charge 84.00?", "Charge 84.00?", ()),
        ("Delete order 1042?", "Delete order *", ()),
        ("Close the books on 12 May 2031 at 14:05 today?", "Close the books on * May * at * today?", ()),
        ("Send $20.00 to Ann?", "Send * to Ann?", ("{{amount}}",)),
    ],
)
def test_a_confirm_keeps_its_counts_and_not_its_ids_and_dates(demo, message, pattern, numbers):
    demo.type("Amount", "20")
    demo.click("Go on")
    demo.add(ev.Asked, type="confirm", message=message, accepted=True)
    demo.send("/go")
    (dialog,) = demo.steps[-1].dialogs
    assert (dialog.message, dialog.numbers) == (pattern, numbers)


def test_the_number_of_a_record_that_a_parameter_names_is_no_count(demo):
    demo.type("Customer", "Ann Lee")
    demo.click("Delete", record=("Ann Lee", "1042"))
    demo.add(ev.Asked, type="confirm", message="Delete customer 1042 and 3 orders?", accepted=True)
    demo.send("/delete")
    assert demo.steps[-1].dialogs[0].message == "Delete customer * and 3 orders?"


@pytest.mark.parametrize(
    ("typed", "before", "after", "heading"),
    [
        ("c-1040", "Customers", "Customer C-1040", ("{{search}}",)),
        ("Acme", "Acme desk", "Acme desk", ()),
        ("Cust", "Search", "Customers", ()),
        ("120", "Transfer", "Send $120", ()),
    ],
)
def test_a_heading_that_came_to_show_a_value_names_the_record(demo, typed, before, after, heading):
    demo.add(ev.Text, 1.0, **demo.on("Search", "textbox"), control="field", typed=typed, heading=before)
    demo.events[-1] = evolve(demo.events[-1], after=typed)
    demo.click("Edit", heading=after)
    demo.send("/edit")
    assert demo.steps[-1].target.heading == heading


def beside(name, total, label="Total"):
    return ({"label": name, "text": name, "distance": 0, "own": True}, {"label": label, "text": total, "distance": 1})


@pytest.mark.parametrize(
    ("name", "total", "terms"),
    [("Renew", "$14.00", {"Total": "$14.00"}), ("Jatka", "14,00", {"Total": "14.00"}), ("Save", "25", {})],
)
def test_a_total_is_the_terms_of_any_commit_but_a_count_of_rows_is_not(demo, name, total, terms):
    demo.click(name, amounts=beside(name, total))
    demo.send("/go")
    assert (demo.steps[-1].destructive, demo.steps[-1].terms) == (False, terms)


def test_a_total_of_the_persons_own_figures_is_no_price(demo):
    demo.type("Hours", "3")
    demo.type("Rate", "40")
    demo.click("Issue", amounts=beside("Issue", "$120.00"))
    demo.send("/go")
    assert demo.steps[-1].terms == {}


@pytest.mark.parametrize("sign", ["redrawn", "reloaded", "seen later"])
@pytest.mark.parametrize(("name", "is_agreed"), [("Add expense", False), ("Renew", True)])
def test_a_sum_that_saving_adds_to_is_no_price(demo, sign, name, is_agreed):
    demo.click(name, amounts=beside(name, "$340.00"))
    demo.post_form("/go", "/new") if sign == "reloaded" else demo.send("/go")
    if sign == "redrawn":
        demo.add(ev.Changed, 0.05, structural=True, place="text", text="$382.00")
    if sign == "seen later":
        demo.click("Close", amounts=beside("Close", "$382.00"))
    assert bool(demo.steps[0].terms) == is_agreed


def test_the_amount_in_a_row_that_a_parameter_names_is_that_rows_own(demo):
    demo.type("Employee", "Ann Lee")
    demo.click("Approve", record=("Ann Lee", "€42.00"), amounts=beside("Approve", "€42.00", "Amount"))
    demo.send("/go")
    assert demo.steps[-1].terms == {}


@pytest.mark.parametrize(
    ("name", "classes", "path", "destructive"),
    [
        ("", "btn bi-trash3", "/api", True),
        ("", "DeleteIcon", "/api", True),
        ("delete_forever", "", "/api", True),
        ("✕", "", "/items/4/remove", True),
        ("", "btn bi-star", "/api", False),
    ],
)
def test_an_icon_that_deletes_is_destructive(demo, name, classes, path, destructive):
    demo.add(ev.Clicked, 1.0, **demo.on(name, "button", classes=classes))
    demo.send(path)
    assert (demo.steps[-1].commit, demo.steps[-1].destructive) == (True, destructive)
