"""The status that a page gives its one record, as in `Status: Pending`. If it has changed, someone else has acted.

It is kept among a commit's terms. A status in the control's own row or card is part of its target's record instead.
"""

from __future__ import annotations

from collections.abc import Mapping

from cdp_replay.matching.prices import RawLines
from cdp_replay.recipe.templates import fill, generalize
from cdp_replay.text.lexicon import Phrases, fold

LABEL = "Status"

_PASSING = Phrases("status.passing", "message.loading")


def status_term(lines: RawLines, values: Mapping[str, str]) -> dict[str, str]:
    """Nothing, unless the page shows exactly one status and it is a record's, not the page's own."""
    shown = _statuses(lines)
    return {LABEL: generalize(shown[0], values)} if len(shown) == 1 and not _PASSING.found_in(shown[0]) else {}


def changed_status(terms: Mapping[str, str], lines: RawLines, values: Mapping[str, str]) -> str:
    """How the status differs from the demonstrated one. A page that no longer shows one says nothing either way."""
    shown = _statuses(lines)
    if LABEL not in terms or not shown:
        return ""
    agreed = fill(terms[LABEL], values)
    return "" if fold(agreed) in map(fold, shown) else f'it was "{agreed}", and is now "{shown[0]}"'


def _statuses(lines: RawLines) -> list[str]:
    return list(dict.fromkeys(str(line["text"]) for line in lines if line.get("status") and not line.get("aside")))
