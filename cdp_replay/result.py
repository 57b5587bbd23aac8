"""What a replay reports: as it goes, and when it ends."""

from __future__ import annotations

from typing import Any, Literal

import attrs

Status = Literal["done", "already_done", "dry_run", "failed", "unknown", "needs_person"]
FoundBy = Literal["recorded", "relocated", "model", "person"]
Suspect = Literal["capture", "compile", "page", "server", "browser"]
FailureCode = Literal[
    "not_found", "no_drop_target", "no_option", "no_value", "stale_ref", "not_ready", "wrong_place", "check_failed",
    "unreadable_value", "write_unsent", "write_refused", "write_unknown", "server_error", "browser_error", "bad_step",
    "bad_recording", "bad_input", "stopped", "needs_yes", "terms_changed", "wrong_account", "challenge", "question",
    "wrong_value", "manual", "earlier_unknown", "half_done", "already_done", "other_secret", "other_page",
    "no_secret", "sign_in_refused", "signed_out",
]  # fmt: skip
"""docs/api.md says what each means."""


@attrs.define
class Fact:
    """One claim about a step, with what it rests on. `holds` is None when it was not, or could not be, checked."""

    holds: bool | None = None
    evidence: str = ""


@attrs.define
class StepResult:
    """One step of a run. `number` counts top-level steps from 1, as the run plan does."""

    number: int
    id: str
    action: str
    intent: str
    status: Literal["running", "done", "skipped", "failed"] = "running"
    found_by: FoundBy | None = None
    input_reached: Fact = attrs.Factory(Fact)
    page_changed: Fact = attrs.Factory(Fact)
    effect_persisted: Fact = attrs.Factory(Fact)
    url_before: str = ""
    url_after: str = ""
    reference: str = ""
    """Where a commit's record can be read again."""
    point: tuple[float, float] | None = None
    """Where the pointer pressed, in the tab's viewport."""
    box: tuple[float, float, float, float] | None = None
    """The target's x, y, width and height, in the tab's viewport."""
    seconds: float = 0.0


@attrs.define
class Failure:
    """Why a run stopped. `step` is None when it stopped before the first step or after the last."""

    step: int | None
    reason: str
    expected: str = ""
    seen: list[str] = attrs.Factory(list)
    candidates: list[str] = attrs.Factory(list)
    """The best elements that were turned down, each with why it lost."""
    suspect: Suspect | None = None
    advice: str = ""
    code: FailureCode = "stopped"
    """What a program should go by. The sentences may be reworded."""


@attrs.define
class Result:
    """A whole run. Secrets are already masked in every field."""

    run_id: str
    recipe: str
    status: Status = "failed"
    outputs: dict[str, Any] = attrs.Factory(dict)
    steps: list[StepResult] = attrs.Factory(list)
    warnings: list[str] = attrs.Factory(list)
    failure: Failure | None = None
    demonstrated_end_url: str | None = None
    replay_end_url: str | None = None
    recipe_path: str | None = None
    events_path: str | None = None
    bundle: str | None = None
    trace: str | None = None
    held_requests: list[dict[str, str]] = attrs.Factory(list)
    """The writes that a dry run held back: method, url and body."""
    inputs_sent: list[str] = attrs.Factory(list)
    """The parameters whose values were seen in a commit's write."""
    model_calls: int = 0
    model_cost: float = 0.0
    seconds: float = 0.0

    def to_json(self) -> dict[str, Any]:
        """The result as plain values, as `--json` prints it."""
        return attrs.asdict(self)


@attrs.frozen
class Progress:
    """A live report: a step began or ended, or something happened during it that `message` tells."""

    kind: Literal["started", "finished", "note"]
    step: StepResult
    total: int
    message: str = ""
