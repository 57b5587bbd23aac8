"""The part of a condition that asks about a value and not about the page."""

from __future__ import annotations

from collections.abc import Mapping

from cdp_replay.recipe import templates
from cdp_replay.recipe.model import Param
from cdp_replay.recipe.parts import Condition
from cdp_replay.text.dates import read_date
from cdp_replay.text.numbers import readings
from cdp_replay.text.truth import read_truth


def value_holds(condition: Condition, values: Mapping[str, str], params: Mapping[str, Param]) -> bool:
    """True too if the condition has no `value`. A parameter is compared as its type says, so the text 007 is not 7."""
    if not condition.value:
        return True
    name = templates.only_name(condition.value)
    kind = params[name].type if name and name in params else None
    value = templates.fill(condition.value, values).strip()
    if condition.equals is None:
        # The items of an extracted list have no declared types.
        nothing = {"list": "[]", "boolean": "false", None: "false" if "." in (name or "") else "[]"}.get(kind, "")
        return value not in ("", nothing)
    other = templates.fill(condition.equals, values).strip()
    if kind == "boolean" or (kind is None and value in ("true", "false")):
        return read_truth(value) == read_truth(other)
    if kind == "number" and (numbers := readings(value)):
        return not set(numbers.values()).isdisjoint(readings(other).values())
    if kind == "date" and (date := read_date(value)) and (wanted := read_date(other)):
        return date == wanted or set(date.readings().values()) == set(wanted.readings().values())
    return value.casefold().split() == other.casefold().split()
