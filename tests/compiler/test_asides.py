"""What a demonstration holds that is no step and no check."""

import pytest

from cdp_replay.compiler import recorded_events as ev
from cdp_replay.recipe.steps import Extract
from tests.compiler.test_inference import Demo


@pytest.fixture
def demo():
    return Demo()


def required(step):
    return [request.url for request in step.verify.requests if not request.optional]


def test_a_poll_that_falls_into_a_step_is_not_required(demo):
    demo.click("Open")
    demo.send("/rows", "GET", started_by="listener")
    demo.send("/alerts", "GET", started_by="interval")
    demo.send("/state", "GET", started_by="timeout", same_as="e0")
    demo.send("/changes", "GET", started_by="promise")
    demo.send("/changes", "GET", after=0.03, status=None, started_by="promise")
    demo.send("/fonts/sans.woff2", "GET", started_by="listener")
    assert required(demo.steps[0]) == ["/rows"]


def test_a_click_into_a_field_is_no_step_unless_it_stores_something(demo):
    demo.click("Street", role="textbox", control="field")
    demo.click("Town", role="textbox", control="field")
    demo.add(ev.Changed, structural=True)
    demo.type("Town", "Leeds")
    demo.click("Agent", role="textbox", control="field")
    demo.send("/agents", "GET", started_by="listener")
    demo.type("Agent", "Ada")
    demo.click("Note", role="textbox", control="field")
    demo.send("/agents", status=201, started_by="listener")
    demo.type("Note", "None")
    assert [getattr(step, "click_first", "click") for step in demo.steps] == [True, True, "click", False]


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_tab_is_closed_after_what_was_read_in_it_and_never_at_the_end(demo, goes_on):
    tab = 2 if goes_on else 1
    demo.click("Report")
    demo.add(ev.Insert, 1.0, tab=tab, step=Extract(selector="h1", bind="title"))
    demo.add(ev.TabClosed, 0.0, tab=tab)
    if goes_on:
        demo.click("Next")
    assert [step.action for step in demo.steps] == ["click", "extract", *["close_tab", "click"] * goes_on]
