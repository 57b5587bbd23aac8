"""Controls whose name is only what they show today: a picker's choice, or a placeholder's figures or example."""

from __future__ import annotations

import re
from collections.abc import Sequence

from attrs import evolve

from cdp_replay.lazy_regex import lazy_regex
from cdp_replay.matching.candidates import Candidate, label_of
from cdp_replay.matching.contradictions import contradicts
from cdp_replay.matching.wanted import Wanted
from cdp_replay.matching.words import is_stable_id, plain, stable_text
from cdp_replay.recipe.parts import Target
from cdp_replay.text import lexicon

_FIELDS = ("textbox", "searchbox", "spinbutton", "combobox")
_EXAMPLE = lazy_regex(rf"""(?<!\w){lexicon.pattern("label.example")}(?!\w).*|["«„].*["»]|'.*'""")
_FIGURE = lazy_regex(r"\d(?:[\d.,:/ -]*\d)?")


def under_recorded_names(wanted: Wanted, candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The candidates, with the recorded name on the one that is the recorded control and shows something else now."""
    old = wanted.target
    if wanted.stakes != "plain" or wanted.label_values or not (wanted.observed and label_of(old)):
        return candidates
    alike = [c for c in candidates if c.visible and (c.target.role, c.target.tag) == (old.role, old.tag)]
    namesakes = [c for c in alike if plain(label_of(c.target)) == plain(label_of(old))]
    if any(not c.choice or _is_in_its_place(old, c.target) for c in namesakes):
        return candidates
    same = [c for c in alike if _is_the_picker(old, c) or _has_another_placeholder(old, c.target)]
    if len(same) > 1 and not old.record:
        same = [c for c in same if c.target.path == old.path]
    # Another picker that has come to show the recorded choice is not the recorded one, and nor is its content.
    captions = {c.target.near for c in namesakes} - {""}
    others = [c for c in candidates if c.target.near in captions and plain(label_of(c.target)) == plain(label_of(old))]
    changed = {c.ref: evolve(c.target, name=c.target.near, text="") for c in others}
    changed |= {c.ref: evolve(c.target, name=old.name, text=old.text, hint=old.hint) for c in same}
    return [evolve(c, target=changed[c.ref]) if c.ref in changed else c for c in candidates]


def _is_in_its_place(old: Target, new: Target) -> bool:
    if contradicts(old.near, new.near):
        return False
    marks = [(old.id, new.id), (old.field_name, new.field_name)]
    if lasting := [was == now for was, now in marks if is_stable_id(was) and is_stable_id(now)]:
        return all(lasting)
    return stable_text(old.near) == stable_text(new.near) and bool(old.near or old.record or old.path == new.path)


def _is_the_picker(old: Target, candidate: Candidate) -> bool:
    new = candidate.target
    if not candidate.choice or (old.classes and new.classes and not {*old.classes.split()} & {*new.classes.split()}):
        return False
    before, _, after = plain(label_of(new)).partition(plain(candidate.choice))
    has_its_caption = plain(label_of(old)).startswith(before) and plain(label_of(old)).endswith(after)
    return has_its_caption and _is_in_its_place(old, new)


def _has_another_placeholder(old: Target, new: Target) -> bool:
    """`Up to 820` for `Up to 655`, and one example for another. But `Guest 2` is not `Guest 1`."""
    is_placeholder = all(target.hint and target.name.startswith(target.hint) for target in (old, new))
    if old.role not in _FIELDS or not is_placeholder or old.type != new.type or not _is_in_its_place(old, new):
        return False
    was, now = plain(old.name), plain(new.name)
    if contradicts(was, now) or all(re.fullmatch(r"\D+\d\W*", text) for text in (was, now)):
        return False
    if old.path != new.path and not old.near:
        return False
    return old.role == "searchbox" or _FIGURE.sub("0", _EXAMPLE.sub("_", was)) == _FIGURE.sub(
        "0", _EXAMPLE.sub("_", now)
    )
