"""The batches that the journal knows, for a person who comes back to one."""

from __future__ import annotations

import os
from pathlib import Path

import attrs

from cdp_replay.jobs.batch_journal import SCHEMA
from cdp_replay.store.database import open_database

_MOST_LISTED = 50


@attrs.frozen
class PastBatch:
    id: int
    source: str
    """The name of its rows file."""
    results: Path
    at: float
    """When its last row ended."""
    counts: dict[str, int]
    """Of its rows, by their status."""


def past_batches(recipe_id: str | None = None) -> list[PastBatch]:
    """Those that have begun a row, of one recipe or of all. The latest is first."""
    with open_database(SCHEMA) as database:
        batches = database.query(
            """SELECT batches.id, rows, results, max(settled) AS at FROM batches JOIN batch_rows ON batch = batches.id
            WHERE :recipe IS NULL OR recipe = :recipe GROUP BY batches.id HAVING at ORDER BY at DESC LIMIT :limit""",
            {"recipe": recipe_id, "limit": _MOST_LISTED},
        )
        counting = """SELECT coalesce(json_extract(outcome, '$.status'), 'not_run'), count(*) FROM batch_rows
            WHERE batch = ? AND is_listed AND json_valid(outcome) GROUP BY 1"""
        return [
            PastBatch(
                key, Path(rows or results).name, Path(results), at, dict(map(tuple, database.query(counting, [key])))
            )
            for key, rows, results, at in batches
        ]


def move_batches(folder: Path, new: Path) -> None:
    """Move the files of some batches. A batch is known by their paths, so it can then go on from there."""
    old_start, new_start = (os.path.join(os.path.realpath(each), "") for each in (folder, new))  # noqa: PTH118
    new.mkdir(exist_ok=True, mode=0o700)
    with open_database(SCHEMA) as database, database.transaction():
        for column in ("rows", "results"):
            database.execute(
                f"UPDATE batches SET {column} = :new || substr({column}, length(:old) + 1) "
                f"WHERE substr({column}, 1, length(:old)) = :old",
                {"old": old_start, "new": new_start},
            )
        for file in folder.iterdir():
            file.replace(new / file.name)
    if not folder.samefile(new):
        folder.rmdir()
