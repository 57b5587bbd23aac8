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
