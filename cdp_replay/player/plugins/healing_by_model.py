"""Rounds with the model. It only suggests: what it suggests is vetted, tried behind the gate, and checked.

There are three. In each it picks an element, opens up to three menus, tabs or folds that hide the target, or gives up.
A blocked write ends the rounds, as does a failed check in a recipe that commits. On a page with an open socket, a pick
needs the backing of its surroundings or a person. A healed commit is marked `unvetted`.
"""

from __future__ import annotations

import hashlib
from typing import Any

import attrs

from cdp_replay.browser.frame import DocumentGone
from cdp_replay.effects.write import Allow, Block, Write
from cdp_replay.healing import prompts, repairs
from cdp_replay.healing.healer import EndpointFailed, Healer, Question, Reply
from cdp_replay.healing.prompts import Malformed, ModelAnswer
from cdp_replay.healing.repairs import Repair
from cdp_replay.healing.trust import Scrutiny, check_proves_the_pick
from cdp_replay.matching import Candidate, summarize
from cdp_replay.player.commit import vetting
from cdp_replay.player.commit.consent import agrees
from cdp_replay.player.commit.gate import Blocked
from cdp_replay.player.failure import NotFound, NotReady, StepFailure, WrongPlace
from cdp_replay.player.masking import masked
from cdp_replay.player.options import Confirmation
from cdp_replay.player.plugins.broken_step import STILL_BROKEN, BrokenStep, NotHealed, retargeted, try_again
from cdp_replay.player.step.context import Found, StepContext
from cdp_replay.recipe import plan
from cdp_replay.recipe.parts import Request
from cdp_replay.recipe.steps import Click, Step, TargetedStep
from cdp_replay.result import Fact

ROUNDS = 3
_GRACE_SECONDS = 0.3


class _Rejected(Exception):
    """This round's answer will not do, and another may."""


class _OnlyOwnWrites:
    """The gate's rule while a model works: it fails every write that the demonstration did not show."""

    def __init__(self, context: StepContext) -> None:
        self._context = context
        self._allowed: list[Request] | None = []
        """None lets everything out."""

    def allow_none(self) -> None:
        self._allowed = []

    def allow_the_steps_own(self) -> None:
        """Each demonstrated write, once. Of a hand-written commit's writes nothing is known."""
        step, shown = self._context.step, self._context.demonstrated
        self._allowed = None if step.may_commit and not step.observed and not shown else shown

    def __call__(self, write: Write) -> Allow | Block:
        if self._allowed is None or not self._context.traffic.may_write(write):
            return Allow()
        own = next((shown for shown in self._allowed if self._context.scope.fits(shown, write)), None)
        if own is None:
            return Block()
        self._allowed.remove(own)
        return Allow()


async def ask_model(broken: BrokenStep, healer: Healer) -> Repair:
    context, gate = broken.context, broken.session.gate
    if context.result.input_reached.holds and not _may_be_repeated(context):
        raise NotHealed("the model was not asked, as this step must not be repeated")
    if broken.failure.code == "no_drop_target":
        raise NotHealed("the model was not asked, as it does not choose where to drop")
    if isinstance(broken.failure, NotFound) and broken.failure.code != "not_found":
        raise NotHealed("the model was not asked, as the step's element is there")
    broken.model_rule = rule = _OnlyOwnWrites(context)
    try:
        repair = await _Rounds(broken, healer, rule, await gate.add(rule, is_browser_wide=True)).play()
    except DocumentGone:
        raise NotHealed("the page changed while the model was being asked") from None
    finally:
        # What a wrong pick set off may yet try to write, so after a failure the rule stays.
        rule.allow_none()
    await gate.remove(rule)
    return repair


def _may_be_repeated(context: StepContext) -> bool:
    """Its input arrived and wrote nothing yet. A late write can be held back only if we know what it looks like."""
    step, shown = context.step, context.demonstrated
    if step.destructive or step.signs_in or any(request.method == "WS" for request in shown):
        return False
    return not step.commit or bool(shown)


