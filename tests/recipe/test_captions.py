"""What elements, parameters and the records of destructive steps are called."""

import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.named_records import with_records_named
from cdp_replay.compiler.values import label_of, slug
from cdp_replay.recipe.captions import describe_element
from cdp_replay.recipe.end_address import ends_elsewhere
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.plan import describe_step
from cdp_replay.recipe.steps import Click, SetChecked

PROSE = "it. To try things out, first read how this works and then go"


@pytest.mark.parametrize(
    ("field", "name"),
    [
        ({"name": "Cost centre (optional): *", "within": ("column: Details",)}, "cost_centre"),
        ({"name": "Address line 2", "field_name": "a2"}, "address_line_2"),
        ({"name": "姓", "field_name": "family"}, "姓"),
        ({"name": "[F]", "hint": "Search", "near": "Site tools"}, "search"),
        ({"near": "Groups", "within": ("column: User",), "field_name": "uid"}, "user"),
        ({"near": "char(9)", "record": ("email", "char(9)"), "within": ("column: Value",)}, "email"),
        ({"near": "latin1_bin", "record": ("city", "latin1_bin")}, "city"),
        ({"name": "Wert", "record": ("Kostenstelle",)}, "kostenstelle"),
        ({"near": "Last name", "record": ("First name", "Last name")}, "last_name"),
        ({"name": "ann@example.com", "hint": "ann@example.com", "near": "Contact"}, "contact"),
        ({"name": "DD/MM/YYYY", "hint": "DD/MM/YYYY", "field_name": "order[due_date]"}, "due_date"),
        ({"name": 'Add to "a"', "hint": 'Add to "a"', "field_name": "commit_summary"}, "commit_summary"),
        ({"name": "Your town", "hint": "Your town", "near": "Street"}, "your_town"),
        ({"near": PROSE, "field_name": "ctl00$Main$txtPageBody"}, "page_body"),
        ({"name": "What was the name of the first school that you went to?"}, "what_was_the_name_of_the_first_school"),
        ({"near": PROSE, "field_name": "f[0][b068931cc450]", "id": "mat-input-3", "type": "email"}, "email"),
        ({"field_name": "cc"}, "cc"),
        ({"id": ":r1f:"}, "value"),
    ],
)
def test_a_parameter_is_named_by_its_label_then_its_heading_then_its_code(field, name):
    assert slug(label_of(ev.Text(id="", target=Target(role="textbox", tag="input", **field), control="field"))) == name


@pytest.mark.parametrize(
    ("target", "words"),
    [
        (Target(tag="div", selectors=("body > div:nth-of-type(2)",)), "the element"),
        (
            Target(role="button", classes="btn fa-trash", record=("Ada",), selectors=("td > button",)),
            'the trash button of "Ada"',
        ),
        (Target(tag="svg", within=("toolbar: Format",), selectors=("div > svg",)), 'the icon in "Format"'),
        (Target(role="link", name="Export Export", record=("Edit", "Ada")), 'the "Export" link of "Ada"'),
        (Target(role="textbox", near="int(11)", record=("credit", "int(11)")), 'the "credit" textbox'),
        (Target(role="link", name="{{q}} drops in the annex", holds=("{{q}}",)), 'the result that holds "{{q}}"'),
        (
            Target(role="link", name="Edit", record=("{{q}} Ltd",), holds=("{{q}}",)),
            'the "Edit" link of the result that holds "{{q}}"',
        ),
        (Target(role="combobox", classes="ui full-width"), "the combobox"),
        (Target(role="option", name="Bergen", completes="{{town}}"), 'the suggestion for "{{town}}"'),
        (Target(name=f"{'word ' * 12}{{{{town}}}}"), f'"{"word " * 12}{{{{town}}}}"'),
    ],
)
def test_an_element_is_described_in_words(target, words):
    assert describe_element(target) == words


def press(name, role="button", **target):
    return Click(target=Target(role=role, name=name, **target), page="/list")


def tick(*record):
    return SetChecked(target=Target(role="checkbox", record=record), page="/list")


@pytest.mark.parametrize(
    ("before", "target", "ending"),
    [
        ([], {"name": "Delete", "record": ("Edit", "3", "Ada", "Leeds", "9")}, 'button of "3, Ada, Leeds"'),
        ([tick("{{user}}", "Ada")], {"name": "Delete selected"}, 'button for "{{user}}"'),
        ([tick("Ada"), tick("Ben"), press("Actions")], {"name": "Remove"}, 'button for "Ada", "Ben"'),
        ([press("Delete", record=("Ada",))], {"name": "OK", "record": ("Sure?",), "within": ("dialog",)}, 'for "Ada"'),
        ([press("{{party}}", "cell"), press("Delete", "menuitem")], {"name": "OK"}, 'button for "{{party}}"'),
        ([], {"name": "Delete", "heading": ("{{order}}",)}, 'button for "{{order}}"'),
        ([press("Settings", "link", record=("Profile",))], {"name": "Delete account"}, '"Delete account" button'),
        ([tick("Gift wrap")], {"name": "Pay now"}, '"Pay now" button'),
    ],
)
def test_a_destructive_step_names_its_record(before, target, ending):
    last = Click(target=Target(role="button", **target), page="/list", commit=True, destructive=True)
    assert describe_step(with_records_named(Recipe(steps=(*before, last))).steps[-1]).endswith(ending)


@pytest.mark.parametrize(
    ("shown", "reached", "differs"),
    [
        ("/list?status=open&paged=1", "/list?status=open&paged=1&approved=2", False),
        ("/list?q=old", "/list", False),
        ("/list", "/list/page/2?failed=0", False),
        ("/list", "/list?q=error", False),
        ("/list", "/list?error=locked", True),
        ("/index.php?action=list", "/index.php?action=login", True),
        ("/list", "/login", True),
    ],
)
def test_only_another_screen_is_another_ending(shown, reached, differs):
    home = "https://desk.example"
    assert ends_elsewhere(home + shown, home + reached, home, {"q": "old"}, {"q": "error"}) == differs
