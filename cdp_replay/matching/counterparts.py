"""Once a search has found another record, later steps that quoted the demonstrated one mean the one that was found."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.words import closeness, has_word_beginning, plain
from cdp_replay.recipe.parts import COMMAND_ROLES, Target
from cdp_replay.recipe.templates import fill, literal, names_in, only_name


@frozen
class Counterpart:
    """What the demonstrated record showed in some place (a template), and what this run's shows there."""

    was: str
    now: str
    names_it: bool
    """Any other text, such as a town or a status, may stand on a later page for reasons of its own."""
    is_title: bool = False
    """It is more than the searched text, so a control that says it is named after the record."""


def counterparts_of(
    recorded: Target, found: Target, values: Mapping[str, str], demonstrated: Mapping[str, str]
) -> list[Counterpart]:
    searched = {name for template in recorded.holds for name in names_in(template)}
    pairs, shown = [(label_of(recorded), label_of(found))], {**values, **demonstrated}
    if len(recorded.record) == len(found.record):
        pairs += zip(recorded.record, found.record, strict=True)
    else:  # The cells do not line up, but for those that hold what was searched for.
        for template in recorded.holds:
            old = [cell for cell in recorded.record if closeness(fill(cell, shown), fill(template, shown))]
            new = [cell for cell in found.record if closeness(cell, fill(template, values))]
            pairs += zip(old[:1], new[:1], strict=False)
    first = next((cell for cell in recorded.record if re.search(r"[^\W\d]{2}", cell)), "")
    counterparts: list[Counterpart] = []
    for was, now in pairs:
        used = set(names_in(was))
        if not (was and now) or not used <= demonstrated.keys() or plain(fill(was, demonstrated)) == plain(now):
            continue
        is_title = bool(used & searched) and not only_name(was)
        names_it = bool(used & searched) or was in (first, label_of(recorded))
        spellings = {literal(fill(was, demonstrated))} | (set() if only_name(was) else {was})
        counterparts += (Counterpart(spelling, now, names_it, is_title) for spelling in sorted(spellings))
    return counterparts


def own_words(result: Target) -> list[str]:
    """What may name a result in a later message. A single word may as well be a status or an action."""
    texts = [*result.record, *([] if result.role in (*COMMAND_ROLES, "switch") else [label_of(result)])]
    return [text for text in texts if "{{" not in text and len(set(re.findall(r"[^\W\d_]{2,}", text))) > 1]


def words_found(result: Target, searched: Sequence[str]) -> list[str]:
    """The same of the result that a run has found, with the texts that hold what it searched for."""
    texts = (label_of(result), *result.record)
    return [*own_words(result), *(text for text in texts if any(has_word_beginning(text, each) for each in searched))]


def reworded(intent: str, target: Target | None, counterparts: Sequence[Counterpart]) -> str:
    """A person who is asked for a yes must read the name of the record that the step will act on."""
    is_affected = target is not None and for_this_record(target, counterparts) != target
    return _replaced(intent, counterparts) if is_affected else intent


def for_this_record(target: Target, counterparts: Sequence[Counterpart]) -> Target:
    """A confirmation may quote any cell. A list inside a dialog has records of its own."""
    if target.holds or not counterparts:
        return target
    is_question = bool(target.dialog) and not re.search(r"\b(?:tr|li)\b", target.path)
    quoted = [each for each in counterparts if each.names_it or is_question]
    titles = [each for each in counterparts if each.is_title]
    return evolve(
        target,
        name=_replaced(target.name, titles),
        text=_replaced(target.text, titles),
        near=_replaced(target.near, quoted),
        record=tuple(_replaced(cell, quoted) for cell in target.record),
        within=tuple(_replaced(entry, quoted) for entry in target.within),
    )


def _replaced(template: str, counterparts: Sequence[Counterpart]) -> str:
    if not (template and counterparts):
        return template
    ordered = sorted(counterparts, key=lambda each: -len(each.was))
    any_of = "|".join(f"({re.escape(each.was)})" for each in ordered)
    whole = rf"(?<!\w)(?<!\{{\{{)(?<!\d[.,])(?:{any_of})(?!\w|[.,]\d)"
    return re.sub(whole, lambda found: literal(ordered[(found.lastindex or 1) - 1].now), template, flags=re.IGNORECASE)
