import json
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cdp_replay.effects import bodies
from cdp_replay.effects.answers import Answer, judge
from cdp_replay.effects.bodies import shape_of
from cdp_replay.effects.calls import can_write, endpoint_of, is_background
from cdp_replay.effects.operations import operation_of
from cdp_replay.recipe.parts import Request

HOME = "https://shop.example"


def text(body):
    return body if isinstance(body, str) else json.dumps(body)


def outcome(demonstrated, replayed, status=200):
    shown = Request(method="POST", url="/x", status=200, shape=shape_of(text(demonstrated)))
    return judge(Answer(status=status, body=text(replayed)), shown, HOME, {}).kind


@pytest.mark.parametrize(
    ("method", "body", "operation", "writes"),
    [
        ("POST", {"query": "query Board { board { id } }"}, "query Board", False),
        ("POST", {"query": '{ find(text: " mutation X {") { id } }'}, "query", False),
        ("POST", {"query": "# query A {\nmutation Rename { a }"}, "mutation Rename", True),
        ("POST", {"query": "query A { a } mutation B { b }", "operationName": "B"}, "mutation B", True),
        ("POST", [{"query": "query A { a }"}, {"query": "mutation B { b }"}], "mutation B", True),
        ("POST", {"operationName": "GetCart", "extensions": {}}, "query GetCart", False),
        ("POST", {"operationName": "getOrCreateCart"}, "mutation getOrCreateCart", True),
        ("POST", {"operationName": "Listing"}, "mutation Listing", True),
        ("POST", {"query": "{ saved }", "title": "My search"}, "", True),
        ("POST", urlencode({"query": "query A { a }", "variables": "{}"}), "query A", False),
        ("POST", urlencode({"query": "query A { a }", "save": "1"}), "", True),
        ("POST", '--b\r\nname="operations"\r\n\r\n{"query":"mutation Up { a }"}\r\n--b', "mutation Up", True),
        ("POST", {"jsonrpc": "2.0", "method": "orders.list"}, "query orders.list", False),
        ("POST", {"jsonrpc": "2.0", "method": "list.delete"}, "call list.delete", True),
        ("POST", {"jsonrpc": "2.0", "method": "call", "params": {"method": "search_read"}}, "query search_read", False),
        ("POST", {"method": "card", "amount": 5}, "", True),
        ("POST", "action=heartbeat&screen=post", "heartbeat", False),
        ("GET", "", "", False),
        ("WS", '421["place", {}]', "place", True),
        ("WS", '42/shop,7["place", {}]', "place", True),
        ("WS", ["3", "9", "room:1", "new_msg", {}], "new_msg", True),
        ("WS", [None, "9", "phoenix", "heartbeat", {}], "heartbeat", False),
        ("WS", '{"type":1,"target":"Send"}\x1e', "Send", True),
        ("WS", {"type": "subscription_cancel"}, "subscription_cancel", True),
        ("WS", {"type": "subscribe", "payload": {"query": "query A { a }"}}, "query A", False),
        ("WS", "2", "ping", False),
    ],
)
def test_tells_reads_from_writes(method, body, operation, writes):
    assert operation_of(method, text(body)) == operation
    assert can_write(method, operation) is writes


@pytest.mark.parametrize(
    ("demonstrated", "replayed", "expected"),
    [
        ({"id": 1, "name": "a"}, {"id": 2, "name": None, "extra": 1}, "accepted"),
        ({"id": 1, "status": "rejected"}, {"id": 2, "status": "rejected"}, "accepted"),
        ({"id": 1, "errors": ["no photo"]}, {"id": 2, "errors": ["no bio"]}, "accepted"),
        ({"id": 1, "error": None}, {"id": 2, "error": "none"}, "accepted"),
        ([{"id": 1}], [{"id": 1, "name": "job", "error": "old"}], "accepted"),
        ("", "", "accepted"),
        ("Saved", "Error report filed", "accepted"),
        ("Saved", "Error: the mailbox is full", "refused"),
        ("", "<h1>Please log in</h1><input type='password'>", "unknown"),
        ({"ok": True}, {"ok": False}, "refused"),
        ({"code": 0, "data": 1}, {"code": 4001, "msg": "full"}, "refused"),
        ({"id": 1}, {"code": "LIMIT", "message": "full"}, "refused"),
        ({"id": 1, "status": "paid"}, {"id": 2, "status": "declined"}, "refused"),
        ({"data": {"a": 1}}, {"data": {"a": None}, "errors": [{"message": "no"}]}, "refused"),
        ({"data": {"a": 1}}, {"data": {"a": {"userErrors": [{"message": "no"}]}}}, "refused"),
        ({"data": {"a": 1}}, {"data": {"a": {"__typename": "ValidationError"}}}, "refused"),
        ({"jsonrpc": "2.0", "result": 1}, {"jsonrpc": "2.0", "error": {"code": -32602}}, "refused"),
        ([{"result": {}}], [{"error": {"json": {"message": "no"}}}], "refused"),
        ({"result": {}}, {"result": {"data": {"json": {"ok": False}}}}, "refused"),
        ('431[{"ok":true}]', '432[{"ok":false}]', "refused"),
        (["1", "2", "t", "phx_reply", {"status": "ok"}], ["1", "3", "t", "phx_reply", {"status": "error"}], "refused"),
        ({"type": "saved"}, {"type": "error"}, "refused"),
        ({"jsonrpc": "2.0", "result": 1}, {"jsonrpc": "2.0", "error": {"code": -32603}}, "unknown"),
        ({"data": {"a": 1}}, {"data": {"a": 1}, "errors": [{"message": "no"}]}, "unknown"),
        ({"data": {"a": 1}}, {"data": {"a": {"ok": True}, "b": {"ok": False}}}, "unknown"),
        ({"data": {"a": 1}}, {"data": None}, "unknown"),
        ([{"data": 1}], [{"data": {"a": 1}}, {"data": None, "errors": ["no"]}], "unknown"),
        ({"ok": True}, {"ok": True, "error": "the email was not sent"}, "unknown"),
        ({"id": 1, "status": "paid"}, {"id": 2, "status": "requires_action"}, "unknown"),
        ({"id": 1}, "<h1>Sign in</h1>", "unknown"),
        ({"ok": True}, '{"ok": tr', "unknown"),
    ],
)
def test_a_2xx_is_judged_by_its_body(demonstrated, replayed, expected):
    assert outcome(demonstrated, replayed) == expected


