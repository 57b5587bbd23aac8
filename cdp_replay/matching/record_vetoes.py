"""The record veto: a control in one row, card or dialog never stands in for the same control in another.

Relative times and counters may change, and so may an amount for a plain step or where the step's `terms` check it. A
cell that a parameter names must equal the new value in the same column, and the other cells may then differ. Any other
cell must still be there.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate
from cdp_replay.matching.contradictions import field_change
from cdp_replay.matching.counters import changed_figures, is_numbered, number_is_a_name, says_it_counts
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import (
    amount_values,
    has_whole_words,
    is_stable_id,
    plain,
    stable_text,
    timeless,
    without_money,
)
from cdp_replay.text import lexicon, wording

_STATUS = lazy_regex(rf"\(?{lexicon.pattern('status.settled')}\)?")
_LONGEST_RUN = 4
_LONG_TITLE = 30
_LONGEST_HEADING = 200


def record_veto(wanted: Wanted, candidate: Candidate) -> str:
    """Why the candidate is not in the wanted record; empty if it is."""
    return heading_veto(wanted, candidate) or _cell_veto(wanted, candidate) or _figure_veto(wanted, candidate)


def heading_veto(wanted: Wanted, candidate: Candidate) -> str:
    """A search that finds nothing may open the nearest record's page instead."""
    for value in wanted.target.heading:
        if value.strip() and not any(_names(heading, value) for heading in candidate.headings):
            found = f': it is "{candidate.headings[0]}"' if candidate.headings else ""
            return f'the heading of its page does not have "{value}"{found}'
    return ""


def _names(heading: str, value: str) -> bool:
    """A heading may cut a long title short."""
    is_cut_short = len(value) > _LONG_TITLE and (len(heading) >= _LONGEST_HEADING or plain(heading).endswith("..."))
    return has_whole_words(heading, value) or (is_cut_short and plain(value)[:_LONG_TITLE] in plain(heading))


def _figure_veto(wanted: Wanted, candidate: Candidate) -> str:
    """The amounts in a commit's record, and the counts in its confirmation, are part of what was agreed to."""
    old = wanted.target
    if wanted.stakes == "plain" or not wanted.observed:
        return ""
    shown = _shown(candidate)
    asks = (
        wanted.stakes == "destructive"
        or any(map(wording.asks_to_confirm, old.record))
        or "?" in plain("".join(old.record))
    )
    if asks and old.dialog:
        counted = [cell for cell in old.record if timeless(cell) != stable_text(cell) and not amount_values(cell)]
        if missing := _missing(counted, shown, timeless):
            return f'its question no longer says "{missing[0]}"'
    amounts = wanted.agreed.union(*map(amount_values, shown))
    missing = [cell for cell in old.record if not amount_values(cell) <= amounts]
    return f'its record does not have "{missing[0]}"' if missing else ""


def _cell_veto(wanted: Wanted, candidate: Candidate) -> str:
    shown = _shown(candidate)
    if wanted.named:
        missing = _missing(wanted.keys, shown, plain) or _missing(_own_name(wanted), shown, stable_text)
        return f'its record does not have "{missing[0]}"' if missing else _column_veto(wanted, candidate)
    recorded = wanted.target.record
    if not recorded or _is_the_same_field(wanted, candidate):
        return ""
    lasting = [cell for cell in recorded if stable_text(cell)]
    missing = _missing(lasting, shown, stable_text) if lasting else _missing(recorded, shown, plain)
    if missing:
        figures = changed_figures(wanted, candidate)
        missing = [cell for cell in missing if cell not in figures]
    if missing and len(missing) < len(lasting):
        missing = [cell for cell in missing if not _is_repriced(cell, shown, wanted)]
    elif missing and all(amount_values(cell) and amount_values(cell) <= wanted.agreed for cell in missing):
        missing = _missing(missing, shown, without_money)
    missing = missing or [cell for cell in lasting if _has_only_a_numbered_namesake(wanted, cell, shown)]
    if missing:
        return f'its record does not have "{missing[0]}"'
    if wanted.stakes != "plain" and (swapped := _swapped(recorded, candidate.target.record)):
        return f'its record has "{swapped[0]}" and "{swapped[1]}" the other way round'
    known = {plain(cell) for cell in recorded}
    added = [cell for cell in candidate.target.record if plain(cell) not in known and _STATUS.fullmatch(plain(cell))]
    return f'its record now says "{added[0]}"' if added and wanted.observed else ""


