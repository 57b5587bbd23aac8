"""The history of a recipe file, in the store or anywhere else: every state that it had, with the reason.

The file stays the truth. A hand edit becomes a version when the file is next run, saved or asked about.
"""

from __future__ import annotations

import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from attrs import evolve, frozen

from cdp_replay.errors import CdpReplayError, RecipeError, StoreError, UsageError
from cdp_replay.filesystem import write_atomically
from cdp_replay.recipe.convert import to_plain
from cdp_replay.recipe.files import check_recipe, dump_recipe, parse_recipe, read_text
from cdp_replay.recipe.model import Recipe
from cdp_replay.recipe.spelling import count, shorten
from cdp_replay.store.database import Database, Schema, open_database

VersionKind = Literal["found", "hand edit", "save", "edit", "import", "heal", "learn", "rollback"]

VERSIONS = Schema(
    "versions",
    (
        """CREATE TABLE recipe_versions (
            path TEXT NOT NULL, number INTEGER NOT NULL, at REAL NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
            meaning TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (path, number))""",
    ),
)


class ChangedMeanwhile(StoreError):
    """The file no longer holds the recipe that a change was based on. It was left as it is."""


@frozen
class Version:
    number: int
    at: float
    kind: VersionKind
    reason: str
    text: str

    @property
    def recipe(self) -> Recipe:
        return parse_recipe(self.text, f"Version {self.number}")


def save_version(
    path: str | os.PathLike[str],
    recipe: Recipe,
    reason: str,
    *,
    kind: VersionKind = "save",
    based_on: Recipe | None = None,
) -> Version:
    """Write `recipe` over the file, keeping its comments. With `based_on`, only if the file still means that."""
    recipe = check_recipe(recipe)

    def new_text(text: str | None) -> str:
        if based_on is not None and (text is None or _meaning_of_text(text) != meaning_of(check_recipe(based_on))):
            raise ChangedMeanwhile(f"{path} was changed meanwhile, so it was not overwritten. Open it again.")
        return dump_recipe(recipe, text)

    return _write(Path(path), new_text, kind, reason)


def update_recipe(
    path: str | os.PathLike[str], change: Callable[[Recipe], Recipe], reason: str, *, kind: VersionKind = "edit"
) -> Version:
    """Apply `change` to whatever the file holds now, with other writers kept out."""

    def new_text(text: str | None) -> str:
        text = read_text(path) if text is None else text
        return dump_recipe(check_recipe(change(parse_recipe(text, os.fspath(path)))), text)

    return _write(Path(path), new_text, kind, reason)


def save_text(
    path: str | os.PathLike[str], text: str, reason: str, *, kind: VersionKind = "save", based_on: str | None = None
) -> Version:
    """Replace the file by a recipe's text as it is. With `based_on`, only if the file still holds that."""
    parse_recipe(text)

    def new_text(before: str | None) -> str:
        if based_on is not None and before != based_on:
            raise ChangedMeanwhile(f"{path} was changed meanwhile, so it was not overwritten. Open it again.")
        return text

    return _write(Path(path), new_text, kind, reason)


def forget_versions(path: str | os.PathLike[str], recipe_id: str) -> None:
    """Erase the versions of one recipe, if they are the last that the file has had."""
    with open_database(VERSIONS) as database:
        database.execute("PRAGMA secure_delete = ON")
        others = "SELECT coalesce(max(number), 0) FROM recipe_versions WHERE path = :key AND NOT instr(text, :id)"
        sql = f"DELETE FROM recipe_versions WHERE path = :key AND number > ({others})"
        database.execute(sql, {"key": key_of(path), "id": recipe_id})
        database.query("PRAGMA wal_checkpoint(TRUNCATE)")


