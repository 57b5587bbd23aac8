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
    floor: Mapping[Stakes, float]
    """The least share of the evidence that a match must have."""
    margin: Mapping[Stakes, float]
    """How far it must be ahead of the next element that could be meant."""


WEIGHTS = Weights(
    evidence={
        "label": 6.0,
        "role": 1.0,
        "tag": 0.5,
        "test_id": 3.0,
        "id": 1.0,
        "field_name": 2.0,
        "href": 2.0,
        "hint": 0.5,
        "classes": 0.5,
        "record": 3.0,
        "within": 1.5,
        "near": 1.0,
        "selectors": 0.5,
        "path": 0.5,
        "position": 1.0,
        "size": 0.5,
    },
    commonness=0.25,
    floor={"plain": 0.40, "commit": 0.42, "destructive": 0.50},
    margin={"plain": 0.05, "commit": 0.10, "destructive": 0.15},
)
