"""Chooses weights on some sites and judges them on the others.

It searches from even weights on three quarters of the sites and measures the rest, four times over.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, frozen

from benchmarks.relocation.measure import fractions, measure, tally
from benchmarks.relocation.pairs import Pair
from cdp_replay.matching import Candidate, Match, Refusal
from cdp_replay.matching.matcher import decide, rank, unchanged
from cdp_replay.matching.scoring import MatchEvidence, gather_evidence, score
from cdp_replay.matching.vetoes import veto
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.weights import WEIGHTS, Weights

FOLDS = 4
# The pairs have no records, containers or test ids and no commits, so they say nothing about those weights.
_TUNED = ("role", "tag", "id", "href", "classes", "near", "selectors", "path", "position", "size")
_WORTH = (0.25, 0.5, 1.0, 1.5, 2.0)
_SHORTLIST = 12
_ROUNDS = 2
_START = evolve(
    WEIGHTS,
    evidence={**WEIGHTS.evidence, **dict.fromkeys(_TUNED, 1.0)},
    commonness=0.25,
    travel=0.4,
    floor={**WEIGHTS.floor, "plain": 0.4},
    margin={**WEIGHTS.margin, "plain": 0.05},
)
"""Even weights, so that a search learns nothing of the held-out sites from the table that it starts at."""


@frozen
class _Question:
    """One look for an element, with everything that no weight changes worked out once."""

    wanted: Wanted
    settled: Match | Refusal | None
    candidates: list[Candidate]
    vetoes: list[str]
    evidence: MatchEvidence

    @classmethod
    def of(cls, wanted: Wanted, candidates: Sequence[Candidate]) -> _Question:
        evidence = gather_evidence(wanted, candidates)
        scores = [share - 0.1 * way for share, way in zip(score(evidence, _START), evidence.distances, strict=True)]
        best = sorted(range(len(candidates)), key=lambda index: -scores[index])[:_SHORTLIST]
        likeness = {part: [column[index] for index in best] for part, column in evidence.likeness.items()}
        return cls(
            wanted,
            unchanged(wanted, candidates),
            [candidates[index] for index in best],
            [veto(wanted, candidates[index]) for index in best],
            MatchEvidence(likeness, evidence.sharers, [evidence.distances[index] for index in best]),
        )

    def answer(self, weights: Weights) -> tuple[Match | Refusal, list[int]]:
        judged = rank(self.candidates, self.evidence, self.vetoes, weights)
        return self.settled or decide(self.wanted, judged, weights), [entry.candidate.ref for entry in judged]


_Prepared = tuple[Pair, _Question, _Question]


def _prepare(pair: Pair) -> _Prepared:
    without = [candidate for candidate in pair.candidates if candidate.ref not in pair.family]
    return pair, _Question.of(pair.wanted, pair.candidates), _Question.of(pair.wanted, without)


def _merit(prepared: Sequence[_Prepared], weights: Weights) -> float:
    """A wrong pick costs far more than a refusal."""
    counts: Counter[str] = Counter()
    for pair, present, absent in prepared:
        answer, ranking = present.answer(weights)
        counts.update(tally(pair, answer, absent.answer(weights)[0], ranking))
    return counts["right"] + 0.5 * counts["top1"] - 5 * counts["wrong"] - 1.5 * counts["absent"]


def _variations(weights: Weights, knob: str) -> Iterator[Weights]:
    if knob == "commonness":
        yield from (evolve(weights, commonness=value) for value in (0.1, 0.25, 0.5))
    elif knob == "travel":
        yield from (evolve(weights, travel=value) for value in (0.2, 0.3, 0.4, 0.5, 0.6))
    elif knob == "floor":
        yield from (evolve(weights, floor={**weights.floor, "plain": value}) for value in (0.35, 0.4, 0.45))
    elif knob == "margin":
        yield from (evolve(weights, margin={**weights.margin, "plain": value}) for value in (0.03, 0.05, 0.08))
    else:
        yield from (evolve(weights, evidence={**weights.evidence, knob: value}) for value in _WORTH)


def _search(prepared: Sequence[_Prepared]) -> Weights:
    """One weight at a time. A change must gain more than one pair does, or it is only fitting that pair."""
    best, merit = _START, _merit(prepared, _START)
    for knob in ("travel", "floor", *_TUNED, "commonness", "margin") * _ROUNDS:
        for weights in _variations(best, knob):
            if weights != best and (tried := _merit(prepared, weights)) > merit + 1.5:
                best, merit = weights, tried
    return best


def tune(sites: Mapping[str, list[Pair]]) -> tuple[Weights, dict[str, float]]:
    """The weights that all the sites favour, and the figures of sites that had no say in the weights they met."""
    prepared = {name: [_prepare(pair) for pair in pairs] for name, pairs in sites.items()}
    held_out: Counter[str] = Counter()
    for fold in range(FOLDS):
        unseen = sorted(sites)[fold::FOLDS]
        weights = _search([entry for name in sites if name not in unseen for entry in prepared[name]])
        held_out += measure((pair for name in unseen for pair in sites[name]), weights)
    return _search([entry for entries in prepared.values() for entry in entries]), fractions(held_out)
