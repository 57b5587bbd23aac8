"""Where a run's secrets come from, and which of them are left until a step asks for them."""

from __future__ import annotations

import contextlib
import functools
import io
import os
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

import attrs

from cdp_replay import limits
from cdp_replay.effects.secret_inputs import undecided_secrets
from cdp_replay.effects.secret_needs import needed_at_start, surely_needed
from cdp_replay.errors import RecipeError, StoreError, UsageError
from cdp_replay.filesystem import decode_text, read_at_most
from cdp_replay.player import programs
from cdp_replay.player.one_time_codes import Authenticator, is_seed_address
from cdp_replay.recipe.model import Param, Recipe
from cdp_replay.recipe.params import missing, resolve_params, secret_variable, type_fault
from cdp_replay.remedies import Remedy

AskSecret = Callable[[Param], str]


@attrs.frozen
class DeferredSecret:
    """One that is no part of the run's values until a step needs it."""

    fetch: Callable[[], str] = attrs.field(repr=False)
    """Raises UsageError. It may take as long as a password manager does."""
    asks_a_person: bool = False


class SecretSources:
    """In order: the secret's command, the environment, the file of variables, the keyring, and then a person."""

    def __init__(
        self,
        env_file: str | os.PathLike[str] | None = None,
        commands: Mapping[str, programs.Program] | None = None,
    ) -> None:
        self._in_file = _read_env_file(Path(env_file).expanduser()) if env_file else {}
        self._commands = {
            name: programs.words_of(each, Remedy.SECRET_COMMAND) for name, each in (commands or {}).items()
        }
        self._fetched_at_start: dict[tuple[str, str], str] = {}

    def variable(self, name: str) -> str | None:
        return os.environ.get(name) or self._in_file.get(name) or None

    def has(self, name: str, account: str = "") -> bool:
        return bool(self.variable(secret_variable(name)) or self._keeper_of(name, account))

    def resolve(
        self,
        recipe: Recipe,
        given: Mapping[str, object],
        callees: Mapping[str, Recipe],
        *,
        account: str = "",
        ask: AskSecret | None = None,
        beside: Path | None = None,
        dry_run: bool = False,
        handed_on: Mapping[str, DeferredSecret] | None = None,
    ) -> tuple[dict[str, str], dict[str, DeferredSecret]]:
        """`resolve_params`, with the secrets that can wait set apart. `handed_on` are a calling recipe's."""
        ready, deferred = self._sort(recipe, given, callees, account, ask, dry_run, handed_on or {})
        rest = attrs.evolve(recipe, params=tuple(param for param in recipe.params if param.name not in deferred))
        known = {name: value for name, value in {**given, **ready}.items() if name not in deferred}
        values = resolve_params(rest, known, environ={}, ask=ask, beside=beside)
        # An authenticator's address is never among the values, so that no step can type the seed.
        for param in rest.params:
            if param.is_secret and is_seed_address(values[param.name]):
                deferred[param.name] = _seed(param, values.pop(param.name))
        return values, deferred

    def for_checking(
        self, recipe: Recipe, callees: Mapping[str, Recipe], *, account: str = "", dry_run: bool = False
    ) -> dict[str, str]:
        """As an environment: the recipe's secrets, with a stand-in for each that need not be there yet."""
        ready, deferred = self._sort(recipe, {}, callees, account, None, dry_run, {})
        ready |= {param.name: stand_in_for(param) for param in recipe.params if param.name in deferred}
        return {secret_variable(name): value for name, value in ready.items()}

    def _sort(
        self,
        recipe: Recipe,
        given: Mapping[str, object],
        callees: Mapping[str, Recipe],
        account: str,
        ask: AskSecret | None,
        dry_run: bool,
        handed_on: Mapping[str, DeferredSecret],
    ) -> tuple[dict[str, str], dict[str, DeferredSecret]]:
        """Of the secrets that are not given: those that are at hand, and those that can wait. Any other is missing."""
        ready, deferred = dict[str, str](), dict(handed_on)
        for param in recipe.params:
            name = param.name
            if not param.is_secret or name in deferred:
                continue
            value = given.get(name)
            if value is None and name not in self._commands:
                value = self.variable(secret_variable(name))
            if isinstance(value, str) and is_seed_address(value):
                deferred[name] = _seed(param, value)
            elif value is not None:
                ready |= {} if name in given and given[name] is not None else {name: str(value)}
            elif fetch := self._keeper_of(name, account):
                if name in needed_at_start(recipe) or (not dry_run and name in undecided_secrets(recipe)):
                    ready[name] = self._fetch_at_start(name, account, fetch)
                else:
                    deferred[name] = DeferredSecret(fetch)
            elif name not in surely_needed(recipe, callees, dry_run=dry_run):
                deferred[name] = DeferredSecret(functools.cache(functools.partial(_ask, param, ask)), True)
        return ready, deferred

    def _fetch_at_start(self, name: str, account: str, fetch: Callable[[], str]) -> str:
        """Once, as it is part of what the ledger knows a run by, and a batch's rows must agree on it."""
        if (name, account) not in self._fetched_at_start:
            self._fetched_at_start[name, account] = fetch()
        return self._fetched_at_start[name, account]

    def _keeper_of(self, name: str, account: str) -> Callable[[], str] | None:
        if name in self._commands:
            return functools.partial(_from_command, name, self._commands[name])
        owner = next((owner for owner in (account, "") if (owner, name) in self._in_keyring), None)
        return None if owner is None else functools.partial(_from_keyring, owner, name)

    @functools.cached_property
    def _in_keyring(self) -> list[tuple[str, str]]:
        from cdp_replay.store.keyring_secrets import listed_secrets

        with contextlib.suppress(StoreError):  # A run that only reads goes on without its store.
            return listed_secrets()
        return []


