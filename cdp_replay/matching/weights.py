"""The one table of matching weights. `python -m benchmarks.relocation DIR --tune` measures changes to it."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import frozen

from cdp_replay.matching.wanted import Stakes


@frozen(kw_only=True)
class Weights:
    evidence: Mapping[str, float]
    """What each part of a fingerprint is worth when only one element on the page has it."""
    commonness: float
    """How fast that worth falls as more elements have it."""
    travel: float
    """What a link or a text loses for each unit of `scoring.distance`: sites repeat those from header to footer."""
    floor: Mapping[Stakes, float]
    """The least share of the evidence that a match must have."""
    margin: Mapping[Stakes, float]
    """How far it must be ahead of the next element that could be meant."""


WEIGHTS = Weights(
    evidence={
        "caption": 10.0,  # The name of a button or a field, which says what it does.
        "label": 6.0,  # The words of anything else.
        "role": 0.25,
        "tag": 1.0,
        "test_id": 3.0,
        "id": 1.0,
        "field_name": 2.0,
        "href": 1.0,
        "hint": 0.5,
        "classes": 1.0,
        "record": 3.0,
        "within": 1.5,
        "near": 1.0,
        "selectors": 1.0,
        "path": 1.0,
        "position": 1.0,
        "size": 1.0,
    },
    commonness=0.25,
    travel=0.4,
    floor={"plain": 0.45, "commit": 0.48, "destructive": 0.52},
    margin={"plain": 0.05, "commit": 0.10, "destructive": 0.15},
)
