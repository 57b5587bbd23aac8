"""The decision: the unchanged element if it is there, else the one that the evidence clearly favours, else none."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from cdp_replay.matching.candidates import Candidate, Match, Refusal, label_of, summarize
from cdp_replay.matching.counters import numbered_namesakes
from cdp_replay.matching.handwritten import match_handwritten
from cdp_replay.matching.passing_names import under_recorded_names
from cdp_replay.matching.record_vetoes import is_same_record
from cdp_replay.matching.rewording import change_between
from cdp_replay.matching.scoring import MatchEvidence, distance, gather_evidence, score
from cdp_replay.matching.search_hits import choose_hit, in_its_column
from cdp_replay.matching.suggestions import choose_suggestion
from cdp_replay.matching.vetoes import veto
from cdp_replay.matching.wanted import Search, Stakes, Wanted, wanted_by
from cdp_replay.matching.weights import WEIGHTS, Weights
from cdp_replay.matching.words import Closeness, has_record_id, is_stable_id, plain, stable_text
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import TargetedStep

_LISTED = 5
_ELSEWHERE = 0.5


@frozen
class JudgedCandidate:
    candidate: Candidate
    share: float
    """How much of the evidence it has."""
    score: float
    """That, less what it loses for being far from the recorded place."""
    veto: str


def match(
    step: TargetedStep,
    candidates: Iterable[Mapping[str, Any]],
    values: Mapping[str, str],
    stakes: Stakes = "plain",
    demonstrated: Mapping[str, str] | None = None,
) -> Match | Refusal:
    """Answer what `describe.candidates` reported. `demonstrated` holds the parameters' recorded values."""
    described = [Candidate.from_json(candidate) for candidate in candidates]
    if step.target is None:
        return match_handwritten(step, described, values)
    return choose(wanted_by(step, values, stakes, demonstrated), described)


def choose(wanted: Wanted, candidates: Sequence[Candidate], weights: Weights = WEIGHTS) -> Match | Refusal:
    if wanted.completing:
        return choose_suggestion(wanted, candidates)
    if wanted.search:
        return _choose_result(wanted, wanted.search, in_its_column(wanted.search, candidates), weights)
    renamed = under_recorded_names(wanted, candidates)
    verdict = unchanged(wanted, renamed) or decide(wanted, judge(wanted, renamed, weights), weights)
    if isinstance(verdict, Refusal):
        return verdict
    return evolve(verdict, target=next(c.target for c in candidates if c.ref == verdict.ref))


def _choose_result(
    wanted: Wanted, search: Search, candidates: Sequence[Candidate], weights: Weights
) -> Match | Refusal:
    """A result that differs only by the searched text comes first. A page that was rebuilt has none built alike."""
    spelled = unchanged(wanted, candidates) if search.is_spelled_out else None
    if isinstance(spelled, Match) or (spelled and spelled.ambiguous):
        return spelled
    hit = choose_hit(wanted, search, candidates)
    if isinstance(hit, Match) or not search.is_spelled_out:
        return hit
    # Keys name a record to the letter, so its control may be reworded. Titles that all hold the text stay in doubt.
    if hit.ambiguous and any(each.cell is None and each.closeness < Closeness.WHOLE for each in search.sought):
        return hit
    verdict = spelled or decide(wanted, judge(wanted, candidates, weights), weights)
    is_partial = any(sought.closeness < Closeness.WHOLE for sought in search.sought)
    return hit if isinstance(verdict, Refusal) and (hit.ambiguous or (is_partial and hit.candidates)) else verdict


def judge(wanted: Wanted, candidates: Sequence[Candidate], weights: Weights = WEIGHTS) -> list[JudgedCandidate]:
    """Every candidate, best first."""
    namesakes = numbered_namesakes(wanted, candidates)
    vetoes = ["it has another number" if c.ref in namesakes else veto(wanted, c) for c in candidates]
    return rank(candidates, gather_evidence(wanted, candidates), vetoes, weights)


def rank(
    candidates: Sequence[Candidate], evidence: MatchEvidence, vetoes: Sequence[str], weights: Weights
) -> list[JudgedCandidate]:
    shares = score(evidence, weights)
    scores = [share - weights.travel * way for share, way in zip(shares, evidence.distances, strict=True)]
    return sorted(
        map(JudgedCandidate, candidates, shares, scores, vetoes), key=lambda entry: -(entry.share + entry.score)
    )


