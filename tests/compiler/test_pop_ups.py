"""Which presses only get a notice out of the way."""

import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.compiler.compile import compile_events
from cdp_replay.recipe.parts import Target
from tests.compiler.test_inference import Demo


def press(name, *, kind=ev.Clicked, role="button", within=("dialog: News",), controls=2, **fields):
    return kind, {"target": Target(role=role, name=name, within=within), "pop_up_controls": controls, **fields}


OPEN = press("Remove", within=(), controls=0)


@pytest.mark.parametrize(
    ("gestures", "optional"),
    [
        ([press("Not now")], [True]),
        ([press("Got it")], [True]),
        ([press("Selvä", controls=1)], [True]),
        ([press("Accept all cookies", within=(), controls=3)], [True]),
        ([press("Take the tour", kind=ev.KeyPressed, key="Escape")], [True]),
        ([press("Don't show this again", kind=ev.Toggle, role="checkbox"), press("OK")], [True, True]),
        ([press("Vain välttämättömät", question="Sallitko evästeet?")], [True]),
        (
            [
                (
                    ev.Clicked,
                    {"target": Target(role="button", name="Sulje", classes="btn-dismiss"), "pop_up_controls": 2},
                )
            ],
            [True],
        ),
        ([press("Oslo branch")], [False]),
        ([press("New", within=(), controls=1), press("Blue", within=(), controls=0, drawn=2.1)], [False, False]),
        ([press("Close", within=(), controls=0)], [False]),
        ([OPEN, press("OK")], [False, False]),
        ([OPEN, press("Blue"), press("Close")], [False, False, False]),
    ],
)
def test_only_a_dismissal_is_optional(gestures, optional):
    made = [kind(id=f"g{n}", at=n + 2, **fields) for n, (kind, fields) in enumerate([*gestures, OPEN])]
    steps = compile_events([ev.Visit(id="v", at=1, to="https://desk.example/"), *made]).recipe.steps
    assert [step.optional for step in steps[1:-1]] == optional


@pytest.mark.parametrize(
    ("page", "sent", "says", "is_optional"),
    [
        ("/tickets", {"has_id": True}, "", True),
        ("/tickets/4711", {}, "", True),
        ("/tickets/4711", {"has_id": True}, "", False),
        ("/tickets", {"carries_input": True}, "", False),
        ("/tickets", {}, "The ticket is closed", False),
    ],
)
def test_a_close_that_stores_something_of_the_task_is_required(page, sent, says, is_optional):
    demo = Demo()
    demo.click("Open")
    demo.arrive(page)
    demo.click("Close", pop_up_controls=3)
    demo.send("/close", started_by="listener", **sent)
    demo.add(ev.Changed, 0.05, structural=True, text=says, place="status" if says else "")
    demo.click("Save")
    demo.send("/save", status=201, started_by="listener")
    assert (demo.steps[1].commit, demo.steps[1].optional) == (True, is_optional)
