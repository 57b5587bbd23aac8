import datetime

import pytest
from attrs import evolve

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.errors import RecipeError
from cdp_replay.jobs.rows import ReadOptions
from cdp_replay.jobs.rows.columns import converter_for
from cdp_replay.recipe import edit
from cdp_replay.recipe.files import dump_recipe, parse_recipe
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


def with_default(recipe, default):
    """As an edit of the file makes it."""
    return parse_recipe(dump_recipe(evolve(recipe, params=(evolve(recipe.params[0], default=default),))))


@pytest.mark.parametrize(
    ("shown", "hint", "entered"),
    [
        ("30.04.2031", "", "02.05.2031"), ("4/30/2031", "", "5/2/2031"), ("2031/04/30", "", "2031/05/02"),
        ("03/04/2031", "jj/mm/aaaa", "02/05/2031"), ("03/04/2031", "Date (MM/DD/YYYY)", "05/02/2031"),
        ("30-04-2031 09:30", "", "02-05-2031 00:00"), ("2031-04-30", "", "2031-05-02"),
    ],
)  # fmt: skip
def test_the_pages_notation_outlasts_the_default(shown, hint, entered):
    recipe = recorded("Due", shown, hint=hint)
    assert resolve_params(recipe, {}, environ={}) == {"due": shown}
    assert resolve_params(with_default(recipe, "today+14"), {"due": "2031-05-02"}, environ={}) == {"due": entered}
    assert resolve_params(with_default(recipe, "2031-05-02"), {}, environ={}) == {"due": entered}


def test_an_order_that_nothing_showed_is_not_guessed_for_today():
    recipe = recorded("Due", "03/04/2031")
    with pytest.raises(RecipeError, match="order of day and month"):
        resolve_params(with_default(recipe, "today"), {}, environ={})
    assert resolve_params(with_default(recipe, "30/04/2031"), {"due": "2031-05-02"}, environ={})["due"] == "02/05/2031"


def test_a_relative_default_takes_over_the_notation_of_the_one_before():
    written = parse_recipe("params: [{name: due, type: date, default: 30.04.2031}]\nsteps: [{action: reload}]")
    changed = edit.change_param(written, "due", {"default": "today"})
    assert resolve_params(changed, {"due": datetime.date(2031, 5, 2)}, environ={}) == {"due": "02.05.2031"}


def test_a_decimal_mark_is_kept_with_another_default_and_not_made_up_for_a_whole_number():
    assert resolve_params(with_default(recorded("Sum", "64,50"), "5"), {"sum": "1.5"}, environ={}) == {"sum": "1,5"}
    for markup, entered in (({}, "1,5"), ({"type": "number"}, "1.5")):
        assert converter_for(recorded("Quantity", "2", **markup).params[0], ["1,5"], ReadOptions())("1,5") == entered


@pytest.mark.parametrize("keys", ["type: date, notation: DD.MM.YY", "type: number, notation: x", "notation: '0'"])
def test_a_notation_that_cannot_be_followed_is_refused(keys):
    with pytest.raises(RecipeError, match="The notation of 'a'"):
        parse_recipe(f"params: [{{name: a, {keys}}}]\nsteps: [{{action: reload}}]")


@pytest.mark.parametrize(
    ("chosen", "offered", "choices"),
    [
        ("Rent", ("Rent", "Trash collection", "Fuel"), [("Rent", "Fuel")]),
        ("Delete selected", ("Export", "Publish", "Delete selected"), []),
        ("Export", ("Export", "Delete selected"), []),
    ],
)
def test_an_option_that_deletes_is_no_value_and_leaves_the_others_an_input(chosen, offered, choices):
    target = Target(role="combobox", name="Kind", tag="select")
    choice = ev.Choose(id="1", at=1, url="https://a.example/", target=target, options=(chosen,), offered=offered)
    assert [param.choices for param in compile_events([choice]).recipe.params] == choices