def stand_in_for(secret: Param) -> str:
    """A value of the right type that needs no escaping, for where the secret itself is not at hand."""
    word = f"Qx9-{zlib.crc32(secret.name.encode()):08x}"
    return next(
        text for text in (*secret.choices, word, "4242424242424242", "2001-02-03") if not type_fault(secret, text)
    )


def _seed(param: Param, address: str) -> DeferredSecret:
    try:
        Authenticator(address)
    except ValueError as fault:
        raise RecipeError("The parameters do not fit the recipe:", [f"The secret {param.name!r} {fault}"]) from None
    return DeferredSecret(lambda: address)


def _ask(param: Param, ask: AskSecret | None) -> str:
    if ask and (answer := ask(param)):
        return answer
    raise UsageError(missing(param))


def _from_command(name: str, words: tuple[str, ...]) -> str:
    try:
        return programs.first_line_from(words)
    except ValueError as fault:
        raise UsageError(f"The command for the secret {name!r} {fault}. Try it by itself.") from None


def _from_keyring(account: str, name: str) -> str:
    from cdp_replay.store.keyring_secrets import get_secret

    try:
        value = get_secret(account, name)
    except StoreError as error:
        raise UsageError(f"The secret {name!r} could not be read. {error}") from None
    if not value:
        raise UsageError(f"The keyring no longer has the secret {name!r}. Put it back with `cdp-replay secret set`.")
    return value


def _read_env_file(path: Path) -> dict[str, str]:
    """Nothing in it is expanded, since a password may hold `${`, and nothing reaches the environment."""
    from dotenv.parser import parse_stream

    about = f"{path}, the file of {Remedy.ENV_FILE},"
    try:
        with path.open("rb") as file:
            data = read_at_most(file, limits.ENV_FILE_BYTES + 1)
        if len(data) > limits.ENV_FILE_BYTES:
            raise UsageError(f"{about} is over {limits.ENV_FILE_BYTES // limits.KIB} KiB. Check the path.")
        lines = list(parse_stream(io.StringIO(decode_text(data)[0] if data else "")))
    except OSError as error:
        raise UsageError(f"{about} cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeError:
        raise UsageError(f"{about} is in an encoding that cannot be told. Save it as UTF-8.") from None
    if wrong := next((line.original for line in lines if line.error), None):
        blank = wrong.string[: len(wrong.string) - len(wrong.string.lstrip())].count("\n")
        raise UsageError(f"Line {wrong.line + blank} of {about} is not NAME=VALUE. Put the value in single quotes.")
    return {line.key: line.value for line in lines if line.key and line.value}
