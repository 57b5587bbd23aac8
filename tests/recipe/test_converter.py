from collections.abc import Mapping
from typing import Literal

import pytest
from attrs import field, frozen

from cdp_replay.recipe.converter import StructureError, structure, structure_stored


@frozen
class Line:
    name: str
    count: int = 1
    price: float | None = None
    unit: Literal["piece", "metre"] = "piece"
    gift: bool = False


@frozen
class Order:
    lines: tuple[Line, ...]
    tags: list[str] = field(factory=list)
    notes: Mapping[str, str] = field(factory=dict)


def test_null_is_a_key_left_out_and_a_whole_float_is_whole():
    plain = {"lines": [{"name": "007", "count": 2.0, "price": 3, "unit": None}], "notes": {"a": "b"}}
    assert structure(plain, Order) == Order((Line("007", 2, 3.0),), notes={"a": "b"})


def test_nothing_is_coerced_and_every_mismatch_comes_at_once_with_its_path():
    lines = [{"name": 7, "count": True, "gift": "no"}, {"nme": "a", "unit": "meter", "price": float("nan")}, "x"]
    with pytest.raises(StructureError) as caught:
        structure({"lines": lines, "tags": "abc", "notes": {"a": []}}, Order)
    assert {mismatch.path: mismatch.message for mismatch in caught.value.mismatches} == {
        ("lines", 0, "name"): "`name` must be text; this is 7.",
        ("lines", 0, "count"): "`count` must be a whole number; this is true.",
        ("lines", 0, "gift"): "`gift` must be true or false; this is 'no'.",
        ("lines", 1, "nme"): "Unknown key 'nme' in this line. Did you mean 'name'?",
        ("lines", 1, "name"): "This line needs `name`.",
        ("lines", 1, "price"): "`price` must be a number; this is nan.",
        ("lines", 1, "unit"): "`unit` cannot be 'meter'. Did you mean 'metre'?",
        ("lines", 2): "`lines` must be a mapping, with keys such as name, count, price; this is 'x'.",
        ("tags",): "`tags` must be a list; this is 'abc'.",
        ("notes", "a"): "`a` must be text; this is a list.",
    }


def test_a_stored_value_may_have_keys_of_a_later_release():
    assert structure_stored({"name": "a", "colour": "red"}, Line) == Line("a")
