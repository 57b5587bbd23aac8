"""Which elements a model is shown, and how far its choice among them is trusted.

A pick is backed if its id, place and surroundings favour it over every other candidate, if the step writes nothing and
its check proves it, or if a person agrees. A commit's pick must also keep its id or say the same in other words.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from attrs import evolve

from cdp_replay.matching import Candidate, stakes_of
from cdp_replay.matching.candidates import label_of
from cdp_replay.matching.contradictions import contradicts, verbs_agree
from cdp_replay.matching.matcher import judge, unchanged
from cdp_replay.matching.record_vetoes import record_veto
from cdp_replay.matching.rewording import change_between
from cdp_replay.matching.vetoes import is_known_as_another, kind_veto, label_veto, meaning_veto, place_veto
from cdp_replay.matching.wanted import wanted_by
from cdp_replay.matching.words import code_words, is_stable_id, listed_words, overlap
from cdp_replay.recipe.parts import Target
from cdp_replay.recipe.steps import Click, Extract, Hover, SetChecked, Step, TargetedStep, Type
from cdp_replay.text import wording

_OFFERED, _OPENERS = 20, 8
_OPENING_WORDS = listed_words("control.opens_more")
_ENTERS: Mapping[type, tuple[str, ...]] = {
    Type: ("textbox", "searchbox", "combobox", "spinbutton", "slider"),
    SetChecked: ("checkbox", "radio", "switch"),
}
_LEAST_SUPPORT, _LEAST_LEAD = 0.35, 0.03


class Scrutiny:
    """One step and one look at its page."""

    def __init__(
        self,
        step: TargetedStep,
        candidates: Sequence[Candidate],
        values: Mapping[str, str],
        demonstrated: Mapping[str, str],
        other_steps: Sequence[TargetedStep] = (),
    ) -> None:
        self._step, self.wanted = step, wanted_by(step, values, stakes_of(step), demonstrated)
        self._shown = [candidate for candidate in candidates if candidate.visible or self.wanted.hidden_will_do]
        # An element that another step uses, just as recorded, is not this step's element under a new name.
        others = (unchanged(wanted_by(other, values), self._shown) for other in other_steps)
        self._taken = {getattr(answer, "ref", None) for answer in others}

    def offered(self) -> list[Candidate]:
        """The likeliest elements and those that may hide more, in the page's order, so that the list hints at none."""
        if self._step.target:
            ranked = [entry.candidate for entry in judge(self.wanted, self._shown)]
        else:
            ranked = sorted(self._shown, key=lambda candidate: -self._in_common(candidate.target))
        chosen = {
            c.ref for c in [*ranked[:_OFFERED], *[c for c in ranked if not self.objection_to_opening(c)][:_OPENERS]]
        }
        return [candidate for candidate in self._shown if candidate.ref in chosen]

    def objection(self, pick: Candidate) -> str:
        """Why no model may pick this element; empty if one may."""
        wanted, label = self.wanted, label_of(pick.target)
        if veto := kind_veto(wanted, pick) or record_veto(wanted, pick) or place_veto(wanted, pick):
            return veto
        if pick.ref in self._taken or is_known_as_another(wanted.target, pick.target):
            return "it was on the page beside the recorded one"
        if not self._step.target and pick.target.role not in _ENTERS.get(type(self._step), (pick.target.role,)):
            return "it is another kind of control"
        if wording.is_destructive(label) and not self._step.destructive and not isinstance(self._step, Extract):
            return "it would pay, order, cancel or delete, and the step did not"
        # A value, an option or a number is data, which no rewording turns into other data.
        is_data = wanted.label_values or wanted.target.role in ("option", "listitem", "row", "cell", "gridcell")
        said = label_of(wanted.target)
        if is_data or change_between(said, label) in ("count", "number", "meaning") or contradicts(said, label):
            return label_veto(wanted, pick)
        return ""

    def objection_to_opening(self, opener: Candidate) -> str:
        target = opener.target
        words = code_words(label_of(target) or f"{target.classes} {target.id} {target.test_id}")
        says_so = not words.isdisjoint(_OPENING_WORDS) or label_of(target) in ("…", "...", "⋮", "⋯", "☰")
        if wording.is_destructive(label_of(target)) or not (
            opener.opens or (says_so and target.role in ("button", ""))
        ):
            return "nothing says that it only opens something"
        return record_veto(self.wanted, opener) if target.record else ""

    def is_corroborated(self, pick: Candidate) -> bool:
        """Whether the evidence other than its words favours this element over all that a model could have picked."""
        if self._step.target and self._step.may_commit and not self._does_the_same(pick.target):
            return False
        open_to_picking = [candidate for candidate in self._shown if not self.objection(candidate)]
        if self._step.target:
            blind = evolve(self.wanted, target=evolve(self.wanted.target, name="", text=""))
            support = {entry.candidate.ref: entry.share for entry in judge(blind, open_to_picking)}
        else:
            support = {candidate.ref: self._in_common(candidate.target) for candidate in open_to_picking}
        own = support.pop(pick.ref, 0.0)
        least = _LEAST_SUPPORT if self._step.target else _LEAST_LEAD
        return own >= least and own - max(support.values(), default=0.0) >= _LEAST_LEAD

    def _does_the_same(self, new: Target) -> bool:
        """A place is no witness for a commit: a new control can take it, and post to the same address."""
        old = self.wanted.target
        was, now = label_of(old), label_of(new)
        change, agreement = change_between(was, now), verbs_agree(was, now)
        if agreement is False or (was and now and meaning_veto(self.wanted, now)):
            return False
        marks = ((old.id, new.id), (old.test_id, new.test_id))
        if any(mark == other and is_stable_id(mark) for mark, other in marks):
            return True
        if not was:
            return bool(old.classes) and old.classes == new.classes
        return change in ("none", "count", "filler", "detail") or bool(agreement)

    def _in_common(self, target: Target) -> float:
        """All that a hand-written step says of its element is its own words."""
        step = self._step
        written = code_words(" ".join([step.selector, step.hint, step.label, step.intent]))
        shown = [label_of(target), target.hint, target.id, target.test_id, target.field_name, target.classes]
        return overlap(written, code_words(" ".join(shown)))


def check_proves_the_pick(step: Step) -> bool:
    """A step that writes nothing and must cause something particular shows by itself whether a pick was right."""
    verify = step.verify
    if step.may_commit or step.signs_in or verify is None or not isinstance(step, Click | Hover):
        return False
    return bool(verify.url or verify.text or verify.exists)