class _Rounds:
    def __init__(self, broken: BrokenStep, healer: Healer, rule: _OnlyOwnWrites, blocked: Blocked) -> None:
        self._broken, self._context, self._step = broken, broken.context, broken.step
        self._healer, self._rule, self._blocked = healer, rule, blocked
        self._problem = broken.failure.failure.reason
        self._tried: list[str] = []
        self._opened: list[Step] = []

    async def play(self) -> Repair:
        context = self._context
        for number in range(1, ROUNDS + 1):
            context.note(f"asking the model (round {number} of {ROUNDS})")
            scrutiny = await self._scrutiny()
            offered = scrutiny.offered()
            if not offered:
                raise NotHealed("the model was not asked, as the page has nothing to choose from")
            decision = self._decision(number, scrutiny, offered)
            try:
                answer = _read(await self._ask(decision), offered)
                repair = await self._follow(answer, scrutiny)
                decision["validation"] = "accepted"
                context.note(f"healed by the model: {answer.why}")
                return repair
            except _Rejected as rejected:
                decision["validation"] = f"rejected: {rejected}"
                self._tried.append(str(rejected))
                context.note(f"not taken: {rejected}")
            except (NotHealed, StepFailure) as reason:
                decision["validation"] = str(reason)
                raise
            finally:
                context.report.log("model.decision", decision)
        raise NotHealed(f"the model's {ROUNDS} rounds were used up ({'; '.join(dict.fromkeys(self._tried))})")

    async def _scrutiny(self) -> Scrutiny:
        step, scope = self._step, self._context.scope
        others = [
            other
            for other in scope.recipe.all_steps()
            if isinstance(other, TargetedStep) and other.target and other.target != step.target
            # A later step may refer to an output or an id that does not exist yet.
            if other.page == step.page and set(repairs.names_followed_by(other)) <= scope.values.keys()
        ]
        return Scrutiny(step, await self._broken.candidates(), scope.values, scope.demonstrated, others)

    def _decision(self, number: int, scrutiny: Scrutiny, offered: list[Candidate]) -> dict[str, Any]:
        step, redactor = self._step, self._context.report.redactor
        written = " ".join([step.selector, step.hint, step.label])
        wanted = prompts.line_for(scrutiny.wanted.target) if step.target else written
        # Masked before it is cut short and reworded, or a part of a secret could get through.
        shown = [attrs.evolve(candidate, target=masked(candidate.target, redactor)) for candidate in offered]
        told = redactor.scrub([f"{step.action}: {plan.describe_step(step)}", wanted, self._problem, *self._tried])
        observation = redactor.scrub(prompts.observation(told[0], told[1], told[2], shown, told[3:]))
        digest = hashlib.sha256(observation.encode(errors="replace")).hexdigest()[:16]
        return {
            "step": step.id,
            "round": number,
            "observation": observation,
            "observation_hash": digest,
            "answer": None,
        }

    async def _ask(self, decision: dict[str, Any]) -> Reply:
        try:
            with self._context.clock.paused():
                reply = await self._healer(Question(prompts.INSTRUCTIONS, decision["observation"], self._step.id))
        except EndpointFailed as error:
            raise NotHealed(f"the model's endpoint failed: {error}") from None
        self._context.report.count_model_call(reply.cost)
        decision.update(answer=reply.text[:2000], **attrs.asdict(reply, filter=lambda field, _: field.name != "text"))
        return reply

    async def _follow(self, answer: ModelAnswer, scrutiny: Scrutiny) -> Repair:
        if answer.kind == "none":
            raise NotHealed(f"the model gave up: {answer.why}")
        if answer.kind == "pick":
            return await self._pick(answer.chosen[0], scrutiny)
        for opener in answer.chosen:
            if objection := scrutiny.objection_to_opening(opener):
                raise _Rejected(f"opening {summarize(opener.target)}: {objection}")
            if self._context.tab.group.network.has_sockets and not opener.opens:
                raise _Rejected(f"opening {summarize(opener.target)}: it could write over the page's WebSocket")
        for opener in answer.chosen:
            await self._open(opener)
        return await self._try(self._step, f"opening {summarize(answer.chosen[-1].target)}")

    async def _pick(self, pick: Candidate, scrutiny: Scrutiny) -> Repair:
        context, step, said = self._context, self._step, summarize(pick.target)
        if objection := scrutiny.objection(pick):
            raise _Rejected(f"{said}: {objection}")
        is_backed, has_sockets = scrutiny.is_corroborated(pick), context.tab.group.network.has_sockets
        healed = await retargeted(context, step, pick.ref)
        if step.may_commit and not step.destructive:
            # The compiler judged the recorded control, and never saw this one or what its page asks.
            if await vetting.is_destructive(context, Found(context.frame, pick.ref, pick.target)):
                raise _Rejected(f"{said}: it would pay, order, cancel or delete, and the step did not")
            healed = attrs.evolve(healed, unvetted=True)
        if step.destructive or not (is_backed or (check_proves_the_pick(step) and not has_sockets)):
            # Neither `yes` nor a precheck stands in for the person here.
            number, intent = context.result.number, f"{context.result.intent}, with {said}, which a model chose"
            question = Confirmation(number, intent, context.tab.page.url, pick.target.record, (), step.destructive)
            if not await agrees(context, question):
                if step.destructive:
                    raise NotHealed(f"the model chose {said}, but a destructive step needs a person's yes to that")
                raise _Rejected(f"{said}: nothing but the model's word speaks for it")
        return await self._try(healed, said)

    async def _open(self, opener: Candidate) -> None:
        context, step, what = self._context, self._step, f"opening {summarize(opener.target)}"
        in_record = step.target.record if step.target and opener.target.record else ()
        bare = attrs.evolve(opener.target, name="", text="", near="", within=(), record=in_record)
        seen = await retargeted(context, attrs.evolve(step, target=bare), opener.ref)
        click = Click(commit=False, tab=step.tab, page=step.page, frame=step.frame, target=seen.target)
        taken = {other.id for other in (*context.scope.recipe.all_steps(), *self._opened)}
        ids = (f"{step.id}-open-{n}" for n in range(1, len(taken) + 2))
        click = attrs.evolve(
            click, intent=plan.describe_step(click), id=next(name for name in ids if name not in taken)
        )
        try:
            opened = await self._broken.session.perform_within(context, click)
        except (NotFound, NotReady, WrongPlace) as failure:
            raise _Rejected(f"{what}: {failure}") from None
        await self._require_quiet(what)
        if opened.commit.may_have_written():
            raise NotHealed(f"{what} sent a WebSocket message, which may have written")
        self._opened.append(click)

    async def _try(self, healed: TargetedStep, what: str) -> Repair:
        result, step = self._context.result, self._step
        pressed_before, result.input_reached = result.input_reached, Fact()
        self._rule.allow_the_steps_own()
        try:
            await try_again(self._context, None if healed is step else healed)
        except STILL_BROKEN as failure:
            self._rule.allow_none()
            await self._require_quiet(what)
            # A wrong press may have changed the page's state unseen, and a later commit would carry that along.
            commits_ahead = any(other.may_commit for other in self._context.scope.recipe.all_steps())
            if self._broken.has_written or (result.input_reached.holds and commits_ahead):
                raise NotHealed(f"the model's choice failed the step's check ({what}: {failure})") from None
            self._problem, result.input_reached = str(failure), pressed_before
            raise _Rejected(f"{what}: {failure}") from None
        if not step.may_commit:
            await self._require_quiet(what)
        result.found_by = "model"
        return Repair(step, (*self._opened, attrs.evolve(healed, drifted="")), "model")

    async def _require_quiet(self, what: str) -> None:
        """A page whose write was failed may now believe anything, so nothing more is tried on it."""
        await self._context.traffic.idle(self._context.clock.seconds, grace=_GRACE_SECONDS)
        if held := [f"{write.method} {write.url.partition('?')[0]}" for write in self._blocked][:3]:
            raise NotHealed(f"the model's choice, {what}, tried to write ({', '.join(held)}), which was held back")


def _read(reply: Reply, offered: list[Candidate]) -> ModelAnswer:
    if reply.fault:
        raise _Rejected(reply.fault)
    try:
        return prompts.read_answer(reply.text, offered)
    except Malformed as error:
        raise _Rejected(str(error)) from None
