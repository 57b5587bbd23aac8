"""The commit's state machine, under every order of events."""

import copy
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cdp_replay.effects import commit as machine
from cdp_replay.effects.commit import Commit, State
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.records import Finding
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.recipe.parts import Request

ORDER = Request(method="POST", url="/order")
OWN = frozenset({0})
ACCEPTED, REFUSED, UNKNOWN = (Outcome(kind, kind) for kind in ("accepted", "refused", "unknown"))
DRIVERS_WHIMS = machine.Judged(), machine.RetryAsked(), machine.GivenUp(), machine.LostTrack("gone")
MANY = settings(max_examples=10 * settings.default.max_examples)


def write(name, body="item=1"):
    return Write(str(name), "POST", "/order", body)


def after(*events, demonstrated=(ORDER,), tries=3, values=()):
    commit = Commit(demonstrated, tries=tries, values=values)
    return commit, [commit.receive(event) for event in events][-1]


class Shop:
    """A page that sends up to one write for each click, however late, to a server that is honest and unreliable.

    The driver is careless: it clicks, judges, retries and gives up whenever it likes, and only obeys orders.
    """

    def __init__(self):
        self.commit, self.ledger = Commit([ORDER], tries=3), []
        self.is_gated, self.clicks_unsent, self.count = False, 0, 0
        self.under_way, self.stored = {}, 0

    def moves(self):
        both = (False, True)
        yield from ((Shop.tell, event) for event in DRIVERS_WHIMS)
        yield from ((Shop.click, is_swallowed) for is_swallowed in both)
        yield from ((Shop.read_record, is_legible) for is_legible in both)
        yield from ((Shop.send, *how) for how in product(both, both) if self.clicks_unsent)
        yield from ((Shop.answer, is_lost) for is_lost in both if self.under_way)

    def make(self, move):
        move[0](self, *move[1:])
        assert self.stored <= 1, "nothing is stored twice"
        assert self.stored or "accepted" not in (*self.ledger, self.commit.outcome.kind), "done means stored"
        assert not self.stored or {"accepted", "unknown"} & set(self.ledger), "the ledger stops a rerun"

    def tell(self, event):
        orders = self.commit.receive(event)
        for order in orders:
            if isinstance(order, machine.Intend):
                self.ledger.append("unknown")
            elif isinstance(order, machine.WriteDown):
                self.ledger[-1] = order.outcome.kind
            self.is_gated |= isinstance(order, machine.HoldWrites)
        return orders

    def click(self, is_swallowed):
        if machine.Forbid() in self.tell(machine.InputSent()):
            return
        assert self.ledger[-1] == "unknown", "the entry is on disk before the input"
        if is_swallowed:
            self.tell(machine.InputSwallowed())
        else:
            self.clicks_unsent += 1

    def send(self, will_store, is_reported_first):
        self.clicks_unsent -= 1
        self.count += 1
        sent = write(self.count)
        if is_reported_first or not self.is_gated:
            self.tell(machine.WriteSeen(sent, OWN))
        if not self.is_gated or Allow() in self.tell(machine.WriteLeaving(sent, OWN)):
            self.under_way[sent.id] = will_store
            self.stored += will_store

    def answer(self, is_lost):
        name, was_stored = self.under_way.popitem()
        self.tell(machine.Answered((name,), UNKNOWN if is_lost else ACCEPTED if was_stored else REFUSED, 0))

    def read_record(self, is_legible):
        self.tell(machine.RecordRead(Finding(bool(self.stored) if is_legible else None, "read")))


def test_every_short_order_of_events_keeps_the_promises():
    level, seen = [Shop()], set()
    for _ in range(6):
        earlier, level = level, []
        for before in earlier:
            for move in before.moves():
                shop = copy.deepcopy(before)
                shop.make(move)
                if (state := repr((vars(shop.commit), vars(shop) | {"commit": None}))) not in seen:
                    seen.add(state)
                    level.append(shop)
    assert any(shop.ledger == ["refused", "unknown"] for shop in level), "the search reaches a retry"


