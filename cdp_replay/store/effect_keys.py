"""The key that says whether a run's effect is a new one.

Files count by content, and numbers and dates by value: `10.00` is `10`, but `007` is not `7`. An option counts in any
case, `yes` as `true`, and `today+14` as the day that it then is.

A run from before a parameter was `added` had no value for it, so it stands for the same inputs with any value there.
"""

from __future__ import annotations

import hashlib
import itertools
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType

from attrs import field, frozen

from cdp_replay.effects.secret_inputs import is_unguessable
from cdp_replay.errors import UsageError
from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.recipe import lists
from cdp_replay.recipe.identity import lasting_id
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.notation import example_in
from cdp_replay.recipe.params import path_params
from cdp_replay.recipe.steps import Call, ForEach, Step
from cdp_replay.text.dates import read_date
from cdp_replay.text.numbers import Unclear, decimal_mark, read_number

_PLAIN_DECIMAL = lazy_regex(r"-?(0|[1-9]\d{0,15})[.,]\d{1,2}")
"""The numbers that version 0.3.0 counted by their value."""
_AMOUNT = lazy_regex(r"-?\d+[.,]\d\d?|-?\d{1,3}((,\d{3})+\.|(\.\d{3})+,)\d\d?")
_LONGEST_NUMBER = 40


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
    former: tuple[ScopedKey, ...] = ()
    """The keys that the same inputs had before each parameter was added, oldest first."""
    added: tuple[str, ...] = ()
    """As `added_inputs` gives them."""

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
    former_occurrences: Sequence[int] = (),
) -> str:
    """The fact that a run brings about: the same for the same recipe, account and inputs that matter.

    Rows that differ only in an added parameter were twins before it, so each former key has an occurrence of its own.
    """
    # A secret that could be guessed could be found again from the key.
    left_out = [name for name in keyed_secrets(recipe) if not is_unguessable(params.get(name, "").strip())]
    inputs = _inputs(recipe, params, left_out, _meaning_of)
    found = _key(recipe, inputs, account, key, occurrence)
    if not key and (added := [name for name in _added_names(recipe) if name in inputs]):
        numbers = itertools.chain(former_occurrences, itertools.repeat(occurrence))
        known = ({name: inputs[name] for name in inputs if name not in added[n:]} for n in range(len(added)))
        found.former = tuple(_key(recipe, each, account, None, next(numbers)) for each in known)
        found.added = added_inputs(recipe, params)
    if released:
        before = released_key(recipe, released.values, account, key, released.occurrence)
        found.released = before if before != found else None
    return found if found.scopes or found.released or found.former else str(found)


def released_key(
    recipe: Recipe, params: Mapping[str, str], account: str = "", key: str | None = None, occurrence: int = 0
) -> ScopedKey:
    """As version 0.3.0 made it, which left out even a secret that the recipe's `key` names."""
    left_out = [*keyed_secrets(recipe), *_added_names(recipe)]
    return _key(recipe, _inputs(recipe, params, left_out, _as_released), account, key, occurrence)


def former_keys(key: str) -> tuple[ScopedKey, ...]:
    return key.former if isinstance(key, ScopedKey) else ()


def added_inputs(recipe: Recipe, params: Mapping[str, str]) -> tuple[str, ...]:
    """A digest of each added parameter's value. The run that adds one has a former key, and is told by these."""
    inputs = _inputs(recipe, {name: params[name] for name in _added_names(recipe) if name in params}, (), _meaning_of)
    return tuple(_digest(pair) for pair in inputs.items())


def keyed_secrets(recipe: Recipe) -> list[str]:
    return [param.name for param in recipe.params if param.is_secret and param.name in (recipe.key or ())]


def _added_names(recipe: Recipe) -> list[str]:
    return [param.name for param in recipe.params if param.added and not param.is_secret]


def _digest(fact: object) -> str:
    return hashlib.sha256(json.dumps(fact, sort_keys=True).encode()).hexdigest()[:32]


def _key(recipe: Recipe, inputs: Mapping[str, str], account: str, key: str | None, occurrence: int) -> ScopedKey:
    def digest(given: str | Mapping[str, str]) -> str:
        return _digest([_identity(recipe), account or "", given, occurrence])

    if key:
        return ScopedKey(digest(key))
    found = ScopedKey(digest(inputs))
    found.scopes = {
        step_id: digest({name: value for name, value in inputs.items() if name not in looped})
        for step_id, looped in _looped(recipe.steps, frozenset())
        if not looped.isdisjoint(inputs)
    }
    return found


def _inputs(
    recipe: Recipe, params: Mapping[str, str], left_out: Collection[str], read: Callable[[Param, str], str]
) -> dict[str, str]:
    files = path_params(recipe)

    def fact_of(param: Param, value: str, holder: str = "") -> str:
        if param.type == "list":
            items = lists.items_of(param, value)
            return json.dumps(
                [[fact_of(f, str(item[f.name]), f"{param.name}.") for f in param.fields] for item in items]
            )
        if holder + param.name in files and value:
            return _content_of(Path(value))
        return read(param, unicodedata.normalize("NFC", value).strip())

    return {
        param.name: fact_of(param, params[param.name])
        for param in recipe.params
        if param.name in params
        and param.name not in left_out
        and (not param.is_secret if recipe.key is None else param.name in recipe.key)
    }


def _looped(steps: Sequence[Step], around: frozenset[str]) -> Iterator[tuple[str, frozenset[str]]]:
    """The id of each step in a loop that could be destructive, with the lists that the loops around it go through."""
    for step in steps:
        if isinstance(step, ForEach):
            yield from _looped(step.steps, around | {step.items})
        elif around and (step.may_commit or isinstance(step, Call)):
            yield step.id, around


def _identity(recipe: Recipe) -> str | list[str]:
    """A recipe that was written by hand may have no id. Its name and where it starts then stand in for one."""
    return recipe.id or [lasting_id(recipe), next((step.address for step in recipe.all_steps() if step.address), "")]


def _meaning_of(param: Param, value: str) -> str:
    """The same for the notations that a spreadsheet gives one value. A recorded amount has the type text."""
    if param.offered:  # An option is chosen in any case, and `1.10` and `1.1` are two of them.
        return " ".join(value.casefold().split())
    if param.choices or len(value) > _LONGEST_NUMBER:
        return value
    date = read_date(value)
    if date and (day := date.readings().get(date.order or "dmy" * date.is_same_either_way)):
        return f"{day} {date.time}".strip()
    if date:
        return f"{date.separator.join(str(int(part)) for part in date.fields)} {date.time}".strip()
    default = example_in(param)
    if re.match(r"[+-]?0\d", value) or not (param.type == "number" or _is_amount(value, default)):
        return value
    try:
        number = read_number(value, decimal_mark(default) or "")
    except Unclear:
        return value
    return value if number is None else re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", f"{number:f}")


def _is_amount(value: str, default: str) -> bool:
    """Where the demonstration had `1.4` or words, `1.10` may be a version or a section, and other than `1.1`."""
    return bool(_AMOUNT.fullmatch(value)) and re.fullmatch(r"-?[\d.,]*[.,]\d\d|-?\d*", default) is not None


def _as_released(param: Param, value: str) -> str:
    if param.type == "number" and _PLAIN_DECIMAL.fullmatch(value) and (number := read_number(value)) is not None:
        return f"{number.normalize():f}"
    return value


def _content_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise UsageError(f"The file {path} cannot be read: {error.strerror}. Check the path.") from error
