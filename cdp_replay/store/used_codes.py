"""Which one-time codes have been typed, by any process that has this home. A site takes each only once."""

from __future__ import annotations

import hashlib

from cdp_replay.store.database import Schema, open_database

SCHEMA = Schema("used_codes", ("CREATE TABLE used_codes (seed TEXT PRIMARY KEY, last INTEGER NOT NULL)",))

_NOTE = "INSERT OR REPLACE INTO used_codes VALUES (?, ?)"
_DIGEST_DIGITS = 12
"""Enough to tell seeds apart, and too few to tell a guess that is right from one that is not."""
_BY_HAND = ""
"""In place of a seed that is not known. Its `last` is in seconds."""
_MOST_AHEAD = 2
"""A code that was used later than this was used under a clock that was wrong."""


def take_code(seed: bytes, period: int, number: int) -> bool:
    """Reserve the code of this numbered period. False if it, or a later one, has been taken."""
    digest = hashlib.sha256(b"%d:%b" % (period, seed)).hexdigest()[:_DIGEST_DIGITS]
    with open_database(SCHEMA) as database, database.transaction():
        taken = "SELECT 1 FROM used_codes WHERE seed = ? AND last BETWEEN ? AND ?"
        if database.query(taken, [digest, number, number + _MOST_AHEAD]):
            return False
        if database.query(taken, [_BY_HAND, number * period, (number + _MOST_AHEAD) * period]):
            return False
        database.execute(_NOTE, [digest, number])
    return True


def note_code_typed(at: float) -> None:
    """By a person. Nothing of the code is kept, so every seed's code of that moment counts as used."""
    with open_database(SCHEMA) as database:
        database.execute(_NOTE, [_BY_HAND, int(at)])