@MANY
@given(st.lists(st.integers(0, 139), min_size=8, max_size=40))
def test_long_orders_keep_them_too(choices):
    shop = Shop()
    for choice in choices:
        moves = list(shop.moves())
        shop.make(moves[choice % len(moves)])


calls = st.frozensets(st.integers(0, 1))
names = st.sampled_from("abcd")
outcomes = st.sampled_from([ACCEPTED, REFUSED, UNKNOWN])
events = st.one_of(
    st.sampled_from([machine.InputSent(), machine.InputSwallowed(), machine.Judged(), machine.RetryAsked()]),
    st.sampled_from([machine.GivenUp(), machine.LostTrack("gone"), machine.NotNeeded(1)]),
    st.builds(machine.WriteLeaving, names.map(write), calls),
    st.builds(machine.WriteSeen, names.map(write), calls),
    st.builds(machine.WriteBlocked, names),
    st.builds(machine.Answered, st.tuples(names), outcomes, st.none() | st.integers(0, 1)),
    st.builds(machine.PageRead, outcomes),
    st.builds(machine.RecordRead, st.builds(Finding, st.none() | st.booleans(), st.just("read"))),
)


@MANY
@given(st.lists(events, max_size=25), st.integers(0, 2))
def test_no_order_of_any_events_ends_done_without_an_acceptance(happenings, demonstrated):
    commit, has_grounds = Commit([ORDER] * demonstrated, tries=3), False
    for event in happenings:
        has_grounds |= isinstance(event, machine.Answered) and event.outcome is ACCEPTED
        has_grounds |= isinstance(event, machine.RecordRead) and event.finding.happened is True
        was_accepted, orders = commit.server_accepted, commit.receive(event)
        assert has_grounds or (commit.state is not State.ACCEPTED and commit.outcome.kind != "accepted")
        assert not (was_accepted and machine.Retry() in orders)


@MANY
@given(st.lists(events.filter(lambda event: not isinstance(event, machine.WriteBlocked)), max_size=25))
def test_no_order_of_any_events_lets_a_held_write_out_twice_between_refusals(happenings):
    commit, is_held, let_out = Commit([ORDER], tries=3), False, Counter()
    for event in happenings:
        if isinstance(event, machine.WriteLeaving | machine.WriteSeen):
            event = type(event)(event.write, OWN)
        orders = commit.receive(event)
        if machine.Retry() in orders and machine.Intend() in orders:
            let_out.clear()
        if is_held and Allow() in orders:
            let_out[event.write.id] += 1
        is_held |= machine.HoldWrites() in orders
        assert len(let_out) <= 1


def test_a_refused_write_is_retried_under_a_new_entry_and_behind_the_gate():
    _, orders = after(
        machine.InputSent(),
        machine.WriteSeen(write(1), OWN),
        machine.Answered(("1",), REFUSED, 0),
        machine.RetryAsked(),
    )
    assert orders == [machine.WriteDown(REFUSED), machine.Intend(), machine.HoldWrites(), machine.Retry()]


@pytest.mark.parametrize(("body", "ruling"), [("item=7&csrf=b", Allow()), ("item=&csrf=b", Block())])
def test_a_retry_must_ask_for_what_was_refused(body, ruling):
    refused = machine.WriteSeen(write(1, "item=7&csrf=a"), OWN), machine.Answered(("1",), REFUSED, 0)
    again = machine.RetryAsked(), machine.InputSent(), machine.WriteLeaving(write(2, body), OWN)
    assert after(machine.InputSent(), *refused, *again)[1] == [ruling]


