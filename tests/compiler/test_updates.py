"""Only a commit that the demonstration shows to set values on an existing record may run again at once."""

import pytest
from attrs import evolve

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
