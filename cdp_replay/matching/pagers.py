"""Whether a missing row may be elsewhere in its list, and which control shows more of that list and does no more."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from attrs import frozen

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import code_words, plain, stable_text
from cdp_replay.recipe import addresses
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon
from cdp_replay.text.lexicon import Phrases

_MORE, _PAGE = Phrases("paging.more"), Phrases("paging.page")
_NO_PAGER = Phrases("paging.other_sequences")
_PAGER_MARKS = lazy_regex(lexicon.pattern("paging.marks"), re.IGNORECASE)
_POSITION = lazy_regex(lexicon.pattern("paging.position"), re.IGNORECASE)
_RANGE = lazy_regex(r"\d ?(?:[-–]|\w{1,3}) ?\d+ ?(?:/|\w{1,4}) ?\d")
_ANSWERED_ROLES = ("textbox", "spinbutton", "combobox", "radio", "slider")
_LISTED_ROLES = ("link", "listitem", "row", "cell", "gridcell", "rowheader", "checkbox", "")


@frozen
class Direction:
    pages: int
    words: Phrases
    marks: frozenset[str]
    arrows: str
    double_arrows: tuple[str, ...]


ON = Direction(1, Phrases("paging.next"), frozenset({"next"}), "›>→❯⟩▶▸►", ("»", ">>"))
BACK = Direction(-1, Phrases("paging.previous"), code_words("prev previous"), "‹<←❮⟨◀◂◄", ("«", "<<"))


def may_be_further_on(wanted: Wanted, described: Iterable[Mapping[str, Any]]) -> bool:
    """Not if the row is here and has changed: its namesake on a later page is another record."""
    old = wanted.target
    if old.twin or not wanted.observed or wanted.completing:
        return False
    shown = [c for c in map(Candidate.from_json, described) if c.visible or c.is_in_shown_record]
    if wanted.search:
        return True
    if not old.record or wanted.label_values:
        label = stable_text(label_of(old))
        return (
            bool(label) and old.role in _LISTED_ROLES and all(stable_text(label_of(c.target)) != label for c in shown)
        )
    return not any(_is_the_row(old.record, candidate) for candidate in shown)


def _is_the_row(record: Sequence[str], candidate: Candidate) -> bool:
    """Another figure makes it another row, and another word is a new status."""
    cells = {stable_text(cell) for cell in (*candidate.cells, label_of(candidate.target))}
    missing = [cell for cell in record if stable_text(cell) and stable_text(cell) not in cells]
    return not missing or (len(missing) == 1 and missing[0] != record[0] and not re.search(r"\d", missing[0]))


def is_past_the_first_page(url: str, last_pressed: Target | None) -> bool:
    """Whether the address, or the control that was pressed last, says that the list has earlier pages."""
    if any(int(place) > 1 for name, place in re.findall(r"\b(\w+)[=/](\d{1,9})\b", url) if _POSITION.fullmatch(name)):
        return True
    name = plain(label_of(last_pressed)) if last_pressed else ""
    return last_pressed is not None and (
        not _words_of(name) or _leads(ON, name, "") or _PAGE.is_all_of(_words_of(name))
    )


def way_on(
    controls: Sequence[Mapping[str, Any]], target: Target, direction: Direction = ON, *, may_leave_page: bool
) -> Mapping[str, Any] | None:
    """Of the controls around a list, the one that shows more of it. A nearer pager at its end hides a farther one."""
    ranks = (_rank(control, direction, is_a_form=target.role in _ANSWERED_ROLES) for control in controls)
    ranked = [(controls[n]["level"], rank, n) for n, rank in enumerate(ranks) if rank is not None]
    for level, rank, n in sorted(ranked):
        if level == min(ranked)[0] and controls[n]["enabled"] and (may_leave_page or rank == 0):
            return controls[n]
    return None


def _rank(control: Mapping[str, Any], direction: Direction, *, is_a_form: bool) -> int | None:
    """A bare "Next" also sends a wizard's form, so the markup or the words around it must say that it turns pages."""
    name, marks, around = plain(control["name"]), control["marks"], control["around"]
    if _MORE.is_all_of(_words_of(name)):
        return None if control["posts"] or direction is BACK else 0
    if _NO_PAGER.found_in(around) or _NO_PAGER.found_in(" ".join(code_words(marks))):
        return None
    is_marked = control["rel"] or _PAGER_MARKS.search(marks) or _PAGE.found_in(name)
    is_marked = is_marked or any(map(_POSITION.fullmatch, re.findall(r"\b\w+(?=[=/$]\d)", control["href"])))
    # A questionnaire says "Page 1 of 3" too, and its "Next" stores the answers.
    if is_a_form and (control["posts"] or not is_marked):
        return None
    is_counted = _RANGE.search(around) or (_PAGE.found_in(around) and re.search(r"\d", around))
    if not (is_marked or is_counted or (control["numbersBeside"] > 1 and not name.isdigit() and not control["posts"])):
        return None
    if control["rel"] == direction.pages or _leads(direction, name, control["own"]):
        return 1
    # A double arrow often leads to the last page, or to the first.
    return 2 if control["fromCurrent"] == direction.pages else 3 if name in direction.double_arrows else None


def _leads(direction: Direction, name: str, marks: str) -> bool:
    if words := _words_of(name):
        return direction.words.is_all_of(_PAGE.removed_from(words))
    return name in direction.arrows if name else bool(direction.marks & code_words(marks))


def _words_of(name: str) -> str:
    return re.sub(r"[\W\d_]+", " ", name).strip()


def is_same_list(first: str, now: str, first_heading: str, heading: str) -> bool:
    """Whether only the position in a list has changed. "Next" on a record's page leads to another record."""
    if _without_page_number(first_heading) != _without_page_number(heading):
        return False
    if addresses.origin_of(first) != addresses.origin_of(now):
        return False
    was, path = (_without_position(addresses.segments_of(url)) for url in (first, now))
    if path != was and not (path[:-1] == was and path[-1].isdigit()):
        return False
    asked, asks = (dict(parse_qsl(urlsplit(url).query)) for url in (first, now))
    return all(asks.get(name, value) == value or _POSITION.fullmatch(name) for name, value in asked.items())


def _without_position(segments: list[str]) -> list[str]:
    path = re.sub(rf"/{_POSITION.pattern}[/-]?\d+(?:\.\w+)?$", "", "/".join(["", *segments]), flags=re.IGNORECASE)
    return path.split("/")


def _without_page_number(heading: str) -> list[str]:
    counted = rf"{lexicon.pattern('paging.page')} ?\d+(?: ?\S+ ?\d+)?|(?<!\d)\d+ ?[-–] ?\d+ \S+ \d+"
    return re.findall(r"\w+", re.sub(counted, " ", lexicon.fold(heading)))
