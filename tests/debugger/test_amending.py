"""How recorded steps fit into a recipe, with no browser."""

import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import Compiled
from cdp_replay.effects.write import Write
from cdp_replay.errors import UsageError
from cdp_replay.healing.amending import Circumstances, fitted
from cdp_replay.player.scope import Scope
from cdp_replay.recipe.files import check_recipe, parse_recipe

RECIPE = parse_recipe("""
id: claims
params: [{name: memo, default: Taxi fare}, {name: pin, secret: true}]
steps:
  - {action: navigate, id: open, url: "https://claims.example/new"}
  - {action: type, id: memo, value: "{{memo}}", page: /new, target: {role: textbox, name: Memo}}
  - {action: click, id: tab, page: /new, target: {role: tab, name: Details}}
  - action: click
    id: submit
    page: /new
    target: {role: button, name: Submit}
    commit: true
    untouched: {Office: Oslo, Payee: Ada}
    verify: {requests: [{method: POST, url: /claims, status: 201}]}
""")
VALUES = {"memo": "Taxi fare", "pin": "k7-4711-x"}
STEPS = {step.id: step for step in RECIPE.steps}
CENTRE = "{action: type, value: '{{typed}}', page: /claims, target: {role: textbox, name: Centre}}"
SUBMIT = "{action: click, page: /new, target: {role: button, name: Submit}}"


def writing(name, url):
    checks = f"verify: {{requests: [{{method: POST, url: {url}}}]}}"
    return f"{{action: click, page: /new, commit: true, target: {{role: button, name: {name}}}, {checks}}}"


def fit(anchor, *steps, typed="Research", replaced=(), held="/claims", submits="", **more):
    shown = parse_recipe(f"params: [{{name: typed, default: {typed}}}]\nsteps: [{', '.join(steps)}]")
    around = Circumstances(
        recipe=RECIPE,
        values=VALUES,
        anchor=STEPS[anchor],
        replaced=[STEPS[name] for name in replaced],
        commits=[STEPS["submit"]],
        held=[Write("1", "POST", f"https://claims.example{held}")],
        fits=Scope(RECIPE, VALUES).fits,
        **more,
    )
    sources = tuple(ev.Gesture(id=str(n), submits=submits) for n in range(len(steps)))
    return fitted(Compiled(shown, (), sources), around)


def amended(*steps, **more):
    return check_recipe(fit(*steps, **more).amendment.applied_to(RECIPE))


def test_a_new_value_is_marked_as_an_added_parameter():
    assert [param.added for param in amended("submit", CENTRE).params] == [False, False, True]


def test_a_press_on_a_later_commit_is_left_out_although_it_sent_nothing():
    assert [step.id for step in amended("tab", CENTRE, SUBMIT).steps[2:]] == ["type-centre", "tab", "submit"]


def test_steps_on_a_page_before_the_refused_one_are_not_put_after_it():
    with pytest.raises(UsageError, match="on an earlier page"):
        fit("submit", "{action: back}", CENTRE, is_refused=True, is_its_page=lambda url: False)


@pytest.mark.parametrize("ends_with_it", [True, False])
def test_a_press_on_a_refused_step_that_is_no_commit_is_that_step(ends_with_it):
    press, field = "{action: click, page: /new, target: {role: tab, name: Details}}", CENTRE.replace("/claims", "/new")
    new = fit("tab", press, field, *[press] * ends_with_it, is_refused=True)
    assert ([step.id for step in new.amendment.steps], new.has_taken_anchor) == (["type-centre"], ends_with_it)


@pytest.mark.parametrize(
    ("press", "more"),
    [
        (SUBMIT, {}),
        (writing("Submit", "/claims"), {}),
        (writing("Submit", "/v2/claims"), {"held": "/v2/claims"}),
        (writing("Save and add another", "/claims"), {}),
        ("{action: press, value: Enter, page: /new}", {"submits": "Submit"}),
    ],
    ids=["refused", "held", "moved", "another button", "Enter"],
)
def test_a_press_that_would_send_the_commit_twice_is_left_out(press, more):
    assert [step.id for step in amended("submit", press, CENTRE, **more).steps[3:]] == ["type-centre", "submit"]


def test_a_new_write_is_left_for_the_run_and_ends_the_steps():
    new = fit("tab", writing("Reserve", "/reservations"), CENTRE, held="/reservations")
    [step] = new.amendment.steps
    assert (step.commit, step.observed, new.done, new.proved, new.amendment.params) == (True, False, 0, 0, ())


def test_a_field_that_a_new_step_sets_is_no_longer_untouched():
    office = "{action: select, value: '{{typed}}', page: /new, target: {role: combobox, name: Office}}"
    assert amended("tab", office).steps[-1].untouched == {"Payee": "Ada"}


@pytest.mark.parametrize(("typed", "value"), [("Taxi fare", "{{memo}}"), ("k7-4711-x", "{{pin}}")])
def test_a_value_of_the_run_is_its_parameter(typed, value):
    recipe = amended("submit", CENTRE, typed=typed)
    assert (recipe.steps[3].value, recipe.params) == (value, RECIPE.params)


def test_text_around_a_secret_is_a_secret():
    assert "4711" not in repr(amended("submit", CENTRE, typed="pin k7-4711-x please"))


def test_only_a_step_on_the_anchors_page_takes_its_address():
    assert [amended("submit", CENTRE, is_at_its_page=here).steps[3].page for here in (True, False)] == [
        "/new",
        "/claims",
    ]


def test_several_steps_are_replaced_only_by_ones_that_use_their_parameters():
    recipe = amended("memo", CENTRE, typed="Taxi fare", replaced=["memo", "tab"])
    assert [step.subject for step in recipe.steps[1:]] == ["Centre", "Submit"]
    with pytest.raises(UsageError, match='Enter or choose "Taxi fare"'):
        fit("memo", CENTRE, replaced=["memo", "tab"])
