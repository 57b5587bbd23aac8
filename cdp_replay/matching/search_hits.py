"""Which result is meant, where the demonstration searched and then acted on a result that held the searched text.

The result must hold the text as closely as the demonstrated one did: as a whole cell, between punctuation, as whole
words, or as a word of a hyphenated name. A word's first letters do only if the demonstration searched so too, and never
for a destructive step. Two links to one address are one record.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, Match, Refusal, label_of, summarize
from cdp_replay.matching.record_vetoes import cells_in_column, heading_veto
from cdp_replay.matching.vetoes import kind_veto, place_veto
from cdp_replay.matching.wanted import Search, Sought, Wanted
from cdp_replay.matching.words import closeness, code_words, has_record_id, has_word_beginning, plain, vocabulary
from cdp_replay.recipe.parts import COMMAND_ROLES, Target
from cdp_replay.text import lexicon

_LISTED = 5
_OFFER = lazy_regex(rf"{lexicon.pattern('control.offers')}\b")
_SHOWS_DATA = ("", "cell", "gridcell", "row", "rowheader", "listitem", "treeitem", "heading", "paragraph", "article")


def only_repeats(label: str, value: str) -> bool:
    """`Search for "wifi"` and `No results for wifi` hold the text, and are no result."""
    said = plain(label).rstrip("\"'»“.…")
    return said != plain(value) and said.endswith(plain(value)) and _OFFER.match(said) is not None


def choose_hit(wanted: Wanted, search: Search, candidates: Sequence[Candidate]) -> Match | Refusal:
    """The control of the only record that holds what was searched for. Which comes first says nothing."""
    results = [c for c in candidates if c.is_built_alike and (c.visible or c.is_in_shown_record)]
    results = [c for c in results if _is_of_the_kind(wanted, search.demonstrated, c)]
    hits = _hits(search, results, by_first_letters=False)
    if not hits and wanted.stakes != "destructive":
        hits = _hits(search, results, by_first_letters=True)
    said = " and ".join(f'"{sought.value}"' for sought in search.sought)
    if not hits:
        listed = [f"{summarize(c.target)}: it does not hold {said} as the demonstrated one did" for c in results]
        return Refusal(f"no result holds {said}", listed[:_LISTED])
    if not all(_are_one_record(hits[0][0], hit[0], results) for hit in hits[1:]):
        listed = [f"{summarize(hit[0].target)}: it holds it too" for hit in hits[:_LISTED]]
        return Refusal(f"{len(hits)} results hold {said}, so give more of the one that is meant", listed, True)
    controls = _same_controls(wanted, search, hits[0])
    # One may show only while its record is under the pointer.
    controls = [c for c in controls if c.visible] or controls
    if not controls or not all(_lead_to_one_place(controls[0], other) for other in controls[1:]):
        listed = [f"{summarize(c.target)}: it may do something else" for c in hits[0][:_LISTED]]
        return Refusal(f"the result that holds {said} has no one control like the demonstrated one", listed, True)
    return Match(controls[0].ref, True, controls[0].target)


def _hits(search: Search, results: Sequence[Candidate], *, by_first_letters: bool) -> list[list[Candidate]]:
    """The controls of each record that holds all that is sought."""
    by_record: dict[int, list[Candidate]] = defaultdict(list)
    for result in results:
        if all(_holds(result, each, search.demonstrated, by_first_letters=by_first_letters) for each in search.sought):
            by_record[result.record_ref or result.ref].append(result)
    return list(by_record.values())


def in_its_column(search: Search, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """Where a row's name and its manager are both links, a hit in the manager's column is none.

    Another column will do only where a thorough look shows that the row has nothing like it in the demonstrated one.
    """
    column = _column_of(search.demonstrated)
    if not column or all(sought.cell is not None for sought in search.sought):
        return candidates
    rows = {c.record_ref for c in candidates if c.is_built_alike and _column_of(c.target) == column}
    return [
        c for c in candidates if _column_of(c.target) in (column, []) or (c.is_built_alike and c.record_ref not in rows)
    ]


def _is_of_the_kind(wanted: Wanted, old: Target, candidate: Candidate) -> bool:
    new = candidate.target
    was, now = (set(target.classes.split()) for target in (old, new))
    # In the same place of a like row, a class only tells of the record, as `closed` or `even` does.
    is_in_its_place = bool(old.record) and len(old.record) == len(new.record)
    if was and now and not was & now and not (is_in_its_place and _place_in_row(old) == _place_in_row(new)):
        return False
    return not (kind_veto(wanted, candidate) or place_veto(wanted, candidate) or heading_veto(wanted, candidate))


def _holds(candidate: Candidate, sought: Sought, old: Target, *, by_first_letters: bool) -> bool:
    """As closely as in the demonstration, and in the same column: a row with the name as its manager is another."""

    def fits(text: str) -> bool:
        if by_first_letters and sought.may_be_cut_short:
            return has_word_beginning(text, sought.value)
        return closeness(text, sought.value) >= sought.closeness

    new = candidate.target
    if sought.cell is None:
        return fits(label_of(new))
    if not any(map(fits, new.record)):
        return any(map(fits, candidate.own_cells))
    return any(map(fits, cells_in_column(new.record, sought.cell, len(old.record))))


def _lead_to_one_place(first: Candidate, second: Candidate) -> bool:
    return bool(first.address) and first.address == second.address


def _are_one_record(first: Candidate, second: Candidate, results: Sequence[Candidate]) -> bool:
    """Some lists give every row's link one address, and send the row's key by script."""
    if not _lead_to_one_place(first, second):
        return False
    is_titled = plain(label_of(first.target)) == plain(label_of(second.target)) and first.leads and second.leads
    if is_titled or first.record_ref == second.record_ref:
        return True
    # A number in the address may be that of the whole list, as in /projects/12/edit.
    is_the_only_address = all(each.address == first.address for each in results)
    is_an_action = plain(label_of(first.target)) == plain(label_of(second.target))
    return has_record_id(first.target.href) and not (is_the_only_address and is_an_action)


def _same_controls(wanted: Wanted, search: Search, controls: Sequence[Candidate]) -> list[Candidate]:
    """Those of one record that do what the demonstrated one did."""
    old = search.demonstrated
    if not label_of(old):
        fitting = [c for c in controls if not label_of(c.target) and _looks_the_same(old, c.target)]
    else:
        wording = _without_data(label_of(old), old.record)
        fitting = [c for c in controls if _without_data(label_of(c.target), c.own_cells) == wording]
        fitting += [c for c in controls if c not in fitting and plain(label_of(c.target)) == plain(label_of(old))]
        if not fitting and wording == plain(label_of(old)):
            fitting = [c for c in controls if _is_named_by_its_record(wanted, search, c)]
    return [c for c in fitting if _place_in_row(c.target) == _place_in_row(old)] or fitting


def _looks_the_same(old: Target, new: Target) -> bool:
    if old.tag in ("input", "select", "textarea"):
        columns = [[entry for entry in target.within if entry.startswith("column")] for target in (old, new)]
        return old.type == new.type and columns[0] == columns[1] and _place_in_row(old) == _place_in_row(new)
    return code_words(old.classes) == code_words(new.classes) and _place_in_row(old) == _place_in_row(new)


def _without_data(label: str, cells: Sequence[str]) -> str:
    """`Edit _` of `Edit Ann Lee`, in a row that shows that name."""
    said = plain(label)
    for cell in sorted(filter(None, map(plain, cells)), key=len, reverse=True):
        said = re.sub(rf"(?<!\w){re.escape(cell)}(?!\w)", "_", said) if cell in said else said
    return said


def _is_named_by_its_record(wanted: Wanted, search: Search, candidate: Candidate) -> bool:
    """Whether its words are the record's data, as a title is, and not what it does, as `Reopen` is."""
    old, new = search.demonstrated, candidate.target
    if in_label := [sought for sought in search.sought if sought.cell is None]:
        if any(only_repeats(label_of(new), s.value) and not only_repeats(label_of(old), s.was) for s in in_label):
            return False
        if wanted.stakes == "plain" or old.role not in (*COMMAND_ROLES, "link"):
            return True
        verb = plain(label_of(old)).partition(plain(in_label[0].was))[0]
        return bool(verb) and plain(label_of(new)).startswith(verb + plain(in_label[0].value))
    if wanted.stakes != "plain" or _place_in_row(old) != _place_in_row(new):
        return False
    if old.role == "link" and old.href and old.href != new.href:
        return _differ_by_record(old, new)
    is_reference = re.sub(r"\d+", "0", label_of(old)) == re.sub(r"\d+", "0", label_of(new))
    is_title = candidate.leads and not old.near and old.role not in COMMAND_ROLES
    return is_reference or is_title or (old.role in _SHOWS_DATA and old.tag not in ("a", "input"))


def _differ_by_record(old: Target, new: Target) -> bool:
    """Two addresses that differ only in ids, or in a slug of the link's own words."""

    def lasting(target: Target) -> list[str]:
        parts = re.findall(r"[^\W_]+", plain(target.href))
        own = vocabulary(label_of(target))
        is_slug = len(own) > 1 or not re.search(r"\d", target.href)
        return [part for part in parts if not re.search(r"\d", part) and not (is_slug and vocabulary(part) <= own)]

    return lasting(old) == lasting(new)


def _place_in_row(target: Target) -> list[str]:
    last = target.path.rpartition("/")[2]
    is_the_row = re.match(r"(?:tr|li|article)\b", last) or not target.record
    return _column_of(target) + ([] if is_the_row else [last])


def _column_of(target: Target) -> list[str]:
    return [step for step in target.path.split("/") if re.match(r"t[dh]\b", step)][-1:]
