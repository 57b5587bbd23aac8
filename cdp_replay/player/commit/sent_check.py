"""Lets a commit's write out only if it carries this run's values. What cannot be held is judged afterwards."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence

import trio

from cdp_replay.effects import sent_values
from cdp_replay.effects.request_fields import Fields, fields_of
from cdp_replay.effects.sent_values import DueValue, WrongValue
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.player.commit import socket_writes
from cdp_replay.player.failure import StepFailure
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe import lists, templates
from cdp_replay.recipe.parts import Condition, Request
from cdp_replay.recipe.spelling import shorten
from cdp_replay.recipe.steps import ForEach, Step, Type
from cdp_replay.text.sameness import essence

_ADVICE = (
    "It was not let out. If the site rightly rewrites this value, give it as the site sends it, "
    "or take the field out of the step's `sends`."
)


class SentCheck:
    def __init__(self, context: StepContext, calls_of: Callable[[Write], frozenset[int]]) -> None:
        self._context, self._calls_of = context, calls_of
        self._plain_sent: set[int] = set()
        """The calls that carry no value, for which a write has been let out."""
        self._judged: dict[str, WrongValue | None] = {}
        self._carrying: set[str] = set()
        """The writes that were found right. One that a route then alters comes again, and must still be."""
        self._stopped: WrongValue | None = None
        self._waiting = trio.CancelScope()

    @functools.cached_property
    def _wanted(self) -> list[list[DueValue]]:
        """Not before the input, since a step that chooses learns only then what else stands for its option."""
        return [list(_wanted_of(self._context, shown)) for shown in self._context.demonstrated]

    @functools.cached_property
    def _unseen(self) -> set[int]:
        """The calls that have not yet been seen to carry their values."""
        return {call for call, wanted in enumerate(self._wanted) if wanted}

    @property
    def needs_gate(self) -> bool:
        """Typing may save at each key, so only its last write need hold the whole text."""
        demonstrated = self._context.demonstrated
        can_be_held = any(demonstrated[call].method != "WS" for call in self._unseen)
        return can_be_held and not isinstance(self._context.step, Type)

    def rule(self, write: Write) -> Allow | Block:
        calls = self._calls_of(write)
        if calls and not self._stopped and (mismatch := self._judge(write, calls)):
            self._stopped = mismatch
            self._waiting.cancel()
        return Block() if self._stopped and (calls or self._context.traffic.may_write(write)) else Allow()

    @contextlib.contextmanager
    def unless_stopped(self) -> Iterator[None]:
        """Around the wait for an answer, which a write that was stopped will never have."""
        with trio.CancelScope() as self._waiting:
            if self._stopped:
                self._waiting.cancel()
            yield
        if mismatch := self._stopped:
            expected, seen = self._quoted(mismatch.wanted.spellings[0]), map(self._quoted, mismatch.found[:3])
            raise StepFailure("wrong_value", _fault(mismatch), expected=expected, seen=list(seen), advice=_ADVICE)

    async def objection(self) -> str:
        """What is wrong with the writes that left without being held, if none of them has turned out right."""
        context = self._context
        if self._mismatch_so_far():
            await context.until(lambda: not self._mismatch_so_far(), context.clock.seconds)
        if not (mismatch := self._mismatch_so_far()):
            return ""
        instead = f", but {self._quoted(mismatch.found[0])}" if mismatch.found else ""
        return f"{_fault(mismatch)}{instead}, and it could not be held back"

    def _mismatch_so_far(self) -> WrongValue | None:
        if not self._unseen:
            return None
        context, latest = self._context, None
        requests = (Write(each.id, each.method, each.url, each.body) for each in context.writes)
        for write in [*requests, *map(socket_writes.as_write, socket_writes.sent(context))]:
            if write.id not in self._judged and (calls := self._calls_of(write)):
                self._judge(write, calls)
            latest = self._judged.get(write.id) or latest
        return latest if latest and any(latest.wanted in self._wanted[call] for call in self._unseen) else None

    def _judge(self, write: Write, calls: frozenset[int]) -> WrongValue | None:
        """Several calls can share an address, and a write is right if it is right for one of them."""
        fields = fields_of(write.url, write.body)
        verdicts = {call: self._mismatch(call, write, fields) for call in sorted(calls) if self._wanted[call]}
        is_due = verdicts and (self._unseen & calls or write.id in self._carrying)
        mismatch = next(iter(verdicts.values())) if is_due and all(verdicts.values()) else None
        if mismatch and (plain := calls - verdicts.keys() - self._plain_sent):
            self._plain_sent.add(min(plain))
            mismatch = None
        for call in (call for call, verdict in verdicts.items() if verdict is None):
            self._unseen.discard(call)
            self._carrying.add(write.id)
            self._note_seen(call, fields)
        self._judged[write.id] = mismatch
        return mismatch

    def _mismatch(self, call: int, write: Write, fields: Fields) -> WrongValue | None:
        """A body that is a stream or is compressed says nothing either way."""
        wanted = self._wanted[call]
        if write.body is None:
            wanted = [each for each in wanted if all(sent.field.startswith("?") for sent in each.fields)]
        return sent_values.mismatch_in(fields, wanted)

    def _note_seen(self, call: int, fields: Fields) -> None:
        seen = self._context.report.result.inputs_sent
        for wanted in self._wanted[call]:
            if sent_values.is_carried(wanted, fields):
                seen += [name for name in templates.names_in(wanted.template) if name not in seen]

    def _quoted(self, value: str) -> str:
        return f'"{shorten(self._context.report.redactor.text(value))}"'


def _wanted_of(context: StepContext, shown: Request) -> Iterator[DueValue]:
    """Only what a step surely gives, so that a step which was edited or left out asks nothing of the write."""
    if not shown.sends:
        return
    recipe, memory = context.scope.recipe, context.memory
    given = set(_surely_given(recipe.steps))
    loops = [step for step in recipe.all_steps() if isinstance(step, ForEach) and step.items]
    given |= {lists.for_every_item(template, loop.item, loop.items) for loop in loops for template in given}
    for template in dict.fromkeys(sent.value for sent in shown.sends if sent.value in given):
        fields, listed = tuple(sent for sent in shown.sends if sent.value == template), lists.list_in(recipe, template)
        for place, text in enumerate(lists.fill_for_each(recipe, template, context.scope.values)):
            if essence(text):
                spellings, item = (text, *memory.spellings.get(text, ())), (listed.name, place) if listed else None
                yield DueValue(template, fields, spellings, text in memory.found_entered, item)


def _surely_given(steps: Sequence[Step]) -> Iterator[str]:
    """A step that is skipped only when its own value is empty gives whatever there is."""
    for step in steps:
        own = sent_values.given_by(step)
        asks_for_its_value = not step.unless and step.when in [Condition(value=template) for template in own]
        if not step.optional and (asks_for_its_value or not step.is_conditional):
            yield from (*own, *_surely_given(step.children))


def _fault(mismatch: WrongValue) -> str:
    names = " or ".join(f"`{sent.field}`" for sent in mismatch.wanted.fields)
    value = ", ".join(templates.names_in(mismatch.wanted.template)) or "the chosen value"
    item = f" of item {mismatch.wanted.item[1] + 1}" if mismatch.wanted.item else ""
    return f"the field {names} of its write does not carry {value}{item}"