def _swapped(recorded: Sequence[str], shown: Sequence[str]) -> list[str]:
    """Two cells of one form that changed places: from Bob to Alice is not from Alice to Bob."""
    if len(recorded) != len(shown) or sorted(map(plain, recorded)) != sorted(map(plain, shown)):
        return []
    moved = [cell for cell, now in zip(recorded, shown, strict=True) if plain(cell) != plain(now)]
    forms = {re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", cell)) for cell in moved}
    return moved if len(moved) == 2 and len(forms) == 1 else []


def _own_name(wanted: Wanted) -> list[str]:
    """A value in a later cell may be only a filter. While it is the demonstrated one, the first cell still counts."""
    first = wanted.target.record[:1] if wanted.keys and not wanted.hidden_will_do else ()
    return [cell for cell in first if stable_text(cell) and not re.search(r"\d", cell)]


def _column_veto(wanted: Wanted, candidate: Candidate) -> str:
    """A row that has the name as its manager or its author is another row. The same cells in a new order are not."""
    was, now = ([plain(cell) for cell in cells] for cells in (wanted.layout, candidate.target.record))
    are_rows = all(re.search(r"\btr\b", target.path) for target in (wanted.target, candidate.target))
    if (len(was) != len(now) and not are_rows) or set(was) <= set(now):
        return ""
    in_place = {cell for index, cell in enumerate(was) if cell in cells_in_column(now, index, len(was))}
    moved = [key for key in wanted.keys if plain(key) in now and plain(key) not in in_place]
    return f'its record has "{moved[0]}" in another column' if moved else ""


def cells_in_column(cells: Sequence[str], index: int, recorded_count: int) -> Sequence[str]:
    """Empty cells are left out of a record, and each that comes or goes moves a column by one place at most."""
    more = len(cells) - recorded_count
    return cells[max(index + min(more, 0), 0) : index + max(more, 0) + 1]


def _has_only_a_numbered_namesake(wanted: Wanted, cell: str, shown: Sequence[str]) -> bool:
    """`Budget (2)` is how a copy of `Budget` is named. A count is there both times, and only its figure changes."""
    alike = [text for text in shown if stable_text(text) == stable_text(cell)]
    if not alike or plain(cell) in map(plain, alike):
        return False
    if number_is_a_name(wanted.target, cell) or all(text in wanted.target.unlike for text in alike):
        return True
    if wanted.stakes != "destructive":
        return False
    if is_numbered(cell) and not says_it_counts(cell):
        return True
    return all(is_numbered(text) != is_numbered(cell) for text in alike)


def _is_the_same_field(wanted: Wanted, candidate: Candidate) -> bool:
    """The record of a field that has an id of its own is only its caption, and captions get rewritten."""
    old, new = wanted.target, candidate.target
    is_field = old.tag in ("input", "select", "textarea") and old.role not in ("button", "checkbox", "radio")
    is_caption = len(old.record) == 1 and not re.search(r"\btd\b", old.path)
    if not (is_field and is_caption and wanted.stakes == "plain" and is_stable_id(old.id) and old.id == new.id):
        return False
    return not new.record or not field_change(old, old.record[0], new.record[0])


def is_same_record(wanted: Wanted, candidate: Candidate, *, to_the_letter: bool) -> bool:
    """Whether the record has neither lost nor gained a cell."""
    form = plain if to_the_letter else stable_text
    recorded = {form(cell) for cell in wanted.target.record}
    return {form(cell) for cell in candidate.target.record} <= recorded <= {form(cell) for cell in _shown(candidate)}


def _shown(candidate: Candidate) -> list[str]:
    """A heading or the text beside a control is its record where nothing else is."""
    target = candidate.target
    headings = [entry.partition(": ")[2] for entry in target.within]
    return [
        *candidate.cells,
        "",
        target.near,
        "",
        target.name,
        "",
        *(text for heading in headings for text in (heading, "")),
    ]


def _is_repriced(cell: str, shown: Sequence[str], wanted: Wanted) -> bool:
    amounts = amount_values(cell)
    may_change = bool(amounts) and (wanted.stakes == "plain" or amounts <= wanted.agreed)
    return may_change and not _missing([cell], shown, without_money)


def _missing(cells: Sequence[str], shown: Sequence[str], form: Callable[[str], str]) -> list[str]:
    """The cells that are not shown. New markup may have split a cell or joined neighbours."""
    absent = [cell for cell in cells if form(cell) not in {form(text) for text in shown}]
    if not absent:
        return []
    split = {form(" ".join(run)) for run in _runs(shown)}
    whole = {form(text) for text in shown}
    joined = {cell for run in _runs(cells) if form(" ".join(run)) in whole for cell in run}
    return [cell for cell in absent if form(cell) not in split and cell not in joined]


def _runs(cells: Sequence[str]) -> list[Sequence[str]]:
    runs = (
        cells[start : start + size] for size in range(2, _LONGEST_RUN + 1) for start in range(len(cells) - size + 1)
    )
    return [run for run in runs if all(run)]