def note_save(path: str | os.PathLike[str], reason: str) -> None:
    """Give a file that was just written its version. A store that is out of order must not cost the save."""
    with contextlib.suppress(CdpReplayError), open_database(VERSIONS) as database:
        with database.transaction():
            _, purged = _note(database, Path(path), saved_because=reason)
        if purged:
            _erase_old_rows(database)


def note_edits(*paths: Path) -> None:
    """Keep what these files hold now, before they are run or replaced. A store that is out of order stops neither."""
    for path in filter(os.path.isfile, paths):
        with contextlib.suppress(CdpReplayError), open_database(VERSIONS) as database, database.transaction():
            note_file(database, path)


def history(path: str | os.PathLike[str]) -> list[Version]:
    """Every version, oldest first. The last is the file as it is now."""
    with open_database(VERSIONS) as database:
        with database.transaction():
            note_file(database, Path(path))
        return _versions(database, key_of(path))


def find_version(versions: list[Version], number: int) -> Version:
    if not 1 <= number <= len(versions):
        have = f"versions 1 to {len(versions)}" if len(versions) > 1 else "only version 1"
        raise UsageError(f"There is no version {number}. The recipe has {have}.")
    return versions[number - 1]


def diff_versions(path: str | os.PathLike[str], old: int | None = None, new: int | None = None) -> list[str]:
    """What changed from one version to another. `new` is by default the last, and `old` the valid one before."""
    from cdp_replay.recipe.diff import diff_recipes

    versions = history(path)
    after = find_version(versions, len(versions) if new is None else new)
    before = (_last_valid(versions[: after.number - 1]) or after) if old is None else find_version(versions, old)
    return diff_recipes(before.recipe, after.recipe)


def rollback(path: str | os.PathLike[str], number: int | None = None) -> Version:
    """Bring back a version, by default the last valid one before this. That is a new version, so nothing is lost."""
    versions = history(path)
    old = _last_valid(versions[:-1]) if number is None else find_version(versions, number)
    if old is None:
        raise UsageError(f"{path} has no earlier version to go back to.")
    parse_recipe(old.text, f"Version {old.number}")
    return _write(Path(path), lambda _: old.text, "rollback", f"back to version {old.number}")


def key_of(path: str | os.PathLike[str]) -> str:
    return os.path.normcase(os.path.realpath(path))


def meaning_of(recipe: Recipe) -> str:
    """A digest that layout and comments do not change. Nor does the id, which a run fills in where there is none."""
    return hashlib.sha256(ascii(to_plain(evolve(recipe, id=""))).encode()).hexdigest()[:32]


def note_file(database: Database, path: Path) -> Version | None:
    """Inside a transaction: add the file's present text as a version, if it is not the last one. Gives the last."""
    return _note(database, path)[0]


def _note(database: Database, path: Path, *, saved_because: str = "") -> tuple[Version | None, bool]:
    """Also gives whether earlier versions lost a value that is now a secret."""
    key = key_of(path)
    last = next(iter(_versions(database, key, "DESC LIMIT 1")), None)
    text = read_text(path) if path.is_file() else None
    if text is None or (last and last.text == text):
        return last, False
    if saved_because:
        version = _add(database, key, last.number + 1 if last else 1, text, "save", saved_because)
    elif last is None:
        return _add(database, key, 1, text, "found", "the file as first seen"), False
    else:
        version = _add(database, key, last.number + 1, text, "hand edit", _summary(last.text, text))
    return version, _purge_secrets(database, key, text)


def _erase_old_rows(database: Database) -> None:
    """SQLite leaves them in its free space and in its log."""
    database.execute("VACUUM")
    database.query("PRAGMA wal_checkpoint(TRUNCATE)")


