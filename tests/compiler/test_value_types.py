import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.recipe.params import resolve_params
from cdp_replay.recipe.parts import Target


def recorded(label, text, **markup):
    target = Target(role="textbox", name=label, tag="input", **markup)
    typing = ev.Text(id="1", at=1, url="https://a.example/", target=target, control="field", typed=text, after=text)
    return compile_events([typing]).recipe


@pytest.mark.parametrize(
    ("label", "text", "markup", "kind"),
    [
        ("Summe", "1.234,50", {}, "number"), ("Quantity", "3", {}, "number"), ("Hours", "7.5", {}, "number"),
        ("Floors", "12", {"type": "number"}, "number"), ("Due", "30.04.2031", {}, "date"),
        ("Quantity", "007", {}, "text"), ("Postcode", "10115", {}, "text"), ("Version", "1.4", {}, "text"),
        ("Account", "4100", {}, "text"), ("Country code", "47", {}, "text"), ("Due", "31.02.2031", {}, "text"),
        ("Phone", "555.01", {"type": "tel"}, "text"), ("Find", "64.50", {"type": "search"}, "text"),
    ],
)  # fmt: skip
def test_typed_text_is_a_number_or_a_date_only_where_it_can_be_no_code(label, text, markup, kind):
    assert recorded(label, text, **markup).params[0].type == kind


def test_another_value_is_entered_in_the_demonstrated_notation():
    assert resolve_params(recorded("Due", "30.04.2031"), {"due": "2031-05-02"}, environ={}) == {"due": "02.05.2031"}
    assert resolve_params(recorded("Sum", "64,50"), {"sum": "12.5"}, environ={}) == {"sum": "12,5"}