@pytest.mark.parametrize(
    ("status", "expected"), [(422, "refused"), (408, "unknown"), (502, "unknown"), (None, "unknown")]
)
def test_the_status_outranks_the_body(status, expected):
    assert outcome({"ok": True}, {"ok": False}, status) == expected


@pytest.mark.parametrize(
    ("demonstrated", "path", "expected"),
    [
        ("/orders/{id}", "/orders/981?thanks=1", "accepted"),
        ("/orders/{id}", "/orders/failed", "unknown"),
        ("/orders", "/orders?error=stock", "unknown"),
        ("/orders", "/orders?success=false", "unknown"),
        ("", "/", "unknown"),
        (None, "/orders/981", "accepted"),
        (None, "/login?next=/orders", "unknown"),
    ],
)
def test_a_redirect_is_accepted_only_to_the_same_kind_of_place(demonstrated, path, expected):
    shown = None if demonstrated is None else Request(method="POST", url="/x", status=200, redirect=demonstrated)
    assert judge(Answer(status=303, redirect=HOME + path), shown, HOME, {}).kind == expected


def test_background_is_by_endpoint_and_operation():
    endpoints = [endpoint_of("POST", f"{HOME}/docs/41/graphql", "mutation Seen", HOME)]
    assert is_background("POST", f"{HOME}/docs/42/graphql?t=1", "mutation Seen", endpoints, HOME)
    assert not is_background("POST", f"{HOME}/docs/42/graphql", "mutation Pay", endpoints, HOME)
    assert is_background("POST", "https://www.google-analytics.com/g/collect", "", [], HOME)
    assert not is_background("POST", "https://pay.example/collect", "", [], HOME)


KEYS = st.sampled_from("ok status error errors data code message result query method params jsonrpc type id".split())  # noqa: SIM905
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 200, 404, "", "ok", "error", "call", "{ a }"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@given(VALUES, VALUES, st.sampled_from(["POST", "WS"]))
def test_any_json_gets_a_verdict(demonstrated, replayed, method):
    assert outcome(demonstrated, replayed) in ("accepted", "refused", "unknown")
    assert isinstance(operation_of(method, text(replayed)), str)


@pytest.mark.parametrize(
    ("demonstrated", "replayed", "expected"),
    [
        ({"saved": True, "id": 4}, {"saved": False, "id": 0}, "unknown"),
        ({"saved": True, "id": 4}, {"saved": True, "id": 5}, "accepted"),
        ({"data": {"status": "paid"}}, {"data": {"status": "failed"}}, "unknown"),
        ({"result": {"id": 4}}, {"result": {"error": "The room is taken"}}, "unknown"),
        ({"result": {"id": 4}}, {"result": {"id": 5, "error": None}}, "accepted"),
    ],
)
def test_bad_news_under_the_demonstrated_keys_is_no_acceptance(demonstrated, replayed, expected):
    assert outcome(demonstrated, replayed) == expected


def test_graphql_sent_as_bare_text_is_told_apart():
    assert operation_of("POST", "query Board { board { id } }") == "query Board"
    assert operation_of("POST", "mutation Rename { a }") == "mutation Rename"
    assert operation_of("POST", "query about my order") == ""


@pytest.mark.parametrize(
    ("shown", "answered", "outcome"),
    [
        ('{"data": {"move": {"id": "a"}}}', '{"data": {"move": null}}', "unknown"),
        ('{"data": {"move": null}}', '{"data": {"move": null}}', "accepted"),
        ('{"status": "booked"}', '{"status": "full"}', "unknown"),
    ],
)
def test_a_hollow_or_unwilling_answer_is_no_acceptance(shown, answered, outcome):
    verdict = bodies.judge_body(answered, bodies.shape_of(shown))
    assert (verdict.kind if verdict else "accepted") == outcome
