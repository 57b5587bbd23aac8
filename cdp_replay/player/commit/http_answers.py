"""Waits for the answer to one HTTP write, and has it judged."""

from __future__ import annotations

import attrs

from cdp_replay.browser.exchange import Exchange
from cdp_replay.browser.late_answers import was_cut_off
from cdp_replay.effects import answers
from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.sign_in_part import is_sign_in_address, may_end_the_session, was_turned_back
from cdp_replay.player.commit import page_verdicts
from cdp_replay.player.step import created
from cdp_replay.player.step.context import StepContext
from cdp_replay.recipe.parts import Request


async def keep_answers(context: StepContext) -> None:
    """Until the step ends, if it leaves its page and the body of an answer may be what says that its write failed."""
    has_body = any(
        shown.method != "WS" and shown.status != 204 and not shown.redirect for shown in context.demonstrated
    )
    if context.verify.loads and has_body:
        await context.tab.group.interception.read_answers_first(context.traffic.may_write)


async def outcome_of(context: StepContext, first: Exchange, shown: Request | None) -> Outcome:
    """Against the demonstrated answer, if there was one. An acceptance teaches the scope the ids that it created."""
    tabs, scope, seconds = context.tab.group, context.scope, context.options.answer_timeout
    late = tabs.network.late_answers

    def is_left() -> bool:
        return bool(context.activity.has_loaded() or first.page.main.navigation)

    # Nothing reports the end of a beacon whose page has given way to another site's.
    await tabs.until(lambda: _is_answered(first.final) or (is_left() and late.has_body(first.final)), seconds)
    exchange = first.final
    if context.step.may_commit and exchange.status is None:
        tabs.interception.take_from_routes(exchange.id)
    if is_left() and (was_cut_off(exchange) or (late.has_body(exchange) and not exchange.ended)):
        await late.fill_in(exchange, seconds)
    if exchange.is_body_unread and tabs.interception.reads_answers and not exchange.forwarded:
        await late.recover_body(exchange, seconds)
    if context.step.may_commit and (first.is_diverted or exchange.is_diverted):
        return Outcome("unknown", f"{first.method} {first.url}: a route sent it elsewhere or replaced its answer")
    answer = answer_of(exchange)
    judged = answers.judge(answer, shown, scope.home, scope.values)
    outcome = Outcome(judged.kind, f"{first.method} {first.url}: {judged.reason}", exchange.redirect)
    if outcome.kind == "unknown" and _met_a_sign_in(context, first, shown):
        reason = f"{first.method} {first.url}: the server asked for a sign-in first"
        outcome = Outcome("refused", reason, form_came_back=True)
    elif exchange.type == "Document" and exchange.status == 200:
        outcome = await page_verdicts.by_answer_page(
            context, exchange, outcome, was_redirected=bool(shown and shown.redirect)
        )
    elif exchange.type == "Document" and outcome.kind == "refused":
        outcome = attrs.evolve(outcome, form_came_back=True)
    if shown and outcome.kind == "accepted":
        scope.learn(answers.created_ids(answer, shown))
        created.bind_from_answer(context, shown, answer)
    return outcome


def answer_of(exchange: Exchange) -> answers.Answer:
    return answers.Answer(
        status=exchange.status,
        redirect=exchange.redirect,
        body=exchange.response_body,
        error=exchange.error,
        request=exchange.body or "",
        is_body_unread=exchange.is_body_unread,
    )


def _met_a_sign_in(context: StepContext, first: Exchange, shown: Request | None) -> bool:
    """Before the site looked at the write. A write that signs its sender out can get the same answer when stored."""
    recipe, home = context.scope.recipe, context.scope.home
    return (
        not context.step.part
        and was_turned_back(recipe, first.url, first.final.redirect, home)
        and not (shown and is_sign_in_address(recipe, shown.redirect, home))
        and not may_end_the_session(recipe, context.step, context.scope.values)
    )


def _is_answered(exchange: Exchange) -> bool:
    return exchange.ended or (exchange.status is not None and (exchange.is_stream or exchange.type == "Document"))
