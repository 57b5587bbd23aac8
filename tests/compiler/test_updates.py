"""Only a commit that the demonstration shows to set values on an existing record may run again at once."""

import pytest
from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from tests.compiler.test_inference import HOME, Demo


def saved(page, before, path, name="Save", **answer):
    demo = Demo()
    demo.arrive(page)
    demo.events[-1] = evolve(demo.type("City", "Lyon"), before=before)
    demo.click(name)
    demo.send(path, **answer)
    assert demo.steps[-1].commit
    return demo.steps[-1]


@pytest.mark.parametrize(
    ("page", "path", "answer"),
    [
        ("/customers/7", "/api/customers/7", {"method": "PATCH", "ids": {"id": "7", "owner_id": "3"}}),
        ("/customers", "/api/customers/7", {"method": "PUT"}),
        ("/customers/7/edit", "/customers/7", {"status": 303, "redirect": f"{HOME}/customers/7"}),
        ("/admin/customer/7/change/", "/admin/customer/7/change/", {}),
        ("/customers/7", "/graphql", {"operation": "mutation UpdateCustomer"}),
    ],
)
def test_replacing_a_value_of_a_record_sets_values(page, path, answer):
    assert saved(page, "Paris", path, **answer).sets_values
    assert not saved(page, "", path, **answer).sets_values
    assert not saved(page, "Paris", path, "Pay now", **answer).sets_values


@pytest.mark.parametrize(
    ("page", "path", "answer"),
    [
        ("/customers/new", "/customers", {}),
        ("/products/5", "/products/5", {}),
        ("/orders/5/edit", "/orders/5/lines", {}),
        ("/orders/5/edit", "/orders/5/edit", {"status": 303, "redirect": f"{HOME}/orders/6"}),
        ("/notes", "/api/notes/7", {"method": "PUT", "status": 201}),
        ("/notes", "/api/notes", {"method": "PUT", "ids": {"data.id": "8"}}),
        ("/notes", "/api/notes/0b9f6c1e-77aa-4c0e-9d52-3f1a5b7c9e10", {"method": "PUT"}),
        ("/customers/7/edit", "/graphql", {"operation": "mutation AddAddress"}),
    ],
)
def test_whatever_may_create_does_not(page, path, answer):
    assert not saved(page, "Paris", path, **answer).sets_values


def edited(label="Stock", before="12", typed="5", name="Save", told="", **answer):
    demo = Demo()
    demo.arrive("/items/7")
    demo.events[-1] = evolve(demo.type(label, typed), before=before)
    demo.click(name)
    demo.send("/api/items/7", method="PATCH", **answer)
    if told:
        demo.add(ev.Appeared, 0.1, text=told, place="message")
    return demo.steps[-1]


@pytest.mark.parametrize(
    "sign",
    [
        {"other_figure": True},
        {"status": 202},
        {"before": "1"},
        {"typed": "+5"},
        {"label": "Adjust by"},
        {"name": "Spara och meddela kunden"},
        {"told": "Saved. The customer was notified."},
    ],
    ids=str,
)
def test_an_edit_that_adds_or_sends_does_not_only_set(sign):
    assert edited(told="Saved.").sets_values
    assert not edited(**sign).sets_values


@pytest.mark.parametrize(("name", "kept"), [("Save changes", ["status"]), ("Approve", ["status", "item.status"])])
def test_the_status_of_a_record_that_is_only_saved_is_its_own(name, kept):
    step = edited(name=name, ids={"item.id": "7"}, statuses={"status": "done", "item.status": "open"})
    assert list(step.verify.requests[0].statuses) == kept
