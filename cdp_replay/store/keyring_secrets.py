"""Secrets in the system's keyring. The store has only their names, so that a run knows of them without unlocking it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from types import ModuleType

from cdp_replay.errors import StoreError, UsageError
from cdp_replay.filesystem import STORE_FILE, home
from cdp_replay.store.database import Schema, open_database

SCHEMA = Schema("keyring", ("CREATE TABLE keyring_secrets (account TEXT, name TEXT, PRIMARY KEY (account, name))",))


def listed_secrets() -> list[tuple[str, str]]:
    """The account and the name of each. One with no account serves them all."""
    if not (home() / STORE_FILE).exists():
        return []
    with open_database(SCHEMA) as database:
        return [(row[0], row[1]) for row in database.query("SELECT account, name FROM keyring_secrets ORDER BY 1, 2")]


def set_secret(account: str, name: str, value: str) -> None:
    with open_database(SCHEMA) as database:
        with _keyring() as keyring:
            keyring.set_password(_service(account), name, value)
        database.execute("INSERT OR IGNORE INTO keyring_secrets VALUES (?, ?)", [account, name])


def get_secret(account: str, name: str) -> str | None:
    with _keyring() as keyring:
        value: str | None = keyring.get_password(_service(account), name)
    return value


def delete_secret(account: str, name: str) -> None:
    if (account, name) not in listed_secrets():
        raise UsageError(f"No secret {name!r} has been set{f' for {account}' * bool(account)}. See `secret list`.")
    if get_secret(account, name) is not None:
        with _keyring() as keyring:
            keyring.delete_password(_service(account), name)
    with open_database(SCHEMA) as database:
        database.execute("DELETE FROM keyring_secrets WHERE account = ? AND name = ?", [account, name])


def _service(account: str) -> str:
    return f"cdp-replay/{account}" if account else "cdp-replay"


@contextlib.contextmanager
def _keyring() -> Iterator[ModuleType]:
    import keyring

    try:
        yield keyring
    except Exception as error:  # Each system's backend has exceptions of its own.
        reason = "this system has none" if isinstance(error, keyring.errors.NoKeyringError) else str(error).rstrip(".")
        raise StoreError(
            f"The keyring cannot be used: {reason or type(error).__name__}. Unlock it, or, where nobody is logged in, "
            "keep the secret in a file of variables or have a command print it."
        ) from None
