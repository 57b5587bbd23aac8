"""How much of a fingerprint each candidate has. MatchEvidence counts for less the more candidates share it."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import urlsplit

from attrs import frozen

from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.record_vetoes import is_same_record, record_veto
from cdp_replay.matching.rewording import change_between
from cdp_replay.matching.vetoes import shares_identity
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.weights import Weights
from cdp_replay.matching.words import code_words, is_stable_id, overlap, plain, stable_text, vocabulary, words
from cdp_replay.recipe.parts import Target

_AGREES = 0.9
_NEARBY_PIXELS = 150
_CROWDED = 60
_REPEATED = frozenset({"link", "heading", "listitem", "cell", "img", "paragraph", ""})
_FIRST_SCREEN, _ACROSS, _NUDGE = 500, 1200, 0.15


@frozen
class MatchEvidence:
    """What is known of the candidates before any weight is applied."""

    likeness: Mapping[str, Sequence[float]]
    """For each part that the fingerprint has, how alike each candidate is in it, from 0 to 1."""
    sharers: Mapping[str, int]
    """How many candidates agree with the fingerprint in each part."""
    distances: Sequence[float]


def _text(old: str, new: str) -> float:
    if plain(old) == plain(new):
        return 1.0
    if words(stable_text(old)) and words(stable_text(old)) == words(stable_text(new)):
        return 0.9
    was, now = vocabulary(old), vocabulary(new)
    contained = len(was & now) / min(len(was), len(now)) if was and now else 0.0
    return 0.85 * math.sqrt(overlap(was, now) * contained)


def _label(wanted: Wanted, candidate: Candidate) -> float:
    old, new = wanted.target, candidate.target
    alike = max(_text(label_of(old), label_of(new)), _text(old.text, new.text) if old.text else 0.0)
    if not label_of(new) and new.tag in ("input", "select", "textarea"):
        alike = 0.8 * _text(label_of(old), new.near)
    if alike < _AGREES and old.role not in _REPEATED and change_between(label_of(old), label_of(new)) == "filler":
        return 0.85
    # Whether the new words are acceptable is for the vetoes to say; here they only must not outweigh a lasting id.
    return max(alike, 0.5) if shares_identity(old, new) else alike


def _identifier(old: str, new: str) -> float:
    if old == new:
        return 1.0 if is_stable_id(old) else 0.5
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


def gather_evidence(wanted: Wanted, candidates: Sequence[Candidate]) -> MatchEvidence:
    old = wanted.target
    parts: dict[str, tuple[object, Callable[[Candidate], float]]] = {
        "label" if old.role in _REPEATED else "caption": (label_of(old), lambda c: _label(wanted, c)),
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
    likeness = {part: [alike(c) for c in candidates] for part, (recorded, alike) in parts.items() if recorded}
    sharers = {part: sum(value >= _AGREES for value in column) for part, column in likeness.items()}
    # A page of a few controls has no second navigation in which to repeat a link.
    crowding = min(len(candidates) / _CROWDED, 1.0)
    # A redesign explains any move but the longest.
    power = 1 if _has_neighbours_left(likeness) else 4
    return MatchEvidence(likeness, sharers, [crowding * distance(wanted, c.target) ** power for c in candidates])


def _has_neighbours_left(likeness: Mapping[str, Sequence[float]]) -> bool:
    """If things of its shape still stand at its old place, an element has more likely gone than moved."""
    rows = zip(*(likeness.get(part, ()) for part in ("position", "tag", "path")), strict=False)
    return any(position >= 0.4 and tag > 0 and path >= 0.5 for position, tag, path in rows)


def distance(wanted: Wanted, candidate: Target) -> float:
    """How far a link or a text is from where it was; 1 is about the way from a page's header to its second screen.

    Height counts by ratio, since a footer drifts as the page above it grows. A button, a field, and whatever its
    record or a lasting id vouches for may move freely.
    """
    old = wanted.target
    if old.role not in _REPEATED or old.record or len(old.box) != 4 or len(candidate.box) != 4:
        return 0.0
    if any(was == now and is_stable_id(was) for was, now in ((old.id, candidate.id), (old.test_id, candidate.test_id))):
        return 0.0
    down = math.log((max(candidate.box[1], 0) + _FIRST_SCREEN) / (max(old.box[1], 0) + _FIRST_SCREEN))
    way = min(max(math.hypot(down, (candidate.box[0] - old.box[0]) / _ACROSS) - _NUDGE, 0.0), 1.0)
    return way / 4 if old.path == candidate.path and old.classes == candidate.classes else way


def score(evidence: MatchEvidence, weights: Weights) -> list[float]:
    """Each candidate's share of the evidence, at most 1."""
    worth = [
        weights.evidence[part] / (1 + weights.commonness * math.log(max(evidence.sharers[part], 1)))
        for part in evidence.likeness
    ]
    total = sum(worth) or 1.0
    rows = zip(evidence.distances, *evidence.likeness.values(), strict=True)
    return [sum(map(operator.mul, worth, row[1:])) / total for row in rows]