def _write(path: Path, new_text: Callable[[str | None], str], kind: VersionKind, reason: str) -> Version:
    with open_database(VERSIONS) as database:
        # The old text must be safe in the store before the file is replaced, as the commit after that can fail.
        with database.transaction():
            _note_or_set_aside(database, path)
        with database.transaction():
            last = _note_or_set_aside(database, path)
            before = last.text if last and path.is_file() else None
            text = new_text(before)
            if last and text == before:
                return last
            version = _add(database, key_of(path), last.number + 1 if last else 1, text, kind, reason)
            purged = before is not None and _purge_secrets(database, key_of(path), text)
            # An editor takes no lock, so look once more, as late as can be.
            if before is not None and read_text(path) != before:
                raise ChangedMeanwhile(f"{path} was changed meanwhile, so it was not overwritten. Try again.")
            write_atomically(path, text)
        if purged:
            from cdp_replay.evidence.recording_snapshots import forget_recorded

            _erase_old_rows(database)
            forget_recorded(parse_recipe(text))
    return version


def _note_or_set_aside(database: Database, path: Path) -> Version | None:
    try:
        return note_file(database, path)
    except RecipeError as error:
        raise UsageError(
            f"{path} cannot be kept as a version, so it was not replaced. Move it aside.\n{error}"
        ) from None


def _purge_secrets(database: Database, key: str, text: str) -> bool:
    """When the last version, `text`, makes a parameter secret, take its old values out of the history too."""
    if "secret" not in text or not _meaning_of_text(text):
        return False
    from cdp_replay.store import purging

    names = purging.secret_names(parse_recipe(text))
    # A secret that still has its default is not valid, so a hand edit often gets there by way of an invalid version.
    sql = "SELECT text FROM recipe_versions WHERE path = ? AND meaning = ''"
    stray = {v: n for row in database.query(sql, [key]) for v, n in purging.defaults_in(row["text"], names).items()}
    before = _last_valid(_versions(database, key)[:-1])
    names -= purging.secret_names(before.recipe) if before else set()
    names |= set(stray.values())
    if not names:
        return False
    database.execute("PRAGMA secure_delete = ON")
    versions = _versions(database, key)
    valid = {version.number: version.recipe for version in versions if _meaning_of_text(version.text)}
    values = purging.former_values(names, list(valid.values()))
    for version in versions:
        if version.number in valid:
            text = purging.without_in_valid(version.text, values)
        else:
            text = purging.without_in_invalid(version.text, values | stray)
        sql = "UPDATE recipe_versions SET text = ?, reason = ?, meaning = ? WHERE path = ? AND number = ?"
        reason = purging.without(version.reason, values)
        database.execute(sql, [text, reason, _meaning_of_text(text), key, version.number])
    return bool(values or stray)


def _last_valid(versions: list[Version]) -> Version | None:
    return next((version for version in reversed(versions) if _meaning_of_text(version.text)), None)


def _add(database: Database, key: str, number: int, text: str, kind: VersionKind, reason: str) -> Version:
    version = Version(number, time.time(), kind, reason, text)
    row = [key, number, version.at, kind, reason, _meaning_of_text(text), text]
    database.execute("INSERT INTO recipe_versions VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    return version


def _versions(database: Database, key: str, order: str = "ASC") -> list[Version]:
    sql = f"SELECT number, at, kind, reason, text FROM recipe_versions WHERE path = ? ORDER BY number {order}"
    return [Version(*row) for row in database.query(sql, [key])]


def _meaning_of_text(text: str) -> str:
    """Empty for a text that is not a valid recipe."""
    try:
        return meaning_of(parse_recipe(text))
    except RecipeError:
        return ""


def _summary(before: str, after: str) -> str:
    from cdp_replay.recipe.diff import diff_recipes

    if not _meaning_of_text(after):
        return "not a valid recipe"
    if not _meaning_of_text(before):
        return "made valid again"
    return summary_of(diff_recipes(parse_recipe(before), parse_recipe(after)) or ["comments or layout only"])


def summary_of(changes: list[str]) -> str:
    """Changes in words, as a version's reason."""
    first, *rest = changes
    return shorten(first, 200) + (f" And {count(len(rest), 'more change')}." if rest else "")
