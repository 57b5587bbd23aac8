"""Which one-time codes have been typed, by any process that has this home. A site takes each only once."""

from __future__ import annotations

import hashlib

from cdp_replay.store.database import Schema, open_database

SCHEMA = Schema("used_codes", ("CREATE TABLE used_codes (seed TEXT PRIMARY KEY, last INTEGER NOT NULL)",))

_DIGEST_DIGITS = 12
"""Enough to tell seeds apart, and too few to tell a guess that is right from one that is not."""
_MOST_AHEAD = 2
"""A code that was used later than this was used under a clock that was wrong."""


def take_code(seed: bytes, period: int, number: int) -> bool:
    """Reserve the code of this numbered period. False if it, or a later one, has been taken."""
    digest = hashlib.sha256(b"%d:%b" % (period, seed)).hexdigest()[:_DIGEST_DIGITS]
    with open_database(SCHEMA) as database, database.transaction():
        taken = "SELECT 1 FROM used_codes WHERE seed = ? AND last BETWEEN ? AND ?"
        if database.query(taken, [digest, number, number + _MOST_AHEAD]):
            return False
        database.execute("INSERT OR REPLACE INTO used_codes VALUES (?, ?)", [digest, number])
    return True
