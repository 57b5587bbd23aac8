import json

import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.effects.request_fields import fields_of
from cdp_replay.effects.sent_values import DueValue, carriers, mismatch_in
from cdp_replay.recipe.parts import SentField, Target

HOME = "https://shop.example/new"


def is_let_out(entered, body, field="it", **how):
    wanted = DueValue("{{it}}", (SentField(field=field, value="{{it}}", **how),), (entered,))
    return mismatch_in(fields_of(HOME, body if isinstance(body, str) else json.dumps(body)), [wanted]) is None


@pytest.mark.parametrize(
    ("entered", "sent"),
    [
        (" Folding table ", "FOLDING TABLE"),
        ("7.5", "7,50"),
        ("$1,250.00", 1250),
        ("555 010 4477", "(555) 010-4477"),
        ("3/6/2032", "2032-06-03"),
        ("2032-06-03", "2032-06-02T22:00:00.000Z"),
        ("Nuts & bolts\n\nUnder < 9 cm", "<p>Nuts &amp; bolts</p><p>Under &lt; 9 cm</p>"),
        ("a <b> tag", "a &lt;b&gt; tag"),
        ("red, blue", ["red", "blue"]),
        ("Crème", "Cre\u0300me"),
    ],
)
def test_a_value_may_be_tidied(entered, sent):
    assert is_let_out(entered, {"it": sent})


@pytest.mark.parametrize(
    ("entered", "sent"),
    [
        ("12,50", 1250),
        ("1.5", "15"),
        ("-5", 5),
        ("3/6/2032", "2032-06-04"),
        ("7 Harbour Road", "12 Mill Lane7 Harbour Road"),
        ("7 Harbour Road", "7 Harbour R"),
        ("7 Harbour Road", None),
    ],
)
def test_another_value_is_held_back_wherever_else_the_right_one_stands(entered, sent):
    assert not is_let_out(entered, {"it": sent, "draft": entered})


def test_minor_units_are_as_demonstrated():
    assert is_let_out("19.99", {"it": 19.99 * 100}, times=100)
    assert not is_let_out("19.99", {"it": 19.99}, times=100)


def test_a_figure_is_not_found_inside_a_longer_one():
    assert is_let_out("12", {"it": "Room 12, left"}, within=True)
    assert not is_let_out("12", {"it": "Room 112, left"}, within=True)


@pytest.mark.parametrize(
    ("field", "body"),
    [
        ("form-*-name", "form-0-name=Other&form-1-name=Ann+M%C3%BCller"),
        ("name", "name=Ann+M%FCller"),
        ("name", {"full_name": "Ann Müller"}),
        ("doc.content.text", {"doc": {"content": [{"text": "Ann"}, {"content": [{"text": "Müller"}]}]}}),
        ("body", '42["rename","Ann Müller"]'),
    ],
    ids=["another row", "another encoding", "renamed", "an editor's document", "Socket.IO"],
)
def test_a_write_may_take_another_form(field, body):
    assert is_let_out("Ann Müller", body, field)


def sends_of(typed, body):
    """What is compiled of a form whose fields, by label, are typed into and then sent as `body`."""
    texts = [
        ev.Text(
            id=label, at=n, until=n, url=HOME, element=n, control="field", typed=text, after=text,
            target=Target(role="textbox", name=label),
        )
        for n, (label, text) in enumerate(typed.items(), 1)
    ]  # fmt: skip
    click = ev.Clicked(id="save", at=9, until=9, url=HOME, element=9, target=Target(role="button", name="Save"))
    sent = ev.Sent(id="post", at=9.01, method="POST", url=HOME, status=200, answered=9.1, ended=9.1)
    gestures = {(text.after,): text.id for text in texts}
    carried = [
        ev.Carried(
            id=f"c{n}", at=9.01, sent="post", gesture=gestures[each.spellings], field=each.form.field,
            times=each.form.times, within=each.form.within, exact=each.is_exact,
        )
        for n, each in enumerate(carriers(fields_of(HOME, json.dumps(body)), gestures))
    ]  # fmt: skip
    [request] = compile_events([*texts, click, sent, *carried]).recipe.steps[-1].verify.requests
    return [(each.field, each.value) for each in request.sends]


@pytest.mark.parametrize(
    ("typed", "body", "sends"),
    [
        ({"Copies": "1"}, {"page": 1, "version": 1, "copies": 1}, [("copies", "{{copies}}")]),
        ({"Copies": "1"}, {"page": 1, "limit": 100}, []),
        ({"Headline": "Spring sale"}, {"h": "Spring sale", "slug": "spring-sale"}, [("h", "{{headline}}")]),
        ({"City": "Paris"}, {"zone": "Europe/Paris"}, []),
        ({"From": "Oslo", "To": "Oslo"}, {"from": "Oslo", "to": "Oslo"}, [("from", "{{from}}"), ("to", "{{to}}")]),
    ],
)
def test_nothing_is_claimed_for_a_field_that_matched_by_chance(typed, body, sends):
    assert sends_of(typed, body) == sends
