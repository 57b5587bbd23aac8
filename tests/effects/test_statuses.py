"""An answer is held against the demonstrated one at every depth, and mixed signs are never a refusal."""

import json

import pytest

from cdp_replay.effects.answers import Answer, judge
from cdp_replay.effects.bodies import shape_of
from cdp_replay.effects.statuses import statuses_in
from cdp_replay.recipe.parts import Request

HOME = "https://desk.example"


def outcome(demonstrated, replayed, *, sent=("{}", "{}"), status=200, values=None):
    statuses = statuses_in(demonstrated, sent[0])
    shown = Request(method="POST", url="/x", status=status, shape=shape_of(json.dumps(demonstrated)), statuses=statuses)
    return judge(Answer(status=status, body=json.dumps(replayed), request=sent[1]), shown, HOME, values or {})


@pytest.mark.parametrize(
    ("demonstrated", "replayed"),
    [
        ({"booking": {"status": "bekräftad"}}, {"booking": {"status": "väntelista"}}),
        ({"a": {"b": {"c": {"seatState": "HELD"}}}}, {"a": {"b": {"c": {"seatState": "GONE"}}}}),
        ({"results": [{"review_status": "live"}]}, {"results": [{"review_status": "held back"}]}),
        ({"status": 1}, {"status": 0}),
        ({"bill": {"paid": True}}, {"bill": {"paid": False}}),
        ({"n": 1, "bill": {"status": "paid"}}, {"n": 1, "bill": None}),
    ],
)
def test_another_status_at_any_depth_is_unknown(demonstrated, replayed):
    assert outcome(demonstrated, demonstrated).kind == "accepted"
    assert outcome(demonstrated, replayed).kind == "unknown"


@pytest.mark.parametrize(
    ("demonstrated", "replayed"),
    [
        ({"home": {"state": "Ohio"}}, {"home": {"state": "Utah"}}),
        ({"home": {"state": "OH"}}, {"home": {"state": "UT"}}),
        ({"result": 17}, {"result": 18}),
        ({"status": "3 rows added"}, {"status": "1 row added"}),
        ({"rows": [{"status": "open"}]}, {"rows": [{"status": "late"}, {"status": "open"}]}),
        ({"job": {"status": "ok"}}, {"job": {"status": "SUCCESS"}}),
    ],
)
def test_data_that_is_no_verdict_may_differ(demonstrated, replayed):
    assert outcome(demonstrated, replayed).kind == "accepted"


def test_a_status_that_the_run_asked_for_is_the_right_one():
    opened, closed = {"task": {"status": "open"}}, {"task": {"status": "closed"}}
    assert outcome(opened, closed, sent=("status=open", "status=closed")).kind == "accepted"
    assert outcome(opened, opened, sent=("status=open", "status=closed")).kind == "unknown"
    assert outcome(opened, closed, sent=("to=1", "to=2"), values={"to": "Closed"}).kind == "accepted"
    assert outcome(closed, opened, sent=('{"status":"open"}',) * 2).kind == "unknown"
    assert outcome({"status": 1}, {"status": 2}, sent=('{"status":1}', '{"status":2}')).kind == "accepted"


@pytest.mark.parametrize(
    ("status", "replayed", "expected"),
    [
        (201, {"errors": ["No mail was sent"]}, "unknown"),
        (200, {"id": 52, "errors": ["No mail was sent"]}, "unknown"),
        (200, {"data": {"add": {"note": {"id": "n52"}, "userErrors": ["No mail was sent"]}}}, "unknown"),
        (200, {"id": None, "errors": ["Too long"]}, "refused"),
        (200, {"id": 8, "errors": ["Too long"]}, "refused"),
        (200, {"requestId": "f3a9", "errors": ["Too long"]}, "refused"),
    ],
)
def test_an_error_beside_a_new_record_is_no_refusal(status, replayed, expected):
    assert outcome({"id": 51, "errors": []}, replayed, status=status, sent=("", '{"id":8}')).kind == expected


def test_a_post_that_has_moved_is_unknown_unless_the_site_always_answers_so():
    def kind(shown):
        return judge(Answer(status=301, redirect=f"{HOME}/notes/"), shown, HOME, {}).kind

    assert kind(None) == kind(Request(method="POST", url="/notes", status=303, redirect="/notes/")) == "unknown"
    assert kind(Request(method="POST", url="/notes", status=301, redirect="/notes/")) == "accepted"
