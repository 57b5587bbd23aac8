"""The five figures, from the product's own matcher."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from benchmarks.relocation.pairs import Pair
from cdp_replay.matching import Match, Refusal
from cdp_replay.matching.matcher import choose, judge
from cdp_replay.matching.weights import WEIGHTS, Weights

FIGURES = ("right", "wrong", "absent", "top1", "top10")


def tally(pair: Pair, present: Match | Refusal, absent: Match | Refusal, ranking: Sequence[int]) -> Counter[str]:
    picked = present.ref if isinstance(present, Match) else None
    return Counter(
        pairs=1,
        right=int(picked in pair.right),
        wrong=int(picked is not None and picked not in pair.right),
        absent=int(isinstance(absent, Match)),
        top1=int(not pair.right.isdisjoint(ranking[:1])),
        top10=int(not pair.right.isdisjoint(ranking[:10])),
    )


def measure(pairs: Iterable[Pair], weights: Weights = WEIGHTS) -> Counter[str]:
    counts: Counter[str] = Counter()
    for pair in pairs:
        without = [candidate for candidate in pair.candidates if candidate.ref not in pair.family]
        ranking = [entry.candidate.ref for entry in judge(pair.wanted, pair.candidates, weights)]
        counts += tally(
            pair, choose(pair.wanted, pair.candidates, weights), choose(pair.wanted, without, weights), ranking
        )
    return counts


def fractions(counts: Counter[str]) -> dict[str, float]:
    return {figure: round(counts[figure] / counts["pairs"], 4) for figure in FIGURES}
