"""Rounds with the model. It only suggests: what it suggests is vetted, tried behind a gate, and checked."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING, Any

import attrs

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.healing import prompts, repairs
from cdp_replay.healing.model import EndpointFailed, Healer, Question, Reply
from cdp_replay.healing.prompts import Answer, Malformed
from cdp_replay.healing.repairs import Repair
from cdp_replay.healing.trust import Scrutiny, check_proves_the_pick
from cdp_replay.matching import Candidate, summarize
from cdp_replay.player import failures, heal, vetting, writes
from cdp_replay.player.finding import Found
from cdp_replay.player.heal import NotHealed
from cdp_replay.player.heal_gate import WriteGate
from cdp_replay.player.places import WrongPlace
from cdp_replay.player.stop import CheckFailed, NotFound, NotReady, Stop
from cdp_replay.recipe import plan
from cdp_replay.recipe.model import Step
from cdp_replay.result import Fact

if TYPE_CHECKING:
    from cdp_replay.player.turn import Turn

ROUNDS = 3


class _Rejected(Exception):
    """This round's answer will not do, and another may."""


async def ask_model(turn: Turn, stop: Stop, healer: Healer) -> Repair:
    step = turn.step
    if turn.result.input_reached.holds and not _may_be_repeated(turn):
        raise NotHealed("the model was not asked, as this step must not be repeated")
    if isinstance(stop, NotFound) and stop.failure.expected != plan.describe_target(step):
        raise NotHealed("the model was not asked, as it does not choose where to drop")
    gate = turn.run.healing.gate = WriteGate(turn)
    may_write_late = step.commit and turn.result.input_reached.holds
    try:
        await gate.shut()
        repair = await _Rounds(turn, stop, gate, healer).play()
    except DocumentGone:
        raise NotHealed("the page changed while the model was being asked") from None
    finally:
        # What a wrong pick set off may yet try to write, so after a failure the gate stays shut.
        gate.allow_none()
    if may_write_late:
        gate.hold_only_repeats()
    else:
        await gate.open()
    return repair


def _may_be_repeated(turn: Turn) -> bool:
    """Its input arrived and wrote nothing yet. A late write can be held back only if we know what it looks like."""
    step, shown = turn.step, writes.demonstrated(turn)
    if step.destructive or step.signs_in or any(request.method == "WS" for request in shown):
        return False
    return not step.commit or bool(shown)


