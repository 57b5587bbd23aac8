"""Effects as values: the key that says whether one is new, and what an earlier run means for the next."""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, Protocol

from attrs import field, frozen

from cdp_replay.errors import UsageError
from cdp_replay.recipe.identity import lasting_id
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import path_params
from cdp_replay.recipe.steps import Call, ForEach, Step
from cdp_replay.text.numbers import read_number

Outcome = Literal["done", "failed", "unknown"]
Verdict = Literal["run", "already_done", "unknown", "half_done"]

ALREADY_DONE_SECONDS = 24 * 3600
_PLAIN_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,15})[.,]\d{1,2}")
"""The numbers that count by their value. Stored keys hash every other as it was written, so this cannot simply grow."""


@frozen(kw_only=True)
class Entry:
    """One commit's input, written down before it was sent. It is `unknown` until something settles it."""

    id: int = 0
    step_id: str
    item: str = ""
    destructive: bool = False
    intent: str = ""
    outcome: Outcome = "unknown"
    evidence: str = ""
    reference: str = ""
    url_after: str = ""
    values: Mapping[str, Any] = field(factory=dict)
    """What a later run needs from this one, as JSON. `resolve` sets `confirmed` in it."""
    run_id: str = ""
    sent_at: float = 0.0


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


def verdict(earlier: Earlier | None, now: float) -> Verdict:
    """What becomes of the same inputs, run again at `now`."""
    if earlier is None:
        return "run"
    if earlier.unknown:
        return "unknown"
    if not earlier.succeeded:
        return "half_done"
    recent = any(entry.destructive and now - entry.sent_at < ALREADY_DONE_SECONDS for entry in earlier.entries)
    return "already_done" if recent else "run"


class EffectClaim(Protocol):
    """One run's exclusive hold on its key. Nothing given to it may hold a secret."""

    @property
    def earlier(self) -> Earlier | None:
        """The run to judge this one by. None under `again`."""

    def resolve(self, entry: Entry, *, happened: bool, evidence: str) -> None:
        """Settle one of `earlier.unknown`, as a record check does. `earlier` changes to suit."""

    def resume(self) -> None:
        """Carry on the earlier run: its entries become this one's, and `finish` finishes both."""

    def done_recently(self, step_id: str, item: str) -> Entry | None:
        """The destructive effect of this step and loop item that an earlier run had within the day, if any."""

    def intend(
        self,
        step_id: str,
        item: str = "",
        *,
        destructive: bool = False,
        intent: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        """Write down, durably, that a commit's input is about to be sent. If this raises, do not send it."""

    def settle(
        self,
        step_id: str,
        item: str,
        outcome: Outcome,
        *,
        evidence: str = "",
        reference: str = "",
        url_after: str = "",
        values: Mapping[str, Any] | None = None,
    ) -> None:
        """Say what became of the last `intend` of this step and item. A later call overrules an earlier one."""

    def finish(self, status: str, outputs: Mapping[str, Any]) -> None:
        """Record the status that the run reports."""


class EffectLedger(Protocol):
    """What the player needs of a ledger, for a host that keeps its own."""

    def claim(
        self, key: str, *, recipe: str, run_id: str, account: str = "", summary: str = "", again: bool = False
    ) -> AbstractAsyncContextManager[EffectClaim]:
        """Wait until no other live run holds `key`, and hold it."""


class Key(str):
    """An effect key that tells our own ledger where else to look. To a host's ledger it is a string like any other."""

    scopes: Mapping[str, str] = MappingProxyType({})
    """By the id of each step in a loop over a parameter: the key without that list, which is no part of an item."""

    def scope_of(self, step_id: str) -> str | None:
        """A called recipe's steps have the scope of the step that calls."""
        return next((scope for own, scope in self.scopes.items() if f"{step_id}/".startswith(f"{own}/")), None)


def effect_key(
    recipe: Recipe, params: Mapping[str, str], account: str = "", key: str | None = None, occurrence: int = 0
) -> str:
    """The fact that a run brings about: the same for the same recipe, account and inputs that matter."""

    def digest(inputs: str | Mapping[str, str]) -> str:
        fact = json.dumps([_identity(recipe), account or "", inputs, occurrence], sort_keys=True)
        return hashlib.sha256(fact.encode()).hexdigest()[:32]

    if key:
        return digest(key)
    inputs = _inputs(recipe, params)
    scopes = {
        step_id: digest({name: value for name, value in inputs.items() if name not in lists})
        for step_id, lists in _looped(recipe.steps, frozenset())
        if not lists.isdisjoint(inputs)
    }
    if not scopes:
        return digest(inputs)
    found = Key(digest(inputs))
    found.scopes = scopes
    return found


def _inputs(recipe: Recipe, params: Mapping[str, str]) -> dict[str, str]:
    files = path_params(recipe)
    return {
        param.name: _fact_of(param, params[param.name], is_file=param.name in files)
        for param in recipe.params
        if param.name in params and not param.is_secret and (recipe.key is None or param.name in recipe.key)
    }


def _looped(steps: Sequence[Step], lists: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """The id of each step in a loop that could be destructive, with the lists that the loops around it go through."""
    for step in steps:
        if isinstance(step, ForEach):
            yield from _looped(step.steps, lists | {step.items})
        elif lists and (step.may_commit or isinstance(step, Call)):
            yield step.id, lists


def _identity(recipe: Recipe) -> str | list[str]:
    """A recipe that was written by hand may have no id. Its name and where it starts then stand in for one."""
    return recipe.id or [lasting_id(recipe), next((step.address for step in recipe.all_steps() if step.address), "")]


def _fact_of(param: Param, value: str, *, is_file: bool) -> str:
    if is_file and value:
        return _content_of(Path(value))
    value = unicodedata.normalize("NFC", value).strip()
    if param.type == "number" and _PLAIN_DECIMAL.fullmatch(value) and (number := read_number(value)) is not None:
        return f"{number.normalize():f}"  # Paying 20.00 or 20,00 is paying 20.
    return value


def _content_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UsageError(f"The file {path} cannot be read: {error.strerror}. Check the path.") from error