def unchanged(wanted: Wanted, candidates: Sequence[Candidate]) -> Match | Refusal | None:
    """Settle it by the elements that are just as recorded, if there are any."""
    same = [c for c in candidates if _is_as_recorded(wanted, c) and not veto(wanted, c)]
    same = same or _with_another_count(wanted, candidates)
    if not same or not (label_of(wanted.target) or wanted.observed):
        return None
    usable = [c for c in same if c.visible or wanted.hidden_will_do]
    if not usable:
        return Refusal(f"{summarize(wanted.target)} is on the page but hidden", [])
    for test in _tie_breakers(wanted):
        usable = [c for c in usable if test(c)] or usable
    chosen = _among_twins(wanted, usable)
    return Match(chosen.ref, True, chosen.target) if chosen else _ambiguity(wanted, usable)


def _with_another_count(wanted: Wanted, candidates: Sequence[Candidate]) -> list[Candidate]:
    """`Inbox (7)` for `Inbox (3)` is no change of the page, and no reason to wait for one."""
    old, label = wanted.target, label_of(wanted.target)
    if wanted.stakes != "plain" or not label.endswith(")"):
        return []
    namesakes = numbered_namesakes(wanted, candidates)
    return [
        c
        for c in candidates
        if change_between(label, label_of(c.target)) == "count" and c.ref not in namesakes and not veto(wanted, c)
        if _is_as_recorded(wanted, evolve(c, target=evolve(c.target, name=old.name, text=old.text)))
    ]


def _is_as_recorded(wanted: Wanted, candidate: Candidate) -> bool:
    old, new = wanted.target, candidate.target
    said = label_of(old)
    if (said and plain(said) not in (plain(new.name), plain(new.text))) or old.role not in ("", new.role):
        return False
    if distance(wanted, new) > _ELSEWHERE:
        return False
    marks = [(old.test_id, new.test_id), (old.id, new.id), (old.field_name, new.field_name)]
    texts = [(old.near, new.near), (old.hint, new.hint), (old.href, new.href), (old.tag, new.tag), (old.type, new.type)]
    if not said:
        texts += [(old.classes, new.classes), (old.near or "-", new.near or "-")]
    return (
        all(was == now for was, now in marks if is_stable_id(was))
        and all(_shape(was) == _shape(now) for was, now in texts if was)
        and (not wanted.observed or [*map(_shape, old.within)] == [*map(_shape, new.within)])
    )


def _shape(text: str) -> str:
    return re.sub(r"\d+", "0", stable_text(text))


def _tie_breakers(wanted: Wanted) -> list[Callable[[Candidate], bool]]:
    """What tells near twins apart. Places and numbered ids do not: they pass to whichever comes first."""
    old = wanted.target
    return [
        lambda c: label_of(c.target) == label_of(old),
        lambda c: not wanted.named or set(wanted.keys) <= set(c.cells),
        lambda c: _has_only_keys(wanted) or is_same_record(wanted, c, to_the_letter=False),
        lambda c: wanted.stakes != "plain" or wanted.named or is_same_record(wanted, c, to_the_letter=True),
        lambda c: not wanted.observed or c.target.within == old.within,
        lambda c: not old.href or c.target.href == old.href,
        lambda c: wanted.named or stable_text(c.target.near) == stable_text(old.near) or not wanted.observed,
        lambda c: wanted.named or not wanted.observed or _marks(c.target) == _marks(old),
        # Reading changes nothing, and a table with no header has only the order of its columns.
        lambda c: not (wanted.hidden_will_do and old.record) or _path_from_cell(c.target) == _path_from_cell(old),
        # A name that a parameter gives may also stand in another row, as its manager or its author.
        lambda c: not (wanted.label_values and wanted.stakes == "plain") or _is_in_its_cell(wanted, c.target),
    ]


def _path_from_cell(target: Target) -> list[str]:
    return re.findall(r"\bt[dh]\b.*", target.path)


def _is_in_its_cell(wanted: Wanted, new: Target) -> bool:
    column = _path_from_cell(wanted.target)
    return bool(column) and _path_from_cell(new) == column and len(new.record) == len(wanted.layout)


def _has_only_keys(wanted: Wanted) -> bool:
    return wanted.named and wanted.target.record == wanted.keys


def _marks(target: Target) -> tuple[object, ...]:
    identifiers = (target.test_id, target.id, target.field_name)
    return (target.hint, target.type, *(word if is_stable_id(word) else "" for word in identifiers))


def _among_twins(wanted: Wanted, twins: Sequence[Candidate]) -> Candidate | None:
    """Twins are told apart by their order only if the demonstration saw just as many."""
    old = wanted.target
    links = {twin.target.href for twin in twins}
    # A list may give every row's "Edit" one address, and send the row's key by script.
    is_per_row = wanted.keys and len({t.target.record for t in twins}) > 1 and not has_record_id(min(links))
    if len(links) == 1 and len(min(links)) > 1 and wanted.stakes == "plain" and not is_per_row:
        return twins[0]
    recorded = re.fullmatch(r"(\d{1,6}) of (\d{1,6})", old.twin)
    if not recorded or (wanted.named and len(twins) == 1):
        return twins[0] if len(twins) == 1 else None
    place, count = int(recorded[1]), int(recorded[2])
    if count != len(twins) or not 1 <= place <= count or (wanted.stakes == "destructive" and old.record):
        return None
    return twins[place - 1]


