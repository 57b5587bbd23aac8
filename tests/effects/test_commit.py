"""The commit's state machine, under every order of events."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from cdp_replay.effects import commit as machine
from cdp_replay.effects.commit import Commit, State
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.records import Finding
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.recipe.parts import Request

ORDER = Request(method="POST", url="/order")
OWN = frozenset({0})
ACCEPTED, REFUSED, UNKNOWN = (Outcome(kind, kind) for kind in ("accepted", "refused", "unknown"))
MANY = settings(max_examples=10 * settings.default.max_examples, stateful_step_count=25)


def write(name, body="item=1"):
    return Write(str(name), "POST", "/order", body)


def after(*events, demonstrated=(ORDER,), tries=3, values=()):
    commit = Commit(demonstrated, tries=tries, values=values)
    return commit, [commit.receive(event) for event in events][-1]


class Shop(RuleBasedStateMachine):
    """A page that sends up to one write for each click, however late, to a server that is honest and unreliable.

    The driver is careless: it clicks, judges, retries and gives up whenever it likes, and only obeys orders.
    """

    @initialize(tries=st.integers(1, 3))
    def begin(self, tries):
        self.commit, self.ledger = Commit([ORDER], tries=tries), []
        self.is_gated, self.clicks_unsent, self.count = False, 0, 0
        self.under_way, self.stored = {}, 0

    def tell(self, event):
        orders = self.commit.receive(event)
        for order in orders:
            if isinstance(order, machine.Intend):
                self.ledger.append("unknown")
            elif isinstance(order, machine.WriteDown):
                self.ledger[-1] = order.outcome.kind
            self.is_gated |= isinstance(order, machine.HoldWrites)
        return orders

    @rule(is_swallowed=st.booleans())
    def click(self, is_swallowed):
        if machine.Forbid() in self.tell(machine.InputSent()):
            return
        assert self.ledger[-1] == "unknown", "the entry is on disk before the input"
        if is_swallowed:
            self.tell(machine.InputSwallowed())
        else:
            self.clicks_unsent += 1

    @precondition(lambda self: self.clicks_unsent)
    @rule(will_store=st.booleans(), is_reported_first=st.booleans())
    def page_sends(self, will_store, is_reported_first):
        self.clicks_unsent -= 1
        self.count += 1
        sent = write(self.count)
        if is_reported_first or not self.is_gated:
            self.tell(machine.WriteSeen(sent, OWN))
        if not self.is_gated or Allow() in self.tell(machine.WriteLeaving(sent, OWN)):
            self.under_way[sent.id] = will_store
            self.stored += will_store

    @precondition(lambda self: self.under_way)
    @rule(is_lost=st.booleans())
    def server_answers(self, is_lost):
        name, was_stored = self.under_way.popitem()
        self.tell(machine.Answered((name,), UNKNOWN if is_lost else ACCEPTED if was_stored else REFUSED, 0))

    @rule(is_legible=st.booleans())
    def record_is_read(self, is_legible):
        self.tell(machine.RecordRead(Finding(bool(self.stored) if is_legible else None, "read")))

    @rule(event=st.sampled_from([machine.Judged(), machine.RetryAsked(), machine.GivenUp(), machine.LostTrack("gone")]))
    def driver_acts(self, event):
        self.tell(event)

    @invariant()
    def nothing_is_stored_twice(self):
        assert self.stored <= 1

    @invariant()
    def done_means_stored(self):
        assert self.stored or ("accepted" not in self.ledger and self.commit.outcome.kind != "accepted")

    @invariant()
    def the_ledger_never_lets_a_stored_write_be_run_again(self):
        assert not self.stored or {"accepted", "unknown"} & set(self.ledger)


TestShop = Shop.TestCase
TestShop.settings = MANY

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
