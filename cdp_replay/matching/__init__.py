"""Choose the one element that a step means among those that a page describes, or refuse. No browser and no model."""

from cdp_replay.matching.candidates import Candidate, Match, Refusal, summarize
from cdp_replay.matching.matcher import match
from cdp_replay.matching.overlays import dismiss_choice
from cdp_replay.matching.wanted import Stakes, query_for, stakes_of

__all__ = [
    "Candidate",
    "Match",
    "Refusal",
    "Stakes",
    "dismiss_choice",
    "match",
    "query_for",
    "stakes_of",
    "summarize",
]