@pytest.mark.parametrize(
    ("answers", "happened", "kind"),
    [
        ([ACCEPTED, ACCEPTED], None, "accepted"),
        ([ACCEPTED, REFUSED], None, "unknown"),
        ([ACCEPTED], None, "unknown"),
        ([REFUSED], None, "refused"),
        ([], None, "unsent"),
        ([UNKNOWN], True, "accepted"),
        ([UNKNOWN], False, "refused"),
        ([ACCEPTED, ACCEPTED], False, "unknown"),
    ],
)
def test_a_step_with_two_writes_is_judged_as_a_whole(answers, happened, kind):
    answered = [machine.Answered((str(call),), answer, call) for call, answer in enumerate(answers)]
    read = machine.RecordRead(Finding(happened, "read"))
    _, orders = after(machine.InputSent(), *answered, read, machine.Judged(), demonstrated=(ORDER, ORDER))
    assert [order.outcome.kind for order in orders] == [kind]


CLICK, JUDGED, RETRY, GIVE_UP = machine.InputSent(), machine.Judged(), machine.RetryAsked(), machine.GivenUp()
FOUND, ABSENT = (machine.RecordRead(Finding(happened, "read")) for happened in (True, False))
OTHER_KIND = machine.WriteSeen(write("log"))


def seen(name, body="item=1"):
    return machine.WriteSeen(write(name, body), OWN)


def leaving(name, body="item=1"):
    return machine.WriteLeaving(write(name, body), OWN)


def answered(name, outcome, call=0):
    return machine.Answered((str(name),), outcome, call)


@pytest.mark.parametrize(
    ("happenings", "kind"),
    [
        ([seen(1), answered(1, ACCEPTED), machine.PageRead(REFUSED)], "refused"),
        ([seen(1), answered(1, REFUSED), machine.LostTrack("gone")], "unknown"),
        ([answered(1, REFUSED), answered(2, ACCEPTED)], "accepted"),
        ([answered(1, UNKNOWN), answered(2, REFUSED)], "unknown"),
        ([answered(1, ACCEPTED), answered(2, REFUSED)], "unknown"),
        ([answered(1, REFUSED), answered(2, ACCEPTED, None)], "unknown"),
        ([seen(1), seen(2), answered(1, REFUSED)], "unknown"),
        ([seen(1), OTHER_KIND, answered(1, REFUSED)], "refused"),
        ([OTHER_KIND], "unknown"),
        ([seen(1), machine.WriteBlocked("1")], "unsent"),
        ([ABSENT, seen(1)], "unknown"),
        ([answered(1, ACCEPTED), JUDGED, answered(2, REFUSED, None), ABSENT], "unknown"),
    ],
)
def test_what_the_events_after_a_click_amount_to(happenings, kind):
    assert after(CLICK, *happenings)[0].outcome.kind == kind


@pytest.mark.parametrize(
    ("happenings", "orders"),
    [
        ([CLICK], [machine.HoldWrites()]),
        ([seen(1), CLICK], [machine.Forbid()]),
        ([machine.InputSwallowed(has_reached=True)], []),
        ([machine.InputSwallowed(has_reached=True), CLICK], []),
        ([RETRY, RETRY], [machine.Retry()]),
        ([RETRY, RETRY, RETRY], []),
        ([answered(1, Outcome("refused", "errors", form_came_back=True)), RETRY], []),
        ([seen(1), answered(1, UNKNOWN), RETRY], []),
        ([GIVE_UP, leaving(1)], [Block()]),
        ([seen(1), answered(1, UNKNOWN), GIVE_UP, FOUND, JUDGED, leaving(2)], [Allow()]),
        ([seen(1, "token=Ana"), answered(1, REFUSED), RETRY, CLICK, leaving(2, "token=")], [Block()]),
    ],
)
def test_what_is_ordered_after_a_click(happenings, orders):
    assert after(CLICK, *happenings, values=["Ana"])[1] == orders


def test_a_step_that_is_no_commit_is_retried_with_no_entry():
    assert after(seen(1), answered(1, REFUSED), RETRY)[1] == [machine.HoldWrites(), machine.Retry()]
