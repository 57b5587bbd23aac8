"""One step's writes, from its input to its outcome, as a state machine with no I/O.

The driver (`player/commit/driver.py`) tells it what happens and carries out the orders that come back. Whatever the
order of events, two things hold:

- No second input is permitted while a write of the first may be stored. After a second input, each demonstrated write
  is let out once, and again only when the server has refused it or its record is provably absent.
- The outcome is `accepted` only after the server's acceptance, or the sight of the record.

docs/architecture.md has the states as a diagram.
"""

from __future__ import annotations

import enum
from collections.abc import Collection, Sequence
from typing import assert_never

from attrs import Factory, define, evolve, frozen

from cdp_replay.effects.outcome import Outcome, as_a_whole
from cdp_replay.effects.records import Finding
from cdp_replay.effects.resending import asks_the_same, carries
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.recipe.parts import Request


class State(enum.Enum):
    """What the ledger says of the step."""

    READY = enum.auto()
    """Nothing: no input has been sent, or the step is no commit and its writes are only judged."""
    PENDING = enum.auto()
    """An input has been sent. If the process dies now, the outcome is unknown."""
    FAILED = enum.auto()
    UNKNOWN = enum.auto()
    ACCEPTED = enum.auto()


# Events. A `call` is the position of a write among the demonstrated ones.


@frozen
class InputSent:
    """The input goes to the page as soon as the orders have been carried out, unless one is `Forbid`."""

    follows_a_try: bool = False
    """An earlier `Commit` of this step stored nothing, and its input may yet write."""


@frozen
class InputSwallowed:
    """The last input has done nothing, so another would be no repeat of it."""

    has_reached: bool = False
    """The page did get it, as a field that drops its text does. So the entry stays open."""


@frozen
class WriteLeaving:
    """The gate has paused a write, and asks what to do. `calls` are the demonstrated writes that it fits."""

    write: Write
    calls: frozenset[int] = frozenset()


@frozen
class WriteSeen:
    """The browser has reported a write, which may have reached the server."""

    write: Write
    calls: frozenset[int] = frozenset()


@frozen
class WriteBlocked:
    """A write that was reported has been failed inside the browser after all."""

    id: str


@frozen
class Answered:
    """The server's verdict on these writes. A later one for the same `call` is of a retry by the page itself."""

    ids: tuple[str, ...]
    outcome: Outcome
    call: int | None = None


@frozen
class NotNeeded:
    """This run can do without one of the demonstrated writes."""

    call: int


@frozen
class LostTrack:
    """We can no longer tell what left, as when the browser has stopped answering."""

    reason: str


@frozen
class PageRead:
    """The page contradicts an answer that had no verdict of its own."""

    outcome: Outcome


@frozen
class RecordRead:
    finding: Finding


@frozen
class Judged:
    """There is nothing more to wait for."""


@frozen
class RetryAsked:
    """There is nothing more to wait for, and the driver would like to click again."""


@frozen
class GivenUp:
    """The step has failed."""


Event = (
    InputSent | InputSwallowed | WriteLeaving | WriteSeen | WriteBlocked | Answered | NotNeeded | LostTrack
    | PageRead | RecordRead | Judged | RetryAsked | GivenUp
)  # fmt: skip


# Orders, besides `Allow` and `Block`.


@frozen
class Intend:
    """Put an entry in the ledger, durably. If that fails, send nothing."""


@frozen
class WriteDown:
    """Give the last entry this outcome."""

    outcome: Outcome


@frozen
class HoldWrites:
    """From now on, pause each write and send `WriteLeaving`."""


@frozen
class Retry:
    """Another try has begun."""


@frozen
class Forbid:
    """Do not send the input."""


Order = Intend | WriteDown | HoldWrites | Retry | Forbid | Allow | Block

_STATES = {"accepted": State.ACCEPTED, "unknown": State.UNKNOWN, "refused": State.FAILED, "unsent": State.FAILED}


@define
class _Try:
    """What is known since the last refusal."""

    inputs: int = 0
    writes: dict[str, WriteSeen] = Factory(dict)
    passes: dict[int, str] = Factory(dict)
    """Which write has used up each call's one way out."""
    answered: set[str] = Factory(set)
    by_call: dict[int, Outcome] = Factory(dict)
    other_answers: list[Outcome] = Factory(list)
    doubt: Outcome | None = None
    page_verdict: Outcome | None = None
    finding: Finding | None = None


