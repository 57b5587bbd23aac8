"""How much of a fingerprint each candidate has. Evidence counts for less the more candidates share it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urlsplit

from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.records import is_same_record, record_veto
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.weights import Weights
from cdp_replay.matching.words import code_words, is_steady, overlap, plain, steady, vocabulary, words

Evidence = Mapping[str, Sequence[float]]
"""For each part that the fingerprint has, how alike each candidate is in it, from 0 to 1."""

_AGREES = 0.9
_NEARBY_PIXELS = 150


def _text(old: str, new: str) -> float:
    if plain(old) == plain(new):
        return 1.0
    if words(steady(old)) and words(steady(old)) == words(steady(new)):
        return 0.9
    was, now = vocabulary(old), vocabulary(new)
    contained = len(was & now) / min(len(was), len(now)) if was and now else 0.0
    return 0.85 * math.sqrt(overlap(was, now) * contained)


def _label(wanted: Wanted, candidate: Candidate) -> float:
    old, new = wanted.target, candidate.target
    alike = max(_text(label_of(old), label_of(new)), _text(old.text, new.text) if old.text else 0.0)
    return (
        alike if label_of(new) else 0.8 * _text(label_of(old), new.near) * (new.tag in ("input", "select", "textarea"))
    )


def _identifier(old: str, new: str) -> float:
    if old == new:
        return 1.0 if is_steady(old) else 0.5
    return 0.8 * overlap(code_words(old), code_words(new)) ** 2


def _href(old: str, new: str) -> float:
    if old == new or not new:
        return float(old == new)
    try:
        was, now = urlsplit(old), urlsplit(new)
    except ValueError:
        return 0.0
    if was.path.rstrip("/") == now.path.rstrip("/") and was.netloc == now.netloc:
        return 0.8 if was.query and now.query else 0.95
    return 0.7 * overlap(code_words(old), code_words(new))


def _path(old: str, new: str) -> float:
    was, now = old.split("/")[::-1], new.split("/")[::-1]
    steps = [
        1.0 if a == b else 0.6 * (a.partition("[")[0] == b.partition("[")[0]) for a, b in zip(was, now, strict=False)
    ]
    return sum(steps) / max(len(was), len(now))


def _position(old: Sequence[int], new: Sequence[int]) -> float:
    return 1 / (1 + math.dist(old[:2], new[:2]) / _NEARBY_PIXELS) if len(new) == 4 else 0.0


def _size(old: Sequence[int], new: Sequence[int]) -> float:
    if len(new) != 4:
        return 0.0
    return math.prod(max(min(a, b), 1) / max(a, b, 1) for a, b in zip(old[2:], new[2:], strict=True))


def _record(wanted: Wanted, candidate: Candidate) -> float:
    return (
        1.0
        if is_same_record(wanted, candidate, to_the_letter=False)
        else 0.0
        if record_veto(wanted, candidate)
        else 0.8
    )


def _places(entries: Sequence[str]) -> str:
    return " ".join(entry.partition(": ")[2] or entry for entry in entries)


def gather(wanted: Wanted, candidates: Sequence[Candidate]) -> Evidence:
    old = wanted.target
    parts: dict[str, tuple[object, Callable[[Candidate], float]]] = {
        "label": (label_of(old), lambda c: _label(wanted, c)),
        "role": (old.role, lambda c: float(old.role == c.target.role)),
        "tag": (old.tag, lambda c: (old.tag == c.target.tag) * (1.0 if old.type == c.target.type else 0.5)),
        "test_id": (old.test_id, lambda c: _identifier(old.test_id, c.target.test_id)),
        "id": (old.id, lambda c: _identifier(old.id, c.target.id)),
        "field_name": (old.field_name, lambda c: _identifier(old.field_name, c.target.field_name)),
        "href": (old.href, lambda c: _href(old.href, c.target.href)),
        "hint": (old.hint, lambda c: _text(old.hint, c.target.hint)),
        "classes": (old.classes, lambda c: overlap(code_words(old.classes), code_words(c.target.classes))),
        "record": (old.record, lambda c: _record(wanted, c)),
        "within": (old.within, lambda c: _text(_places(old.within), _places(c.target.within))),
        "near": (
            old.near,
            lambda c: max(_text(old.near, c.target.near), 0.0 if old.name else _text(old.near, c.target.name)),
        ),
        "selectors": (old.selectors, lambda c: c.selected),
        "path": (old.path, lambda c: _path(old.path, c.target.path)),
        "position": (len(old.box) == 4, lambda c: _position(old.box, c.target.box)),
        "size": (len(old.box) == 4, lambda c: _size(old.box, c.target.box)),
    }
    return {part: [alike(c) for c in candidates] for part, (recorded, alike) in parts.items() if recorded}


def sharers(evidence: Evidence) -> dict[str, int]:
    """How many candidates agree with the fingerprint in each part."""
    return {part: sum(value >= _AGREES for value in column) for part, column in evidence.items()}


def score(evidence: Evidence, shared_by: Mapping[str, int], weights: Weights) -> list[float]:
    """Each candidate's share of the evidence, from 0 to 1. Without any evidence the list is empty."""
    worth = [weights.evidence[part] / (1 + weights.commonness * math.log(max(shared_by[part], 1))) for part in evidence]
    total = sum(worth) or 1.0
    return [sum(map(float.__mul__, worth, row)) / total for row in zip(*evidence.values(), strict=True)]
