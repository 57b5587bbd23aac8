"""The key that says whether a run's effect is a new one."""

from __future__ import annotations

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from attrs import field, frozen

from cdp_replay.errors import UsageError
from cdp_replay.recipe.identity import lasting_id
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import path_params
from cdp_replay.recipe.steps import Call, ForEach, Step
from cdp_replay.text.numbers import read_number

_PLAIN_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,15})[.,]\d{1,2}")
"""The numbers that count by their value. Stored keys hash every other as it was written, so this cannot simply grow."""


@frozen
class ReleasedInputs:
    """What version 0.3.0 made of the inputs that a run was given. It converted fewer, so its key may be another."""

    values: Mapping[str, str] = field(repr=False)
    occurrence: int


class ScopedKey(str):
    """An effect key that tells our own ledger where else to look. To a host's ledger it is a string like any other."""

    scopes: Mapping[str, str] = MappingProxyType({})
    """By the id of each step in a loop over a parameter: the key without that list, which is no part of an item."""
    released: ScopedKey | None = None
    """The key that version 0.3.0 gave the same inputs, if that is another."""

    def scope_of(self, step_id: str) -> str | None:
        """A called recipe's steps have the scope of the step that calls."""
        return next((scope for own, scope in self.scopes.items() if f"{step_id}/".startswith(f"{own}/")), None)


def effect_key(
    recipe: Recipe,
    params: Mapping[str, str],
    account: str = "",
    key: str | None = None,
    occurrence: int = 0,
    released: ReleasedInputs | None = None,
) -> str:
    """The fact that a run brings about: the same for the same recipe, account and inputs that matter."""
    found = _key(recipe, params, account, key, occurrence)
    secrets = keyed_secrets(recipe)
    if released and (secrets or released != ReleasedInputs(params, occurrence)):
        # It left out even a secret that the recipe's `key` names.
        values = {name: value for name, value in released.values.items() if name not in secrets}
        before = _key(recipe, values, account, key, released.occurrence)
        found.released = before if before != found else None
    return found if found.scopes or found.released else str(found)


def keyed_secrets(recipe: Recipe) -> list[str]:
    return [param.name for param in recipe.params if param.is_secret and param.name in (recipe.key or ())]


def _key(recipe: Recipe, params: Mapping[str, str], account: str, key: str | None, occurrence: int) -> ScopedKey:
    def digest(inputs: str | Mapping[str, str]) -> str:
        fact = json.dumps([_identity(recipe), account or "", inputs, occurrence], sort_keys=True)
        return hashlib.sha256(fact.encode()).hexdigest()[:32]

    if key:
        return ScopedKey(digest(key))
    inputs = _inputs(recipe, params)
    found = ScopedKey(digest(inputs))
    found.scopes = {
        step_id: digest({name: value for name, value in inputs.items() if name not in lists})
        for step_id, lists in _looped(recipe.steps, frozenset())
        if not lists.isdisjoint(inputs)
    }
    return found


def _inputs(recipe: Recipe, params: Mapping[str, str]) -> dict[str, str]:
    files = path_params(recipe)
    return {
        param.name: _fact_of(param, params[param.name], is_file=param.name in files)
        for param in recipe.params
        if param.name in params and (not param.is_secret if recipe.key is None else param.name in recipe.key)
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