def _ambiguity(wanted: Wanted, twins: Sequence[Candidate]) -> Refusal:
    old = wanted.target
    recorded = f"; the recorded one was number {old.twin}" if old.twin else ""
    listed = [f"{summarize(twin.target)}: nothing but its place tells it apart" for twin in twins[:_LISTED]]
    return Refusal(f"the page has {len(twins)} like {summarize(old)}{recorded}", listed, ambiguous=True)


def decide(wanted: Wanted, judged: Sequence[JudgedCandidate], weights: Weights = WEIGHTS) -> Match | Refusal:
    """Take the best of `judged` if it reaches the floor and leads by the margin."""
    floor, margin = weights.floor[wanted.stakes], weights.margin[wanted.stakes]
    allowed = sorted((entry for entry in judged if not entry.veto), key=lambda entry: -entry.score)
    usable = [entry for entry in allowed if entry.candidate.visible or wanted.hidden_will_do]
    if allowed and allowed[0].score >= floor and (not usable or _is_only_hidden(wanted, allowed[0], usable[0])):
        return _refuse(wanted, f"{summarize(wanted.target)} is on the page but hidden", judged, floor)
    if not usable or usable[0].score < floor:
        return _refuse(wanted, f"nothing on the page matches {summarize(wanted.target)}", judged, floor)
    best = usable[0].candidate
    others = [entry for entry in usable[1:] if not _is_same_control(best.target, entry.candidate.target)]
    twins = [best, *(entry.candidate for entry in others if _are_twins(wanted, best.target, entry.candidate.target))]
    if len(twins) > 1 or (wanted.target.twin and not wanted.named):
        chosen = _among_twins(wanted, sorted(twins, key=lambda twin: twin.target.box[1::-1]))
        return Match(chosen.ref, False, chosen.target) if chosen else _ambiguity(wanted, twins)
    if others and usable[0].score - others[0].score < margin:
        return _refuse(
            wanted, f"more than one element could be {summarize(wanted.target)}", judged, floor, ambiguous=True
        )
    return Match(best.ref, False, best.target)


def _is_only_hidden(wanted: Wanted, best: JudgedCandidate, best_shown: JudgedCandidate) -> bool:
    """A hidden element has no box to score with, so it need not win: it is enough that it alone says the same."""
    return best is not best_shown and not _are_twins(wanted, best.candidate.target, best_shown.candidate.target)


def _is_same_control(first: Target, second: Target) -> bool:
    """A wrapper and its content are one thing to press, and so are two links to one place."""
    if plain(label_of(first)) != plain(label_of(second)):
        return False
    if len(first.href) > 1 and first.href == second.href:
        return True
    return first.tag != second.tag and (_encloses(first.box, second.box) or _encloses(second.box, first.box))


def _encloses(outer: Sequence[int], inner: Sequence[int]) -> bool:
    if len(outer) != 4 or len(inner) != 4:
        return False
    return all(outer[axis] <= inner[axis] + inner[axis + 2] / 2 <= outer[axis] + outer[axis + 2] for axis in (0, 1))


def _are_twins(wanted: Wanted, first: Target, second: Target) -> bool:
    def identity(target: Target) -> tuple[object, ...]:
        said = (target.role, target.tag, stable_text(label_of(target)), target.within)
        if wanted.named:
            return said
        looks = "" if label_of(target) else target.classes
        return (*said, [*map(stable_text, target.record)], stable_text(target.near), target.href, looks, _marks(target))

    return identity(first) == identity(second) and distance(wanted, second) <= distance(wanted, first) + _ELSEWHERE


def _refuse(
    wanted: Wanted, reason: str, judged: Sequence[JudgedCandidate], floor: float, ambiguous: bool = False
) -> Refusal:
    def why(entry: JudgedCandidate) -> str:
        if entry.veto:
            return entry.veto
        if not entry.candidate.visible and not wanted.hidden_will_do:
            return "it is hidden"
        if entry.score < floor:
            return f"it has {max(entry.score, 0):.0%} of the evidence and needs {floor:.0%}"
        return f"it has {entry.score:.0%} of the evidence, with no clear lead"

    return Refusal(
        reason, [f"{summarize(entry.candidate.target)}: {why(entry)}" for entry in judged[:_LISTED]], ambiguous
    )
