import subprocess
import sys

import pytest

from cdp_replay.errors import StoreError
from cdp_replay.filesystem import STORE_FILE
from cdp_replay.store.database import Schema, open_database

FIRST = Schema("notes", ("CREATE TABLE notes (text TEXT DEFAULT 'a;b'); CREATE INDEX by_text ON notes (text)",))
SECOND = Schema("notes", (*FIRST.migrations, "ALTER TABLE notes ADD COLUMN author TEXT DEFAULT 'nobody'"))


def test_a_migration_keeps_the_rows_and_an_older_version_refuses_the_result():
    with open_database(FIRST) as database:
        database.execute("INSERT INTO notes VALUES (?)", ["half \ud83d"])
    with open_database(SECOND) as database:
        assert [tuple(row) for row in database.query("SELECT * FROM notes")] == [("half ?", "nobody")]
    with pytest.raises(StoreError, match="newer cdp-replay"):
        open_database(FIRST)


def test_a_migration_that_fails_leaves_nothing():
    with pytest.raises(StoreError):
        open_database(Schema("notes", (*FIRST.migrations, "NOT SQL")))
    with open_database(FIRST) as database:
        assert database.query("SELECT * FROM notes") == []


def test_a_damaged_file_is_reported_and_left_alone(home):
    (home / STORE_FILE).write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="is damaged"):
        open_database(FIRST)
    assert (home / STORE_FILE).read_bytes() == b"not a database" * 100


def test_a_full_disk_and_a_read_only_store_are_named():
    with open_database(FIRST) as database:
        database.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="disk is full"), database.transaction():
            database.execute("INSERT INTO notes VALUES (?)", ["x" * 100_000])
        database.execute("PRAGMA query_only = ON")
        with pytest.raises(StoreError, match="read-only"):
            database.execute("INSERT INTO notes VALUES ('x')")


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="CDP_REPLAY_HOME"):
        open_database(FIRST, folder=tmp_path / "file" / "home")


def test_processes_that_race_to_make_the_store_all_get_to_write():
    program = f"""
from cdp_replay.filesystem import STORE_FILE
from cdp_replay.store.database import Schema, open_database
print(flush=True), input()
for _ in range(20):
    with open_database({FIRST!r}) as database:
        database.execute("INSERT INTO notes VALUES ('x')")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _ in range(4)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
    with open_database(FIRST) as database:
        assert len(database.query("SELECT * FROM notes")) == 80