class Commit:
    def __init__(self, demonstrated: Sequence[Request] = (), *, tries: int = 1, values: Collection[str] = ()) -> None:
        """`values` are the run's inputs. One that a refused write carried must be in its retry too."""
        self._demonstrated, self._values, self._retries_left = demonstrated, values, tries - 1
        self._state = State.READY
        self._try = _Try()
        self._inputs = 0
        self._not_needed: set[int] = set()
        self._refused: dict[str, WriteSeen] = {}
        """The writes of earlier tries."""
        self._refusal: Outcome | None = None
        self._is_gate_up = self._holds_repeats = self._is_given_up = self._server_accepted = False

    @property
    def state(self) -> State:
        return self._state

    @property
    def finding(self) -> Finding | None:
        return self._try.finding

    @property
    def server_accepted(self) -> bool:
        """The answers have amounted to an acceptance, whatever the page or the record has said since."""
        return self._server_accepted

    @property
    def is_sealed(self) -> bool:
        """Once it is given up the page may write nothing, late or again: the ledger would not know."""
        return self._is_given_up and not self.is_proved_by_record

    @property
    def is_proved_by_record(self) -> bool:
        """The answers settled nothing, and the record shows that it happened."""
        return self._state is State.ACCEPTED and not self._server_accepted

    @property
    def may_retry(self) -> bool:
        """Whether another try is possible if this one turns out to have stored nothing."""
        is_over = self._server_accepted or self._is_given_up or self._by_answers().form_came_back
        return self._state in (State.READY, State.PENDING) and self._retries_left > 0 and not is_over

    @property
    def outcome(self) -> Outcome:
        """As things stand. The record outranks an answer that settles nothing, but never an acceptance."""
        outcome, finding = self._by_answers(), self._try.finding
        if outcome.kind == "accepted":
            if finding and finding.happened is False:
                return Outcome("unknown", f"{outcome.reason}, but {finding.evidence}")
            return self._try.page_verdict or outcome
        if finding is None or self._server_accepted or (finding.happened is None and outcome.stored_nothing):
            return outcome
        reason = f"{outcome.reason}; {finding.evidence}"
        return Outcome("accepted" if finding.happened else "unknown" if finding.happened is None else "refused", reason)

    def is_answered(self, write_id: str) -> bool:
        return write_id in self._try.answered

    def answer_to(self, call: int) -> Outcome | None:
        return self._try.by_call.get(call)

    def receive(self, event: Event) -> list[Order]:  # noqa: C901 (one line for each event)
        known = len(self._try.writes)
        orders: list[Order] = []
        match event:
            case InputSent():
                return self._send_input(follows_a_try=event.follows_a_try)
            case InputSwallowed():
                return self._take_input_back(has_reached=event.has_reached)
            case Judged():
                return self._write_down()
            case RetryAsked():
                return self._retry()
            case GivenUp():
                return self._give_up()
            case WriteLeaving():
                orders.append(self._rule_on(event))
            case WriteSeen():
                self._note(event)
            case WriteBlocked():
                self._forget(event.id)
            case Answered():
                self._take_answer(event)
            case NotNeeded():
                self._not_needed.add(event.call)
            case LostTrack():
                self._try.doubt = Outcome("unknown", event.reason)
            case PageRead():
                self._try.page_verdict = event.outcome if event.outcome.kind != "accepted" else None
            case RecordRead():
                self._try.finding = event.finding
            case _:
                assert_never(event)
        return self._reopen(has_new_write=len(self._try.writes) > known) + orders

    def _send_input(self, *, follows_a_try: bool) -> list[Order]:
        current = self._try
        has_news = current.by_call or current.other_answers or current.doubt or current.finding
        has_written = has_news or any(map(self._counts, current.writes.values()))
        if self._state in (State.ACCEPTED, State.UNKNOWN) or self._is_given_up or (self._inputs and has_written):
            return [Forbid()]
        # The input before may yet send its write, however late.
        orders = self._hold_repeats() if self._inputs or follows_a_try else []
        if self._state is not State.PENDING:
            self._state = State.PENDING
            orders.append(Intend())
        self._inputs += 1
        current.inputs += 1
        return orders

    def _take_input_back(self, *, has_reached: bool) -> list[Order]:
        if self._state is not State.PENDING or not self._try.inputs:
            return []
        self._inputs -= 1
        self._try.inputs -= 1
        if has_reached or self._inputs or self._try.writes or not self.outcome.stored_nothing:
            return []
        self._state = State.FAILED
        return [WriteDown(Outcome("unsent", "the input never reached the page"))]

    def _write_down(self) -> list[Order]:
        if self._state is State.READY:
            return []
        self._server_accepted |= self._by_answers().kind == "accepted"
        outcome = self.outcome
        self._state = _STATES[outcome.kind]
        return [WriteDown(outcome)]

    def _reopen(self, *, has_new_write: bool) -> list[Order]:
        """A failed entry lets the same inputs run again, so it stands only while nothing speaks against it."""
        if self._state is not State.FAILED or (self.outcome.stored_nothing and not has_new_write):
            return []
        self._state = State.PENDING
        return [WriteDown(Outcome("unknown", "the page wrote after the step had been judged to have stored nothing"))]

    def _retry(self) -> list[Order]:
        outcome = self.outcome
        if not (self.may_retry and outcome.stored_nothing):
            return []
        self._retries_left -= 1
        if outcome.kind == "unsent":
            return [*self._hold_repeats(), Retry()]
        self._refused |= self._try.writes
        self._try, self._refusal = _Try(), outcome
        # The page may send again by itself before the next click, so the next entry is opened now.
        entries: list[Order] = [WriteDown(outcome), Intend()] if self._state is State.PENDING else []
        return [*entries, *self._hold_repeats(), Retry()]

    def _give_up(self) -> list[Order]:
        if self._state in (State.READY, State.ACCEPTED):
            return []
        self._is_given_up = True
        return self._raise_gate()

    def _hold_repeats(self) -> list[Order]:
        """From now on each demonstrated write is let out once. Of any other we cannot tell a repeat."""
        self._holds_repeats = True
        return self._raise_gate() if self._demonstrated else []

    def _raise_gate(self) -> list[Order]:
        was_up, self._is_gate_up = self._is_gate_up, True
        return [] if was_up else [HoldWrites()]

    def _rule_on(self, leaving: WriteLeaving) -> Allow | Block:
        write, calls = leaving.write, leaving.calls
        has_pass = write.id in self._try.passes.values() or not calls <= self._try.passes.keys()
        if self.is_sealed or (self._holds_repeats and calls and not (has_pass and self._is_unchanged(leaving))):
            self._forget(write.id)
            return Block()
        self._note(WriteSeen(write, calls))
        return Allow()

    def _is_unchanged(self, leaving: WriteLeaving) -> bool:
        """After a refusal a page may have reset its form, and that must not be sent."""
        write = leaving.write
        if write.body is None:
            return True
        bodies = [seen.write.body for seen in self._refused.values() if seen.write.body]
        carried = (value for value in self._values if bodies and all(carries(body, value) for body in bodies))
        if not all(carries(write.body, value) for value in carried):
            return False
        alike = [seen.write for seen in self._refused.values() if seen.calls & leaving.calls and seen.write.body]
        return not alike or any(asks_the_same(each.url, each.body, write.url, write.body) for each in alike)

    def _note(self, seen: WriteSeen) -> None:
        current, name = self._try, seen.write.id
        if name in current.writes or name in self._refused:
            return
        current.writes[name] = seen
        if free := seen.calls - current.passes.keys():
            current.passes[min(free)] = name
        if current.finding and not current.finding.happened:
            current.finding = None  # It was read before this write.

    def _forget(self, write_id: str) -> None:
        current = self._try
        if write_id in current.writes and write_id not in current.answered:
            del current.writes[write_id]
            current.passes = {call: name for call, name in current.passes.items() if name != write_id}

    def _take_answer(self, answer: Answered) -> None:
        current = self._try
        if any(name in self._refused for name in answer.ids):
            return
        current.answered.update(answer.ids)
        earlier = None if answer.call is None else current.by_call.get(answer.call)
        if answer.call is None or (earlier and earlier.kind == "accepted"):
            current.other_answers.append(answer.outcome)
        # That the page's own retry was refused does not say what became of its first try.
        elif not (earlier and earlier.kind == "unknown") or answer.outcome.kind == "accepted":
            current.by_call[answer.call] = answer.outcome

    def _counts(self, seen: WriteSeen) -> bool:
        """Beside demonstrated writes, one of another kind is the page's own affair."""
        return bool(seen.calls) or not self._demonstrated

    def _by_answers(self) -> Outcome:
        current = self._try
        if current.doubt:
            return current.doubt
        unanswered = [seen for name, seen in current.writes.items() if name not in current.answered]
        if not (current.by_call or current.other_answers):
            return self._with_no_answer(unanswered)
        whole = self._sum_of_answers()
        if whole.kind == "refused" and (other := next(filter(self._counts, unanswered), None)):
            return Outcome("unknown", f"{whole.reason}, and nothing says what became of {other.write}")
        if whole.kind == "accepted" and (missing := self._missing()):
            if not current.by_call:
                return Outcome("unknown", f"the step failed while its write was under way ({whole.reason})")
            return Outcome("unknown", f"an earlier write of the step was accepted, but then {missing}")
        return whole

    def _sum_of_answers(self) -> Outcome:
        in_order = list(self._try.by_call.values())
        if not in_order:
            return as_a_whole(self._try.other_answers)
        last = in_order[-1]
        if last.kind != "accepted" and any(outcome.kind == "accepted" for outcome in in_order):
            return Outcome("unknown", f"an earlier write of the step was accepted, but then {last.reason}")
        whole = as_a_whole([*self._try.other_answers, *in_order])
        return evolve(whole, reference=next(filter(None, (outcome.reference for outcome in in_order)), ""))

    def _with_no_answer(self, unanswered: Sequence[WriteSeen]) -> Outcome:
        missing = self._missing()
        if not unanswered:
            if self._refusal and not self._try.inputs:
                return self._refusal
            return Outcome("unsent", missing or "nothing was written")
        if own := next(filter(self._counts, unanswered), None if missing else unanswered[0]):
            return Outcome("unknown", f"nothing says what became of {own.write}")
        return Outcome("unknown", f"{missing}, and {unanswered[0].write} was sent instead")

    def _missing(self) -> str:
        """Says which demonstrated write is the first to have had no answer."""
        for call, shown in enumerate(self._demonstrated):
            if call not in self._try.by_call and call not in self._not_needed:
                what = "WebSocket message to" if shown.method == "WS" else f"write, {shown.method}"
                return f"the demonstrated {what} {shown.url}{'' if shown.method == 'WS' else ','} was never sent"
        return ""
