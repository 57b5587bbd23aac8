"""What an earlier run of the same inputs means for the next."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from attrs import field, frozen

from cdp_replay.recipe.model import Recipe

EntryStatus = Literal["done", "failed", "unknown"]
Witness = Literal["person", "worker", "run"]
"""Whose word settles an entry: a person's, a Temporal worker's, or that of a later run."""
RerunVerdict = Literal["run", "already_done", "unknown", "half_done"]

ALREADY_DONE_SECONDS = 20 * 3600
"""Longer than any retry, and short enough that a daily job which starts early is not skipped."""


@frozen(kw_only=True)
class Entry:
    """One commit's input, written down before it was sent. It is `unknown` until something settles it."""

    id: int = 0
    step_id: str
    item: str = ""
    destructive: bool = False
    intent: str = ""
    outcome: EntryStatus = "unknown"
    evidence: str = ""
    reference: str = ""
    url_after: str = ""
    values: Mapping[str, Any] = field(factory=dict)
    """What a later run needs from this one, as JSON. `resolve` sets `confirmed` and `settled_by` in it."""
    run_id: str = ""
    sent_at: float = 0.0

    @property
    def settled_by(self) -> tuple[Witness, ...]:
        """Those besides its own run who have said what became of it. A worker can say that it does not know."""
        return tuple(self.values.get("settled_by", ()))


@frozen(kw_only=True)
class Earlier:
    """The last run of a key that wrote something, or may have. `entries` leaves out those that failed."""

    run_id: str
    entries: tuple[Entry, ...]
    succeeded: bool = False
    outputs: Mapping[str, Any] = field(factory=dict)

    @property
    def at(self) -> float:
        """When it last sent a commit, in seconds since 1970."""
        return max(entry.sent_at for entry in self.entries)

    @property
    def unknown(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.outcome == "unknown")


@frozen(kw_only=True)
class RerunRule:
    """Which successes stand in the way of the same inputs. By default each does, for `ALREADY_DONE_SECONDS`."""

    is_named: bool = False
    """The caller gave the key, so a success stands for good."""
    repeats_all: bool = False
    repeats_plain: bool = False
    """All that is not destructive."""
    repeated_steps: frozenset[str] = frozenset()

    def repeats(self, step_id: str, *, destructive: bool) -> bool:
        is_harmless = not destructive and self.repeats_plain
        return not self.is_named and (self.repeats_all or is_harmless or step_id in self.repeated_steps)

    def in_the_way(self, earlier: Earlier, now: float) -> list[Entry]:
        return [
            entry
            for entry in earlier.entries
            if (self.is_named or now - entry.sent_at < ALREADY_DONE_SECONDS)
            and not self.repeats(entry.step_id, destructive=entry.destructive)
        ]


def rerun_rule(recipe: Recipe, called: Iterable[Recipe] = (), key: str | None = None) -> RerunRule:
    """It goes by the recipe as it is now, so `repeat: true` also holds for what was done before it was added."""
    steps = [(each, step) for each in (recipe, *called) for step in each.all_steps() if step.may_commit]
    inherits = any(step.destructive and step.runs_steps for _, step in steps)
    repeated = frozenset(
        step.id for each, step in steps if each.repeat or (step.sets_values and not (step.destructive or inherits))
    )
    repeats_all = recipe.repeat or all(step.id in repeated for _, step in steps)
    return RerunRule(is_named=bool(key), repeats_all=repeats_all, repeated_steps=repeated)


def verdict(earlier: Earlier | None, now: float, rule: RerunRule | None = None) -> RerunVerdict:
    """What becomes of the same inputs, run again at `now`."""
    if earlier is None:
        return "run"
    if earlier.unknown:
        return "unknown"
    if not earlier.succeeded:
        return "half_done"
    return "already_done" if (rule or RerunRule()).in_the_way(earlier, now) else "run"
