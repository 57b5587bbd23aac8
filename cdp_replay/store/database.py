"""The store's one SQLite file, safe to share between processes.

Each part of the store declares its own tables as a `Schema`, and has a version of its own in the file.

SQLite keeps no checksums, so damage that leaves a well-formed value goes unnoticed. A damaged store is left as it is.
"""

from __future__ import annotations

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from attrs import frozen

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import STORE_FILE, home, restrict_to_owner

BUSY_SECONDS = 10.0

Arguments = Sequence[Any] | Mapping[str, Any]

_ELSEWHERE = "or point CDP_REPLAY_HOME at another folder"
_DAMAGED = (
    "is damaged, or is not a store. It remembers which effects have happened, so restore it from a backup, "
    "or check the sites for unfinished runs and then move it aside"
)
_ADVICE = {
    sqlite3.SQLITE_FULL: "cannot be written: the disk is full. Free some space",
    sqlite3.SQLITE_READONLY: f"is read-only. Make it and its folder writable, {_ELSEWHERE}",
    sqlite3.SQLITE_CANTOPEN: f"cannot be opened. Make it and its folder writable, {_ELSEWHERE}",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk is local and has space",
    sqlite3.SQLITE_BUSY: "is held by another program. Close that program and try again",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


@frozen
class Schema:
    """One part's tables. `migrations[n]` is the SQL from version n to n + 1: add to the list, never edit it."""

    part: str
    migrations: tuple[str, ...]


class Database:
    """An open store. SQLite's errors come out as `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        # A new file is still empty here, and SQLite gives the other two the permissions of the first.
        for suffix in ("", "-wal", "-shm"):
            restrict_to_owner(path.with_name(path.name + suffix))
        self._connection.row_factory = sqlite3.Row

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def query(self, sql: str, arguments: Arguments = ()) -> list[sqlite3.Row]:
        with self._explained():
            return self._connection.execute(sql, _storable(arguments)).fetchall()

    def execute(self, sql: str, arguments: Arguments = ()) -> int:
        """Run one statement, by itself or inside `transaction()`. Gives the id of the last row inserted."""
        with self._explained():
            return self._connection.execute(sql, _storable(arguments)).lastrowid or 0

    def object_in(self, stored: object) -> dict[str, Any]:
        """The JSON object in a column. SQLite notices damage to its pages' structure, but not to their text."""
        with contextlib.suppress(TypeError, ValueError):
            if isinstance(found := json.loads(stored), dict):  # type: ignore[arg-type]
                return found
        raise self.damaged()

    def damaged(self) -> StoreError:
        return StoreError(f"The store {self.path} {_DAMAGED}.")

    @contextlib.contextmanager
    def transaction(self, *, durable: bool = False) -> Iterator[None]:
        """All or nothing, with other writers kept out. Any commit survives a kill; a `durable` one, a power cut."""
        self.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        finally:
            with contextlib.suppress(sqlite3.Error):
                self._connection.rollback()
                self._connection.execute("PRAGMA synchronous = NORMAL")

    def prepare(self, schemas: Sequence[Schema]) -> None:
        """Set the connection up and bring each part's tables to the current version."""
        self._use_write_ahead_log()
        self.execute("PRAGMA synchronous = NORMAL")
        self.execute("PRAGMA fullfsync = ON")  # On macOS a plain fsync stops at the drive's cache.
        for schema in schemas:
            if self._version(schema) < len(schema.migrations):
                self._migrate(schema)

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait for a lock when it changes the journal mode, and processes race to do so on a new file.
        deadline = time.monotonic() + BUSY_SECONDS
        with self._explained():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                time.sleep(0.005)

    def _version(self, schema: Schema) -> int:
        if not self.query("SELECT 1 FROM sqlite_master WHERE name = 'schema_versions'"):
            return 0
        rows = self.query("SELECT version FROM schema_versions WHERE part = ?", [schema.part])
        version: int = rows[0]["version"] if rows else 0
        if not isinstance(version, int):
            raise self.damaged()
        if version > len(schema.migrations):
            raise StoreError(f"The store {self.path} was written by a newer cdp-replay. Upgrade cdp-replay to use it.")
        return version

    def _migrate(self, schema: Schema) -> None:
        with self.transaction():
            self.execute("CREATE TABLE IF NOT EXISTS schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL)")
            # Asked again under the lock, since another process may have just done the work.
            for script in schema.migrations[self._version(schema) :]:
                for statement in _statements(script):
                    self.execute(statement)
            self.execute("INSERT OR REPLACE INTO schema_versions VALUES (?, ?)", [schema.part, len(schema.migrations)])

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            advice = _ADVICE.get(_code(error), f"could not be used ({error}). If that lasts, it {_DAMAGED}")
            raise StoreError(f"The store {self.path} {advice}.") from error
        except UnicodeDecodeError as error:  # SQLite's own message quotes a damaged table definition.
            raise self.damaged() from error
        except OSError as error:
            raise unwritable(self.path.parent, error) from error


def open_database(*schemas: Schema, folder: Path | None = None) -> Database:
    """Open the store in `folder` (by default the home), with the tables of `schemas`. Close it, or use `with`."""
    database = Database((folder or home()) / STORE_FILE)
    try:
        database.prepare(schemas)
    except BaseException:
        database.close()
        raise
    return database


def unwritable(folder: Path, error: OSError) -> StoreError:
    return StoreError(f"The store's folder {folder} cannot be written: {error.strerror}. Fix that, {_ELSEWHERE}.")


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the open transaction, so a script is run one statement at a time."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _storable(arguments: Arguments) -> Arguments:
    """A page's text can hold half of a surrogate pair, which UTF-8 cannot."""

    def clean(value: Any) -> Any:
        return value.encode(errors="replace").decode() if isinstance(value, str) and not value.isascii() else value

    if isinstance(arguments, Mapping):
        return {name: clean(value) for name, value in arguments.items()}
    return [clean(value) for value in arguments]