class _Rounds:
    def __init__(self, turn: Turn, stop: Stop, gate: WriteGate, healer: Healer) -> None:
        self._turn, self._gate, self._healer = turn, gate, healer
        self._problem = stop.failure.reason
        self._tried: list[str] = []
        self._opened: list[Step] = []

    async def play(self) -> Repair:
        turn, run = self._turn, self._turn.run
        for number in range(1, ROUNDS + 1):
            run.note(turn, f"asking the model (round {number} of {ROUNDS})")
            scrutiny = await self._scrutiny(turn.step)
            offered = scrutiny.offered()
            if not offered:
                raise NotHealed("the model was not asked, as the page has nothing to choose from")
            decision = self._decision(number, scrutiny, offered)
            try:
                answer = _read(await self._ask(decision), offered)
                repair = await self._follow(answer, scrutiny)
                decision["validation"] = "accepted"
                run.note(turn, f"healed by the model: {answer.why}")
                return repair
            except _Rejected as rejected:
                decision["validation"] = f"rejected: {rejected}"
                self._tried.append(str(rejected))
                run.note(turn, f"not taken: {rejected}")
            except (NotHealed, Stop) as reason:
                decision["validation"] = str(reason)
                raise
            finally:
                run.log("model.decision", decision)
        raise NotHealed(f"the model's {ROUNDS} rounds were used up ({'; '.join(dict.fromkeys(self._tried))})")

    async def _scrutiny(self, step: Step) -> Scrutiny:
        run = self._turn.run
        others = [
            other
            for other in run.recipe.all_steps()
            if other.target
            and other.page == step.page
            and other.target != step.target
            and _can_be_filled(other, run.values)
        ]
        return Scrutiny(step, await heal.look(self._turn, step), run.values, run.demonstrated, others)

    def _decision(self, number: int, scrutiny: Scrutiny, offered: list[Candidate]) -> dict[str, Any]:
        step, scrub = self._turn.step, self._turn.run.redactor.scrub
        wanted = (
            prompts.line_for(scrutiny.wanted.target)
            if step.target
            else " ".join([step.selector, step.hint, step.label])
        )
        # Masked before it is cut short and reworded, or a part of a secret could get through.
        shown = [attrs.evolve(c, target=failures.masked(c.target, self._turn.run.redactor)) for c in offered]
        told = scrub([f"{step.action}: {plan.describe_step(step)}", wanted, self._problem, *self._tried])
        observation = scrub(prompts.observation(told[0], told[1], told[2], shown, told[3:]))
        digest = hashlib.sha256(observation.encode(errors="replace")).hexdigest()[:16]
        return {
            "step": step.id,
            "round": number,
            "observation": observation,
            "observation_hash": digest,
            "answer": None,
        }

    async def _ask(self, decision: dict[str, Any]) -> Reply:
        turn, run = self._turn, self._turn.run
        try:
            with turn.paused():
                reply = await self._healer(Question(prompts.INSTRUCTIONS, decision["observation"], turn.step.id))
        except EndpointFailed as error:
            raise NotHealed(f"the model's endpoint failed: {error}") from None
        run.result.model_calls += 1
        run.result.model_cost += reply.cost
        decision.update(answer=reply.text[:2000], **attrs.asdict(reply, filter=lambda field, _: field.name != "text"))
        return reply

    async def _follow(self, answer: Answer, scrutiny: Scrutiny) -> Repair:
        if answer.kind == "none":
            raise NotHealed(f"the model gave up: {answer.why}")
        if answer.kind == "pick":
            return await self._pick(answer.chosen[0], scrutiny)
        for opener in answer.chosen:
            if objection := scrutiny.objection_to_opening(opener):
                raise _Rejected(f"opening {summarize(opener.target)}: {objection}")
            if self._turn.run.tabs.network.has_sockets and not opener.opens:
                raise _Rejected(f"opening {summarize(opener.target)}: it could write over the page's WebSocket")
        for opener in answer.chosen:
            await self._open(opener)
        return await self._try(self._turn.step, f"opening {summarize(answer.chosen[-1].target)}")

    async def _pick(self, pick: Candidate, scrutiny: Scrutiny) -> Repair:
        turn, step, said = self._turn, self._turn.step, summarize(pick.target)
        if objection := scrutiny.objection(pick):
            raise _Rejected(f"{said}: {objection}")
        is_backed, has_sockets = scrutiny.is_corroborated(pick), turn.run.tabs.network.has_sockets
        healed = await heal.retargeted(turn, step, pick.ref)
        if step.may_commit and not step.destructive:
            # The compiler judged the recorded control, and never saw this one or what its page asks.
            if await vetting.is_destructive(turn, Found(turn.frame, pick.ref, pick.target)):
                raise _Rejected(f"{said}: it would pay, order, cancel or delete, and the step did not")
            healed = attrs.evolve(healed, unvetted=True)
        if step.destructive or not (is_backed or (check_proves_the_pick(step) and not has_sockets)):
            intent = f"{turn.result.intent}, with {said}, which a model chose"
            if not await heal.agrees(turn, intent, pick.target.record, destructive=step.destructive):
                if step.destructive:
                    raise NotHealed(f"the model chose {said}, but a destructive step needs a person's yes to that")
                raise _Rejected(f"{said}: nothing but the model's word speaks for it")
        return await self._try(healed, said)

    async def _open(self, opener: Candidate) -> None:
        turn, step = self._turn, self._turn.step
        in_record = step.target.record if step.target and opener.target.record else ()
        like = attrs.evolve(
            step, target=attrs.evolve(opener.target, name="", text="", near="", within=(), record=in_record)
        )
        seen = await heal.retargeted(turn, like, opener.ref)
        click = Step(action="click", commit=False, tab=step.tab, page=step.page, frame=step.frame, target=seen.target)
        taken = {other.id for other in (*turn.run.recipe.all_steps(), *self._opened)}
        ids = (f"{step.id}-open-{n}" for n in range(1, len(taken) + 2))
        click = attrs.evolve(
            click, intent=plan.describe_step(click), id=next(name for name in ids if name not in taken)
        )
        try:
            opened = await heal.carry_out(turn, click)
        except (NotFound, NotReady, WrongPlace) as stop:
            raise _Rejected(f"opening {summarize(opener.target)}: {stop}") from None
        await self._require_quiet(f"opening {summarize(opener.target)}")
        if heal.has_written(opened):
            raise NotHealed(f"opening {summarize(opener.target)} sent a WebSocket message, which may have written")
        self._opened.append(click)

    async def _try(self, healed: Step, what: str) -> Repair:
        turn, step = self._turn, self._turn.step
        pressed_before, turn.result.input_reached = turn.result.input_reached, Fact()
        self._gate.allow_the_steps_own()
        try:
            await heal.retry(turn, None if healed is step else healed, "model")
        except (NotFound, NotReady, CheckFailed, WrongPlace) as stop:
            self._gate.allow_none()
            await self._require_quiet(what)
            self._refuse_another_try(f"{what}: {stop}")
            self._problem = str(stop)
            turn.result.input_reached = pressed_before
            raise _Rejected(f"{what}: {stop}") from None
        if not step.may_commit:
            await self._require_quiet(what)
        turn.result.found_by = "model"
        return Repair(step, (*self._opened, attrs.evolve(healed, drifted="")), "model")

    async def _require_quiet(self, what: str) -> None:
        """A page whose write was failed may now believe anything, so nothing more is tried on it."""
        if held := await self._gate.held():
            raise NotHealed(f"the model's choice, {what}, tried to write ({held}), which was held back")

    def _refuse_another_try(self, failure: str) -> None:
        """A wrong press may have changed the page's state unseen, and a later commit would carry that along."""
        turn = self._turn
        commits_ahead = any(step.may_commit for step in turn.run.recipe.all_steps())
        if heal.has_written(turn) or (turn.result.input_reached.holds and commits_ahead):
            raise NotHealed(f"the model's choice failed the step's check ({failure})")


def _read(reply: Reply, offered: list[Candidate]) -> Answer:
    if reply.fault:
        raise _Rejected(reply.fault)
    try:
        return prompts.read_answer(reply.text, offered)
    except Malformed as error:
        raise _Rejected(str(error)) from None


def _can_be_filled(step: Step, values: dict[str, str]) -> bool:
    """A later step may refer to an output or an id that does not exist yet."""
    return set(repairs.names_followed_by(step)) <= values.keys()
