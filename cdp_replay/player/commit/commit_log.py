"""The commits that have been sent under one claim on the ledger, and their entries there."""

from __future__ import annotations

import time
from typing import Any, Final

import attrs

from cdp_replay.effects.outcome import Outcome
from cdp_replay.effects.records import RecordCount
from cdp_replay.effects.reruns import EntryStatus
from cdp_replay.effects.secret_inputs import digest_of, undecided_secrets
from cdp_replay.effects.write import Rule
from cdp_replay.errors import StoreError
from cdp_replay.evidence.redact import Redactor
from cdp_replay.player.step.context import StepContext
from cdp_replay.remedies import Remedy
from cdp_replay.store.claims import EffectClaim
from cdp_replay.store.effect_keys import added_inputs

_STATUSES: dict[str, EntryStatus] = {"accepted": "done", "unknown": "unknown", "refused": "failed", "unsent": "failed"}


def unknown_advice() -> str:
    return f"Look at the site, then say what happened {Remedy.SETTLE_EFFECT}. Until then it will not repeat."


@attrs.define(eq=False)
class LoggedCommit:
    """One try of one step."""

    before: RecordCount
    """What the record check saw beforehand."""
    at: float = attrs.Factory(time.time)
    outcome: Outcome | None = None
    was_accepted: bool = False
    is_confirmed: bool = False
    """Its record has been read."""


class CommitLog:
    def __init__(self, claim: EffectClaim | None) -> None:
        """With no claim, as in a run from a HAR, commits are judged all the same."""
        self.claim: Final = claim
        self.rules: Final[list[Rule]] = []
        """Those by which its commits hold the gate."""
        self._commits: list[LoggedCommit] = []

    @property
    def has_unknown(self) -> bool:
        return any(commit.outcome and commit.outcome.kind == "unknown" for commit in self._commits)

    @property
    def has_persisted(self) -> bool:
        return any(commit.outcome and commit.outcome.kind == "accepted" for commit in self._commits)

    @property
    def tries(self) -> int:
        return len(self._commits)

    @property
    def acceptances(self) -> int:
        return sum(commit.was_accepted for commit in self._commits)

    def intend(self, context: StepContext, before: RecordCount) -> LoggedCommit:
        commit, step = LoggedCommit(before), context.step
        if self.claim:
            self.claim.intend(
                step.id,
                context.scope.item,
                destructive=step.destructive or context.scope.is_destructive,
                intent=context.report.redactor.text(context.result.intent),
                values=_carried(context, commit),
            )
        self._commits.append(commit)
        return commit

    def settle(self, context: StepContext, commit: LoggedCommit, outcome: Outcome, *, is_confirmed: bool) -> None:
        commit.outcome, commit.is_confirmed = outcome, is_confirmed
        commit.was_accepted |= outcome.kind == "accepted"
        if self.claim is None:
            return
        result, mask = context.result, context.report.redactor.scrub_as_template
        page = "" if context.traffic.is_post(context.tab.main) else context.tab.page.url
        try:
            self.claim.settle(
                context.step.id,
                context.scope.item,
                _STATUSES[outcome.kind],
                evidence=mask(result.effect_persisted.evidence or outcome.reason),
                reference=mask(result.reference),
                url_after=mask(page if context.activity.navigations else outcome.reference or page),
                values=_carried(context, commit),
            )
        except StoreError as error:
            context.report.warn(f"The ledger still has step {result.number} as unknown. {error}")


def _carried(context: StepContext, commit: LoggedCommit) -> dict[str, Any]:
    """What a later run needs in order to check this commit's record, or to go on after it."""
    *callers, own = (_without_tokens(scope.progress(), context.report.redactor) for scope in context.scope.stack)
    run = context.scope.stack[0]
    undecided, added = undecided_secrets(run.recipe), added_inputs(run.recipe, run.params)
    return {
        **own,
        "callers": callers,
        "before": attrs.asdict(commit.before),
        "patience": context.options.step_timeout + context.options.answer_timeout,
        "accepted": commit.was_accepted,
        "confirmed": commit.is_confirmed,
        **({"standing": run.standing} if run.standing else {}),
        **({"secrets": digest_of(run.recipe, undecided, run.params)} if undecided else {}),
        **({"added": added} if added else {}),
    }


def _without_tokens(progress: dict[str, Any], redactor: Redactor) -> dict[str, Any]:
    """It names the values that have lost one, as no later run can go on with those."""
    whole, kept = redactor.value(progress), redactor.scrub(progress)
    withheld = [name for part, values in whole.items() for name in values if kept[part].get(name) != values[name]]
    return {**kept, **({"withheld": withheld} if withheld else {})}
